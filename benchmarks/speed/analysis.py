"""Jobs of the analyzer and the grammar writer's commands."""

import shutil
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.rivals import ours
from benchmarks.speed.table import Row, growth, race
from benchmarks.speed.timing import MORPHFST, MORPHTAG, Command, time_process
from morphfst.grammar.folder import BUILD_FOLDER, bundled_codes, locate

WORDS, SAMPLE = 500_000, 50_000
RICHLY_INFLECTED = ("cs", "ru")  # whose texts give that many distinct words
PART_OPTIONS = {"lexicon": "--no-guesser", "guesser": "--no-lexicon"}


def lookup(bench: Bench) -> Iterator[Row]:
    """Lexicon and guesser, each beside foma and HFST on the same transducer."""
    for language in RICHLY_INFLECTED:
        words = bench.inputs.words(language, WORDS)
        for part, option in PART_OPTIONS.items():
            job = f"`analyze -g {language} {option}`, 500K words"
            foma, hfst = bench.rivals.lookups(language, part, bench.scratch)
            timing = bench.time(_analyze(language, option), words)
            yield race(job, timing, "flookup", bench.time(foma, words))
            sample = bench.inputs.first_lines(words, SAMPLE)
            yield race(job, timing, "hfst-optimized-lookup*", bench.estimate(hfst, words, sample), 6)


def analyze(bench: Bench) -> Iterator[Row]:
    """The whole cascade of each grammar."""
    for language in bundled_codes():
        words = bench.inputs.words(language, WORDS if language in RICHLY_INFLECTED else SAMPLE)
        job, command = f"`analyze -g {language}`", _analyze(language)
        one, sample = (bench.time(command, bench.inputs.first_lines(words, count)) for count in (1, SAMPLE))
        yield Row(f"{job}, one word", one).within(0.15)
        if language in RICHLY_INFLECTED:
            yield growth(f"{job}, 500K words", bench.time(command, words), sample, memory=1.2)
        else:
            yield Row(f"{job}, 50K words", sample)


def analyzer_api(bench: Bench) -> Iterator[Row]:
    """`Analyzer` in Python, a word at a time and in batches."""
    words = bench.inputs.words("ru", WORDS)
    sample = bench.inputs.first_lines(words, SAMPLE)
    pymorphy = bench.estimate(bench.rivals.program("analyze_pymorphy"), words, sample)
    for method in ("analyze", "analyze_all"):
        timing = bench.time(ours("analyze_python", "ru", method), words)
        yield race(f"`Analyzer.{method}`, ru, 500K words", timing, "pymorphy3*", pymorphy, 4)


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
