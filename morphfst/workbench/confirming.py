"""Moves the rows that a person has confirmed in a review list into lexicon.tsv and words.tsv."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from morphfst.additions.tables import OneRow, changed
from morphfst.errors import MorphError
from morphfst.grammar.folder import HEADERS, table_paths
from morphfst.grammar.reader import Grammar, read_grammar, read_sources
from morphfst.grammar.tables import Mistakes, Row, Table, read_table
from morphfst.grammar.words import ListedWord, read_words
from morphfst.loading import require_compiler
from morphfst.text.files import FilePath, display_name, write_bytes
from morphfst.workbench.appending import with_rows
from morphfst.workbench.spreadsheets import spreadsheet

MARK = "ok"  # the column in which a row is confirmed
YES = ("ok", "x", "y", "yes", "+", "✓", "✔", "true", "1")
NO = ("", "no", "n", "-", "?", "false", "0")
COPIED = {
    "lexicon": ("lemma", "paradigm", "marks", "features", "exceptions", "stem", "stems", "gloss"),
    "words": ("form", "lemma", "tag", "governs", "weight", "gloss"),
}


class Confirmed(NamedTuple):
    table: str
    row: Row

    @property
    def cells(self) -> dict[str, str]:
        return {column: self.row.get(column) for column in COPIED[self.table]}

    @property
    def identity(self) -> tuple[object, ...]:
        """Rows that differ only in these ways say the same."""
        cells = self.cells | {"gloss": "", "weight": "", "paradigm": self.row.get("paradigm").lower()}
        return self.table, *(frozenset(cell.split()) for cell in cells.values())


def confirm(folder: str, path: FilePath) -> dict[str, int]:
    """Returns how many rows each file has gained. Nothing is written if any confirmed row has a mistake."""
    grammar = read_grammar(read_sources(folder, skip=["acquired"]), Mistakes())
    mistakes = Mistakes()
    confirmed = list(_confirmed(read_table(path), mistakes))
    if not confirmed and not mistakes.found:
        raise MorphError(f"{display_name(path)}: no row is confirmed; write x in the column '{MARK}'")
    new = _new(confirmed, grammar)
    _check(new, grammar, mistakes)
    mistakes.raise_if_any()
    files, counts = {}, {}
    for name in COPIED:
        if rows := [each.cells for each in new if each.table == name]:
            target, data = _extended(folder, name, grammar.sources.table(name), rows)
            files[target], counts[target] = data, len(rows)
    for target, data in files.items():
        write_bytes(target, data)
    return counts


def refuse_to_lose_answers(path: FilePath, grammar: Grammar) -> None:
    """A new list may not replace one whose confirmed rows the grammar still lacks."""
    mistakes = Mistakes()
    try:
        confirmed = list(_confirmed(read_table(path), mistakes)) if os.path.isfile(path) else []
    except MorphError:
        return  # it is no such list
    if mistakes.found or _new(confirmed, grammar):
        raise MorphError(
            f"{display_name(path)} has confirmed rows that are not in the grammar yet; "
            "run `morphfst confirm` first, or choose another name"
        )


def _confirmed(table: Table, mistakes: Mistakes) -> Iterator[Confirmed]:
    """A row with a tag is a word of its own, even if the paradigm that was proposed still stands there."""
    for row in table.rows(MARK, "lemma", "paradigm"):
        answer = row.cells[row.columns[MARK] :][:1] or [""]  # as it stands, for it may be a ticked box
        if answer[0].lower() in NO:
            continue
        if answer[0].lower() not in YES:
            mistakes.add(row.place(MARK), f"write x to confirm a row, or leave it blank; not '{answer[0]}'")
        elif row.get("tag"):
            yield Confirmed(
                "words", row if row.get("form") else changed(row, form=row.get("lemma"), lemma="")
            )
        elif row.get("paradigm"):
            yield Confirmed("lexicon", changed(row, lemma=row.get("lemma") or row.get("form")))
        else:
            mistakes.add(row.place("tag"), "a confirmed row needs a tag, or else a paradigm")


def _new(confirmed: list[Confirmed], grammar: Grammar) -> list[Confirmed]:
    present = {
        Confirmed(name, row).identity
        for name in COPIED
        for row in grammar.sources.table(name).rows(*HEADERS[name])
    }
    return list({each.identity: each for each in confirmed if each.identity not in present}.values())


def _check(confirmed: list[Confirmed], grammar: Grammar, mistakes: Mistakes) -> None:
    """As compiling would, but the messages name the rows of the list."""
    require_compiler()
    from morphfst.compiler.build import Compiler

    words: list[ListedWord] = []
    entries = []
    for table, row in confirmed:
        if table == "words":
            words += read_words(OneRow(row), grammar.alphabet.spelling, grammar.inventory, mistakes)
        else:
            entries += grammar.entry_reader.entries(row, mistakes)
    if entries:
        with mistakes.at(entries[0].row.file):
            Compiler(grammar, mistakes).lexicon_only(words, entries)


def _extended(folder: str, name: str, table: Table, rows: list[dict[str, str]]) -> tuple[str, bytes]:
    """A table that is not there yet takes the format of letters.tsv."""
    if not table.is_empty:
        return table.name, with_rows(table, HEADERS[name], rows)
    paths = table_paths(folder)
    path = paths.get(name) or os.path.join(folder, name + os.path.splitext(paths["letters"])[1])
    header = [key for key in COPIED[name] if key in HEADERS[name] or any(row[key] for row in rows)]
    return path, spreadsheet([header, *([row[key] for key in header] for row in rows)], path)
