"""`morphfst new`"""

import os
import shlex

import click

from morphfst import MorphError
from morphfst.cli.shell import PATH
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
@click.option("--no-words", is_flag=True, help="Copy only the structure: letters, paradigms and rules.")
@click.option(
    "--respell", type=PATH, metavar="TABLE", help="Rewrite the copy's letters `from` one `to` another."
)
@click.option("--empty", is_flag=True, help="Write only the tables' headers.")
def command(
    folder: str, suffix: str, like: str | None, no_words: bool, respell: str | None, empty: bool
) -> None:
    """Start a grammar: a few small tables that work, and explain themselves.

    No file is ever overwritten.

    \b
    Examples:
      morphfst new mylanguage --format xlsx
      morphfst new rusyn --like uk --no-words --respell letters.csv
    """
    from morphfst.workbench.respelling import Respeller
    from morphfst.workbench.starting import TEMPLATE, start_grammar

    if like and empty:
        raise click.UsageError("give --like or --empty, not both")
    if (no_words or respell) and not like:
        raise click.UsageError("--no-words and --respell change a copy; name its model with --like")
    model = locate(like) if like else TEMPLATE
    if not os.path.isdir(model):
        raise MorphError(f"{like} is a compiled file; --like takes a folder or a bundled code")
    respeller = Respeller.read(respell) if respell else None
    for path in start_grammar(folder, suffix, model, empty, not no_words, respeller):
        click.echo(path)
    name = folder if os.path.samefile(locate(folder), folder) else f"./{folder}"
    click.echo(f"Read grammar.toml, edit the tables, and run: morphfst test -g {shlex.quote(name)}", err=True)
