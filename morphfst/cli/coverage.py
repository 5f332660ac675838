"""`morphfst coverage`"""

import click
from click.core import ParameterSource

from morphfst.cli.findings import findings_option, json_option, top_option, write_findings
from morphfst.cli.shell import PATH, as_files, encoding_option, grammar_option
from morphfst.loading import grammar_files
from morphfst.tags import PARTS_OF_SPEECH
from morphfst.text.files import check_output, write_bytes

REVIEW_ROWS = 200  # about an hour's work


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
    "--review", type=PATH, metavar="FILE", help="Also write a list of what to fix next, for `confirm`."
)
@json_option
@encoding_option
@findings_option
@click.argument("corpus", nargs=-1, type=PATH, callback=as_files)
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
    Examples:
      morphfst coverage -g cs examples/cs.txt
      morphfst coverage -g mylanguage texts --review review.xlsx
    """
    from morphfst.workbench.bench import Workbench
    from morphfst.workbench.confirming import refuse_to_lose_answers
    from morphfst.workbench.coverage import INFLECTING_CLASSES, count_tokens, measure_coverage
    from morphfst.workbench.review import review_table
    from morphfst.workbench.spreadsheets import spreadsheet

    bench = Workbench.open(grammar)
    inputs = [*grammar_files(grammar), *corpus, *filter(None, [compare])]
    if review:
        check_output(review, inputs)
        refuse_to_lose_answers(review, bench.grammar)
    classes = frozenset(pos) or INFLECTING_CLASSES
    counts = count_tokens(bench.analyzer, corpus or ["-"], encoding)
    coverage = measure_coverage(bench, counts, classes)
    other = None
    if compare:
        other = measure_coverage(bench, count_tokens(bench.analyzer, [compare], encoding), classes)
    if review:
        is_default = click.get_current_context().get_parameter_source("top") == ParameterSource.DEFAULT
        rows = review_table(bench, counts, REVIEW_ROWS if is_default else top)
        write_bytes(review, spreadsheet(rows, review), inputs)
    totals = {"tokens": coverage.tokens.total(), "types": coverage.types.total()}
    write_findings(coverage.sections(top, other), output, inputs, as_json=as_json, figures=totals)
