"""Training a model from whatever evidence there is."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from morphfst.errors import MorphError
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath
from morphfst.text.tokenizer import Tokenizer, read_raw
from taggers import combined, conventions, joined, projected, supervised
from taggers.features.distributional import read_vectors
from taggers.lattice import Text
from taggers.model import Model
from taggers.transfer import ladder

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
    vectors: FilePath | None = None
    alignments: Sequence[FilePath] = ()  # a Pharaoh file for each bitext, or none
    encoding: str = "utf-8"

    def files(self) -> list[tuple[str, FilePath]]:
        """Each file with what it is."""
        return [
            *([("grammar", self.grammar)] if self.grammar else []),
            *(("raw text", path) for path in self.raw),
            *((f"{language} treebank", path) for language, path in self.sources),
            *((f"bitext from {language}", path) for language, *paths in self.bitexts for path in paths),
            *(("alignments", path) for path in self.alignments),
            *(("dictionary", path) for path in self.dictionaries),
            *(("annotated", path) for path in self.annotated),
            *([("word vectors", self.vectors)] if self.vectors else []),
        ]


@dataclass(frozen=True)
class Settings:
    tagger: str = "combined"
    method: str | None = None  # a published variant; None is the best that we know
    seed: int = 0
    as_annotated: bool = False  # whether to keep annotation whose conventions are not the grammar's
    attributes: Sequence[str] | None = None  # the only features to project
    aligner: str | None = None
    tokenized: bool = False  # whether the bitexts are
    write_lexicon: FilePath | None = None  # where to put an acquired lexicon that context has refined


def train(inputs: Inputs, settings: Settings | None = None, report: Report = lambda line: None) -> Model:
    """`report` is given a line about each step."""
    settings = settings or Settings()
    if settings.write_lexicon and not (inputs.grammar and inputs.raw and not settings.method):
        raise MorphError("--write-lexicon needs a grammar (-g) and --raw text, and no --method")
    analyzer = None
    if inputs.grammar:
        from morphfst import Analyzer

        analyzer = Analyzer.load(inputs.grammar)
    if settings.method in ladder.RUNGS:
        model = ladder.train(inputs, settings.method, analyzer)
    elif _joins_evidence(inputs, settings):
        annotated = _read_annotation(inputs, analyzer, settings, report) if inputs.annotated else []
        model = joined.train(analyzer, annotated, inputs, settings, report)
    elif inputs.annotated:
        model = _from_annotation(
            _read_annotation(inputs, analyzer, settings, report), analyzer, inputs, settings
        )
    elif inputs.bitexts or inputs.dictionaries:
        if analyzer and settings.attributes is None:
            settings = replace(
                settings, attributes=sorted({name for tag in analyzer.tags for name in tag.features})
            )
        model = projected.train(inputs, settings, _read_raw(inputs, None), report)
    else:
        raise MorphError("there is nothing to learn from; give --annotated, or --source with --bitext or -g")
    return replace(model, card=_card(inputs, settings) | model.card)


def _joins_evidence(inputs: Inputs, settings: Settings) -> bool:
    """Whether there is a grammar or annotation to propose candidates, and other evidence to weigh them."""
    has_other_languages = bool(inputs.sources or inputs.bitexts)
    if settings.method:
        return False
    if inputs.annotated:
        return has_other_languages or bool(inputs.dictionaries) or bool(inputs.grammar and inputs.raw)
    return bool(inputs.grammar)


def _read_annotation(
    inputs: Inputs, analyzer: "Analyzer | None", settings: Settings, report: Report
) -> supervised.Sentences:
    sentences = [words for path in inputs.annotated for words in read_treebank(path, inputs.encoding)]
    count = sum(word.tag is not None for words in sentences for word in words)
    if not count:
        raise MorphError(f"{', '.join(map(str, inputs.annotated))}: no word has a part of speech")
    report(f"Read {count:,} annotated words in {len(sentences):,} sentences.")
    annotation = supervised.with_hidden_features(sentences, analyzer)
    if analyzer and not settings.as_annotated:
        annotation, lost = conventions.harmonized(annotation, analyzer)
        if lost:
            report(
                f"Ignored {lost:,} tags in parts that follow other conventions; --as-annotated keeps them."
            )
    return annotation


def _from_annotation(
    sentences: supervised.Sentences, analyzer: "Analyzer | None", inputs: Inputs, settings: Settings
) -> Model:
    model = supervised.train_tnt(sentences, analyzer, factored=settings.method != "brants")
    model = supervised.calibrated(model, sentences)
    if settings.tagger == "tnt":
        return model
    vectors = read_vectors(inputs.vectors, inputs.encoding) if inputs.vectors else None
    if settings.tagger == "hmm" or settings.method == "wsabie":
        gold, raw = supervised.gold_lattice(sentences), _read_raw(inputs, analyzer)
        if settings.tagger == "hmm":
            alone = combined.hmm_model(gold, raw)
        else:
            alone = combined.wsabie_model(gold, True, settings.seed, raw, vectors)
        return replace(alone, analyzer=analyzer, lemmas=model.lemmas)
    if settings.tagger == "wsabie":
        model = replace(model, transitions=None)
    return combined.with_supervised_context(model, sentences, settings.seed, vectors)


def _read_raw(inputs: Inputs, analyzer: "Analyzer | None") -> Text | None:
    if not inputs.raw:
        return None
    tokenizer = Tokenizer(analyzer)
    return Text.of(
        words for path in inputs.raw for words in tokenizer.sentences(read_raw(path, inputs.encoding))
    )


def _card(inputs: Inputs, settings: Settings) -> dict[str, object]:
    """File names stand without their folders, which are no business of those who get the model."""
    return {
        "tagger": settings.tagger,
        "method": settings.method or "default",
        "seed": settings.seed,
        "inputs": [f"{kind}: {os.path.basename(os.path.normpath(path))}" for kind, path in inputs.files()],
    }
