"""paradigms/*.tsv as written: one column for each model word, before anything is inherited."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY, Alphabet, Pattern
from morphfst.grammar.notation import NONE, Features, Inventory
from morphfst.grammar.rules import KnownMarks
from morphfst.grammar.tables import (
    NOTE_COLUMNS,
    Mistakes,
    Row,
    Table,
    column_key,
    parse_weight,
    parse_yes_or_no,
    split_list,
)

NOT_PARADIGMS = ("cell", "weight", "gloss", *NOTE_COLUMNS)
SETTINGS = ("like", "then", "tag", "lemma", "capital", "marks", "prior", "tails")
MISSING = (NONE, "-", "–", "—")

CellKey = frozenset[tuple[str, str]]  # a cell's features
Tails = tuple[tuple[Pattern, float], ...]  # how a guessed stem may end, with weights


class Affix(NamedTuple):
    prefix: str
    suffix: str

    def inside(self, outer: "Affix") -> "Affix":
        return Affix(
            PREFIX_BOUNDARY.join(filter(None, [outer.prefix, self.prefix])),
            SUFFIX_BOUNDARY.join(filter(None, [self.suffix, outer.suffix])),
        )


class Link(NamedTuple):
    """The name of another paradigm, blank for `none`, and where it is written."""

    name: str
    place: str


class Variant(NamedTuple):
    affix: Affix
    weight: float
    features: Features
    continuation: Link | None


@dataclass
class Column:
    name: str
    file: str
    place: str
    like: Link | None = None
    then: Link | None = None
    tag: Features | None = None
    lemma: Affix | None = None
    capital: bool | None = None
    marks: tuple[str, ...] | None = None
    prior: float | None = None
    tails: dict[tuple[str, ...], Tails] = field(default_factory=dict)
    cells: dict[CellKey, tuple[Variant, ...]] = field(default_factory=dict)
    weights: dict[CellKey, float] = field(default_factory=dict)

    def filled_from(self, model: "Column") -> "Column":
        """With what it leaves blank taken from the column that it is like."""
        own = {name: value for name, value in vars(self).items() if value is not None}
        merged = {name: getattr(model, name) | own[name] for name in ("tails", "cells", "weights")}
        return replace(model, **own | merged)

    def links(self) -> Iterator[Link]:
        continuations = (variant.continuation for variants in self.cells.values() for variant in variants)
        return filter(None, [self.like, self.then, *continuations])


class ColumnReader:
    def __init__(self, alphabet: Alphabet, inventory: Inventory, known_marks: KnownMarks, mistakes: Mistakes):
        self.alphabet = alphabet
        self.inventory = inventory
        self.known_marks = known_marks
        self.mistakes = mistakes

    def read(self, tables: Iterable[Table]) -> dict[str, Column]:
        """The columns that are paradigms, by their names in lower case."""
        found: list[tuple[Column, Mistakes]] = []
        for table in tables:
            with self.mistakes.at(table.name):
                found += self._read_table(table)
        linked = {link.name.lower() for column, _ in found for link in column.links()}
        columns: dict[str, Column] = {}
        for column, mistakes in found:
            key = column.name.lower()
            # A column that has no tag or model, and that nothing leads to, holds the writer's own notes.
            if column.tag is not None or column.like or key in linked:
                self.mistakes.include(mistakes)
                if key in columns:
                    self.mistakes.add(column.place, f"this paradigm is also defined in {columns[key].place}")
                columns.setdefault(key, column)
        return columns

    def _read_table(self, table: Table) -> Iterator[tuple[Column, Mistakes]]:
        rows = list(table.rows("cell"))
        if not rows:
            return
        header = table.header("cell")
        labels = [(row, self._cell_keys(row)) for row in rows]
        for name in header.cells:
            if column_key(name) not in NOT_PARADIGMS:
                column, mistakes = Column(name, table.name, header.place(name)), Mistakes()
                for row, keys in labels:
                    with mistakes.at(row.place(name)):
                        self._read_value(column, row, keys)
                yield column, mistakes

    def _cell_keys(self, row: Row) -> dict[CellKey, float | None] | None:
        """The cells that a row names, with its weight. None for a row such as `like`."""
        label = row.get("cell")
        if label.lower().partition(" ")[0] in SETTINGS:
            return None
        weight = self.mistakes.optional(row, "weight", parse_weight, None)
        with self.mistakes.at(row.place("cell")):
            if "=" not in label and sum(map(bool, row.cells)) == 1:
                return {}  # a heading within the table
            return {frozenset(cell.items()): weight for cell in self.inventory.expand(label)}
        return {}

    def _read_value(self, column: Column, row: Row, keys: dict[CellKey, float | None] | None) -> None:
        value, place = row.get(column_key(column.name)), row.place(column.name)
        if keys is None:
            if value:
                self._read_setting(column, row.get("cell").lower(), value, place)
            return
        column.weights |= {key: weight for key, weight in keys.items() if weight is not None}
        if value:
            texts = [] if value.lower() in MISSING else split_list(value)
            variants = tuple(variant for text in texts for variant in self._variants(text, place))
            for key in keys:
                column.cells[key] = column.cells.get(key, ()) + variants

    def _read_setting(self, column: Column, label: str, value: str, place: str) -> None:
        setting, _, marks = label.partition(" ")
        is_none = value.lower() in MISSING
        match setting:
            case "like":
                column.like = Link(value, place)
            case "then":
                column.then = Link("" if is_none else value, place)
            case "tag":
                column.tag = {}  # so that the column counts as a paradigm even if its tag is wrong
                column.tag = {} if is_none else self.inventory.single(value)
            case "lemma":
                column.lemma = self._affix(value)
            case "capital":
                column.capital = parse_yes_or_no(value)
            case "marks":
                column.marks = () if is_none else self.known_marks.parse(value)
            case "prior":
                column.prior = parse_weight(value)
            case "tails":
                column.tails[self.known_marks.parse(marks)] = (
                    () if is_none else tuple(map(self._tail, split_list(value)))
                )

    def _tail(self, text: str) -> tuple[Pattern, float]:
        pattern, _, last = text.rpartition(" ")
        if last[0].isdigit():
            return self.alphabet.pattern(pattern), parse_weight(last)
        return self.alphabet.pattern(text), 1.0

    def _variants(self, text: str, place: str) -> list[Variant]:
        body, _, continuation = text.partition(">")
        affix, *rest = body.split() or ["0"]
        if affix[-1] == "," or any(word[0].islower() and "=" not in word for word in rest):
            raise MorphError(f"separate the variants in '{text}' with ';'")
        weight = parse_weight(rest.pop(0)) if rest and rest[0][0].isdigit() else 1.0
        link = Link(continuation.strip(), place) if continuation.strip() else None
        return [
            Variant(self._affix(affix), weight, features, link)
            for features in self.inventory.expand(" ".join(rest))
        ]

    def _affix(self, text: str) -> Affix:
        prefix, _, suffix = text.rpartition("~")
        return Affix(self.alphabet.encode(prefix), self.alphabet.encode(suffix))
