"""Reads a table of a user's own words. Its rows are those of words.tsv or lexicon.tsv, in any mixture."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.errors import GrammarError, MorphError
from morphfst.grammar.notation import Inventory
from morphfst.grammar.tables import Mistakes, Row, Table, column_key, read_table
from morphfst.grammar.words import ListedWord, read_words
from morphfst.text.files import FilePath
from morphfst.text.spelling import Spelling

if TYPE_CHECKING:
    from morphfst.additions.lemmas import Lemmas, OpenEntry

HEADERS = (("form", "tag"), ("lemma", "paradigm"), ("lemma", "like"), ("lemma", "tag"))

Paths = FilePath | Iterable[FilePath]


def read_tables(paths: Paths, encoding: str) -> list[Table]:
    """The table at one path, or those at several."""
    return [
        read_table(path, encoding) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]


class Additions:
    """`words` has each form that the rows give. `open_entries` are the lemmas with too many to list."""

    def __init__(self, compiled: CompiledGrammar | None, spelling: Spelling, tables: list[Table]) -> None:
        self.compiled, self.spelling = compiled, spelling
        self.inventory = Inventory(compiled.options.get("features") if compiled else None)
        self.words: list[ListedWord] = []
        self.open_entries: list[OpenEntry] = []
        mistakes = Mistakes()
        for table in tables:
            for row in _rows(table):
                self._read(row, mistakes)
        mistakes.raise_if_any()

    def _read(self, row: Row, mistakes: Mistakes) -> None:
        if row.get("form"):
            self.words += self._forms(row, "form", mistakes)
        elif row.get("paradigm") or row.get("like"):
            with mistakes.at(row.place("paradigm" if row.get("paradigm") else "like")):
                self._inflect(row, mistakes)
        elif row.get("tag"):
            for word in self._forms(row, "lemma", mistakes):
                guessed = self.compiled and self._lemmas.likeliest_row(row, word)
                if guessed:
                    self._inflect(guessed, mistakes)
                else:
                    self.words.append(word)
        else:
            mistakes.add(row.place("lemma"), "a row needs a form and a tag, or a lemma and a paradigm or tag")

    def _inflect(self, row: Row, mistakes: Mistakes) -> None:
        words, open_entries = self._lemmas.read(row, mistakes)
        self.words += words
        self.open_entries += open_entries

    def _forms(self, row: Row, column: str, mistakes: Mistakes) -> Iterator[ListedWord]:
        """Reads one row as words.tsv would, with `column` for its form."""
        names = {place: name for name, place in row.columns.items() if name not in ("form", column)}
        names[row.columns[column]] = "form"
        header = [names.get(place, "") for place in range(max(names) + 1)]
        table = Table(
            row.file, [header if "tag" in header else [*header, "tag"], *[[]] * (row.number - 2), row.cells]
        )
        return read_words(table, self.spelling, self.inventory, mistakes)

    @cached_property
    def _lemmas(self) -> "Lemmas":
        """Reading the paradigms takes a moment, which a table of forms is spared."""
        from morphfst.additions.lemmas import Lemmas

        if self.compiled is None:
            raise MorphError("the model has no grammar, and so no paradigms; give each form with its tag")
        return Lemmas(self.compiled)


def _rows(table: Table) -> Iterator[Row]:
    for cells in table.cells:
        for required in HEADERS:
            if set(map(column_key, cells)).issuperset(required):
                return table.rows(*required)
    if table.is_empty:
        return iter(())
    raise GrammarError(
        f"{table.name}, row 1: no header row has the columns 'lemma' and 'paradigm', or 'form' and 'tag'"
    )
