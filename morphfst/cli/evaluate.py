"""`morphfst evaluate`"""

import click

from morphfst.cli.analyze import analysis_options
from morphfst.cli.findings import findings_option, json_option, top_option, write_findings
from morphfst.cli.shell import PATH, as_treebanks, encoding_option, grammar_option
from morphfst.loading import grammar_files


@click.command("evaluate")
@grammar_option
@analysis_options
@top_option
@json_option
@encoding_option
@findings_option
@click.argument("treebank", nargs=-1, type=PATH, callback=as_treebanks)
def command(
    grammar: str,
    best: int | None,
    no_lexicon: bool,
    no_guesser: bool,
    longest_ending: bool,
    top: int,
    as_json: bool,
    encoding: str,
    output: str | None,
    treebank: tuple[str, ...],
) -> None:
    """Score the analyzer against a treebank in CoNLL-U.

    Prints recall error and ambiguity by part of speech and by source, and the missed analyses by cause and by
    frequency.

    \b
    Example:
      morphfst evaluate -g ru examples/ru.conllu
    """
    from morphfst.text.conllu import read_treebank
    from morphfst.workbench.bench import Workbench
    from morphfst.workbench.evaluation import evaluate

    bench = Workbench.open(
        grammar, lexicon=not no_lexicon, guesser=not no_guesser, longest_ending=longest_ending
    )
    sentences = (sentence for path in treebank or ["-"] for sentence in read_treebank(path, encoding))
    result = evaluate(bench.analyzer, sentences, best)
    inputs = [*grammar_files(grammar), *treebank]
    write_findings(result.sections(top), output, inputs, as_json=as_json, figures=result.scores)
