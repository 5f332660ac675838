"""What corrections and the review list add to an afternoon's grammar, as Markdown tables.

The grammar is a bundled one that keeps only the 300 most frequent rows of its lexicon. A script stands in for
the person: it corrects words from the language's `train` treebank, and answers from the whole lexicon.
"""

import random
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

import click

from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import compare, data_argument, tag_forms, ud_treebank
from morphfst.acquisition.acquire import Acquirer
from morphfst.grammar.acquired import format_acquired
from morphfst.grammar.folder import BUILD_FOLDER, checksums, locate
from morphfst.grammar.reader import read_sources
from morphfst.grammar.tables import Table, format_table, read_table
from morphfst.text.conllu import Sentences, Word, read_treebank
from morphfst.workbench.bench import Workbench
from morphfst.workbench.confirming import COPIED, MARK, confirm
from morphfst.workbench.coverage import count_tokens
from morphfst.workbench.review import review_table
from taggers import Inputs, Model, Settings, Tagger, train
from taggers.formats.doubts import Selection, doubt_about, worths

LEXICON_ROWS, REVIEWED_ROWS, CHOSEN_WORDS = 300, 200, 1_000
RAW = {"ru": ["ru", "ru.opencorpora"], "uk": ["uk", "uk.uagec"], "tr": ["tr"]}
SOURCES = {
    "ru": [("cs", "train"), ("sk", "dev"), ("sl", "dev")],
    "uk": [("ru", "train"), ("cs", "train")],
    "tr": [],
}


@dataclass(frozen=True)
class Experiment:
    data: Path
    code: str
    tagger: str
    cache: Cache

    @property
    def raw(self) -> list[Path]:
        return [self.data / "raw" / f"{name}.txt.gz" for name in RAW[self.code]]

    def grammar(self, name: str, rows: int | None = LEXICON_ROWS) -> Path:
        """A copy with the most frequent rows of the lexicon, and no acquired lexicon."""
        whole, folder = Path(locate(self.code)), self.cache.folder / f"{self.code}-{name}"
        shutil.rmtree(folder, ignore_errors=True)
        unwanted = shutil.ignore_patterns(BUILD_FOLDER, "acquired.*", "top.*", "tests.*")
        shutil.copytree(whole, folder, ignore=unwanted)
        weights: dict[str, float] = defaultdict(float)
        for row in read_table(whole / "acquired.tsv").rows("lemma"):
            weights[row.get("lemma")] += float(row.get("weight"))
        entries = list(read_table(whole / "lexicon.tsv").rows("lemma"))
        entries.sort(key=lambda row: -float(row.get("weight") or weights[row.get("lemma")]))
        cells = [[row.get(column) for column in COPIED["lexicon"]] for row in entries[:rows]]
        (folder / "lexicon.tsv").write_bytes(format_table([COPIED["lexicon"], *cells]))
        return folder

    def acquired(self, folder: Path) -> Path:
        acquirer = Acquirer(read_sources(str(folder), skip=["acquired"]))
        entries = acquirer.acquire(acquirer.count(self.raw))
        (folder / "acquired.tsv").write_bytes(format_acquired(entries, acquirer.analyzer.case))
        return folder

    def trained(self, name: str, grammar: Callable[[], Path], annotated: Sentences = ()) -> Model:
        """All runs of one grammar share its acquired lexicon, so training acquires none."""

        def make() -> bytes:
            path = self.cache.folder / f"{self.code}-annotated.conllu"
            path.write_text("".join(map(_conllu, annotated)), "utf-8")
            sources = [(code, ud_treebank(self.data, code, part)) for code, part in SOURCES[self.code]]
            inputs = Inputs(grammar(), self.raw, sources, annotated=[path] if annotated else [])
            return train(inputs, Settings(self.tagger, keep_lexicon=True)).to_bytes()

        key = self.code, name, self.tagger, checksums(locate(self.code))
        return Model.load(self.cache.file(f"{self.code}.model", key, make))

    def row(self, name: str, grammar: Callable[[], Path], annotated: Sentences = ()) -> Row:
        gold = list(read_treebank(ud_treebank(self.data, self.code, "dev")))
        accuracy = compare(gold, tag_forms(self.trained(name, grammar, annotated), gold)).accuracy()
        return [name, *(f"{accuracy[measure]:.2f}" for measure in ("upos", "core", "lemma"))]


def corrections(experiment: Experiment) -> Iterator[Row]:
    grammar = cache(lambda: experiment.acquired(experiment.grammar("cut")))
    yield experiment.row("afternoon", grammar)
    treebank = list(read_treebank(ud_treebank(experiment.data, experiment.code, "train")))
    tagger = Tagger(experiment.trained("afternoon", grammar))
    tagged = list(
        tagger.tag_sentences(([word.form for word in words] for words in treebank), confidence=True)
    )
    doubts = [list(map(doubt_about, words)) for words in tagged]

    selection = Selection(CHOSEN_WORDS)
    selection.add([(each, b"%d" % number) for number, each in enumerate(doubts)])
    chosen = [treebank[int(number)] for number in selection.chosen()]
    yield experiment.row(
        "1,000 words in the sentences of --least-certain", grammar, _first(chosen, CHOSEN_WORDS)
    )

    worth = worths([*chain(*doubts)])
    best = set(sorted(range(len(worth)), key=lambda token: -worth[token])[:CHOSEN_WORDS])
    yield experiment.row("the 1,000 words of most worth", grammar, _checked(treebank, best))

    shuffled = random.Random(0).sample(treebank, len(treebank))
    for size in (1_000, 100, 10_000):
        yield experiment.row(f"{size:,} words in random sentences", grammar, _first(shuffled, size))


def review(experiment: Experiment) -> Iterator[Row]:
    grammar = cache(lambda: experiment.acquired(experiment.grammar("cut")))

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

    yield experiment.row("afternoon", grammar)
    yield experiment.row("200 rows reviewed", reviewed)
    yield experiment.row("whole lexicon", lambda: experiment.acquired(experiment.grammar("whole", None)))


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


def _conllu(words: Sequence[Word]) -> str:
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
    rows = (corrections if table == "corrections" else review)(Experiment(data, code, tagger, Cache(folder)))
    print_table(chain([[code, "upos", "core", "lemma"]], rows))


if __name__ == "__main__":
    main()
