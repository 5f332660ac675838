"""Word lists: a word a line, perhaps with counts or other columns beside it."""

import re
from collections.abc import Iterator

from morphfst.text.files import FilePath, read_blocks

_PLAIN = re.compile(r'[^\s,;"]*')
_COUNT = r"\d+(?:[.,]\d+)?"
_COUNT_FIRST = re.compile(r"\d+\s+([^\W\d_]\S*)")  # as `uniq -c` writes it
_COUNT_LAST = re.compile(rf'"(.+?)"[,;].*|(\S+) +{_COUNT}|([^\s,;]*[^\s\d,;]) *(?:[,;] *{_COUNT})+[,;]*')
_QUOTED = re.compile(r'"([^"]*\w[^"]*)"')


def read_word_list(path: FilePath, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The words in batches, each as soon as it arrives."""
    for block in read_blocks(path, encoding):
        lines = block.split("\n")
        yield [word for line in lines if (word := line if line.isalpha() else _word(line))]


def _word(line: str) -> str:
    line = line.strip()
    if len(line) > 1000 or _PLAIN.fullmatch(line):
        return line.partition("\t")[0]
    if match := _COUNT_FIRST.fullmatch(line):
        return match[1]
    word = line.partition("\t")[0].strip()
    if match := _QUOTED.fullmatch(word) or ("\t" not in line and _COUNT_LAST.fullmatch(word)):
        return match[match.lastindex or 0]
    return word
