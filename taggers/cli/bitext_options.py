"""The options that `align`, `project` and `train` share."""

import re

import click


def _split_names(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else re.findall(r"[^\s,;|]+", text)


aligner_option = click.option(
    "--aligner",
    type=click.Choice(["hmm", "fast-align"]),
    help="The word aligner. [default: hmm; with a published --method, fast-align]",
)
tokenized_option = click.option(
    "--tokenized", is_flag=True, help="The bitext is already tokenized: split it at spaces only."
)
alignments_option = click.option(
    "--alignments",
    multiple=True,
    type=click.Path(),
    metavar="FILE",
    help="Links from another aligner, as i-j: one file for each --bitext, in the same order.",
)
attributes_option = click.option(
    "--attributes",
    callback=_split_names,
    metavar="NAMES",
    help="The target's features, such as Case,Number. No other is projected. [default: all]",
)


def check_alignments(alignments: tuple[str, ...], bitexts: tuple[object, ...]) -> None:
    if alignments and len(alignments) != len(bitexts):
        raise click.UsageError(
            f"{len(alignments)} --alignments for {len(bitexts)} --bitext; give one for each"
        )
