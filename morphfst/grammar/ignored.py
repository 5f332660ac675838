"""The files, sheets and columns of a grammar that are not read."""

from collections.abc import Iterable, Iterator

from morphfst.grammar import folder as folders
from morphfst.grammar.columns import NOT_PARADIGMS
from morphfst.grammar.folder import COMMENT_HINT, HEADERS, hint_at
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import NOTE_COLUMNS, Table, column_key, read_table

_ENTRY = ["marks", "features", "exceptions", "stem", "stems", "weight", "gloss"]
_WORD = ["lemma", "governs", "weight", "gloss"]
_CONDITIONS = ["host", "change", "as written", "guess from", "unless after", "unless before"]
_CONTEXT = [
    "prefer",
    "avoid",
    "word",
    "context",
    "unless",
    "weight",
    "example",
    "counterexample",
    "stands for",
]
# The columns that are read, beside those by which a header is found.
COLUMNS: dict[str, list[str]] = {
    "letters": [],
    "rules": ["rule", "name", "context", "only in", "weight", "example"],
    "spelling": ["when"],
    "words": _WORD,
    "top": _WORD,
    "lexicon": [*_ENTRY, "forms"],
    "shapes": ["lemma", "governs", "weight", "paradigm", "sounds like"],
    "context": _CONTEXT,
    "contractions": _CONDITIONS,
    "compounds": ["joint", "head", "agree", "features", "weight"],
    "derivations": [],
    "tests": ["paradigm", *_ENTRY],
}


def ignored_columns(grammar: Grammar) -> Iterator[str]:
    """Warnings about the columns that are not read, and the cells that a spreadsheet has spoilt."""
    for table in grammar.sources.tables.values():
        yield from table.warnings
    paradigm_tables, columns = grammar.sources.paradigm_tables, grammar.columns
    for name, others in sorted(COLUMNS.items()):
        required = list(HEADERS[name])
        for place, hint in _unread(grammar.sources.table(name), required, [*required, *others]):
            yield f"{place}: this column is ignored{hint or COMMENT_HINT}"
    for table in paradigm_tables:
        for place, _ in _unread(table, ["cell"], [*NOT_PARADIGMS, *map(column_key, columns)]):
            yield f"{place}: this column is ignored: it has no 'tag' or 'like', and nothing leads to it"
    for key, column in columns.items():
        if key not in grammar.paradigms:
            yield f"{column.place}: this column is ignored: its tag has no part of speech"


def _unread(table: Table, required: list[str], known: list[str]) -> Iterator[tuple[str, str]]:
    """The place of each column that has cells and is not known, and a hint at the name that was meant."""
    if table.is_empty:
        return
    header = table.header(*required)
    for index, name in enumerate(header.cells):
        filled = (index < len(cells) and cells[index] for cells in table.cells[header.number :])
        if column_key(name) not in (*known, *NOTE_COLUMNS) and any(filled):
            yield header.place(name), hint_at(column_key(name), known)


def ignored_files(folder: str) -> Iterator[str]:
    """Warnings about the files of a folder, and the sheets of its workbooks, that are not read."""
    yield from folders.ignored_files(folder)
    workbooks = [path for path in folders.table_paths(folder).values() if path.lower().endswith(".xlsx")]
    yield from ignored_sheets(map(read_table, workbooks))


def ignored_sheets(tables: Iterable[Table]) -> Iterator[str]:
    """A warning for each sheet after the first that holds anything."""
    for table in tables:
        for title in table.other_sheets:
            yield f"{table.name}: the sheet '{title}' is ignored; only the first one is read"
