"""The tables of a user's own words, and their rows in the shapes that a grammar's readers expect."""

from collections.abc import Iterator

from morphfst.errors import GrammarError
from morphfst.grammar.tables import Row, Table, column_key
from morphfst.grammar.words import ListedWord

HEADERS = (("form", "tag"), ("lemma", "paradigm"), ("lemma", "like"), ("lemma", "tag"))


class InflectedWord(ListedWord):
    """A form that a paradigm gave."""


class OneRow(Table):
    """A table that has just this row, under its own number."""

    row: Row

    def __new__(cls, row: Row) -> "OneRow":
        table = super().__new__(cls, row.file, [row.cells])
        table.row = row
        return table

    def rows(self, *required: str) -> Iterator[Row]:
        yield self.row


def rows_of(table: Table) -> Iterator[Row]:
    """The rows below the first of HEADERS that the table has."""
    for cells in table.cells:
        for required in HEADERS:
            if set(map(column_key, cells)).issuperset(required):
                return table.rows(*required)
    if table.is_empty:
        return iter(())
    raise GrammarError(
        f"{table.name}, row 1: no header row has the columns 'lemma' and 'paradigm', or 'form' and 'tag'"
    )


def changed(row: Row, **cells: str) -> Row:
    """The row with other values in some columns, which it need not have."""
    columns = {name: place for name, place in row.columns.items() if place < len(row.cells)}
    columns |= {name: place for place, name in enumerate(cells, len(row.cells))}
    return Row(row.file, row.number, columns, [*row.cells, *cells.values()])
