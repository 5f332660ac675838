"""All that each transducer offers for a word, before the cascade chooses. Lost readings are here."""

from typing import NamedTuple

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing
from morphfst.limits import MAX_ANALYSES, MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text.spelling import HYPHEN


class Proposal(NamedTuple):
    part: str  # lexicon, acquired or guesser
    lemma: str
    tag: Tag
    reading: int
    lacks_capitals: bool  # the word is not written as this reading demands


class Proposer:
    def __init__(self, compiled: CompiledGrammar) -> None:
        self.compiled = compiled
        self.hits = Hits(MAX_ANALYSES)

    def proposals(self, word: str) -> list[Proposal]:
        key = self.compiled.spelling.key(word)
        if len(key) > MAX_WORD_LENGTH:
            return []
        casing = Casing.UPPER if word.isupper() else Casing.of(word)
        head, hyphen, last = key.rpartition(HYPHEN)
        return self._look_up("", key, casing) + (self._look_up(head + hyphen, last, casing) if head else [])

    def _look_up(self, head: str, key: str, casing: Casing) -> list[Proposal]:
        readings, tags = self.compiled.readings, self.compiled.tags
        found = []
        for part, transducer in self.compiled.transducers.items():
            self.hits.clear()
            self.hits.read(key, key)
            transducer.look_up(self.hits)
            readings.resolve(self.hits, 0)
            found += [
                Proposal(part, head + lemma, tags[number], reading, readings.casing(reading) > casing)
                for lemma, reading, weight in sorted(self.hits.found(), key=lambda hit: -hit[2])
                if weight > 0 and (number := readings.tags[reading]) >= 0
            ]
        return list(dict.fromkeys(found))
