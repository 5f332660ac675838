"""`morphfst test`"""

import os
from collections.abc import Iterable

import click

from morphfst.cli.shell import encoding_option, grammar_option
from morphfst.grammar.folder import locate
from morphfst.loading import compile_folder, open_sources, require_compiler


@click.command("test")
@grammar_option
@encoding_option
def command(grammar: str, encoding: str) -> None:
    """Check a grammar against its tests.tsv and the examples of its rules and context rules.

    A wrong cell is shown as a difference: - for a form that is missing, + for one that should not be there.
    Warns of rules that never fire, and of marks, columns and files that have no effect.

    \b
    Example:
      morphfst test -g cs
    """
    require_compiler()
    from morphfst.workbench.slips import ignored_files
    from morphfst.workbench.testing import run_tests

    sources = open_sources(grammar, encoding)
    if os.path.isdir(locate(grammar)):
        _warn(ignored_files(locate(grammar)))  # first, since such a file may be the cause of mistakes
    outcome = run_tests(sources, _warn)
    for failure in outcome.failures:
        click.echo(failure)
    click.echo(f"{outcome.cells - len(outcome.failures):,} of {outcome.cells:,} cells are right")
    examples_hold = sources.table("context").is_empty or _test_context_rules(grammar, encoding)
    if outcome.failures or not examples_hold:
        raise SystemExit(1)


def _test_context_rules(grammar: str, encoding: str) -> bool:
    """Their examples are sentences, which need the whole grammar compiled."""
    from morphfst import Analyzer
    from morphfst.context.examples import Examples

    folder = locate(grammar)
    examples = Examples(
        Analyzer(compile_folder(folder, encoding)) if os.path.isdir(folder) else Analyzer.load(folder)
    )
    _warn(examples.warnings())
    failures = list(examples.failures())
    for failure in failures:
        click.echo(failure)
    click.echo(
        f"{len(examples.all) - len(failures):,} of {len(examples.all):,} examples of context rules are right"
    )
    return not failures


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
