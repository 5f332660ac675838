"""Follows a word through the rules: `moucha` has the stem `mouch`, and `mouch+ě` becomes `mouše`."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import acceptor, paths
from morphfst.compiler.rewriting import Rewriter
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.paradigms import Cell
from morphfst.grammar.reader import Grammar
from morphfst.grammar.searching import ANY_TAG
from morphfst.tags import Tag
from morphfst.workbench.bench import Lexeme
from morphfst.workbench.layout import row_name


class Form(NamedTuple):
    text: str
    tag: Tag
    cell: Cell
    underlying: str | None  # encoded; None for an exception


class Tracer:
    def __init__(self, inflector: Inflector) -> None:
        self.inflector = inflector
        self.rewriter = inflector.rewriter
        self.alphabet = inflector.alphabet

    @classmethod
    def of(cls, grammar: Grammar) -> "Tracer":
        return cls(Inflector(Rewriter(grammar.alphabet, grammar.rules)))

    def stems(self, lexeme: Lexeme) -> list[str]:
        """Every stem that gives the lemma. The first is the one that a lexicon would take."""
        if lexeme.entry and lexeme.entry.stem is not None:
            return [lexeme.entry.stem]
        key = self.alphabet.spelling.key(lexeme.lemma)
        chosen = self.inflector.stems(lexeme.paradigm, lexeme.marks, [key]).values()
        others = paths(self.inflector.lemmas(lexeme.paradigm, lexeme.marks) @ acceptor([key]))
        return list(dict.fromkeys([*chosen, *sorted(stem for stem, _, _ in others)]))

    def forms(self, lexeme: Lexeme, stem: str, wanted: TagPattern = ANY_TAG) -> list[Form]:
        """In the order of the cells; of a paradigm that is a graph, the likeliest."""
        cells = lexeme.paradigm.matching(lexeme.entry.features if lexeme.entry else {}, wanted)
        return self.forms_of(lexeme, stem, cells)

    def forms_of(self, lexeme: Lexeme, stem: str, cells: Sequence[tuple[Tag, Cell]]) -> list[Form]:
        """The forms that these cells have."""
        named = lexeme.entry.stems if lexeme.entry else {}
        inputs = [lexeme.paradigm.underlying(stem, named, cell.affix) for _, cell in cells]
        rules = self.rewriter.active(lexeme.switches)
        results: dict[str, set[str]] = {}
        for source, text, _ in paths(self.rewriter.rewrite(acceptor(filter(None, inputs)), rules)):
            results.setdefault(source, set()).add(text)
        exceptions = lexeme.entry.exceptions if lexeme.entry else ()
        forms = []
        for (tag, cell), underlying in zip(cells, inputs, strict=True):
            if replacing := [exception for exception in exceptions if exception.cells.matches(tag)]:
                forms += [Form(text, tag, cell, None) for exception in replacing for text in exception.forms]
            else:
                forms += [Form(text, tag, cell, underlying) for text in sorted(results.get(underlying, ()))]
        return forms

    def table(self, lexeme: Lexeme, wanted: TagPattern = ANY_TAG) -> list[Form]:
        """The forms from the lemma's first stem; none if the lemma does not fit the paradigm."""
        return [form for stem in self.stems(lexeme)[:1] for form in self.forms(lexeme, stem, wanted)]

    def history(self, underlying: str, switches: Set[str]) -> list[tuple[str, str]]:
        """The word before the rules, after each one that changes it, and as it is spelled, with labels."""
        lines, forms = [(self.alphabet.show(underlying), "stem and affixes")], [underlying]
        for rule, forms in self.rewriter.trace(underlying, switches):
            label = f"{rule.name} ({row_name(rule.row)})"
            lines.append((" or ".join(map(self.alphabet.show, forms)), label))
        return [*lines, (" or ".join(map(self.alphabet.spell, forms)), "")]
