"""Tokens known by their shape: a grammar's own patterns, then what holds in any language."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from morphfst.errors import MorphError
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import Tag

NUMBER = Tag("NUM", "NumType=Card")
PUNCTUATION = Tag("PUNCT")
SYMBOL = Tag("SYM")
FOREIGN = Tag("X", "Foreign=Yes")
OTHER = Tag("X")
DEFAULT_SHAPES = (NUMBER, PUNCTUATION, SYMBOL, FOREIGN, OTHER)

SYMBOLIC_PUNCTUATION = "%‰§#&@"
_NUMBER = re.compile(r"[-+−]?\d+(?:[.,:/ \xa0\u202f'–-]\d+)*")
_WORD = re.compile(r"[^\W\d_]+(?:[-'’.][^\W\d_]+)*")
_ADDRESS = re.compile(r"(?i:[a-z]{2,8}://|www\.)\w|[\w.+-]{1,64}@[\w-]+\.\w|[#@]\w")


def default_shape(word: str) -> Tag | None:
    """The tag of a number, punctuation, a symbol or an address. None for anything else."""
    if word.isalpha() or not word:
        return None
    if _ADDRESS.match(word, 0, MAX_WORD_LENGTH):
        return SYMBOL
    if len(word) > MAX_WORD_LENGTH:
        return None
    if word.isnumeric() or _NUMBER.fullmatch(word):
        return NUMBER
    categories = {"S" if c in SYMBOLIC_PUNCTUATION else unicodedata.category(c)[0] for c in word}
    if categories == {"P"} or set(word) <= set("`´"):
        return PUNCTUATION
    return SYMBOL if "S" in categories and categories.isdisjoint("LN") else None


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise MorphError(
            f"the shape '{pattern[:MAX_WORD_LENGTH]}' is not a regular expression: {error}"
        ) from None


def check_lemma(pattern: re.Pattern[str], lemma: str) -> None:
    try:
        pattern.sub(lemma, "")
    except (re.error, IndexError) as error:
        raise MorphError(f"the lemma '{lemma}' does not fit its shape: {error}") from None


class Shapes:
    """Gives readings with their lemmas; a blank lemma is the token itself.

    The readings are numbered from `first_reading`: DEFAULT_SHAPES, then the rows of shapes.tsv.
    """

    def __init__(self, rows: Sequence[Sequence[str]], first_reading: int, reading_count: int) -> None:
        if not 0 <= first_reading <= reading_count - len(DEFAULT_SHAPES) - len(rows):
            raise ValueError("the shapes lack readings")
        self.default_readings = {tag: first_reading + number for number, tag in enumerate(DEFAULT_SHAPES)}
        self.by_pattern: dict[str, list[tuple[int, str]]] = {}
        for reading, (pattern, lemma) in enumerate(rows, first_reading + len(DEFAULT_SHAPES)):
            self.by_pattern.setdefault(str(pattern), []).append((reading, str(lemma)))

    @cached_property
    def patterns(self) -> list[tuple[re.Pattern[str], list[tuple[int, str]]]]:
        """Compiled when first needed, since most words need none."""
        patterns = [(compile_pattern(pattern), readings) for pattern, readings in self.by_pattern.items()]
        for pattern, readings in patterns:
            for _, lemma in readings:
                check_lemma(pattern, lemma)
        return patterns

    def match(self, word: str, folded: str) -> list[tuple[int, str]]:
        found = []
        for pattern, readings in self.patterns:
            if match := pattern.fullmatch(word) or (folded is not word and pattern.fullmatch(folded)):
                found += [(reading, lemma and match.expand(lemma)) for reading, lemma in readings]
        if not found and (tag := default_shape(word)):
            found.append((self.default_readings[tag], ""))
        return found

    def last_resort(self, word: str, is_foreign: bool) -> list[tuple[int, str]]:
        is_word = len(word) <= MAX_WORD_LENGTH and _WORD.fullmatch(word)
        return [
            (self.default_readings[default_shape(word) or (FOREIGN if is_foreign and is_word else OTHER)], "")
        ]
