"""What the `morphfst` and `morphtag` commands share: lazy loading, errors and common options."""

import atexit
import codecs
import errno
import gc
import os
import sys
import warnings
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from morphfst.errors import MorphError
from morphfst.text.files import check_output, suffix_of
from morphfst.text.inputs import TREEBANK_SUFFIXES, expand
from morphfst.text.table_output import CONVERTED_SUFFIXES
from morphfst.text.terminal import for_people, harmless

PATH = click.Path(readable=False)  # for shell completion; whatever opens a file reports on it
# A name that ends in one of these promises a format, so a command that cannot write it refuses the name.
FORMAT_SUFFIXES = (
    *CONVERTED_SUFFIXES,
    *(
        ".conllu",
        ".html",
        ".htm",
        ".tex",
        ".xml",
        ".doc",
        ".docx",
        ".odt",
        ".rtf",
        ".pdf",
        ".xls",
        ".ods",
        ".zip",
    ),
)


class Commands(click.Group):
    """Finds each command in the module of its name, which is imported only when it is used."""

    def __init__(self, package: str, names: list[str], help: str) -> None:
        super().__init__(help=help, context_settings={"help_option_names": ["-h", "--help"]})
        self.package = package
        self.names = names
        is_compiled = find_spec("morphfst._runtime") is not None
        message = "%(prog)s, version %(version)s" + (
            "" if is_compiled else ", in plain Python, which is slow"
        )
        click.version_option(package_name="morphfst", prog_name="morphfst", message=message)(self)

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
        sys.stdout, sys.stderr = for_people(sys.stdout), for_people(sys.stderr)
        return super().main(*args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except ModuleNotFoundError as error:
            raise click.ClickException(
                f"this needs the Python package '{error.name}', which is not installed; see docs/install.md"
            ) from None
        except MemoryError:
            raise click.ClickException("there is not enough memory for this input") from None
        except (MorphError, OSError, UnicodeError) as error:
            if _is_closed_pipe(error):  # the reader, such as `head`, has all it wants
                _abandon_standard_output()
                return None
            if getattr(error, "errno", None) == errno.ENOSPC:
                _abandon_standard_output()
            raise click.ClickException(_shown(error)) from None


def _is_closed_pipe(error: Exception) -> bool:
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _shown(message: object) -> str:
    return "\n".join(map(harmless, str(message).split("\n")))


def _show_warning(message: object, *place: object, **details: object) -> None:
    click.echo(f"Warning: {_shown(message)}", err=True)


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


def output_as(
    *suffixes: str, help: str = "Write here, not to standard output."
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`-o` for a command that can write these formats. The name is checked before any work."""

    def check(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
        if not context.resilient_parsing:
            chosen_format(None, path, dict.fromkeys(suffixes, ""), "")
            check_output(path)
        return path

    return click.option("-o", "--output", type=PATH, metavar="FILE", callback=check, help=help)


def chosen_format(asked: str | None, output: str | None, by_suffix: Mapping[str, str], default: str) -> str:
    """The format that `--format` has `asked` for, or else the one that the output's name stands for."""
    suffix = suffix_of(output)
    if not asked and suffix in FORMAT_SUFFIXES and suffix not in by_suffix:
        names = ", ".join([*by_suffix, ".txt"])
        raise MorphError(
            f"{output}: this command writes no {suffix} file; choose a name that ends in {names}"
        )
    return asked or by_suffix.get(suffix, default)


def as_files(context: click.Context, parameter: click.Parameter, paths: tuple[str, ...]) -> tuple[str, ...]:
    """A callback that checks the paths, and puts a folder's files in its place."""
    return paths if context.resilient_parsing else tuple(expand(paths))


def as_treebanks(
    context: click.Context, parameter: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    """Like `as_files`, without what stands beside the CoNLL-U files of a folder."""
    return paths if context.resilient_parsing else tuple(expand(paths, TREEBANK_SUFFIXES))


encoding_option = click.option(
    "--encoding",
    default="utf-8",
    callback=_check_encoding,
    metavar="NAME",
    help="Of the input. [default: utf-8]",
)
table_output_option = output_as(
    *CONVERTED_SUFFIXES, help="Write here. A name in .csv, .xlsx, .json or .jsonl chooses that format."
)
complete_grammar = codes_or_files("morphfst.grammar.folder")
grammar_option = click.option(
    "-g",
    "--grammar",
    required=True,
    shell_complete=complete_grammar,
    metavar="GRAMMAR",
    help="A bundled code, a folder, a compiled file or a model.",
)
files_argument = click.argument("files", nargs=-1, type=click.Path(), metavar="[FILE]...")
