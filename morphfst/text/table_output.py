"""Writes a table in the format that the output's name asks for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, cast

from morphfst.errors import MorphError
from morphfst.text.cells import format_table, parse_table
from morphfst.text.files import FilePath, open_output, suffix_of

# Any other name gets tab-separated text.
CONVERTED_SUFFIXES = (".csv", ".xlsx", ".json", ".jsonl")
NUMBER_COLUMNS = ("probability", "confidence", "weight", "tokens", "sentence", "word")
SHEET_ROWS = 1_048_576  # the most that Excel opens

_NUMBER = re.compile(r"\d{1,15}(\.\d+)?(e[-+]?\d{1,2})?", re.ASCII)


def write_table(path: FilePath | None, table: bytes, inputs: Iterable[FilePath] = ()) -> None:
    """Writes what `format_table` has made."""
    with open_table(path, inputs) as file:
        file.write(table)


@contextmanager
def open_table(
    path: FilePath | None, inputs: Iterable[FilePath] = (), columns: Sequence[str] = ()
) -> Iterator[IO[bytes]]:
    """Like `open_output`, for tab-separated lines.

    They come from `format_table`, with a header. Or else they are bare, and `columns` names their cells.
    """
    with open_output(path, inputs) as file:
        if suffix_of(path) not in CONVERTED_SUFFIXES:
            yield file
            return
        converter = _Converter(file, str(path), columns)
        yield cast(IO[bytes], converter)
        converter.finish()


class _Converter:
    def __init__(self, file: IO[bytes], name: str, columns: Sequence[str]) -> None:
        self.file, self.name, self.suffix = file, name, suffix_of(name)
        self.is_bare = bool(columns)
        self.header: Sequence[str] = ()
        self.pending = b""
        self.count = 0  # of the rows written
        self.sheet: list[list[Any]] = []
        # Without a byte order mark, Excel does not take a file for UTF-8.
        file.write({".csv": "\ufeff", ".json": "["}.get(self.suffix, "").encode())
        self.add([list(columns)] if columns else [])

    def write(self, data: bytes) -> None:
        lines, _, self.pending = (self.pending + data).rpartition(b"\n")
        text = lines.decode(errors="replace")
        rows = [line.split("\t") for line in text.split("\n")] if self.is_bare else parse_table(text)
        self.add(list(filter(any, rows)))

    def writelines(self, pieces: Iterable[bytes]) -> None:
        for piece in pieces:
            self.write(piece)

    def flush(self) -> None:
        """Nothing waits for a file that appears only when it is whole."""

    def add(self, rows: list[list[str]]) -> None:
        below_header = rows if self.header else rows[1:]
        self.header = self.header or (rows[0] if rows else ())
        if self.suffix == ".csv":
            self.file.write(format_table(rows, separator=",", line_end="\r\n"))
        elif self.suffix == ".xlsx":
            self.sheet += map(self.values, rows)
            if len(self.sheet) > SHEET_ROWS:
                raise MorphError(f"{self.name}: a sheet holds only {SHEET_ROWS:,} rows; write a .csv file")
        else:
            self.file.write("".join(map(self.as_json, below_header)).encode())

    def values(self, row: list[str]) -> list[Any]:
        values: list[Any] = list(row)
        for place, (column, cell) in enumerate(zip(self.header, row, strict=False)):
            if column in NUMBER_COLUMNS and _NUMBER.fullmatch(cell):
                values[place] = int(cell) if cell.isdigit() else float(cell)
        return values

    def as_json(self, row: list[str]) -> str:
        import json

        text = json.dumps(dict(zip(self.header, self.values(row), strict=False)), ensure_ascii=False)
        self.count += 1
        return f"{text}\n" if self.suffix == ".jsonl" else f"{',' * (self.count > 1)}\n{text}"

    def finish(self) -> None:
        self.write(b"\n")
        if self.suffix == ".xlsx":
            from morphfst.text.workbooks import format_sheet

            self.file.write(format_sheet(self.sheet))
        elif self.suffix == ".json":
            self.file.write(b"\n]\n")
