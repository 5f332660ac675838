"""How `evaluate`, `agree` and `info` print their findings."""

from collections.abc import Iterable
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, not tables.")


def write_report(
    report: dict[str, Any], as_json: bool, output: str | None, inputs: Iterable[str | None], top: int = 0
) -> None:
    import json

    from morphfst.text.files import write_bytes
    from taggers.evaluation.report import format_report

    text = json.dumps(report, ensure_ascii=False, indent=2) if as_json else format_report(report, top)
    write_bytes(output, f"{text}\n".encode(), filter(None, inputs))
