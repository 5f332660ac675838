"""Reads the first sheet of an .xlsx workbook as the person who typed it sees it, and writes long ones."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any, NamedTuple

from morphfst.errors import GrammarError
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.files import read_bytes

MAX_CELLS = 20_000_000  # with the empty ones to the left of others
COLUMN_WIDTH = 18
DATE, TRUTH_VALUE, FAILED_FORMULA = "a date", "a truth value", "a formula that failed"

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s[^<>]{0,200}?ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")


class Sheet(NamedTuple):
    cells: list[list[str]]
    converted: dict[tuple[int, int], str]  # what the spreadsheet made of a cell, by row and column from 0
    others: list[str]  # the names of the later sheets that hold anything


def read_sheet(name: str, max_rows: int, corner: str) -> Sheet:
    """It stops after one row more than `max_rows`. A row with the word `corner` is the header of a grid."""
    import openpyxl

    data = io.BytesIO(read_bytes(name, MAX_TABLE_BYTES))
    try:
        with zipfile.ZipFile(data) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions that it would not save
            if sum(member.file_size for member in archive.infolist()) > MAX_TABLE_BYTES:
                raise GrammarError(f"{name}: a workbook may unpack to at most {MAX_TABLE_BYTES:,} bytes")
            sheets: list[Any] = list(openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets)
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs declare too few rows
            first, others = sheets[0], [sheet for sheet in sheets[1:] if _holds_anything(sheet, max_rows)]
            reader = _Reader(name, Sheet([], {}, [sheet.title for sheet in others]))
            reader.read(first, max_rows)
            # openpyxl tells of merged cells only after making an object for each, however many they are.
            merged = _MERGED.findall(archive.read(first._worksheet_path))
            reader.fill([area.decode() for area in merged], corner)
            return reader.sheet
    except (GrammarError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise GrammarError(f"{name}: this is not a readable .xlsx workbook ({error})") from None


def format_sheet(rows: list[list[Any]]) -> bytes:
    """A workbook, written a row at a time. Text stays text, and so does what is typed below it."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book, data = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for place in range(max(map(len, rows), default=0)):
        column = sheet.column_dimensions[get_column_letter(place + 1)]
        column.width, column.number_format = COLUMN_WIDTH, "@"

    def as_text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value) or None)
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for row in rows:
        sheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    book.save(data)
    return data.getvalue()


def _holds_anything(sheet: Any, max_rows: int) -> bool:
    return any(any(row) or number == max_rows for number, row in enumerate(sheet.iter_rows(values_only=True)))


def _folded(cell: str) -> str:
    return cell.strip().lower()


class _Reader:
    def __init__(self, name: str, sheet: Sheet) -> None:
        self.name, self.sheet = name, sheet
        self.size = 0

    def read(self, source: Any, max_rows: int) -> None:
        for number, row in zip(range(max_rows + 1), source.iter_rows(), strict=False):
            self.count(len(row), number + 1)
            self.sheet.cells.append(["" if cell.value is None else str(cell.value) for cell in row])
            for column, cell in enumerate(row):
                if isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
                    self.sheet.converted[number, column] = DATE
                elif cell.data_type in ("b", "e") and cell.value is not None:
                    self.sheet.converted[number, column] = (
                        TRUTH_VALUE if cell.data_type == "b" else FAILED_FORMULA
                    )

    def fill(self, merged: list[str], corner: str) -> None:
        """A merged cell stands in each row that it covers and that has something of its own.

        In the body of a grid it stands in each column too, unless it is a heading: one with nothing before.
        """
        from openpyxl.utils import range_boundaries

        cells = self.sheet.cells
        headers = (number for number, row in enumerate(cells, 1) if corner in map(_folded, row))
        header = next(headers, len(cells)) if merged else 0
        areas: list[Any] = sorted(map(range_boundaries, merged))
        for left, top, right, bottom in areas:
            if not (0 < top <= len(cells) and any(value := cells[top - 1][left - 1 : left])):
                continue
            if right > left and not any(cells[top - 1][: left - 1]):
                continue
            last = right if top > header else left
            for number in range(top - 1, min(bottom, len(cells))):
                self.count(right, number + 1)
                if any(cells[number]):
                    cells[number] += [""] * (last - len(cells[number]))
                    cells[number][left - 1 : last] = value * (last - left + 1)

    def count(self, cells: int, row: int) -> None:
        self.size += cells
        if self.size > MAX_CELLS:
            raise GrammarError(f"{self.name}, row {row}: a sheet may have at most {MAX_CELLS:,} cells")
