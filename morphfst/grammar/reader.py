"""A whole grammar, read from its tables and checked."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from morphfst.errors import GrammarError, MorphError
from morphfst.grammar.alphabet import Alphabet, read_alphabet, read_case
from morphfst.grammar.columns import Column, ColumnReader
from morphfst.grammar.compounds import Compounding, read_compounds
from morphfst.grammar.context import read_context_rules
from morphfst.grammar.contractions import read_contractions
from morphfst.grammar.conventions import Conventions
from morphfst.grammar.folder import HEADERS, OPTIONS_FILE, table_paths
from morphfst.grammar.lexicon import Derivation, Entry, EntryReader
from morphfst.grammar.notation import Inventory
from morphfst.grammar.options import check_option
from morphfst.grammar.paradigms import Paradigm, resolve_paradigms
from morphfst.grammar.rules import KnownMarks, Rule, read_rules
from morphfst.grammar.tables import Mistakes, Table, read_table
from morphfst.grammar.words import (
    WORD_TABLES,
    InflectingShape,
    ListedWord,
    Shape,
    read_inflecting_shapes,
    read_shapes,
    read_words,
)
from morphfst.text.files import read_text


class Sources(NamedTuple):
    """A grammar as its files hold it."""

    options: dict[str, Any]
    tables: Mapping[str, Table]

    def table(self, name: str) -> Table:
        return self.tables.get(name, Table(f"{name}.tsv", []))

    @property
    def paradigm_tables(self) -> list[Table]:
        return [table for name, table in self.tables.items() if name.startswith("paradigms/")]


@dataclass(frozen=True)
class Grammar:
    sources: Sources
    inventory: Inventory
    alphabet: Alphabet
    rules: list[Rule]
    paradigms: dict[str, Paradigm]
    entry_reader: EntryReader
    words: list[ListedWord] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    inflecting_shapes: list[InflectingShape] = field(default_factory=list)
    compounds: list[Compounding] = field(default_factory=list)
    derivations: list[Derivation] = field(default_factory=list)
    columns: Mapping[str, Column] = field(default_factory=dict)  # that the paradigms were read from

    @property
    def word_paradigms(self) -> list[Paradigm]:
        """Those that a word can have; the others only continue them."""
        return [paradigm for paradigm in self.paradigms.values() if not paradigm.is_continuation]


def read_sources(folder: str, encoding: str = "utf-8", skip: Iterable[str] = ()) -> Sources:
    """The options and the cells of a folder's tables, but for those named in `skip`."""
    mistakes = Mistakes()
    options, tables = {}, {}
    options_path = os.path.join(folder, OPTIONS_FILE)
    with mistakes.at(options_path):
        options = _read_options(options_path, encoding, mistakes)
    paths = table_paths(folder)
    for name in sorted(paths.keys() - skip):
        try:
            tables[name] = read_table(paths[name], None if encoding == "utf-8" else encoding)
            if tables[name].converted and name in HEADERS:
                tables[name] = tables[name].sparing_converted(*HEADERS[name])
        except MorphError as error:
            mistakes.found[str(error)] = None
    if "letters" not in paths:
        mistakes.add(folder, "letters.tsv is missing")
    mistakes.raise_if_any()
    return Sources({"code": os.path.basename(os.path.abspath(folder))} | options, tables)


def read_grammar(sources: Sources, mistakes: Mistakes) -> Grammar:
    """Leaves out what is mistaken and goes on, so that later steps can add to the same report."""
    inventory = Inventory(sources.options.get("features"))
    letters = sources.table("letters")
    alphabet = None
    with mistakes.at(letters.name):
        case = read_case(sources.table("case"), sources.options.get("code", ""), mistakes)
        alphabet = read_alphabet(letters, sources.table("spelling"), sources.table("rules"), mistakes, case)
    if alphabet is None:
        raise GrammarError(*mistakes.found)

    rules: list[Rule] = []
    with mistakes.at("rules"):
        rules = read_rules(sources.table("rules"), alphabet, mistakes)
    marks = KnownMarks(rules)
    columns = ColumnReader(alphabet, inventory, marks, mistakes).read(sources.paradigm_tables)
    paradigms = resolve_paradigms(columns, mistakes)
    # A paradigm whose tag is mistyped has none, and so looks like a slot.
    sound = {key for key, paradigm in paradigms.items() if not paradigm.is_continuation}
    spoilt = columns.keys() - sound if mistakes.found else set()
    reader = EntryReader(paradigms, alphabet, inventory, marks, spoilt)

    grammar = Grammar(sources, inventory, alphabet, rules, paradigms, reader, columns=columns)
    for name in WORD_TABLES:
        with mistakes.at(name):
            grammar.words.extend(read_words(sources.table(name), alphabet.spelling, inventory, mistakes))
    with mistakes.at("lexicon"):
        grammar.entries.extend(reader.read_lexicon(sources.table("lexicon"), mistakes))
    with mistakes.at("shapes"):
        grammar.shapes.extend(read_shapes(sources.table("shapes"), inventory, mistakes))
        grammar.inflecting_shapes.extend(read_inflecting_shapes(sources.table("shapes"), reader, mistakes))
        if grammar.inflecting_shapes and not sources.options.get("endings_after"):
            mistakes.add(
                sources.table("shapes").name, "rows with a paradigm need endings_after in grammar.toml"
            )
    with mistakes.at("compounds"):
        grammar.compounds.extend(read_compounds(sources.table("compounds"), alphabet, inventory, mistakes))
    with mistakes.at("derivations"):
        grammar.derivations.extend(reader.read_derivations(sources.table("derivations"), mistakes))
    with mistakes.at("contractions"):
        read_contractions(sources.table("contractions"), mistakes, inventory)
    with mistakes.at("context"):
        read_context_rules(sources.table("context"), inventory, mistakes)
    return grammar


def _read_options(path: str, encoding: str, mistakes: Mistakes) -> dict[str, Any]:
    try:
        options = tomllib.loads("".join(read_text(path, encoding)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MorphError(str(error)) from None
    for name, value in options.items():
        with mistakes.at(path):
            check_option(name, value)
            if name == "tokenizer":
                Conventions.of(value)
    return options
