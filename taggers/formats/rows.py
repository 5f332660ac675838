# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Finding the words of CoNLL-U in place, so that everything around them can pass through."""

import re
from array import array

from morphfst.errors import MorphError
from morphfst.limits import MAX_SENTENCE_LENGTH
from morphfst.text.conllu import COLUMNS, COLUMNS_COMMENT, parse_word
from morphfst.tokenizer import Batch

_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})\t")
FILLED = 6  # the columns up to FEATS


def count_columns(text: str, name: str, needed: int = FILLED) -> int:
    """Of a file that begins with this text. In CoNLL-U Plus, the first so many must be the usual ones."""
    header = text[:1000].removeprefix("\ufeff").partition("\n")[0]
    if not header.startswith(COLUMNS_COMMENT):
        return len(COLUMNS)
    columns = header.removeprefix(COLUMNS_COMMENT).lower().split()
    if tuple(columns[:needed]) != COLUMNS[:needed]:
        usual = " ".join(COLUMNS[:needed]).upper()
        raise MorphError(f"{name}, line 1: to be filled in, CoNLL-U Plus must begin with the columns {usual}")
    return len(columns)


def find_words(text: str, offset: int, name: str, first_line: int, columns: int = 10) -> Batch:
    """A batch whose tokens are the FORM cells of the word rows. Every row is checked.

    A word that is in one range with the word before has the size 0.
    """
    starts, ends, sizes, sentences = array("i"), array("i"), array("i"), array("i", [0])
    opens_range, in_range = False, 0  # the words that the last range still has to come
    line, start, words, length, longest = first_line, 0, 0, 0, MAX_SENTENCE_LENGTH
    while start < len(text):
        end, tabs, form_start, form_end = start, 0, 0, 0
        while end < len(text) and text[end] != "\n":
            if text[end] == "\t":
                tabs += 1
                form_start = end + 1 if tabs == 1 else form_start
                form_end = end if tabs == 2 else form_end
            end += 1
        is_word = tabs == columns - 1 and form_end > form_start and _is_number(text, start, form_start - 1)
        is_blank = end == start
        if not (is_word or is_blank or text[start] == "#"):
            row = text[start:end].removeprefix("\ufeff")
            is_blank = not row.strip()
            if tabs == columns - 1 and (match := _RANGE.match(row)):
                opens_range, in_range = True, int(match[2]) - int(match[1]) + 1
            elif not (is_blank or row.startswith("#")):
                is_word = _is_word(row, columns, f"{name}, line {line}")
        is_first = is_word and form_start == start + 2 and text[start] == "1"
        if length > 0 and (is_blank or is_first or (is_word and length == longest)):
            sentences.append(words)
            length = 0
        if is_word:
            starts.append(form_start)
            ends.append(form_end)
            sizes.append(in_range <= 0 or opens_range or length == 0)
            words, length, opens_range, in_range = words + 1, length + 1, False, max(in_range - 1, 0)
        elif is_blank:
            in_range = 0
        line, start = line + 1, end + 1
    if length > 0:
        sentences.append(words)
    return Batch(text, starts, ends, sentences, {}, sizes, offset)


def _is_number(text: str, start: int, end: int) -> bool:
    place = start
    while place < end and 48 <= ord(text[place]) <= 57:
        place += 1
    return start < place == end


def _is_word(row: str, columns: int, place: str) -> bool:
    """The slow way, for empty nodes and anything odd."""
    cells = row.split("\t")
    if len(cells) < columns or "".join(cells[columns:]).strip():
        raise MorphError(
            f"{place}: a CoNLL-U row has {columns} columns separated by tabs, but this has {len(cells)}"
        )
    try:
        return parse_word("\t".join(cells[:2] + ["_"] * (len(COLUMNS) - 2))) is not None
    except MorphError as error:
        raise MorphError(f"{place}: {error}") from None
