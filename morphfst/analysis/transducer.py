# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Lookup in a weighted transducer: every path that reads the word.

Reading a letter is a step with no choice and no output. A state may also have exits, which read nothing, and
each of which edits the output, adds to the reading, weighs the path and leads on. For `mouše`, four steps
reach an exit that cuts `š` and writes `cha`; one more reaches the exits of the dative and the locative.

`symbols` numbers the letters from 2, by their code; its first and last items are 0, for any other letter.
A state is a place in `cells`. Its step for symbol s, if it has one, is s cells further on: that cell has s in
its low bits, and the next state above them. Symbol 1 gives, in the same way, the number of its run of exits.
Cells are this small since lookup mostly waits for them.

A row of `runs` is the signatures of its exits together, and the first of them. A row of `exits`:

    signature   as bits, how many letters may be left to read, and which may come next
    edit        a row of `edits`, or 0 for none
    label       those along a path add up to the number of its reading
    weight      a place in `weights`
    target      a state, or -1 to accept the word

A row of `edits` writes the letters read since the edit before it, with a change at their end:

    cut         how many of them to leave out
    ending      how many of them come after the stem
    start, end  the run of `texts` to add
"""

from morphfst import limits
from morphfst.analysis.hits import Hits
from morphfst.arrays import Floats, Ints
from morphfst.bounds import check_range

MAX_STEPS, MAX_DEPTH = limits.MAX_STEPS, limits.MAX_DEPTH
MAX_CODE = 0x10FFFF


class Transducer:
    """Its readings are numbered from `first_reading`; a path to one at or past `reading_count` is ignored."""

    def __init__(
        self,
        symbols: Ints,
        cells: Ints,
        runs: Ints,
        exits: Ints,
        edits: Ints,
        texts: Ints,
        weights: Floats,
        start: int,
        first_reading: int,
        reading_count: int,
    ) -> None:
        self.symbols, self.cells, self.runs, self.exits = symbols, cells, runs, exits
        self.edits, self.texts, self.weights = edits, texts, weights
        self.start, self.first_reading, self.reading_count = start, first_reading, reading_count
        self.last_code = len(symbols) - 1
        width = 2
        for code in range(len(symbols)):
            width = max(width, min(symbols[code], MAX_CODE) + 1)
        self.shift = int(width).bit_length()
        self.mask = (1 << self.shift) - 1
        self._check_steps(width)
        self._check_exits(len(cells) - width + 1)

    def look_up(self, hits: Hits) -> None:
        """Adds a hit for each path that reads the word from `hits.offset` to its end."""
        hits.saved_edits = -1
        self._walk(hits, self.start, hits.offset, 0, 0, self.first_reading, 1.0)

    def _walk(
        self, hits: Hits, state: int, position: int, depth: int, edits: int, reading: int, weight: float
    ) -> None:
        """Reads as far as the steps go, and only then tries the exits on the way: fewer branches mispredict.

        The path that led here has `depth` exits, and `edits` of them are noted in `hits.path_edits`.
        """
        if hits.steps > MAX_STEPS or depth == MAX_DEPTH:
            return
        first = top = hits.stop_count
        start, shift, mask = position, self.shift, self.mask
        while True:
            cell = self.cells[state + 1]
            run = (cell >> shift) * (cell & mask == 1)
            hits.stop_runs[top], hits.stop_positions[top] = run, position
            top += self.runs[2 * run] & hits.needs[position] == hits.needs[position]
            symbol = self.symbols[min(hits.word[position], self.last_code)]
            cell = self.cells[state + symbol]
            if cell & mask != symbol:
                break
            state, position = cell >> shift, position + 1
        hits.stop_count, hits.steps = top, hits.steps + 1 + position - start
        for stop in range(first, top):
            self._leave(hits, hits.stop_runs[stop], hits.stop_positions[stop], depth, edits, reading, weight)
        hits.stop_count = first

    def _leave(
        self, hits: Hits, run: int, position: int, depth: int, edits: int, reading: int, weight: float
    ) -> None:
        need, first, end = hits.needs[position], self.runs[2 * run + 1], self.runs[2 * run + 3]
        hits.steps += end - first
        for row in range(5 * first, 5 * end, 5):
            if self.exits[row] & need != need:
                continue
            edit, label, target = self.exits[row + 1], self.exits[row + 2], self.exits[row + 4]
            if edit and (hits.path_edits[edits] != edit or hits.path_positions[edits] != position):
                hits.path_edits[edits], hits.path_positions[edits], hits.saved_edits = edit, position, -1
            all_edits, product = edits + (edit != 0), weight * self.weights[self.exits[row + 3]]
            if target >= 0:
                self._walk(hits, target, position, depth + 1, all_edits, reading + label, product)
            elif reading + label < self.reading_count:
                if hits.saved_edits != all_edits:
                    self._write_output(hits, all_edits)
                hits.add(reading + label, product)

    def _write_output(self, hits: Hits, edits: int) -> None:
        """Makes a lemma of the path's edits. The hits that follow share it, until an edit changes."""
        hits.lemma, hits.saved_edits = -1, edits
        size, copied, stem_end = hits.bounds[hits.lemma_count], hits.offset, hits.length
        for index in range(edits):
            row, position = 4 * hits.path_edits[index], hits.path_positions[index]
            cut, ending, start, end = (
                self.edits[row],
                self.edits[row + 1],
                self.edits[row + 2],
                self.edits[row + 3],
            )
            if end - start > len(hits.letters) - size - hits.length:
                return
            for letter in range(copied, position - cut):
                hits.letters[size] = hits.word[letter]
                size += 1
            for letter in range(start, end):
                hits.letters[size] = self.texts[letter]
                size += 1
            copied, stem_end = position, position - ending
        hits.end_lemma(size, stem_end)

    def _check_steps(self, width: int) -> None:
        """No step leaves the cells, and none reads the 0 that ends a word."""
        check_range(self.symbols, 0, width)
        state_limit, run_count = len(self.cells) - width + 1, len(self.runs) // 2 - 1
        is_sound = 0 <= self.start < state_limit and self.first_reading >= 0 and run_count > 0
        is_sound &= self.last_code >= 0 and self.symbols[0] == 0
        for code in range(len(self.symbols)):
            is_sound &= self.symbols[code] != 1
        for index in range(len(self.cells)):
            symbol, value = self.cells[index] & self.mask, self.cells[index] >> self.shift
            is_sound &= (symbol != 0) & (value < state_limit) & ((symbol != 1) | (value < run_count))
        if not is_sound:
            raise ValueError("a step leads outside its transducer")

    def _check_exits(self, state_limit: int) -> None:
        check_range(self.texts, 1, MAX_CODE + 1)
        exit_count, edit_count, is_sound = len(self.exits) // 5, len(self.edits) // 4, True
        for row in range(0, len(self.runs) - 3, 2):
            is_sound &= 0 <= self.runs[row + 1] <= self.runs[row + 3] <= exit_count
        for row in range(0, 5 * exit_count, 5):
            edit, label, weight_number = self.exits[row + 1], self.exits[row + 2], self.exits[row + 3]
            is_sound &= (edit >= 0) & (edit < edit_count) & (label >= 0) & (self.exits[row + 4] < state_limit)
            is_sound &= (weight_number >= 0) & (weight_number < len(self.weights))
        for row in range(0, 4 * edit_count, 4):
            cut, start, end = self.edits[row], self.edits[row + 2], self.edits[row + 3]
            is_sound &= cut >= 0 and 0 <= start <= end <= len(self.texts)
        if not is_sound:
            raise ValueError("an exit leads outside its transducer")
