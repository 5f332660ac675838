"""What is no mistake, but is probably not what the writer meant: things in a grammar that have no effect."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from morphfst.grammar.columns import NOT_PARADIGMS, ColumnReader
from morphfst.grammar.folder import TABLE_FOLDERS, TABLE_NAMES, TABLE_SUFFIXES, table_paths
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import NOTE_COLUMNS, Mistakes, Table, column_key

_ENTRY = ["marks", "features", "exceptions", "stem", "stems", "weight", "gloss"]
_WORD = ["form", "tag"], ["lemma", "governs", "weight", "gloss"]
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
# The columns by which a table's header is found, and the others that are read.
COLUMNS: dict[str, tuple[list[str], list[str]]] = {
    "letters": (["class", "letters"], []),
    "rules": (["from", "to"], ["rule", "name", "context", "only in", "weight", "example"]),
    "spelling": (["written", "read as"], ["when"]),
    "words": _WORD,
    "top": _WORD,
    "lexicon": (["lemma", "paradigm"], [*_ENTRY, "forms"]),
    "shapes": (["pattern", "tag"], ["lemma", "governs", "weight", "paradigm", "sounds like"]),
    "context": (["rule"], _CONTEXT),
    "contractions": (["form", "words"], _CONDITIONS),
    "compounds": (["first", "last"], ["joint", "head", "agree", "features", "weight"]),
    "derivations": (["paradigm", "suffix", "derived"], []),
    "tests": (["lemma", "cells", "forms"], ["paradigm", *_ENTRY]),
}
SPREADSHEET_SUFFIXES = (*TABLE_SUFFIXES, ".xls", ".ods", ".numbers")


def ignored_columns(grammar: Grammar) -> Iterator[str]:
    paradigm_tables = grammar.sources.paradigm_tables
    for name, (required, others) in sorted(COLUMNS.items()):
        for place, hint in _unread(grammar.sources.table(name), required, [*required, *others]):
            yield f"{place}: this column is ignored{hint or '; a column of comments is called note'}"
    reader = ColumnReader(grammar.alphabet, grammar.inventory, grammar.entry_reader.known_marks, Mistakes())
    columns = reader.read(paradigm_tables)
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
        is_filled = any(index < len(cells) and cells[index] for cells in table.cells[header.number :])
        if column_key(name) not in (*known, *NOTE_COLUMNS) and is_filled:
            yield header.place(name), _hint(column_key(name), known)


def ignored_files(folder: str) -> Iterator[str]:
    read = set(table_paths(folder).values())
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        if name[0] in "~.":
            continue
        if not os.path.isdir(path):
            stem = name.lower().partition(".")[0]
            is_table = name.lower().endswith(SPREADSHEET_SUFFIXES) or stem in TABLE_NAMES
            if is_table and path not in read:
                yield _ignored(path, _hint(stem, TABLE_NAMES) or "; paradigms belong in paradigms/")
        elif name.lower() in TABLE_FOLDERS:
            inner = [os.path.join(path, file) for file in sorted(os.listdir(path)) if file[0] not in "~."]
            yield from (_ignored(file, "") for file in inner if file not in read)
        elif hint := _hint(name.lower(), TABLE_FOLDERS):
            yield f"{path}: this folder is ignored{hint}"
    yield from (warning for path in sorted(read) for warning in _ignored_sheets(path))


def _ignored(path: str, hint: str) -> str:
    is_readable = path.lower().endswith(TABLE_SUFFIXES)
    return f"{path}: this file is ignored{hint if is_readable else '; save tables as .tsv, .csv or .xlsx'}"


def _ignored_sheets(path: str) -> Iterator[str]:
    if path.lower().endswith(".xlsx"):
        import openpyxl

        with open(path, "rb") as file:
            for sheet in openpyxl.load_workbook(file, read_only=True).worksheets[1:]:
                if any(map(any, sheet.iter_rows(values_only=True))):
                    yield f"{path}: the sheet '{sheet.title}' is ignored; only the first one is read"


def unused_switches(grammar: Grammar, entries: Iterable[Entry]) -> Iterator[str]:
    """The names under `only in` that no paradigm, entry or guessed stem has."""
    names = {mark for entry in entries for mark in entry.marks}
    for paradigm in grammar.word_paradigms:
        names.update(paradigm.switches, *paradigm.tails)
    for rule in grammar.rules:
        for name in sorted((rule.only_in | rule.except_in) - names):
            hint = _hint(name, sorted(names))
            yield f"{rule.row.place('only in')}: no word has the mark or paradigm '{name}'{hint}"


def overruled_parts_of_speech(grammar: Grammar) -> Iterator[str]:
    """Some cells may have a part of speech of their own. If all do, the paradigm's is never used."""
    for paradigm in grammar.word_paradigms:
        own = paradigm.tag["POS"]
        given = {cell.features.get("POS", own) for cell in paradigm.cells}
        if given and own not in given:
            yield f"{paradigm.place}: no form is {own}, since the cells say {', '.join(sorted(given))}"


def repeated_entries(entries: Iterable[Entry]) -> Iterator[str]:
    firsts: dict[object, Entry] = {}
    for entry in entries:
        key = entry.lemma, entry.paradigm, entry.marks, entry.stem, frozenset(entry.features.items())
        first = firsts.setdefault((key, *map(entry.row.get, ("stems", "exceptions", "gloss"))), entry)
        if first is not entry:
            yield f"{entry.row.place('lemma')}: '{entry.lemma}' repeats row {first.row.number}"


def _hint(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name, list(known), n=1)
    return f"; did you mean '{near[0]}'?" if near else ""
