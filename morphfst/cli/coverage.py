import click

from morphfst.cli.findings import json_option, top_option, write_findings
from morphfst.cli.shell import PATH, encoding_option, grammar_option, output_option
from morphfst.loading import grammar_files
from morphfst.tags import PARTS_OF_SPEECH
from morphfst.text.files import write_bytes


@click.command("coverage")
@grammar_option
@top_option
@click.option(
    "--pos",
    multiple=True,
    type=click.Choice(PARTS_OF_SPEECH, case_sensitive=False),
    metavar="UPOS",
    help="Count only these lemmas in the deciles. [default: NOUN, PROPN, ADJ, VERB, ADV]",
)
@click.option(
    "--compare", type=PATH, metavar="FILE", help="Another text. Adds the share of each decile that it lacks."
)
@click.option(
    "--review", type=PATH, metavar="FILE", help="Also write both lists as rows to correct for lexicon.tsv."
)
@json_option
@encoding_option
@output_option
@click.argument("corpus", nargs=-1, type=PATH)
def command(
    grammar: str,
    top: int,
    pos: tuple[str, ...],
    compare: str | None,
    review: str | None,
    as_json: bool,
    encoding: str,
    output: str | None,
    corpus: tuple[str, ...],
) -> None:
    """Measure how much of a raw text a grammar knows.

    Prints tokens and types by source, the most frequent unknown words, coverage by lemma frequency, and the
    acquired entries that are most worth checking.

    \b
    Example:
      morphfst coverage -g cs examples/cs.txt
    """
    from morphfst.workbench.bench import Workbench
    from morphfst.workbench.coverage import INFLECTING_CLASSES, count_tokens, measure_coverage, review_table
    from morphfst.workbench.spreadsheets import spreadsheet

    bench = Workbench.open(grammar)
    classes = frozenset(pos) or INFLECTING_CLASSES
    coverage = measure_coverage(bench, count_tokens(bench.analyzer, corpus or ["-"], encoding), classes)
    other = None
    if compare:
        other = measure_coverage(bench, count_tokens(bench.analyzer, [compare], encoding), classes)
    inputs = [*grammar_files(grammar), *corpus, *filter(None, [compare])]
    if review:
        write_bytes(review, spreadsheet(review_table(coverage, top), review), inputs)
    totals = {"tokens": coverage.tokens.total(), "types": coverage.types.total()}
    write_findings(coverage.sections(top, other), output, inputs, as_json=as_json, figures=totals)
