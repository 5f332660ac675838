"""contractions.tsv: tokens that are several words. See docs/tokenizing.md.

The row `~(me|te)(lo|la)`, with the words `~ \\1 \\2`, stands for four endings that follow a host word.
"""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.conventions import search_key
from morphfst.grammar.notation import NONE, Inventory, TagPattern
from morphfst.grammar.tables import Mistakes, Row, Table, parse_yes_or_no, split_list

HOST = "~"
MAX_FORMS_IN_ROW = 5000

Change = list[tuple[str, str]]  # what is replaced and by what; `#` is the end of the host


class Neighbours(NamedTuple):
    words: frozenset[str] = frozenset()
    tags: tuple[TagPattern, ...] = ()


class Conditions(NamedTuple):
    """What a row asks of a token."""

    host: tuple[TagPattern, ...]
    changes: list[Change]
    as_written: bool
    guess_from: int | None
    unless_after: Neighbours
    unless_before: Neighbours
    depends_on_neighbours: bool
    may_be_name: bool = False  # set for a token with a capital, which inside a sentence marks a name


class Contraction(NamedTuple):
    words: tuple[str, ...]
    conditions: Conditions


def read_contractions(
    table: Table, mistakes: Mistakes, inventory: Inventory | None = None
) -> dict[str, list[Contraction]]:
    """The rows for each form or ending, with their brackets spelled out. An `inventory` checks the tags."""
    by_form: dict[str, list[Contraction]] = {}
    with mistakes.at(table.name):
        for row in table.rows("form", "words"):
            conditions = _read_conditions(row, mistakes, inventory)
            with mistakes.at(row.place("form")):
                forms = list(_spell_out(search_key(row.require("form"))))
                with mistakes.at(row.place("words")):
                    template = _read_words(row, len(forms[0][1]))
                    for form, choices in forms:
                        words = tuple(template.format(*choices).split())
                        by_form.setdefault(form, []).append(Contraction(words, conditions))
    return by_form


def _spell_out(form: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each form that the brackets allow, with what was chosen in each."""
    parts = [part.split("|") for part in re.split(r"\(([^()]*)\)", form)]
    if re.search(r"[()|]", re.sub(r"\([^()]*\)", "", form)):
        raise MorphError("write alternatives as (a|b), with no brackets inside")
    if re.search(rf"\s|.{HOST}", form):
        raise MorphError(f"a form has no spaces, and '{HOST}' can only begin it")
    if prod(map(len, parts)) > MAX_FORMS_IN_ROW:
        raise MorphError(f"a row may stand for at most {MAX_FORMS_IN_ROW:,} forms")
    for chosen in product(*parts):
        if "".join(chosen) in ("", HOST):
            raise MorphError("the form needs at least one letter")
        yield "".join(chosen), chosen[1::2]


def _read_words(row: Row, brackets: int) -> str:
    """The words as a format string, with a field for each bracket."""
    words = search_key(row.require("words"))
    if len(words.split()) < 2:
        raise MorphError("a contraction is two or more words, separated by spaces")
    if words.count(HOST) != row.get("form").count(HOST):
        raise MorphError(f"'{HOST}' must stand once in both the form and its words, or in neither")
    for number in re.findall(r"\\(\d?)", words):
        if not number or not 1 <= int(number) <= brackets:
            raise MorphError(f"'\\{number}' names no bracket of the form")
    words = words.replace("{", "{{").replace("}", "}}")
    return re.sub(r"\\(\d)", lambda match: f"{{{int(match[1]) - 1}}}", words)


def _read_conditions(row: Row, mistakes: Mistakes, inventory: Inventory | None) -> Conditions:
    def tags(cell: str) -> tuple[TagPattern, ...]:
        return tuple(TagPattern.parse(item, inventory) for item in split_list(cell))

    def changes(cell: str) -> list[Change]:
        return [_read_change(item) for item in split_list(cell)] or [[]]

    def neighbours(cell: str) -> Neighbours:
        return _read_neighbours(cell, inventory)

    for column in ("host", "change", "guess from"):
        if row.get(column) and HOST not in row.get("form"):
            mistakes.add(row.place(column), f"only a form with '{HOST}' has a host")
    return Conditions(
        host=mistakes.optional(row, "host", tags, ()),
        changes=mistakes.optional(row, "change", changes, changes("")),
        as_written=mistakes.optional(row, "as written", parse_yes_or_no, False),
        guess_from=mistakes.optional(row, "guess from", _read_length, None),
        unless_after=mistakes.optional(row, "unless after", neighbours, Neighbours()),
        unless_before=mistakes.optional(row, "unless before", neighbours, Neighbours()),
        depends_on_neighbours=bool(row.get("unless after") or row.get("unless before")),
    )


def _read_length(cell: str) -> int:
    if not cell.isdecimal() or len(cell) > 9:
        raise MorphError(f"'{cell}' is not a number of letters")
    return int(cell)


def _read_change(item: str) -> Change:
    if item.lower() == NONE:
        return []
    change = []
    for step in search_key(item).split(","):
        match = re.fullmatch(r"\s*([^\s>#]+#?)\s*>\s*([^\s>#]+)\s*", step)
        if not match:
            raise MorphError(f"'{step.strip()}' is not a change such as 'á > a'")
        change.append((match[1], "" if match[2] == "0" else match[2]))
    return change


def _read_neighbours(cell: str, inventory: Inventory | None) -> Neighbours:
    items = split_list(cell)
    tags = [item for item in items if re.match(r"[A-Z]{3}|\w+=", item)]
    words = frozenset(search_key(item) for item in items if item not in tags)
    return Neighbours(words, tuple(TagPattern.parse(item, inventory) for item in tags))
