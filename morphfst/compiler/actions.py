"""Separates reading from writing, so that lookup can follow a word's letters with no choice to make.

A machine that turns `mouše` into `moucha` letter by letter becomes one that only reads `mouš`, takes the
action "write what was read, less one letter, and then `ch`...", and reads on. Lemmas that change alike share
their actions, and all paths that read the same letters share their states.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import pynini
from numpy.typing import NDArray

from morphfst.analysis.marks import CUT, EVERYTHING, FIRST_MARK, SPELLED
from morphfst.compiler.machines import (
    ACCEPT,
    FIRST_LABEL,
    Arcs,
    Labels,
    Numbers,
    Step,
    by_source,
    list_arcs,
    unfold,
)

LONGEST_HELD = 8  # letters of text, or a loop could add to it for ever
MOST_MARKS_HELD = 5  # or a row of slots that may be empty would be multiplied out

Marks = tuple[tuple[int, int], ...]  # each with how many letters ago it was met


class Edit(NamedTuple):
    """Writes the letters that were read since the last edit, but for the last `cut`, and then `text`."""

    cut: int
    text: Labels
    ending: int  # the stem ended this many letters ago
    marks: Marks


class Actions(NamedTuple):
    """Columns, with a row for each action."""

    edit_list: Sequence[Edit]
    edits: Numbers  # places in that list, from 1 on; or 0 for none
    labels: Numbers  # those along a path add up to the number of its reading
    weights: NDArray[np.float64]


class Separated(Protocol):
    """`arcs` is deterministic. An arc reads a letter, or FIRST_LABEL + n to take the n-th of `actions`."""

    @property
    def arcs(self) -> Arcs: ...
    @property
    def actions(self) -> Actions: ...


# What has been put off: the letters to cut, the text, the label, the weight, the letters that were read
# since the first label, or IN_STEM before it, and the marks. Plain tuples, since there is one for each arc.
Held = tuple[int, Labels, int, float, int, Marks]
IN_STEM = -1
NOTHING: Held = (0, (), 0, 1.0, IN_STEM, ())
STEM_WRITTEN: Held = (EVERYTHING, (), 0, 1.0, 0, ())


class Separation:
    """Any machine, `Separated`.

    With `endings_first`, a stem is not written until its ending has been read. All paradigms then share one
    tree of endings, which suits a guesser, where any of them may begin at any letter.
    """

    def __init__(self, arcs: Arcs, is_cyclic: bool, endings_first: bool = False) -> None:
        self.is_cyclic = is_cyclic
        self.endings_first = endings_first
        self._leaving = by_source(arcs)
        self._symbols: dict[tuple[tuple[int, Labels, int, Marks] | None, int, float], int] = {}
        machine = pynini.determinize(unfold((0, NOTHING), self._steps).project("input").rmepsilon())
        self.arcs = list_arcs(machine.minimize() if is_cyclic else machine)  # without loops it gains nothing
        edits = sorted({edit for edit, _, _ in self._symbols if edit})
        numbers = {edit: number for number, edit in enumerate([None, *edits])}
        self.actions = Actions(
            list(map(Edit._make, edits)),
            np.array([numbers[edit] for edit, _, _ in self._symbols], np.int64),
            np.array([label for _, label, _ in self._symbols], np.int64),
            np.array([weight for _, _, weight in self._symbols], np.float64),
        )

    def _steps(self, place: tuple[int, Held]) -> Iterator[Step]:
        state, held = place
        for reads, writes, target, weight in self._leaving.get(state, ()):
            symbols: Labels = ()
            after = held
            if held != NOTHING and self._must_write(held, reads, writes):
                symbols, after = (self._write(held),), NOTHING
            if after == NOTHING and reads and reads == writes and weight == 1:
                yield (*symbols, reads), (), 1, (target, NOTHING)
                continue
            if after == NOTHING and self.is_cyclic:
                symbols += (self._act(None, 0, 1.0),)  # or else each state would track every change at once
            if reads:
                symbols += (reads,)
            in_stem = after[4] == IN_STEM
            after = self._hold(after, reads, writes, weight)
            if target == ACCEPT:
                yield (*symbols, self._write(after)), (), 1, None
            elif reads >= FIRST_MARK or _ends_held_morphemes(writes, after):
                yield (*symbols, self._write(after)), (), 1, (target, NOTHING if in_stem else STEM_WRITTEN)
            elif in_stem and writes >= FIRST_LABEL and not self.endings_first:
                yield (*symbols, self._write(after)), (), 1, (target, STEM_WRITTEN)
            else:
                yield symbols, (), 1, (target, after)

    def _must_write(self, held: Held, reads: int, writes: int) -> bool:
        """When the stem goes on after a change: always in a loop, and elsewhere after a dropped prefix."""
        _, text, _, _, ending, _ = held
        if ending != IN_STEM or not reads:
            return False
        if self.is_cyclic:
            return 0 < writes < FIRST_MARK or len(text) > LONGEST_HELD
        return reads == writes and not text

    def _hold(self, held: Held, reads: int, writes: int, own_weight: float) -> Held:
        cut, text, label, weight, ending, marks = held
        if reads and cut != EVERYTHING:
            cut, ending = cut + 1, ending + (ending != IN_STEM)
        if writes >= FIRST_LABEL:
            label, ending = label + writes - FIRST_LABEL, max(ending, 0)
        elif writes >= FIRST_MARK:
            marks = (*marks, (writes, 0))
        elif writes:
            text = (*text, writes)
        if reads and marks:  # a letter that a rule has put in place of a boundary comes after it
            marks = tuple([(mark, ago + 1) for mark, ago in marks])
        return cut, text, label, weight * own_weight, ending, marks

    def _write(self, held: Held) -> int:
        cut, text, label, weight, ending, marks = held
        is_empty = cut == EVERYTHING and not text and not marks
        return self._act(None if is_empty else (cut, text, max(ending, 0), marks), label, weight)

    def _act(self, edit: tuple[int, Labels, int, Marks] | None, label: int, weight: float) -> int:
        return self._symbols.setdefault((edit, label, weight), FIRST_LABEL + len(self._symbols))


def _ends_held_morphemes(writes: int, held: Held) -> bool:
    """Empty morphemes wait for one with letters, so that lookup tries only those that lead somewhere."""
    return SPELLED <= writes < CUT or (FIRST_MARK <= writes < SPELLED and len(held[5]) >= MOST_MARKS_HELD)
