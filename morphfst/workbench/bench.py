"""A compiled grammar together with the tables that it came from."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Set
from functools import cached_property
from typing import Any, NamedTuple

from morphfst import Analysis, Analyzer
from morphfst.analysis.compiled import Origin
from morphfst.grammar.acquired import AcquiredEntry, entries_attesting, read_acquired
from morphfst.grammar.folder import locate, table_paths
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.morphotactics import END, STEM, Base, Path
from morphfst.grammar.paradigms import Cell, Marks, Paradigm
from morphfst.grammar.reader import Grammar, read_grammar
from morphfst.grammar.tables import Mistakes, Table, read_table
from morphfst.loading import sources_of
from morphfst.text.files import FilePath
from morphfst.text.spelling import HYPHEN

UNLISTED_SOURCES = ("acquired", "guesser")


class Lexeme(NamedTuple):
    """A lemma with its way of inflecting. `entry` is its row of lexicon.tsv, if it has one."""

    lemma: str
    paradigm: Paradigm
    marks: Marks = ()
    entry: Entry | None = None

    @classmethod
    def of(cls, entry: Entry) -> "Lexeme":
        return cls(entry.lemma, entry.paradigm, entry.marks, entry)

    @property
    def switches(self) -> frozenset[str]:
        return self.paradigm.switches.union(self.marks)

    @property
    def model(self) -> str:
        return self.paradigm.name + (f" [{' '.join(self.marks)}]" if self.marks else "")

    def __str__(self) -> str:
        return f"{self.lemma} like {self.model}"


def comes_from(origin: Origin, entry: Entry) -> bool:
    """Whether an analysis has this entry's paradigm and marks."""
    return origin.paradigm == entry.paradigm.name and origin.marks == entry.marks


class Workbench:
    def __init__(self, analyzer: Analyzer, folder: str | None = None) -> None:
        self.analyzer = analyzer
        self.compiled = analyzer.compiled
        self.folder = folder

    @classmethod
    def open(cls, grammar: FilePath, **settings: Any) -> "Workbench":
        path = locate(grammar)
        return cls(Analyzer.load(grammar, **settings), path if os.path.isdir(path) else None)

    @cached_property
    def grammar(self) -> Grammar:
        return read_grammar(sources_of(self.compiled), Mistakes())

    def key(self, word: str) -> str:
        return self.compiled.spelling.key(word)

    def entries(self, lemma: str) -> list[Entry]:
        """The rows of lexicon.tsv for a lemma, whatever its capitals."""
        return self._entries.get(self.key(lemma), [])

    def identity(self, lexeme: Lexeme) -> Lexeme:
        """The same for an entry of either lexicon and for a guess, whatever the lemma's capitals."""
        return Lexeme(self.key(lexeme.lemma), lexeme.paradigm, lexeme.marks)

    def paradigm(self, origin: Origin) -> Paradigm:
        return self.grammar.paradigms[origin.paradigm.lower()]

    def cell(self, origin: Origin) -> Cell:
        """The way through the paradigm's slots."""
        if not origin.morphemes:
            return self.paradigm(origin).every_cell[origin.cell]
        graph = self.compiled.paths.graph
        return Cell.of(graph, Path(Base(STEM, END, ()), END, morphemes=origin.morphemes))

    def lexeme_of(self, lemma: str, origin: Origin) -> Lexeme:
        """Without looking for its entry."""
        return Lexeme(lemma, self.paradigm(origin), origin.marks)

    def lexeme(self, analysis: Analysis) -> Lexeme | None:
        """None for a word of words.tsv, or one known by its shape."""
        origin, lemma = self.compiled.origin(analysis.reading), analysis.entry_lemma
        if origin and analysis.source in UNLISTED_SOURCES:
            return self.lexeme_of(lemma, origin)
        entries = self.entries(lemma) or self.entries(lemma.rpartition(HYPHEN)[2])
        for entry in sorted(entries, key=lambda entry: entry.lemma != lemma):
            if self._gives(entry, analysis, origin):
                return Lexeme.of(entry)
        return None

    def _gives(self, entry: Entry, analysis: Analysis, origin: Origin | None) -> bool:
        if origin is None:
            return any(
                self.key(analysis.form) in map(self.key, exception.forms)
                and exception.cells.matches(analysis.tag)
                for exception in entry.exceptions
            )
        if not comes_from(origin, entry):
            return False
        base = entry.paradigm.base(entry.features)
        if origin.morphemes:
            tag = self.compiled.paths.graph.first_tag(base, origin.morphemes)
        else:
            tag = base.tag(self.cell(origin).features)
        return tag is not None and tag.printed == analysis.tag.printed

    @cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        entries = defaultdict(list)
        for entry in self.grammar.entries:
            entries[self.key(entry.lemma)].append(entry)
        return entries

    @cached_property
    def acquired(self) -> list[AcquiredEntry]:
        if self.folder is None:
            return self._recovered(self.compiled.attested_forms())
        return read_acquired(self._acquired_table(), self.grammar, Mistakes())[0]

    def attested(self, forms: Set[str]) -> Counter[str] | None:
        """The tokens of these forms in the text that the lexicon was acquired from, if there was one."""
        if self.folder is None:
            known = self.compiled.attested_forms()
            if not known:
                return None
            entries = self._recovered(sorted(forms & set(known)))
        else:
            table = self._acquired_table()
            if not any(row.get("forms") for row in table.rows("lemma", "paradigm")):
                return None
            entries = entries_attesting(forms, table, self.grammar)
        tokens: dict[str, float] = defaultdict(float)
        for entry in entries:
            for form in forms & entry.forms.keys():
                tokens[form] += entry.forms[form]
        return Counter({form: max(round(count), 1) for form, count in tokens.items()})

    def _acquired_table(self) -> Table:
        path = self.folder and table_paths(self.folder).get("acquired")
        return read_table(path) if path else Table("acquired.tsv", [])

    def _recovered(self, forms: Collection[str]) -> list[AcquiredEntry]:
        """A compiled file lacks acquired.tsv, but the weights of its attested forms tell the same."""
        rarity = self.compiled.contents["acquired"]["rarity"] if forms else 1.0
        found: dict[tuple[str, Paradigm, Marks], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for form in forms:
            for written in (form, self.analyzer.case.capitalized(form)):
                analyses = self.analyzer.analyze(written)
                known = sum(a.probability for a in analyses if a.source != "guesser")
                tokens = self.analyzer.frequency(written) / rarity / (known or 1)
                for analysis in analyses:
                    lexeme = self.lexeme(analysis) if analysis.source == "acquired" else None
                    if lexeme and lexeme.paradigm.capital == (written != form):
                        key = self.analyzer.case.lower(lexeme.lemma), lexeme.paradigm, lexeme.marks
                        found[key][form] += tokens * analysis.probability
        return [AcquiredEntry(*key, rarity * sum(seen.values()), dict(seen)) for key, seen in found.items()]
