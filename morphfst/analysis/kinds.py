"""A kind of word is a paradigm with marks and features, from one source. Each of its cells is a reading."""

from enum import IntEnum

LETTER_ODDS = 0.1  # of any one letter in a guessed lemma, as far as the tables can tell
TABLE_TRUST = 0.3  # how much the tables' priors and tails count beside a stem model
PRUNING = 0.001  # weighed guesses lighter than this share of the best are dropped
COMMON, NAME = 1, 2  # the two groups of words, as bits


class Source(IntEnum):
    """The modules of the cascade, most precise first."""

    WORDS = 0
    ABBREVIATION = 1
    NUMBER = 2
    LEXICON = 3
    ACQUIRED = 4
    GUESSER = 5
    SHAPE = 6
    NONE = 7


SOURCE_NAMES = [source.name.lower() for source in Source]


class Casing(IntEnum):
    """How a word is written, or the least that a kind asks for."""

    LOWER = 0
    CAPITAL = 1
    UPPER = 2

    @classmethod
    def of(cls, listed: str) -> "Casing":
        if listed.isupper() and sum(map(str.isupper, listed)) > 1:
            return cls.UPPER
        return cls.CAPITAL if listed != listed.lower() else cls.LOWER
