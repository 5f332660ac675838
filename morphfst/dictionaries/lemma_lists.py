"""A list of lemmas, with or without columns for the part of speech, the gender, the gloss and some forms."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from morphfst.dictionaries.headwords import Headword
from morphfst.dictionaries.labels import ANY, guess_label
from morphfst.grammar.tables import column_key

HEADERS = {
    "lemma": ("lemma", "lemmas", "headword", "lexeme", "citation form", "entry", "word", "words"),
    "label": ("pos", "part of speech", "upos", "category", "class", "word class", "label", "tag", "gender"),
    "gloss": ("gloss", "glosses", "meaning", "translation", "definition"),
    "forms": ("forms",),
}
HEADER_WITHIN = 10  # rows; a title may stand above it
TITLE_ROWS = 2  # with a single cell, above rows that all have more
MOST_LABELS = 60  # a column with more different values holds glosses
NUMBER = re.compile(r"[\d.,\s]*")

Rows = Sequence[list[str]]
Columns = dict[str, list[int]]


def read_lemma_list(rows: Rows) -> Iterator[Headword]:
    """The rows are not empty. With no header, a column is known by what it holds."""
    columns, rows = _named_columns(rows) or _guessed_columns(_split_at_spaces(rows))
    for cells in rows:
        lemma, label, gloss, forms = (
            [cells[place] for place in columns.get(name, ()) if place < len(cells)] for name in HEADERS
        )
        if lemma and lemma[0]:
            yield Headword.of(
                lemma[0], " ".join(label), "".join(gloss[:1]), re.split("[;,]", ";".join(forms))
            )


def _named_columns(rows: Rows) -> tuple[Columns, Rows] | None:
    for index, cells in enumerate(rows[:HEADER_WITHIN]):
        keys = list(map(column_key, cells))
        columns = {
            name: [keys.index(header) for header in headers if header in keys]
            for name, headers in HEADERS.items()
        }
        # Alone in its row, `word` or `entry` may be one of the lemmas.
        if columns["lemma"] and (sum(map(len, columns.values())) > 1 or index == 0 or "lemma" in keys):
            guessed, _ = _guessed_columns(rows[index + 1 :], {*sum(columns.values(), [])})
            return {name: places or guessed.get(name, []) for name, places in columns.items()}, rows[
                index + 1 :
            ]
    return None


def _split_at_spaces(rows: Rows) -> Rows:
    """`kot n.m. cat`, typed with spaces. Otherwise a space is part of the lemma."""
    split = [_typed_cells(cells[0]) for cells in rows if len(cells) == 1]
    if len(split) < len(rows) or 2 * sum(any(cells[1:2]) for cells in split) < len(rows):
        return rows
    return split


def _typed_cells(line: str) -> list[str]:
    lemma, *rest = line.split()
    length = next((place for place, word in enumerate(rest) if not _is_label(word)), len(rest))
    is_counted = len(rest) == 1 and NUMBER.fullmatch(rest[0])
    return (
        [lemma, " ".join(rest[:length]), " ".join(rest[length:])]
        if length
        else [lemma, *rest]
        if is_counted
        else [line]
    )


def _guessed_columns(rows: Rows, taken: set[int] | None = None) -> tuple[Columns, Rows]:
    """The first column of words holds the lemmas, unless a header has `taken` one for them."""
    values: dict[int, list[str]] = {}
    for cells in rows:
        for place, cell in enumerate(cells):
            if not NUMBER.fullmatch(cell):
                values.setdefault(place, []).append(cell)
    widest = max(map(len, values.values()), default=0)
    places = sorted(values.keys() - (taken or set()))
    # A title may stand in a column of numbers.
    lemmas = [] if taken else [place for place in places if 2 * len(values[place]) > widest][:1]
    places = [place for place in places if place > max(lemmas, default=-1)]
    labels = [place for place in places if _holds_labels(values[place])]
    title = len(list(takewhile(lambda cells: not any(cells[1:]), rows)))
    if labels and title <= TITLE_ROWS and all(any(cells[1:]) for cells in rows[title:]):
        rows = rows[title:]
    return {"lemma": lemmas, "label": labels, "gloss": [p for p in places if p not in labels]}, rows


def _holds_labels(cells: list[str]) -> bool:
    distinct = set(cells)
    if len(distinct) <= min(MOST_LABELS, len(cells) / 3):
        return True
    return 2 * sum(all(map(_is_label, cell.split())) for cell in cells[:1000]) > len(cells[:1000])


def _is_label(word: str) -> bool:
    return guess_label(word) != ANY
