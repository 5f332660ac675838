"""What each kind of evidence adds to a tagger for a language with a bundled recipe, as a Markdown table."""

import json
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path

import click

from benchmarks.projection_data import Data
from benchmarks.recipes import BOOK, MEASURES, Recipe
from morphfst import Analyzer
from morphfst.grammar.folder import BUILD_FOLDER, checksums, locate
from morphfst.text.files import read_bytes, read_lines
from taggers import Inputs, Model, Settings, train

TNT = Settings(tagger="tnt")


def rows(recipe: Recipe, data: Data) -> Iterator[tuple[str, Callable[[], Model]]]:
    """All but the last rows use `--tagger tnt`, which is quick, and differ from `everything` in one thing."""
    everything = recipe.inputs
    untranslated = replace(everything, bitexts=[])
    treebank = recipe.data / "ud" / recipe.code / "train.conllu.gz"
    full = cache(lambda: train(everything, TNT))

    def grammar_copy(name: str) -> Path:
        copy, unwanted = data.cache_folder / name, shutil.ignore_patterns(BUILD_FOLDER, "acquired.*")
        shutil.rmtree(copy, ignore_errors=True)
        return Path(shutil.copytree(locate(recipe.code), copy, ignore=unwanted))

    def with_feedback() -> Model:
        folder = grammar_copy("refined")
        train(replace(everything, raw=recipe.corpus), replace(TNT, write_lexicon=folder / "acquired.tsv"))
        return replace(full(), analyzer=Analyzer.load(folder))

    def annotated(words: int) -> Inputs:
        return replace(
            everything,
            annotated=[data.cached(f"{words}.conllu", recipe.code, lambda: _sample(treebank, words))],
        )

    yield "grammar alone, with no context", lambda: Model([], Analyzer.load(recipe.code))
    yield (
        "+ transitions of the first source",
        lambda: train(Inputs(recipe.code, sources=everything.sources[:1]), TNT),
    )
    yield "+ raw text", lambda: train(replace(untranslated, sources=everything.sources[:1]), TNT)
    yield "+ the other sources", lambda: train(untranslated, TNT)
    yield "+ translations: everything", full
    yield "everything but cognates", lambda: replace(full(), emissions=None)
    yield (
        "everything but the acquired lexicon",
        lambda: replace(full(), analyzer=Analyzer.load(grammar_copy("bare"))),
    )
    yield "everything, with the lexicon of --write-lexicon", with_feedback
    if treebank.exists():
        yield "everything, and a dictionary", lambda: train(replace(everything, dictionaries=[treebank]), TNT)
        yield "everything, and 1,000 annotated words", lambda: train(annotated(1_000), TNT)
        yield "everything, and 10,000 annotated words", lambda: train(annotated(10_000), TNT)
    yield "everything, --tagger wsabie", lambda: train(everything, Settings(tagger="wsabie"))
    yield "everything but translations, --tagger combined", lambda: train(untranslated)
    yield "everything, --tagger combined", lambda: Model.load(recipe.code)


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
@click.argument("folder", metavar="DATA", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("code", type=click.Choice(list(BOOK["models"])))
@click.option("--cache", "cache_folder", default="build/evidence", type=click.Path(path_type=Path))
def main(folder: Path, code: str, cache_folder: Path) -> None:
    """Print the table for one language. Finished rows are kept, so a run resumes."""
    recipe, data = Recipe.of(code, folder), Data(folder, cache_folder)
    click.echo(f"| evidence | {' | '.join(MEASURES)} |\n|---|{'--:|' * len(MEASURES)}")
    for name, build in rows(recipe, data):
        key = code, name, checksums(locate(code))
        path = data.cached("scores.json", key, lambda: json.dumps(recipe.scores(build())).encode())  # noqa: B023
        scores = json.loads(read_bytes(path))
        click.echo(f"| {name} | {' | '.join(f'{scores[measure]:.1f}' for measure in MEASURES)} |")


if __name__ == "__main__":
    main()
