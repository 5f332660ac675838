"""Reads back the table of `morphtag tag -o FILE.xlsx`, once a person has checked some of its rows.

A row counts if it has a `correction`, or if its `lemma` or `tag` is no longer what the tagger wrote. The
other rows are only the tagger's own opinion, so they give their word and no tag.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from morphfst.errors import MorphError
from morphfst.grammar.notation import NONE, Inventory
from morphfst.grammar.tables import Mistakes, Row, read_table
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from morphfst.text.files import FilePath, display_name, read_lines

CONFIRMATIONS = ("ok", "x", "y", "yes", "+", "✓", "✔", "true", "1")
TAGGED = "reading 1"  # the hidden column that keeps what the tagger wrote
COLUMNS = ("sentence", "number", "word", "lemma", "tag", "correction", TAGGED)

Declared = Mapping[str, Sequence[str]]  # features beyond the universal ones, with their values


def format_tag(tag: Tag) -> str:
    """As the grammar's tables write it."""
    return str(tag).replace("|", " ")


def format_reading(lemma: str, tag: Tag) -> str:
    """As the workbook's drop-down list shows it."""
    return f"{lemma} {format_tag(tag)}"


def is_table_of_corrections(path: FilePath, encoding: str = "utf-8") -> bool:
    """Treebanks are also named .tsv or .txt, so those are told by their header."""
    name = os.fspath(path).lower()
    if name.endswith((".tsv", ".txt")):
        return any(TAGGED in line.lower() for line in islice(read_lines(path, encoding), 10) if "\t" in line)
    if name.endswith((".ods", ".xls")):
        raise MorphError(f"{display_name(path)}: save the workbook as .xlsx or .csv")
    return name.endswith((".xlsx", ".csv"))


def has_corrections(path: FilePath) -> bool:
    """Whether a person has worked on this table."""
    try:
        return any(map(_is_checked, read_table(path).rows(*COLUMNS)))
    except MorphError:
        return False


def _is_checked(row: Row) -> bool:
    own = " ".join(row.get("lemma").split()), row.get("tag")
    return bool(row.get("correction")) or own != _split(row.get(TAGGED))


def read_corrections(
    path: FilePath, encoding: str = "utf-8", declared: Declared | None = None, checks: bool = True
) -> list[list[TreebankWord]]:
    """The sentences that have a checked row. Rows may have been sorted, and a deleted one ends a sentence.

    With `checks`, a tag may hold only what is universal, `declared`, or among the table's own readings.
    """
    rows = list(read_table(path, encoding).rows(*COLUMNS))
    reader, mistakes = _Reader(rows, declared, checks), Mistakes()
    words: dict[tuple[int, int], TreebankWord] = {}
    for row in rows:
        sentence, number = (mistakes.required(row, column, _whole_number) for column in COLUMNS[:2])
        if sentence is None or number is None or not mistakes.required(row, "word", str):
            continue
        if (sentence, number) in words:
            mistakes.add(row.place("number"), f"an earlier row is also word {number} of sentence {sentence}")
        words[sentence, number] = reader.word(row, mistakes)
    mistakes.raise_if_any()
    sentences = [each for each in _sentences(words) if any(word.tag for word in each)]
    if not sentences:
        raise MorphError(
            f"{display_name(path)}: no row is checked; in the column 'correction', choose a reading or 'ok'"
        )
    return sentences


def _sentences(words: Mapping[tuple[int, int], TreebankWord]) -> Iterator[list[TreebankWord]]:
    found: list[TreebankWord] = []
    for sentence, number in sorted(words):
        word = words[sentence, number]
        found.append(word if found else word._replace(is_joined=False))
        if (sentence, number + 1) not in words:
            yield found
            found = []


def _whole_number(cell: str) -> int:
    digits = cell.removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 12):
        raise MorphError(f"'{cell}' is not a whole number")
    return int(digits)


def _split(reading: str) -> tuple[str, str]:
    """The lemma and the tag. Features stand last, and before them the part of speech, if there is one."""
    items = reading.split()
    first = len(items)
    while first and "=" in items[first - 1].strip("="):
        first -= 1
    first = max(first - 1, 0)
    return " ".join(items[:first]), " ".join(items[first:])


def _attributes(tag: str) -> dict[str, str]:
    items = (item.rpartition("=") for item in tag.replace("|", " ").split() if item != "_")
    return {name or "POS": value for name, _, value in items}


def _offered(row: Row) -> list[tuple[str, str]]:
    """The readings of its drop-down list, the tagger's own first."""
    return [_split(row.get(name)) for name in row.columns if name.startswith("reading ") and row.get(name)]


class _Reader:
    def __init__(self, rows: Sequence[Row], declared: Declared | None, checks: bool) -> None:
        self.checks = checks
        known = {name: set(values) for name, values in (declared or {}).items()}
        for tag in {tag for row in rows for _, tag in _offered(row)}:
            for name, values in _attributes(tag).items():
                known.setdefault(name, set()).update(values.split(","))
        self.inventory = Inventory({name: sorted(values) for name, values in known.items()})

    def word(self, row: Row, mistakes: Mistakes) -> TreebankWord:
        word = TreebankWord(row.get("word"), None, None, is_joined=bool(row.get("joined")))
        if not _is_checked(row):
            return word
        lemma, _ = _split(row.get(TAGGED))
        own_lemma, correction = " ".join(row.get("lemma").split()), row.get("correction")
        written = mistakes.required(row, "tag", lambda cell: self._changed({}, cell))
        chosen = own_lemma if own_lemma != lemma else None
        if written and correction and correction.lower() not in CONFIRMATIONS:
            new_lemma, new_tag = _split(correction.removesuffix(" _"))
            chosen = new_lemma or chosen
            written = mistakes.required(row, "correction", lambda _: self._changed(written, new_tag))
        if not written:
            return word
        upos = written.pop("POS")
        return word._replace(lemma=chosen or _lemma_for(row, upos, written), tag=Tag.of(upos, written))

    def _changed(self, old: Mapping[str, str] | None, text: str) -> dict[str, str]:
        """A whole tag takes the old one's place, and features alone change it."""
        new = dict(self.inventory.single(text.replace("|", " "))) if self.checks else _attributes(text)
        new = new if "POS" in new else {**(old or {}), **new}
        if "POS" not in new:
            raise MorphError(f"'{text}' lacks a part of speech")
        return {name: value for name, value in new.items() if value != NONE and value[:1] != "("}


def _lemma_for(row: Row, upos: str, features: Mapping[str, str]) -> str | None:
    """That of the nearest reading with this part of speech. Better none than another word's."""
    offered = ((lemma, _attributes(tag)) for lemma, tag in _offered(row))
    fitting = [
        (lemma, len(tag.items() ^ features.items())) for lemma, tag in offered if tag.get("POS") == upos
    ]
    return min(fitting, key=lambda each: each[1])[0] if fitting else None
