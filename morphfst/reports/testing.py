"""Checks a grammar against its own tests.tsv, both ways. Only the tested words are compiled."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from morphfst import Analysis, Analyzer
from morphfst.compiler.build import Compiler
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Sources, read_grammar
from morphfst.grammar.tables import Mistakes
from morphfst.grammar.tests import Expectation, TestedWord, read_tests
from morphfst.reports import slips
from morphfst.reports.firing import FiringFinder, find_stems
from morphfst.text.spelling import lower


class Failure(NamedTuple):
    lemma: str
    expectation: Expectation
    missing: list[str]
    unwanted: list[str]
    unanalysed: list[str]

    def __str__(self) -> str:
        row = self.expectation.row
        differences = [
            *(f"- {form}" for form in self.missing),
            *(f"+ {form}" for form in self.unwanted),
            *(f"? {form} is not analysed back" for form in self.unanalysed),
        ]
        return "\n    ".join(
            [f"{row.file}, row {row.number}: {self.lemma}, {self.expectation.cell}", *differences]
        )


@dataclass
class Outcome:
    cells: int = 0
    failures: list[Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def run_tests(sources: Sources) -> Outcome:
    """Raises GrammarError for mistakes in the tables, a rule's example that does not hold among them."""
    mistakes = Mistakes()
    grammar = read_grammar(sources, mistakes)
    compiler = Compiler(
        replace(grammar, sources=sources._replace(tables={})), mistakes
    )  # no copy of the tables
    compiler.rewriter.check_examples(mistakes)
    words: list[TestedWord] = []
    with mistakes.at("tests"):
        words = read_tests(grammar, mistakes)
    fold = grammar.alphabet.spelling.fold
    lemmas = {lower(fold(word.lemma)) for word in words if not word.entry}
    entries = [entry for entry in grammar.entries if lower(fold(entry.lemma)) in lemmas]
    listed_words = [word for word in grammar.words if lower(fold(word.lemma)) in lemmas]
    supposed_entries = [word.entry for word in words if word.entry]
    stems = find_stems(compiler.inflector, [*supposed_entries, *grammar.entries])
    suspects = [entry for entry in grammar.entries if entry not in stems or _has_idle_exception(entry)]
    listed = Analyzer.from_bytes(compiler.lexicon_only(listed_words, dict.fromkeys(entries + suspects)))
    supposed = Analyzer.from_bytes(compiler.lexicon_only([], supposed_entries))
    mistakes.raise_if_any()

    outcome = Outcome(cells=sum(len(word.expectations) for word in words))
    for word in words:
        outcome.failures += _failures(supposed if word.entry else listed, word)
    tested = {entry.paradigm for entry in entries + supposed_entries}
    finder = FiringFinder(compiler.rewriter)
    for group in (entries + supposed_entries, grammar.entries):  # the few tested words fire most rules
        finder.search({entry: stems[entry] for entry in group})
    outcome.warnings += [
        f"{rule.row.file}, row {rule.row.number}: the rule '{rule.name}' never fires in the tests or lexicon"
        for rule in grammar.rules
        if rule not in finder.found
    ]
    outcome.warnings += slips.unused_switches(grammar, supposed_entries + grammar.entries)
    outcome.warnings += [*slips.ignored_columns(grammar), *slips.repeated_entries(grammar.entries)]
    outcome.warnings += [
        f"{paradigm.place}: no test has this paradigm"
        for paradigm in grammar.paradigms.values()
        if paradigm not in tested and not paradigm.is_continuation
    ]
    return outcome


def _has_idle_exception(entry: Entry) -> bool:
    tags = list(filter(None, entry.cell_tags())) if entry.exceptions else []
    return not all(any(map(exception.cells.matches, tags)) for exception in entry.exceptions)


def _failures(analyzer: Analyzer, word: TestedWord) -> Iterator[Failure]:
    def is_own(analysis: Analysis) -> bool:
        """Another test may give the same lemma another paradigm."""
        origin = analyzer.compiled.origin(analysis.reading)
        return not (word.entry and origin) or origin[:2] == (word.entry.paradigm.name, word.entry.marks)

    table = list(filter(is_own, analyzer.generate(word.lemma)))
    lemmas = {form.lemma for form in table}
    for expectation in word.expectations:
        generated = [form for form in table if expectation.pattern.matches(form.tag)]
        texts = {form.form for form in generated}
        missing = [form for form in expectation.forms if form not in texts]
        standard = {form.form for form in generated if expectation.is_complete and not form.tag.get("Style")}
        unwanted = sorted(standard.difference(expectation.forms) | texts.intersection(expectation.forbidden))
        unanalysed = [
            form
            for form in texts.intersection(expectation.forms)
            if not any(
                a.lemma in lemmas and expectation.pattern.matches(a.tag) for a in analyzer.analyze(form)
            )
        ]
        if missing or unwanted or unanalysed:
            yield Failure(word.lemma, expectation, missing, unwanted, sorted(unanalysed))
