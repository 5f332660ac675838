"""Adds rows to a person's table, and leaves all that it holds as it is: layout, notes, formulas, pictures."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from morphfst.errors import MorphError
from morphfst.grammar.tables import Row, Table, column_key, format_table
from morphfst.text.files import read_bytes, suffix_of

ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def with_rows(table: Table, required: Sequence[str], rows: Sequence[Mapping[str, str]]) -> bytes:
    """The table's file with these rows at its end. A column that they need is added at the right."""
    header = table.header(*required)
    width = max(map(len, table.cells))
    names = dict.fromkeys(name for row in rows for name, cell in row.items() if cell)
    added = {name: place for place, name in enumerate((n for n in names if n not in header.columns), width)}
    places = {**header.columns, **added}
    new_rows = [{places[name]: cell for name, cell in row.items() if cell} for row in rows]
    new_names = {place: name for name, place in added.items()}
    if suffix_of(table.name) != ".xlsx":
        return _text(read_bytes(table.name), header, new_names, new_rows)
    last = max(number for number, cells in enumerate(table.cells, 1) if any(cells))
    return _workbook(table, {header.number: new_names, **dict(enumerate(new_rows, last + 1))})


def _text(data: bytes, header: Row, names: dict[int, str], rows: list[dict[int, str]]) -> bytes:
    encoding = ENCODINGS.get(data[:2], "utf-8")
    text = data.decode(encoding)
    line, separator = _header_line(text, header)
    line_end = next((end for end in ("\r\n", "\r") if text.startswith(end, line.end())), "\n")
    more = "".join(
        separator + names.get(at, "") for at in range(len(header.cells), max(names, default=0) + 1)
    )
    text = text[: line.end()] + more + text[line.end() :]
    width = max(len(header.cells), max(names, default=0) + 1)
    cells = [[row.get(place, "") for place in range(width)] for row in rows]
    text += line_end * (not text.endswith(("\n", "\r"))) + format_table(cells, separator, line_end).decode()
    return text.encode(encoding)


def _header_line(text: str, header: Row) -> tuple[re.Match[str], str]:
    """With the separator that divides it."""
    keys = list(map(column_key, header.cells))
    for line in re.finditer("[^\r\n\ufeff]+", text):
        for separator in "\t,;|":
            cells = next(csv.reader([line[0][:10_000]], delimiter=separator, skipinitialspace=True))
            if list(map(column_key, cells)) == keys:
                return line, separator
    raise MorphError(f"{header.file}, row {header.number}: rows can be added only below a header of one line")


def _workbook(table: Table, rows: dict[int, dict[int, str]]) -> bytes:
    """Only the sheet's XML is edited. openpyxl would drop drawings, and the values of formulas."""
    from xml.dom import minidom

    import openpyxl

    data, result = io.BytesIO(read_bytes(table.name)), io.BytesIO()
    sheets: list[Any] = list(openpyxl.load_workbook(data, read_only=True).worksheets)
    for sheet in sheets:
        sheet.reset_dimensions()
    path = next(sheet for sheet in sheets if any(map(any, sheet.values)))._worksheet_path
    with zipfile.ZipFile(data) as old, zipfile.ZipFile(result, "w") as new:
        document = minidom.parseString(old.read(path))
        _fill(document, rows)
        for member in old.infolist():
            new.writestr(member, document.toxml("UTF-8") if member.filename == path else old.read(member))
    return result.getvalue()


def _fill(document: Any, rows: dict[int, dict[int, str]]) -> None:
    from openpyxl.utils import column_index_from_string, get_column_letter

    (sheet,) = document.getElementsByTagNameNS("*", "sheetData")
    for extent in document.getElementsByTagNameNS("*", "dimension"):  # it is optional, and now too small
        extent.parentNode.removeChild(extent)
    row_nodes = _numbered(sheet, "row", int)
    for number, cells in rows.items():
        row = _child(sheet, "row", row_nodes, number)
        row.setAttribute("r", str(number))
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")
        cell_nodes = _numbered(row, "c", lambda name: column_index_from_string(name.rstrip("0123456789")))
        for place, text in cells.items():
            cell = _child(row, "c", cell_nodes, place + 1)
            cell.setAttribute("r", f"{get_column_letter(place + 1)}{number}")
            cell.setAttribute("t", "inlineStr")
            cell.childNodes.clear()
            _child(_child(cell, "is", {}, 1), "t", {}, 1).appendChild(document.createTextNode(text))


def _numbered(parent: Any, name: str, number_of: Callable[[str], int]) -> dict[int, Any]:
    """Rows or cells. One that does not name its place follows the last."""
    nodes, number = {}, 0
    for node in parent.childNodes:
        if node.localName == name:
            number = number_of(node.getAttribute("r")) if node.hasAttribute("r") else number + 1
            nodes[number] = node
    return nodes


def _child(parent: Any, name: str, nodes: dict[int, Any], number: int) -> Any:
    """The one of the `nodes` with this number, which is put in its place if it is not there."""
    if number not in nodes:
        node = parent.ownerDocument.createElement(f"{parent.prefix}:{name}" if parent.prefix else name)
        node.prefix = parent.prefix
        follower = min((other for other in nodes if other > number), default=0)
        nodes[number] = parent.insertBefore(node, nodes.get(follower))
    return nodes[number]
