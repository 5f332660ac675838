"""`morphtag align`: the word links of a bitext."""

import click

from morphfst.cli.shell import encoding_option, output_as
from taggers.cli.evidence_options import aligner_option, tokenized_option


@click.command()
@click.argument("source_text", type=click.Path())
@click.argument("target_text", type=click.Path())
@output_as()
@aligner_option
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Keep a link if both directions give it more. [default: 0.5; for fast-align, 0.8]",
)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["pharaoh", "probabilities", "words", "tokens"]),
    default="pharaoh",
    show_default=True,
    help="0-1; 0-1:0.98; dog→hund; or no links, but 'source ||| target' as tokenized.",
)
@tokenized_option
@encoding_option
def command(
    source_text: str,
    target_text: str,
    output: str | None,
    aligner: str | None,
    threshold: float | None,
    layout: str,
    tokenized: bool,
    encoding: str,
) -> None:
    """Link the words of two texts that translate each other line by line.

    Prints a line for each line of the texts; a pair that is skipped gets an empty one.

    \b
    Example:
      morphtag align en.txt da.txt -o en-da.links
    """
    from morphfst.text.files import open_output
    from morphfst.tokenizer import Tokenizer
    from taggers.bitext.alignment import ALIGNERS
    from taggers.bitext.corpus import Bitext, read_bitexts
    from taggers.bitext.listing import alignment_lines

    settings = ALIGNERS[aligner or "hmm"]
    if threshold is not None:
        settings = settings._replace(threshold=threshold)
    split = str.split if tokenized else Tokenizer(None).words
    with open_output(output, [source_text, target_text]) as file:
        _, [translation] = read_bitexts([Bitext("", source_text, target_text)], {"": split}, split, encoding)
        click.echo(translation.tallies[0], err=True)
        file.writelines(f"{line}\n".encode() for line in alignment_lines(translation, settings, layout))
