"""What each kind of evidence adds to a tagger for a language with a bundled recipe, as a Markdown table."""

import functools
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, starmap
from pathlib import Path

import click

from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.recipes import BOOK, Recipe
from benchmarks.treebanks import MEASURES, data_argument, dev_scores, ud_treebank
from morphfst import Analyzer
from morphfst.grammar.folder import BUILD_FOLDER, checksums, locate
from morphfst.text.files import read_lines
from taggers import Inputs, Model, Settings, train

TNT = Settings(tagger="tnt")


def models(recipe: Recipe, cache: Cache) -> Iterator[tuple[str, Callable[[], Model]]]:
    """All but the last two use `--tagger tnt`, which is quick, and differ from `everything` in one thing."""
    everything = recipe.inputs
    untranslated = replace(everything, bitexts=[])
    treebank = ud_treebank(recipe.data, recipe.code, "train")
    full = functools.cache(lambda: train(everything, TNT))

    def grammar_copy(name: str) -> Path:
        copy, unwanted = cache.folder / name, shutil.ignore_patterns(BUILD_FOLDER, "acquired.*")
        shutil.rmtree(copy, ignore_errors=True)
        return Path(shutil.copytree(locate(recipe.code), copy, ignore=unwanted))

    def with_feedback() -> Model:
        folder = grammar_copy("refined")
        return train(replace(everything, grammar=folder, raw=recipe.corpus), TNT)

    def annotated(words: int) -> Inputs:
        sample = cache.file(f"{words}.conllu", recipe.code, lambda: _sample(treebank, words))
        return replace(everything, annotated=[sample])

    yield "grammar alone, with no context", lambda: Model([], Analyzer.load(recipe.code))
    yield (
        "+ transitions of the first source",
        lambda: train(Inputs(recipe.code, sources=everything.sources[:1]), TNT),
    )
    yield "+ raw text", lambda: train(replace(untranslated, sources=everything.sources[:1]), TNT)
    yield "+ the other sources", lambda: train(untranslated, TNT)
    yield "+ translations: everything", full
    yield (
        "everything but the acquired lexicon",
        lambda: replace(full(), analyzer=Analyzer.load(grammar_copy("bare"))),
    )
    yield "everything, with the lexicon that training acquires", with_feedback
    if treebank.exists():
        yield "everything, and a dictionary", lambda: train(replace(everything, dictionaries=[treebank]), TNT)
        yield "everything, and 1,000 annotated words", lambda: train(annotated(1_000), TNT)
        yield "everything, and 10,000 annotated words", lambda: train(annotated(10_000), TNT)
    yield "everything, --tagger wsabie", lambda: train(everything, Settings(tagger="wsabie"))
    yield "everything, --tagger combined", lambda: train(everything)


def table(recipe: Recipe, cache: Cache) -> Iterator[Row]:
    def row(name: str, build: Callable[[], Model]) -> Row:
        key = recipe.code, name, checksums(locate(recipe.code))
        scores = cache.value("scores.json", key, lambda: dev_scores(recipe.data, recipe.code, build()))
        return [name, *(scores[measure] for measure in MEASURES)]

    yield ["evidence", *MEASURES]
    yield from starmap(row, models(recipe, cache))


def _sample(treebank: Path, words: int) -> bytes:
    """Sentences from all over the treebank, with about so many words."""
    sentences = "\n".join(read_lines(treebank)).strip().split("\n\n")
    sizes = [
        sum(line.partition("\t")[0].isdigit() for line in sentence.split("\n")) for sentence in sentences
    ]
    step = max(sum(sizes) // words, 1)
    totals = accumulate(sizes[::step])
    return "".join(
        f"{s}\n\n" for s, total in zip(sentences[::step], totals, strict=True) if total <= words
    ).encode()


@click.command()
@data_argument
@click.argument("code", type=click.Choice(list(BOOK["models"])))
@click.option("--cache", default="build/evidence", type=click.Path(path_type=Path))
def main(data: Path, code: str, cache: Path) -> None:
    """Print the table for one language. Finished rows are kept, so a run resumes."""
    print_table(table(Recipe.of(code, data), Cache(cache)))


if __name__ == "__main__":
    main()
