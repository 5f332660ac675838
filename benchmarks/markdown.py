"""Printing results as Markdown tables."""

from collections.abc import Iterable, Sequence

import click

Row = Sequence[str | float | None]


def print_table(rows: Iterable[Row], title: str | None = None) -> None:
    """The first row is the header. Each is printed as soon as it is known."""
    if title:
        click.echo(f"\n## {title}\n")
    for number, row in enumerate(rows):
        click.echo(f"| {' | '.join(map(_cell, row))} |")
        if number == 0:
            click.echo(f"|---|{'--:|' * (len(row) - 1)}")


def _cell(value: str | float | None) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else f"{value:.1f}"
