"""`make benchmark`"""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import analysis, tagging, training
from benchmarks.speed.bench import Bench
from benchmarks.speed.table import HEADER, Row
from benchmarks.speed.timing import Stopwatch

JOBS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "tag": tagging.tag,
    "taggers": tagging.taggers,
    "sizes": tagging.sizes,
    "options": tagging.options,
    "tagger-api": tagging.tagger_api,
    "tokenize": tagging.tokenize,
    "lookup": analysis.lookup,
    "imported": analysis.imported,
    "analyze": analysis.analyze,
    "analyzer-api": analysis.analyzer_api,
    "train": training.train,
    "transfer": training.transfer,
    "align": training.align,
    "align-growth": training.align_growth,
    "project": training.project,
    "acquire": training.acquire,
    "compile": analysis.compile_grammars,
    "commands": analysis.commands,
}


@click.command(epilog="\b\nJobs:\n" + "\n".join(f"  {name:14}{job.__doc__}" for name, job in JOBS.items()))
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)), metavar="[JOB]...")
@click.option("--runs", default=5, show_default=True, help="The quickest of at most so many counts.")
@click.option("--patience", default=15.0, show_default=True, help="Seconds after which no run is repeated.")
@click.option(
    "--keep",
    default="build/speed",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for inputs, the rivals and their models.",
)
def main(data: Path, jobs: tuple[str, ...], runs: int, patience: float, keep: Path) -> None:
    """Time all jobs, or those named, on the DATA folder. Needs GNU time, and `lookup` foma and HFST.

    \b
    Example:
      python -m benchmarks.speed data tag tokenize
    """
    keep.mkdir(parents=True, exist_ok=True)
    click.echo(HEADER)
    with TemporaryDirectory() as scratch:
        bench = Bench(data, keep, Path(scratch), Stopwatch(runs, patience))
        for job in dict.fromkeys(jobs or JOBS):
            for row in JOBS[job](bench):
                click.echo(row)


if __name__ == "__main__":
    main()
