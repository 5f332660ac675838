"""What the `morphfst` and `morphtag` commands share: lazy loading, errors and common options."""

import codecs
import os
import sys
from importlib import import_module
from typing import Any

import click

from morphfst.errors import MorphError


class Commands(click.Group):
    """Finds each command in the module of its name, which is imported only when it is used."""

    def __init__(self, package: str, names: list[str], help: str) -> None:
        super().__init__(help=help, context_settings={"help_option_names": ["-h", "--help"]})
        self.package = package
        self.names = names
        click.version_option(package_name="morphfst", prog_name="morphfst")(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return self.names

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.names:
            return None
        command: click.Command = import_module(f"{self.package}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # the reader, such as `head`, has all it wants
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except (MorphError, OSError) as error:
            raise click.ClickException(str(error)) from None


def _check_encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"unknown encoding '{name}'") from None


encoding_option = click.option(
    "--encoding",
    default="utf-8",
    callback=_check_encoding,
    metavar="NAME",
    help="Of the input. [default: utf-8]",
)
output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
grammar_option = click.option(
    "-g", "--grammar", required=True, metavar="GRAMMAR", help="A bundled code, a folder or a compiled file."
)
files_argument = click.argument("files", nargs=-1, type=click.Path(), metavar="[FILE]...")
