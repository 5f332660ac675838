"""Writes rows as .tsv, .csv or .xlsx. In each of them text stays text, even if it looks like a formula."""

import csv
import io
from collections.abc import Sequence

from morphfst.grammar.tables import format_table
from morphfst.workbench.layout import Value

WIDEST_COLUMN = 60

Rows = Sequence[Sequence[Value]]


def spreadsheet(rows: Rows, path: str) -> bytes:
    """In the format that the path's suffix names, or else with tabs."""
    if path.lower().endswith(".xlsx"):
        return _workbook(rows)
    return _csv(rows) if path.lower().endswith(".csv") else format_table(rows)


def _csv(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel does not take the file for UTF-8."""
    guarded = csv.reader(io.StringIO(format_table(rows).decode()), delimiter="\t")
    text = io.StringIO()
    csv.writer(text).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: Rows) -> bytes:
    """Every column is formatted as text, so that nothing typed there becomes a date or a formula."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(), Font(bold=True)
    sheet = book.worksheets[0]
    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value) or None)
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell = sheet.cell(number, place, value)
            if number == 1:
                cell.font = bold
    for place in range(max(map(len, rows), default=0)):
        column = sheet.column_dimensions[get_column_letter(place + 1)]
        column.width = min(max(len(str(row[place])) for row in rows if place < len(row)) + 3, WIDEST_COLUMN)
        column.number_format = "@"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
