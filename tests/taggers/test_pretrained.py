"""The bundled models, with the grammars as they now stand."""

import os
import tomllib
from itertools import chain
from pathlib import Path
from statistics import mean

import pytest

from morphfst import Analyzer, Tag
from morphfst.text.conllu import read_treebank
from taggers import Model, Tagger
from taggers.model import PRETRAINED
from taggers.training.card import core_tags_digest, describe, measured

pytestmark = pytest.mark.compiled

CODES = list(tomllib.loads(Path(PRETRAINED, "recipes.toml").read_text("utf-8"))["models"])
SENTENCES = {
    "cs": (
        "Stará žena viděla novou školu.",
        "starý ADJ Nom, žena NOUN Nom, vidět VERB, nový ADJ Acc, škola NOUN Acc",
    ),
    "ru": (
        "Мама мыла раму в новом доме.",
        "мама NOUN Nom, мыть VERB, рама NOUN Acc, в ADP, новый ADJ Loc, дом NOUN Loc",
    ),
    "es": ("Vengo del mercado con ella.", "venir VERB, de ADP, el DET, mercado NOUN, con ADP"),
    "pt": ("Ele gosta do mar.", "ele PRON Nom, gostar VERB, de ADP, o DET, mar NOUN"),
    "ca": ("L'home canta cançons.", "el DET, home NOUN, cantar VERB, cançó NOUN"),
    "uk": ("Сестра читає нову книжку.", "сестра NOUN Nom, читати VERB, новий ADJ Acc, книжка NOUN Acc"),
    "tr": ("Çocuklar okula gitti.", "çocuk NOUN Nom, okul NOUN Dat, git VERB"),
    "lt": ("Vaikas skaito naują knygą.", "vaikas NOUN Nom, skaityti VERB, naujas ADJ Acc, knyga NOUN Acc"),
}
# Per cent of the model-labelled words in tests/accuracy, which is easy prose, with the right tag and lemma.
FLOORS = {"cs": 94, "ru": 95, "uk": 94, "es": 96, "pt": 96, "ca": 97, "tr": 95, "lt": 97}


@pytest.mark.parametrize("code", CODES)
def test_it_tags_a_plain_sentence(code):
    text, expected = SENTENCES[code]
    (words,) = Tagger.load(code).tag(text)
    found = ", ".join(
        " ".join(filter(None, [w.lemma, w.tag.upos, w.tag.features.get("Case")])) for w in words
    )
    assert found.startswith(expected)


@pytest.mark.parametrize("code", CODES)
def test_it_keeps_its_accuracy(code):
    tagger, gold = (
        Tagger.load(code),
        list(read_treebank(Path(__file__).parents[1] / "accuracy" / f"{code}.conllu")),
    )
    sentences = tagger.tag_sentences([word.form for word in words] for words in gold)
    pairs = list(zip(chain(*gold), chain(*sentences), strict=True))
    assert 100 * mean(right.tag.core == found.tag.core for right, found in pairs) >= FLOORS[code]
    assert 100 * mean(right.lemma in (found.lemma, None) for right, found in pairs) >= FLOORS[code]


@pytest.mark.parametrize("code", CODES)
def test_it_is_small_and_has_a_whole_card(code):
    assert os.path.getsize(Path(PRETRAINED, f"{code}.model")) < 10_000_000
    card = describe(Model.load(code)) | measured(code)
    assert all(card[key] for key in ("inputs", "credit", "licence", "accuracy", "speed"))
    assert card["grammar"] == f"{code}, bundled"


@pytest.mark.parametrize("code", CODES)
def test_it_fits_the_tags_of_its_grammar(code):
    """If this fails, the grammar's core tags have changed: run `make models`."""
    assert measured(code)["core tags"] == core_tags_digest(Analyzer.load(code).tags)


def test_the_digest_notices_a_new_core_tag_and_nothing_else():
    tags = [Tag("NOUN", "Case=Nom"), Tag("VERB")]
    assert core_tags_digest([*tags, Tag("NOUN", "Case=Nom|Style=Coll")]) == core_tags_digest(tags)
    assert core_tags_digest([*tags, Tag("NOUN", "Case=Gen")]) != core_tags_digest(tags)


def test_an_initial_is_not_the_abbreviation_with_its_letter():
    (words,) = Tagger.load("ru").tag("Пришёл А. П. Чехов.")
    assert [(word.lemma, word.tag.upos) for word in words[1:3]] == [("А.", "PROPN"), ("П.", "PROPN")]
