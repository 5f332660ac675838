import os
from collections.abc import Iterable

import click

from morphfst.cli.shell import encoding_option, grammar_option
from morphfst.grammar.folder import locate
from morphfst.loading import open_sources, require_compiler


@click.command("test")
@grammar_option
@encoding_option
def command(grammar: str, encoding: str) -> None:
    """Check a grammar against its tests.tsv and its rules' examples.

    A wrong cell is shown as a difference: - for a form that is missing, + for one that should not be there.
    Warns of rules that never fire, and of marks, columns and files that have no effect.

    \b
    Example:
      morphfst test -g cs
    """
    require_compiler()
    from morphfst.reports.slips import ignored_files
    from morphfst.reports.testing import run_tests

    sources = open_sources(grammar, encoding)
    if os.path.isdir(locate(grammar)):
        _warn(ignored_files(locate(grammar)))  # first, since such a file may be the cause of mistakes
    outcome = run_tests(sources, _warn)
    for failure in outcome.failures:
        click.echo(failure)
    click.echo(f"{outcome.cells - len(outcome.failures):,} of {outcome.cells:,} cells are right")
    if outcome.failures:
        raise SystemExit(1)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
