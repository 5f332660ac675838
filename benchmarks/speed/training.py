"""Jobs that learn: training, aligning, projecting and acquiring."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from benchmarks.recipes import Recipe
from benchmarks.speed.bench import Bench
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHFST, MORPHTAG, Command, Timing

MANY_LANGUAGES = ("cs", "da", "es", "fi", "it", "nl", "pt", "ru", "sv")  # no one pair has 10M tokens
LATIN_SCRIPT = ("cs", "pl", "es", "pt", "ca", "fi")  # and no one language has 20M words
SMALL_TREEBANK = 10_000  # tokens; on all 68,000, UDPipe trains for a quarter of an hour
RAW_WORDS = 570_000  # between spaces, which are 700,000 Ukrainian tokens


def supervised(bench: Bench, treebank: Path, tagger: str, *options: str) -> tuple[Path, Timing]:
    """A model, and what it took to train it."""
    model = bench.scratch / f"{treebank.stem}-{tagger}{''.join(options)}.model"
    command: Command = (MORPHTAG, "train", "--tagger", tagger, *options, "--annotated", treebank, "-o", model)
    return model, bench.time(command)


def train(bench: Bench) -> Iterator[Row]:
    """The default tagger from a small treebank, and from a grammar, raw text and a related treebank."""
    treebank = bench.inputs.small_treebank("cs", SMALL_TREEBANK)
    _, timing = supervised(bench, treebank, "combined", "-g", "cs")
    yield race(
        "`train -g cs --annotated`, 10K tokens", timing, "UDPipe", bench.rivals.udpipe_training(treebank)
    )
    inputs = (
        "--raw",
        bench.inputs.text("uk", RAW_WORDS),
        "--source",
        "ru",
        bench.inputs.treebank("ru", "train"),
    )
    timing = bench.time((MORPHTAG, "train", "-g", "uk", *inputs, "-o", bench.scratch / "uk.model"))
    yield Row("`train -g uk --raw --source`, 700K raw tokens", timing)


def train_others(bench: Bench) -> Iterator[Row]:
    """Each tagger on the whole Czech treebank."""
    for tagger in ("combined", "tnt", "wsabie", "hmm"):
        _, timing = supervised(bench, bench.inputs.treebank("cs", "train"), tagger, "-g", "cs")
        yield Row(f"`train -g cs --annotated`, {tagger}, 68K tokens", timing)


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
    yield Row("`train` with no annotation, ru", timing)


def align(bench: Bench) -> Iterator[Row]:
    """English with Danish, both ways."""
    texts = bench.inputs.bitext(("da",), 1_000_000)
    systran = bench.time(bench.rivals.program("align_systran", *texts))
    for options in ((), ("--aligner", "fast-align")):
        timing = bench.time((MORPHTAG, "align", "--tokenized", *options, *texts))
        yield race(f"`{' '.join(('align', *options))}`, 1M tokens", timing, "systran-align", systran)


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
    yield Row("`train --bitext`, 1M tokens", timing)


def acquire(bench: Bench) -> Iterator[Row]:
    """A lexicon from raw text."""
    table = bench.scratch / "acquired.tsv"
    tenth, whole = (
        bench.time((MORPHFST, "acquire", "-g", "ru", bench.inputs.text("ru", size), "-o", table))
        for size in (500_000, 5_000_000)
    )
    yield growth("`acquire -g ru`, 5M words", whole, tenth)
    tenth, whole = (
        bench.time(
            (MORPHFST, "acquire", "-g", "cs", bench.inputs.mixed_text(LATIN_SCRIPT, size), "-o", table)
        )
        for size in (2_000_000, 20_000_000)
    )
    yield growth("`acquire -g cs`, 20M words of six languages", whole, tenth)
