import click

from morphfst.cli.shell import grammar_option, output_option
from morphfst.loading import grammar_files, open_grammar, require_compiler
from morphfst.text.files import write_bytes


@click.command("export")
@grammar_option
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["att", "openfst"]),
    default="att",
    show_default=True,
    help="AT&T text for foma and HFST, or an OpenFst binary with its symbol tables.",
)
@click.option(
    "--part",
    type=click.Choice(["lexicon", "guesser"]),
    default="lexicon",
    show_default=True,
    help="Listed words with both lexicons, or the guesser.",
)
@output_option
def command(grammar: str, file_format: str, part: str, output: str | None) -> None:
    """Write a transducer for other finite-state tools.

    It reads a word and writes its lemma and tag, as in žena+NOUN+Case=Ins+Gender=Fem+Number=Sing.

    \b
    Example:
      morphfst export -g cs --format att --part guesser -o guesser.att
    """
    require_compiler()
    from morphfst.compiler.export import export

    write_bytes(output, export(open_grammar(grammar), part, file_format), grammar_files(grammar))
