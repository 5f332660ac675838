"""Context models joined with the other parts, and annotation in two conventions."""

import shutil
from pathlib import Path

import pytest

from morphfst import Analyzer, Tag
from morphfst.text.conllu import TreebankWord
from taggers import combined, lattices
from taggers.evidence import harmonizing
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.tnt import train_tnt

ADJ, VERB = Tag("ADJ"), Tag("VERB")
DATIVE, GENITIVE = Tag("NOUN", "Case=Dat"), Tag("NOUN", "Case=Gen")
TAGS = {"help": VERB, "fear": VERB, "big": ADJ, "dogi": DATIVE, "dogs": GENITIVE}
GOVERNED = {"help": DATIVE, "fear": GENITIVE}
TESTS = Text.of(f"{verb} big big big cat".split() for verb in GOVERNED)


def cases(model, choices):
    best = lattices.best(Model.from_bytes(model.to_bytes(), "model"), choices)
    return [best.tags[number] for number in best.candidates[best.sets].indices][4::5]


def readings(text):
    return Lattice.of(
        text, text.tokens, [{TAGS[w]: 1} if w in TAGS else {DATIVE: 1, GENITIVE: 1} for w in text.words]
    )


def test_the_context_model_sees_farther_than_the_trigrams():
    sentences = [
        [TreebankWord(form, None, TAGS.get(form, case)) for form in (verb, "big", "big", "big", "cat")]
        for verb, case in GOVERNED.items()
    ] * 30
    trigrams = train_tnt(sentences)
    choices = lattices.candidates(trigrams, TESTS)
    assert cases(trigrams, choices) != [DATIVE, GENITIVE]
    assert cases(combined.with_supervised_context(trigrams, sentences), choices) == [DATIVE, GENITIVE]


def test_unambiguous_words_of_raw_text_teach_the_context_of_ambiguous_ones():
    lines = ["help big big big dogi", "fear big big big dogs", "help big big big cat"]
    raw = readings(Text.of(line.split() for line in lines * 30))
    model = combined.with_self_trained_context(Model(raw.tags, emissions=train_emissions(raw)), raw, raw)
    assert cases(model, readings(TESTS)) == [DATIVE, GENITIVE]


@pytest.fixture(scope="module")
def analyzer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grammar") / "little"
    return Analyzer.load(shutil.copytree(Path(__file__).parents[2] / "fixtures" / "little", folder))


def phrases(upos, count):
    """The grammar calls `už` an adverb."""
    return [[TreebankWord("aby", "aby", Tag("SCONJ")), TreebankWord("už", "už", Tag(upos))]] * count


def test_a_stretch_in_another_convention_keeps_only_what_fits(analyzer, monkeypatch):
    monkeypatch.setattr(harmonizing, "STRETCH", 40)
    sentences, lost = harmonizing.harmonized(phrases("PART", 20) + phrases("ADV", 40), analyzer)
    assert lost == 20
    assert (
        sentences
        == phrases("ADV", 40)
        + [[TreebankWord("aby", None, Tag("SCONJ")), TreebankWord("už", None, None)]] * 20
    )


@pytest.mark.parametrize("sentences", [phrases("PART", 60), phrases("ADV", 55) + phrases("PART", 5)])
def test_steady_or_occasional_disagreement_with_the_grammar_is_kept(analyzer, monkeypatch, sentences):
    monkeypatch.setattr(harmonizing, "STRETCH", 40)
    assert harmonizing.harmonized(sentences, analyzer) == (sentences, 0)
