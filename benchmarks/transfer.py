"""The experiments of Feldman & Hana (2010), and the defaults beside them, as Markdown tables."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.transfer_runs import Runs, Variant
from benchmarks.treebanks import data_argument, ud_treebank
from taggers.inputs import RUNGS

Table = tuple[str, list[Row]]  # a title, and a header with its rows

GROUPS = ("all", "noun", "adj", "verb")
TOP_FORMS = (0, 5_000, 10_000)


def analyzer_table(runs: Runs, language: str) -> Iterator[Table]:
    variants = [
        Variant(language, "small", acquired, top, derive)
        for acquired, derive in (("none", False), ("coverage", False), ("coverage", True), ("soft", True))
        for top in (TOP_FORMS[::2] if derive else TOP_FORMS)
    ]
    variants += [
        Variant(language, "full"),
        *(Variant(language, "full", acquired, derive=True) for acquired in ("coverage", "soft", "shipped")),
    ]
    small, full = len(runs.small_lexicon(language)) - 1, len(runs.grammar(language).entries)
    header = ["lexicon.tsv", "acquired", "top forms", "derivation", *GROUPS]
    title = f"Analyzer, {language}: recall error % at tags a word"
    yield (
        f"{title} (small is {small:,} rows of lexicon.tsv, full is {full:,} entries)",
        [header, *(_analyzer_row(runs, variant, False) for variant in variants)],
    )
    rows = [_analyzer_row(runs, variant, True) for variant in variants if not variant.top]
    yield f"{title}, with only the longest ending", [header, *rows]


def _analyzer_row(runs: Runs, variant: Variant, longest_ending: bool) -> Row:
    scores = runs.analyzer_scores(variant, longest_ending)
    cells = (f"{scores[f'error_{group}']:.1f} at {scores[f'ambiguity_{group}']:.1f}" for group in GROUPS)
    return [variant.lexicon, variant.acquired, f"{variant.top:,}", "yes" if variant.derive else "no", *cells]


def ladder_table(runs: Runs, variant: Variant, source: str) -> Table:
    """Measures down and rungs across, as in the paper."""
    columns = [runs.tagger_scores(variant, source, method) for method in (*RUNGS, None)]
    measures = ["core", "upos", "full", "lemma"]
    measures += [f"{measure}_{group}" for group in GROUPS[1:] for measure in ("core", "upos")]
    rows = [[measure.replace("_", ", "), *(column[measure] for column in columns)] for measure in measures]
    grammar = f"{variant.lexicon} lexicon.tsv, {variant.acquired} acquired.tsv"
    return f"Taggers, {variant.language} from {source}: {grammar}", [["", *RUNGS, "default"], *rows]


def tables(runs: Runs, parts: Sequence[str], pairs: Sequence[tuple[str, str]]) -> Iterator[Table]:
    """The first pair is the paper's own, which gets all its tables."""
    source, target = pairs[0]
    if "analyzers" in parts:
        for language in (source, target):
            yield from analyzer_table(runs, language)
    if "taggers" in parts:
        yield ladder_table(runs, Variant(target, "small", "coverage"), source)
        for source, target in pairs:
            yield ladder_table(runs, Variant(target, "full", "shipped", derive=True), source)


@click.command()
@data_argument
@click.argument("parts", nargs=-1, type=click.Choice(["analyzers", "taggers"]))
@click.option(
    "--pair",
    "pairs",
    multiple=True,
    nargs=2,
    default=[("cs", "ru"), ("es", "pt"), ("es", "ca")],
    metavar="SOURCE TARGET",
    help="Bundled languages; may be repeated. The first pair gets every table.",
)
@click.option("--tokens", default=1_000_000, show_default=True, help="Of raw text, for each language.")
@click.option("--cache", default="build/transfer", show_default=True, type=click.Path(path_type=Path))
def main(
    data: Path, parts: Sequence[str], pairs: Sequence[tuple[str, str]], tokens: int, cache: Path
) -> None:
    """Print the tables of the analyzers, of the taggers, or both. DATA holds ud/ and raw/.

    Finished steps are kept in the cache, so a run resumes. Delete the cache after changing the code.

    \b
    Example:
      python -m benchmarks.transfer data taggers --pair es pt
    """
    runs = Runs(data, Cache(cache), tokens, {source for source, _ in pairs})
    for source, target in pairs:
        for path in (ud_treebank(data, source, "train"), ud_treebank(data, target, "dev")):
            if not path.exists():
                raise click.UsageError(f"{path} is missing")
    click.echo(f"Raw text is capped at {tokens:,} tokens a language, except for a shipped acquired.tsv.")
    for title, rows in tables(runs, parts or ("analyzers", "taggers"), pairs):
        print_table(rows, title)


if __name__ == "__main__":
    main()
