"""Jobs that tokenize and tag. We read raw text; the rival taggers are spared tokenizing."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.analysis import ADDED_ROWS
from benchmarks.speed.bench import Bench
from benchmarks.speed.rivals import ours
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHTAG, Command, Timing
from benchmarks.speed.training import supervised
from taggers.model import bundled_codes

SMALL, MEDIUM, LARGE = 50_000, 500_000, 2_000_000
LESS_TEXT = dict.fromkeys(("lt", "tr", "uk"), 1_000_000)  # the data folder has no 2M words of these
MAIN_LANGUAGES = ("cs", "es", "pt", "ru")
NO_TREEBANK = ("ca", "uk")  # so there is no UDPipe model
UDPIPE = "UDPipe*"  # the star marks a time that is estimated from a sample


def tag(bench: Bench) -> Iterator[Row]:
    """Four bundled models on a large text, and one on a sentence."""
    for language in MAIN_LANGUAGES:
        yield _large_text(bench, language)
    yield _one_sentence(bench, "cs")


def tag_others(bench: Bench) -> Iterator[Row]:
    """The other bundled models on a large text, and the Russian one beside slovnet."""
    for language in bundled_codes():
        if language not in MAIN_LANGUAGES:
            yield _large_text(bench, language)
    slovnet = _rival(bench, bench.rivals.program("tag_slovnet"), "ru", LARGE)
    yield race("`tag -m ru`, 2M words", _time_text(bench, _tag("ru"), "ru", LARGE), "slovnet*", slovnet)


def taggers(bench: Bench) -> Iterator[Row]:
    """The other taggers, trained on the treebank that UDPipe had."""
    treebank, grammar = bench.inputs.treebank("cs", "train"), ("-g", "cs")
    for tagger, options in (("tnt", grammar), ("tnt", ()), ("wsabie", grammar), ("hmm", grammar)):
        model, _ = supervised(bench, treebank, tagger, *options)
        timing = _time_text(bench, (MORPHTAG, "tag", "-m", model), "cs", LARGE)
        job = f"`tag`, {tagger}{'' if options else ' with no grammar'}, cs, 2M words"
        yield race(job, timing, UDPIPE, _udpipe(bench, "cs", LARGE))


def sizes(bench: Bench) -> Iterator[Row]:
    """From one sentence to five million words."""
    for language in bundled_codes():
        yield _one_sentence(bench, language)
    small, medium, huge = (_time_text(bench, _tag("cs"), "cs", size) for size in (SMALL, MEDIUM, 10 * MEDIUM))
    yield race("`tag -m cs`, 50K words", small, "UDPipe", _udpipe(bench, "cs", SMALL))
    yield race("`tag -m cs`, 500K words", medium, UDPIPE, _udpipe(bench, "cs", MEDIUM))
    yield growth("`tag -m cs`, 500K words", medium, small)
    yield growth("`tag -m cs`, 5M words", huge, medium)


def options(bench: Bench) -> Iterator[Row]:
    """Two processes, confidences, a user's own words, and CoNLL-U to fill in."""
    one, two = (_time_text(bench, _tag("cs", *jobs), "cs", LARGE) for jobs in ((), ("--jobs", "2")))
    yield Row("`tag -m cs --jobs 2`, 2M words, by wall time", two).beside("`--jobs 1`", one, by_wall=True)
    for option in (("--confidence",), ("--add", bench.inputs.additions("cs", "pra", ADDED_ROWS))):
        timing = _time_text(bench, _tag("cs", *option), "cs", MEDIUM)
        yield race(f"`tag -m cs {option[0]}`, 500K words", timing, UDPIPE, _udpipe(bench, "cs", MEDIUM))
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
        size = LESS_TEXT.get(language, LARGE)
        text, sample = bench.inputs.text(language, size), bench.inputs.text(language, SMALL)
        razdel = bench.estimate(bench.rivals.program("tokenize_razdel"), text, sample)
        timing = bench.time(ours("tokenize_python", language), text)
        yield race(f"`Tokenizer.sentences`, {language}, {size / 1e6:g}M words", timing, "razdel*", razdel)


def _large_text(bench: Bench, language: str) -> Row:
    size = LESS_TEXT.get(language, LARGE)
    row = Row(
        f"`tag -m {language}`, {size / 1e6:g}M words", _time_text(bench, _tag(language), language, size)
    )
    return row if language in NO_TREEBANK else row.beside(UDPIPE, _udpipe(bench, language, size))


def _one_sentence(bench: Bench, language: str) -> Row:
    sentence = bench.inputs.sentence(language)
    row = Row(f"`tag -m {language}`, one sentence", bench.time(_tag(language), sentence))
    if language in NO_TREEBANK:
        return row
    return row.beside("UDPipe", bench.time(bench.rivals.udpipe(language), sentence))


def _tag(language: str, *options: str | Path) -> Command:
    return (MORPHTAG, "tag", "-m", language, *options)


def _time_text(bench: Bench, command: Command, language: str, size: int) -> Timing:
    return bench.time(command, bench.inputs.text(language, size))


def _udpipe(bench: Bench, language: str, size: int) -> Timing:
    return _rival(bench, bench.rivals.udpipe(language), language, size)


def _rival(bench: Bench, command: Command, language: str, size: int) -> Timing:
    return bench.estimate(command, bench.inputs.tokens(language, size), bench.inputs.tokens(language, SMALL))
