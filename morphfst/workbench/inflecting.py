"""For `morphfst generate`: a word in a chosen paradigm, and a grid for each entry of a lemma."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from morphfst import Analysis, Analyzer
from morphfst.grammar.reader import read_grammar
from morphfst.grammar.tables import Mistakes, Row
from morphfst.loading import open_sources, require_compiler
from morphfst.text.files import FilePath
from morphfst.workbench.bench import Workbench
from morphfst.workbench.grids import grids
from morphfst.workbench.layout import Section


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
    """A row of lexicon.tsv whose mistakes are placed on the command line."""

    def place(self, column: str) -> str:
        return "LEMMA" if column == "lemma" else f"--{column}"


@dataclass
class _Word:
    """The forms that share a grid."""

    models: dict[str, None] = field(default_factory=dict)  # the entries that give them
    forms: list[Analysis] = field(default_factory=list)


def grids_by_entry(analyzer: Analyzer, forms: Sequence[Analysis], is_supposed: bool = False) -> list[Section]:
    """A lemma's parts of speech stand apart, and so do its genders if it is two nouns."""
    bench = Workbench(analyzer)
    words: dict[object, _Word] = defaultdict(_Word)
    for form in forms:
        origin = bench.compiled.origin(form.reading)
        lexeme = bench.lexeme(form) or (bench.lexeme_of(form.lemma, origin) if origin else None)
        if lexeme:
            word = words[form.lemma, lexeme.paradigm.tag["POS"], lexeme.paradigm.tag.get("Gender")]
        else:
            word = words[form.upos]
        word.forms.append(form)
        word.models[str(lexeme or form.lemma) + ("" if is_supposed else f" ({form.source})")] = None
    sections = []
    for word in words.values():
        if len(word.models) == 1:
            word.forms.sort(key=lambda form: _cell_number(bench, form))
        first, *others = grids((form.form, form.tag) for form in word.forms)
        sections += [first._replace(title=f"{'; '.join(word.models)}: {first.title}"), *others]
    return sections


def _cell_number(bench: Workbench, form: Analysis) -> int:
    """An exception takes the place of the cell that it replaces."""
    if origin := bench.compiled.origin(form.reading):
        return origin.cell
    lexeme = bench.lexeme(form)
    tags = lexeme.entry.cell_tags() if lexeme and lexeme.entry else []
    return next((number for number, tag in enumerate(tags) if tag and tag.printed == form.tag), 0)
