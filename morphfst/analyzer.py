"""The analyzer that programs use.

`Analyzer.load("cs").analyze("ženou")` mends the spelling, finds `žen` + `ou` in the lexicon, and returns
žena in the instrumental before the less frequent verb hnát.
"""

import os
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.lookup import Analysis, Lookups
from morphfst.analysis.restoring import Restorer
from morphfst.grammar.folder import bundled_codes
from morphfst.loading import open_grammar
from morphfst.text.files import FilePath

if TYPE_CHECKING:
    from morphfst.additions.extension import Extension
    from morphfst.analysis.generation import Generators
    from morphfst.grammar.tables import Table
    from morphfst.phrases import Phrases


class Analyzer(Lookups):
    """Analyzes and generates words. It can be shared between threads, and pickled for other processes."""

    def __init__(
        self,
        compiled: CompiledGrammar,
        *,
        lexicon: bool = True,
        guesser: bool = True,
        longest_ending: bool = False,
    ) -> None:
        self.compiled = compiled
        self.settings = {"lexicon": lexicon, "guesser": guesser, "longest_ending": longest_ending}
        self.cascade = compiled.cascade(**self.settings)
        self.data = compiled.data
        self.code = compiled.code
        self.spelling = compiled.spelling
        self.case = compiled.spelling.case
        self.options = compiled.options
        self.tags = compiled.tags
        self.abbreviations = compiled.abbreviations
        self.has_syntactic_words = compiled.has_syntactic_words
        self.bundled = False
        self.added_tables: list[Table] = []
        self.extension: Extension | None = None
        super().__init__(partial(compiled.lookup, self.cascade))

    @classmethod
    def load(
        cls,
        grammar: FilePath,
        *,
        lexicon: bool = True,
        guesser: bool = True,
        longest_ending: bool = False,
        add: FilePath | Iterable[FilePath] | None = None,
    ) -> "Analyzer":
        """`grammar` is a bundled language code, a grammar folder, a compiled file or a model.

        Without `lexicon`, open-class words are only guessed. With `longest_ending`, only the analyses with
        the longest ending are kept. `add` names tables of the user's own words.
        """
        analyzer = cls(open_grammar(grammar), lexicon=lexicon, guesser=guesser, longest_ending=longest_ending)
        analyzer.bundled = os.fspath(grammar).lower() in bundled_codes()
        return analyzer.adding(add) if add else analyzer

    def adding(self, tables: FilePath | Iterable[FilePath], encoding: str = "utf-8") -> "Analyzer":
        """An analyzer that also knows the rows of these tables, which are as in lexicon.tsv or words.tsv."""
        from morphfst.additions.rows import read_tables

        analyzer = Analyzer(self.compiled, **self.settings)
        analyzer.bundled = self.bundled
        analyzer._add([*self.added_tables, *read_tables(tables, encoding)])
        return analyzer

    def _add(self, tables: "list[Table]") -> None:
        """The extension's methods take the place of this object's, so other analyzers pay nothing for it."""
        from morphfst.additions.extension import Extension

        self.added_tables = tables
        self.extension = Extension(self.compiled, self.cascade, self._generate_word, tables)
        Lookups.__init__(self, self.extension.base.new_lookup)
        self.abbreviations |= self.extension.added.abbreviations
        for name in ("analyze", "candidates", "frequency", "_generate_word"):
            setattr(self, name, getattr(self.extension, name.lstrip("_")))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview, name: str = "the grammar", **settings: bool) -> "Analyzer":
        """From a compiled file's contents. `name` is for messages, and `settings` are those of `load`."""
        return cls(CompiledGrammar.open(data, name), **settings)

    def analyze_all(self, words: Iterable[str]) -> list[list[Analysis]]:
        """The analyses of each word."""
        return [self.analyze(word) for word in words]

    def generate(self, lemma: str, features: str = "") -> list[Analysis]:
        """The forms of a lemma that have these features, such as `Case=Loc` or `NOUN Case=Gen`.

        A `+` asks for another syntactic word, as in `Case=Loc + AUX Tense=Past`. Where slots give too many
        forms to list, the likeliest come first.
        """
        return self._phrases.generate(lemma, features)

    def marked_spellings(self, word: str) -> list[str]:
        """The known words, in small letters, that a word typed without diacritics may stand for."""
        key = self.spelling.key(word)
        spellings = Restorer(self.cascade, self.spelling.letters).known_spellings(key, 0)
        return (
            sorted({*spellings, *self.extension.added.marked_spellings(word)})
            if self.extension
            else spellings
        )

    def table(self, name: str) -> "Table | None":
        """One of the grammar's tables, such as `contractions`, if it has it."""
        return self.compiled.table(name)

    @cached_property
    def _phrases(self) -> "Phrases":
        from morphfst.phrases import Phrases

        return Phrases(self._generate_word, self.analyze, self.spelling)

    def _generate_word(self, lemma: str, features: str) -> list[Analysis]:
        return self.generators.generate(lemma, features)

    @cached_property
    def generators(self) -> "Generators":
        """They generate single words, and know nothing of added ones."""
        from morphfst.analysis.generation import Generators

        return Generators(self.compiled, self.cascade)

    def __reduce__(self) -> tuple[Callable[..., "Analyzer"], tuple[Any, ...], dict[str, Any]]:
        restore = partial(Analyzer.from_bytes, bytes(self.data), self.compiled.name, **self.settings)
        return restore, (), {"bundled": self.bundled, "added_tables": self.added_tables}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The compiled base class has one of its own, which expects a tuple."""
        vars(self).update(state)
        if self.added_tables:
            self._add(self.added_tables)
