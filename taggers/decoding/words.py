"""What a tagger says about a word."""

from typing import NamedTuple

from morphfst.tags import Tag


class Reading(NamedTuple):
    lemma: str
    tag: Tag
    probability: float


class Word(NamedTuple):
    form: str
    lemma: str
    tag: Tag
    guessed: bool  # neither training nor the grammar's lists know the word
    start: int | None = None  # where its token stands in the text; the words of one token share these
    end: int | None = None
    confidence: float | None = None  # if asked for: the probability that the core tag is right
    rejected: tuple[Reading, ...] = ()  # if asked for: the other readings, best first
