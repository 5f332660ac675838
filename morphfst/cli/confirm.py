"""`morphfst confirm`"""

import os

import click

from morphfst import MorphError
from morphfst.cli.shell import PATH, grammar_option
from morphfst.grammar.folder import bundled_codes, locate


@click.command("confirm")
@grammar_option
@click.argument("review", type=PATH)
def command(grammar: str, review: str) -> None:
    """Add the confirmed rows of a review list to a grammar.

    REVIEW comes from `morphfst coverage --review`. A row with x under `ok` goes to the end of the lexicon, or
    of the table of words if it has a tag.

    \b
    Example:
      morphfst confirm -g mylanguage review.xlsx
    """
    from morphfst.workbench.confirming import confirm

    folder = locate(grammar)
    if grammar.lower() in bundled_codes() or not os.path.isdir(folder):
        raise MorphError(f"{grammar} is not a folder of your own; `morphfst new --like` copies a grammar")
    counts = confirm(folder, review)
    for path, count in counts.items():
        click.echo(f"{path}: {count:,} new row{'s' * (count > 1)}")
    if not counts:
        click.echo("The grammar already has all the confirmed rows.")
