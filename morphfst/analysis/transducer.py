# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Lookup in a weighted transducer: every path that reads the word. See layout.py for the arrays."""

from morphfst import limits
from morphfst.analysis import layout
from morphfst.analysis.hits import Hits
from morphfst.arrays import Floats, Ints

INPUT, SIGNATURE, OUTPUT, WEIGHT = layout.INPUT, layout.SIGNATURE, layout.OUTPUT, layout.WEIGHT
FIRST, END, ARC_SIZE = layout.FIRST, layout.END, layout.ARC_SIZE
FIRST_MARK, FIRST_LABEL = layout.FIRST_MARK, layout.FIRST_LABEL
MAX_STEPS = limits.MAX_STEPS
MAX_DEPTH = 4 * limits.MAX_WORD_LENGTH


class Transducer:
    """Its readings are numbered from `first_reading`; a path to one at or past `reading_count` is ignored."""

    def __init__(
        self, arcs: Ints, keys: Ints, start_size: int, weights: Floats, first_reading: int, reading_count: int
    ) -> None:
        self.arcs = arcs
        self.keys = keys
        self.start_size = start_size
        self.weights = weights
        self.first_reading = first_reading
        self.reading_count = reading_count
        self._check()

    def _check(self) -> None:
        count = len(self.arcs) // ARC_SIZE
        faults = not 0 <= self.start_size <= count or self.first_reading < 0 or len(self.keys) != count
        for arc in range(count):
            faults |= not 0 <= self._field(arc, FIRST) <= self._field(arc, END) <= count
            faults |= not 0 <= self._field(arc, WEIGHT) < len(self.weights)
            faults |= self._field(arc, OUTPUT) < 0
        if faults:
            raise ValueError("an arc leads outside its transducer")

    def look_up(self, hits: Hits) -> None:
        """Adds a hit for each path that reads the word from `hits.offset` to its end."""
        self._visit(hits, 0, self.start_size, hits.offset, 0, 0, self.first_reading, 1.0, -1)

    def _visit(
        self,
        hits: Hits,
        arc: int,
        end: int,
        position: int,
        depth: int,
        size: int,
        reading: int,
        weight: float,
        stem_end: int,
    ) -> None:
        """The state has the arcs from `arc` to `end`, and `size` characters of `hits.path` are written."""
        hits.steps += end - arc
        if hits.steps > MAX_STEPS or depth == MAX_DEPTH:
            return
        need = hits.needs[position]
        while arc < end and self.keys[arc] == 0:
            if self._field(arc, SIGNATURE) & need == need:
                self._follow(hits, arc, position, depth, size, reading, weight, stem_end)
            arc += 1
        if arc == end or position == hits.length:
            return
        letter, need = hits.word[position], hits.needs[position + 1]
        key = hits.arc_keys[position]
        arc = self._find(arc, end - arc, key)
        while arc < end and self.keys[arc] == key:
            if (self._field(arc, INPUT) == letter) & (self._field(arc, SIGNATURE) & need == need):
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
        output, first, end = self._field(arc, OUTPUT), self._field(arc, FIRST), self._field(arc, END)
        weight *= self.weights[self._field(arc, WEIGHT)]
        if output >= FIRST_LABEL:
            reading += output - FIRST_LABEL
            stem_end = position if stem_end < 0 else stem_end
        elif output >= FIRST_MARK:
            stem_end = position - (output - FIRST_MARK)
        elif output:
            hits.path[size] = output
            hits.saved_size = -1
            size += 1
        if first < end:
            self._visit(hits, first, end, position, depth + 1, size, reading, weight, stem_end)
        elif reading < self.reading_count:
            hits.add(reading, weight, size, stem_end)

    def _find(self, arc: int, count: int, key: int) -> int:
        """The first of these arcs whose key is not below `key`. No step has a branch to mispredict."""
        while count > 1:
            half = count >> 1
            arc += half * (self.keys[arc + half - 1] < key)
            count -= half
        return arc + (self.keys[arc] < key)

    def _field(self, arc: int, field: int) -> int:
        return self.arcs[ARC_SIZE * arc + field]
