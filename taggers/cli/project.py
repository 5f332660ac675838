"""`morphtag project`: the tags that translations give a text, for a person to read."""

from functools import partial

import click

from morphfst.cli.shell import encoding_option, output_option
from taggers.cli import bitext_options as shared


@click.command()
@click.option(
    "--source",
    "sources",
    type=(str, click.Path()),
    multiple=True,
    required=True,
    metavar="LANG TREEBANK",
    help="A treebank of a source language.",
)
@click.option(
    "--bitext",
    "bitexts",
    type=(str, click.Path(), click.Path()),
    multiple=True,
    required=True,
    metavar="LANG SOURCE_TEXT TARGET_TEXT",
    help="Texts that translate each other line by line.",
)
@click.option(
    "--dictionary",
    "dictionaries",
    multiple=True,
    metavar="FILE",
    help="Forms with their tags, which it keeps.",
)
@click.option(
    "--method",
    type=click.Choice(["type", "token", "type-token", "unambiguous"]),
    help="Buys & Botha's hard constraints. [default: soft votes]",
)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["tokens", "types", "conllu"]),
    default="tokens",
    show_default=True,
    help="Each token's tags; each word's, as --dictionary reads them; or the best tags as CoNLL-U.",
)
@shared.attributes_option
@shared.aligner_option
@shared.alignments_option
@shared.tokenized_option
@output_option
@encoding_option
def command(
    sources: tuple[tuple[str, str], ...],
    bitexts: tuple[tuple[str, str, str], ...],
    dictionaries: tuple[str, ...],
    method: str | None,
    layout: str,
    attributes: list[str] | None,
    aligner: str | None,
    alignments: tuple[str, ...],
    tokenized: bool,
    output: str | None,
    encoding: str,
) -> None:
    """Carry tags from source languages to their translation, and print them with their weights.

    \b
    Example:
      morphtag project --source en en.conllu --bitext en en.txt da.txt --format types -o da.tsv
    """
    from morphfst.text.files import open_output
    from taggers.bitext.corpus import with_links
    from taggers.bitext.listing import LAYOUTS
    from taggers.bitext.projection import Settings, default_aligner, project, projected_lattice
    from taggers.bitext.sources import read_sources
    from taggers.evidence.dictionary import read_dictionary

    shared.check_alignments(alignments, bitexts)
    inputs = [*(path for _, *paths in (*sources, *bitexts) for path in paths), *dictionaries, *alignments]
    settings = Settings(attributes, aligner or default_aligner(method), tokenized, encoding)
    with open_output(output, inputs) as file:
        dictionary = read_dictionary(dictionaries, encoding)
        report = partial(click.echo, err=True)
        votes = project(
            read_sources(sources, encoding), with_links(bitexts, alignments), settings, report=report
        )
        file.writelines(LAYOUTS[layout](projected_lattice(votes, method, dictionary)))
