"""Rows of cells as separated text, and back."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence

FORMULA_SIGNS = ("=", "+", "-", "@")


def format_table(rows: Iterable[Sequence[object]], separator: str = "\t", line_end: str = "\n") -> bytes:
    """A table as text. An apostrophe, which `read_table` removes, keeps a cell from being a formula."""
    import csv

    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(
        [f"'{cell}" if isinstance(cell, str) and _needs_guard(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()


def parse_table(text: str) -> list[list[str]]:
    """The cells that `format_table` was given."""
    return [list(map(unguarded, row)) for row in split_rows(text + "\n", "\t")]


def _needs_guard(cell: str) -> bool:
    return cell.lstrip("'").startswith(FORMULA_SIGNS)


def unguarded(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from taking the cell for a formula."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def split_rows(text: str, separator: str) -> Iterator[list[str]]:
    """The cells of each row of a text, which must end in a line break."""
    cell = _cell_pattern(separator)
    start = 0
    while start < len(text):
        end = text.index("\n", start)
        if text.find('"', start, end) < 0:
            row, start = text[start:end].split(separator), end + 1
        else:
            row = []
            while match := cell.match(text, start):
                quoted, bare, follower = match.groups()
                row.append(bare if quoted is None else quoted.replace('""', '"').replace("\n", " "))
                start = match.end()
                if follower == "\n":
                    break
        yield row


def _cell_pattern(separator: str) -> re.Pattern[str]:
    """Matches a cell, quoted or bare, and the separator or line end after it.

    Tab-separated files are often typed, with quotation marks that stand for themselves. So a quoted cell
    there cannot begin with a tab or a line break, nor hold both.
    """
    quoted = '(?:[^"]|"")*+'
    if separator == "\t":
        quoted = '(?! *[\t\n])(?:(?:[^"\n]|"")*+|(?:[^"\t]|"")*+)'
    return re.compile(f'(?: *+"({quoted})" *+|([^{separator}\n]*+))([{separator}\n])')
