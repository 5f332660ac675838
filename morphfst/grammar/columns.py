"""paradigms/*.tsv as written: one column for each model word, before anything is inherited."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.affixes import Affix, parse_affix
from morphfst.grammar.alphabet import Alphabet, Pattern
from morphfst.grammar.morphotactics import AS_WRITTEN, Condition, allowed_by
from morphfst.grammar.notation import NONE, Features, Inventory, TagPattern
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
SETTING = re.compile(
    "(like|then|before|tag|lemma|capital|marks|prior|tails|stem|separable"
    "|requires|forbids|word|in lemma|new lemma)(?: (.*))?"
)
NO_FEATURES = ("(empty)", "empty")
STOP = "end"
MISSING = (NONE, "-", "–", "—")

CellKey = frozenset[tuple[str, str]]  # a cell's features
Tails = tuple[tuple[Pattern, float], ...]  # how a guessed stem may end, with weights


class Route(NamedTuple):
    """Slots to go through in turn, by their names in lower case."""

    names: tuple[str, ...]
    weight: float


class Link(NamedTuple):
    """What names other columns, blank for `none`, and where it is written."""

    text: str
    place: str

    def routes(self, known: Container[str]) -> list[Route]:
        """`end 9; plural + case` is two routes. What is `known` as a name is never taken apart."""

        def parts(text: str, separators: str) -> list[str]:
            return [text] if text in known else [*filter(None, map(str.strip, re.split(separators, text)))]

        routes = []
        for text in parts(self.text.lower(), "[;|]"):
            weighted = None if text in known else re.fullmatch(r"(.*\S)\s+(\d[\d.,]*)", text)
            if weighted and parts(text, "[+~]")[-1] in known:
                weighted = None
            names = parts(weighted[1] if weighted else text, "[+~]")
            slots = tuple(name for name in names if name != STOP or name in known)
            routes.append(Route(slots, parse_weight(weighted[2]) if weighted else 1.0))
        return routes


class Variant(NamedTuple):
    affix: Affix
    weight: float
    features: Features
    continuation: Link | None
    conditions: tuple[Condition, ...] = ()
    gloss: str = ""


@dataclass
class Column:
    name: str
    file: str
    place: str
    digraphs: tuple[str, ...] = ()  # encoded
    like: Link | None = None
    then: Link | None = None
    before: Link | None = None
    tag: Features | None = None
    lemma: Affix | None = None
    capital: bool | None = None
    marks: tuple[str, ...] | None = None
    prior: float | None = None
    requires: tuple[Condition, ...] | None = None  # empty for `none`, which cancels an inherited row
    forbids: tuple[Condition, ...] | None = None
    word: str | None = None
    in_lemma: str | None = None
    new_lemma: str | None = None
    separable: tuple[str, ...] | None = None
    stems: dict[str, str | None] = field(default_factory=dict)
    tails: dict[tuple[str, ...], Tails] = field(default_factory=dict)
    cells: dict[CellKey, tuple[Variant, ...]] = field(default_factory=dict)
    weights: dict[CellKey, float] = field(default_factory=dict)

    def filled_from(self, model: "Column") -> "Column":
        """With what it leaves blank taken from the column that it is like."""
        own = {name: value for name, value in vars(self).items() if value is not None}
        merged = {name: getattr(model, name) | own[name] for name in ("stems", "tails", "cells", "weights")}
        return replace(model, **own | merged)

    def linked_names(self, known: Container[str]) -> Iterator[str]:
        """Of the columns that it is like or leads to, in lower case."""
        continuations = (variant.continuation for variants in self.cells.values() for variant in variants)
        for link in filter(None, [self.like, self.then, self.before, *continuations]):
            with suppress(MorphError):  # reported when the link is followed
                yield from (name for route in link.routes(known) for name in route.names)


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
        names = {column.name.lower() for column, _ in found}
        linked = {name for column, _ in found for name in column.linked_names(names)}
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
        digraphs = tuple(letter for letter in self.alphabet.letters if len(letter) > 1)
        labels = [(row, self._cell_keys(row)) for row in rows]
        weights: dict[CellKey, set[float | None]] = defaultdict(set)
        for _, keys in labels:
            for key, weight in (keys or {}).items():
                weights[key].add(weight)
        uneven = {key for key in weights if len(weights[key] - {None}) > 1}
        for name in header.cells:
            if column_key(name) not in NOT_PARADIGMS:
                column, mistakes = Column(name, table.name, header.place(name), digraphs), Mistakes()
                for row, keys in labels:
                    with mistakes.at(row.place(name)):
                        self._read_value(column, row, keys, uneven)
                yield column, mistakes

    def _cell_keys(self, row: Row) -> dict[CellKey, float | None] | None:
        """The cells that a row names, with its weight. None for a row such as `like`."""
        label = row.get("cell")
        if SETTING.fullmatch(column_key(label)):
            return None
        weight = self.mistakes.optional(row, "weight", parse_weight, None)
        with self.mistakes.at(row.place("cell")):
            if label.lower() in NO_FEATURES:
                return {frozenset(): weight}
            if label and "=" not in label and sum(map(bool, row.cells)) == 1:
                return {}  # a heading within the table
            return {frozenset(cell.items()): weight for cell in self.inventory.expand(label)}
        return {}

    def _read_value(
        self, column: Column, row: Row, keys: dict[CellKey, float | None] | None, uneven: Container[CellKey]
    ) -> None:
        """The `uneven` cells have rows of different weights, so each weight goes with its row's variants."""
        value, place = row.get(column_key(column.name)), row.place(column.name)
        if keys is None:
            if value:
                self._read_setting(column, column_key(row.get("cell")), value, place)
            return
        if value and not row.get("cell") and sum(map(bool, row.cells)) == 1:
            raise MorphError(f"'{value}' has no 'cell'; write its features there, or (empty) if it has none")
        column.weights |= {
            key: 1.0 if key in uneven else weight for key, weight in keys.items() if weight is not None
        }
        if value:
            texts = [] if value.lower() in MISSING else split_list(value)
            variants = tuple(variant for text in texts for variant in self._variants(text, row, place))
            for key, weight in keys.items():
                factor = weight if key in uneven and weight is not None else 1.0
                weighed = tuple(variant._replace(weight=factor * variant.weight) for variant in variants)
                column.cells[key] = column.cells.get(key, ()) + weighed

    def _read_setting(self, column: Column, label: str, value: str, place: str) -> None:
        setting, marks = SETTING.findall(label)[0]
        is_none = value.lower() in MISSING
        match setting:
            case "like":
                column.like = Link(value, place)
            case "then":
                column.then = Link("" if is_none else value, place)
            case "before":
                column.before = Link("" if is_none else value, place)
            case "requires":
                column.requires = () if is_none else (self._condition(value, wanted=True),)
            case "forbids":
                column.forbids = () if is_none else (self._condition(value, wanted=False),)
            case "word":
                column.word = "" if is_none else value
            case "in lemma":
                answer = "" if is_none else {"yes": AS_WRITTEN, "no": ""}.get(value.lower())
                column.in_lemma = self._letters(value) if answer is None else answer
            case "new lemma":
                column.new_lemma = self._letters(value)
            case "separable":
                prefixes = () if is_none else split_list(value)
                column.separable = tuple(self.alphabet.encode(text.rstrip("~")) for text in prefixes)
            case "stem":
                if not marks or " " in marks:
                    raise MorphError("this row needs the one-word name of its stem, as in 'stem past'")
                column.stems[marks] = None if is_none else self.alphabet.encode(value)
            case "tag":
                column.tag = {}  # so that the column counts as a paradigm even if its tag is wrong
                column.tag = {} if is_none else self.inventory.single(value)
            case "lemma":
                column.lemma = parse_affix(value, self.alphabet)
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

    def _letters(self, text: str) -> str:
        return self.alphabet.spell(self.alphabet.encode(text))

    def _condition(self, text: str, wanted: bool) -> Condition:
        patterns = [TagPattern.parse(item, self.inventory) for item in split_list(text)]
        if not patterns:
            raise MorphError("a condition needs a tag or a feature to look for")
        return Condition(tuple(map(allowed_by, patterns)), wanted)

    def _variants(self, text: str, row: Row, place: str) -> list[Variant]:
        """`affix weight features "gloss" if ... unless ... > slots`, of which only the affix is needed."""
        quoted = re.search(r'(?<=\s)["“„]([^"“”]*)["“”]', text)
        body, _, continuation = (text.replace(quoted[0], "") if quoted else text).partition(">")
        body, *clauses = re.split(r"\s(if|unless)(?:\s|$)", body)
        conditions = tuple(
            self._condition(clause, wanted=word == "if")
            for word, clause in zip(clauses[::2], clauses[1::2], strict=True)
        )
        affix, *rest = body.split() or ["0"]
        if affix[-1] == "," or any(word[0].islower() and "=" not in word for word in rest):
            raise MorphError(f"separate the variants in '{text}' with ';'")
        weight = parse_weight(rest.pop(0)) if rest and rest[0][0].isdigit() else 1.0
        link = Link(continuation.strip(), place) if continuation.strip() else None
        gloss = quoted[1] if quoted else row.get("gloss")
        return [
            Variant(parse_affix(affix, self.alphabet), weight, features, link, conditions, gloss)
            for features in self.inventory.expand(" ".join(rest))
        ]
