"""`morphtag project`: the tags that translations give a text, for a person to read."""

from typing import Any

import click

from morphfst.cli.shell import encoding_option, output_as
from morphfst.text.table_output import CONVERTED_SUFFIXES
from taggers.cli import evidence_options as shared
from taggers.inputs import PROJECTION_METHODS


@click.command(cls=shared.OptionsOnly)
@shared.source_option(required=True)
@shared.bitext_option(required=True)
@shared.dictionary_option
@click.option(
    "--method",
    type=click.Choice(PROJECTION_METHODS),
    help="Buys & Botha's hard constraints. [default: soft votes]",
)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["tokens", "types", "conllu"]),
    help="Each token's tags; each word's, as --dictionary reads them; or the best tags as CoNLL-U. "
    "[default: tokens]",
)
@shared.attributes_option
@shared.aligner_option
@shared.alignments_option
@shared.tokenized_option
@output_as(
    *CONVERTED_SUFFIXES, ".conllu", help="Write here. The name chooses among .csv, .xlsx, .json and .conllu."
)
@encoding_option
def command(layout: str | None, output: str | None, **options: Any) -> None:
    """Carry tags from source languages to their translation, and print them with their weights.

    \b
    Example:
      morphtag project --source en en.conllu --bitext en en.txt da.txt --format types -o da.tsv
    """
    from morphfst.text.files import open_output, suffix_of
    from morphfst.text.table_output import open_table
    from taggers.bitext.listing import LAYOUTS
    from taggers.evidence.bitext import Projection
    from taggers.evidence.draft import Job

    inputs, settings = shared.inputs_and_settings(options)
    layout = layout or ("conllu" if suffix_of(output) == ".conllu" else "tokens")
    with (open_output if layout == "conllu" else open_table)(output, inputs.paths) as file:
        file.writelines(LAYOUTS[layout](Projection(Job(inputs, settings, None, shared.report)).lattice))
