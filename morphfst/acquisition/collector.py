# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Gathers the analyses of many words in flat arrays, and scores many lemmas at once."""

from array import array

from morphfst.analysis.cascade import Cascade
from morphfst.analysis.hits import Hits
from morphfst.analysis.stems import StemModel
from morphfst.analysis.transducer import Transducer
from morphfst.analysis.weights import WeightTable, mix
from morphfst.arrays import Floats, Ints
from morphfst.limits import MAX_ANALYSES


class Collector:
    """Analysis i is of word `words[i]`. Its lemma is the run of `letters` that ends at `lemma_ends[i]`;
    that run is empty if the analysis before it has the same entry."""

    def __init__(self, cascade: Cascade, transducer: Transducer) -> None:
        self.cascade = cascade
        self.transducer = transducer
        self.lemmas: WeightTable | None = None  # the only ones that are wanted
        self.hits = Hits(MAX_ANALYSES)
        self.words, self.readings, self.entry_keys = array("i"), array("i"), array("Q")
        self.weights = array("d")
        self.letters, self.lemma_ends = array("i"), array("q")

    def add(self, number: int, word: str, casing: int, group: int) -> int:
        """Returns how many analyses the word has. Lemmas that the lexicon has are not guessed."""
        hits, readings = self.hits, self.cascade.readings
        hits.clear()
        hits.read(word, word)
        self.cascade.gather(self.transducer, hits, casing, group)
        is_guessing = self.transducer is not self.cascade.lexicon
        count = last_key = 0
        for hit in range(hits.count):
            reading, lemma = hits.readings[hit], hits.lemmas[hit]
            if self.lemmas is not None and not self.lemmas.get(hits.lemma_keys[lemma]):
                continue
            if is_guessing and self.cascade.is_claimed(hits.lemma_keys[lemma], reading):
                continue
            key = mix(hits.lemma_keys[lemma], readings.class_key(reading))
            if key != last_key:
                for index in range(hits.bounds[lemma], hits.bounds[lemma + 1]):
                    self.letters.append(hits.letters[index])
            self.words.append(number)
            self.readings.append(reading)
            self.entry_keys.append(key)
            self.weights.append(hits.weights[hit])
            self.lemma_ends.append(len(self.letters))
            count, last_key = count + 1, key
        return count


def score_lemmas(
    model: StemModel, class_keys: Ints, letters: Ints, starts: Ints, ends: Ints, scores: Floats
) -> None:
    """Fills `scores` with the probability of each entry's letters as a lemma of its class."""
    for entry in range(len(scores)):
        scores[entry] = model.probability(class_keys[entry], letters, starts[entry], ends[entry])
