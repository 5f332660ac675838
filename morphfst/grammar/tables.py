"""The one way to read and write a table: .tsv, .csv or .xlsx, as a spreadsheet or a person saves it."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from morphfst.errors import GrammarError, MorphError
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.cells import FORMULA_SIGNS as FORMULA_SIGNS
from morphfst.text.cells import format_table as format_table
from morphfst.text.cells import split_rows, unguarded
from morphfst.text.files import EncodingError, FilePath, check_size, read_text, suffix_of

MAX_ROWS = 2_000_000
SAMPLE_LENGTH = 1 << 16  # of the text by which the separator is judged
NOTE_COLUMNS = ("", "note", "notes", "comment", "comments", "remark", "remarks")
MAY_BE_TRUE = ("as written", "capital", "gloss")  # the columns and settings in which TRUE is no accident
LABEL_COLUMNS = ("gloss", "rule", "name")  # no word is made of these
WORD_COLUMNS = ("form", "lemma")

Parsed = TypeVar("Parsed")
Default = TypeVar("Default")


class Table(NamedTuple):
    """The cells of a file, row by row, before any header is looked for."""

    name: str
    cells: list[list[str]]
    converted: Mapping[tuple[int, int], str] = {}  # what a spreadsheet made of a cell, such as a date
    other_sheets: Sequence[str] = ()  # which are not read
    warnings: Sequence[str] = ()

    @property
    def is_empty(self) -> bool:
        return not any(map(any, self.cells))

    def header(self, *required: str) -> "Row":
        """The first row that names all the required columns."""
        for number, cells in enumerate(self.cells, 1):
            names = [column_key(cell) for cell in cells]
            if all(column in names for column in required):
                return Row(self.name, number, dict(zip(names, range(len(names)), strict=True)), cells)
        wanted = ", ".join(f"'{column}'" for column in required)
        hint = "; only the first sheet is read" if self.other_sheets else ""
        raise GrammarError(f"{self.name}, row 1: no header row has the columns {wanted}{hint}")

    def rows(self, *required: str) -> Iterator["Row"]:
        """The rows below the header that are not empty. A table with nothing in it has none."""
        if self.is_empty:
            return
        header = self.header(*required)
        self._refuse_repeated_columns(header)
        for number, cells in enumerate(self.cells[header.number :], header.number + 1):
            if any(cells):
                yield Row(self.name, number, header.columns, cells, self.converted)

    def sparing_converted(self, *required: str) -> "Table":
        """With a warning, not an error, where a spreadsheet has spoilt only a label or one word.

        The row of such a word is left out.
        """
        cells, converted, warnings = list(self.cells), dict(self.converted), []
        for row in self.rows(*required):
            for column in (*LABEL_COLUMNS, *WORD_COLUMNS):
                try:
                    row.get(column)
                except GrammarError as error:
                    del converted[row.number - 1, row.columns[column]]
                    if column in WORD_COLUMNS:
                        cells[row.number - 1] = []
                    warnings.append(f"{error}. This row is ignored" if column in WORD_COLUMNS else str(error))
        return self._replace(cells=cells, converted=converted, warnings=warnings)

    def _refuse_repeated_columns(self, header: "Row") -> None:
        for index, name in enumerate(header.cells):
            last = header.columns[column_key(name)]
            if last != index and column_key(name) not in NOTE_COLUMNS:
                raise GrammarError(
                    f"{self.name}, row {header.number}: "
                    f"columns {index + 1} and {last + 1} are both called '{name}'"
                )


class Row(NamedTuple):
    file: str
    number: int
    columns: dict[str, int]
    cells: list[str]
    converted: Mapping[tuple[int, int], str] = {}

    def get(self, column: str) -> str:
        """The cell under a header, given in lower case; blank if there is none."""
        index = self.columns.get(column, len(self.cells))
        if self.converted and (self.number - 1, index) in self.converted:
            self._refuse_converted(column, index)
        return self.cells[index] if index < len(self.cells) else ""

    def _refuse_converted(self, column: str, index: int) -> None:
        """What was typed there is lost, so it has to be typed again."""
        value, kind = self.cells[index], self.converted[self.number - 1, index]
        may_be_true = any(column_key(name) in MAY_BE_TRUE for name in (column, *self.cells[:index]))
        if column not in NOTE_COLUMNS and not (may_be_true and value in ("True", "False")):
            raise GrammarError(
                f"{self.place(column)}: the spreadsheet has turned this cell into {kind} ({value}); "
                "format the column as text, and type the cell again"
            )

    def require(self, column: str) -> str:
        """Like `get`, but a blank is an error."""
        if value := self.get(column):
            return value
        raise MorphError("this cell may not be blank")

    def place(self, column: str) -> str:
        """How a message names one of its cells."""
        return f"{self.file}, row {self.number}, column '{column}'"


class Mistakes:
    """Collects errors with their places, so that all are reported at once."""

    def __init__(self) -> None:
        self.found: dict[str, None] = {}

    def add(self, place: str, message: object) -> None:
        """Notes a mistake, once however often it is found."""
        self.found[f"{place}: {message}"] = None

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Notes an error in the block, and goes on after it."""
        try:
            yield
        except GrammarError as error:
            self.found.update(dict.fromkeys(error.mistakes))
        except MorphError as error:
            self.add(place, error)

    def required(self, row: Row, column: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        """The value of a cell that may not be blank; None if it has a mistake."""
        try:
            return parse(row.require(column))
        except GrammarError as error:
            self.found.update(dict.fromkeys(error.mistakes))
            return None
        except MorphError as error:
            self.add(row.place(column), error)
            return None

    def optional(
        self, row: Row, column: str, parse: Callable[[str], Parsed], default: Default
    ) -> Parsed | Default:
        """The value of a cell; the default if it is blank or has a mistake."""
        value = self.required(row, column, parse) if row.get(column) else None
        return default if value is None else value

    def include(self, other: "Mistakes") -> None:
        """Takes over the mistakes of another collection."""
        self.found |= other.found

    def raise_if_any(self) -> None:
        """Raises one error that lists them all."""
        if self.found:
            raise GrammarError(*self.found)


@lru_cache(maxsize=4096)
def column_key(header: str) -> str:
    """A header as it is compared: `Only_In` is `only in`."""
    return " ".join(header.lower().replace("_", " ").split())


def cell_getter(columns: Mapping[str, int], names: Iterable[str]) -> Callable[[list[str]], object]:
    """A quick function from a row's cells to those of the named columns, of which the table has some."""
    places = [columns[name] for name in names if name in columns]
    cells_at, padding = itemgetter(*places), [""] * (max(places) + 1)
    return lambda cells: cells_at(cells + padding)


def split_list(cell: str) -> list[str]:
    """The items between a cell's semicolons."""
    return [item for part in cell.split(";") if (item := part.strip())]


def parse_weight(text: str, default: float = 1.0) -> float:
    """A number that is not negative, with a decimal point or comma."""
    try:
        weight = float(text.replace(",", ".")) if text else default
    except ValueError:
        weight = -1.0
    if not 0 <= weight < 1e12:
        raise MorphError(f"'{text}' is not a weight; write a number such as 2 or 0.5")
    return weight


def parse_yes_or_no(text: str) -> bool:
    """A spreadsheet's TRUE and FALSE count too."""
    if text.lower() not in ("yes", "no", "true", "false"):
        raise MorphError(f"write yes or no, not '{text}'")
    return text.lower() in ("yes", "true")


def read_table(path: FilePath, encoding: str | None = None) -> Table:
    """Only a caller that has an `--encoding` for the table gives one; without it, none is suggested."""
    name = os.fspath(path)
    check_size(path, MAX_TABLE_BYTES)
    rows: Iterable[list[str]]
    if suffix_of(name) == ".xlsx":
        from morphfst.text.workbooks import read_sheet

        rows, converted, other_sheets = read_sheet(name, MAX_ROWS, corner="cell")
        rows = map(_cleaned, rows)
    else:
        rows, converted, other_sheets = _text_rows(name, encoding), {}, []
    cells = list(islice(rows, MAX_ROWS + 1))
    if len(cells) > MAX_ROWS:
        raise GrammarError(f"{name}: a table may have at most {MAX_ROWS:,} rows")
    return Table(name, cells, converted, other_sheets)


def _cleaned(row: list[str]) -> list[str]:
    return [unguarded(unicodedata.normalize("NFC", cell).strip()) for cell in row]


def _text_rows(name: str, encoding: str | None) -> Iterator[list[str]]:
    try:
        text = "".join(read_text(name, encoding or "utf-8", limit=MAX_TABLE_BYTES)) + "\n"
    except EncodingError as error:
        if encoding:
            raise
        raise MorphError(
            f"{error.finding}; save the table as .xlsx, as 'CSV UTF-8' or as 'Unicode Text'"
        ) from None
    rows = split_rows(text, _separator(name, text[:SAMPLE_LENGTH]))
    if unicodedata.is_normalized("NFC", text) and not any(f"'{sign}" in text for sign in FORMULA_SIGNS):
        return (list(map(str.strip, row)) for row in rows)
    return map(_cleaned, rows)


def _separator(name: str, sample: str) -> str:
    """The sign that stands in most rows, and most evenly, for cells may hold the others."""
    if "\t" in sample and suffix_of(name) != ".csv":
        return "\t"
    rows = "".join(sample.split('"')[::2]).split("\n")[:50]

    def regularity(sign: str) -> tuple[int, int]:
        counts = [row.count(sign) for row in rows if sign in row]
        return len(counts), -len(set(counts))

    return max("\t,;|", key=regularity)
