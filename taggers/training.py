"""Training a model from whatever evidence there is."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from morphfst.errors import MorphError
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath
from taggers import supervised
from taggers.model import Model

if TYPE_CHECKING:
    from morphfst import Analyzer

Report = Callable[[str], None]


@dataclass(frozen=True)
class Inputs:
    grammar: FilePath | None = None
    raw: Sequence[FilePath] = ()
    sources: Sequence[tuple[str, FilePath]] = ()  # a language and a treebank of it
    bitexts: Sequence[tuple[str, FilePath, FilePath]] = ()  # a source language, its text, and ours
    dictionaries: Sequence[FilePath] = ()
    annotated: Sequence[FilePath] = ()
    encoding: str = "utf-8"

    def files(self) -> list[tuple[str, FilePath]]:
        """Each file with what it is."""
        return [
            *([("grammar", self.grammar)] if self.grammar else []),
            *(("raw text", path) for path in self.raw),
            *((f"{language} treebank", path) for language, path in self.sources),
            *((f"bitext from {language}", path) for language, *paths in self.bitexts for path in paths),
            *(("dictionary", path) for path in self.dictionaries),
            *(("annotated", path) for path in self.annotated),
        ]


@dataclass(frozen=True)
class Settings:
    tagger: str = "combined"
    method: str | None = None  # a published variant; None is the best that we know
    seed: int = 0


def train(inputs: Inputs, settings: Settings | None = None, report: Report = lambda line: None) -> Model:
    """`report` is given a line about each step."""
    settings = settings or Settings()
    analyzer = None
    if inputs.grammar:
        from morphfst import Analyzer

        analyzer = Analyzer.load(inputs.grammar)
    if not inputs.annotated:
        raise MorphError("there is nothing to learn from; give --annotated or --source")
    model = _from_annotation(_read_annotation(inputs, analyzer, report), analyzer, settings)
    return replace(model, card=_card(inputs, settings) | model.card)


def _read_annotation(inputs: Inputs, analyzer: "Analyzer | None", report: Report) -> supervised.Sentences:
    sentences = [words for path in inputs.annotated for words in read_treebank(path, inputs.encoding)]
    count = sum(word.tag is not None for words in sentences for word in words)
    if not count:
        raise MorphError(f"{', '.join(map(str, inputs.annotated))}: no word has a part of speech")
    report(f"Read {count:,} annotated words in {len(sentences):,} sentences.")
    return supervised.with_hidden_features(sentences, analyzer)


def _from_annotation(
    sentences: supervised.Sentences, analyzer: "Analyzer | None", settings: Settings
) -> Model:
    model = supervised.train_tnt(sentences, analyzer, factored=settings.method != "brants")
    if settings.tagger == "tnt":
        return model
    from taggers.models import wsabie

    gold, choices = supervised.gold_lattice(sentences), supervised.held_out_candidates(sentences, model)
    context = wsabie.train_wsabie(gold, seed=settings.seed, choices=choices)
    if settings.tagger == "wsabie":
        return replace(model, transitions=None, context=context)
    return replace(model, context=context, context_weight=0.6)


def _card(inputs: Inputs, settings: Settings) -> dict[str, object]:
    """File names stand without their folders, which are no business of those who get the model."""
    return {
        "tagger": settings.tagger,
        "method": settings.method or "default",
        "seed": settings.seed,
        "inputs": [f"{kind}: {os.path.basename(os.path.normpath(path))}" for kind, path in inputs.files()],
    }
