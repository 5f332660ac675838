"""Tables of findings, and their layout for a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from morphfst.grammar.alphabet import Alphabet
from morphfst.grammar.columns import Affix
from morphfst.grammar.tables import Row

Value = str | int | float

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}


class Section(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]


def format_sections(sections: Iterable[Section]) -> str:
    """Those with no rows are left out."""
    return "\n".join(
        "".join(f"{line}\n" for line in [title, *aligned([header, *rows], "  ")] if line)
        for title, header, rows in sections
        if rows
    )


def aligned(rows: Sequence[Sequence[Value]], indent: str = "") -> list[str]:
    """Lines whose columns line up. A column with numbers is set to the right."""
    columns = []
    for values in zip(*rows, strict=True):
        texts = [format_value(value).translate(_CONTROLS) for value in values]
        width = max(map(_width, texts))
        is_numeric = not all(isinstance(value, str) for value in values)
        justify = str.rjust if is_numeric else str.ljust
        columns.append([justify(text, width + len(text) - _width(text)) for text in texts])
    return [(indent + "  ".join(cells)).rstrip() for cells in zip(*columns, strict=True)]


def format_value(value: Value) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def listing(items: Iterable[str], most: int) -> str:
    """The first items, and how many more there are."""
    items = list(items)
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def row_name(row: Row) -> str:
    return f"{row.file}, row {row.number}"


def affix_name(affix: Affix, alphabet: Alphabet) -> str:
    """Such as `nej~ější`, or `~0` for none."""
    return f"{alphabet.spell(affix.prefix)}~{alphabet.spell(affix.suffix) or 0}"


def _width(text: str) -> int:
    """Accents take no room in a terminal, and Chinese characters take two places."""
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in visible)
