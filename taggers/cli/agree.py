"""`morphtag agree`: two annotations of one text."""

import click

from morphfst.cli.findings import findings_option
from morphfst.cli.shell import encoding_option
from morphfst.text.inputs import expand
from taggers.cli.report_options import json_option, write_report


@click.command()
@click.argument("a", type=click.Path())
@click.argument("b", type=click.Path())
@json_option
@findings_option
@encoding_option
def command(a: str, b: str, as_json: bool, output: str | None, encoding: str) -> None:
    """Measure how far two annotations agree.

    Both files are CoNLL-U, of the same text. Prints observed agreement, Cohen's kappa, kappa weighted by
    differing features, and the edits that turn one into the other, overall and for each attribute.

    \b
    Example:
      morphtag agree first.conllu second.conllu
    """
    from taggers.evaluation.agreement import agreement
    from taggers.evaluation.comparison import Annotation, Comparison

    comparison = Comparison(Annotation.read(a, encoding), Annotation.read(b, encoding))
    write_report(agreement(comparison), as_json, output, expand([a, b]))
