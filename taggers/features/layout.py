"""Which properties of which words a model sees. A feature is one property in one slot."""

from typing import NamedTuple

from taggers.features import properties as kind
from taggers.features.traits import ADPOSITION, CLAUSE_EDGE, NOMINAL, OBJECT, PHRASE_END, SUBJECT, VERB


class Slot(NamedTuple):
    """`kinds` are the kinds of property read from the word that the other fields find (see `Slots`)."""

    kinds: tuple[int, ...]
    offset: int
    wanted: int = 0
    barrier: int = 0
    vector: bool = False  # whether the word's vector is read too, when there are vectors


AMBIGUITY = (kind.CLASS, kind.BEST, kind.VALUE, kind.AGREEMENT)
AFFIXES = (kind.SHAPE, kind.ENDING, kind.PREFIX)
NEAR = (kind.WORD, kind.SHAPE, kind.ENDING, *AMBIGUITY)
FAR = (kind.WORD, kind.BEST, kind.VALUE, kind.AGREEMENT)

OWN_WORD = Slot((kind.BIAS, kind.WORD, *AFFIXES, kind.LONG_ENDING, kind.STEM, *AMBIGUITY), 0, vector=True)
WINDOW = (Slot(NEAR, -1, vector=True), Slot(NEAR, 1, vector=True), Slot(NEAR, -2), Slot(NEAR, 2))

# These find words by their candidate tags, so they serve only where words have candidates.
CLAUSE = (
    Slot(FAR, -1, PHRASE_END),  # the word before the phrase
    Slot(FAR, 1, PHRASE_END),  # the noun that a modifier agrees with
    Slot((*FAR, kind.STEM, kind.ENDING), -1, VERB, CLAUSE_EDGE),
    Slot((*FAR, kind.STEM, kind.ENDING), 1, VERB, CLAUSE_EDGE),
    Slot((kind.VALUE,), -2, NOMINAL),  # a conjunct, subject or antecedent
    Slot((kind.VALUE,), -1, SUBJECT, CLAUSE_EDGE),
    Slot((kind.VALUE,), 1, SUBJECT, CLAUSE_EDGE),
    Slot((kind.VALUE,), -1, OBJECT, CLAUSE_EDGE | ADPOSITION),
    Slot((kind.VALUE,), 1, OBJECT, CLAUSE_EDGE | ADPOSITION),
)

PREPOSITION = Slot((kind.WORD,), -1, ADPOSITION, VERB)
POSTPOSITION = PREPOSITION._replace(offset=1)

# Buys & Botha (2016). Words are lower-cased here, so a word's shape stands in for the case of its affixes.
PUBLISHED_WINDOW = (
    Slot((*AFFIXES, kind.CLUSTER), 0, vector=True),
    *(
        Slot((kind.CLUSTER,) if abs(offset) <= 3 else (), offset, vector=True)
        for offset in range(-5, 6)
        if offset
    ),
)
