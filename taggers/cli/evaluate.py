"""`morphtag evaluate`: a tagged file against the gold one."""

import click

from morphfst.cli.findings import findings_option
from morphfst.cli.shell import PATH, complete_grammar, encoding_option
from morphfst.text.inputs import expand
from taggers.cli.report_options import json_option, write_report


@click.command()
@click.argument("gold", type=click.Path())
@click.argument("predicted", type=click.Path())
@click.option(
    "--source",
    type=PATH,
    metavar="TREEBANK",
    help="The source language's treebank. Adds STANDARD, INTERSECTED and POS, and the tags not shared.",
)
@click.option(
    "-g",
    "--grammar",
    shell_complete=complete_grammar,
    metavar="GRAMMAR",
    help="Adds the tags that this grammar does not share.",
)
@click.option(
    "--baseline",
    type=PATH,
    metavar="FILE",
    help="Another run on the same text. Adds a paired significance test.",
)
@click.option(
    "--top",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="Confusions and unshared tags to show.",
)
@click.option("--core", is_flag=True, help="List only the confusions of core tags.")
@json_option
@findings_option
@encoding_option
def command(
    gold: str,
    predicted: str,
    source: str | None,
    grammar: str | None,
    baseline: str | None,
    top: int,
    core: bool,
    as_json: bool,
    output: str | None,
    encoding: str,
) -> None:
    """Score tags and lemmas against a treebank.

    Both are CoNLL-U files or folders of the same text, which they may cut into different words. Prints
    accuracy, F1 for each attribute, the commonest confusions and, if words have a Confidence in MISC, the
    calibration error.

    \b
    Example:
      morphtag tag -m cs --input conllu gold.conllu | morphtag evaluate gold.conllu -
    """
    from taggers.evaluation.comparison import Annotation
    from taggers.evaluation.report import evaluate

    grammar_tags, inputs = None, expand(filter(None, [gold, predicted, source, baseline]))
    if grammar:
        from morphfst import Analyzer
        from morphfst.loading import grammar_files

        grammar_tags = Analyzer.load(grammar).tags
        inputs += grammar_files(grammar)
    report = evaluate(
        Annotation.read(gold, encoding),
        Annotation.read(predicted, encoding),
        source=Annotation.read(source, encoding) if source else None,
        grammar_tags=grammar_tags,
        baseline=Annotation.read(baseline, encoding) if baseline else None,
        top=top,
        core=core,
    )
    write_report(report, as_json, output, inputs, top)
