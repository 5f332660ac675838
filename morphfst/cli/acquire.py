import os

import click

from morphfst.cli.shell import PATH, encoding_option, grammar_option, output_option
from morphfst.loading import grammar_files, open_sources
from morphfst.text.files import refuse_to_overwrite, write_bytes


@click.command("acquire")
@grammar_option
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
@output_option
@click.argument("corpus", nargs=-1, type=PATH)
def command(
    grammar: str,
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
    """Find a lexicon in raw text.

    Save it with -o as acquired.tsv in the grammar's folder, and it prunes and weighs the guesser's analyses.

    \b
    Example:
      morphfst acquire -g cs examples/cs.txt -o acquired.tsv
    """
    from morphfst.acquisition.acquire import Acquirer, Settings
    from morphfst.acquisition.coverage import MIN_TOKENS, Coverage
    from morphfst.acquisition.top_forms import top_forms
    from morphfst.grammar.acquired import format_acquired
    from morphfst.grammar.reader import read_grammar
    from morphfst.grammar.tables import Mistakes, format_table

    tunes_coverage = bool(crust or min_tokens or keep_strange)
    if tunes_coverage and method == "soft":
        raise click.UsageError("--crust, --min-tokens and --keep-strange belong to --method coverage")
    if top_source and not output:
        raise click.UsageError("--top-forms needs -o, since top.tsv is written beside that file")
    coverage = Coverage(*_crust(crust or "0"), min_tokens or MIN_TOKENS, keep_strange)
    settings = Settings(coverage if tunes_coverage or method == "coverage" else None, not no_derivation)

    sources = open_sources(grammar)
    inputs = [*filter(_is_input, grammar_files(grammar)), *corpus, *filter(None, [top_source])]
    refuse_to_overwrite(output or "-", inputs)
    if top_source:
        table = top_forms(read_grammar(sources, Mistakes()), top_source, top, encoding)
        sources = sources._replace(tables={**sources.tables, "top": table})
    acquirer = Acquirer(sources)
    counts = acquirer.count(corpus or ["-"], encoding)
    entries = acquirer.acquire(counts, settings)
    write_bytes(output, format_acquired(entries, acquirer.analyzer.case), inputs)
    if top_source and output:
        beside = os.path.join(os.path.dirname(output), table.name)
        write_bytes(beside, format_table(table.cells), [top_source, *corpus, output])
    attested = sum(bool(entry.forms) for entry in entries)
    click.echo(f"{attested:,} entries attested in {counts.tokens:,} tokens", err=True)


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
