"""For `morphfst generate`: a word in a chosen paradigm, and a grid for each entry of a lemma."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from morphfst import Analysis, Analyzer
from morphfst.grammar.reader import read_grammar
from morphfst.grammar.tables import Mistakes, Row
from morphfst.loading import open_sources, require_compiler
from morphfst.reports.grids import grids
from morphfst.reports.layout import Section
from morphfst.reports.workbench import Lexeme, Workbench
from morphfst.text.files import FilePath


def supposing(grammar_name: FilePath, lemma: str, paradigm: str, marks: str) -> Analyzer:
    """An analyzer that knows only this word, as if a row of lexicon.tsv gave it."""
    require_compiler()
    from morphfst.compiler.build import Compiler

    mistakes = Mistakes()
    grammar = read_grammar(open_sources(grammar_name), mistakes)
    cells = {"lemma": lemma.strip(), "paradigm": paradigm, "marks": marks}
    row = _Arguments("", 0, {name: place for place, name in enumerate(cells)}, list(cells.values()))
    data = Compiler(grammar, mistakes).lexicon_only([], grammar.entry_reader.entries(row, mistakes))
    mistakes.raise_if_any()
    return Analyzer.from_bytes(data)


class _Arguments(Row):
    def place(self, column: str) -> str:
        return "LEMMA" if column == "lemma" else f"--{column}"


def grids_by_entry(analyzer: Analyzer, forms: Sequence[Analysis], is_supposed: bool = False) -> list[Section]:
    """A lemma's parts of speech stand apart, and so do its genders if it is two nouns."""
    bench = Workbench(analyzer)
    groups: dict[Hashable, list[tuple[int, Analysis]]] = defaultdict(list)
    models: dict[Hashable, dict[str, None]] = defaultdict(dict)
    for form in forms:
        lexeme, origin = bench.lexeme(form), bench.compiled.origin(form.reading)
        if origin and not lexeme:
            lexeme = Lexeme(form.lemma, bench.paradigm(origin), origin.marks)
        key: Hashable = (
            (form.lemma, lexeme.paradigm.tag["POS"], lexeme.paradigm.tag.get("Gender"))
            if lexeme
            else form.upos
        )
        groups[key].append((origin.cell if origin else _cell_number(bench, lexeme, form), form))
        models[key][str(lexeme or form.lemma) + ("" if is_supposed else f" ({form.source})")] = None
    sections = []
    for key, numbered in groups.items():
        ordered = sorted(numbered, key=lambda item: item[0]) if len(models[key]) == 1 else numbered
        first, *others = grids((form.form, form.tag) for _, form in ordered)
        sections += [first._replace(title=f"{'; '.join(models[key])}: {first.title}"), *others]
    return sections


def _cell_number(bench: Workbench, lexeme: Lexeme | None, form: Analysis) -> int:
    """An exception takes the place of the cell that it replaces."""
    tags = bench.cell_tags(lexeme.entry) if lexeme and lexeme.entry else []
    return next((number for number, tag in enumerate(tags) if tag and tag.printed == form.tag), 0)
