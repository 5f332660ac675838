"""Tokens known by their shape: a grammar's own patterns, then what holds in any language."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from morphfst.errors import MorphError
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text import letters

if TYPE_CHECKING:
    import regex

NUMBER = Tag("NUM", "NumType=Card")
PUNCTUATION = Tag("PUNCT")
SYMBOL = Tag("SYM")
FOREIGN = Tag("X", "Foreign=Yes")
OTHER = Tag("X")
DEFAULT_SHAPES = (NUMBER, PUNCTUATION, SYMBOL, FOREIGN, OTHER)

MATCH_SECONDS = 1.0  # of processor time; a sound pattern takes microseconds
REMEMBERED_TOKENS = 4096  # most tokens that come here are the same few signs
SCREENED_AFTER = 300  # tokens; then it pays to compile all patterns as one
SYMBOLIC_PUNCTUATION = "%‰§#&@"
_NUMBER = re.compile(r"[-+−]?\d+(?:[.,:/ \xa0\u202f'–-]\d+)*")
_ENTANGLING = re.compile(r"\(\?(?![:=!]|<[=!])|\(\*|\\[\dgK]")  # flags, names, verbs and references to groups
_JOINTS = re.compile(r"[-'’.]")  # between the parts of a foreign word
_ADDRESS = re.compile(r"(?i:[a-z]{2,8}://|www\.)\w|[\w.+-]{1,64}@[\w-]+\.\w|[#@]\w")


def default_shape(word: str) -> Tag | None:
    """The tag of a number, punctuation, a symbol or an address. None for anything else."""
    if word.isalpha() or not word:
        return None
    if _ADDRESS.match(word, 0, MAX_WORD_LENGTH):
        return SYMBOL
    if len(word) > MAX_WORD_LENGTH:
        return None
    if word[0] == "&" and word[-1] == ";":  # text from the web may have `&quot;` for the sign itself
        from html import unescape

        word = unescape(word) or word
    if word.isnumeric() or _NUMBER.fullmatch(word):
        return NUMBER
    categories = {"S" if c in SYMBOLIC_PUNCTUATION else unicodedata.category(c)[0] for c in word}
    if categories == {"P"} or set(word) <= set("`´"):
        return PUNCTUATION
    return SYMBOL if "S" in categories and categories.isdisjoint("LN") else None


def compile_pattern(pattern: str) -> "regex.Pattern[str]":
    """A linguist's pattern, which may name classes such as `\\p{Lu}` and `\\p{Devanagari}`."""
    import regex

    try:
        return letters.pattern(pattern)
    except (regex.error, OverflowError, RecursionError, ValueError) as error:
        raise MorphError(
            f"the shape '{pattern[:MAX_WORD_LENGTH]}' is not a regular expression: {error}"
        ) from None


def match_in_time(
    pattern: "regex.Pattern[str]", word: str, place: Callable[[], str]
) -> "regex.Match[str] | None":
    """Matches a linguist's pattern to a whole word. If that runs away, the error begins with its `place`."""
    try:
        return pattern.fullmatch(word, timeout=MATCH_SECONDS)
    except TimeoutError:
        raise MorphError(
            f"{place()} '{pattern.pattern}' takes too long on '{word[:MAX_WORD_LENGTH]}'; "
            "rewrite it so that it can match in only one way, with no repeat inside another"
        ) from None


def check_lemma(pattern: "regex.Pattern[str]", lemma: str) -> None:
    """Raises unless the pattern has each group that the lemma names."""
    if "\\" not in lemma:
        return
    names = {number: f"?P<{name}>" for name, number in pattern.groupindex.items()}
    groups = "".join(f"({names.get(number, '')})" for number in range(1, pattern.groups + 1))
    try:
        re.sub(groups, lemma, "")
    except (re.error, IndexError) as error:
        raise MorphError(f"the lemma '{lemma}' does not fit its shape: {error}") from None


class Shapes:
    """Gives readings with their lemmas; a blank lemma is the token itself.

    The readings are numbered from `first_reading`: DEFAULT_SHAPES, then the rows of shapes.tsv.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[str]],
        first_reading: int,
        reading_count: int,
        place: Callable[[str], str],
    ) -> None:
        """`place` names the row of a pattern."""
        self.place, self.asked = place, 0
        self.match = lru_cache(REMEMBERED_TOKENS)(self._readings)
        if not 0 <= first_reading <= reading_count - len(DEFAULT_SHAPES) - len(rows):
            raise ValueError("the shapes lack readings")
        self.default_readings = {tag: first_reading + number for number, tag in enumerate(DEFAULT_SHAPES)}
        self.readings = range(first_reading, first_reading + len(DEFAULT_SHAPES) + len(rows))
        self.by_pattern: dict[str, list[tuple[int, str]]] = {}
        for reading, (pattern, lemma) in enumerate(rows, first_reading + len(DEFAULT_SHAPES)):
            self.by_pattern.setdefault(str(pattern), []).append((reading, str(lemma)))

    @cached_property
    def patterns(self) -> list[tuple["regex.Pattern[str]", list[tuple[int, str]]]]:
        """Compiled when first needed, since most words need none."""
        patterns = [(compile_pattern(pattern), readings) for pattern, readings in self.by_pattern.items()]
        for pattern, readings in patterns:
            for _, lemma in readings:
                check_lemma(pattern, lemma)
        return patterns

    @cached_property
    def _screen(self) -> "regex.Pattern[str] | None":
        """All the patterns as one, unless one of them would then mean something else."""
        if not self.patterns or any(map(_ENTANGLING.search, self.by_pattern)):
            return None
        return compile_pattern("|".join(f"(?:{pattern})" for pattern in self.by_pattern))

    def _passes(self, word: str) -> bool:
        try:
            return self._screen is None or self._screen.fullmatch(word, timeout=MATCH_SECONDS) is not None
        except TimeoutError:  # so that the pattern which is to blame is named
            return True

    def _readings(self, word: str, folded: str) -> list[tuple[int, str]]:
        """The readings of all patterns that match the token, as it is or folded; or else its default one."""
        found = []
        self.asked += 1
        may_match = (
            self.asked < SCREENED_AFTER or self._passes(word) or (folded != word and self._passes(folded))
        )
        for pattern, readings in self.patterns if may_match else ():
            if match := self._match(pattern, word) or (folded != word and self._match(pattern, folded)):
                found += [(reading, lemma and match.expand(lemma)) for reading, lemma in readings]
        if not found and (tag := default_shape(word)):
            found.append((self.default_readings[tag], ""))
        return found

    def _match(self, pattern: "regex.Pattern[str]", word: str) -> "regex.Match[str] | None":
        return match_in_time(pattern, word, lambda: f"{self.place(pattern.pattern)}: the shape")

    def last_resort(self, word: str, is_foreign: bool) -> list[tuple[int, str]]:
        """For a token that nothing else explains. A foreign one has none of the grammar's letters."""
        is_word = (
            is_foreign and len(word) <= MAX_WORD_LENGTH and all(map(letters.is_word, _JOINTS.split(word)))
        )
        return [(self.default_readings[default_shape(word) or (FOREIGN if is_word else OTHER)], "")]
