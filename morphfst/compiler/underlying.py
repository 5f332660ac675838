"""A paradigm as a machine that writes what the rules see, for any stem.

For `evlerde` it writes `ev+l{A}r+{D}{A}`, and reads the stem `ev`, STEM_END, and a label after each affix.
A slot is a state, so the machine grows with the rows of the tables. It has a copy of a slot only for each
*front*: a prefix, root pattern or named stem that a later slot asks for, and that must be written first.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pynini import Fst

from morphfst.analysis.marks import CUT, morpheme_mark
from morphfst.compiler.machines import FIRST_LABEL, Builder
from morphfst.errors import MorphError
from morphfst.grammar.affixes import Affix
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, STEM_END, SUFFIX_BOUNDARY
from morphfst.grammar.morphotactics import END, STEM
from morphfst.grammar.paradigms import Paradigm
from morphfst.limits import MAX_WORD_LENGTH

MAX_FRONTS = 20_000
FIRST_STEM_END = 0xF0000
ROOT = -3  # the slot of the paradigm's own cells


class Way(NamedTuple):
    affix: Affix
    label: int  # or 0
    target: int


class Layout(NamedTuple):
    """All that the forms of a paradigm depend on, so that those which differ only in tags share a machine."""

    start: int
    slots: tuple[tuple[int, tuple[Way, ...]], ...]
    stems: tuple[tuple[str, str | None], ...]
    separable: tuple[str, ...]

    @classmethod
    def of(cls, paradigm: Paradigm) -> "Layout":
        if paradigm.is_listed:
            cells = enumerate(paradigm.cells, FIRST_LABEL)
            return cls.of_ways(paradigm, (Way(cell.affix, label, END) for label, cell in cells))
        graph = paradigm.graph

        def ways(slot: int) -> tuple[Way, ...]:
            morphemes = {number: graph.morphemes[number] for number in graph.slots[slot].morphemes}
            return (
                *(
                    Way(m.affix, morpheme_mark(n, m.affix.has_letters), m.target)
                    for n, m in morphemes.items()
                ),
                *(Way(Affix(), 0, choice) for choice, _ in graph.slots[slot].choices),
            )

        slots = {ROOT: ways(paradigm.root)}
        waiting = [paradigm.start, *graph.successors(paradigm.root)]
        for slot in waiting:
            if slot >= 0 and slot not in slots:
                slots[slot] = ways(slot)
                waiting += graph.successors(slot)
        return cls(paradigm.start, tuple(slots.items()), tuple(paradigm.stems.items()), paradigm.separable)

    @classmethod
    def of_ways(cls, paradigm: Paradigm, ways: Iterable[Way]) -> "Layout":
        """With a single slot."""
        return cls(STEM, ((ROOT, tuple(ways)),), tuple(paradigm.stems.items()), paradigm.separable)


def stem_end(names: Iterable[str], name: str, is_listed: bool) -> str:
    """In place of STEM_END, for the cells of one stem: as an entry lists it, or as it is regularly made."""
    return chr(FIRST_STEM_END + 2 * ["", *names].index(name) + is_listed)


def stem_ends(paradigm: Paradigm, stem: str, named: Mapping[str, str] | None) -> list[str]:
    """Each of an entry's stems, followed by the end that leads to its cells."""
    if not named:
        return [stem + STEM_END]
    names = ("", *paradigm.stems)
    return [named.get(name, stem) + stem_end(paradigm.stems, name, name in named) for name in names]


def underlying_machine(layout: Layout, letters: Sequence[str], is_marked: bool = True) -> Fst:
    """Unless it `is_marked`, it reads the stem alone."""
    return _Underlying(layout, letters, is_marked).build()


class _Underlying(Builder):
    def __init__(self, layout: Layout, letters: Sequence[str], is_marked: bool) -> None:
        super().__init__()
        self.layout, self.letters, self.is_marked = layout, letters, is_marked
        self.slots, self.stems = dict(layout.slots), dict(layout.stems)
        self.final = self.state(final=True)
        self.onward = _ways_by_front(self.slots)
        self._after_stem: dict[tuple[int, Affix, bool], int] = {}
        self._unfilled: list[tuple[int, Affix, bool]] = []

    def build(self) -> Fst:
        state = self._add_separable(self._add_prefix_slots())
        for front in self.onward[ROOT]:
            after_prefix = self._write(state, front.prefix and front.prefix + PREFIX_BOUNDARY)
            self._end_stem(self._add_stem(after_prefix, front.pattern), front)
        while self._unfilled:
            place = slot, front, has_suffix = self._unfilled.pop()
            for (affix, label, target), rest in self.onward[slot][front]:
                boundary = SUFFIX_BOUNDARY if has_suffix and affix.suffix else ""
                state = self._write(self._after_stem[place], boundary + affix.suffix)
                self.arc(state, label, 0, self._state_for(target, rest, has_suffix or bool(affix.suffix)))
        return self.fst.rmepsilon()

    def _state_for(self, slot: int, front: Affix, has_suffix: bool) -> int:
        """`front` is what the slots from this one on have still to account for."""
        place = slot, front, has_suffix
        if slot != END and place not in self._after_stem:
            self._after_stem[place] = self.state()
            self._unfilled.append(place)
        return self._after_stem.get(place, self.final)

    def _write(self, state: int, text: str) -> int:
        cut = chr(CUT) if self.is_marked else "\0"
        reads = "".join(cut if code in (PREFIX_BOUNDARY, SUFFIX_BOUNDARY) else "\0" for code in text)
        return self.path(state, reads, text)

    def _add_prefix_slots(self) -> int:
        """Returns the state after them."""
        states, waiting = {self.layout.start: self.start}, [self.layout.start]
        for slot in waiting:
            for affix, label, target in self.slots.get(slot, ()):
                if target not in states:
                    states[target] = self.state()
                    waiting.append(target)
                state = self._write(states[slot], affix.prefix and affix.prefix + PREFIX_BOUNDARY)
                self.arc(state, label, 0, states[target])
        return states[STEM] if STEM in states else self.state()

    def _add_separable(self, state: int) -> int:
        after = self.state()
        self.arc(state, 0, 0, after)
        for prefix in self.layout.separable:
            end = self.path(state, prefix + PREFIX_BOUNDARY, prefix + PREFIX_BOUNDARY)
            self.arc(end, CUT * self.is_marked, 0, after)
        return after

    def _add_stem(self, state: int, pattern: str) -> int:
        """Any letters, or those of a root in their pattern. Returns the state after them."""
        if not pattern:
            loop = self.state()
            self.arc(state, 0, 0, loop)
            self.copy(loop, self.letters, loop)
            return loop
        for piece in re.finditer(r"([1-9])(?:[^1-9]*\1)*|[^1-9]+", pattern):
            after = self.state()
            for letter in self.letters if piece[1] else [""]:
                self.arc(self.path(state, letter, piece[0].replace(piece[1] or "\0", letter)), 0, 0, after)
            state = after
        return state

    def _end_stem(self, state: int, front: Affix) -> None:
        target = self._state_for(ROOT, front, False)
        ends: list[tuple[int, str]] = []
        if (addition := self.stems.get(front.stem, "")) is not None:
            regular = self.path(state, "", addition and SUFFIX_BOUNDARY + addition)
            ends.append((regular, STEM_END if self.is_marked else "\0"))
            if self.stems and self.is_marked:
                ends.append((regular, stem_end(self.stems, front.stem, is_listed=False)))
        if front.stem and self.is_marked:
            ends.append((state, stem_end(self.stems, front.stem, is_listed=True)))
        for source, end in ends:
            self.arc(source, ord(end), ord(SUFFIX_BOUNDARY), target)


def _ways_by_front(slots: Mapping[int, Sequence[Way]]) -> dict[int, dict[Affix, list[tuple[Way, Affix]]]]:
    """For each slot, the fronts that can be asked for from it on: each with its ways, and what is left."""
    arriving = defaultdict(list)
    for slot, ways in slots.items():
        for way in ways:
            arriving[way.target].append((slot, way))
    onward: dict[int, dict[Affix, list[tuple[Way, Affix]]]] = defaultdict(dict)
    found = [(END, Affix())]
    for target, rest in found:
        for slot, way in arriving[target]:
            front = way.affix.front.inside(rest)
            if front not in onward[slot]:
                found.append((slot, front))
            onward[slot].setdefault(front, []).append((way, rest))
            if len(onward[slot]) > MAX_FRONTS or len(front.prefix) > MAX_WORD_LENGTH:
                raise MorphError("its prefixes combine in too many ways; name their slots in a 'before' row")
    return onward
