"""Small letters and capitals in one language.

In Turkish `Işık` is `ışık`, in Greek `ΛΟΓΟΣ` is `λόγος`, and in Irish `nAthair` is `n-athair`. Unicode's
rules hold for every letter that has no row in the case.tsv beside this file, or in the grammar's own.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from itertools import combinations, islice
from typing import NamedTuple

MOST_SPELLINGS = 500  # of a word in capitals; enough for two accents anywhere among 30 vowels


class CasePair(NamedTuple):
    """A row of case.tsv. One letter holds anywhere in a word, and several hold at its start."""

    small: str
    capital: str
    all_capitals: str = ""  # if a word in capitals has something else

    @property
    def is_initial(self) -> bool:
        return sum(map(str.isalpha, self.small)) > 1


class LetterCase:
    """Changes the case of words as the language with this code does, and as a grammar's `additions` say."""

    def __init__(self, code: str = "", additions: Iterable[Iterable[str]] = ()) -> None:
        pairs = [*_pairs_of(code), *(CasePair(*map(str, pair)) for pair in additions)]
        self.pairs = list({pair.small: pair for pair in pairs}.values())
        self._letters = [pair for pair in self.pairs if not pair.is_initial]
        self.initials = {pair.small: pair.capital for pair in self.pairs if pair.is_initial and pair.capital}
        self._capitals = {pair.small: pair.capital for pair in self.pairs if pair.capital}
        self._smalls = {pair.capital: pair.small for pair in self._letters if pair.capital}
        self._small_initials = {capital: small for small, capital in self.initials.items()}
        self.lower: Callable[[str], str] = self._tailored_lower if self._capitals else lower

    def upper(self, word: str) -> str:
        """The word in capitals."""
        if not self.pairs:
            return word.upper()
        start = _longest_start(word, self.initials)
        return self.initials.get(start, "") + self._to_capitals(word[len(start) :]).upper()

    def capitalized(self, word: str) -> str:
        """The word with a capital at its start, and the rest as it was."""
        if not self._capitals:
            return word[:1].title() + word[1:]
        start = _longest_start(word, self._capitals) or word[:1]
        return (self._capitals.get(start) or start.title()) + word[len(start) :]

    def like(self, lemma: str, form: str) -> str:
        """A form in small letters, with its lemma's capitals: `McDonalda`, `Praze`, `gCorcaigh`."""
        small = self.lower(lemma)
        shared = len(os.path.commonprefix([form, small])) if len(small) == len(lemma) else 0
        if lemma[:shared] != form[:shared]:
            return lemma[:shared] + form[shared:]
        prefix = form.find(small[:3])
        if prefix > 0 and not _longest_start(form, self.initials):
            return form[:prefix] + self.capitalized(form[prefix:])
        return self.capitalized(form)

    def hidden_letters(self, letters: str) -> list[tuple[str, str]]:
        """The letters that do not come back from a word in capitals, after what does: `ss` and `ß`."""
        return [(back, letter) for letter in letters if (back := self.lower(self.upper(letter))) != letter]

    def _tailored_lower(self, word: str) -> str:
        start = _longest_start(word, self._small_initials) if self.initials else ""
        return self._small_initials.get(start, "") + lower(self._to_smalls(word[len(start) :]))

    @cached_property
    def _to_smalls(self) -> "Replacer":
        return Replacer(self._smalls)

    @cached_property
    def _to_capitals(self) -> "Replacer":
        return Replacer({pair.small: pair.all_capitals or pair.capital for pair in self._letters})


class Replacer:
    """Replaces pieces of text in one pass, the longest first."""

    def __init__(self, changes: Mapping[str, str]) -> None:
        self.changes = changes
        self._initials = frozenset(written[:1] for written in changes)

    def __call__(self, text: str) -> str:
        return text if self._initials.isdisjoint(text) else self._pattern.sub(self._replacement, text)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self.changes, key=len, reverse=True))))

    def _replacement(self, match: re.Match[str]) -> str:
        return self.changes[match[0]]


def lower(word: str) -> str:
    """Unicode's lower case for no language in particular. It keeps the length, even of `İ`."""
    lowered = word.lower()
    return lowered if len(lowered) == len(word) else word.replace("İ", "i").lower()


def small_spellings(lowered: str, hidden_letters: Iterable[tuple[str, str]]) -> list[str]:
    """What a word in capitals may stand for: itself, or the same with one or two hidden letters."""
    places = sorted(
        (start, start + len(back), letter)
        for back, letter in hidden_letters
        if back in lowered
        for start in range(len(lowered))
        if lowered.startswith(back, start)
    )
    spellings = [lowered, *(lowered[:start] + letter + lowered[end:] for start, end, letter in places)]
    for (start, end, letter), (later, last, other) in islice(combinations(places, 2), MOST_SPELLINGS):
        if end <= later:
            spellings.append(lowered[:start] + letter + lowered[end:later] + other + lowered[last:])
    return spellings


def _longest_start(word: str, starts: Iterable[str]) -> str:
    return max(filter(word.startswith, starts), key=len, default="")


@cache
def _pairs_of(code: str) -> list[CasePair]:
    if not code:
        return []
    language = re.split("[-_]", code.lower())[0]
    with open(os.path.join(os.path.dirname(__file__), "case.tsv"), encoding="utf-8") as file:
        rows = [line.split("\t") for line in file][1:]
    return [CasePair(*row[1:4]) for row in rows if language in row[0].split()]
