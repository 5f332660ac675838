"""`morphfst analyze`"""

from collections.abc import Callable

import click

from morphfst import Analyzer
from morphfst.analysis.lines import LineWriter
from morphfst.cli.shell import PATH, as_files, encoding_option, grammar_option, table_output_option
from morphfst.loading import grammar_files
from morphfst.text.files import suffix_of
from morphfst.text.inputs import Failures, reading
from morphfst.text.table_output import CONVERTED_SUFFIXES, open_table
from morphfst.text.wordlists import read_word_lines

COLUMNS = ("form", "lemma", "upos", "feats", "probability", "source")

add_option = click.option(
    "--add",
    multiple=True,
    metavar="TABLE",
    help="Your own words, in rows as in lexicon.tsv or words.tsv. It may be given several times.",
)


def analysis_options(function: Callable[..., None]) -> Callable[..., None]:
    """The options that `analyze` and `evaluate` share."""
    options = [
        click.option(
            "--best", type=click.IntRange(min=1), metavar="N", help="Print only the N likeliest analyses."
        ),
        click.option(
            "--no-lexicon", is_flag=True, help="Guess every open-class word that words.tsv does not list."
        ),
        click.option("--no-guesser", is_flag=True, help="Leave unknown words unanalysed."),
        click.option(
            "--longest-ending", is_flag=True, help="Keep only the analyses with the longest ending."
        ),
    ]
    for option in reversed(options):
        function = option(function)
    return function


@click.command("analyze")
@grammar_option
@analysis_options
@click.option("--segment", is_flag=True, help="Add two columns: stem and affixes, and the lexicon's gloss.")
@click.option("--gloss", is_flag=True, help="Like --segment, with a gloss for each affix too.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["tsv", "cg"]),
    help="A table, or cohorts for vislcg3. [default: by the name after -o, or else tsv]",
)
@add_option
@encoding_option
@table_output_option
@click.argument("files", nargs=-1, type=PATH, callback=as_files, metavar="[FILE]...")
def command(
    grammar: str,
    best: int | None,
    no_lexicon: bool,
    no_guesser: bool,
    longest_ending: bool,
    segment: bool,
    gloss: bool,
    file_format: str | None,
    add: tuple[str, ...],
    encoding: str,
    output: str | None,
    files: tuple[str, ...],
) -> None:
    """Analyze a list of words, one a line.

    Prints form, lemma, part of speech, features, probability and source: a line an analysis, best first.
    A FILE may be a folder.

    \b
    Example:
      morphfst analyze -g cs --best 3 examples/cs-words.txt
    """
    is_cg = file_format == "cg" or (not file_format and suffix_of(output) == ".cg")
    if is_cg and (segment or gloss or suffix_of(output) in CONVERTED_SUFFIXES):
        raise click.UsageError("--format cg is plain text with no columns for morphemes")
    analyzer = Analyzer.load(
        grammar, lexicon=not no_lexicon, guesser=not no_guesser, longest_ending=longest_ending, add=add
    )
    columns = (*COLUMNS, "segments", "gloss") if segment or gloss else COLUMNS
    failures = Failures(len(files) or 1)
    with open_table(output, [*grammar_files(grammar), *add, *files], columns) as out:
        write = LineWriter(analyzer.new_lookup(), out, best).write
        if segment or gloss:
            from morphfst.workbench.segments import SegmentWriter

            write = SegmentWriter(analyzer, out, best, by_morpheme=gloss).write
        if analyzer.extension:
            from morphfst.additions.lines import AddedLineWriter

            write = AddedLineWriter(analyzer.extension, write, out, best, segment or gloss).write
        if is_cg:
            from morphfst.cohorts import CohortWriter

            write = CohortWriter(analyzer, out, best).write
        for path in failures.readable(files or ["-"], encoding):
            with failures.noting():
                for lines in reading(read_word_lines(path, encoding)):
                    write(lines)
                    out.flush()
    failures.raise_if_any()
