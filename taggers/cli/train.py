"""`morphtag train`"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

import click

from morphfst.cli.shell import PATH, complete_grammar, encoding_option
from morphfst.loading import grammar_files
from taggers.cli import bitext_options

Command = TypeVar("Command", bound=Callable[..., None])

TAGGERS = ("tnt", "wsabie", "hmm", "combined")
METHODS = (
    "brants",
    "wsabie",
    "direct-scientific",
    "direct",
    "even",
    "cognates",
    "russified",
    "subtags",
    "type",
    "token",
    "type-token",
    "unambiguous",
)


def _files(flag: str, name: str, metavar: str, help: str) -> Callable[[Command], Command]:
    return click.option(
        flag, name, type=PATH, multiple=True, nargs=len(metavar.split()), metavar=metavar, help=help
    )


@click.command("train")
@click.option("-o", "--output", required=True, type=PATH, metavar="FILE", help="Write the model here.")
@click.option("--tagger", type=click.Choice(TAGGERS), default="combined", help="[default: combined]")
@click.option(
    "--method", type=click.Choice(METHODS), help="A published variant, instead of the best we know."
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="[default: 0]")
@click.option(
    "-g",
    "--grammar",
    shell_complete=complete_grammar,
    metavar="GRAMMAR",
    help="A bundled code, a folder or a compiled file.",
)
@_files("--raw", "raw", "FILE", "Raw text in the language.")
@_files("--source", "sources", "LANG TREEBANK", "A treebank of another language.")
@_files("--bitext", "bitexts", "LANG SOURCE_TEXT TARGET_TEXT", "Translations from a --source, line by line.")
@_files("--dictionary", "dictionaries", "FILE", "Forms with their tags: a table, a treebank or UniMorph.")
@_files("--annotated", "annotated", "TREEBANK", "Annotated sentences in the language, as CoNLL-U.")
@click.option("--as-annotated", is_flag=True, help="Keep parts of the annotation in other conventions.")
@click.option(
    "--vectors", type=PATH, metavar="FILE", help="Word vectors for Wsabie, in word2vec's text format."
)
@click.option("--write-lexicon", metavar="FILE", help="Also write a lexicon that context has refined.")
@bitext_options.attributes_option
@bitext_options.aligner_option
@bitext_options.alignments_option
@bitext_options.tokenized_option
@encoding_option
def command(output: str, **options: Any) -> None:
    """Train a tagger on whatever you have. Each kind of file can be given several times.

    \b
    Examples:
      morphtag train -g cs --annotated treebank.conllu -o cs.model
      morphtag train -g ru --source cs treebank.conllu --raw russian.txt -o ru.model
      morphtag train --source en english.conllu --bitext en en.txt da.txt -o da.model
    """
    if not (options["annotated"] or options["sources"] or options["dictionaries"] or options["grammar"]):
        raise click.UsageError(
            "there is nothing to learn from; give --annotated, --source, --dictionary or -g"
        )
    bitext_options.check_alignments(options["alignments"], options["bitexts"])
    from morphfst.text.files import open_output
    from taggers.training import Inputs, Settings, train

    inputs = Inputs(**{field.name: options.pop(field.name) for field in fields(Inputs)})
    settings = Settings(**options)
    protected = [path for _, path in inputs.files()] + (
        grammar_files(inputs.grammar) if inputs.grammar else []
    )
    with open_output(output, protected) as file:  # a bad path fails before the work
        file.write(train(inputs, settings, lambda line: click.echo(line, err=True)).to_bytes())
