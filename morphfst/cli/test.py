import click

from morphfst.cli.shell import encoding_option, grammar_option
from morphfst.loading import open_sources, require_compiler


@click.command("test")
@grammar_option
@encoding_option
def command(grammar: str, encoding: str) -> None:
    """Check a grammar against its tests.tsv and its rules' examples.

    A wrong cell is shown as a difference: - for a form that is missing, + for one that should not be there.

    \b
    Example:
      morphfst test -g cs
    """
    require_compiler()
    from morphfst.reports.testing import run_tests

    outcome = run_tests(open_sources(grammar, encoding))
    for warning in outcome.warnings:
        click.echo(f"Warning: {warning}", err=True)
    for failure in outcome.failures:
        click.echo(failure)
    click.echo(f"{outcome.cells - len(outcome.failures):,} of {outcome.cells:,} cells are right")
    if outcome.failures:
        raise SystemExit(1)
