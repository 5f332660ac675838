"""Tables of findings, and their layout for a terminal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from morphfst.grammar.affixes import Affix
from morphfst.grammar.alphabet import Alphabet
from morphfst.grammar.tables import Row
from morphfst.text.terminal import harmless, width

Value = str | int | float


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
        texts = [harmless(format_value(value)) for value in values]
        room = max(map(width, texts))
        is_numeric = not all(isinstance(value, str) for value in values)
        justify = str.rjust if is_numeric else str.ljust
        columns.append([justify(text, room + len(text) - width(text)) for text in texts])
    return [(indent + "  ".join(cells)).rstrip() for cells in zip(*columns, strict=True)]


def format_value(value: Value) -> str:
    """A number gets separators for thousands, and a fraction two decimals."""
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def percent(part: float, whole: float) -> float:
    """To two decimals; 0 if the whole is."""
    return round(100 * part / whole, 2) if whole else 0.0


def listing(items: Iterable[str], most: int) -> str:
    """The first items, and how many more there are."""
    items = list(items)
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def row_name(row: Row) -> str:
    """How a message names a row of a table."""
    return f"{row.file}, row {row.number}"


def affix_name(affix: Affix, alphabet: Alphabet) -> str:
    """Such as `nej~ější`, or `~0` for none."""
    shown = affix.shown(alphabet.spell)
    return shown + "0" * shown.endswith("~")
