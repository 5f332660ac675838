"""Word lists: a word a line, perhaps with counts or other columns beside it, and a heading above."""

import re
from collections.abc import Iterator

from morphfst.text.files import FilePath, read_blocks

HEADING_LINES = 3
LONGEST_ROW = 1000

_PLAIN = re.compile(r'[^\s,;"]*|\d{1,3}(?: \d{3})+(?:[.,]\d+)?')  # 600 000 is one word
_COUNT = r"\d+(?:[.,]\d+)?"
_COUNT_FIRST = re.compile(r"\d+\s+([^\W\d_]\S*)")  # as `uniq -c` writes it
_COUNT_LAST = re.compile(rf'"(.+?)"[,;].*|(\S+) +{_COUNT}|([^\s,;]*[^\s\d,;]) *(?:[,;] *{_COUNT})+[,;]*')
_QUOTED = re.compile(r'"([^"]*\w[^"]*)"')
_COUNTED = re.compile(rf'[^\W\d_]\S*?[\s,;]+"?{_COUNT}"?(?:[\s,;]|$)|"[^\s"]+"[\t,;]"?\d|\d+\s+[^\W\d_]\S*$')
# Here and above a word is known by its first letter, as marks may follow any letter.
_HEADING = re.compile(r'\D*[^\W\d_][^\s\w,;:]{0,3}[\s,;:]+"?[^\W\d_]')


def read_word_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """The lines below any heading, each with its end, in blocks that come as soon as they arrive."""
    for number, block in enumerate(read_blocks(path, encoding)):
        if number == 0:
            lines = block.split("\n")
            block = "\n".join(lines[_heading_size(lines) :])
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
