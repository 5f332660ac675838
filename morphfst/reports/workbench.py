"""A compiled grammar together with the tables that it came from."""

import os
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from morphfst import Analysis, Analyzer, Tag
from morphfst.analysis.compiled import Origin
from morphfst.grammar.acquired import AcquiredEntry, read_acquired
from morphfst.grammar.folder import locate, table_paths
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar, read_grammar
from morphfst.grammar.tables import Mistakes, read_table
from morphfst.loading import sources_of
from morphfst.text.files import FilePath
from morphfst.text.spelling import HYPHEN, Spelling, lower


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


def spelling_key(spelling: Spelling, word: str) -> str:
    """The word as the transducers know it."""
    return lower(spelling.fold(spelling.clean(word)))


class Workbench:
    def __init__(self, analyzer: Analyzer, folder: str | None = None) -> None:
        self.analyzer = analyzer
        self.compiled = analyzer.compiled
        self.folder = folder
        self._cell_tags: dict[object, list[Tag | None]] = {}

    @classmethod
    def open(cls, grammar: FilePath, **settings: bool) -> "Workbench":
        path = locate(grammar)
        return cls(Analyzer.load(grammar, **settings), path if os.path.isdir(path) else None)

    @cached_property
    def grammar(self) -> Grammar:
        return read_grammar(sources_of(self.compiled), Mistakes())

    def key(self, word: str) -> str:
        return spelling_key(self.compiled.spelling, word)

    def entries(self, lemma: str) -> list[Entry]:
        """The rows of lexicon.tsv for a lemma, whatever its capitals."""
        return self._entries.get(self.key(lemma), [])

    def cell_tags(self, entry: Entry) -> list[Tag | None]:
        key = entry.paradigm, frozenset(entry.features.items())
        if key not in self._cell_tags:
            self._cell_tags[key] = entry.cell_tags()
        return self._cell_tags[key]

    def paradigm(self, origin: Origin) -> Paradigm:
        return self.grammar.paradigms[origin.paradigm.lower()]

    def lexeme(self, analysis: Analysis) -> Lexeme | None:
        """None for a word of words.tsv, or one known by its shape."""
        origin = self.compiled.origin(analysis.reading)
        if origin and analysis.source in ("acquired", "guesser"):
            return Lexeme(analysis.lemma, self.paradigm(origin), origin.marks)
        entries = self.entries(analysis.lemma) or self.entries(analysis.lemma.rpartition(HYPHEN)[2])
        for entry in sorted(entries, key=lambda entry: entry.lemma != analysis.lemma):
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
        if (entry.paradigm.name, entry.marks) != origin[:2]:
            return False
        tag = self.cell_tags(entry)[origin.cell]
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
            return self._recovered()
        path = table_paths(self.folder).get("acquired")
        return read_acquired(read_table(path), self.grammar, Mistakes())[0] if path else []

    @cached_property
    def attested(self) -> Counter[str]:
        """The tokens of each form in the text that the lexicon was acquired from."""
        tokens: dict[str, float] = defaultdict(float)
        for entry in self.acquired:
            for form, credit in entry.forms.items():
                tokens[form] += credit
        return Counter({form: max(round(count), 1) for form, count in tokens.items()})

    def _recovered(self) -> list[AcquiredEntry]:
        """A compiled file lacks acquired.tsv, but the weights of its attested forms tell the same."""
        forms = self.compiled.attested_forms()
        rarity = self.compiled.contents["acquired"]["rarity"] if forms else 1.0
        found: dict[tuple[str, Paradigm, Marks], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for form in forms:
            for written in (form, form.capitalize()):
                analyses = self.analyzer.analyze(written)
                known = sum(a.probability for a in analyses if a.source != "guesser")
                tokens = self.analyzer.frequency(written) / rarity / (known or 1)
                for analysis in analyses:
                    lexeme = self.lexeme(analysis) if analysis.source == "acquired" else None
                    if lexeme and lexeme.paradigm.capital == (written != form):
                        key = lower(lexeme.lemma), lexeme.paradigm, lexeme.marks
                        found[key][form] += tokens * analysis.probability
        return [AcquiredEntry(*key, rarity * sum(seen.values()), dict(seen)) for key, seen in found.items()]
