"""Jobs that learn: training, aligning, projecting and acquiring."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from benchmarks.recipes import Recipe
from benchmarks.speed.bench import Bench
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHFST, MORPHTAG, Timing

MANY_LANGUAGES = ("cs", "da", "es", "fi", "it", "nl", "pt", "ru", "sv")  # no one pair has 10M tokens
LATIN_SCRIPT = ("cs", "pl", "es", "pt", "ca", "fi")  # and no one language has 20M words


def supervised(bench: Bench, tagger: str, *options: str) -> tuple[Path, Timing]:
    """A Czech model, and what it took to train it."""
    model, treebank = (
        bench.scratch / f"{tagger}{''.join(options)}.model",
        bench.inputs.treebank("cs", "train"),
    )
    return model, bench.time(
        (MORPHTAG, "train", "--tagger", tagger, *options, "--annotated", treebank, "-o", model)
    )


def train(bench: Bench) -> Iterator[Row]:
    """Each tagger on the Czech treebank."""
    udpipe = bench.rivals.udpipe_training("cs")
    for tagger in ("combined", "tnt", "wsabie", "hmm"):
        _, timing = supervised(bench, tagger, "-g", "cs")
        target = 10 if tagger == "combined" else 2
        yield race(f"`train --annotated`, {tagger}, cs, 68K words", timing, "UDPipe", udpipe, target)


def transfer(bench: Bench) -> Iterator[Row]:
    """The Russian model, from all that it is built from."""
    inputs = Recipe.of("ru", bench.inputs.data).inputs
    options = [
        *(("--raw", path) for path in inputs.raw),
        *(("--source", *source) for source in inputs.sources),
        *(("--bitext", *bitext) for bitext in inputs.bitexts),
    ]
    arguments = map(str, chain.from_iterable(options))
    timing = bench.time((MORPHTAG, "train", "-g", "ru", *arguments, "-o", bench.scratch / "ru.model"))
    yield Row("`train` with no annotation, ru", timing).within(900, 4000)


def align(bench: Bench) -> Iterator[Row]:
    """English with Danish, both ways."""
    texts = bench.inputs.bitext(("da",), 1_000_000)
    systran = bench.time(bench.rivals.program("align_systran", *texts))
    for options in ((), ("--aligner", "fast-align")):
        timing = bench.time((MORPHTAG, "align", "--tokenized", *options, *texts))
        yield race(f"`{' '.join(('align', *options))}`, 1M tokens", timing, "systran-align", systran, 8)


def align_growth(bench: Bench) -> Iterator[Row]:
    """English with nine languages."""
    tenth, whole = (
        bench.time((MORPHTAG, "align", "--tokenized", *bench.inputs.bitext(MANY_LANGUAGES, size)))
        for size in (1_000_000, 10_000_000)
    )
    yield growth("`align`, 10M tokens a side", whole, tenth)


def project(bench: Bench) -> Iterator[Row]:
    """From an English treebank and translations to Danish tags, and to a Danish tagger."""
    source = ("--source", "en", bench.inputs.data / "ud-1.2" / "en" / "train.conllu.gz")
    inputs = (*source, "--bitext", "en", *bench.inputs.bitext(("da",), 1_000_000))
    yield Row("`project`, 1M tokens", bench.time((MORPHTAG, "project", *inputs)))
    timing = bench.time((MORPHTAG, "train", *inputs, "-o", bench.scratch / "da.model"))
    yield Row("`train --bitext`, 1M tokens", timing).within(180, 2000)


def acquire(bench: Bench) -> Iterator[Row]:
    """A lexicon from raw text."""
    table = bench.scratch / "acquired.tsv"
    tenth, whole = (
        bench.time((MORPHFST, "acquire", "-g", "ru", bench.inputs.text("ru", size), "-o", table))
        for size in (500_000, 5_000_000)
    )
    yield growth("`acquire -g ru`, 5M words", whole, tenth).within(90, 2000)
    tenth, whole = (
        bench.time(
            (MORPHFST, "acquire", "-g", "cs", bench.inputs.mixed_text(LATIN_SCRIPT, size), "-o", table)
        )
        for size in (2_000_000, 20_000_000)
    )
    yield growth("`acquire -g cs`, 20M words of six languages", whole, tenth)
