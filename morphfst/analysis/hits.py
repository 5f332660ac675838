# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""The scratch space of one lookup: the word as numbers, and the analyses found for it so far."""

from typing import Any

from morphfst import limits, numbering
from morphfst.analysis import kinds, marks
from morphfst.analysis.weights import letters_key
from morphfst.arrays import Floats, Ints, zeros
from morphfst.numbering import Numbering

MAX_WORD_LENGTH = limits.MAX_WORD_LENGTH
MAX_STOPS = (limits.MAX_DEPTH + 1) * (MAX_WORD_LENGTH + 1)
CUT, FIRST_MARK = marks.CUT, marks.FIRST_MARK
KEY_BITS = numbering.KEY_BITS


def bound_index(place: int, count: int) -> int:
    """Among the `count` bounds of a word. A negative `place` counts from their end."""
    return max(min(place if place >= 0 else count + place, count - 1), 0)


class Hits:
    """Hit i has a reading (a cell of a kind of word), a weight and the number of a lemma.

    Lemma n is `letters[bounds[n]:bounds[n + 1]]`. Hits that were found together share theirs, but the same
    text may stand twice, so lemmas are compared by their keys. A lemma also has the marks of the path that
    wrote it, from `mark_bounds[n]` to `mark_bounds[n + 1]`, each with its position in the word.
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
        self.marks: Ints = zeros("i", 32 * capacity)
        self.mark_positions: Ints = zeros("i", 32 * capacity)
        self.mark_bounds: Ints = zeros("i", 2 * capacity + 1)
        self.path_keys: Ints = zeros("Q", 2 * capacity)  # of the morphemes among each lemma's marks, or 0
        self.entries: Ints = zeros("i", 2 * capacity)  # each lemma as its path wrote it, before any change
        # For Transducer: the epsilon arcs that are still to be tried, and the edits of the present path.
        self.stop_arcs: Ints = zeros("i", MAX_STOPS)
        self.stop_positions: Ints = zeros("i", MAX_STOPS)
        self.path_edits: Ints = zeros("i", limits.MAX_DEPTH + 1)
        self.path_positions: Ints = zeros("i", limits.MAX_DEPTH + 1)
        self.places: Ints = zeros("i", len(self.marks) + 3)  # the bounds of a word, while they are sorted
        self.least_casing, self.most_casing = kinds.Casing.LOWER, kinds.ANY_CASE  # of the readings sought
        self.is_part = False  # of a compound, so that it may be a bound form
        self.distinct = Numbering()  # of the hits that are being compared
        self.clear()

    def clear(self) -> None:
        """Makes ready for another word."""
        self.count = self.lemma_count = self.steps = self.stop_count = self.length = self.offset = 0
        self.is_compound = False
        self.is_cut_short = False  # by a limit, so that hits may be missing
        self.ending_start = 0  # where a sign before an ending was taken out of the word
        self.token = self.written = ""  # the token is the lemma of a hit that has none

    def read(self, written: str, lowered: str) -> None:
        """Takes the word to look up, in small letters. From `written`, lemmas take their capitals."""
        self.written = written
        length = self.length = min(len(lowered), MAX_WORD_LENGTH)
        for position in range(length):
            self.word[position] = ord(lowered[position])
        self.word[length] = 0

    def word_key(self) -> int:
        """Of the part of the word that is being looked up, which begins at `offset`."""
        return letters_key(self.word, self.offset, self.length)

    def end_lemma(self, end: int, stem_end: int) -> int:
        """Makes a lemma of the letters after the last one, and returns its number; or -1, with no room."""
        lemma = self.lemma_count
        if lemma == len(self.lemma_keys) or end > len(self.letters):
            return -1
        self.bounds[lemma + 1], self.stem_ends[lemma] = end, stem_end
        self.lemma_keys[lemma] = letters_key(self.letters, self.bounds[lemma], end)
        self.mark_bounds[lemma + 1], self.path_keys[lemma] = self.mark_bounds[lemma], 0
        self.entries[lemma] = lemma
        self.lemma_count += 1
        return lemma

    def _add_boundary(self, lemma: int, position: int) -> None:
        """To the last lemma, if there is room."""
        place = self.mark_bounds[lemma + 1]
        if place < len(self.marks):
            self.marks[place], self.mark_positions[place] = CUT, position
            self.mark_bounds[lemma + 1] += 1

    def morphemes(self, lemma: int) -> tuple[int, ...]:
        """The numbers of those on the lemma's path."""
        numbers = []
        for place in range(self.mark_bounds[lemma], self.mark_bounds[lemma + 1]):
            if self.marks[place] != CUT:
                numbers.append(self.marks[place] % FIRST_MARK)
        return tuple(numbers)

    def cuts(self, lemma: int) -> list[int]:
        """Where the pieces of the word meet on the lemma's path, the end of the stem too."""
        return [self.places[index] for index in range(1, self._sort_bounds(lemma) - 1)]

    def _sort_bounds(self, lemma: int) -> int:
        """Fills `places` with the word's start, its cuts and its end. Returns how many those are."""
        self.places[0], self.places[1], count = self.offset, self.stem_ends[lemma], 2
        for place in range(self.mark_bounds[lemma], self.mark_bounds[lemma + 1]):
            if self.marks[place] == CUT:
                index = count
                while index > 1 and self.places[index - 1] > self.mark_positions[place]:
                    self.places[index] = self.places[index - 1]
                    index -= 1
                self.places[index] = self.mark_positions[place]
                count += 1
        self.places[count] = self.length
        return count + 1

    def change_lemma(self, hit: int, text: str) -> None:
        """Gives the hit another lemma, if there is room. Its path stays with the first one."""
        self._replace_lemma(hit, self._add_lemma(text))

    def rebuild_lemma(self, hit: int, recipe: tuple[Any, ...]) -> None:
        """Like `change_lemma`, with the parts of a `paths.Recipe`."""
        lemma, size = self.lemmas[hit], self.bounds[self.lemma_count]
        count = self._sort_bounds(self.entries[lemma])
        for part in recipe:
            if part is None:
                size = self._copy(self.letters, self.bounds[lemma], self.bounds[lemma + 1], size)
            elif isinstance(part, str):
                size = self._write(part, size)
            else:
                start, end = bound_index(part[0], count), bound_index(part[1], count)
                size = self._copy(self.word, self.places[start], self.places[end], size)
        self._replace_lemma(hit, self.end_lemma(size, self.length))

    def _replace_lemma(self, hit: int, lemma: int) -> None:
        entry = self.entries[self.lemmas[hit]]
        if lemma >= 0:
            self.lemmas[hit], self.entries[lemma], self.stem_ends[lemma] = lemma, entry, self.stem_ends[entry]

    def _copy(self, source: Ints, start: int, end: int, size: int) -> int:
        """Adds to the letters after the first `size`, and returns how many there are then."""
        for index in range(max(start, 0), min(end, len(source))):
            if size < len(self.letters):
                self.letters[size] = source[index]
            size += 1
        return size

    def _write(self, text: str, size: int) -> int:
        """Like `_copy`."""
        for character in text:
            if size < len(self.letters):
                self.letters[size] = ord(character)
            size += 1
        return size

    def letters_read(self) -> str:
        """The word that was looked up."""
        return "".join([chr(self.word[position]) for position in range(self.length)])

    def add(self, reading: int, weight: float, text: str) -> None:
        """Adds a hit with this lemma, if there is room."""
        lemma = self._add_lemma(text)
        if lemma >= 0 and self.count < self.capacity:
            self._append(reading, lemma, weight)

    def add_cut(
        self, reading: int, weight: float, lemma: str, entry: str, cuts: list[int], stem_end: int
    ) -> None:
        """Adds a hit as a path with these cuts would leave it, if there is room."""
        hit = self.count
        self.add(reading, weight, entry)
        if self.count > hit:
            self.stem_ends[self.lemmas[hit]] = stem_end
            if stem_end in cuts:
                cuts.remove(stem_end)
            for position in cuts:
                self._add_boundary(self.lemmas[hit], position)
            if lemma != entry:
                self.change_lemma(hit, lemma)

    def _add_lemma(self, text: str) -> int:
        return self.end_lemma(self._write(text, self.bounds[self.lemma_count]), self.length)

    def _append(self, reading: int, lemma: int, weight: float) -> None:
        """Adds a hit, for which there must be room."""
        self.readings[self.count], self.lemmas[self.count], self.weights[self.count] = reading, lemma, weight
        self.count += 1

    def drop_repeats(self, first: int) -> None:
        """Of several paths to one analysis, only the heaviest counts."""
        if self.count - first < 2:
            return
        self.distinct.clear()
        end, self.count = self.count, first
        for hit in range(first, end):
            earliest = first + self._number(hit, self.readings[hit])
            if earliest == self.count:
                self._keep(hit)
            else:
                self.weights[earliest] = max(self.weights[earliest], self.weights[hit])

    def merge(self, classes: Ints) -> None:
        """Hits with one lemma, whose readings are of one class, become one with the weight of them all."""
        self.distinct.clear()
        end, self.count = self.count, 0
        for hit in range(end):
            earliest = self._number(hit, classes[self.readings[hit]])
            if earliest == self.count:
                self._keep(hit)
            else:
                self.weights[earliest] += self.weights[hit]

    def drop_weightless(self, first: int) -> None:
        """Drops the hits from `first` on that weigh nothing."""
        end, self.count = self.count, first
        for hit in range(first, end):
            if self.weights[hit] > 0:
                self._keep(hit)

    def _keep(self, hit: int) -> None:
        """For sifting: once `count` has been set back, this hit is the next to stay."""
        self._append(self.readings[hit], self.lemmas[hit], self.weights[hit])

    def total(self, first: int) -> float:
        """The weight of the hits from `first` on."""
        total = 0.0
        for hit in range(first, self.count):
            total += self.weights[hit]
        return total

    def found(self) -> list[tuple[str, int, float]]:
        """Each hit's output, reading and weight."""
        texts = [self.text(lemma) for lemma in range(self.lemma_count)]
        return [(texts[self.lemmas[hit]], self.readings[hit], self.weights[hit]) for hit in range(self.count)]

    def text(self, lemma: int) -> str:
        """The letters of a lemma."""
        return "".join(
            [chr(self.letters[index]) for index in range(self.bounds[lemma], self.bounds[lemma + 1])]
        )

    def _number(self, hit: int, label: int) -> int:
        """The same for all hits with this lemma and label."""
        return self.distinct.number((self.lemma_keys[self.lemmas[hit]] ^ label) & KEY_BITS)
