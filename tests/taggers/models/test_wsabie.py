"""Wsabie on a toy language, in which `fish` is a noun after `the` and a verb after `we`."""

from array import array
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from morphfst import storage
from morphfst.errors import MorphError
from morphfst.tags import Tag
from taggers.decoding.trellis import Trellis
from taggers.features.distributional import Vectors
from taggers.features.extraction import Features
from taggers.features.layout import CLAUSE, OWN_WORD, PREPOSITION, WINDOW
from taggers.features.traits import USUAL
from taggers.lattice import Lattice, Text
from taggers.matrices import row_entries
from taggers.models import context
from taggers.models.context import Wsabie
from taggers.models.descent import Embedding, RankSampler
from taggers.models.wsabie import CONTEXT_ONLY, DEFAULT, PUBLISHED, train_wsabie

DET, NOUN, PRON, VERB = TAGS = [Tag("DET"), Tag("NOUN"), Tag("PRON"), Tag("VERB")]
DICTIONARY = {"the": {DET: 1}, "we": {PRON: 1}, "fish": {NOUN: 1, VERB: 1}, "unknown": {}}
DICTIONARY |= {word: {NOUN: 1} for word in ("dog", "cat")} | {word: {VERB: 1} for word in ("run", "eat")}
SENTENCES = ["the dog", "the cat", "we run", "we eat", "the fish", "we fish", "unknown"]
SMALL = {"dimension": 8, "batch": 16, "rate": 0.1, "passes": 8}


def text_of(sentences):
    return Text.of(sentence.split() for sentence in sentences)


def constrained(sentences):
    text = text_of(sentences)
    return Lattice.of(text, text.tokens, [DICTIONARY[word] for word in text.words])


def gold(sentences, tags):
    return Lattice.gold(text_of(sentences), tags)


def posteriors(model, sentences, tags=TAGS, choices=None):
    """Over all the tags, weighted by the choices of each token that has some."""
    text, scorer, rows = text_of(sentences), model.scorer(), []
    choices = (choices or Lattice.unconstrained(text)).with_tags(tags)
    for tag in tags:
        scorer.add_tag(tag)
    for word, row in zip(text.tokens, choices.sets, strict=True):
        scorer.add_word(text.words[word], *row_entries(choices.candidates, row))
    for start, end in pairwise(text.starts.tolist()):
        trellis = Trellis()
        for token in range(start, end):
            first = trellis.add_token(token, len(tags))
            np.asarray(trellis.tags)[first : first + len(tags)] = range(len(tags))
        scorer.score(trellis, 1.0)
        rows.extend(np.reshape(trellis.scores[: (end - start) * len(tags)], (-1, len(tags))))
    odds = np.exp(rows) * (choices.candidates[choices.sets].toarray() + (choices.sets == 0)[:, None])
    return odds / odds.sum(axis=1, keepdims=True)


def best(model, sentences, tags=TAGS, choices=None):
    return [tags[number] for number in posteriors(model, sentences, tags, choices).argmax(axis=1)]


@pytest.fixture(scope="module")
def model():
    lattice = constrained(SENTENCES * 5)
    return train_wsabie(lattice, replace(DEFAULT, **SMALL), choices=lattice)


def test_the_published_model_generalizes_from_sets_of_tags():
    model = train_wsabie(constrained(SENTENCES * 10), replace(PUBLISHED, passes=5, batch=8))
    assert best(model, ["the dog", "we run"]) == [DET, NOUN, PRON, VERB]
    assert best(model, ["the ox", "we hop"]) == [DET, NOUN, PRON, VERB]


def test_soft_weights_are_learnt():
    text = text_of(["fish"] * 300)
    lattice = Lattice.of(text, text.tokens, [{NOUN: 0.75, VERB: 0.25}])
    model = train_wsabie(lattice, replace(DEFAULT, **SMALL, dropout=0))
    assert posteriors(model, ["fish"], [NOUN, VERB])[0] == pytest.approx([0.75, 0.25], abs=0.03)


def test_an_unseen_tag_is_scored_through_its_attributes():
    tags = [
        Tag("NOUN", f"Case={case}|Gender={gender}") for gender in ("Fem", "Masc") for case in ("Dat", "Gen")
    ]
    lattice = gold(["to her", "of her", "to him"] * 30, [None, tags[0], None, tags[1], None, tags[2]] * 30)
    model = train_wsabie(lattice, replace(DEFAULT, **SMALL))
    unseen = [Tag("NOUN", f"Case={case}|Gender=Neut") for case in ("Gen", "Dat")]
    assert best(model, ["of it", "to it"], unseen)[1::2] == unseen


def test_context_only_scores_ignore_the_word_and_the_frequency_of_tags():
    lattice = gold(
        ["the dog", "the dog", "the dog", "the run"] * 60,
        [None, NOUN, None, NOUN, None, NOUN, None, VERB] * 60,
    )
    model = train_wsabie(lattice, replace(CONTEXT_ONLY, **SMALL | {"rate": 0.02}))
    _, dog, _, run = posteriors(model, ["the dog", "the run"], [NOUN, VERB])
    assert np.array_equal(dog, run)
    assert dog == pytest.approx([0.5, 0.5], abs=0.1)


def test_a_verb_beyond_the_window_decides_the_case():
    dative, genitive = Tag("NOUN", "Case=Dat"), Tag("NOUN", "Case=Gen")
    readings = {"help": {VERB: 1}, "fear": {VERB: 1}, "big": {Tag("ADJ"): 1}, "dog": {dative: 1, genitive: 1}}

    def choices(sentences):
        text = text_of(sentences)
        return Lattice.of(text, text.tokens, [readings[word] for word in text.words])

    sentences = ["help big big big dog", "fear big big big dog"]
    lattice = gold(sentences * 20, [*[None] * 4, dative, *[None] * 4, genitive] * 20)
    model = train_wsabie(lattice, replace(DEFAULT, **SMALL), choices=choices(sentences * 20))
    tags = choices(sentences).tags
    assert best(model, sentences, tags, choices(sentences))[4::5] == [dative, genitive]


def test_given_vectors_carry_over_to_words_that_training_lacks():
    vectors = Vectors.of(["dog", "ox", "run", "hop"], np.eye(2, dtype=np.float32)[[0, 0, 1, 1]])
    lattice = gold(["dog", "run"] * 30, [NOUN, VERB] * 30)
    model = train_wsabie(lattice, replace(DEFAULT, **SMALL), vectors=vectors)
    ox, unlisted, hop = posteriors(model, ["ox", "yak", "hop"], [NOUN, VERB])[:, 0]
    assert ox > unlisted > hop


def test_tagging_sees_the_features_that_training_saw(model):
    lattice, contents = constrained(SENTENCES), model.contents
    features = Features.of(lattice, [OWN_WORD, *WINDOW, *CLAUSE, PREPOSITION], {}, 1)
    masks = zip(contents["keys"], contents["masks"], strict=True)
    stored = [(key, slot) for key, mask in masks for slot in range(32) if mask >> slot & 1]
    rows = dict(zip(stored, np.reshape(contents["vectors"], (-1, 8)).astype(int), strict=True))
    vectors = np.array([rows.get(pair, [0] * 8) for pair in zip(features.keys, features.slots, strict=True)])
    hidden = features.of_tokens(np.arange(len(lattice.sets))) @ vectors
    trait_rows = dict(zip(contents["traits"], np.reshape(contents["trait_vectors"], (-1, 8)), strict=True))
    tag_vectors = np.array([np.sum([trait_rows[name] for name in USUAL.of(tag)], axis=0) for tag in TAGS])
    weights = lattice.candidates[lattice.sets].toarray() + (lattice.sets == 0)[:, None]
    odds = weights * np.exp(contents["unit"] * hidden @ tag_vectors.T)
    expected = odds / odds.sum(axis=1, keepdims=True)
    assert posteriors(model, SENTENCES, choices=lattice) == pytest.approx(expected, abs=1e-5)


def test_a_full_cache_changes_no_score(model, monkeypatch):
    sentences = [" ".join(f"{first}{second}" for second in "abcdefghij") for first in "abcdefghijklmno"] * 2
    expected = posteriors(model, sentences)
    monkeypatch.setattr(context, "CACHED_VECTORS", 1)
    assert np.array_equal(posteriors(model, sentences), expected)


@pytest.mark.parametrize("settings", [replace(DEFAULT, **SMALL), replace(PUBLISHED, passes=1)])
def test_a_seed_gives_the_same_bytes(settings):
    lattice = constrained(SENTENCES * 3)
    first, again, other = (
        storage.pack("", 1, train_wsabie(lattice, settings, s).contents) for s in (1, 1, 2)
    )
    assert first == again != other


def test_a_text_with_no_tags_is_refused():
    with pytest.raises(MorphError, match="no word"):
        train_wsabie(constrained(["unknown"]))


@pytest.mark.parametrize("name", ["keys", "masks", "vectors", "traits", "trait_vectors"])
def test_arrays_that_do_not_fit_are_refused(model, name):
    with pytest.raises(ValueError):
        Wsabie(model.contents | {name: model.contents[name][:-1]})


def test_the_rank_loss_pushes_the_best_permitted_tag_above_one_that_violates_the_margin():
    scores, weights = array("f", [0.2, 0.95, 0.0, 1.0, 0.5]), array("f", [0, 1, 1.5, 1.8, 2.1, 2.3])
    sampler, seen = RankSampler(5, 0.1, weights, 0), set()
    for _ in range(200):
        gradient = array("f", [0] * 5)
        sampler.gradient(scores, array("i", [0, 2]), array("i", [0, 3]), gradient)
        seen.add(tuple(round(value, 1) for value in gradient))
    # One of three forbidden tags violates: found at the first trial its rank is 3, later 1, or it is missed.
    assert seen == {(0,) * 5, (0, 1.8, 0, -1.8, 0), (0, 1, 0, -1, 0)}


def test_projected_descent_stays_in_the_unit_ball():
    vectors = array("f", [0, 0, 0, 0])
    embedding = Embedding(vectors, array("f", [0, 0]), 2)
    embedding.projected(array("i", [0, 1, 2]), array("i", [0, 1]), array("f", [30, 40, 3, 4]), 0.1)
    assert list(vectors) == pytest.approx([-0.6, -0.8, -0.3, -0.4])
