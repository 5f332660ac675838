# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Lookup in a weighted transducer: every path that reads the word.

Reading a letter is a step with no choice and no output. A state may also have exits, which read nothing, and
each of which edits the output, adds to the reading, weighs the path and leads on. For `mouše`, four steps
reach an exit that cuts `š` and writes `cha`; one more reaches the exits of the dative and the locative.

`symbols` numbers the letters from 3, by their code; its first and last items are 0, for any other letter.
A state is a place in `cells`. Its step for symbol s, if it has one, is s cells further on: that cell has s in
its low bits, and the next state above them. Cells are this small since lookup mostly waits for them.

In the same way, symbol 1 gives a row of `exits` and symbol 2 a row of `ends`, which are the exits that accept
the word. That row is a heading, with an edit of -1, and the state has the rows up to the next heading.
Each row has a weight, in `exit_weights` or `end_weights`, and these columns:

    edit        a row of `edits`, or 0 for none
    label       those along a path add up to the number of its reading
    target      of an exit, a state
    signature   of an exit, as bits: how many letters may be left to read, and which may come next.
                A heading has those of its exits together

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


def signature(next_code: int, left: int) -> int:
    """One of 15 bits for the number of letters that are left, and one of 16 for the next, or 0."""
    return (1 << min(left, 14)) | (1 << (15 + (next_code & 15)))


class Transducer:
    """Its readings are numbered from `first_reading`; a path to one at or past `reading_count` is ignored."""

    def __init__(
        self,
        symbols: Ints,
        cells: Ints,
        exits: Ints,
        exit_weights: Floats,
        ends: Ints,
        end_weights: Floats,
        edits: Ints,
        texts: Ints,
        start: int,
        first_reading: int,
        reading_count: int,
    ) -> None:
        self.symbols, self.cells, self.edits, self.texts = symbols, cells, edits, texts
        self.exits, self.exit_weights, self.ends, self.end_weights = exits, exit_weights, ends, end_weights
        self.start, self.first_reading, self.reading_count = start, first_reading, reading_count
        self.last_code = len(symbols) - 1
        self.width = 3
        for code in range(len(symbols)):
            self.width = max(self.width, min(symbols[code], MAX_CODE) + 1)
        self.shift = int(self.width).bit_length()
        self.mask = (1 << self.shift) - 1
        if not (self._has_sound_steps() and self._has_sound_exits()):
            raise ValueError("a step or an exit leads outside its transducer")

    def look_up(self, hits: Hits) -> None:
        """Adds a hit for each path that reads the word from `hits.offset` to its end."""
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
        start = position
        while True:
            heading, need = self._heading(state, 1), signature(hits.word[position], hits.length - position)
            hits.stop_headings[top], hits.stop_positions[top] = heading, position
            top += self.exits[4 * heading + 3] & need == need
            symbol = self.symbols[min(hits.word[position], self.last_code)]
            cell = self.cells[state + symbol]
            if cell & self.mask != symbol:
                break
            state, position = cell >> self.shift, position + 1
        hits.stop_count, hits.steps = top, hits.steps + 1 + position - start
        for stop in range(first, top):
            heading = hits.stop_headings[stop]
            self._leave(hits, heading + 1, hits.stop_positions[stop], depth, edits, reading, weight)
        hits.stop_count = first
        heading = self._heading(state, 2)
        if (position == hits.length) & (heading != 0):
            self._accept(hits, heading + 1, edits, reading, weight)

    def _heading(self, state: int, symbol: int) -> int:
        """Heading 0 has no rows."""
        cell = self.cells[state + symbol]
        return (cell >> self.shift) * (cell & self.mask == symbol)

    def _leave(
        self, hits: Hits, row: int, position: int, depth: int, edits: int, reading: int, weight: float
    ) -> None:
        need = signature(hits.word[position], hits.length - position)
        while (edit := self.exits[4 * row]) >= 0:
            if self.exits[4 * row + 3] & need == need:
                hits.path_edits[edits], hits.path_positions[edits] = edit, position
                label, target = self.exits[4 * row + 1], self.exits[4 * row + 2]
                product = weight * self.exit_weights[row]
                self._walk(hits, target, position, depth + 1, edits + (edit != 0), reading + label, product)
            row, hits.steps = row + 1, hits.steps + 1

    def _accept(self, hits: Hits, row: int, edits: int, reading: int, weight: float) -> None:
        """Neighbours with the same edit share one lemma."""
        first, hit = row, hits.count
        while (edit := self.ends[2 * row]) >= 0 and hit < hits.capacity:
            hits.path_edits[edits], hits.path_positions[edits] = edit, hits.length
            lemma = self._write_output(hits, edits + (edit != 0))
            if lemma < 0:
                break
            while self.ends[2 * row] == edit and hit < hits.capacity:
                own_reading = reading + self.ends[2 * row + 1]
                hits.readings[hit], hits.lemmas[hit] = own_reading, lemma
                hits.weights[hit] = weight * self.end_weights[row]
                hit, row = hit + (own_reading < self.reading_count), row + 1
        hits.count, hits.steps = hit, hits.steps + row - first

    def _write_output(self, hits: Hits, edits: int) -> int:
        """Makes a lemma of the path's edits, and returns its number; or -1, if there is no room."""
        size, copied, stem_end = hits.bounds[hits.lemma_count], hits.offset, hits.length
        for index in range(edits):
            row, position = 4 * hits.path_edits[index], hits.path_positions[index]
            cut, ending = self.edits[row], self.edits[row + 1]
            start, end = self.edits[row + 2], self.edits[row + 3]
            if end - start > len(hits.letters) - size - hits.length:
                return -1
            for letter in range(copied, position - cut):
                hits.letters[size] = hits.word[letter]
                size += 1
            for letter in range(start, end):
                hits.letters[size] = self.texts[letter]
                size += 1
            copied, stem_end = position, position - ending
        return hits.end_lemma(size, stem_end)

    def _has_sound_steps(self) -> bool:
        """No step leaves the cells, and none reads the 0 that ends a word."""
        state_limit = len(self.cells) - self.width + 1
        exit_limit, end_limit = len(self.exit_weights) - 1, len(self.end_weights) - 1
        is_sound = 0 <= self.start < state_limit and self.last_code >= 0 and self.symbols[0] == 0
        for code in range(len(self.symbols)):
            is_sound &= self.symbols[code] == 0 or 3 <= self.symbols[code] < self.width
        for index in range(len(self.cells)):
            symbol, value = self.cells[index] & self.mask, self.cells[index] >> self.shift
            limit = exit_limit if symbol == 1 else end_limit if symbol == 2 else state_limit
            is_sound &= (symbol != 0) & (value < limit)
        return is_sound

    def _has_sound_exits(self) -> bool:
        check_range(self.texts, 1, MAX_CODE + 1)
        if not (self._has_sound_rows(self.exits, 4, len(self.exit_weights)) and self.first_reading >= 0):
            return False
        is_sound = self._has_sound_rows(self.ends, 2, len(self.end_weights))
        for row in range(len(self.exit_weights)):
            is_sound &= 0 <= self.exits[4 * row + 2] <= len(self.cells) - self.width
        for row in range(0, len(self.edits) - 3, 4):
            cut, start, end = self.edits[row], self.edits[row + 2], self.edits[row + 3]
            is_sound &= cut >= 0 and 0 <= start <= end <= len(self.texts)
        return is_sound

    def _has_sound_rows(self, rows: Ints, columns: int, count: int) -> bool:
        is_sound = count > 1 and len(rows) == columns * count and rows[columns * (count - 1)] < 0
        for row in range(count * is_sound):
            is_sound &= (rows[columns * row] < len(self.edits) // 4) & (rows[columns * row + 1] >= 0)
        return is_sound
