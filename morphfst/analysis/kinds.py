"""A kind of word is a paradigm with marks and features, from one source.

A reading is one cell of one kind, by its number, and means nothing else here. A transducer finds hits, each
a lemma with a reading and a weight. Hits that are merged, ranked and spelled out are analyses.
"""

from enum import IntEnum

LETTER_ODDS = 0.1  # of any one letter in a guessed lemma, as far as the tables can tell
CAPITAL_ANYWHERE = 0.1  # how often a common word has a capital
TABLE_TRUST = 0.3  # how much the tables' priors and tails count beside a stem model
PRUNING = 0.001  # weighed guesses lighter than this share of the best are dropped
COMMON, NAME = 1, 2  # the two groups of words, as bits
ANY_CASE = 3  # in place of a Casing: the word's capitals, or their lack, say nothing
# What is known of the text around a word, as bits.
INSIDE_SENTENCE = 1  # a capital here suggests a name
CASELESS = 2  # all in capitals, in title case or in small letters
UNMARKED = 4  # typed without diacritics
NO_GUESS = 8  # it may be no word at all, but letters inside one
NO_COMPOUND = 16  # it is not to be divided into parts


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
        """What a listed word asks for. One capital alone, as in `B`, is no acronym."""
        if listed.isupper() and sum(map(str.isupper, listed)) > 1:
            return cls.UPPER
        return cls.CAPITAL if listed != listed.lower() else cls.LOWER
