"""Paradigms with all their cells spelled out: `like` is inherited and continuations are followed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.columns import Affix, Column, Link, Tails
from morphfst.grammar.notation import NONE, Features
from morphfst.grammar.tables import Mistakes

MAX_CELLS = 20_000
MAX_DEPTH = 50
ANY_STEM: Tails = (((), 1.0),)

Marks = tuple[str, ...]  # sorted


@dataclass(frozen=True)
class Cell:
    features: Features
    affix: Affix
    weight: float  # the share of the lemma's tokens


@dataclass(frozen=True, eq=False)
class Paradigm:
    name: str
    tag: Features
    cells: tuple[Cell, ...]
    lemma: Affix
    capital: bool
    switches: frozenset[str]  # its own marks, its name, and the names of those that it is like
    prior: float
    tails: Mapping[Marks, Tails]
    file: str
    place: str

    @property
    def is_continuation(self) -> bool:
        return "POS" not in self.tag

    @cached_property
    def inflected_features(self) -> frozenset[str]:
        return frozenset(
            name for cell in self.cells for name, value in cell.features.items() if value != NONE
        )

    @cached_property
    def form_shares(self) -> Mapping[Affix, float]:
        """How a lemma's tokens are spread over its distinct forms. Cells with the same affix make one."""
        shares: dict[Affix, float] = defaultdict(float)
        for cell in self.cells:
            shares[cell.affix] += cell.weight
        return dict(shares)

    def written(self, word: str) -> str:
        """With a capital, if the paradigm's words have one."""
        return word[:1].title() + word[1:] if self.capital else word


def underlying_form(stem: str, affix: Affix) -> str:
    """What the rules see."""
    return (affix.prefix and affix.prefix + PREFIX_BOUNDARY) + stem + SUFFIX_BOUNDARY + affix.suffix


def resolve_paradigms(columns: Mapping[str, Column], mistakes: Mistakes) -> dict[str, Paradigm]:
    """The paradigms by their names in lower case."""
    resolver = _Resolver(columns, mistakes)
    paradigms = {}
    for key, written in columns.items():
        column, lineage = resolver.inherit(written)
        tag = column.tag or {}
        cells = resolver.cells(written, ()) if "POS" in tag or key in resolver.linked else ()
        if "POS" in tag and not cells:
            mistakes.add(written.place, "this paradigm has no cells")
        if cells:
            paradigms[key] = Paradigm(
                name=written.name,
                tag=tag,
                cells=cells,
                lemma=column.lemma or cells[0].affix,
                capital=tag.get("POS") == "PROPN" if column.capital is None else column.capital,
                switches=frozenset([*lineage, *(column.marks or ())]),
                prior=1.0 if column.prior is None else column.prior,
                tails={marks: tails for marks, tails in ({(): ANY_STEM} | column.tails).items() if tails},
                file=written.file,
                place=written.place,
            )
    return paradigms


class _Resolver:
    def __init__(self, columns: Mapping[str, Column], mistakes: Mistakes) -> None:
        self.columns = columns
        self.mistakes = mistakes
        self.linked = {link.name.lower() for column in columns.values() for link in column.links()}
        self.expanded: dict[str, tuple[Cell, ...]] = {}

    def follow(self, link: Link | None, visited: tuple[Column, ...], verb: str) -> Column | None:
        if link is None or not link.name:
            return None
        with self.mistakes.at(link.place):
            target = self.columns.get(link.name.lower())
            if target is None:
                raise unknown("paradigm", link.name, (column.name for column in self.columns.values()))
            if any(target is column for column in visited):
                circle = " > ".join(column.name for column in (*visited, target))
                raise MorphError(f"'{target.name}' ({target.place}) {verb} itself: {circle}")
            if len(visited) >= MAX_DEPTH:
                raise MorphError(f"paradigms may be linked at most {MAX_DEPTH} deep")
            return target
        return None

    def inherit(self, column: Column, heirs: tuple[Column, ...] = ()) -> tuple[Column, list[str]]:
        """The column with its blanks filled, and the names of it and of those that it is like."""
        model = self.follow(column.like, (*heirs, column), "is like")
        if model is None:
            return column, [column.name.lower()]
        inherited, lineage = self.inherit(model, (*heirs, column))
        return column.filled_from(inherited), [column.name.lower(), *lineage]

    def cells(self, written: Column, callers: tuple[Column, ...]) -> tuple[Cell, ...]:
        if written.name not in self.expanded:
            self.expanded[written.name] = ()
            with self.mistakes.at(written.place):
                self.expanded[written.name] = self._expand(self.inherit(written)[0], (*callers, written))
        return self.expanded[written.name]

    def _expand(self, column: Column, callers: tuple[Column, ...]) -> tuple[Cell, ...]:
        cells: list[Cell] = []
        for key, variants in column.cells.items():
            for variant in variants:
                weight = column.weights.get(key, 1.0) * variant.weight
                cell = Cell(dict(key) | dict(variant.features), variant.affix, weight)
                for continued in self._continued(cell, variant.continuation, callers):
                    cells += self._continued(continued, column.then, callers)
                    if len(cells) > MAX_CELLS:
                        raise MorphError(f"a paradigm may have at most {MAX_CELLS:,} cells")
        total = sum(cell.weight for cell in cells)
        return tuple(replace(cell, weight=cell.weight / total) for cell in cells if cell.weight)

    def _continued(self, cell: Cell, link: Link | None, callers: tuple[Column, ...]) -> list[Cell]:
        target = self.follow(link, callers, "continues into")
        if target is None:
            return [cell]
        return [
            Cell(
                {**cell.features, **outer.features},
                cell.affix.inside(outer.affix),
                cell.weight * outer.weight,
            )
            for outer in self.cells(target, callers)
        ]
