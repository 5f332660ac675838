"""Jobs of the analyzer and the grammar writer's commands."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.bench import Bench
from benchmarks.speed.rivals import ours
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHFST, MORPHTAG, Command, time_process
from morphfst.grammar.folder import bundled_codes

WORDS, SAMPLE = 500_000, 50_000
POLISH_WORDS = 250_000  # its text and its small lexicon give no more
MOST_WORDS = 2_000_000  # that any language has, as forms of the lemmas in its text
LEMMAS = 50_000
ADDED_ROWS = 200


def lookup(bench: Bench) -> Iterator[Row]:
    """Each lexicon, beside foma and HFST on the same transducer."""
    for language in bundled_codes():
        yield _part(bench, language, "lexicon", "--no-guesser")
    one = bench.inputs.first_lines(bench.inputs.words("cs", WORDS), 1)
    command, att = _analyze("cs", "--no-guesser"), bench.rivals.exported("cs", "lexicon")
    yield _beside_lookups(bench, "`analyze -g cs --no-guesser`, one word", command, att, one)


def guess(bench: Bench) -> Iterator[Row]:
    """Each guesser, beside foma and HFST on the same transducer."""
    for language in bundled_codes():
        yield _part(bench, language, "guesser", "--no-lexicon")


def imported(bench: Bench) -> Iterator[Row]:
    """Apertium's Polish analyzer, beside foma and HFST on the same AT&T text."""
    att, grammar = bench.rivals.apertium_polish(), bench.scratch / "pl.mfst"
    timing = time_process((MORPHFST, "compile", att, "--tags", bench.scratch / "pl.tsv", "-o", grammar))
    yield Row("`compile`, Apertium's Polish", timing)
    job, words = "`analyze`, Apertium's Polish, 250K words", bench.inputs.words("pl", POLISH_WORDS, grammar)
    yield _beside_lookups(bench, job, _analyze(grammar), att, words)


def add(bench: Bench) -> Iterator[Row]:
    """A user's own words on top of the whole Czech cascade."""
    words, table = bench.inputs.words("cs", WORDS), bench.inputs.additions("cs", "pra", ADDED_ROWS)
    added, plain = (bench.time(_analyze("cs", *options), words) for options in (("--add", table), ()))
    yield race(f"`analyze -g cs --add`, {ADDED_ROWS} lemmas, 500K words", added, "no `--add`", plain)


def analyze(bench: Bench) -> Iterator[Row]:
    """The whole cascade of each grammar."""
    for language in bundled_codes():
        words = bench.inputs.words(language, WORDS)
        job, command = f"`analyze -g {language}`", _analyze(language)
        one, sample = (bench.time(command, bench.inputs.first_lines(words, count)) for count in (1, SAMPLE))
        yield Row(f"{job}, one word", one)
        yield growth(f"{job}, 500K words", bench.time(command, words), sample)
    words = bench.inputs.words("cs", MOST_WORDS)
    whole, tenth = (
        bench.time(_analyze("cs"), path) for path in (words, bench.inputs.first_lines(words, 200_000))
    )
    yield growth("`analyze -g cs`, 2M words", whole, tenth)


def analyzer_api(bench: Bench) -> Iterator[Row]:
    """`Analyzer` in Python, a word at a time and in batches."""
    words, lemmas = bench.inputs.words("ru", WORDS), bench.inputs.lemmas("ru", LEMMAS)
    for method, stdin, size in (
        ("analyze", bench.inputs.first_lines(words, 1), "one word"),
        ("analyze", words, "500K words"),
        ("analyze_all", words, "500K words"),
        ("generate", lemmas, "50K lemmas"),
    ):
        pymorphy = bench.time(bench.rivals.program("analyze_pymorphy", method.removesuffix("_all")), stdin)
        timing = bench.time(ours("analyze_python", "ru", method), stdin)
        yield race(f"`Analyzer.{method}`, ru, {size}", timing, "pymorphy3", pymorphy)


def commands(bench: Bench) -> Iterator[Row]:
    """The commands that no other job times."""
    text, gold = bench.inputs.text("cs", 500_000), bench.inputs.treebank("cs", "dev")
    tagged, page = bench.scratch / "tagged.conllu", bench.scratch / "report.html"
    time_process((MORPHTAG, "tag", "-m", "cs", "--input", "conllu", gold), stdout=tagged)
    yield Row("`new`", time_process((MORPHFST, "new", bench.scratch / "new")))
    jobs: dict[str, Command] = {
        "`generate`, cs, one lemma": (MORPHFST, "generate", "-g", "cs", "moucha"),
        "`explain`, cs, one word": (MORPHFST, "explain", "-g", "cs", "mouše"),
        "`coverage`, cs, 500K words": (MORPHFST, "coverage", "-g", "cs", text),
        "`report`, cs": (MORPHFST, "report", "-g", "cs", "-o", page),
        "`morphfst evaluate`, cs, 20K words": (MORPHFST, "evaluate", "-g", "cs", gold),
        "`morphtag evaluate`, 20K words": (MORPHTAG, "evaluate", gold, tagged),
        "`agree`, 20K words": (MORPHTAG, "agree", gold, tagged),
        "`info`, cs": (MORPHTAG, "info", "cs"),
    }
    for job, command in jobs.items():
        yield Row(job, bench.time(command))


def _analyze(grammar: str | Path, *options: str | Path) -> Command:
    return (MORPHFST, "analyze", "-g", grammar, *options)


def _part(bench: Bench, language: str, part: str, option: str) -> Row:
    job, words = f"`analyze -g {language} {option}`, 500K words", bench.inputs.words(language, WORDS)
    return _beside_lookups(
        bench, job, _analyze(language, option), bench.rivals.exported(language, part), words
    )


def _beside_lookups(bench: Bench, job: str, command: Command, att: Path, words: Path) -> Row:
    rivals = bench.rivals.lookups(att)
    timing, *theirs = bench.stopwatch.time_in_turns([command, *rivals.values()], words)
    row = Row(job, timing)
    for name, rival in zip(rivals, theirs, strict=True):
        row = row.beside(name, rival)
    return row
