"""The analyzer's speed beside foma and HFST on its own exported transducers, and beside pymorphy3."""

import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.timing import HEADER, Command, race, table_rows
from morphfst import Analyzer
from morphfst.text.files import read_text
from morphfst.text.tokenizer import Tokenizer

MORPHFST = Path(sys.executable).with_name("morphfst")
PART_OPTIONS = {"lexicon": "--no-guesser", "guesser": "--no-lexicon"}
WORD_BY_WORD = "import sys\n{setup}\nfor word in sys.stdin.read().split():\n    analyze(word)"
OUR_SETUP = "from morphfst import Analyzer\nanalyze = Analyzer.load(sys.argv[1]).analyze"
PYMORPHY_SETUP = "from pymorphy3 import MorphAnalyzer\nanalyze = MorphAnalyzer(lang=sys.argv[1]).parse"


def distinct_words(analyzer: Analyzer, texts: list[Path], count: int) -> list[str]:
    """The texts' words that the exported transducers can read, filled up with other forms of their lemmas."""
    letters, tokenizer = set(analyzer.compiled.spelling.letters), Tokenizer(analyzer)
    tokens = {token for text in texts for words in tokenizer.sentences(read_text(text)) for token in words}
    seen = sorted(token for token in tokens if letters.issuperset(token[0].lower() + token[1:]))
    shuffle = random.Random(0).shuffle
    shuffle(seen)
    words = dict.fromkeys(seen)
    for lemma in dict.fromkeys(analyzer.analyze(word)[0].lemma for word in seen):
        if len(words) >= count:
            break
        words.update(dict.fromkeys(form.form for form in analyzer.generate(lemma)))
    chosen = list(words)[:count]
    shuffle(chosen)
    return chosen


def rival_lookups(language: str, part: str, folder: Path) -> dict[str, Command]:
    """Exports a transducer, and lets each tool minimize it and put it in its quickest format."""
    att, foma, plain, optimized = (
        folder / f"{language}-{part}.{end}" for end in ("att", "foma", "hfst", "ol")
    )
    steps: list[Command] = [
        [MORPHFST, "export", "-g", language, "--part", part, "-o", att],
        [
            "foma",
            "-e",
            f"read att {att}",
            "-e",
            "minimize net",
            "-e",
            "sort in",
            "-e",
            f"save stack {foma}",
            "-s",
        ],
        ["hfst-txt2fst", att, "-o", plain],
        ["hfst-fst2fst", "--optimized-lookup-unweighted", plain, "-o", optimized],
    ]
    for step in steps:
        subprocess.run(step, check=True, stdout=subprocess.DEVNULL)
    return {"flookup": ["flookup", "-i", foma], "hfst-optimized-lookup": ["hfst-optimized-lookup", optimized]}


def jobs(
    language: str, words: list[str], folder: Path, pymorphy: str | None
) -> Iterator[tuple[str, Path, dict[str, Command]]]:
    """Each job's name, input and programs."""
    many, one = folder / f"{language}.txt", folder / f"{language}-one.txt"
    many.write_text("\n".join(words) + "\n", encoding="utf-8")
    one.write_text(words[0] + "\n", encoding="utf-8")
    analyze: Command = [MORPHFST, "analyze", "-g", language]
    for part, option in PART_OPTIONS.items():
        rivals = rival_lookups(language, part, folder)
        yield f"{part}, {len(words):,} words", many, {"morphfst": [*analyze, option], **rivals}
    yield f"whole cascade, {len(words):,} words", many, {"morphfst": analyze}
    yield "one word", one, {"morphfst": analyze}
    programs: dict[str, Command] = {
        "morphfst": [sys.executable, "-c", WORD_BY_WORD.format(setup=OUR_SETUP), language]
    }
    if pymorphy:
        programs["pymorphy3"] = [pymorphy, "-c", WORD_BY_WORD.format(setup=PYMORPHY_SETUP), language]
    yield "Python, a word at a time", many, programs


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("languages", nargs=-1, required=True)
@click.option("--words", default=500_000, show_default=True, help="How many distinct words.")
@click.option("--runs", default=3, show_default=True, help="The quickest of these counts.")
@click.option(
    "--pymorphy", type=(str, str), metavar="LANGUAGE PYTHON", help="A Python that has pymorphy3[fast] for it."
)
@click.option("--keep", type=click.Path(path_type=Path), help="A folder for the word lists and transducers.")
def main(
    data: Path,
    languages: tuple[str, ...],
    words: int,
    runs: int,
    pymorphy: tuple[str, str] | None,
    keep: Path | None,
) -> None:
    """Time `analyze` on the words of DATA/raw/LANGUAGE*.txt.gz. Needs foma, HFST and GNU time.

    \b
    Example:
      python -m benchmarks.analysis data cs ru --pymorphy ru rivals/bin/python
    """
    click.echo(HEADER)
    with TemporaryDirectory() as temporary:
        folder = keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        for language in languages:
            texts = sorted((data / "raw").glob(f"{language}.*"))
            chosen = distinct_words(Analyzer.load(language), texts, words)
            python = pymorphy[1] if pymorphy and pymorphy[0] == language else None
            for job, stdin, programs in jobs(language, chosen, folder, python):
                click.echo("\n".join(table_rows(f"{language}: {job}", race(programs, stdin, runs))))


if __name__ == "__main__":
    main()
