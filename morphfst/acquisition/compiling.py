"""The grammars that acquisition compiles in memory. They share the guesser, which is built once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from morphfst.acquisition.hypotheses import UNGUESSED
from morphfst.compiler.acquired import build_acquired, lexicon_beside
from morphfst.compiler.build import Compiler
from morphfst.compiler.guesser import build_guesser
from morphfst.compiler.linking import link
from morphfst.grammar.acquired import AcquiredEntry, acquired_rows
from morphfst.grammar.paradigms import ANY_STEM, Marks, Paradigm
from morphfst.grammar.tables import Table
from morphfst.storage import Contents
from morphfst.tags import OPEN_CLASSES

UNGUESSED_PRIOR = 1e-4  # as a share of all priors: only a dictionary's forms or the text can outweigh it


class LexiconCompiler(Compiler):
    def with_acquired(
        self,
        entries: Sequence[AcquiredEntry] = (),
        provenance: Contents | None = None,
        keeps_table: bool = False,
    ) -> bytes:
        """What the folder would compile to with these entries as its acquired.tsv."""
        grammar, parts = self.grammar, self._parts(entries)
        if entries:
            parts["acquired"] = build_acquired(entries, self.inflector, set(parts["lexicon"]["overruled"]))
        if keeps_table:
            table = Table("acquired.tsv", acquired_rows(entries, grammar.alphabet.spelling.case))
            sources = grammar.sources._replace(tables={**grammar.sources.tables, "acquired": table})
            grammar = replace(grammar, sources=sources)
        return link(grammar, parts, provenance or {})

    def with_unguessed(self) -> bytes:
        """With a second guesser, for what the first leaves out."""
        unguessed = build_guesser(replace(self.grammar, paradigms=self.unguessed_paradigms), self.inflector)
        return link(self.grammar, self._parts(()) | {UNGUESSED: unguessed}, {})

    @cached_property
    def unguessed_paradigms(self) -> dict[str, Paradigm]:
        """The open-class ones that are never guessed, or not with some of the marks that lexicon.tsv has."""
        grammar = self.grammar
        marks: dict[Paradigm, set[Marks]] = defaultdict(lambda: {()})
        for entry in grammar.entries:
            marks[entry.paradigm].add(entry.marks)
        prior = UNGUESSED_PRIOR * (sum(paradigm.prior for paradigm in grammar.word_paradigms) or 1.0)
        paradigms = {}
        for paradigm in grammar.word_paradigms:
            tails = dict.fromkeys(sorted(marks[paradigm]), ANY_STEM) | dict(paradigm.tails)
            tails = {key: tails[key] for key in tails if not (paradigm.prior and key in paradigm.tails)}
            if tails and paradigm.tag["POS"] in OPEN_CLASSES:
                paradigms[paradigm.name] = replace(paradigm, prior=prior, tails=tails)
        return paradigms

    def _parts(self, entries: Sequence[AcquiredEntry]) -> dict[str, Contents]:
        lexicon = lexicon_beside(entries, self.grammar, self.inflector, self.mistakes)
        self.mistakes.raise_if_any()
        return {"lexicon": lexicon, "guesser": self._guesser, **self.shapes}

    @cached_property
    def _guesser(self) -> Contents:
        return build_guesser(self.grammar, self.inflector)
