"""What corrections and the review list add to an afternoon's grammar, as Markdown tables.

A script stands in for the person: it corrects words from the language's `train` treebank, and answers from
the whole lexicon.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

import click

from benchmarks.afternoon import MEASURES, RAW, Afternoon
from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import data_argument, ud_treebank
from morphfst.acquisition.acquire import Acquirer
from morphfst.grammar.acquired import format_acquired
from morphfst.grammar.reader import read_sources
from morphfst.grammar.tables import Table, format_table
from morphfst.text.conllu import Sentences, TreebankWord, read_treebank
from morphfst.workbench.bench import Workbench
from morphfst.workbench.confirming import COPIED, MARK, confirm
from morphfst.workbench.coverage import count_tokens
from morphfst.workbench.review import review_table
from taggers import Inputs, Model, Settings, Tagger
from taggers.formats.doubts import Selection, doubt_about, worths

REVIEWED_ROWS, CHOSEN_WORDS = 200, 1_000


@dataclass(frozen=True)
class Experiment(Afternoon):
    tagger: str

    def acquired(self, folder: Path) -> Path:
        acquirer = Acquirer(read_sources(str(folder), skip=["acquired"]))
        entries = acquirer.acquire(acquirer.count(self.raw))
        (folder / "acquired.tsv").write_bytes(format_acquired(entries, acquirer.analyzer.case))
        return folder

    def corrected(self, name: str, grammar: Callable[[], Path], annotated: Sentences = ()) -> Model:
        """All runs of one grammar share its acquired lexicon, so training acquires none."""

        def inputs() -> Inputs:
            path = self.cache.folder / f"{self.code}-annotated.conllu"
            path.write_text("".join(map(_conllu, annotated)), "utf-8")
            return replace(self.inputs(grammar()), annotated=[path] if annotated else [])

        return self.trained(name, inputs, Settings(self.tagger, keep_lexicon=True))

    def tried(self, name: str, grammar: Callable[[], Path], annotated: Sentences = ()) -> Row:
        return self.row(name, self.corrected(name, grammar, annotated))


def corrections(experiment: Experiment) -> Iterator[Row]:
    grammar = cache(lambda: experiment.acquired(experiment.grammar()))
    yield experiment.tried("afternoon", grammar)
    treebank = list(read_treebank(ud_treebank(experiment.data, experiment.code, "train")))
    tagger = Tagger(experiment.corrected("afternoon", grammar))
    tagged = list(
        tagger.tag_sentences(([word.form for word in words] for words in treebank), confidence=True)
    )
    doubts = [list(map(doubt_about, words)) for words in tagged]

    selection = Selection(CHOSEN_WORDS)
    selection.add([(each, b"%d" % number) for number, each in enumerate(doubts)])
    chosen = [treebank[int(number)] for number in selection.chosen()]
    yield experiment.tried(
        "1,000 words in the sentences of --least-certain", grammar, _first(chosen, CHOSEN_WORDS)
    )

    worth = worths([*chain(*doubts)])
    best = set(sorted(range(len(worth)), key=lambda token: -worth[token])[:CHOSEN_WORDS])
    yield experiment.tried("the 1,000 words of most worth", grammar, _checked(treebank, best))

    shuffled = random.Random(0).sample(treebank, len(treebank))
    for size in (1_000, 100, 10_000):
        yield experiment.tried(f"{size:,} words in random sentences", grammar, _first(shuffled, size))


def review(experiment: Experiment) -> Iterator[Row]:
    grammar = cache(lambda: experiment.acquired(experiment.grammar()))

    def reviewed() -> Path:
        bench, whole = Workbench.open(grammar()), Workbench.open(experiment.code)
        listed = review_table(bench, count_tokens(bench.analyzer, experiment.raw), REVIEWED_ROWS)
        rows = Table("review", [list(map(str, row)) for row in listed]).rows(MARK)
        answers = [
            each for row in rows if row.get("kind") != "ending" for each in _answer(whole, row.get("note"))
        ]
        folder, path = (
            experiment.grammar("reviewed"),
            experiment.cache.folder / f"{experiment.code}-answers.tsv",
        )
        path.write_bytes(format_table([[MARK, *COPIED["lexicon"]], *answers]))
        confirm(str(folder), path)
        return experiment.acquired(folder)

    yield experiment.tried("afternoon", grammar)
    yield experiment.tried("200 rows reviewed", reviewed)
    yield experiment.tried("whole lexicon", lambda: experiment.acquired(experiment.grammar("whole", None)))


def _answer(whole: Workbench, note: str) -> list[list[str]]:
    """The whole lexicon's rows for the lemma of the commonest form that the note shows, if it has any."""
    best = whole.analyzer.analyze(re.findall(r"seen (\S+)", note)[-1])[0]
    entries = whole.entries(best.entry_lemma) if best.source == "lexicon" else []
    return [["x", *map(entry.row.get, COPIED["lexicon"])] for entry in entries]


def _first(sentences: Sentences, words: int) -> Sentences:
    totals = accumulate(map(len, sentences))
    return [sentence for sentence, total in zip(sentences, totals, strict=True) if total <= words]


def _checked(sentences: Sentences, tokens: set[int]) -> Sentences:
    """The sentences that hold these tokens. Their other words have no tag, as in a workbook."""
    starts = accumulate(map(len, sentences), initial=0)
    blanked = (
        [
            word if at in tokens else word._replace(lemma=None, tag=None)
            for at, word in enumerate(words, start)
        ]
        for start, words in zip(starts, sentences, strict=False)
    )
    return [words for words in blanked if any(word.tag for word in words)]


def _conllu(words: Sequence[TreebankWord]) -> str:
    rows = []
    for number, word in enumerate(words, 1):
        if word.token and not word.is_joined:
            last = next((at for at in range(number, len(words)) if not words[at].is_joined), len(words))
            rows.append(f"{number}-{last}\t{word.token}" + "\t_" * 8)
        upos, feats = word.tag[:2] if word.tag else ("_", "_")
        rows.append(f"{number}\t{word.form}\t{word.lemma or '_'}\t{upos}\t_\t{feats}" + "\t_" * 4)
    return "\n".join(rows) + "\n\n"


@click.command()
@data_argument
@click.argument("table", type=click.Choice(["corrections", "review"]))
@click.argument("code", type=click.Choice(list(RAW)))
@click.option("--tagger", type=click.Choice(["tnt", "combined"]), default="tnt")
@click.option("--cache", "folder", default="build/afternoon", type=click.Path(path_type=Path))
def main(data: Path, table: str, code: str, tagger: str, folder: Path) -> None:
    """Print one table. Finished models are kept, so a run resumes."""
    rows = (corrections if table == "corrections" else review)(Experiment(data, code, Cache(folder), tagger))
    print_table(chain([["model", *MEASURES]], rows))


if __name__ == "__main__":
    main()
