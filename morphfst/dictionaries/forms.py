"""Dictionaries: the tags that each word form may take, from a table, a treebank or a UniMorph file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from morphfst.dictionaries.unimorph import from_unimorph
from morphfst.errors import MorphError, unknown
from morphfst.grammar.tables import Mistakes, Table, column_key, parse_weight, read_table
from morphfst.tags import PARTS_OF_SPEECH, Tag
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath, display_name, read_lines
from morphfst.text.spelling import plain

KNOWN_UPOS = (*PARTS_OF_SPEECH, "CONJ")  # CONJ is version 1's name for CCONJ
FORM_HEADERS, TAG_HEADERS = ("form", "word"), ("tag", "upos", "pos")
HEADER_WITHIN = 10  # rows; a title may stand above it
MAX_MISTAKES = 20

Dictionary = Mapping[str, Mapping[Tag, float]]


class Entry(NamedTuple):
    form: str
    lemma: str | None
    tag: Tag
    weight: float = 1.0


def read_entries(path: FilePath, encoding: str = "utf-8") -> list[Entry]:
    """The rows of a table, or the tagged words of a treebank."""
    if path == "-":
        raise MorphError("a dictionary must be a file, not standard input")
    if _is_treebank(path, encoding):
        words = (word for sentence in read_treebank(path, encoding) for word in sentence)
        entries = [Entry(word.form, word.lemma, word.tag) for word in words if word.tag]
    else:
        entries = list(_table_entries(read_table(path, encoding)))
    if not entries:
        raise MorphError(f"{display_name(path)} has no word with a tag")
    return entries


def read_all_entries(paths: Iterable[FilePath], encoding: str = "utf-8") -> list[Entry]:
    return [entry for path in paths for entry in read_entries(path, encoding)]


def read_dictionary(paths: Iterable[FilePath], encoding: str = "utf-8") -> dict[str, dict[Tag, float]]:
    return tag_weights(read_all_entries(paths, encoding))


def tag_weights(entries: Iterable[Entry]) -> dict[str, dict[Tag, float]]:
    """For each form, its tags with their summed weights."""
    dictionary: dict[str, dict[Tag, float]] = {}
    for form, _, tag, weight in entries:
        if weight:
            tags = dictionary.setdefault(plain(form), {})
            tags[tag] = tags.get(tag, 0) + weight
    return dictionary


def look_up(dictionary: Dictionary, word: str) -> Mapping[Tag, float]:
    """The tags of a word as it is spelled, or else in lower case."""
    word = plain(word)
    return dictionary.get(word) or dictionary.get(word.lower(), {})


def _is_treebank(path: FilePath, encoding: str) -> bool:
    if str(path).lower().endswith(".xlsx"):
        return False
    rows = (line.split("\t") for line in read_lines(path, encoding) if line.strip() and line[0] != "#")
    cells = next(rows, [])
    return len(cells) > 5 and bool(re.fullmatch(r"[0-9]+([-.][0-9]+)?", cells[0]))


def _table_entries(table: Table) -> Iterator[Entry]:
    rows = [(number, cells) for number, cells in enumerate(table.cells, 1) if _holds_data(cells)]
    header: list[str] = []
    for index, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        if _is_header(cells):
            header, rows = list(map(column_key, cells)), rows[index + 1 :]
            break
    mistakes = Mistakes()
    for number, cells in rows:
        try:
            yield _named_entry(dict(zip(header, cells, strict=False))) if header else _entry(cells)
        except MorphError as error:
            mistakes.add(f"{table.name}, row {number}", error)
            if len(mistakes.found) == MAX_MISTAKES:
                break
    mistakes.raise_if_any()


def _is_header(cells: list[str]) -> bool:
    """A row of data may hold the words `form` and `tag` too, but then also a part of speech."""
    names = set(map(column_key, cells))
    return bool(names.intersection(FORM_HEADERS) and names.intersection(TAG_HEADERS)) and not any(
        map(_has_upos, cells)
    )


def _holds_data(cells: list[str]) -> bool:
    return any(cells) and not (cells[0].startswith("#") and not any(cells[1:]))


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
