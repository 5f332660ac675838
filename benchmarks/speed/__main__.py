"""`make benchmark`"""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import analysis, compiling, encoder, tagging, training
from benchmarks.speed.bench import Bench
from benchmarks.speed.table import HEADER, Row
from benchmarks.speed.timing import Stopwatch

Job = Callable[[Bench], Iterator[Row]]

USUAL: dict[str, Job] = {
    "tag": tagging.tag,
    "lookup": analysis.lookup,
    "imported": analysis.imported,
    "add": analysis.add,
    "compile": compiling.compile_and_edit,
    "train": training.train,
}
ON_REQUEST: dict[str, Job] = {
    "tag-others": tagging.tag_others,
    "taggers": tagging.taggers,
    "sizes": tagging.sizes,
    "options": tagging.options,
    "tagger-api": tagging.tagger_api,
    "encoder": encoder.kept_encoder,
    "tokenize": tagging.tokenize,
    "guess": analysis.guess,
    "analyze": analysis.analyze,
    "analyzer-api": analysis.analyzer_api,
    "train-others": training.train_others,
    "transfer": training.transfer,
    "align": training.align,
    "align-growth": training.align_growth,
    "project": training.project,
    "acquire": training.acquire,
    "compile-others": compiling.compile_others,
    "commands": analysis.commands,
}
JOBS = USUAL | ON_REQUEST


def _listed(title: str, jobs: dict[str, Job]) -> str:
    return f"\b\n{title}:\n" + "\n".join(f"  {name:14}{job.__doc__}" for name, job in jobs.items())


@click.command(epilog=f"{_listed('The usual jobs', USUAL)}\n\n{_listed('On request', ON_REQUEST)}")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("jobs", nargs=-1, type=click.Choice([*JOBS, "all"]), metavar="[JOB]...")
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
    """Time the usual jobs, those named, or `all`, on the DATA folder. docs/speed.md says what it needs.

    \b
    Example:
      python -m benchmarks.speed data tag tokenize
    """
    keep.mkdir(parents=True, exist_ok=True)
    click.echo(HEADER)
    with TemporaryDirectory() as scratch:
        bench = Bench(data, keep, Path(scratch), Stopwatch(runs, patience))
        for job in JOBS if "all" in jobs else dict.fromkeys(jobs or USUAL):
            for row in JOBS[job](bench):
                click.echo(row)


if __name__ == "__main__":
    main()
