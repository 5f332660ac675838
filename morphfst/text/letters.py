"""What a word is, in any script. `str.isalpha` would reject `किताब` and `ọmọ́` for their marks."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# A letter, and then letters, combining marks, and the joiners that Persian and Indic scripts spell with.
WORD = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"
MAX_WRITTEN_OUT = 100_000


@cache
def pattern(text: str) -> "regex.Pattern[str]":
    """Compiled on first use: importing `regex` takes longer than analyzing a word does."""
    import regex

    if "{" in text and _written_out(text) > MAX_WRITTEN_OUT:
        raise ValueError(f"its counted repeats stand for over {MAX_WRITTEN_OUT:,} characters")
    return regex.compile(text)


def _written_out(text: str) -> int:
    """Roughly the pattern's length with each `x{3}` as `xxx`, which is how `regex` holds it in memory."""
    import re

    sizes, last = [0], 0  # of each open group, and of the last item
    for item in re.finditer(r"\{(\d{1,12})(?:,\d*)?\}|\\.|\[\^?\]?(?:\\.|[^]\\])*+\]|.", text, re.DOTALL):
        if item[0] == "(":
            sizes.append(0)
        elif item[1]:
            repeats = max(int(item[1]), 1)
            sizes[-1], last = sizes[-1] + last * (repeats - 1), last * repeats
        else:
            last = sizes.pop() if item[0] == ")" and sizes[1:] else 1
            sizes[-1] += last
    return sum(sizes)


def is_word(text: str) -> bool:
    """Whether it is all letters, with their marks."""
    return text.isalpha() or (not text.isascii() and pattern(WORD).fullmatch(text) is not None)


def is_plain_word(text: str) -> bool:
    """Whether it is a word with no capital, as every word is in a script without case."""
    return is_word(text) and text == text.lower()
