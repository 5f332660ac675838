"""Word lists: a word a line, perhaps with counts or other columns beside it, and a heading above."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morphfst.text.files import FilePath, read_blocks

HEADING_LINES = 3
LONGEST_ROW = 1000
SAMPLE_ROWS = 200  # by which the column of the words is judged

_PLAIN = re.compile(r'[^\s,;"]*|\d{1,3}(?: \d{3})+(?:[.,]\d+)?')  # 600 000 is one word
_COUNT = r"\d+(?:[.,]\d+)?"
_COUNT_FIRST = re.compile(r"\d+\s+([^\W\d_]\S*)")  # as `uniq -c` writes it
_COUNT_LAST = re.compile(rf'"(.+?)"[,;].*|(\S+) +{_COUNT}|([^\s,;]*[^\s\d,;]) *(?:[,;] *{_COUNT})+[,;]*')
_QUOTED = re.compile(r'"([^"]*\w[^"]*)"')
_COUNTED = re.compile(rf'[^\W\d_]\S*?[\s,;]+"?{_COUNT}"?(?:[\s,;]|$)|"[^\s"]+"[\t,;]"?\d|\d+\s+[^\W\d_]\S*$')
# Here and above a word is known by its first letter, as marks may follow any letter.
_HEADING = re.compile(r'\D*[^\W\d_][^\s\w,;:]{0,3}[\s,;:]+"?[^\W\d_]')
_NUMBER_CELL = re.compile(r"\d[\d.,% ]*(?:[eE][-+]?\d+)?")


class _Layout(NamedTuple):
    """Of a list that has numbers before its words, such as ranks or the index that pandas writes."""

    separator: str
    column: int
    is_sure: bool  # not from one row alone, as when lines come one at a time

    @classmethod
    def of(cls, lines: list[str]) -> "_Layout | None":
        sample = [line for line in lines[:SAMPLE_ROWS] if line.strip()]
        if not any(line.lstrip('" ')[:1].isdigit() for line in sample):
            return None
        for separator in "\t;, ":
            rows = [_cells(line, separator) for line in sample]
            rows = [row for row in rows if len(row) > 1 and _NUMBER_CELL.fullmatch(row[0])]
            if not rows or len(rows) < max(len(sample) / 2, 0.9 * len(sample) - HEADING_LINES):
                continue
            for column in range(1, min(max(map(len, rows)), 4)):
                words = [row[column] for row in rows if row[column:] and row[column][:1].strip("0123456789")]
                if 2 * len(words) > len(rows):
                    return cls(separator, column, len(rows) > 1)
        return None

    def word_on(self, line: str) -> str | None:
        """None for a line that is laid out otherwise."""
        cells = _cells(line, self.separator)
        if len(cells) <= self.column:
            return None
        word = cells[self.column]
        lacks_only_rank = self.is_sure and word[:1].isalpha() and _NUMBER_CELL.fullmatch(cells[-1])
        return word if lacks_only_rank or _NUMBER_CELL.fullmatch(cells[0]) else None

    def heading_size(self, lines: list[str]) -> int:
        first = next(number for number, line in enumerate(lines) if self.word_on(line) is not None)
        is_heading = all(
            len(_cells(line, self.separator)) > 1 or " " in line for line in lines[:first] if line
        )
        return first if is_heading else 0


def _cells(line: str, separator: str) -> list[str]:
    import csv

    line = line[:LONGEST_ROW].replace("\0", "")
    if separator in ",;":
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]
    cells = map(str.strip, line.split(None if separator == " " else separator))
    return [match[1] if (match := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def read_word_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """The lines below any heading, each with its end, in blocks that come as soon as they arrive."""
    layout = None
    for number, block in enumerate(read_blocks(path, encoding)):
        if number == 0:
            lines = block.split("\n")
            layout = _Layout.of(lines)
            block = "\n".join(lines[layout.heading_size(lines) if layout else _heading_size(lines) :])
        if layout:
            found = ((line, layout.word_on(line)) for line in block.split("\n"))
            block = "\n".join(line if word is None else word for line, word in found)
        yield block if block.endswith("\n") else block + "\n"


def _heading_size(lines: list[str]) -> int:
    """A heading is comments, or lines of several words above rows with counts. A lone word is never one."""
    size = 0
    for number, line in enumerate(lines[: HEADING_LINES + 1]):
        line = line[:LONGEST_ROW].strip()
        if _COUNTED.match(line):
            return number
        if line.startswith("# ") and any(map(str.isalpha, line)) and size == number:
            size += 1
        elif line and not _HEADING.match(line):
            break
    return size


def word_on(line: str) -> str:
    """Empty if the line has none."""
    if line.isalpha():
        return line
    line = line.strip()
    word = line.partition("\t")[0].strip()
    if len(line) > LONGEST_ROW or _PLAIN.fullmatch(line):
        return word
    match = _COUNT_FIRST.fullmatch(line) or _QUOTED.fullmatch(word)
    if not match and "\t" not in line:
        match = _COUNT_LAST.fullmatch(word)
    return match[match.lastindex or 0] if match else word
