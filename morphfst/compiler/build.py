"""Compiles a grammar folder. Each part is cached in the folder, and rebuilt only if its tables changed."""

from collections.abc import Callable, Iterable
from functools import cached_property

from morphfst.compiler.acquired import (
    acquired_forms,
    acquired_part,
    lexicon_among,
    weigh_entries,
    weigh_evidence,
)
from morphfst.compiler.caching import Cache, ClassCache
from morphfst.compiler.guesser import build_guesser
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.lexicon import build_lexicon
from morphfst.compiler.linking import link
from morphfst.compiler.part_builder import category_key
from morphfst.compiler.rewriting import Rewriter
from morphfst.compiler.shapes import build_shapes
from morphfst.grammar.acquired import read_acquired
from morphfst.grammar.folder import OPTIONS_FILE, checksums, compiler_checksum, table_paths
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Grammar, read_grammar, read_sources
from morphfst.grammar.tables import Mistakes, read_table
from morphfst.grammar.words import ListedWord
from morphfst.storage import Contents

LETTER_SOURCES = (OPTIONS_FILE, "letters", "case", "spelling")
INFLECTION_SOURCES = (*LETTER_SOURCES, "rules", "paradigms/")
LEXICON_SOURCES = ("words", "top", "lexicon", "shapes", "acquired")


class Compiler:
    """A grammar whose rules are ready to be applied. Its mistakes gather in `mistakes`."""

    def __init__(self, grammar: Grammar, mistakes: Mistakes) -> None:
        self.grammar = grammar
        self.mistakes = mistakes
        self.rewriter = Rewriter(grammar.alphabet, grammar.rules)
        self.inflector = Inflector(self.rewriter)

    def lexicon_only(self, words: Iterable[ListedWord], entries: Iterable[Entry]) -> bytes:
        """A compiled grammar that knows these words and no others."""
        part = build_lexicon(self.grammar, ClassCache(self.inflector), words, entries, {}, self.mistakes)
        return link(self.grammar, {"lexicon": part} | self.shapes, {})

    @cached_property
    def shapes(self) -> dict[str, Contents]:
        """The part for shapes that take endings, if there are any."""
        rows = self.grammar.inflecting_shapes
        return {"shapes": build_shapes(rows, self.inflector)} if rows else {}


class Build:
    def __init__(
        self, folder: str, encoding: str = "utf-8", report: Callable[[str], None] | None = None
    ) -> None:
        """`report` is told what is worth knowing but is no mistake."""
        self.folder = folder
        self.report = report or (lambda message: None)
        self.checksums = checksums(folder)
        self.made_by = [compiler_checksum(), encoding]
        self.mistakes = Mistakes()
        self.grammar = read_grammar(read_sources(folder, encoding, skip=["acquired"]), self.mistakes)
        self.compiler = Compiler(self.grammar, self.mistakes)
        self.cache = Cache(folder, self.made_by, self.mistakes)

    def compile(self) -> bytes:
        grammar, inflector = self.grammar, self.compiler.inflector
        inflection, letters = self._sums(*INFLECTION_SOURCES), self._sums(*LETTER_SOURCES)
        self.cache.part("examples", letters | self._sums("rules"), self._check_examples)
        parts = {
            "lexicon": self.cache.part("lexicon", inflection | self._sums(*LEXICON_SOURCES), self._lexicon)
        }
        self.mistakes.raise_if_any()
        parts["guesser"] = self.cache.part("guesser", inflection, lambda: build_guesser(grammar, inflector))
        if grammar.inflecting_shapes:
            parts["shapes"] = self.cache.part(
                "shapes", inflection | self._sums("shapes"), lambda: self.compiler.shapes["shapes"]
            )
        if (overruled := parts["lexicon"]["overruled"]) is not None:
            depends = inflection | self._sums("acquired")

            def acquired() -> Contents:
                evidence = self._evidence
                forms = self.cache.part(
                    "forms", depends, lambda: acquired_forms(evidence, grammar.paradigms, inflector)
                )
                return acquired_part(evidence, forms, overruled)

            parts["acquired"] = self.cache.part("acquired", depends | {"overruled": overruled}, acquired)
        return link(grammar, parts, {"sources": self.checksums, "compiler": self.made_by})

    def _check_examples(self) -> Contents:
        self.compiler.rewriter.check_examples(self.mistakes)
        return {}

    @cached_property
    def _evidence(self) -> Contents:
        """Few edits of rules or paradigms change what the rows of the acquired lexicon say."""
        depends = self._sums(*LETTER_SOURCES, "acquired")
        evidence = self.cache.read("evidence", depends)
        if evidence is None or evidence["relies_on"] != self._relied_on(evidence):
            path = table_paths(self.folder)["acquired"]
            entries, stale = read_acquired(read_table(path), self.grammar, self.mistakes)
            evidence = weigh_evidence(entries, self.grammar.alphabet) | {"stale": stale}
            evidence["relies_on"] = self._relied_on(evidence)
            self.cache.write("evidence", depends, evidence)
            if stale:
                self.report(
                    f"{path}: {stale} rows name a paradigm or mark that is gone; run `morphfst acquire` again"
                )
        return evidence

    def _relied_on(self, evidence: Contents) -> list[object]:
        """What the evidence took from the paradigms and marks. Any new one may bring a stale row back."""
        names = {name for names in evidence["class_names"] for name in names}
        spell, marks = self.grammar.alphabet.spell, self.grammar.entry_reader.known_marks.names
        paradigms = [
            [paradigm.name, category_key(paradigm), spell(paradigm.lemma.suffix)]
            for paradigm in self.grammar.word_paradigms
            if evidence["stale"] or paradigm.name.lower() in names
        ]
        return [paradigms, sorted(marks if evidence["stale"] else marks & names)]

    def _lexicon(self) -> Contents:
        depends = self._sums(*INFLECTION_SOURCES)
        classes = ClassCache(self.compiler.inflector, self.cache.read("classes", depends))
        evidence = self._evidence if "acquired" in self.checksums else weigh_entries([])
        part = lexicon_among(evidence, self.grammar, classes, self.mistakes)
        if classes.used.keys() != classes.known.keys():
            self.cache.write("classes", depends, classes.used)
        return part

    def _sums(self, *names: str) -> Contents:
        return {name: checksum for name, checksum in self.checksums.items() if name.startswith(names)}
