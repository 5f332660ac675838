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
KEY_COUNT = layout.KEY_COUNT


class Hits:
    """Hit i has a reading (a cell of a kind of word), a weight and the lemma `letters[starts[i]:ends[i]]`."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.word: Ints = _zeros("i", MAX_WORD_LENGTH + 1)
        self.needs: Ints = _zeros("i", MAX_WORD_LENGTH + 1)
        self.arc_keys: Ints = _zeros("i", MAX_WORD_LENGTH + 1)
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
        self.keys: Ints = _zeros("Q", capacity)  # for `first_with`, as are the next two
        self.slots: Ints = _zeros("i", capacity)
        self.table: Ints = _zeros("i", 4 << capacity.bit_length())
        self.clear()

    def clear(self) -> None:
        self.count = self.letter_count = self.steps = self.length = self.offset = 0
        self.saved_size = -1  # of `path`, if that is still the lemma that was saved last
        self.saved_key = 0
        self.written = ""

    def read(self, written: str, lowered: str) -> None:
        """Takes the word to look up, and notes the key and signature that an arc needs at each place."""
        self.written = written
        self.length = min(len(lowered), len(written), MAX_WORD_LENGTH)
        for position in range(self.length + 1):
            code = ord(lowered[position]) if position < self.length else 0
            left = min(self.length - position, LENGTH_BITS - 1)
            self.word[position], self.arc_keys[position] = code, 1 + code % KEY_COUNT
            self.needs[position] = (1 << left) | (1 << (LENGTH_BITS + code % LETTER_BITS))

    def word_key(self) -> int:
        """Of the part of the word that is being looked up, which begins at `offset`."""
        key = 0
        for position in range(self.offset, self.length):
            key = mix(key, self.word[position])
        return key

    def add(self, reading: int, weight: float, lemma_length: int, stem_end: int) -> None:
        """Adds a hit whose lemma is at the start of `path`, if there is room."""
        hit = self.count
        if hit == self.capacity or (lemma_length != self.saved_size and not self._save_path(lemma_length)):
            return
        self.readings[hit], self.weights[hit], self.stem_ends[hit] = reading, weight, stem_end
        self.starts[hit], self.ends[hit] = self.letter_count - lemma_length, self.letter_count
        self.lemma_keys[hit] = self.saved_key
        self.count = hit + 1

    def _save_path(self, size: int) -> bool:
        start, key = self.letter_count, 0
        if start + size > len(self.letters):
            return False
        for index in range(size):
            self.letters[start + index] = self.path[index]
            key = mix(key, self.path[index])
        self.letter_count, self.saved_size, self.saved_key = start + size, size, key
        return True

    def add_lemma(self, reading: int, weight: float, lemma: str) -> None:
        length = min(len(lemma), MAX_PATH)
        for index in range(length):
            self.path[index] = ord(lemma[index])
        self.saved_size = -1
        self.add(reading, weight, length, self.length)

    def first_with(self, key: int, first: int, hit: int) -> int:
        """Gives the hit a key, and returns the earliest that has it. Call it for each from `first` on.

        A slot of the table is taken only if its hit points back at it, so the table is never cleared.
        """
        mask = len(self.table) - 1
        slot = key & mask
        while first <= self.table[slot] < hit and self.slots[self.table[slot]] == slot:
            if self.keys[self.table[slot]] == key:
                self.slots[hit] = -1
                return self.table[slot]
            slot = (slot + 1) & mask
        self.table[slot], self.slots[hit], self.keys[hit] = hit, slot, key
        return hit

    def drop_repeats(self, first: int) -> None:
        """Of several paths to one analysis, only the heaviest counts."""
        self.drop_weightless(first)
        repeats = False
        for hit in range(first, self.count):
            earliest = self.first_with(self.lemma_keys[hit] ^ self.readings[hit], first, hit)
            if earliest != hit:
                self.weights[earliest] = max(self.weights[earliest], self.weights[hit])
                self.weights[hit], repeats = 0, True
        if repeats:
            self.drop_weightless(first)

    def drop_weightless(self, first: int) -> None:
        kept = first
        while kept < self.count and self.weights[kept] > 0:
            kept += 1
        for hit in range(kept, self.count):
            self.readings[kept], self.weights[kept] = self.readings[hit], self.weights[hit]
            self.starts[kept], self.ends[kept] = self.starts[hit], self.ends[hit]
            self.stem_ends[kept], self.lemma_keys[kept] = self.stem_ends[hit], self.lemma_keys[hit]
            kept += self.weights[hit] > 0
        self.count = kept

    def total(self, first: int) -> float:
        total = 0.0
        for hit in range(first, self.count):
            total += self.weights[hit]
        return total

    def rank(self) -> None:
        """Fills `ranking`, heaviest first. Ties keep their order, so the more precise source leads."""
        for hit in range(self.count):
            place, weight = 0, self.weights[hit]
            for other in range(self.count):
                place += (self.weights[other] > weight) | ((self.weights[other] == weight) & (other < hit))
            self.ranking[place] = hit

    def found(self) -> list[tuple[str, int, float]]:
        """Each hit's output, reading and weight."""
        return [(self.output(hit), self.readings[hit], self.weights[hit]) for hit in range(self.count)]

    def output(self, hit: int) -> str:
        return "".join([chr(self.letters[index]) for index in range(self.starts[hit], self.ends[hit])])


def _zeros(code: str, count: int) -> "array[int]":
    return array(code, [0]) * count
