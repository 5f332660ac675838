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
from morphfst.grammar.folder import bundled_codes
from morphfst.loading import open_grammar
from morphfst.text.files import FilePath

if TYPE_CHECKING:
    from morphfst.analysis.generation import Generators
    from morphfst.grammar.tables import Table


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
        self.bundled = False
        super().__init__(partial(compiled.lookup, self.cascade))

    @classmethod
    def load(
        cls, grammar: FilePath, *, lexicon: bool = True, guesser: bool = True, longest_ending: bool = False
    ) -> "Analyzer":
        """`grammar` is a bundled language code, a grammar folder or a compiled file.

        Without `lexicon`, open-class words are only guessed. With `longest_ending`, only the analyses with
        the longest ending are kept.
        """
        analyzer = cls(open_grammar(grammar), lexicon=lexicon, guesser=guesser, longest_ending=longest_ending)
        analyzer.bundled = os.fspath(grammar).lower() in bundled_codes()
        return analyzer

    @classmethod
    def from_bytes(cls, data: bytes | memoryview, name: str = "the grammar", **settings: bool) -> "Analyzer":
        return cls(CompiledGrammar.open(data, name), **settings)

    def analyze_all(self, words: Iterable[str]) -> list[list[Analysis]]:
        return [self.analyze(word) for word in words]

    def generate(self, lemma: str, features: str = "") -> list[Analysis]:
        """The forms of a lemma that have these features, such as `Case=Loc` or `NOUN Case=Gen`."""
        return self._generators.generate(lemma, features)

    def table(self, name: str) -> "Table | None":
        return self.compiled.table(name)

    @cached_property
    def _generators(self) -> "Generators":
        from morphfst.analysis.generation import Generators

        return Generators(self.compiled, self.cascade)

    def __reduce__(self) -> tuple[Callable[..., "Analyzer"], tuple[Any, ...], dict[str, bool]]:
        restore = partial(Analyzer.from_bytes, bytes(self.data), self.compiled.name, **self.settings)
        return restore, (), {"bundled": self.bundled}

    def __setstate__(self, state: dict[str, bool]) -> None:
        """The compiled base class has one of its own, which expects a tuple."""
        vars(self).update(state)
