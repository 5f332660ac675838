"""What the `morphfst` and `morphtag` commands share: lazy loading, errors and common options."""

import atexit
import codecs
import errno
import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from morphfst.errors import MorphError

PATH = click.Path(readable=False)  # for shell completion; whatever opens a file reports on it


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

    def main(self, *args: Any, **settings: Any) -> Any:
        # Our objects live long and make few cycles, so collecting them is time lost, most of all on leaving.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().main(*args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # the reader, such as `head`, has all it wants
            _abandon_standard_output()
            return None
        except MemoryError:
            raise click.ClickException("there is not enough memory for this input") from None
        except (MorphError, OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.ENOSPC:
                _abandon_standard_output()
            raise click.ClickException(str(error)) from None


def _abandon_standard_output() -> None:
    """Or else Python would try again to flush it on leaving, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def codes_or_files(module: str) -> Callable[[click.Context, click.Parameter, str], list[Any]]:
    """Shell completion with the module's bundled codes or, if none fits, with file names."""

    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
        codes = [code for code in import_module(module).bundled_codes() if code.startswith(typed)]
        return codes or PATH.shell_complete(context, parameter, typed)

    return complete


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
output_option = click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write here, not to standard output."
)
complete_grammar = codes_or_files("morphfst.grammar.folder")
grammar_option = click.option(
    "-g",
    "--grammar",
    required=True,
    shell_complete=complete_grammar,
    metavar="GRAMMAR",
    help="A bundled code, a folder or a compiled file.",
)
files_argument = click.argument("files", nargs=-1, type=click.Path(), metavar="[FILE]...")
