"""tests.tsv: tables of real words, against which the grammar is checked."""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.alphabet import checked_word
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.notation import NONE, TagPattern, format_features
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes, Row


class Expectation(NamedTuple):
    cell: str
    patterns: list[TagPattern]  # one for each syntactic word
    forms: list[str]
    forbidden: list[str]
    is_complete: bool  # if only forbidden forms are given, any others may be produced
    row: Row


@dataclass
class TestedWord:
    lemma: str
    entry: Entry | None  # None for a word that the grammar lists itself
    expectations: list[Expectation] = field(default_factory=list)


def read_tests(grammar: Grammar, mistakes: Mistakes) -> list[TestedWord]:
    """The tested words. A row with no lemma continues the word above it."""
    words: list[TestedWord] = []
    for row in grammar.sources.table("tests").rows("lemma", "cells", "forms"):
        if row.get("lemma"):
            entries = grammar.entry_reader.entries(row, mistakes) if row.get("paradigm") else []
            words.append(TestedWord(row.get("lemma"), entries[0] if entries else None))
        elif not words:
            mistakes.add(row.place("lemma"), "the first row needs a lemma")
            continue
        with mistakes.at(row.place("cells")):
            choices = (
                map(format_features, grammar.inventory.expand(word)) for word in row.get("cells").split("+")
            )
            cells = list(map(" + ".join, product(*choices)))
            with mistakes.at(row.place("forms")):
                words[-1].expectations += _expectations(grammar, row, cells)
    return words


def _expectations(grammar: Grammar, row: Row, cells: list[str]) -> list[Expectation]:
    items = row.require("forms").split()
    if len(items) != len(cells):
        raise MorphError(f"there are {len(items)} items for {len(cells)} cells")
    spelling = grammar.alphabet.spelling
    expectations = []
    for cell, item in zip(cells, items, strict=True):
        written = [spelling.fold(checked_word(form, spelling)) for form in item.split("/") if form != NONE]
        forms = [form for form in written if not form.startswith("*")]
        forbidden = [form[1:] for form in written if form.startswith("*")]
        patterns = [TagPattern.parse(word, grammar.inventory) for word in cell.split("+")]
        expectations.append(Expectation(cell, patterns, forms, forbidden, bool(forms) or not forbidden, row))
    return expectations
