"""A part of a compiled grammar: one transducer, and the readings that its labels stand for."""

import math
import zlib
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pynini
from pynini import Fst

from morphfst import storage
from morphfst.analysis.compiled import FORMAT
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.marks import CUT, morpheme_mark
from morphfst.analysis.weights import class_key, mix, text_key
from morphfst.compiler.actions import Separation
from morphfst.compiler.flatten import flatten
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import (
    FIRST_LABEL,
    Builder,
    copying,
    list_arcs,
    mapping,
    minimized,
    union,
)
from morphfst.compiler.underlying import stem_ends
from morphfst.grammar.alphabet import PREFIX_BOUNDARY
from morphfst.grammar.morphotactics import Base
from morphfst.grammar.notation import make_tag
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.storage import Contents
from morphfst.tags import Tag

JOINED_AT_ONCE = 16

Cells = tuple[Sequence[Tag | None], Sequence[float]]


class Kind(NamedTuple):
    source: Source
    casing: Casing
    paradigm: Paradigm | None = None
    marks: Marks = ()


@lru_cache(maxsize=4096)
def category_key(paradigm: Paradigm) -> int:
    """A key that the paradigms with the same tag share."""
    return text_key(str(make_tag(paradigm.tag)))


def claim_keys(lemmas: Iterable[str], paradigm: Paradigm) -> Iterator[int]:
    """Of lemmas in small letters."""
    return map(mix, map(text_key, lemmas), repeat(category_key(paradigm)))


def cells_of(paradigm: Paradigm, base: Base) -> Cells:
    """The tag of each cell, if the stem takes it, and each one's share."""
    return paradigm.cell_tags(base), [cell.weight for cell in paradigm.cells]


class ReadingTable:
    """The kinds of a part, and their readings."""

    def __init__(self) -> None:
        self.bases: list[
            tuple[int, Base]
        ] = []  # of the kinds with no listed cells, each with its one reading
        self.kinds: list[Kind] = []
        self.tag_numbers: dict[Tag, int] = {}
        self.tags, self.shares, self.sizes = array("i"), array("f"), array("i")
        self.first_readings: dict[Hashable, int] = {}

    def add_kind(self, kind: Kind, tags: Sequence[Tag | None], shares: Iterable[float] = ()) -> int:
        """Adds a reading for each tag, and returns the number of the first."""
        first = len(self.tags)
        self.kinds.append(kind)
        self.sizes.append(len(tags))
        self.tags.extend(self.number_tags(tags))
        self.shares.extend(shares)
        return first

    def add_inflecting(
        self, kind: Kind, base: Base, cells: Callable[[Paradigm, Base], Cells] = cells_of
    ) -> int:
        """Adds a reading for each cell, or one without a tag from which lookup makes the others."""
        assert kind.paradigm
        if not kind.paradigm.is_listed:
            self.bases.append((len(self.tags), base))
            return self.add_kind(kind, [None], [1.0])
        return self.add_kind(kind, *cells(kind.paradigm, base))

    def number_tags(self, tags: Iterable[Tag | None]) -> list[int]:
        return [self.tag_numbers.setdefault(tag, len(self.tag_numbers)) if tag else -1 for tag in tags]

    def columns(self) -> Contents:
        """All of the part but its transducers."""
        kinds = self.kinds
        return {
            "bases": self.bases,
            "tag_list": list(self.tag_numbers),
            "tags": self.tags,
            "shares": self.shares,
            "sizes": self.sizes,
            "sources": np.repeat(np.array([kind.source for kind in kinds], np.uint8), self.sizes),
            "casings": np.repeat(np.array([kind.casing for kind in kinds], np.uint8), self.sizes),
            "kind_classes": array(
                "Q", [class_key(k.paradigm.name, k.marks) if k.paradigm else 0 for k in kinds]
            ),
            "kind_categories": array("Q", [category_key(k.paradigm) if k.paradigm else 0 for k in kinds]),
            "kind_names": [[kind.paradigm.name, *kind.marks] if kind.paradigm else [] for kind in kinds],
        }


class PartBuilder(ReadingTable):
    """For a part whose stems cannot be listed, and which is therefore made of `machines`."""

    separation = Separation

    def __init__(self) -> None:
        super().__init__()
        self.machines: list[Fst] = []
        self.probes: list[Fst] = []  # for generation: from a lemma to its kind, if that has no listed cells

    def add_entries_machine(
        self, inflector: Inflector, paradigm: Paradigm, marks: Marks, entries: Fst
    ) -> None:
        """`entries` reads a stem and its end, and writes the lemma and the label of its first reading."""
        if not paradigm.is_listed:
            self.probes.append(pynini.project(entries, "output"))
        forms = inflector.forms(paradigm, marks)
        self.machines.append(pynini.compose(forms, _passing(entries, paradigm).arcsort("ilabel")))

    def contents(self, is_guesser: bool = False) -> Contents:
        machine = _joined(list(map(minimized, self.machines)) if is_guesser else self.machines)
        arcs = list_arcs(machine)
        both = list_arcs(union([machine, minimized(union(self.probes))])) if self.probes else arcs
        return self.columns() | {
            "transducer": flatten(self.separation(arcs, is_guesser, endings_first=is_guesser)),
            "generator": compressed(flatten(self.separation(both.inverted(), is_guesser))),
            "arcs": compressed({name: _narrowed(column) for name, column in arcs._asdict().items()}),
        }


def _joined(machines: list[Fst]) -> Fst:
    """Their minimized union. A few at a time is quicker, as it keeps the sets of states small."""
    while len(machines) > JOINED_AT_ONCE:
        starts = range(0, len(machines), JOINED_AT_ONCE)
        machines = [_joined(machines[start : start + JOINED_AT_ONCE]) for start in starts]
    return minimized(union(machines))


def compressed(arrays: Contents) -> bytes:
    """For what analysis does not need."""
    return zlib.compress(storage.pack("part", FORMAT, arrays), 1)


def _narrowed(column: np.ndarray) -> np.ndarray:
    return column.astype(np.int32) if column.dtype == np.int64 else column


class Stem(NamedTuple):
    stem: str
    lemma: str
    named: Mapping[str, str] = {}  # the other stems that it lists


def underlying_words(inflector: Inflector, paradigm: Paradigm, stems: Sequence[Stem]) -> Fst:
    """From the lemma of each stem to what the rules see of its forms, and of the lemma itself."""
    entries = _passing(_entries_machine(paradigm, stems), paradigm).invert()
    erased = [(label, 0) for labels in _affix_labels(paradigm) for label in labels]
    forms = pynini.compose(entries.relabel_pairs(ipairs=erased), inflector.underlying(paradigm))
    lemmas = ((stem.lemma, paradigm.underlying(stem.stem, stem.named, paradigm.lemma)) for stem in stems)
    return minimized(union([forms, mapping(pair for pair in lemmas if pair[1])]))


def _entries_machine(paradigm: Paradigm, stems: Iterable[Stem]) -> Fst:
    builder = Builder()
    final = builder.state(final=True)
    for stem in stems:
        for text in stem_ends(paradigm, stem.stem, stem.named):
            # A separable prefix's boundary is read and nothing is written, to keep the rest in step.
            at = text.find(PREFIX_BOUNDARY)
            lemma = stem.lemma if at < 0 else f"{stem.lemma[:at]}\0{stem.lemma[at:]}"
            builder.arc(builder.path(builder.start, text[:-1], lemma), ord(text[-1]), 0, final)
    return builder.fst


def _affix_labels(paradigm: Paradigm) -> tuple[list[int], list[int]]:
    """The marks and labels that the paradigm's affixes write before a stem, and after it."""
    if paradigm.is_listed:
        return [CUT], [CUT, *range(FIRST_LABEL, FIRST_LABEL + len(paradigm.cells))]
    graph = paradigm.graph
    before, after = (
        [CUT, *(morpheme_mark(n, graph.morphemes[n].affix.has_letters) for n in graph.reachable(slot))]
        for slot in (paradigm.start, paradigm.root)
    )
    return before, after


def _passing(entries: Fst, paradigm: Paradigm) -> Fst:
    """The machine, copying what the paradigm's affixes write around a stem."""
    before, after = _affix_labels(paradigm)
    if paradigm.separable:
        arcs = (arc for state in entries.states() for arc in entries.arcs(state))
        for state in {arc.nextstate for arc in arcs if arc.ilabel == ord(PREFIX_BOUNDARY)}:
            entries.add_arc(state, pynini.Arc(CUT, CUT, 0, state))
    return copying(before) + entries + copying(after)


def rounded(weight: float) -> float:
    """To about a tenth, so that entries of nearly the same weight can share states."""
    return math.exp(round(math.log(max(weight, 1e-12)) * 8) / 8)
