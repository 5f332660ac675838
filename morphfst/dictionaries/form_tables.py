"""Tables of forms with their tags, in UD's notation or UniMorph's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from morphfst.dictionaries.lemma_lists import HEADER_WITHIN
from morphfst.dictionaries.unimorph import from_unimorph, stress_remover
from morphfst.errors import MorphError, unknown
from morphfst.grammar.tables import Mistakes, Table, column_key, parse_weight
from morphfst.tags import PARTS_OF_SPEECH, Tag

KNOWN_UPOS = (*PARTS_OF_SPEECH, "CONJ")  # CONJ is version 1's name for CCONJ
FORM_HEADERS, TAG_HEADERS = ("form", "word"), ("tag", "upos", "pos")
MAX_MISTAKES = 20
SAMPLE_ROWS = 1000  # by which a table's layout is judged

Rows = Sequence[tuple[int, list[str]]]


class Entry(NamedTuple):
    form: str
    lemma: str | None
    tag: Tag
    weight: float = 1.0


def has_forms(rows: Rows) -> bool:
    """Whether a table gives forms with their tags, and is no list of lemmas."""
    sample = [cells for _, cells in rows[:SAMPLE_ROWS]]
    if _is_unimorph(rows, 0) or _is_unimorph(rows, 1):  # the reader then says what is wrong
        return True
    if header := next(filter(_is_header, sample[:HEADER_WITHIN]), None):
        if "form" in map(column_key, header):
            return True
        sample = sample[sample.index(header) + 1 :]
    tagged = [cells for cells in sample if any(map(_has_upos, [*cells[1:], cells[0].partition(" ")[2]]))]
    if _is_unimorph(rows) or any("=" in cell for cells in tagged for cell in cells):
        return True
    # With only parts of speech it may be either, and a gloss or a row with no tag decides.
    entries = sum(map(_is_entry, tagged))
    untagged = sum(not any(cells[1:]) for cells in sample if " " not in cells[0])
    return (
        2 * len(tagged) >= len(sample)
        and 2 * entries >= len(tagged)
        and not 0 < untagged == len(sample) - entries
    )


def data_rows(table: Table) -> Rows:
    """Each with its number. A cell that a spreadsheet has made a date of, or the like, is read as blank."""
    for row, column in table.converted:
        table.cells[row][column] = ""
    return [(number, cells) for number, cells in enumerate(table.cells, 1) if _holds_data(cells)]


def table_entries(name: str, rows: Rows) -> list[Entry]:
    """The rows of a table of forms. Several mistakes are reported at once."""
    header: list[str] = []
    for index, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        if _is_header(cells):
            header, rows = list(map(column_key, cells)), rows[index + 1 :]
            break
    if not header and (_is_unimorph(rows, 0) or _is_unimorph(rows, 1)):
        raise MorphError(f"{name}: the columns of UniMorph are lemma, form and labels, in this order")
    is_unimorph = not header and _is_unimorph(rows)
    read = _unimorph_entry if is_unimorph else _entry
    entries, mistakes = [], Mistakes()
    for number, cells in rows if header else dropwhile(_is_title, rows):
        try:
            entries.append(_named_entry(dict(zip(header, cells, strict=False))) if header else read(cells))
        except MorphError as error:
            mistakes.add(f"{name}, row {number}", error)
            if len(mistakes.found) == MAX_MISTAKES:
                break
    mistakes.raise_if_any()
    if not is_unimorph:
        return entries
    unstressed = stress_remover([(entry.lemma or "", entry.form) for entry in entries])
    return [Entry(unstressed(form), lemma, tag) for form, lemma, tag, _ in entries]


def _is_title(row: tuple[int, list[str]]) -> bool:
    _, cells = row
    return " " in cells[0] and not any(cells[1:]) and not _has_upos(cells[0].partition(" ")[2])


def _is_unimorph(rows: Rows, column: int = 2) -> bool:
    labels = [cells[column] for _, cells in rows[:SAMPLE_ROWS] if len(cells) > 2]
    return 2 * sum(";" in cell and "=" not in cell and bool(from_unimorph(cell)) for cell in labels) > len(
        labels
    )


def _unimorph_entry(cells: list[str]) -> Entry:
    lemma, form, labels, *_ = (cell.replace("\xa0", " ") for cell in (*cells, "", ""))
    if not (lemma and form and labels):
        raise MorphError(
            "a row of UniMorph needs a lemma, a form and labels, such as 'dog', 'dogs' and 'N;PL'"
        )
    if tag := from_unimorph(labels.upper()):
        return Entry(form, lemma, tag)
    raise MorphError(f"none of the labels '{labels}' is a part of speech of UniMorph, such as N, V or V.PTCP")


def _is_entry(cells: list[str]) -> bool:
    try:
        return bool(_entry(cells))
    except MorphError:
        return False


def _is_header(cells: list[str]) -> bool:
    """A row of data may hold the words `form` and `tag` too, but then also a part of speech."""
    names = set(map(column_key, cells))
    return bool(names.intersection(FORM_HEADERS) and names.intersection(TAG_HEADERS)) and not any(
        map(_has_upos, cells)
    )


def _holds_data(cells: list[str]) -> bool:
    return any(cells) and not (cells[0].startswith(("#", "```")) and not any(cells[1:]))


def _named_entry(row: dict[str, str]) -> Entry:
    form = row.get("form") or row.get("word")
    if not form:
        raise MorphError("the form is blank")
    tag = _parse_tag(" ".join(row.get(name, "") for name in (*TAG_HEADERS, "feats", "features")).strip())
    return Entry(
        form, _lemma(row.get("lemma", "")), tag, parse_weight(row.get("weight") or row.get("count", ""))
    )


def _entry(cells: list[str]) -> Entry:
    """`form UPOS [FEATS]`, `form lemma UPOS FEATS [weight]`, or UniMorph's `lemma form labels`."""
    if _has_upos(cells[0].partition(" ")[2]):  # spaces stand for tabs
        cells = " ".join(cells).split(maxsplit=1)
    first, second, third, fourth, fifth, *_ = [*cells, *[""] * 4]
    if not first or not second:
        raise MorphError("a row needs a form and a tag, such as 'dogs', 'NOUN' and 'Number=Plur'")
    if _has_upos(third) and (fourth or not _has_upos(second)):
        return Entry(first, _lemma(second), _parse_tag(f"{third} {fourth}"), parse_weight(fifth))
    if "=" not in third and (tag := from_unimorph(third)):
        return Entry(second, first, tag)
    return Entry(first, None, _parse_tag(f"{second} {third}"), parse_weight(fourth))


def _has_upos(cell: str) -> bool:
    return cell.replace("|", " ").partition(" ")[0] in KNOWN_UPOS


def _lemma(cell: str) -> str | None:
    return None if cell in ("", "_") else cell


@lru_cache(maxsize=1 << 15)
def _parse_tag(text: str) -> Tag:
    upos, *pairs = [part for part in text.replace("|", " ").split() if part != "_"] or [""]
    if upos not in KNOWN_UPOS:
        if "=" not in text and (tag := from_unimorph(text)):
            return tag
        raise unknown("part of speech", upos, PARTS_OF_SPEECH)
    for pair in pairs:
        if not re.fullmatch(r"[^=]+=[^=]+", pair):
            raise MorphError(f"'{pair}' is not a feature such as Number=Plur")
    return Tag.of(upos, dict(pair.split("=") for pair in pairs))
