# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Lookup in a weighted transducer: every path that reads the word.

A state has three sorts of arcs. A letter arc reads one letter, with no choice and no output. An epsilon arc
reads nothing; it edits the output, adds to the reading, weighs the path and leads on. A final arc does the
same, but accepts the word. For `mouše`, four letter arcs reach an epsilon arc that cuts `š` and writes `cha`;
one more reaches the final arcs of the dative and the locative.

`symbols` numbers the letters from FIRST_LETTER, by their code; its first and last items are 0, for any other
letter. A state is a place in `slots`. What it has for symbol s, if anything, is s slots further on: that slot
has s in its low bits, and a value above them. Slots are this small since lookup mostly waits for them.

For a letter, the value is the next state. For the symbols EPSILON and FINAL it is a row of `epsilon_arcs` or
`final_arcs`. That row is a heading, with an edit of -1, and the state has the arcs up to the next heading.
Each arc has a weight, and these columns:

    EDIT         a row of `edits`, or 0 for none
    LABEL        those along a path add up to the number of its reading
    TARGET       of an epsilon arc, a state
    SIGNATURE    of an epsilon arc, as bits: how many letters may be left to read, and which may come next.
                 A heading has those of its arcs together

A row of `edits` writes the letters read since the edit before it, with a change at their end:

    CUT          how many of them to leave out
    ENDING       how many of them come after the stem
    START, END   the run of `texts` to add

An edit that cuts EVERYTHING comes after the stem. Edit n also has the rows of `marks` from `mark_bounds[n]`
to `mark_bounds[n + 1]`: each a mark (see marks.py), and how many letters ago it was met.
"""

from morphfst import limits
from morphfst.analysis import marks as marking
from morphfst.analysis.hits import Hits
from morphfst.arrays import Floats, Ints, zeros
from morphfst.bounds import check_range

MAX_STEPS, MAX_DEPTH = limits.MAX_STEPS, limits.MAX_DEPTH
EVERYTHING, BOUNDARY, MORPHEME_BITS = marking.EVERYTHING, marking.CUT, marking.FIRST_MARK - 1
MULTIPLIER, KEY_BITS = 0xD6E8FEB86659FD93, (1 << 64) - 1  # any odd number with well mixed bits would do
MAX_CODE = 0x10FFFF

EPSILON, FINAL, FIRST_LETTER = 1, 2, 3  # symbols
EDIT, LABEL, TARGET, SIGNATURE = 0, 1, 2, 3  # the columns of an arc
CUT, ENDING, START, END = 0, 1, 2, 3  # and of an edit
EPSILON_COLUMNS, FINAL_COLUMNS, EDIT_COLUMNS = 4, 2, 4


def signature(next_code: int, left: int) -> int:
    """One of the low 15 bits for how many letters are left, and one of 16 more for the next letter."""
    length_bit, letter_bit = min(left, 14), 15 + next_code % 16
    return 1 << length_bit | 1 << letter_bit


def path_key(key: int, morpheme: int) -> int:
    """Of a path with one more morpheme; 0 stands for none."""
    return (key + morpheme + 1) * MULTIPLIER & KEY_BITS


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
        marks: "Ints | None" = None,
        mark_bounds: "Ints | None" = None,
        casings: "Ints | None" = None,
    ) -> None:
        """The arrays have the names that they are stored under. Format 3 has no marks.

        `casings` has the least `Casing` that each reading asks of a word.
        """
        self.casings: Ints = zeros("B", reading_count) if casings is None else casings
        self.marks: Ints = zeros("i", 0) if marks is None else marks
        self.mark_bounds: Ints = (
            zeros("i", len(edits) // EDIT_COLUMNS + 1) if mark_bounds is None else mark_bounds
        )
        self.symbols, self.slots, self.edits, self.texts = symbols, cells, edits, texts
        self.epsilon_arcs, self.epsilon_weights = exits, exit_weights
        self.final_arcs, self.final_weights = ends, end_weights
        self.start, self.first_reading, self.reading_count = start, first_reading, reading_count
        self.last_code = len(symbols) - 1
        self.symbol_count = FIRST_LETTER
        for code in range(len(symbols)):
            self.symbol_count = max(self.symbol_count, min(symbols[code], MAX_CODE) + 1)
        self.symbol_bits = int(self.symbol_count).bit_length()
        self.symbol_mask = (1 << self.symbol_bits) - 1
        if not (self._has_sound_slots() and self._has_sound_arcs()):
            raise ValueError("an arc leads outside its transducer")

    def look_up(self, hits: Hits) -> None:
        """Adds a hit for each path that reads the word from `hits.offset` to its end, and fits its casing."""
        self._walk(hits, self.start, hits.offset, 0, 0, self.first_reading, 1.0)

    def after_letter(self, state: int, code: int) -> int:
        """The state that the letter's arc leads to, or -1."""
        return self._value(state, self.symbols[min(code, self.last_code)])

    def first_epsilon_arc(self, state: int, need: int) -> int:
        """The first of the state's epsilon arcs, or 0 if none of them can have the signature `need`."""
        heading = self._value(state, EPSILON)
        return heading + 1 if heading > 0 and self.admits(heading, need) else 0

    def is_final(self, state: int) -> bool:
        """Whether a word may end here."""
        return self._value(state, FINAL) > 0

    def is_epsilon_arc(self, arc: int) -> bool:
        """False for the heading that follows the last arc of a state."""
        return self._epsilon(arc, EDIT) >= 0

    def admits(self, arc: int, need: int) -> bool:
        """Whether the rest of a word, with the signature `need`, may be read beyond an epsilon arc."""
        return self._epsilon(arc, SIGNATURE) & need == need

    def target(self, arc: int) -> int:
        """The state that an epsilon arc leads to."""
        return self._epsilon(arc, TARGET)

    def _walk(
        self, hits: Hits, state: int, position: int, depth: int, edits: int, reading: int, weight: float
    ) -> None:
        """Follows letter arcs as far as they go, and then the epsilon arcs of the states on the way.

        The path that led here has `depth` epsilon arcs, and `edits` of them are noted in `hits.path_edits`.
        """
        if hits.steps > MAX_STEPS or depth == MAX_DEPTH:
            hits.is_cut_short = True
            return
        first_stop, start = hits.stop_count, position
        while True:
            arc = self.first_epsilon_arc(state, signature(hits.word[position], hits.length - position))
            if arc:
                hits.stop_arcs[hits.stop_count], hits.stop_positions[hits.stop_count] = arc, position
                hits.stop_count += 1
            target = self.after_letter(state, hits.word[position])
            if target < 0:
                break
            state, position = target, position + 1
        hits.steps += 1 + position - start
        for stop in range(first_stop, hits.stop_count):
            self._branch(hits, hits.stop_arcs[stop], hits.stop_positions[stop], depth, edits, reading, weight)
        hits.stop_count = first_stop
        if position == hits.length and self.is_final(state):
            self._accept(hits, self._value(state, FINAL) + 1, edits, reading, weight)

    def _branch(
        self, hits: Hits, arc: int, position: int, depth: int, edits: int, reading: int, weight: float
    ) -> None:
        """Walks on from each epsilon arc of a state, beginning with `arc`."""
        need = signature(hits.word[position], hits.length - position)
        while self.is_epsilon_arc(arc):
            if self.admits(arc, need):
                noted = _note_edit(hits, edits, self._epsilon(arc, EDIT), position)
                label, product = self._epsilon(arc, LABEL), weight * self.epsilon_weights[arc]
                self._walk(hits, self.target(arc), position, depth + 1, noted, reading + label, product)
            arc += 1
            hits.steps += 1

    def _accept(self, hits: Hits, arc: int, edits: int, reading: int, weight: float) -> None:
        """Adds a hit for each final arc of a state. Neighbours with the same edit share one lemma."""
        first_arc, hit, lemma, lemma_edit = arc, hits.count, -1, -1
        while (edit := self._final(arc, EDIT)) >= 0 and hit < hits.capacity:
            own_reading = reading + self._final(arc, LABEL)
            if self._is_wanted(hits, own_reading):
                if edit != lemma_edit:
                    lemma, lemma_edit = (
                        self._write_output(hits, _note_edit(hits, edits, edit, hits.length)),
                        edit,
                    )
                    if lemma < 0:
                        break
                hits.readings[hit], hits.lemmas[hit] = own_reading, lemma
                hits.weights[hit] = weight * self.final_weights[arc]
                hit += 1
            arc += 1
        hits.is_cut_short |= self._final(arc, EDIT) >= 0
        hits.count = hit
        hits.steps += arc - first_arc

    def _is_wanted(self, hits: Hits, reading: int) -> bool:
        return reading < self.reading_count and hits.least_casing <= self.casings[reading] <= hits.most_casing

    def _write_output(self, hits: Hits, edits: int) -> int:
        """Makes a lemma of the path's edits, and returns its number; or -1, if there is no room."""
        size, copied, stem_end = hits.bounds[hits.lemma_count], hits.offset, hits.length
        for index in range(edits):
            edit, position = hits.path_edits[index], hits.path_positions[index]
            start, end = self._edit(edit, START), self._edit(edit, END)
            if end - start > len(hits.letters) - size - hits.length:
                return -1
            for letter in range(copied, position - self._edit(edit, CUT)):
                hits.letters[size] = hits.word[letter]
                size += 1
            for letter in range(start, end):
                hits.letters[size] = self.texts[letter]
                size += 1
            copied = position
            if self._edit(edit, CUT) < EVERYTHING:
                stem_end = position - self._edit(edit, ENDING)
        lemma = hits.end_lemma(size, stem_end)
        return lemma if lemma < 0 or self._write_marks(hits, edits, lemma) else -1

    def _write_marks(self, hits: Hits, edits: int, lemma: int) -> bool:
        """False if there is no room."""
        place, key = hits.mark_bounds[lemma], 0
        for index in range(edits):
            edit, position = hits.path_edits[index], hits.path_positions[index]
            for row in range(self.mark_bounds[edit], self.mark_bounds[edit + 1]):
                if place == len(hits.marks):
                    return False
                mark = self.marks[2 * row]
                hits.marks[place], hits.mark_positions[place] = mark, position - self.marks[2 * row + 1]
                key = key if mark == BOUNDARY else path_key(key, mark & MORPHEME_BITS)
                place += 1
        hits.mark_bounds[lemma + 1], hits.path_keys[lemma] = place, key
        return True

    def _value(self, state: int, symbol: int) -> int:
        """What the state has for the symbol, or -1."""
        slot = self.slots[state + symbol]
        if slot & self.symbol_mask != symbol:
            return -1
        return slot >> self.symbol_bits

    def _epsilon(self, arc: int, column: int) -> int:
        return self.epsilon_arcs[EPSILON_COLUMNS * arc + column]

    def _final(self, arc: int, column: int) -> int:
        return self.final_arcs[FINAL_COLUMNS * arc + column]

    def _edit(self, edit: int, column: int) -> int:
        return self.edits[EDIT_COLUMNS * edit + column]

    def _has_sound_slots(self) -> bool:
        """No value leads outside the arrays, and no arc reads the 0 that ends a word.

        The loops do not stop at a fault, so that the processor can check several slots at a time.
        """
        state_limit = len(self.slots) - self.symbol_count + 1
        epsilon_limit, final_limit = len(self.epsilon_weights) - 1, len(self.final_weights) - 1
        is_sound = 0 <= self.start < state_limit and self.last_code >= 0 and self.symbols[0] == 0
        for code in range(len(self.symbols)):
            is_sound &= self.symbols[code] == 0 or FIRST_LETTER <= self.symbols[code] < self.symbol_count
        for index in range(len(self.slots)):
            symbol, value = self.slots[index] & self.symbol_mask, self.slots[index] >> self.symbol_bits
            limit = epsilon_limit if symbol == EPSILON else final_limit if symbol == FINAL else state_limit
            is_sound &= (symbol != 0) & (value < limit)
        return is_sound

    def _has_sound_arcs(self) -> bool:
        check_range(self.texts, 1, MAX_CODE + 1)
        check_range(self.mark_bounds, 0, len(self.marks) // 2 + 1)
        if len(self.mark_bounds) <= len(self.edits) // EDIT_COLUMNS:
            return False
        if not self._has_sound_rows(self.epsilon_arcs, EPSILON_COLUMNS, len(self.epsilon_weights)):
            return False
        is_sound = self._has_sound_rows(self.final_arcs, FINAL_COLUMNS, len(self.final_weights))
        for arc in range(len(self.epsilon_weights)):
            is_sound &= 0 <= self.target(arc) <= len(self.slots) - self.symbol_count
        for edit in range(len(self.edits) // EDIT_COLUMNS):
            start, end = self._edit(edit, START), self._edit(edit, END)
            is_sound &= self._edit(edit, CUT) >= 0 and 0 <= start <= end <= len(self.texts)
        return is_sound and self.first_reading >= 0 and len(self.casings) >= self.reading_count

    def _has_sound_rows(self, rows: Ints, columns: int, count: int) -> bool:
        """The last row is a heading, and all edits exist."""
        if count < 2 or len(rows) != columns * count or rows[columns * (count - 1) + EDIT] >= 0:
            return False
        is_sound, edit_count = True, len(self.edits) // EDIT_COLUMNS
        for row in range(count):
            is_sound &= (rows[columns * row + EDIT] < edit_count) & (rows[columns * row + LABEL] >= 0)
        return is_sound


def _note_edit(hits: Hits, edits: int, edit: int, position: int) -> int:
    """Adds an arc's edit, if it has one, to the `edits` of the path. Returns how many there are then."""
    if edit == 0:
        return edits
    hits.path_edits[edits], hits.path_positions[edits] = edit, position
    return edits + 1
