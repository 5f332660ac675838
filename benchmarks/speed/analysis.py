"""Jobs of the analyzer and the grammar writer's commands."""

import shutil
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.rivals import ours
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHFST, MORPHTAG, Command, time_process
from morphfst.grammar.folder import BUILD_FOLDER, bundled_codes, locate

WORDS, SAMPLE = 500_000, 50_000
MOST_WORDS = 2_000_000  # that any language has, as forms of the lemmas in its text
LEMMAS = 50_000
PART_OPTIONS = {"lexicon": "--no-guesser", "guesser": "--no-lexicon"}


def lookup(bench: Bench) -> Iterator[Row]:
    """Each lexicon and guesser, beside foma and HFST on the same transducer."""
    for language in bundled_codes():
        words = bench.inputs.words(language, WORDS)
        for part, option in PART_OPTIONS.items():
            job, command = f"`analyze -g {language} {option}`", _analyze(language, option)
            rivals = bench.rivals.lookups(language, part, bench.scratch)
            for (name, rival), target in zip(rivals.items(), (2, 6), strict=True):
                yield race(
                    f"{job}, 500K words", bench.time(command, words), name, bench.time(rival, words), target
                )
            if language == "cs":
                one = bench.inputs.first_lines(words, 1)
                theirs, name = min((bench.time(rival, one), name) for name, rival in rivals.items())
                yield race(f"{job}, one word", bench.time(command, one), name, theirs)


def imported(bench: Bench) -> Iterator[Row]:
    """The Russian lexicon, exported and imported again, beside foma and HFST on the same AT&T text."""
    words, grammar = bench.inputs.words("ru", WORDS), bench.scratch / "imported.mfst"
    rivals = bench.rivals.lookups("ru", "lexicon", bench.scratch)
    timing = time_process((MORPHFST, "compile", bench.scratch / "ru-lexicon.att", "-o", grammar))
    yield Row("`compile ru.att`", timing)
    timing = bench.time(_analyze(str(grammar)), words)
    for name, rival in rivals.items():
        yield race("`analyze`, imported ru, 500K words", timing, name, bench.time(rival, words), 2)


def analyze(bench: Bench) -> Iterator[Row]:
    """The whole cascade of each grammar."""
    for language in bundled_codes():
        words = bench.inputs.words(language, WORDS)
        job, command = f"`analyze -g {language}`", _analyze(language)
        one, sample = (bench.time(command, bench.inputs.first_lines(words, count)) for count in (1, SAMPLE))
        yield Row(f"{job}, one word", one).within(0.15)
        yield growth(f"{job}, 500K words", bench.time(command, words), sample, memory=1.2)
    words = bench.inputs.words("cs", MOST_WORDS)
    whole, tenth = (
        bench.time(_analyze("cs"), path) for path in (words, bench.inputs.first_lines(words, 200_000))
    )
    yield growth("`analyze -g cs`, 2M words", whole, tenth, memory=1.2).within(megabytes=300)


def analyzer_api(bench: Bench) -> Iterator[Row]:
    """`Analyzer` in Python, a word at a time and in batches."""
    words, lemmas = bench.inputs.words("ru", WORDS), bench.inputs.lemmas("ru", LEMMAS)
    for method, stdin, size, target in (
        ("analyze", bench.inputs.first_lines(words, 1), "one word", 2),
        ("analyze", words, "500K words", 4),
        ("analyze_all", words, "500K words", 4),
        ("generate", lemmas, "50K lemmas", 2),
    ):
        pymorphy = bench.time(bench.rivals.program("analyze_pymorphy", method.removesuffix("_all")), stdin)
        timing = bench.time(ours("analyze_python", "ru", method), stdin)
        yield race(f"`Analyzer.{method}`, ru, {size}", timing, "pymorphy3", pymorphy, target)


def compile_grammars(bench: Bench) -> Iterator[Row]:
    """Each grammar from nothing, with its acquired lexicon; and its tests after an edit."""
    for language in bundled_codes():
        folder = bench.scratch / language
        shutil.copytree(locate(language), folder, ignore=shutil.ignore_patterns(BUILD_FOLDER))
        timing = time_process((MORPHFST, "compile", folder))
        yield Row(f"`compile`, {language}", timing).within(20 if language == "cs" else 0)
    with open(bench.scratch / "ru" / "rules.tsv", "a", encoding="utf-8") as rules:
        rules.write("\n")
    timing = time_process((MORPHFST, "test", "-g", bench.scratch / "ru"))
    yield Row("`test`, ru, after an edit", timing).within(5)


def commands(bench: Bench) -> Iterator[Row]:
    """The commands that no other job times."""
    text, gold = bench.inputs.text("cs", 500_000), bench.inputs.treebank("cs", "dev")
    tagged, page = bench.scratch / "tagged.conllu", bench.scratch / "report.html"
    time_process((MORPHTAG, "tag", "-m", "cs", "--input", "conllu", gold), stdout=tagged)
    yield Row("`new`", time_process((MORPHFST, "new", bench.scratch / "new")))
    jobs: dict[str, Command] = {
        "`generate`, cs, one lemma": (MORPHFST, "generate", "-g", "cs", "moucha"),
        "`explain`, cs, one word": (MORPHFST, "explain", "-g", "cs", "mouše"),
        "`export --part lexicon`, cs": (MORPHFST, "export", "-g", "cs", "--part", "lexicon", "-o", "-"),
        "`coverage`, cs, 500K words": (MORPHFST, "coverage", "-g", "cs", text),
        "`report`, cs": (MORPHFST, "report", "-g", "cs", "-o", page),
        "`morphfst evaluate`, cs, 20K words": (MORPHFST, "evaluate", "-g", "cs", gold),
        "`morphtag evaluate`, 20K words": (MORPHTAG, "evaluate", gold, tagged),
        "`agree`, 20K words": (MORPHTAG, "agree", gold, tagged),
        "`info`, cs": (MORPHTAG, "info", "cs"),
    }
    for job, command in jobs.items():
        yield Row(job, bench.time(command))


def _analyze(language: str, *options: str) -> Command:
    return (MORPHFST, "analyze", "-g", language, *options)
