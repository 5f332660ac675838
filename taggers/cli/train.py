"""`morphtag train`"""

from typing import Any

import click

from morphfst.cli.shell import PATH, complete_grammar, encoding_option
from morphfst.loading import grammar_files
from taggers.cli import evidence_options as shared
from taggers.inputs import METHODS, TAGGERS


@click.command("train", cls=shared.OptionsOnly)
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
    help="A bundled code, a folder, a compiled file or a model.",
)
@shared.files_option("--raw", "raw", "FILE", "Raw text in the language.")
@shared.source_option()
@shared.bitext_option()
@shared.dictionary_option
@shared.files_option(
    "--annotated", "annotated", "TREEBANK", "The language's own treebank, or a corrected workbook."
)
@click.option("--as-annotated", is_flag=True, help="Accept odd tags and mixed conventions in the annotation.")
@click.option(
    "--encoder", metavar="NAME_OR_FOLDER", help="A multilingual encoder, such as FacebookAI/xlm-roberta-base."
)
@click.option(
    "--keep-encoder", is_flag=True, help="Call the encoder when tagging too: slower, but more exact."
)
@click.option(
    "--vectors", type=PATH, metavar="FILE", help="Word vectors for Wsabie, in word2vec's text format."
)
@click.option(
    "--write-lexicon", type=PATH, metavar="FILE", help="Also save the lexicon that training acquires."
)
@click.option("--keep-lexicon", is_flag=True, help="Use the grammar as it is, and acquire no lexicon.")
@shared.attributes_option
@shared.aligner_option
@shared.alignments_option
@shared.tokenized_option
@encoding_option
def command(output: str, **options: Any) -> None:
    """Train a tagger on whatever you have. Each kind of file can be given several times.

    \b
    Examples:
      morphtag train -g cs --annotated treebank.conllu -o cs.model
      morphtag train -g ru --source cs treebank.conllu --raw russian.txt -o ru.model
      morphtag train --source en english.conllu --bitext en en.txt da.txt -o da.model
    """
    inputs, settings = shared.inputs_and_settings(options)
    if not (inputs.annotated or inputs.sources or inputs.dictionaries or inputs.grammar):
        raise click.UsageError(
            "there is nothing to learn from; give --annotated, --source, --dictionary or -g"
        )
    from morphfst.dictionaries.reading import dictionary_files
    from morphfst.text.files import open_output
    from taggers.training.pipeline import train

    protected = [
        *inputs.paths,
        *dictionary_files(inputs.dictionaries),
        *(grammar_files(inputs.grammar) if inputs.grammar else ()),
    ]
    with open_output(output, protected) as file:  # a bad path fails before the work
        file.write(train(inputs, settings, shared.report).to_bytes())
