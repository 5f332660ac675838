"""Jobs that tokenize and tag. We read raw text; the rival taggers are spared tokenizing."""

from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.rivals import ours
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHTAG, Command, Timing
from benchmarks.speed.training import supervised
from taggers.model import bundled_codes

SMALL, MEDIUM, LARGE = 50_000, 500_000, 2_000_000
NO_TREEBANK = "ca"  # so there is no UDPipe model
UDPIPE = "UDPipe*"  # the star marks a time that is estimated from a sample


def tag(bench: Bench) -> Iterator[Row]:
    """Each bundled model on a large text."""
    for language in bundled_codes():
        job, timing = f"`tag -m {language}`, 2M words", _time_text(bench, _tag(language), language, LARGE)
        if language == NO_TREEBANK:
            yield Row(job, timing).within(megabytes=300)
            continue
        yield race(job, timing, UDPIPE, _udpipe(bench, language, LARGE), 12).within(megabytes=300)
        if language == "ru":
            slovnet = _rival(bench, bench.rivals.program("tag_slovnet"), language, LARGE)
            yield race(job, timing, "slovnet*", slovnet, 8)


def taggers(bench: Bench) -> Iterator[Row]:
    """The other taggers, trained on the treebank that UDPipe had."""
    for tagger, options, target in (
        ("tnt", ("-g", "cs"), 30),
        ("tnt", (), 30),
        ("wsabie", ("-g", "cs"), 8),
        ("hmm", ("-g", "cs"), 2),
    ):
        model, _ = supervised(bench, tagger, *options)
        timing = _time_text(bench, (MORPHTAG, "tag", "-m", model), "cs", LARGE)
        job = f"`tag`, {tagger}{'' if options else ' with no grammar'}, cs, 2M words"
        yield race(job, timing, UDPIPE, _udpipe(bench, "cs", LARGE), target).within(megabytes=300)


def sizes(bench: Bench) -> Iterator[Row]:
    """From one sentence to five million words."""
    for language in bundled_codes():
        job, sentence = f"`tag -m {language}`, one sentence", bench.inputs.sentence(language)
        timing = bench.time(_tag(language), sentence)
        if language == NO_TREEBANK:
            yield Row(job, timing).within(0.3)
        else:
            yield race(job, timing, "UDPipe", bench.time(bench.rivals.udpipe(language), sentence)).within(0.3)
    small, medium, huge = (_time_text(bench, _tag("cs"), "cs", size) for size in (SMALL, MEDIUM, 10 * MEDIUM))
    yield race("`tag -m cs`, 50K words", small, "UDPipe", _udpipe(bench, "cs", SMALL))
    yield race("`tag -m cs`, 500K words", medium, UDPIPE, _udpipe(bench, "cs", MEDIUM), 12)
    yield growth("`tag -m cs`, 500K words", medium, small, memory=1.2)
    yield growth("`tag -m cs`, 5M words", huge, medium, memory=1.2).within(megabytes=300)


def options(bench: Bench) -> Iterator[Row]:
    """Two processes, confidences, and CoNLL-U to fill in."""
    one, two = (_time_text(bench, _tag("cs", *jobs), "cs", LARGE) for jobs in ((), ("--jobs", "2")))
    yield race("`tag -m cs --jobs 2`, 2M words, by wall time", two, "`--jobs 1`", one, 1.7, by_wall=True)
    weighed = _time_text(bench, _tag("cs", "--confidence"), "cs", MEDIUM)
    yield race("`tag -m cs --confidence`, 500K words", weighed, UDPIPE, _udpipe(bench, "cs", MEDIUM))
    filled = bench.time(_tag("cs", "--input", "conllu"), bench.inputs.treebank("cs", "dev"))
    yield Row("`tag -m cs --input conllu`, 20K words", filled)


def tagger_api(bench: Bench) -> Iterator[Row]:
    """`Tagger` in Python, a paragraph or sentence at a time and in streams."""
    text, tokens = bench.inputs.text("cs", MEDIUM), bench.inputs.tokens("cs", MEDIUM)
    for method, stdin in (("tag", text), ("stream", text), ("tag_words", tokens), ("tag_sentences", tokens)):
        timing = bench.time(ours("tag_python", "cs", method), stdin)
        yield race(f"`Tagger.{method}`, cs, 500K words", timing, UDPIPE, _udpipe(bench, "cs", MEDIUM))


def tokenize(bench: Bench) -> Iterator[Row]:
    """Raw text to a list of words for each sentence."""
    for language in bundled_codes():
        text, sample = bench.inputs.text(language, LARGE), bench.inputs.text(language, SMALL)
        razdel = bench.estimate(bench.rivals.program("tokenize_razdel"), text, sample)
        timing = bench.time(ours("tokenize_python", language), text)
        yield race(f"`Tokenizer.sentences`, {language}, 2M words", timing, "razdel*", razdel, 5)


def _tag(language: str, *options: str) -> Command:
    return (MORPHTAG, "tag", "-m", language, *options)


def _time_text(bench: Bench, command: Command, language: str, size: int) -> Timing:
    return bench.time(command, bench.inputs.text(language, size))


def _udpipe(bench: Bench, language: str, size: int) -> Timing:
    return _rival(bench, bench.rivals.udpipe(language), language, size)


def _rival(bench: Bench, command: Command, language: str, size: int) -> Timing:
    return bench.estimate(command, bench.inputs.tokens(language, size), bench.inputs.tokens(language, SMALL))
