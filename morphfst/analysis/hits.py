# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""The scratch space of one lookup: the word as numbers, and the analyses found for it so far."""

from morphfst import limits
from morphfst.analysis.weights import letters_key
from morphfst.arrays import Floats, Ints, zeros

MAX_WORD_LENGTH = limits.MAX_WORD_LENGTH
MAX_STOPS = (limits.MAX_DEPTH + 1) * (MAX_WORD_LENGTH + 1)
FEW = 128  # hits, for which a corner of the hash table is enough


class Hits:
    """Hit i has a reading (a cell of a kind of word), a weight and the number of a lemma.

    Lemma n is `letters[bounds[n]:bounds[n + 1]]`. Hits that were found together share theirs, but the same
    text may stand twice, so lemmas are compared by their keys.
    """

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.word: Ints = zeros("i", MAX_WORD_LENGTH + 1)
        self.readings: Ints = zeros("i", capacity)
        self.lemmas: Ints = zeros("i", capacity)
        self.weights: Floats = zeros("d", capacity)
        self.spare: Floats = zeros("d", capacity)  # for weights that are being worked out
        self.letters: Ints = zeros("i", 32 * capacity + 8 * MAX_WORD_LENGTH)
        self.bounds: Ints = zeros("i", 2 * capacity + 1)
        self.lemma_keys: Ints = zeros("Q", 2 * capacity)
        self.stem_ends: Ints = zeros("i", 2 * capacity)  # of each lemma, in the word
        # For Transducer: the states whose exits are still to be tried, and the edits of the present path.
        self.stop_headings: Ints = zeros("i", MAX_STOPS)
        self.stop_positions: Ints = zeros("i", MAX_STOPS)
        self.path_edits: Ints = zeros("i", limits.MAX_DEPTH + 1)
        self.path_positions: Ints = zeros("i", limits.MAX_DEPTH + 1)
        # For `_earliest`
        self.keys: Ints = zeros("Q", capacity)
        self.table: Ints = zeros("q", 4 << capacity.bit_length())
        self.serial = self.mask = 0
        self.clear()

    def clear(self) -> None:
        self.count = self.lemma_count = self.steps = self.stop_count = self.length = self.offset = 0
        self.written = ""

    def read(self, written: str, lowered: str) -> None:
        """Takes the word to look up."""
        self.written = written
        length = self.length = min(len(lowered), len(written), MAX_WORD_LENGTH)
        for position in range(length):
            self.word[position] = ord(lowered[position])
        self.word[length] = 0

    def word_key(self) -> int:
        """Of the part of the word that is being looked up, which begins at `offset`."""
        return letters_key(self.word, self.offset, self.length)

    def end_lemma(self, end: int, stem_end: int) -> int:
        """Makes a lemma of the letters after the last one, and returns its number; or -1, with no room."""
        lemma = self.lemma_count
        if lemma == len(self.lemma_keys):
            return -1
        self.bounds[lemma + 1], self.stem_ends[lemma] = end, stem_end
        self.lemma_keys[lemma] = letters_key(self.letters, self.bounds[lemma], end)
        self.lemma_count += 1
        return lemma

    def add(self, reading: int, weight: float, text: str) -> None:
        """Adds a hit with this lemma, if there is room."""
        start = self.bounds[self.lemma_count]
        if start + len(text) <= len(self.letters) and self.count < self.capacity:
            for index in range(len(text)):
                self.letters[start + index] = ord(text[index])
            lemma = self.end_lemma(start + len(text), self.length)
            self._put(self.count, reading, lemma, weight)
            self.count += lemma >= 0

    def drop_repeats(self, first: int) -> None:
        """Of several paths to one analysis, only the heaviest counts."""
        if self.count - first < 2:
            return
        self._forget_keys()
        kept = first
        for hit in range(first, self.count):
            reading, lemma, weight = self.readings[hit], self.lemmas[hit], self.weights[hit]
            earliest = self._earliest(self.lemma_keys[lemma] ^ reading, kept)
            if earliest == kept:
                self._put(kept, reading, lemma, weight)
                kept += 1
            else:
                self.weights[earliest] = max(self.weights[earliest], weight)
        self.count = kept

    def merge(self, classes: Ints) -> None:
        """Hits with one lemma, whose readings are of one class, become one with the weight of them all."""
        self._forget_keys()
        kept = 0
        for hit in range(self.count):
            reading, lemma, weight = self.readings[hit], self.lemmas[hit], self.weights[hit]
            earliest = self._earliest(self.lemma_keys[lemma] ^ classes[reading], kept)
            self._put(kept, reading, lemma, 0)
            self.weights[earliest] += weight
            kept += earliest == kept
        self.count = kept

    def drop_weightless(self, first: int) -> None:
        kept = first
        for hit in range(first, self.count):
            weight = self.weights[hit]
            self._put(kept, self.readings[hit], self.lemmas[hit], weight)
            kept += weight > 0
        self.count = kept

    def total(self, first: int) -> float:
        total = 0.0
        for hit in range(first, self.count):
            total += self.weights[hit]
        return total

    def found(self) -> list[tuple[str, int, float]]:
        """Each hit's output, reading and weight."""
        texts = [self._text(lemma) for lemma in range(self.lemma_count)]
        return [(texts[self.lemmas[hit]], self.readings[hit], self.weights[hit]) for hit in range(self.count)]

    def _text(self, lemma: int) -> str:
        return "".join(
            [chr(self.letters[index]) for index in range(self.bounds[lemma], self.bounds[lemma + 1])]
        )

    def _put(self, hit: int, reading: int, lemma: int, weight: float) -> None:
        self.readings[hit], self.lemmas[hit], self.weights[hit] = reading, lemma, weight

    def _forget_keys(self) -> None:
        """The table holds `serial` plus a hit, so raising `serial` empties it."""
        self.serial += self.capacity
        self.mask = min(len(self.table), 8 * FEW if self.count <= FEW else len(self.table)) - 1

    def _earliest(self, key: int, hit: int) -> int:
        """The hit that was given this key. If none was, it is given to `hit`."""
        slot = ((key * 0x3779B1) >> 16) & self.mask
        while (other := self.table[slot] - self.serial) >= 0:
            if self.keys[other] == key:
                return other
            slot = (slot + 1) & self.mask
        self.table[slot], self.keys[hit] = self.serial + hit, key
        return hit
