"""Compiles a grammar folder. Each part is cached in the folder, and rebuilt only if its tables changed."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from morphfst import storage
from morphfst.analysis.compiled import FORMAT
from morphfst.compiler.acquired import build_acquired, lexicon_beside
from morphfst.compiler.guesser import build_guesser
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.lexicon import build_lexicon
from morphfst.compiler.linking import link
from morphfst.compiler.rewriting import Rewriter
from morphfst.compiler.shapes import build_shapes
from morphfst.errors import MorphError
from morphfst.grammar.acquired import AcquiredEntry, read_acquired
from morphfst.grammar.folder import BUILD_FOLDER, OPTIONS_FILE, checksums, compiler_checksum, table_paths
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Grammar, read_grammar, read_sources
from morphfst.grammar.tables import Mistakes, read_table
from morphfst.grammar.words import ListedWord
from morphfst.storage import Contents
from morphfst.text.files import read_bytes, write_bytes

INFLECTION_SOURCES = (OPTIONS_FILE, "letters", "case", "spelling", "rules", "paradigms/")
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
        part = build_lexicon(self.grammar, self.inflector, words, entries, {}, self.mistakes)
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

    def compile(self) -> bytes:
        grammar, inflector = self.grammar, self.compiler.inflector
        self.compiler.rewriter.check_examples(self.mistakes)
        parts = {"lexicon": self._part("lexicon", self._sums(*LEXICON_SOURCES), self._lexicon)}
        self.mistakes.raise_if_any()
        parts["guesser"] = self._part("guesser", {}, lambda: build_guesser(grammar, inflector))
        if grammar.inflecting_shapes:
            parts["shapes"] = self._part(
                "shapes", self._sums("shapes"), lambda: self.compiler.shapes["shapes"]
            )
        if "acquired" in self.checksums and (overruled := parts["lexicon"]["overruled"]) is not None:
            depends = self._sums("acquired") | {"overruled": overruled}
            parts["acquired"] = self._part(
                "acquired", depends, lambda: build_acquired(self.acquired, inflector, set(overruled))
            )
        return link(grammar, parts, {"sources": self.checksums, "compiler": self.made_by})

    @cached_property
    def acquired(self) -> list[AcquiredEntry]:
        path = table_paths(self.folder).get("acquired")
        if path is None:
            return []
        entries, stale = read_acquired(read_table(path), self.grammar, self.mistakes)
        if stale:
            self.report(
                f"{path}: {stale} rows name a paradigm or mark that is gone; run `morphfst acquire` again"
            )
        return entries

    def _lexicon(self) -> Contents:
        return lexicon_beside(self.acquired, self.grammar, self.compiler.inflector, self.mistakes)

    def _sums(self, *names: str) -> Contents:
        return {name: checksum for name, checksum in self.checksums.items() if name.startswith(names)}

    def _part(self, name: str, depends: Mapping[str, object], build: Callable[[], Contents]) -> Contents:
        key = {**self._sums(*INFLECTION_SOURCES), **depends, "compiler": self.made_by}
        path = os.path.join(self.folder, BUILD_FOLDER, f"{name}.part")
        with suppress(MorphError):
            cached: Contents = storage.unpack("part", FORMAT, read_bytes(path), path, dict)
            if cached.get("key") == key:
                return cached
        part = build() | {"key": key}
        if not self.mistakes.found:
            with suppress(MorphError, OSError):  # a folder that cannot be written only loses its cache
                os.makedirs(os.path.dirname(path), exist_ok=True)
                write_bytes(path, storage.pack("part", FORMAT, part))
        return part
