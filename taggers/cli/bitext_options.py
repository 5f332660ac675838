"""The options that `align`, `project` and `train` share."""

import click

aligner_option = click.option(
    "--aligner",
    type=click.Choice(["hmm", "fast-align"]),
    help="The word aligner. [default: hmm; with a published --method, fast-align]",
)
tokenized_option = click.option(
    "--tokenized", is_flag=True, help="The bitext is already tokenized: split it at spaces only."
)
