# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Lookup in a weighted transducer: every path that reads the word. See layout.py for the arrays."""

from morphfst import limits
from morphfst.analysis import layout
from morphfst.analysis.hits import Hits
from morphfst.arrays import Floats, Ints
from morphfst.bounds import check_offsets

INPUT, OUTPUT, TARGET, WEIGHT = range(4)
FIRST_LABEL = layout.FIRST_LABEL
ACCEPT = layout.ACCEPT
MAX_STEPS = limits.MAX_STEPS
MAX_DEPTH = 4 * limits.MAX_WORD_LENGTH


class Transducer:
    """Its readings are numbered from `first_reading`; a path to one at or past `reading_count` is ignored."""

    def __init__(
        self, first: Ints, arcs: Ints, weights: Floats, first_reading: int, reading_count: int
    ) -> None:
        self.first = first
        self.arcs = arcs
        self.weights = weights
        self.first_reading = first_reading
        self.reading_count = reading_count
        self._check()

    def _check(self) -> None:
        states = len(self.first) - 1
        check_offsets(self.first, states, len(self.arcs) // 4)
        faults = (states < 1) | (self.first_reading < 0)
        for arc in range(len(self.arcs) // 4):
            faults |= (self.arcs[4 * arc + INPUT] == 0) | (self.arcs[4 * arc + OUTPUT] < 0)
            faults |= (self.arcs[4 * arc + TARGET] < ACCEPT) | (self.arcs[4 * arc + TARGET] >= states)
            faults |= (self.arcs[4 * arc + WEIGHT] < 0) | (self.arcs[4 * arc + WEIGHT] >= len(self.weights))
        if faults:
            raise ValueError("an arc leads outside its transducer")

    def look_up(self, hits: Hits) -> None:
        """Adds a hit for each path that reads the word from `hits.offset` to its end."""
        self._visit(hits, 0, hits.offset, 0, 0, self.first_reading, 1.0, -1)

    def _visit(
        self,
        hits: Hits,
        state: int,
        position: int,
        depth: int,
        size: int,
        reading: int,
        weight: float,
        stem_end: int,
    ) -> None:
        """`size` characters of `hits.path` are written. The stem ends where the first label stands."""
        hits.steps += 1
        if hits.steps > MAX_STEPS or depth == MAX_DEPTH:
            return
        need = hits.needs[position]
        arc, end = self.first[state], self.first[state + 1]
        while arc < end and self.arcs[4 * arc + INPUT] < 0:
            if self.arcs[4 * arc + INPUT] & need == need:
                self._follow(hits, arc, position, depth, size, reading, weight, stem_end)
            arc += 1
        letter = hits.word[position]  # 0 after the end, which no arc reads
        arc = self._find(arc, end, letter)
        while arc < end and self.arcs[4 * arc + INPUT] == letter:
            self._follow(hits, arc, position + 1, depth, size, reading, weight, stem_end)
            arc += 1

    def _follow(
        self,
        hits: Hits,
        arc: int,
        position: int,
        depth: int,
        size: int,
        reading: int,
        weight: float,
        stem_end: int,
    ) -> None:
        output, target = self.arcs[4 * arc + OUTPUT], self.arcs[4 * arc + TARGET]
        weight *= self.weights[self.arcs[4 * arc + WEIGHT]]
        if output >= FIRST_LABEL:
            reading += output - FIRST_LABEL
            stem_end = position if stem_end < 0 else stem_end
        elif output:
            hits.path[size] = output
            size += 1
        if target != ACCEPT:
            self._visit(hits, target, position, depth + 1, size, reading, weight, stem_end)
        elif reading < self.reading_count:
            hits.add(reading, weight, size, stem_end)

    def _find(self, low: int, high: int, letter: int) -> int:
        """The first arc from `low` whose input is not below `letter`."""
        while low < high:
            middle = low + (high - low) // 2
            if self.arcs[4 * middle + INPUT] < letter:
                low = middle + 1
            else:
                high = middle
        return low
