"""Turns another tool's transducer into the lexicon part of a compiled grammar.

The path that reads `domu` and writes `dom<n><mi><sg><gen>` becomes one that writes `dom` and then the number
of a reading. Flags are obeyed and symbols gathered on the way, so that lookup has neither to think about.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pynini
from pynini import Fst
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.marks import FIRST_MARK
from morphfst.analysis.weights import text_key
from morphfst.compiler.actions import LONGEST_HELD, NOTHING, Held, Separation
from morphfst.compiler.machines import (
    ACCEPT,
    FIRST_LABEL,
    Arcs,
    Builder,
    Labels,
    Step,
    by_source,
    list_arcs,
    unfold,
)
from morphfst.compiler.part_builder import Kind, PartBuilder, rounded
from morphfst.compiler.shapes import shape_source
from morphfst.errors import MorphError
from morphfst.grammar.words import Shape
from morphfst.importing.att import END, FLAG, START, Arc
from morphfst.importing.flags import Flag, Memory, tested_ahead
from morphfst.importing.symbols import FORGET, JOINTS, STOP, SymbolMap
from morphfst.storage import Contents
from morphfst.tags import OPEN_CLASSES, Tag, split_features
from morphfst.text.shapes import DEFAULT_SHAPES

MAX_STATES = 3_000_000  # at any stage; about 2 GB
MAX_GROWTH, LEAST_LIMIT = 100, 20_000  # states for each arc of the file, so that a small one fails quickly
# What a lemma has shown of its capitals so far.
NO_LETTER, SMALL, ONE_CAPITAL, CAPITALS, MIXED = range(5)
AFTER_SMALL = (SMALL, SMALL, MIXED, MIXED, MIXED)
AFTER_CAPITAL = (ONE_CAPITAL, MIXED, CAPITALS, CAPITALS, MIXED)
CASINGS = (Casing.LOWER, Casing.LOWER, Casing.CAPITAL, Casing.UPPER, Casing.CAPITAL)


class Place(NamedTuple):
    """A state of the analyzer, with all that matters of the path to it."""

    state: int
    memory: Memory
    symbols: frozenset[str]
    lemma: str | None  # while it may be one that the table names
    capitals: int
    has_stopped: bool


def category(tag: Tag) -> int:
    """A lemma has one weight for each part of speech, and an adposition one for each case that it governs."""
    return text_key(tag.upos + (tag.upos == "ADP") * split_features(tag.hidden).get("Case", ""))


def build_imported(arcs: Iterable[Arc], symbols: SymbolMap, shapes: Sequence[Shape]) -> Contents:
    """The lexicon part, with the readings of the shapes first."""
    return _Importer(sorted(arcs), symbols, shapes).contents()


class _Importer(PartBuilder):
    def __init__(self, arcs: list[Arc], symbols: SymbolMap, shapes: Sequence[Shape]) -> None:
        super().__init__()
        self.symbols = symbols
        self.limit = min(MAX_STATES, LEAST_LIMIT + MAX_GROWTH * len(arcs))

        class Limited(_ForeignSeparation):
            limit = self.limit

        self.separation = Limited
        self.places = 0
        self.beginnings = {lemma[:end] for lemma in symbols.lemmas for end in range(len(lemma) + 1)}
        self.readings = cache(self._readings)
        for shape in [*(Shape("", "", tag, 1.0) for tag in DEFAULT_SHAPES), *shapes]:
            self.add_kind(Kind(shape_source(shape.tag), Casing.LOWER), [shape.tag], [shape.weight])
        self.texts = ["", *sorted({text for arc in arcs for text in arc[2:4]} - {""})]
        self.flags = list(map(Flag.parse, self.texts))
        self.letters = [() if FLAG.fullmatch(text) else tuple(map(ord, text)) for text in self.texts]
        self.leaving = by_source(list_arcs(self._minimized(self._machine(arcs))))
        self.tested = tested_ahead(
            (source, target, self.flags[reads] or self.flags[writes])
            for source, own in (self.leaving.items() if any(self.flags) else ())
            for reads, writes, target, _ in own
        )
        machine = unfold(Place(0, frozenset(), frozenset(), "", NO_LETTER, False), self._steps)
        if not machine.num_states():
            raise MorphError("it analyses no word: no path leads from state 0 to a final state")
        self.machines.append(self._minimized(machine))

    def contents(self, is_guesser: bool = False) -> Contents:
        listed = list(self.tag_numbers)
        tags = [listed[number] for number in self.tags]
        categories = np.array(list(map(category, tags)), np.uint64)
        classes = np.array([text_key(tag.upos) for tag in tags], np.uint64)
        return super().contents() | {"kind_categories": categories, "kind_classes": classes}

    def _machine(self, arcs: list[Arc]) -> Fst:
        numbers = {text: number for number, text in enumerate(self.texts)}
        machine = Builder().fst
        machine.add_states(max((max(arc[:2]) for arc in arcs), default=END))
        machine.set_start(START).set_final(END)
        weight = cache(lambda cost: pynini.Weight("tropical", cost))
        for source, target, reads, writes, cost in arcs:
            machine.add_arc(source, pynini.Arc(numbers[reads], numbers[writes], weight(cost), target))
        return machine.connect()

    def _minimized(self, machine: Fst) -> Fst:
        """As `machines.minimized`, but a stranger's machine may grow exponentially."""
        encoder = pynini.EncodeMapper(machine.arc_type(), encode_labels=True, encode_weights=True)
        machine = pynini.determinize(machine.rmepsilon().encode(encoder), nstate=self.limit + 1)
        _check_size(machine.num_states(), self.limit)
        return machine.minimize().decode(encoder)

    def _steps(self, place: Place) -> Iterator[Step]:
        self.places += 1
        _check_size(self.places, self.limit)
        for reads, writes, target, weight in self.leaving.get(place.state, ()):
            weight = weight if weight == 1 else rounded(weight)
            if target == ACCEPT:
                lemma = place.lemma if place.lemma in self.symbols.lemmas else None
                for reading in self.readings(place.symbols, lemma, CASINGS[place.capitals]):
                    yield (), (FIRST_LABEL + reading,), weight, None
            elif (memory := self._memory(place.memory, reads, writes, target)) is not None:
                letters, after = self._written(Place(target, memory, *place[2:]), writes)
                yield self.letters[reads], letters, weight, after

    def _memory(self, memory: Memory, reads: int, writes: int, target: int) -> Memory | None:
        flag = self.flags[reads] or self.flags[writes]
        after = flag.apply(memory) if flag else memory
        return after and frozenset(item for item in after if item[0] in self.tested[target])

    def _written(self, place: Place, writes: int) -> tuple[Labels, Place]:
        """The letters that an arc adds to the lemma, and the place that it leads to."""
        text, table = self.texts[writes], self.symbols
        if not self.letters[writes] or place.has_stopped:
            return (), place
        if text in table.symbols or (text in JOINTS and place.symbols):
            action = table.actions.get(text)
            if action == FORGET:
                return (), place._replace(symbols=frozenset([""]))  # a joint may still follow
            if action == STOP:
                return (), place._replace(has_stopped=any(place.symbols))
            return (), place._replace(symbols=place.symbols | {text}) if text in table.meaningful else place
        lemma = (
            None if place.lemma is None or place.lemma + text not in self.beginnings else place.lemma + text
        )
        capitals = place.capitals
        for letter in filter(str.isalpha, text):
            capitals = (AFTER_CAPITAL if letter.isupper() else AFTER_SMALL)[capitals]
        return self.letters[writes], Place(place.state, place.memory, place.symbols, lemma, capitals, False)

    def _readings(self, symbols: frozenset[str], lemma: str | None, casing: Casing) -> list[int]:
        readings = []
        for tag in self.symbols.tags(symbols, lemma):
            source = Source.LEXICON if tag.upos in OPEN_CLASSES else Source.WORDS
            kind = Kind(source, max(casing, Casing.CAPITAL) if tag.upos == "PROPN" else casing)
            if (kind, tag) not in self.first_readings:
                self.first_readings[kind, tag] = self.add_kind(kind, [tag], [1.0])
            readings.append(self.first_readings[kind, tag])
        return readings


class _ForeignSeparation(Separation):
    """Here a lemma may be lined up with its form in any way, and any arc may be part of a loop."""

    limit = MAX_STATES

    def __init__(self, arcs: Arcs, is_cyclic: bool, endings_first: bool = False) -> None:
        inner = arcs.where(arcs.targets != ACCEPT)
        size = int(arcs.sources.max(initial=0)) + 1
        graph = csr_array((np.ones(len(inner.sources)), (inner.sources, inner.targets)), (size, size))
        _, components = connected_components(graph, connection="strong")
        self.looping = set(inner.sources[components[inner.sources] == components[inner.targets]].tolist())
        self.places = 0
        super().__init__(arcs, False, endings_first=True)

    def _steps(self, place: tuple[int, Held]) -> Iterator[Step]:
        self.places += 1
        _check_size(self.places, self.limit)
        state, held = place
        if held != NOTHING and state in self.looping:
            yield (self._write(held),), (), 1, (state, NOTHING)
        else:
            yield from super()._steps(place)

    def _must_write(self, held: Held, reads: int, writes: int) -> bool:
        cut, text = held[:2]
        is_letter = 0 < writes < FIRST_MARK
        return is_letter and (reads == writes or len(text) >= LONGEST_HELD) or cut > 2 * LONGEST_HELD


def _check_size(states: int, limit: int) -> None:
    if states > limit:
        raise MorphError(
            f"with its flags and tags spelled out it has over {limit:,} states; map the symbols that matter "
            "least to `none`, and those of derivations and compounds to `forget`"
        )
