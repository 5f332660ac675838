"""Turns a user's rows into words. They are those of words.tsv or lexicon.tsv, in any mixture."""

import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from morphfst.additions.tables import OneRow, changed, rows_of
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.errors import MorphError
from morphfst.grammar.notation import Inventory
from morphfst.grammar.tables import Mistakes, Row, Table, read_table
from morphfst.grammar.words import ListedWord, read_words
from morphfst.text.files import FilePath
from morphfst.text.spelling import Spelling

if TYPE_CHECKING:
    from morphfst.additions.lemmas import Lemmas
    from morphfst.additions.slotted import SlottedLemma

Paths = FilePath | Iterable[FilePath]


def read_tables(paths: Paths, encoding: str) -> list[Table]:
    """The table at one path, or those at several."""
    return [
        read_table(path, encoding) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]


class Additions:
    """`words` has each form that the rows give."""

    def __init__(self, compiled: CompiledGrammar | None, spelling: Spelling, tables: list[Table]) -> None:
        self.compiled, self.spelling = compiled, spelling
        self.inventory = Inventory(compiled.options.get("features") if compiled else None)
        self.words: list[ListedWord] = []
        mistakes = Mistakes()
        for table in tables:
            for row in rows_of(table):
                self._read(row, mistakes)
        mistakes.raise_if_any()

    @property
    def slotted(self) -> "list[SlottedLemma]":
        """The lemmas whose forms are too many to be among `words`."""
        return self._lemmas.slotted if "_lemmas" in vars(self) else []

    def _read(self, row: Row, mistakes: Mistakes) -> None:
        if row.get("form"):
            self.words += self._listed(row, mistakes)
        elif row.get("paradigm") or row.get("like"):
            with mistakes.at(row.place("paradigm" if row.get("paradigm") else "like")):
                self.words += self._lemmas.read(row, mistakes)
        elif row.get("tag") and row.get("lemma"):
            for word in self._listed(changed(row, form=row.get("lemma")), mistakes):
                with mistakes.at(row.place("lemma")):
                    guessed = self._lemmas.likeliest_row(row, word) if self.compiled else None
                    self.words += self._lemmas.read(guessed, mistakes) if guessed else [word]
        else:
            mistakes.add(row.place("lemma"), "a row needs a form and a tag, or a lemma and a paradigm or tag")

    def _listed(self, row: Row, mistakes: Mistakes) -> list[ListedWord]:
        return list(read_words(OneRow(row), self.spelling, self.inventory, mistakes))

    @cached_property
    def _lemmas(self) -> "Lemmas":
        """Reading the paradigms takes a moment, which a table of forms is spared."""
        from morphfst.additions.lemmas import Lemmas

        if self.compiled is None:
            raise MorphError("the model has no grammar, and so no paradigms; give each form with its tag")
        return Lemmas(self.compiled)
