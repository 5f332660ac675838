# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Asks the cascade about every word of finite lexicons, and folds the answers into a minimal machine.

The words are visited as a tree of letters. A path writes nothing before the stem, copies the letters that
the lemma shares with the word, and writes the rest of the lemma and the tag once the word has been read. Its
*mode* says where it copies, and which casing it has. When all words that begin alike are done, their arcs
make one state for each mode, unless there is such a state already.
"""

import math
from typing import Any

import numpy as np

from morphfst import limits, numbering
from morphfst.analysis import kinds
from morphfst.analysis.cascade import Cascade
from morphfst.analysis.hits import Hits
from morphfst.analysis.transducer import Transducer
from morphfst.analysis.weights import mix
from morphfst.arrays import Ints, grown, zeros
from morphfst.numbering import Numbering

MAX_WORD_LENGTH = limits.MAX_WORD_LENGTH
LOWER, CAPITAL, UPPER = kinds.Casing
ACQUIRED = kinds.Source.ACQUIRED
CAPITAL_ANYWHERE = kinds.CAPITAL_ANYWHERE
FIRST_TAG = 0x110000  # the output for tag 0
FINAL = 0  # the first state
KEY_BITS = numbering.KEY_BITS
MODE, INPUT, OUTPUT, TARGET, COST, COLUMNS = range(6)  # of an arc; once stored, its source replaces its mode
PLACES = 128  # a mode's digits in this base are the end of its copy, the start, and its casing
TAGS = -1  # in place of a mode: the arc waits for its lemma


class WordFolder:
    """Acronyms need a folder of their own, since they would hide the names that are spelled alike."""

    def __init__(self, cascade: Cascade, letters: Ints, capitals: Ints, classes: Ints, units: int) -> None:
        """The words have these `letters`, and an acquired name's lemma begins with `capitals[its letter]`.

        Readings of the same class are one analysis. A cost of 1 is so many `units`, or 0 for no costs.
        """
        self.cascade, self.readings = cascade, cascade.readings
        self.letters, self.capitals, self.classes, self.units = letters, capitals, classes, units
        self.hits, self.word = Hits(limits.MAX_ANALYSES), zeros("i", MAX_WORD_LENGTH + 1)
        self.states = Numbering()
        self.states.add(0)
        self.arcs: Ints = zeros("i", COLUMNS)
        self.waiting: Ints = zeros("i", COLUMNS)  # the arcs of unfinished states
        self.places: Ints = zeros("i", 2)  # where the lexicons are after each letter so far
        self.count = self.top = self.place_count = 0

    def fold(self, with_lexicon: bool, only_acronyms: bool) -> tuple[Any, dict[int, tuple[int, int]]]:
        """The arcs, a row each; and for each casing that has words, its start and the cost of that."""
        self.with_lexicon, self.only_acronyms = with_lexicon, only_acronyms
        if with_lexicon:
            self._arrive(0, self.cascade.lexicon.start)
        if self.cascade.acquired is not None and not only_acronyms:
            self._arrive(1, self.cascade.acquired.start)
        self._visit(0, 0)
        rows = np.asarray(self.arcs).reshape(-1, COLUMNS)[: self.count]
        starts = np.asarray(self.waiting).reshape(-1, COLUMNS)[: self.top].tolist()
        return rows, {row[MODE] // PLACES // PLACES: (row[TARGET], row[COST]) for row in starts}

    def _transducer(self, number: int) -> Transducer:
        return self.cascade.acquired if number else self.cascade.lexicon  # type: ignore[return-value]

    def _arrive(self, number: int, state: int) -> None:
        """Notes a state of a lexicon, and those that its epsilon arcs lead to."""
        if self.place_count == len(self.places):
            self.places = grown(self.places, 2 * self.place_count)
        self.places[self.place_count], self.places[self.place_count + 1] = number, state
        self.place_count += 2
        transducer = self._transducer(number)
        arc = transducer.first_epsilon_arc(state, 0)
        while arc and transducer.is_epsilon_arc(arc):
            self._arrive(number, transducer.target(arc))
            arc += 1

    def _visit(self, depth: int, first_place: int) -> None:
        """Leaves waiting an arc for each mode of the words that begin with the first `depth` letters."""
        bottom, end_place, is_word = self.top, self.place_count, False
        has_letter = 0  # as bits, for the letters' places modulo 64
        for place in range(first_place, end_place, 2):
            transducer, state = self._transducer(self.places[place]), self.places[place + 1]
            is_word |= transducer.is_final(state)
            has_letter |= self._letters_after(transducer, state)
        if is_word:
            self._add_word(depth)
        for letter in range(len(self.letters) if has_letter and depth < MAX_WORD_LENGTH else 0):
            if has_letter >> letter % 64 & 1:
                self.word[depth] = self.letters[letter]
                for place in range(first_place, end_place, 2):
                    number = self.places[place]
                    target = self._transducer(number).after_letter(self.places[place + 1], self.word[depth])
                    if target >= 0:
                        self._arrive(number, target)
                self._visit(depth + 1, end_place)
                self.place_count = end_place
        self._close(bottom, depth)

    def _letters_after(self, transducer: Transducer, state: int) -> int:
        bits, bit = 0, 1
        for letter in range(len(self.letters)):
            if transducer.after_letter(state, self.letters[letter]) >= 0:
                bits |= bit << letter % 64
        return bits

    def _add_word(self, length: int) -> None:
        hits, readings = self.hits, self.readings
        hits.clear()
        for position in range(length):
            hits.word[position] = self.word[position]
        hits.word[length], hits.length = 0, length
        self.cascade.consult(hits, None, UPPER if self.only_acronyms else CAPITAL, False)
        hits.merge(self.classes)
        best_common = best_name = 0.0
        for hit in range(hits.count):
            reading = hits.readings[hit]
            if readings.casings[reading] == LOWER:
                best_common = max(best_common, hits.weights[hit])
            else:
                best_name = max(best_name, hits.weights[hit])
        for hit in range(hits.count):
            reading = hits.readings[hit]
            casing, is_acquired = readings.casings[reading], readings.sources[reading] == ACQUIRED
            if is_acquired:  # as if seen once, or else few entries could share their endings
                hits.weights[hit] /= best_name if casing else best_common
            elif casing == LOWER:
                hits.weights[hit] /= CAPITAL_ANYWHERE
            hits.weights[hit] *= (casing == UPPER) == self.only_acronyms and (
                is_acquired or self.with_lexicon
            )
        for hit in range(hits.count):
            if hits.weights[hit]:
                self._add_lemma(hit)

    def _add_lemma(self, first: int) -> None:
        """Takes this hit, and the later ones with the same lemma and casing."""
        hits, readings, bottom = self.hits, self.readings, self.top
        lemma, casing = hits.lemmas[first], readings.casings[hits.readings[first]]
        is_acquired = readings.sources[hits.readings[first]] == ACQUIRED
        least = self._cost(self.cascade.rarity) if is_acquired else 0
        for hit in range(first, hits.count):
            reading = hits.readings[hit]
            is_alike = hits.lemma_keys[hits.lemmas[hit]] == hits.lemma_keys[lemma]
            if is_alike and readings.casings[reading] == casing and hits.weights[hit]:
                tag = FIRST_TAG + readings.tag_number(reading, False)
                self._add_arc(TAGS, 0, tag, FINAL, least + self._cost(hits.weights[hit]))
                hits.weights[hit] = 0
        letter, end = hits.bounds[lemma], hits.bounds[lemma + 1]
        if is_acquired and casing and hits.letters[letter] < len(self.capitals):
            hits.letters[letter] = self.capitals[hits.letters[letter]]
        start, length = self._copy(letter, end, casing)
        for place in range(end - 1, letter + length - 1, -1):
            state, cost = self._state(bottom, self.top)
            self.top = bottom
            self._add_arc(TAGS, 0, hits.letters[place], state, cost)
        for arc in range(bottom, self.top):
            self.waiting[COLUMNS * arc + MODE] = _mode(casing, start, start + length)

    def _copy(self, letter: int, end: int, casing: int) -> tuple[int, int]:
        """The start and length of the longest piece of the word that the lemma begins with."""
        hits, best, longest = self.hits, 0, 0
        for start in range(hits.length):
            length = 0
            while (
                start + length < hits.length
                and letter + length < end
                and hits.letters[letter + length]
                == self._copied(start + length, length == 0 and casing != LOWER)
            ):
                length += 1
            if length > longest:
                best, longest = start, length
        return best, longest

    def _copied(self, position: int, is_capital: bool) -> int:
        code = self.word[position]
        return self.capitals[code] if is_capital and code < len(self.capitals) else code

    def _close(self, bottom: int, depth: int) -> None:
        """Replaces the arcs of each mode by one that reads the last letter and leads to their state."""
        first = kept = bottom
        while first < self.top:
            mode, after = self._waiting(first, MODE), first + 1
            for arc in range(first + 1, self.top):
                if self._waiting(arc, MODE) == mode:
                    self._swap(arc, after)
                    after += 1
            state, cost = self._state(first, after)
            casing, start, end = mode // PLACES // PLACES, mode // PLACES % PLACES, mode % PLACES
            last = max(depth - 1, 0)
            output = self._copied(last, last == start and casing != LOWER) if start <= last < end else 0
            self._set(kept, _mode(casing, start, min(end, last)), self.word[last], output, state, cost)
            first, kept = after, kept + 1
        self.top = kept

    def _state(self, first: int, end: int) -> tuple[int, int]:
        """The state that has these waiting arcs, and the cost that they share, which it leaves out."""
        least, key = self._waiting(first, COST), 0
        for arc in range(first, end):
            least = min(least, self._waiting(arc, COST))
        for arc in range(first, end):
            self.waiting[COLUMNS * arc + COST] -= least
            own = mix(mix(1, self._waiting(arc, INPUT)), self._waiting(arc, OUTPUT))
            key += mix(mix(own, self._waiting(arc, TARGET)), self._waiting(arc, COST))
        known = self.states.size
        state = self.states.number(key & KEY_BITS)
        if state == known:
            if len(self.arcs) < COLUMNS * (self.count + end - first):
                self.arcs = grown(self.arcs, 2 * COLUMNS * (self.count + end - first))
            for cell in range(COLUMNS * (end - first)):
                value = self.waiting[COLUMNS * first + cell]
                self.arcs[COLUMNS * self.count + cell] = state if cell % COLUMNS == MODE else value
            self.count += end - first
        return state, least

    def _cost(self, weight: float) -> int:
        return int(-self.units * math.log(weight) + 10_000.5) - 10_000

    def _add_arc(self, mode: int, reads: int, writes: int, target: int, cost: int) -> None:
        if COLUMNS * self.top == len(self.waiting):
            self.waiting = grown(self.waiting, 2 * len(self.waiting))
        self._set(self.top, mode, reads, writes, target, cost)
        self.top += 1

    def _set(self, arc: int, mode: int, reads: int, writes: int, target: int, cost: int) -> None:
        row = COLUMNS * arc
        self.waiting[row + MODE], self.waiting[row + INPUT], self.waiting[row + OUTPUT] = mode, reads, writes
        self.waiting[row + TARGET], self.waiting[row + COST] = target, cost

    def _swap(self, arc: int, other: int) -> None:
        for column in range(COLUMNS if arc != other else 0):
            here, there = COLUMNS * arc + column, COLUMNS * other + column
            self.waiting[here], self.waiting[there] = self.waiting[there], self.waiting[here]

    def _waiting(self, arc: int, column: int) -> int:
        return self.waiting[COLUMNS * arc + column]


def _mode(casing: int, start: int, end: int) -> int:
    """Paths that have copied nothing so far are alike, wherever they will start."""
    return (casing * PLACES + start) * PLACES + end if start < end else casing * PLACES * PLACES
