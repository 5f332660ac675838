import os
from functools import partial

import click

from morphfst import MorphError
from morphfst.cli.shell import PATH, encoding_option
from morphfst.grammar.folder import OPTIONS_FILE, locate
from morphfst.loading import compile_folder, grammar_files
from morphfst.text.files import write_bytes


@click.command("compile")
@click.argument("folder", type=PATH, required=False)
@click.option("-g", "--grammar", metavar="FOLDER", help="The folder, named as for the other commands.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Also write it here, as one compiled file.")
@encoding_option
def command(folder: str | None, grammar: str | None, output: str | None, encoding: str) -> None:
    """Check a grammar's tables and compile them.

    Only the parts whose tables changed are rebuilt. Other commands do this by themselves when they must.

    \b
    Example:
      morphfst compile grammars/cs -o czech.mfst
    """
    if not (folder := folder or grammar):
        raise click.UsageError("name the grammar's folder")
    path = folder if os.path.isfile(os.path.join(folder, OPTIONS_FILE)) else locate(folder)
    if not os.path.isdir(path):
        raise MorphError(f"{folder} is a file; give the folder that holds {OPTIONS_FILE}")
    compiled = compile_folder(path, encoding, partial(click.echo, err=True))
    if output:
        write_bytes(output, bytes(compiled.data), grammar_files(os.path.abspath(path)))
    click.echo(f"{folder}: {len(compiled.tags):,} tags, {len(compiled.data) / 1e6:.1f} MB", err=True)
