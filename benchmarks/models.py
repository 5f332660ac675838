"""Rebuilds all that ships: each language's acquired lexicon and its model with its card."""

import json
import time
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import click

from benchmarks.recipes import BOOK, Recipe
from benchmarks.treebanks import MEASURES, data_argument, dev_scores
from morphfst import Analyzer
from morphfst.acquisition.acquire import Acquirer
from morphfst.grammar.acquired import format_acquired
from morphfst.grammar.folder import locate
from morphfst.loading import open_sources
from morphfst.text.files import read_lines, write_bytes
from taggers import Model, Settings, Tagger, train
from taggers.model import PRETRAINED
from taggers.training.card import core_tags_digest

TIMED_LINES = 20_000

report = partial(click.echo, err=True)


def acquire(recipe: Recipe) -> None:
    acquirer = Acquirer(open_sources(recipe.code))
    entries = acquirer.acquire(acquirer.count(recipe.corpus))
    write_bytes(Path(locate(recipe.code), "acquired.tsv"), format_acquired(entries, acquirer.analyzer.case))


def build(recipe: Recipe, seed: int) -> Model:
    def scores_of(model: Model, variant: str = "") -> dict[str, float | None]:
        scores = dev_scores(recipe.data, recipe.code, model)
        report(f"{recipe.code}{variant}: {scores}")
        return {name: scores[name] for name in MEASURES}

    model, untaught = train(recipe.inputs, Settings(seed=seed), report), {}
    if recipe.encoder:
        untaught["without the encoder"] = scores_of(model, ", without the encoder")
        kept = train(recipe.taught_inputs, Settings(seed=seed, keep_encoder=True), report)
        scores_of(kept, ", --keep-encoder")
        model = replace(kept, encoder=None)
    assert model.analyzer
    card = {
        "language": model.analyzer.options["name"],
        **model.card,
        "inputs": {kind: ", ".join(paths) for kind, paths in recipe.files().items()},
        "credit": [f"Grammar: {model.analyzer.options['credit']}", *recipe.credits()],
        "licence": "CC BY-SA 4.0",
        "accuracy": {"on": f"ud/{recipe.code}/dev, with its own words", **scores_of(model)},
        **untaught,
    }
    return replace(model, card=card)


def words_a_second(recipe: Recipe) -> int:
    """Raw text to Python objects, on one core, with loading."""
    lines = list(islice(read_lines(recipe.corpus[0]), TIMED_LINES))
    start = time.process_time()
    words = sum(map(len, Tagger.load(recipe.code).tag("\n\n".join(lines))))
    return int(round(words / (time.process_time() - start), -4))


@click.command()
@data_argument
@click.argument("codes", nargs=-1, type=click.Choice(list(BOOK["models"])))
@click.option("--seed", default=0, show_default=True)
@click.option("--keep-lexicons", is_flag=True, help="Train with each acquired.tsv as it is.")
def main(data: Path, codes: tuple[str, ...], seed: int, keep_lexicons: bool) -> None:
    """Rebuild the bundled models, or those named, from the DATA folder."""
    for code in codes or BOOK["models"]:
        recipe = Recipe.of(code, data)
        if not keep_lexicons:
            acquire(recipe)
        build(recipe, seed).save(Path(PRETRAINED, f"{code}.model"))
        # Speed differs from run to run, so it stands beside the model, whose bytes do not.
        facts = {
            "speed": f"{words_a_second(recipe):,} words a second through Tagger.tag, on one core",
            "core tags": core_tags_digest(Analyzer.load(code).tags),
        }
        write_bytes(Path(PRETRAINED, f"{code}.json"), f"{json.dumps(facts, indent=2)}\n".encode())


if __name__ == "__main__":
    main()
