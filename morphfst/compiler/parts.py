"""A part of a compiled grammar: one transducer, and the readings that its labels stand for."""

import math
import zlib
from array import array
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pynini
from pynini import Fst

from morphfst import storage
from morphfst.analysis.compiled import FORMAT
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.weights import class_key, mix, text_key
from morphfst.compiler.actions import Separation
from morphfst.compiler.flatten import flatten
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import FIRST_LABEL, Builder, list_arcs, minimized, union
from morphfst.grammar.alphabet import STEM_END
from morphfst.grammar.notation import make_tag
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.spelling import lower


class Kind(NamedTuple):
    source: Source
    casing: Casing
    paradigm: Paradigm | None = None
    marks: Marks = ()


class Stem(NamedTuple):
    """An entry, ready to be compiled."""

    stem: str
    lemma: str
    first_reading: int
    weight: float


def category_key(paradigm: Paradigm) -> int:
    return text_key(str(make_tag(paradigm.tag)))


def claim_key(lemma: str, paradigm: Paradigm) -> int:
    return mix(text_key(lower(lemma)), category_key(paradigm))


class PartBuilder:
    def __init__(self) -> None:
        self.machines: list[Fst] = []
        self.kinds: list[Kind] = []
        self.tag_numbers: dict[Tag, int] = {}
        self.tags, self.shares, self.sizes = array("i"), array("f"), array("i")
        self.first_readings: dict[Hashable, int] = {}

    def add_kind(self, kind: Kind, tags: Sequence[Tag | None], shares: Iterable[float] = ()) -> int:
        """Adds a reading for each tag, and returns the number of the first."""
        first = len(self.tags)
        self.kinds.append(kind)
        self.sizes.append(len(tags))
        self.tags.extend(
            [self.tag_numbers.setdefault(tag, len(self.tag_numbers)) if tag else -1 for tag in tags]
        )
        self.shares.extend([cell.weight for cell in kind.paradigm.cells] if kind.paradigm else shares)
        return first

    def add_stems(
        self, inflector: Inflector, paradigm: Paradigm, marks: Marks, stems: Iterable[Stem]
    ) -> None:
        builder = Builder()
        cells = add_cell_labels(builder, paradigm)
        for stem in stems:
            state = builder.path(builder.start, stem.stem, stem.lemma)
            builder.arc(state, ord(STEM_END), FIRST_LABEL + stem.first_reading, cells, rounded(stem.weight))
        self.machines.append(pynini.compose(inflector.forms(paradigm, marks), builder.fst.arcsort("ilabel")))

    def machine(self) -> Fst:
        return minimized(union(self.machines))

    def contents(self, is_guesser: bool = False) -> Contents:
        kinds, arcs = self.kinds, list_arcs(self.machine())
        return {
            "transducer": flatten(Separation(arcs, is_guesser, endings_first=is_guesser)),
            "generator": _compressed(flatten(Separation(arcs.inverted(), is_guesser))),
            "arcs": _compressed(arcs._asdict()),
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


def _compressed(arrays: Contents) -> bytes:
    return zlib.compress(storage.pack("part", FORMAT, arrays), 1)


def add_cell_labels(builder: Builder, paradigm: Paradigm) -> int:
    """A state from which the label of any cell is copied to the end."""
    state, final = builder.state(), builder.state(final=True)
    for label in range(FIRST_LABEL, FIRST_LABEL + len(paradigm.cells)):
        builder.arc(state, label, label, final)
    return state


def rounded(weight: float) -> float:
    """To about a tenth, so that entries of nearly the same weight can share states."""
    return math.exp(round(math.log(max(weight, 1e-12)) * 8) / 8)
