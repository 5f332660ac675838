"""How `coverage`, `evaluate` and `generate --grid` print their tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from morphfst.cli.shell import output_as
from morphfst.grammar.folder import TABLE_SUFFIXES
from morphfst.text.files import suffix_of, unpacked_name, write_bytes

if TYPE_CHECKING:
    from morphfst.workbench.layout import Section

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, not tables.")
findings_option = output_as(
    *TABLE_SUFFIXES, ".json", help="Write here. A name in .tsv, .csv, .xlsx or .json chooses that format."
)
top_option = click.option(
    "--top", type=click.IntRange(min=0), default=20, show_default=True, metavar="N", help="Rows in each list."
)


def write_findings(
    sections: Sequence["Section"],
    output: str | None,
    inputs: Iterable[str],
    *,
    as_json: bool = False,
    figures: Mapping[str, float] | None = None,
) -> None:
    """JSON also has the headline `figures`. An output that a spreadsheet would open is written as a table."""
    import json

    from morphfst.workbench.layout import format_sections
    from morphfst.workbench.spreadsheets import spreadsheet

    if as_json or suffix_of(output) in (".json", ".jsonl"):
        indent = None if suffix_of(output) == ".jsonl" else 2
        tables = {s.title: [dict(zip(s.header, row, strict=True)) for row in s.rows] for s in sections}
        data = f"{json.dumps({**(figures or {}), **tables}, ensure_ascii=False, indent=indent)}\n".encode()
    elif output and suffix_of(output) in TABLE_SUFFIXES:
        rows = [row for s in sections if s.rows for row in ([s.title], s.header, *s.rows, [])]
        data = spreadsheet(rows, unpacked_name(output))
    else:
        data = format_sections(sections).encode()
    write_bytes(output, data, inputs)
