"""The treebanks of the data folder, and trying a model on one."""

from collections.abc import Sequence
from pathlib import Path

import click

from morphfst.text import conllu
from morphfst.text.conllu import Sentences
from taggers import Model, Tagger, Word
from taggers.evaluation.calibration import calibration
from taggers.evaluation.comparison import Annotation, Comparison, share

MEASURES = ("upos", "core", "full", "lemma")
CONFIDENT = 0.9

Tagged = Sequence[Sequence[Word]]

data_argument = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


def ud_treebank(data: Path, language: str, part: str) -> Path:
    """`part` is train or dev."""
    return data / "ud" / language / f"{part}.conllu.gz"


def tag_forms(model: Model, gold: Sentences, confidence: bool = False) -> Tagged:
    forms = ([word.form for word in words] for words in gold)
    return list(Tagger(model).tag_sentences(forms, confidence=confidence))


def compare(gold: Sentences, tagged: Tagged) -> Comparison:
    predicted = (map(_as_annotated, words) for words in tagged)
    return Comparison(Annotation.of("gold", gold), Annotation.of("predicted", predicted))


def dev_scores(data: Path, language: str, model: Model) -> dict[str, float | None]:
    """On the dev set, with its own words; with the calibration error and the share of confident words."""
    gold = list(conllu.read_treebank(ud_treebank(data, language, "dev")))
    tagged = tag_forms(model, gold, confidence=True)
    run = compare(gold, tagged)
    accuracy = run.accuracy()
    return {measure: accuracy[measure] for measure in MEASURES} | {
        "calibration error": (calibration(run) or {}).get("error"),
        "confident": share([(word.confidence or 0) >= CONFIDENT for words in tagged for word in words]),
    }


def _as_annotated(word: Word) -> conllu.Word:
    misc = "_" if word.confidence is None else f"Confidence={word.confidence}"
    return conllu.Word(word.form, word.lemma, word.tag, misc)
