import os
import shlex

import click

from morphfst import MorphError
from morphfst.grammar.folder import locate


@click.command("new")
@click.argument("folder", type=click.Path())
@click.option(
    "--format",
    "suffix",
    type=click.Choice(["tsv", "csv", "xlsx"], case_sensitive=False),
    default="tsv",
    show_default=True,
    help="Of the tables.",
)
@click.option("--like", metavar="GRAMMAR", help="Start from the tables of a bundled grammar or a folder.")
@click.option("--empty", is_flag=True, help="Write only the tables' headers.")
def command(folder: str, suffix: str, like: str | None, empty: bool) -> None:
    """Start a grammar: a few small tables that work, and explain themselves.

    No file is ever overwritten.

    \b
    Example:
      morphfst new mylanguage --format xlsx
    """
    from morphfst.workbench.starting import TEMPLATE, start_grammar

    if like and empty:
        raise click.UsageError("give --like or --empty, not both")
    model = locate(like) if like else TEMPLATE
    if not os.path.isdir(model):
        raise MorphError(f"{like} is a compiled file; --like takes a folder or a bundled code")
    for path in start_grammar(folder, suffix, model, empty):
        click.echo(path)
    name = folder if os.path.samefile(locate(folder), folder) else f"./{folder}"
    click.echo(f"Read grammar.toml, edit the tables, and run: morphfst test -g {shlex.quote(name)}", err=True)
