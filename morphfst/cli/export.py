"""`morphfst export`"""

import click

from morphfst.cli.shell import grammar_option, output_as
from morphfst.loading import grammar_files, open_grammar, require_compiler
from morphfst.text.files import write_bytes


@click.command("export")
@grammar_option
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["att", "foma", "openfst"]),
    default="att",
    show_default=True,
    help="AT&T text for HFST, the same for foma, or an OpenFst binary with its symbol tables.",
)
@click.option(
    "--part",
    type=click.Choice(["lexicon", "guesser"]),
    default="lexicon",
    show_default=True,
    help="Listed words with both lexicons, or the guesser.",
)
@click.option("--no-weights", is_flag=True, help="Leave out the weights, for a smaller transducer.")
@click.option("--features", is_flag=True, help="Write a symbol for each feature, not one for the whole tag.")
@output_as()
def command(
    grammar: str, file_format: str, part: str, no_weights: bool, features: bool, output: str | None
) -> None:
    """Write a transducer for other finite-state tools.

    It reads a word and writes its lemma and tag, as in žena+NOUN+Case=Ins+Gender=Fem+Number=Sing.

    \b
    Example:
      morphfst export -g cs --format att --part guesser -o guesser.att
    """
    require_compiler()
    from morphfst.compiler.export import export

    transducer = export(open_grammar(grammar), part, file_format, weights=not no_weights, features=features)
    write_bytes(output, transducer, grammar_files(grammar))
