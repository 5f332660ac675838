"""How `evaluate`, `agree` and `info` print their findings."""

from collections.abc import Iterable
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, not tables.")


def write_report(
    report: dict[str, Any], as_json: bool, output: str | None, inputs: Iterable[str], top: int = 0
) -> None:
    """As text, as JSON, or as the kind of table that the output's name asks for."""
    import json

    from morphfst.grammar.folder import TABLE_SUFFIXES
    from morphfst.text.files import suffix_of, write_bytes
    from morphfst.workbench.spreadsheets import spreadsheet
    from taggers.evaluation.report import format_report, report_rows

    suffix = suffix_of(output)
    if as_json or suffix == ".json":
        data = f"{json.dumps(report, ensure_ascii=False, indent=2)}\n".encode()
    elif suffix in TABLE_SUFFIXES:
        data = spreadsheet(list(report_rows(report)), f"a{suffix}")
    else:
        data = f"{format_report(report, top)}\n".encode()
    write_bytes(output, data, inputs)
