"""Training a model from whatever evidence there is."""

import os
from dataclasses import replace

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.tokenizer import Tokenizer, read_raw
from taggers import combined, conventions, joined, projected, supervised
from taggers.annotation import read_annotation, with_hidden_features
from taggers.features.distributional import Vectors, read_vectors
from taggers.inputs import PROJECTION_METHODS, RUNGS, SUPERVISED_METHODS, Inputs, Report, Settings
from taggers.lattice import Text
from taggers.model import Model
from taggers.transfer import ladder

__all__ = ["Inputs", "Settings", "train"]


def train(inputs: Inputs, settings: Settings | None = None, report: Report = lambda line: None) -> Model:
    """`report` is given a line about each step."""
    settings = settings or Settings()
    _check(inputs, settings)
    analyzer = Analyzer.load(inputs.grammar) if inputs.grammar else None
    vectors = read_vectors(inputs.vectors, inputs.encoding) if inputs.vectors else None
    annotated = _read_annotation(inputs, analyzer, settings, report) if inputs.annotated else []
    if settings.method in RUNGS:
        model = ladder.train(inputs, settings.method, analyzer)
    elif _joins_evidence(inputs, settings):
        model = joined.train(analyzer, annotated, vectors, inputs, settings, report)
    elif annotated:
        if inputs.raw and not _takes_word_features(settings):
            report(
                "The --raw text is not used: this tagger learns from it only with a grammar and no --method."
            )
            inputs = replace(inputs, raw=())
        model = _from_annotation(analyzer, annotated, vectors, inputs, settings)
    elif inputs.bitexts or inputs.dictionaries:
        if analyzer and settings.attributes is None:
            attributes = sorted({name for tag in analyzer.tags for name in tag.features})
            settings = replace(settings, attributes=attributes)
        model = projected.train(_read_raw(inputs, None), vectors, inputs, settings, report)
    else:
        raise MorphError("there is nothing to learn from; give --annotated, or --source with --bitext or -g")
    return replace(model, card=_card(inputs, settings) | model.card)


def _check(inputs: Inputs, settings: Settings) -> None:
    """A published method refuses the evidence that it would ignore."""
    method = settings.method
    if settings.write_lexicon and not (inputs.grammar and inputs.raw and not method):
        raise MorphError("--write-lexicon needs a grammar (-g) and --raw text, and no --method")
    if method in SUPERVISED_METHODS and (inputs.sources or inputs.bitexts or inputs.dictionaries):
        raise MorphError(f"--method {method} does not learn from translations, a --source or a --dictionary")
    if method in RUNGS and (inputs.annotated or inputs.bitexts or inputs.dictionaries):
        raise MorphError(f"--method {method} uses no --annotated, --bitext or --dictionary")
    if method in PROJECTION_METHODS and inputs.annotated:
        raise MorphError(f"--method {method} uses no --annotated")


def _joins_evidence(inputs: Inputs, settings: Settings) -> bool:
    """Whether there is a grammar or annotation to propose candidates, and other evidence to weigh them."""
    has_other_languages = bool(inputs.sources or inputs.bitexts)
    if settings.method:
        return False
    if inputs.annotated:
        return has_other_languages or bool(inputs.dictionaries) or bool(inputs.grammar and inputs.raw)
    return bool(inputs.grammar)


def _read_annotation(
    inputs: Inputs, analyzer: Analyzer | None, settings: Settings, report: Report
) -> supervised.Sentences:
    sentences = read_annotation(inputs.annotated, inputs.encoding)
    count = sum(word.tag is not None for words in sentences for word in words)
    report(f"Read {count:,} annotated words in {len(sentences):,} sentences.")
    annotation = with_hidden_features(sentences, analyzer)
    if analyzer and not settings.as_annotated:
        annotation, lost = conventions.harmonized(annotation, analyzer)
        if lost:
            report(
                f"Ignored {lost:,} tags in parts that follow other conventions; --as-annotated keeps them."
            )
    return annotation


def _from_annotation(
    analyzer: Analyzer | None,
    sentences: supervised.Sentences,
    vectors: Vectors | None,
    inputs: Inputs,
    settings: Settings,
) -> Model:
    model = supervised.train_tnt(sentences, analyzer, factored=settings.method != "brants")
    model = supervised.calibrated(model, sentences)
    if settings.tagger == "tnt":
        return model
    if _takes_word_features(settings):
        gold, raw = supervised.gold_lattice(sentences), _read_raw(inputs, analyzer)
        if settings.tagger == "hmm":
            alone = combined.hmm_model(gold, raw)
        else:
            alone = combined.wsabie_model(gold, published=True, seed=settings.seed, raw=raw, vectors=vectors)
        return replace(alone, analyzer=analyzer, lemmas=model.lemmas)
    if settings.tagger == "wsabie":
        model = replace(model, transitions=None)
    return combined.with_supervised_context(model, sentences, settings.seed, vectors)


def _takes_word_features(settings: Settings) -> bool:
    """Whether it is a supervised tagger of Buys and Botha's, whose word features come from raw text."""
    return settings.tagger == "hmm" or (settings.method == "wsabie" and settings.tagger != "tnt")


def _read_raw(inputs: Inputs, analyzer: Analyzer | None) -> Text | None:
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
