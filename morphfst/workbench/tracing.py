"""Follows a word through the rules: `moucha` has the stem `mouch`, and `mouch+ě` becomes `mouše`."""

from collections.abc import Callable, Set
from typing import NamedTuple

from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import acceptor, paths
from morphfst.compiler.rewriting import Rewriter
from morphfst.grammar.lexicon import cell_tags
from morphfst.grammar.paradigms import Cell, underlying_form
from morphfst.grammar.reader import Grammar
from morphfst.tags import Tag
from morphfst.workbench.bench import Lexeme
from morphfst.workbench.layout import row_name


class Form(NamedTuple):
    text: str
    tag: Tag
    cell: Cell
    underlying: str | None  # encoded; None for an exception


def _any_tag(tag: Tag) -> bool:
    return True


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

    def forms(self, lexeme: Lexeme, stem: str, wanted: Callable[[Tag], bool] = _any_tag) -> list[Form]:
        """In the order of the cells."""
        tags = cell_tags(lexeme.paradigm, lexeme.entry.features if lexeme.entry else {})
        cells = [
            (tag, cell) for tag, cell in zip(tags, lexeme.paradigm.cells, strict=True) if tag and wanted(tag)
        ]
        inputs = {underlying_form(stem, cell.affix) for _, cell in cells}
        rules = self.rewriter.active(lexeme.switches)
        results: dict[str, set[str]] = {}
        for underlying, text, _ in paths(self.rewriter.rewrite(acceptor(inputs), rules)):
            results.setdefault(underlying, set()).add(text)
        exceptions = lexeme.entry.exceptions if lexeme.entry else ()
        forms = []
        for tag, cell in cells:
            if replacing := [exception for exception in exceptions if exception.cells.matches(tag)]:
                forms += [Form(text, tag, cell, None) for exception in replacing for text in exception.forms]
            else:
                underlying = underlying_form(stem, cell.affix)
                forms += [Form(text, tag, cell, underlying) for text in sorted(results.get(underlying, ()))]
        return forms

    def table(self, lexeme: Lexeme, wanted: Callable[[Tag], bool] = _any_tag) -> list[Form]:
        """The forms from the lemma's first stem; none if the lemma does not fit the paradigm."""
        return [form for stem in self.stems(lexeme)[:1] for form in self.forms(lexeme, stem, wanted)]

    def history(self, underlying: str, switches: Set[str]) -> list[tuple[str, str]]:
        """The word before the rules, after each one that changes it, and as it is spelled, with labels."""
        lines, forms = [(self.alphabet.show(underlying), "stem and affixes")], [underlying]
        for rule, forms in self.rewriter.trace(underlying, switches):
            label = f"{rule.name} ({row_name(rule.row)})"
            lines.append((" or ".join(map(self.alphabet.show, forms)), label))
        return [*lines, (" or ".join(map(self.alphabet.spell, forms)), "")]
