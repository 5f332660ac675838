"""Checks a grammar against its own tests.tsv, both ways. Only the tested words are compiled."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from morphfst import Analysis, Analyzer, GrammarError
from morphfst.compiler.build import Compiler
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.reader import Grammar, Sources, read_grammar
from morphfst.grammar.searching import words_fit
from morphfst.grammar.tables import Mistakes
from morphfst.grammar.tests import Expectation, TestedWord, read_tests
from morphfst.grammar.words import ListedWord
from morphfst.workbench import slips
from morphfst.workbench.bench import Lexeme, comes_from
from morphfst.workbench.firing import FiringFinder, find_stems
from morphfst.workbench.layout import aligned, row_name
from morphfst.workbench.tracing import Tracer

TRACED_FAILURES = 30
LIKELY_FORMS = 20  # of a paradigm that is a graph, among which the plainest forms of a cell are sought


class Failure(NamedTuple):
    word: TestedWord
    expectation: Expectation
    missing: list[str]
    unwanted: list[str]
    unanalysed: list[str]
    steps: tuple[str, ...] = ()  # how the cell came out as it did

    def __str__(self) -> str:
        lines = [
            f"{row_name(self.expectation.row)}: {self.word.lemma}, {self.expectation.cell}",
            *(f"- {form}" for form in self.missing),
            *(f"+ {form}" for form in self.unwanted),
            *(f"? {form} is not analysed back" for form in self.unanalysed),
            *(f"    {step}" for step in self.steps),
        ]
        return "\n    ".join(lines)


class Outcome(NamedTuple):
    cells: int
    failures: list[Failure]


def run_tests(sources: Sources, warn: Callable[[Iterable[str]], None] = lambda warnings: None) -> Outcome:
    """Raises GrammarError for mistakes in the tables, a rule's example that does not hold among them."""
    mistakes = Mistakes()
    grammar = read_grammar(sources, mistakes)
    with mistakes.at("tables"):  # before the mistakes are raised, for a misspelt header may be their cause
        warn(slips.ignored_columns(grammar))
    without_tables = replace(grammar, sources=sources._replace(tables={}))  # which would only be copied
    compiler = Compiler(without_tables, mistakes)
    compiler.rewriter.check_examples(mistakes)
    words: list[TestedWord] = []
    with mistakes.at("tests"):
        words = read_tests(grammar, mistakes)

    listed_words, entries = _listed(grammar, [word.lemma for word in words if not word.entry])
    supposed_entries = [word.entry for word in words if word.entry]
    try:
        stems = find_stems(compiler.inflector, [*supposed_entries, *grammar.entries])
    except GrammarError as error:
        raise GrammarError(*mistakes.found, *error.mistakes) from None
    # Compiling the faulty entries of the lexicon, though no test names them, reports their mistakes.
    faulty = [entry for entry in grammar.entries if entry not in stems or _has_idle_exception(entry)]
    needed = grammar.entries if _may_be_changed_lemma(grammar, words) else entries + faulty
    listed = Analyzer.from_bytes(compiler.lexicon_only(listed_words, dict.fromkeys(needed)))
    supposed = Analyzer.from_bytes(compiler.lexicon_only([], supposed_entries))
    mistakes.raise_if_any()

    warn(_warnings(grammar, compiler, entries + supposed_entries, stems))
    failures = [failure for word in words for failure in _failures(supposed if word.entry else listed, word)]
    tracer = Tracer(compiler.inflector)
    for place, failure in enumerate(failures[:TRACED_FAILURES]):
        failures[place] = failure._replace(steps=tuple(_steps(grammar, tracer, failure)))
    return Outcome(sum(len(word.expectations) for word in words), failures)


def _listed(grammar: Grammar, lemmas: Iterable[str]) -> tuple[list[ListedWord], list[Entry]]:
    """What words.tsv and lexicon.tsv say of these lemmas."""
    key = grammar.alphabet.spelling.key
    keys = set(map(key, lemmas))
    words = [word for word in grammar.words if key(word.lemma) in keys]
    return words, [entry for entry in grammar.entries if key(entry.lemma) in keys]


def _may_be_changed_lemma(grammar: Grammar, words: Iterable[TestedWord]) -> bool:
    """Whether a test may be of a lemma that is made of others, which could be any in the lexicon."""
    changes = (m.lemma_change for paradigm in grammar.word_paradigms for m in paradigm.morphemes)
    if not grammar.compounds and not any(changes):
        return False
    listed = {word.lemma for word in grammar.words} | {entry.lemma for entry in grammar.entries}
    return any(not word.entry and word.lemma not in listed for word in words)


def _has_idle_exception(entry: Entry) -> bool:
    return not all(
        entry.paradigm.matching(entry.features, exception.cells, 1) for exception in entry.exceptions
    )


def _warnings(
    grammar: Grammar, compiler: Compiler, tested: list[Entry], stems: Mapping[Entry, str]
) -> Iterator[str]:
    finder = FiringFinder(compiler.inflector)
    finder.search({entry: stems[entry] for entry in tested})  # these few words fire most rules
    finder.search(stems)
    for rule in grammar.rules:
        if rule not in finder.found:
            yield f"{row_name(rule.row)}: the rule '{rule.name}' never fires on a tested or listed word"
    for entry, mark in finder.idle_marks(stems):
        yield f"{entry.row.place('marks')}: the mark '{mark}' changes no form of '{entry.lemma}'"
    yield from slips.unused_switches(grammar, stems)
    yield from slips.overruled_parts_of_speech(grammar)
    yield from slips.repeated_entries(grammar.entries)
    tested_paradigms = {entry.paradigm for entry in tested}
    untested = defaultdict(list)
    for paradigm in grammar.word_paradigms:
        if paradigm not in tested_paradigms:
            untested[paradigm.file].append(paradigm.name)
    for file, names in untested.items():
        yield f"{file}: no test has a word like {', '.join(names)}"


def _failures(analyzer: Analyzer, word: TestedWord) -> Iterator[Failure]:
    generators = analyzer.generators

    def is_own(analysis: Analysis) -> bool:
        """Another test may give the same lemma another paradigm."""
        origin = analyzer.compiled.origin(analysis.reading)
        return not (word.entry and origin) or comes_from(origin, word.entry)

    @cache
    def having(name: str, values: frozenset[str]) -> set[int]:
        """Many expectations ask for the same feature, so the table is searched once for each."""
        pattern = TagPattern({name: values})
        return {place for place, form in enumerate(table) if pattern.matches(form.tag)}

    def is_analysed(form: str, patterns: Sequence[TagPattern], lemmas: Set[str]) -> bool:
        return any(
            found.lemma in lemmas and words_fit(found.words or [found], patterns)
            for found in analyzer.analyze(form)
        )

    def forms_for(expectation: Expectation) -> list[Analysis]:
        if not is_graph and len(expectation.patterns) == 1:
            places = (having(*item) for item in expectation.patterns[0].allowed.items())
            return [table[place] for place in set(range(len(table))).intersection(*places)]
        likely = list(filter(is_own, generators.generate(word.lemma, expectation.cell, LIKELY_FORMS)))
        if expectation.forbidden or not {form.form for form in likely}.issuperset(expectation.forms):
            return list(filter(is_own, generators.generate(word.lemma, expectation.cell, 50 * LIKELY_FORMS)))
        return likely

    def affix_count(form: Analysis) -> int:
        origin = analyzer.compiled.origin(form.reading)
        numbers = origin.morphemes if origin else ()
        return sum(analyzer.compiled.paths.graph.morphemes[number].affix.has_letters for number in numbers)

    sample = generators.generate(word.lemma, "", 1)
    is_graph = any(form.reading >= analyzer.compiled.readings.stored for form in sample)
    table = [] if is_graph else list(filter(is_own, analyzer.generate(word.lemma)))
    for expectation in word.expectations:
        generated = forms_for(expectation)
        texts = {form.form for form in generated}
        missing = [form for form in expectation.forms if form not in texts]
        required = [form for form in generated if expectation.is_complete and form.tag.is_standard]
        fewest = min(map(affix_count, required), default=0)
        standard = {form.form for form in required if affix_count(form) == fewest}
        lemmas = {form.lemma for form in generated}
        unwanted = sorted(standard.difference(expectation.forms) | texts.intersection(expectation.forbidden))
        right = sorted(texts.intersection(expectation.forms))
        unanalysed = [form for form in right if not is_analysed(form, expectation.patterns, lemmas)]
        if missing or unwanted or unanalysed:
            yield Failure(word, expectation, missing, unwanted, unanalysed)


def _steps(grammar: Grammar, tracer: Tracer, failure: Failure) -> list[str]:
    """The way of the first unwanted form through the rules, or why the cell is empty."""
    spelling, word = grammar.alphabet.spelling, failure.word
    listed_words, entries = ([], [word.entry]) if word.entry else _listed(grammar, [word.lemma])
    if not listed_words and not entries and not failure.unwanted:
        return [f"{word.lemma} is not listed: name its paradigm in the test, or put it in the lexicon"]
    unwanted = {spelling.key(form) for form in failure.unwanted}
    for lexeme in map(Lexeme.of, entries):
        for form in tracer.table(lexeme, failure.expectation.patterns[0]):
            if form.underlying and form.text in unwanted:
                return aligned(tracer.history(form.underlying, lexeme.switches)[:-1])
    return []
