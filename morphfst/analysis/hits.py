# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""The scratch space of one lookup: the word as numbers, and the analyses found for it so far."""

from array import array

from morphfst import limits
from morphfst.analysis import layout
from morphfst.analysis.weights import mix
from morphfst.arrays import Floats, Ints

MAX_WORD_LENGTH = limits.MAX_WORD_LENGTH
MAX_PATH = 4 * MAX_WORD_LENGTH
LENGTH_BITS = layout.LENGTH_BITS
LETTER_BITS = layout.LETTER_BITS


class Hits:
    """Hit i has a reading (a cell of some kind of word), a weight, and the lemma `letters[starts[i]:ends[i]]`."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.word: Ints = _zeros("i", MAX_WORD_LENGTH + 1)
        self.needs: Ints = _zeros("i", MAX_WORD_LENGTH + 1)
        self.path: Ints = _zeros("i", MAX_PATH + 1)
        self.letters: Ints = _zeros("i", 32 * capacity + MAX_PATH)
        self.readings: Ints = _zeros("i", capacity)
        self.starts: Ints = _zeros("i", capacity)
        self.ends: Ints = _zeros("i", capacity)
        self.stem_ends: Ints = _zeros("i", capacity)  # in the word
        self.lemma_keys: Ints = _zeros("Q", capacity)
        self.weights: Floats = _zeros("d", capacity)
        self.spare: Floats = _zeros("d", capacity)  # for weights that are being worked out
        self.ranking: Ints = _zeros("i", capacity)
        self.clear()

    def clear(self) -> None:
        self.count = self.letter_count = self.steps = self.length = self.offset = 0
        self.written = ""

    def read(self, written: str, lowered: str) -> None:
        """Takes the word to look up. For each place in it, notes the signature that an arc must have there."""
        self.written = written
        self.length = min(len(lowered), len(written), MAX_WORD_LENGTH)
        for position in range(self.length + 1):
            code = ord(lowered[position]) if position < self.length else 0
            left = min(self.length - position, LENGTH_BITS - 1)
            self.word[position] = code
            self.needs[position] = (1 << left) | (1 << (LENGTH_BITS + code % LETTER_BITS))

    def word_key(self) -> int:
        """Of the part of the word that is being looked up, which begins at `offset`."""
        key = 0
        for position in range(self.offset, self.length):
            key = mix(key, self.word[position])
        return key

    def add(self, reading: int, weight: float, lemma_length: int, stem_end: int) -> None:
        """Adds a hit whose lemma is at the start of `path`, if there is room."""
        hit, start = self.count, self.letter_count
        if hit == self.capacity or start + lemma_length > len(self.letters):
            return
        key = 0
        for index in range(lemma_length):
            self.letters[start + index] = self.path[index]
            key = mix(key, self.path[index])
        self.readings[hit], self.weights[hit], self.stem_ends[hit] = reading, weight, stem_end
        self.starts[hit], self.ends[hit], self.lemma_keys[hit] = start, start + lemma_length, key
        self.count, self.letter_count = hit + 1, start + lemma_length

    def add_lemma(self, reading: int, weight: float, lemma: str) -> None:
        length = min(len(lemma), MAX_PATH)
        for index in range(length):
            self.path[index] = ord(lemma[index])
        self.add(reading, weight, length, self.length)

    def drop_repeats(self, first: int) -> None:
        """Of several paths to one analysis, only the heaviest counts."""
        for hit in range(first + 1, self.count):
            for earlier in range(first, hit):
                if (
                    self.readings[earlier] == self.readings[hit]
                    and self.lemma_keys[earlier] == self.lemma_keys[hit]
                ):
                    self.weights[earlier] = max(self.weights[earlier], self.weights[hit])
                    self.weights[hit] = 0
                    break
        self.drop_weightless(first)

    def drop_weightless(self, first: int) -> None:
        kept = first
        for hit in range(first, self.count):
            if self.weights[hit] > 0:
                self.readings[kept], self.weights[kept] = self.readings[hit], self.weights[hit]
                self.starts[kept], self.ends[kept] = self.starts[hit], self.ends[hit]
                self.stem_ends[kept], self.lemma_keys[kept] = self.stem_ends[hit], self.lemma_keys[hit]
                kept += 1
        self.count = kept

    def total(self, first: int) -> float:
        total = 0.0
        for hit in range(first, self.count):
            total += self.weights[hit]
        return total

    def rank(self) -> None:
        """Fills `ranking`, heaviest first. Ties keep their order, so the more precise source leads."""
        for hit in range(self.count):
            place = hit
            while place and self.weights[self.ranking[place - 1]] < self.weights[hit]:
                self.ranking[place] = self.ranking[place - 1]
                place -= 1
            self.ranking[place] = hit

    def found(self) -> list[tuple[str, int, float]]:
        """Each hit's output, reading and weight."""
        return [(self.output(hit), self.readings[hit], self.weights[hit]) for hit in range(self.count)]

    def output(self, hit: int) -> str:
        return "".join([chr(self.letters[index]) for index in range(self.starts[hit], self.ends[hit])])


def _zeros(code: str, count: int) -> "array[int]":
    return array(code, [0]) * count
