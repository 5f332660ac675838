"""compounds.tsv: the ways to make a word of two others."""

from collections.abc import Iterator
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import Alphabet
from morphfst.grammar.morphotactics import Allowed, Pairs, allowed_by
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.grammar.rules import COPY
from morphfst.grammar.tables import Mistakes, Table, parse_weight, split_list

SIDES = ("first", "last")


class Compounding(NamedTuple):
    """A row, with one of its joints."""

    joint: str
    parts: tuple[tuple[Allowed, ...], ...]  # what each may be; nothing, if it copies the other
    head: int  # 0 or 1
    agree: tuple[str, ...]
    features: Pairs
    weight: float
    row: int


def read_compounds(
    table: Table, alphabet: Alphabet, inventory: Inventory, mistakes: Mistakes
) -> Iterator[Compounding]:
    """A way of compounding for each joint of each row."""

    def part(cell: str) -> tuple[Allowed, ...]:
        items = [] if cell.lower() == COPY else split_list(cell)
        return tuple(allowed_by(TagPattern.parse(item, inventory)) for item in items)

    def joints(cell: str) -> list[str]:
        return [alphabet.spell(alphabet.encode(joint)) for joint in split_list(cell)]

    def side(cell: str) -> int:
        if cell.lower() not in SIDES:
            raise unknown("head", cell, SIDES)
        return SIDES.index(cell.lower())

    def names(cell: str) -> tuple[str, ...]:
        return tuple(inventory.choices(" ".join(f"{name}=none" for name in cell.replace(";", " ").split())))

    for row in table.rows(*SIDES):
        first, last = (mistakes.required(row, column, part) for column in SIDES)
        head = mistakes.optional(row, "head", side, 0 if last == () else 1)
        agree = mistakes.optional(row, "agree", names, ())
        features = mistakes.optional(row, "features", inventory.single, inventory.single(""))
        weight = mistakes.optional(row, "weight", parse_weight, 1.0)
        with mistakes.at(row.place("head")):
            if first is None or last is None:
                continue
            if not (first, last)[head] or (agree and not (first and last)):
                raise MorphError("a part that is a copy can neither be the head nor agree with it")
            for joint in mistakes.optional(row, "joint", joints, [""]):
                yield Compounding(
                    joint, (first, last), head, agree, tuple(features.items()), weight, row.number
                )
