"""`morphfst acquire`"""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from morphfst.cli.shell import PATH, as_files, encoding_option, grammar_option, output_as
from morphfst.errors import MorphError
from morphfst.loading import grammar_files, open_sources
from morphfst.text.files import check_output
from morphfst.text.table_output import write_table

if TYPE_CHECKING:
    from morphfst.acquisition.fitting import Fits


@click.command("acquire")
@grammar_option
@click.option(
    "--dictionary",
    "dictionaries",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Hunspell's .dic, LIFT, Toolbox, UniMorph or a list of lemmas. May be repeated.",
)
@click.option(
    "--labels",
    "labels_path",
    type=PATH,
    metavar="FILE",
    help="What the dictionary's parts of speech mean. It is drafted for you. [default: labels.tsv beside -o]",
)
@click.option(
    "--unfit", type=PATH, metavar="FILE", help="Write all the headwords that no paradigm fits here."
)
@click.option(
    "--method",
    type=click.Choice(["soft", "coverage"]),
    help="soft, the default, weighs entries; with coverage, the entry that covers most forms wins.",
)
@click.option(
    "--crust", metavar="N|N%", help="With coverage: entries this many forms behind the best win too."
)
@click.option(
    "--min-tokens",
    type=click.IntRange(min=1),
    metavar="N",
    help="With coverage: drop rarer entries. [default: 3]",
)
@click.option(
    "--keep-strange", is_flag=True, help="With coverage: keep entries that lack their commonest form."
)
@click.option("--no-derivation", is_flag=True, help="Ignore derivations.tsv.")
@click.option(
    "--top-forms",
    "top_source",
    type=PATH,
    metavar="FILE",
    help="A treebank or table whose top forms are listed in top.tsv.",
)
@click.option(
    "--top", type=click.IntRange(min=1), default=10_000, metavar="N", help="How many. [default: 10000]"
)
@encoding_option
@output_as(".csv", ".xlsx")
@click.argument("corpus", nargs=-1, type=PATH, callback=as_files)
def command(
    grammar: str,
    dictionaries: tuple[str, ...],
    labels_path: str | None,
    unfit: str | None,
    method: str | None,
    crust: str | None,
    min_tokens: int | None,
    keep_strange: bool,
    no_derivation: bool,
    top_source: str | None,
    top: int,
    encoding: str,
    output: str | None,
    corpus: tuple[str, ...],
) -> None:
    """Find a lexicon in raw text, in dictionaries, or in both.

    Save it with -o as acquired.tsv in the grammar's folder, and it prunes and weighs the guesser's analyses.

    \b
    Examples:
      morphfst acquire -g cs examples/cs.txt -o acquired.tsv
      morphfst acquire -g mine --dictionary words.lift text.txt -o mine/acquired.tsv
    """
    from morphfst.acquisition.acquire import Acquirer, AcquisitionSettings
    from morphfst.acquisition.coverage import MIN_TOKENS, Coverage
    from morphfst.acquisition.top_forms import is_treebank, top_entries, top_forms, with_other_readings
    from morphfst.analyzer import Analyzer
    from morphfst.dictionaries.labels import draft_labels, labels_of, read_labels
    from morphfst.dictionaries.reading import dictionary_files, open_dictionary
    from morphfst.grammar.acquired import format_acquired
    from morphfst.grammar.folder import LABELS_FILE
    from morphfst.grammar.reader import read_grammar
    from morphfst.grammar.tables import Mistakes, format_table

    tunes_coverage = bool(crust or min_tokens or keep_strange)
    if tunes_coverage and method == "soft":
        raise click.UsageError("--crust, --min-tokens and --keep-strange belong to --method coverage")
    if top_source and not output:
        raise click.UsageError("--top-forms needs -o, since top.tsv is written beside that file")
    coverage = Coverage(*_crust(crust or "0"), min_tokens or MIN_TOKENS, keep_strange)
    settings = AcquisitionSettings(
        coverage if tunes_coverage or method == "coverage" else None, not no_derivation
    )
    if dictionaries and settings.coverage:
        raise click.UsageError("--method coverage, the published method, uses no --dictionary")
    if (labels_path or unfit) and not dictionaries:
        raise click.UsageError("--labels and --unfit belong to --dictionary")

    sources = open_sources(grammar)
    folder = os.path.dirname(output) if output and output != "-" and not output.startswith("/dev/") else None
    labels_path = (
        labels_path or labels_of(grammar) or (None if folder is None else os.path.join(folder, LABELS_FILE))
    )
    inputs = [*filter(_is_input, grammar_files(grammar)), *corpus, *dictionary_files(dictionaries)]
    inputs += filter(None, [top_source, labels_path if dictionaries else None])
    check_output(output, inputs)
    check_output(unfit, [*inputs, *filter(None, [output])])
    headwords = [word for path in dictionaries for word in open_dictionary(path, encoding).as_headwords()]
    labels = read_labels(labels_path if dictionaries else None, headwords)
    if top_source:
        table = top_forms(read_grammar(sources, Mistakes()), top_source, top, encoding)
        # A treebank shows only some of a form's analyses, so its forms are acquired like any others.
        own = table._replace(cells=[]) if is_treebank(top_source) else table
        sources = sources._replace(tables={**sources.tables, "top": own})
    acquirer = Acquirer(sources)
    counts = acquirer.count(corpus or ([] if dictionaries else ["-"]), encoding)
    fits = acquirer.fit_headwords(headwords, labels) if dictionaries else None
    if fits:
        if labels_path and (draft := draft_labels(labels_path, headwords)):
            write_table(labels_path, draft, [path for path in inputs if path != labels_path])
            click.echo(
                f"{labels_path} has guesses at the dictionary's labels; correct it and run again", err=True
            )
        _report_fits(fits, len(headwords), unfit, inputs)
    if fits and not (fits.entries or corpus):
        raise MorphError("no headword is new and fits a paradigm, so there is no lexicon to write")
    listed = fits.entries if fits else []
    if top_source and is_treebank(top_source) and not settings.coverage:
        lemmas = {entry.lemma for entry in listed}
        listed += [entry for entry in top_entries(table, acquirer) if entry.lemma not in lemmas]
    entries = acquirer.acquire(counts, settings, listed)
    write_table(output, format_acquired(entries, acquirer.analyzer.case), inputs)
    if top_source and output:
        if is_treebank(top_source):
            table = with_other_readings(table, Analyzer.from_bytes(acquirer.compiler.with_acquired(entries)))
        beside = os.path.join(os.path.dirname(output), table.name)
        write_table(beside, format_table(table.cells), [top_source, *corpus, *dictionaries, output])
    if counts.tokens:
        attested = sum(bool(entry.forms) for entry in entries)
        click.echo(f"{attested:,} entries attested in {counts.tokens:,} tokens", err=True)


def _report_fits(fits: "Fits", headword_count: int, unfit_path: str | None, inputs: Sequence[str]) -> None:
    from morphfst.acquisition.unfit import by_ending, format_unfit, summary

    fitted = len({entry.lemma for entry in fits.entries if entry.listed})
    lines = [f"{headword_count:,} headwords gave {fitted:,} new lemmas"]
    if fits.unspelt:
        examples = ", ".join(repr(word.lemma[:40]) for word in fits.unspelt[:3])
        lines.append(f"{len(fits.unspelt):,} are phrases or acronyms, or have other letters: {examples}")
    groups = by_ending(fits.unfit)
    if groups:
        advice = "" if unfit_path else "; --unfit FILE lists them all"
        lines += [f"{len(fits.unfit):,} fit no paradigm{advice}. The commonest endings:", *summary(groups)]
    click.echo("\n".join(lines), err=True)
    if unfit_path:
        write_table(unfit_path, format_unfit(groups), inputs)


def _is_input(table: str) -> bool:
    """An earlier acquired lexicon is not read, so it may be replaced."""
    return not os.path.basename(table).lower().startswith("acquired.")


def _crust(text: str) -> tuple[int, float]:
    """As a number of forms, and as a share of them."""
    if not text.removesuffix("%").isdecimal():
        raise click.BadParameter(
            "write a number of forms, such as 1, or a share, such as 20%", param_hint="--crust"
        )
    return (0, int(text[:-1]) / 100) if text.endswith("%") else (int(text), 0.0)
