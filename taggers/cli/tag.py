"""`morphtag tag`"""

import gc
from typing import Any

import click

from morphfst.cli.analyze import add_option
from morphfst.cli.shell import (
    PATH,
    chosen_format,
    codes_or_files,
    complete_grammar,
    encoding_option,
    files_argument,
)
from morphfst.loading import grammar_files
from taggers.formats.options import BY_SUFFIX, FORMATS, INPUTS, Options, is_folder


@click.command("tag")
@click.option(
    "-m",
    "--model",
    required=True,
    shell_complete=codes_or_files("taggers.model"),
    metavar="MODEL",
    help="A bundled code or a file.",
)
@click.option(
    "-g",
    "--grammar",
    shell_complete=complete_grammar,
    metavar="GRAMMAR",
    help="Use this grammar instead of the model's own.",
)
@click.option(
    "--input",
    type=click.Choice(INPUTS),
    default="text",
    help="Running text (the default), a sentence a line, ready-made tokens, or CoNLL-U to fill in.",
)
@click.option(
    "--format", type=click.Choice(list(FORMATS)), help="[default: by the name after -o, or else conllu]"
)
@click.option("--confidence", is_flag=True, help="Give each tag's probability, and mark guessed words.")
@click.option("--xpos", is_flag=True, help="Fill XPOS with the grammar's positional tag.")
@click.option("--gloss", is_flag=True, help="Add each word's morphemes and glosses to CoNLL-U.")
@click.option("--all", "rejected", is_flag=True, help="Keep the rejected readings.")
@click.option(
    "--least-certain",
    type=click.IntRange(1),
    metavar="N",
    help="Write only the N sentences that will teach most once corrected.",
)
@click.option("-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Use N processes.")
@click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write here. A FOLDER/ gets a file for each input."
)
@add_option
@encoding_option
@files_argument
def command(
    model: str,
    grammar: str | None,
    add: tuple[str, ...],
    least_certain: int | None,
    output: str | None,
    files: tuple[str, ...],
    **options: Any,
) -> None:
    """Give each word of a text its lemma, part of speech and features.

    Reads the FILEs, which may be folders, or else standard input.

    \b
    Examples:
      morphtag tag -m cs book.txt -o book.conllu
      morphtag tag -m cs --format table --confidence book.txt
      morphtag tag -m cs --jobs 2 texts -o tagged/
      morphtag tag -m cs --add my-words.tsv book.txt
    """
    name = None if is_folder(output) else output
    options["format"] = chosen_format(options["format"], name, BY_SUFFIX, "conllu")
    if options["format"] == "interlinear":  # the name chooses among its three layouts
        layouts = {suffix: each for suffix, each in BY_SUFFIX.items() if each in ("latex", "html")}
        options["format"] = chosen_format(None, name, layouts, "interlinear")
    if options["gloss"] and options["format"] not in ("conllu", "interlinear", "latex", "html"):
        raise click.UsageError("--gloss is only for --format conllu")
    if options["format"] == "xlsx" and not output:
        raise click.UsageError("a workbook needs a name: -o FILE.xlsx")
    if options["xpos"] and options["format"] != "conllu":
        raise click.UsageError("--xpos is only for --format conllu")
    from taggers.formats.running import tag_files
    from taggers.model import Model
    from taggers.tagger import with_words

    protected = [model, *add, *(grammar_files(grammar) if grammar else ())]
    settings = Options(least_certain=least_certain or 0, **options)
    loaded = with_words(Model.load(model, grammar), add, options["encoding"])
    gc.freeze()  # or the collector would walk the model, and so copy it into each worker
    tag_files(loaded, files, output, settings, protected)
