"""The experiments of Buys & Botha (2016), and the default projection, as Markdown tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean, stdev

import click

from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.projection_data import PIVOT, Data
from benchmarks.projection_parser import FEATURES, attachment_scores
from benchmarks.projection_runs import Caps, Runs
from benchmarks.treebanks import data_argument, ud_treebank
from morphfst.text.conllu import read_treebank
from taggers.bitext.sources import restricted

MEASURES = ("standard", "intersected", "pos")
SEEDS = (0, 1, 2)
NEAREST = 2  # the sources, besides the pivot, that each target is tried with


class Tables:
    """Each table is a header and then its rows."""

    def __init__(self, runs: Runs, targets: Sequence[str], all_pairs: bool) -> None:
        self.runs, self.targets, self.all_pairs = runs, targets, all_pairs

    def default(self) -> Iterator[Row]:
        """The default: all other languages vote"""
        yield ["target", *MEASURES, "core", "coherent", "nearest sources"]
        rows = []
        for target in self.targets:
            predicted = self.runs.default(target)
            report = self.runs.score(target, predicted)
            rows.append([*(report[name] for name in (*MEASURES, "core")), self._coherent(target, predicted)])
            yield [target, *rows[-1], " ".join(self._nearest(target))]
        yield ["mean", *_means(rows), ""]

    def published(self) -> Iterator[Row]:
        """The published method: type constraints from the pivot"""
        taggers = ("wsabie", "hmm")
        yield ["target", *(f"{tagger} {name}" for tagger in taggers for name in MEASURES)]
        rows = []
        for target in self.targets:
            reports = [
                self.runs.score(target, self.runs.published(target, tagger=tagger)) for tagger in taggers
            ]
            rows.append([report[name] for report in reports for name in MEASURES])
            yield [target, *rows[-1]]
        yield ["mean", *_means(rows)]

    def models(self) -> Iterator[Row]:
        """Table 1: means over the targets, from the pivot"""
        run = self.runs.published
        yield ["model", *MEASURES]
        yield ["HMM, type", *self._mean(partial(run, tagger="hmm"))]
        yield ["HMM, type and token", *self._mean(partial(run, tagger="hmm", method="type-token"))]
        yield ["Wsabie, unambiguous type", *self._mean(partial(run, method="unambiguous"))]
        seeds = zip(*(self._mean(partial(run, seed=seed)) for seed in SEEDS), strict=True)
        yield [
            f"Wsabie, type, {len(SEEDS)} seeds",
            *(f"{fmean(each):.1f} ± {stdev(each):.2f}" for each in seeds),
        ]
        yield ["Wsabie, type and token", *self._mean(partial(run, method="type-token"))]
        yield ["Wsabie, 1,000 annotated tokens", *self._mean(self.runs.few_annotated)]
        yield ["Wsabie, oracle dictionary", *self._mean(self.runs.oracle_dictionary)]

    def pairs(self) -> Iterator[Row]:
        """Table 2: STANDARD on the attributes of each pair; sources down, targets across"""
        scores = {target: self._by_source(target, "standard") for target in self.targets}
        yield ["source", *self.targets]
        for source in sorted({source for column in scores.values() for source in column}):
            yield [source, *(column.get(source) for column in scores.values())]

    def best_sources(self) -> Iterator[Row]:
        """Table 3: the pivot, and the source with the best STANDARD"""
        yield [
            "target",
            "best",
            *(f"{name}, {source}" for name in MEASURES[:2] for source in (PIVOT, "best")),
        ]
        for target in self.targets:
            best = self._best(target, "standard")
            columns = (self._by_source(target, name) for name in MEASURES[:2])
            yield [target, best, *(column[source] for column in columns for source in (PIVOT, best))]

    def parts_of_speech(self) -> Iterator[Row]:
        """Table 4: POS accuracy from the pivot, and from the source that is best for it"""
        yield ["target", "best", f"pos, {PIVOT}", "pos, best"]
        for target in self.targets:
            scores, best = self._by_source(target, "pos"), self._best(target, "pos")
            yield [target, best, scores[PIVOT], scores[best]]

    def attributes(self) -> Iterator[Row]:
        """Table 5: F1 of each shared attribute, from the pivot and from the best source"""
        data, columns = self.runs.data, {}
        for target in self.targets:
            for source in (PIVOT, self._best(target, "standard")):
                scores = self.runs.score(target, self.runs.published(target, source), source)["attributes"]
                shared = data.attributes(target) & data.attributes(source)
                columns[f"{source}>{target}"] = {name: f"{scores[name]['f1']:.0f}" for name in shared}
        yield ["attribute", *columns]
        for name in sorted({name for column in columns.values() for name in column}):
            yield [name, *(column.get(name) for column in columns.values())]

    def parser(self) -> Iterator[Row]:
        """LAS of UDPipe's parser, by the features that it is given"""
        yield ["language", *FEATURES]
        for target in self.targets:
            if ud_treebank(self.runs.data.folder, target, "train").exists():
                yield [target, *attachment_scores(self.runs, target)]

    def _mean(self, run: Callable[[str], Path]) -> list[float]:
        reports = [self.runs.score(target, run(target)) for target in self.targets]
        return _means([report[name] for name in MEASURES] for report in reports)

    def _nearest(self, target: str) -> list[str]:
        votes = self.runs.all_votes(target)
        ranked = sorted(zip(votes.kinships, votes.languages, strict=True), reverse=True)
        return [language for _, language in ranked[:NEAREST]]

    def _by_source(self, target: str, measure: str) -> dict[str, float]:
        others = self.runs.data.targets if self.all_pairs else self._nearest(target)
        return {
            source: self.runs.score(target, self.runs.published(target, source), source)[measure]
            for source in (PIVOT, *others)
            if source != target
        }

    def _best(self, target: str, measure: str) -> str:
        scores = self._by_source(target, measure)
        return max(scores, key=scores.__getitem__)

    def _coherent(self, target: str, predicted: Path) -> float:
        """The share of words whose part of speech and set of attributes some source has."""
        data = self.runs.data
        treebanks = (data.source(source).treebank for source in data.sources_for(target))
        tags = (tag for treebank in treebanks for tag in restricted(treebank, data.attributes(target)).tags)
        frames = {(tag.upos, *tag.features) for tag in tags}
        printed = [word.tag for words in read_treebank(predicted) for word in words]
        return 100 * fmean(tag is not None and (tag.upos, *tag.features) in frames for tag in printed)


TABLES = {
    "default": Tables.default,
    "published": Tables.published,
    "1": Tables.models,
    "2": Tables.pairs,
    "3": Tables.best_sources,
    "4": Tables.parts_of_speech,
    "5": Tables.attributes,
    "parser": Tables.parser,
}


def _means(rows: Iterable[Sequence[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


@click.command()
@data_argument
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option(
    "--target", "targets", multiple=True, metavar="LANG", help="Only this language; may be repeated."
)
@click.option("--all-pairs", is_flag=True, help="Tables 2 to 5 try every source, not only the nearest.")
@click.option("--bitext", default=Caps().bitext, show_default=True, help="Tokens aligned with one source.")
@click.option("--training", default=Caps().training, show_default=True, help="Of those, tokens trained on.")
@click.option("--voting", default=Caps().voting, show_default=True, help="Tokens for the default.")
@click.option("--parser", default=Caps().parser, show_default=True, help="Tokens that train the parser.")
@click.option("--cache", default="build/projection", show_default=True, type=click.Path(path_type=Path))
def main(
    data: Path, tables: tuple[str, ...], targets: tuple[str, ...], all_pairs: bool, cache: Path, **tokens: int
) -> None:
    """Print the TABLES, or all of them. DATA holds ud-1.2/, ud/ and bitext/.

    Finished steps are kept in the cache, so a run resumes. Delete the cache after changing the code.

    \b
    Example:
      python -m benchmarks.projection data default published --target da
    """
    runs = Runs(Data(data), Cache(cache), Caps(**tokens))
    if not runs.data.targets or not set(targets) <= set(runs.data.targets):
        raise click.UsageError(f"the targets in {data} are: {' '.join(runs.data.targets) or 'none'}")
    click.echo(
        "Caps, in tokens: " + ", ".join(f"{name} {cap:,}" for name, cap in runs.caps._asdict().items())
    )
    for name in tables or TABLES:
        if name == "parser" and not find_spec("ufal"):
            click.echo("\nThe parser test is left out: it needs `pip install ufal.udpipe`.")
            continue
        rows = TABLES[name](Tables(runs, targets or runs.data.targets, all_pairs))
        print_table(rows, title=TABLES[name].__doc__)


if __name__ == "__main__":
    main()
