"""`morphfst explain`"""

import click

from morphfst.cli.shell import grammar_option, output_as
from morphfst.loading import grammar_files, require_compiler
from morphfst.text.files import write_bytes


@click.command("explain")
@grammar_option
@click.option("--expect", metavar="READING", help="A lemma, a tag or both. Tells why the word lacks it.")
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=20,
    show_default=True,
    metavar="N",
    help="Analyses and rival entries to show.",
)
@output_as()
@click.argument("word")
def command(grammar: str, expect: str | None, top: int, output: str | None, word: str) -> None:
    """Show how a word gets its analyses, or why it lacks one.

    For each analysis: its paradigm, its cell and the form after each rule. For each rival entry: the forms
    that raw text attests, and those that it lacks.

    \b
    Example:
      morphfst explain -g cs mouše
      morphfst explain -g cs mouchě --expect "moucha NOUN Case=Dat"
    """
    if not word.strip():
        raise click.BadParameter("it is blank", param_hint="WORD")
    require_compiler()
    from morphfst.workbench.absence import Absence, Expected
    from morphfst.workbench.bench import Workbench
    from morphfst.workbench.explaining import INDENT, Explainer

    bench = Workbench.open(grammar)
    explainer = Explainer(bench, word.strip())
    lines = list(explainer.explain(top))
    if expect is not None:
        reasons = Absence(explainer, Expected.parse(expect, bench.grammar.inventory)).reasons()
        lines += ["", f"Expected: {expect}", *(INDENT + line for line in reasons)]
    write_bytes(
        output, "".join(f"{line}\n" for line in lines).encode(errors="replace"), grammar_files(grammar)
    )
