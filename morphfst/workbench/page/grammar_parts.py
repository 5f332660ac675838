"""The report's paradigms, each shown on a real word, and its rules with their examples."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from morphfst.grammar.notation import NONE, format_features
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.rules import Rule
from morphfst.tags import Tag
from morphfst.workbench.bench import Lexeme, Workbench
from morphfst.workbench.firing import Firing, FiringFinder, find_stems
from morphfst.workbench.grids import grids
from morphfst.workbench.layout import Section, listing
from morphfst.workbench.page.lexicon import LexiconRow
from morphfst.workbench.page.markup import Html, element, join, table
from morphfst.workbench.tracing import Tracer

OPEN_AT_FIRST = 8  # a grammar with more paradigms starts with them folded


def paradigms(bench: Workbench, tracer: Tracer, rows: list[LexiconRow]) -> Html:
    """The grids of the model words, file by file."""
    sizes = Counter(row.paradigm for row in rows if row.source != "words")
    by_file: dict[str, list[Html]] = defaultdict(list)
    state = {"open": ""} if len(bench.grammar.paradigms) <= OPEN_AT_FIRST else {}
    for paradigm in bench.grammar.paradigms.values():
        forms = _model_forms(bench, tracer, paradigm, rows) or _endings(bench, paradigm)
        tables = (element("div", element("h4", grid.title), table(grid, "grid")) for grid in grids(forms))
        parts = _summary(paradigm, forms, sizes[paradigm.name]), element("div", *tables, class_="grids")
        by_file[paradigm.file].append(element("details", *parts, id=f"paradigm-{paradigm.name}", **state))
    return join(join([element("h3", file), *details]) for file, details in by_file.items())


def _summary(paradigm: Paradigm, forms: list[tuple[str, Tag]], entries: int) -> Html:
    if paradigm.is_continuation:
        kind, count = "endings that others continue into", ""
    else:
        kind, count = format_features(paradigm.tag), f"entries: {entries:,}"
    return element(
        "summary",
        element("b", paradigm.name),
        element("span", kind, class_="tag"),
        element("span", listing(dict.fromkeys(text for text, _ in forms), 4), class_="aside"),
        element("span", count, class_="count"),
    )


def _model_forms(
    bench: Workbench, tracer: Tracer, paradigm: Paradigm, rows: list[LexiconRow]
) -> list[tuple[str, Tag]]:
    if not paradigm.is_continuation:
        for lexeme in _models(bench, paradigm, rows):
            if forms := tracer.table(lexeme):
                return [(paradigm.written(form.text), form.tag) for form in forms]
    return []


def _models(bench: Workbench, paradigm: Paradigm, rows: list[LexiconRow]) -> Iterator[Lexeme]:
    """The word that it is named after, or else its most frequent one."""
    yield from (Lexeme.of(entry) for entry in bench.entries(paradigm.name) if entry.paradigm is paradigm)
    yield Lexeme(paradigm.name, paradigm)
    for row in rows:
        if row.paradigm == paradigm.name:
            yield from (Lexeme.of(entry) for entry in bench.entries(row.lemma) if entry.paradigm is paradigm)
            yield Lexeme(row.lemma, paradigm, tuple(row.marks.split()))


def _endings(bench: Workbench, paradigm: Paradigm) -> list[tuple[str, Tag]]:
    show = bench.grammar.alphabet.show
    endings = []
    for cell in paradigm.cells:
        features = {name: value for name, value in {**paradigm.tag, **cell.features}.items() if value != NONE}
        tag = Tag.of(features.pop("POS", ""), features)
        endings.append((cell.affix.shown(show), tag))
    return endings


def rules(bench: Workbench, tracer: Tracer) -> Html:
    """Each rule with its examples, and a word of the lexicon that it changes."""
    if not bench.grammar.rules:
        return element("p", "This grammar has no rules.")
    finder = FiringFinder(tracer.inflector)
    finder.search(find_stems(tracer.inflector, bench.grammar.entries))
    rows = [_rule_row(tracer, rule, finder.found.get(rule)) for rule in bench.grammar.rules]
    header = ["row", "rule", "change", "context", "only in", "examples", "in the lexicon"]
    return join(
        [element("p", "In the order in which they apply."), table(Section("", header, rows), "list rules")]
    )


def _rule_row(tracer: Tracer, rule: Rule, firing: Firing | None) -> list[str | int]:
    def example(underlying: str, switches: frozenset[str]) -> Html:
        *steps, (result, _) = tracer.history(underlying, switches)
        arrows = (join([element("span", form, title=label), " → "]) for form, label in steps)
        return element("div", *arrows, element("b", result))

    row = rule.row
    optional = f" (optional, {rule.probability:g})" if rule.probability else ""
    return [
        row.number,
        join([rule.name + optional, element("div", row.get("note"), class_="aside")]),
        element("code", f"{row.get('from')} → {row.get('to')}"),
        element("code", row.get("context")),
        row.get("only in"),
        join(example(case.before, case.switches) for case in rule.examples),
        example(*firing) if firing else element("span", "changes no word", class_="warning"),
    ]
