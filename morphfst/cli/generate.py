import click

from morphfst import Analyzer, MorphError
from morphfst.cli.shell import grammar_option, output_option
from morphfst.text.files import write_bytes


@click.command("generate")
@grammar_option
@click.option("--no-lexicon", is_flag=True, help="Guess the paradigm, whatever the lexicons say.")
@output_option
@click.argument("lemma")
@click.argument("features", nargs=-1, metavar="[FEATS]")
def command(
    grammar: str, no_lexicon: bool, output: str | None, lemma: str, features: tuple[str, ...]
) -> None:
    """Print the forms of a lemma, or those with some features.

    \b
    Example:
      morphfst generate -g cs moucha "Case=Loc|Number=Sing"
    """
    asked = " ".join(features)
    forms = Analyzer.load(grammar, lexicon=not no_lexicon).generate(lemma, asked)
    if not forms:
        raise MorphError(f"the grammar has no form of '{lemma}'" + (asked and f" with {asked}"))
    lines = (f"{form.form}\t{form.lemma}\t{form.upos}\t{form.feats}\n" for form in forms)
    write_bytes(output, "".join(lines).encode(), [grammar])
