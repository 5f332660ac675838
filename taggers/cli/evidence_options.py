"""The options that `align`, `project` and `train` share, named as the fields of `Inputs` and `Settings`."""

import re
from collections.abc import Callable
from dataclasses import fields
from itertools import takewhile
from typing import Any, TypeVar

import click

from morphfst.cli.shell import PATH
from morphfst.errors import MorphError
from taggers.inputs import ALIGNER_NAMES, Inputs, Settings

Function = TypeVar("Function", bound=Callable[..., None])


class OptionsOnly(click.Command):
    """Takes no arguments. If too many files follow an option, it says to repeat the option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [word for arg in args for word in (arg.split("=", 1) if arg.startswith("--") else [arg])]
        repeatable = {flag: option for option in self.params if option.multiple for flag in option.opts}
        for place, flag in enumerate(words):
            if (option := repeatable.get(flag)) and not ctx.resilient_parsing:
                values = list(takewhile(_is_value, words[place + 1 :]))
                if len(values) > option.nargs:
                    usage = f"{flag} {option.metavar}"
                    message = f"'{values[option.nargs]}' is one too many; repeat the option: {usage} {usage}"
                    raise click.UsageError(message, ctx)
        return super().parse_args(ctx, args)


def _is_value(word: str) -> bool:
    return word == "-" or not word.startswith("-")


def files_option(
    flag: str, name: str, metavar: str, help: str, required: bool = False
) -> Callable[[Function], Function]:
    """May be repeated, and takes a value for each word of `metavar`."""
    nargs = len(metavar.split())
    return click.option(
        flag, name, type=PATH, multiple=True, nargs=nargs, metavar=metavar, help=help, required=required
    )


def source_option(required: bool = False) -> Callable[[Function], Function]:
    """`--source LANG TREEBANK`"""
    return files_option("--source", "sources", "LANG TREEBANK", "A treebank of another language.", required)


def bitext_option(required: bool = False) -> Callable[[Function], Function]:
    """`--bitext LANG SOURCE_TEXT TARGET_TEXT`"""
    help = "Translations from a --source, line by line."
    return files_option("--bitext", "bitexts", "LANG SOURCE_TEXT TARGET_TEXT", help, required)


def _split_names(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else re.findall(r"[^\s,;|]+", text)


dictionary_option = files_option(
    "--dictionary", "dictionaries", "FILE", "Hunspell, LIFT, Toolbox, UniMorph, lemmas or tagged forms."
)
alignments_option = files_option(
    "--alignments",
    "alignments",
    "FILE",
    "Links from another aligner, as i-j: one file for each --bitext, in the same order.",
)
aligner_option = click.option(
    "--aligner",
    type=click.Choice(ALIGNER_NAMES),
    help="The word aligner. [default: hmm; with a published --method, fast-align]",
)
tokenized_option = click.option(
    "--tokenized", is_flag=True, help="The bitext is already tokenized: split it at spaces only."
)
attributes_option = click.option(
    "--attributes",
    callback=_split_names,
    metavar="NAMES",
    help="The target's features, such as Case,Number. No other is projected. [default: all]",
)


def inputs_and_settings(options: dict[str, Any]) -> tuple[Inputs, Settings]:
    """Divides a command's options into the files and the rest."""
    files = {field.name: options.pop(field.name) for field in fields(Inputs) if field.name in options}
    try:
        return Inputs(**files), Settings(**options)
    except MorphError as error:
        raise click.UsageError(str(error)) from None


def report(line: str) -> None:
    """Prints a step of the work to standard error."""
    click.echo(line, err=True)
