"""What a word typed without diacritics may stand for: `pujdu` is almost surely `půjdu`."""

from morphfst.analysis.restoring import bare
from morphfst.analyzer import Analyzer

UNKNOWN_FREQUENCY = 0.0001  # in 10,000 words, of one that the lexicons lack


class Respeller:
    """`marked_letters` are those of the language that have diacritics."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer, self.case = analyzer, analyzer.case
        small = "".join(letter for letter in analyzer.spelling.letters if bare(letter) != letter)
        self.marked_letters: str = small + analyzer.spelling.capitals(small)
        bases = "".join(map(bare, small))
        self.bare_letters = frozenset(bases + analyzer.spelling.capitals(bases))

    def spellings(self, word: str) -> list[str]:
        """Those that the lexicons know, the most frequent first and with the word's capitals; or the word."""
        known = sorted(self.analyzer.marked_spellings(word), key=self._frequency, reverse=True)
        if word != self.case.lower(word):
            known = list(map(self.case.upper if word[1:].isupper() else self.case.capitalized, known))
        return known or [word]

    def odds(self, word: str) -> float:
        """How much likelier the word is in a text without diacritics than in one with them."""
        if self.bare_letters.isdisjoint(word) or not (known := self.analyzer.marked_spellings(word)):
            return 1.0
        key = self.analyzer.spelling.key(word)
        others = sum(self._frequency(spelling) for spelling in known if spelling != key)
        return 1 + others / (self._frequency(key) + UNKNOWN_FREQUENCY) if others else 1.0

    def _frequency(self, small: str) -> float:
        return max(self.analyzer.frequency(small), self.analyzer.frequency(self.case.capitalized(small)))
