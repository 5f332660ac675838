"""The treebanks of the data folder, and trying a model on one."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from morphfst.text import conllu
from morphfst.text.conllu import Sentences
from taggers import Model, Tagger, Word
from taggers.evaluation.calibration import calibration, stated_confidences
from taggers.evaluation.comparison import Annotation, Comparison, share
from taggers.formats.options import Options
from taggers.formats.running import tag_files

MEASURES = ("upos", "core", "full", "lemma")
CONFIDENT = 0.9

Tagged = Sequence[Sequence[Word]]

data_argument = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


def ud_treebank(data: Path, language: str, part: str) -> Path:
    """`part` is train or dev."""
    return data / "ud" / language / f"{part}.conllu.gz"


def tag_forms(model: Model, gold: Sentences) -> Tagged:
    forms = ([word.form for word in words] for words in gold)
    return list(Tagger(model).tag_sentences(forms))


def compare(gold: Sentences, tagged: Tagged) -> Comparison:
    predicted = ([conllu.TreebankWord(word.form, word.lemma, word.tag) for word in words] for words in tagged)
    return Comparison(Annotation.of("gold", gold), Annotation.of("predicted", predicted))


def dev_scores(data: Path, language: str, model: Model) -> dict[str, float | None]:
    """Of `tag --input conllu` on the dev set; with the calibration error and the share of confident words."""
    gold = ud_treebank(data, language, "dev")
    with TemporaryDirectory() as folder:
        tagged = os.path.join(folder, "tagged.conllu")
        tag_files(model, [str(gold)], tagged, Options(input="conllu", confidence=True))
        run = Comparison(Annotation.read(gold), Annotation.read(tagged))
    accuracy, confidences = run.accuracy(), stated_confidences(run.predicted)
    return {measure: accuracy[measure] for measure in MEASURES} | {
        "calibration error": (calibration(run) or {}).get("error"),
        "confident": share([(stated or 0) >= CONFIDENT for stated in confidences]),
    }
