"""What a word is, in any script. `str.isalpha` would reject `किताब` and `ọmọ́` for their marks."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# A letter, and then letters, combining marks, and the joiners that Persian and Indic scripts spell with.
WORD = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"


@cache
def pattern(text: str) -> "regex.Pattern[str]":
    """Compiled on first use: importing `regex` takes longer than analyzing a word does."""
    import regex

    return regex.compile(text)


def is_word(text: str) -> bool:
    """Whether it is all letters, with their marks."""
    return text.isalpha() or (not text.isascii() and pattern(WORD).fullmatch(text) is not None)


def is_plain_word(text: str) -> bool:
    """Whether it is a word with no capital, as every word is in a script without case."""
    return is_word(text) and text == text.lower()
