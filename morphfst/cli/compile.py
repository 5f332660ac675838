"""`morphfst compile`"""

import os
from functools import partial

import click

from morphfst import MorphError
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.cli.shell import PATH, encoding_option
from morphfst.grammar.folder import OPTIONS_FILE, locate, table_paths
from morphfst.loading import compile_folder, grammar_files, require_compiler
from morphfst.text.files import check_output, suffix_of, write_bytes


@click.command("compile")
@click.argument("folder", type=PATH, required=False, metavar="[FOLDER | FILE.att]")
@click.option("-g", "--grammar", metavar="FOLDER", help="The folder, named as for the other commands.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Also write it here, as one compiled file.")
@click.option(
    "--tags",
    type=PATH,
    metavar="TABLE",
    help="Maps the symbols of FILE.att to UD. If there is no such file, a draft is written.",
)
@click.option(
    "--tables",
    type=click.Path(exists=True, file_okay=False),
    metavar="FOLDER",
    help="Shapes, context rules and other tables to go with FILE.att.",
)
@encoding_option
def command(
    folder: str | None,
    grammar: str | None,
    tags: str | None,
    tables: str | None,
    output: str | None,
    encoding: str,
) -> None:
    """Check a grammar's tables and compile them, or import another tool's analyzer.

    Only the parts whose tables changed are rebuilt. Other commands do this by themselves when they must.
    FILE.att is AT&T text, as HFST, foma and lt-print write it.

    \b
    Examples:
      morphfst compile pl.att --tags pl-tags.tsv -o polish.mfst
      morphfst compile grammars/cs -o czech.mfst
    """
    if not (folder := folder or grammar):
        raise click.UsageError("name the grammar's folder")
    path = folder if os.path.isfile(os.path.join(folder, OPTIONS_FILE)) else locate(folder)
    report = partial(click.echo, err=True)
    inputs = [
        *grammar_files(os.path.abspath(path)),
        *([tags] if tags else []),
        *(table_paths(tables).values() if tables else []),
    ]
    check_output(output, inputs)
    if os.path.isdir(path):
        if tags or tables:
            raise click.UsageError("--tags and --tables are for another tool's analyzer, not for a folder")
        compiled = compile_folder(path, encoding, report)
    else:
        if not tags and suffix_of(path) != ".att":
            raise MorphError(
                f"{folder} is a file; give the folder that holds {OPTIONS_FILE}, or AT&T text with --tags"
            )
        if not output or (tags and os.path.abspath(tags) == os.path.abspath(output)):
            raise click.UsageError("name a file of its own for the compiled grammar, with -o")
        require_compiler()
        from morphfst.importing.grammar import import_analyzer

        compiled = CompiledGrammar.open(import_analyzer(path, tags, tables, encoding, report), output)
    if output:
        write_bytes(output, bytes(compiled.data), inputs)
    report(f"{folder}: {len(compiled.tags):,} tags, {len(compiled.data) / 1e6:.1f} MB")
