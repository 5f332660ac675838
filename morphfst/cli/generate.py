"""`morphfst generate`"""

import click

from morphfst import Analyzer, MorphError
from morphfst.cli.analyze import COLUMNS, add_option
from morphfst.cli.shell import grammar_option, table_output_option
from morphfst.loading import grammar_files
from morphfst.text.table_output import open_table


@click.command("generate")
@grammar_option
@click.option("--no-lexicon", is_flag=True, help="Guess the paradigm, whatever the lexicons say.")
@click.option("--paradigm", metavar="NAME", help="Inflect the lemma like this model word.")
@click.option("--marks", metavar="MARKS", help="With --paradigm: the marks that turn on its rules.")
@click.option("--grid", is_flag=True, help="Lay the forms out as a grammar book does.")
@add_option
@table_output_option
@click.argument("lemma")
@click.argument("features", nargs=-1, metavar="[FEATS]")
def command(
    grammar: str,
    no_lexicon: bool,
    paradigm: str | None,
    marks: str | None,
    grid: bool,
    add: tuple[str, ...],
    output: str | None,
    lemma: str,
    features: tuple[str, ...],
) -> None:
    """Print the forms of a lemma, or those with some features.

    \b
    Example:
      morphfst generate -g cs moucha "Case=Loc|Number=Sing"
      morphfst generate -g cs --grid --paradigm žena --marks fleeting jiskra
    """
    if marks and not paradigm:
        raise click.UsageError("--marks needs --paradigm")
    asked = " ".join(features)
    if paradigm:
        from morphfst.workbench.inflecting import supposing

        analyzer = supposing(grammar, lemma, paradigm, marks or "")
    else:
        analyzer = Analyzer.load(grammar, lexicon=not no_lexicon, add=add)
    forms = analyzer.generate(lemma, asked)
    if not forms and len(lemma.split()) > 1 and not analyzer.generate(lemma):
        raise MorphError(
            f"the grammar does not show how the words of '{lemma}' inflect together; generate each by itself"
        )
    if not forms and not asked and (best := analyzer.analyze(lemma)[0]).source in ("words", "lexicon"):
        raise MorphError(f"'{lemma}' is not a lemma, but a form of '{best.lemma}'")
    if not forms:
        raise MorphError(f"the grammar has no form of '{lemma}'" + (asked and f" with {asked}"))
    inputs = [*grammar_files(grammar), *add]
    if grid:
        from morphfst.cli.findings import write_findings
        from morphfst.workbench.inflecting import grids_by_entry

        write_findings(grids_by_entry(analyzer, forms, is_supposed=bool(paradigm)), output, inputs)
    else:
        lines = (f"{form.form}\t{form.lemma}\t{form.upos}\t{form.feats}\n" for form in forms)
        with open_table(output, inputs, COLUMNS[:4]) as file:
            file.write("".join(lines).encode())
