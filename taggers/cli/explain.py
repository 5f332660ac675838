"""`morphtag explain`"""

import click

from morphfst.cli.analyze import add_option
from morphfst.cli.shell import PATH, codes_or_files, complete_grammar, encoding_option


@click.command("explain")
@click.option(
    "-m",
    "--model",
    shell_complete=codes_or_files("taggers.model"),
    metavar="MODEL",
    help="A bundled code or a file. Without one, the grammar and its rules choose alone.",
)
@click.option(
    "-g",
    "--grammar",
    shell_complete=complete_grammar,
    metavar="GRAMMAR",
    help="Use this grammar instead of the model's own.",
)
@click.option("--treebank", type=PATH, metavar="FILE", help="Count how often each rule helps and harms here.")
@click.option("--words", is_flag=True, help="With --treebank, list the words that each rule changes.")
@add_option
@encoding_option
@click.argument("sentence", nargs=-1)
def command(
    model: str | None,
    grammar: str | None,
    add: tuple[str, ...],
    treebank: str | None,
    words: bool,
    encoding: str,
    sentence: tuple[str, ...],
) -> None:
    """Show why a SENTENCE is tagged as it is, or what each context rule does on a treebank.

    For each word it lists the readings, with their probabilities alone, after the context rules and in the
    whole sentence, and the rules that applied.

    \b
    Examples:
      morphtag explain -m es "Yo no sabía nada."
      morphtag explain -m es -g my-spanish --treebank gold.conllu
    """
    if not (model or grammar):
        raise click.UsageError("give a model with -m, a grammar with -g, or both")
    if bool(sentence) == bool(treebank):
        raise click.UsageError("give either a SENTENCE or --treebank")
    if words and not treebank:
        raise click.UsageError("--words is only for --treebank")
    if treebank == "-":
        raise click.UsageError("--treebank needs a file")
    from morphfst import Analyzer
    from morphfst.text.files import write_bytes
    from morphfst.workbench.layout import format_sections
    from taggers.formats.explaining import explain
    from taggers.formats.rule_scores import RuleScores
    from taggers.model import Model
    from taggers.tagger import with_words

    loaded = Model.load(model, grammar) if model else Model([], Analyzer.load(grammar or ""))
    loaded = with_words(loaded, add, encoding)
    if treebank:
        scores = RuleScores(loaded)
        scores.read(treebank, encoding)
        sections = scores.sections(words)
    else:
        sections = explain(loaded, " ".join(sentence))
    write_bytes(None, format_sections(sections).encode(errors="replace"))
