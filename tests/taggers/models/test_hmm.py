"""The feature-HMM's likelihood against brute force, and its gradient against differences."""

import math
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.errors import MorphError
from morphfst.tags import Tag
from taggers import lattices
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models import hmm, loglinear
from taggers.models.hmm_parts import HmmEmissions, HmmTransitions

DET, NOUN, VERB = Tag("DET"), Tag("NOUN", "Number=Sing"), Tag("VERB")
DICTIONARY = {
    "the": {DET: 1.0},
    "dog": {NOUN: 1.0},
    "sleeps": {VERB: 1.0},
    "walk": {NOUN: 0.3, VERB: 0.7},
    "fog": {},
}


def constrained(*sentences):
    text = Text.of(sentence.split() for sentence in sentences)
    lattice = Lattice.of(text, text.tokens, [DICTIONARY[word] for word in text.words])
    return lattice.with_tags([DET, NOUN, VERB])


def tagged(trained, sentence, tags=None):
    model = Model(tags or trained.tags, transitions=trained.transitions, context=trained.emissions)
    model = Model.from_bytes(model.to_bytes(), "model")
    return lattices.best(model, Lattice.unconstrained(Text.of([sentence.split()])))


def chosen(lattice):
    return [lattice.tags[number] for number in lattice.candidates[lattice.sets].indices]


sentences = st.lists(st.lists(st.sampled_from(list(DICTIONARY)), max_size=4).map(" ".join), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=8)
@given(sentences, st.integers(0, 99))
def test_gradient_matches_differences(extra, seed):
    likelihood = hmm.Likelihood(constrained("the dog sleeps", *extra), {"dog": 0, "fog": 0, "the": 1})
    random = np.random.default_rng(seed)
    weights = random.normal(0, 0.5, len(likelihood.feature_counts))
    _, gradient = likelihood.loss(weights)
    for index in random.choice(len(weights), 10):
        step = np.eye(len(weights))[index] * 0.01
        slope = (likelihood.loss(weights + step)[0] - likelihood.loss(weights - step)[0]) / 0.02
        assert gradient[index] == pytest.approx(slope, abs=2e-3)


def distributions(part, weights):
    odds = np.exp((part.properties @ part.table(weights)).toarray() + part.base[:, None])
    return odds / odds.sum(axis=0)


def test_likelihood_sums_over_the_permitted_paths(monkeypatch):
    monkeypatch.setattr(loglinear, "BLOCK", 2)
    lattice = constrained("the walk sleeps", "fog walk dog")
    likelihood = hmm.Likelihood(lattice, {})
    weights = np.random.default_rng(0).normal(size=len(likelihood.feature_counts))
    emitting, moving = np.split(weights, [likelihood.emissions.support.nnz])
    emit, move = distributions(likelihood.emissions, emitting), distributions(likelihood.transitions, moving)
    expected = hmm.PENALTY / 2 * weights @ weights
    for words in lattice.text.sentences():
        total = 0
        for path in product(range(3), repeat=len(words)):
            states = [0, *(tag + 1 for tag in path), 0]
            probability = math.prod(move[after, before] for before, after in pairwise(states))
            for word, tag in zip(words, path, strict=True):
                weight = DICTIONARY[word].get(lattice.tags[tag], 0) if DICTIONARY[word] else 1 / 3
                probability *= weight * emit[lattice.text.words.index(word), tag]
            total += probability
        expected -= math.log(total)
    assert likelihood.loss(weights)[0] == pytest.approx(expected, rel=1e-5)


@pytest.fixture(scope="module")
def trained():
    return hmm.train_hmm(constrained(*["the dog sleeps", "the walk sleeps", "the dog walk", "the fog"] * 5))


def test_type_constraints_teach_the_context(trained):
    assert chosen(tagged(trained, "the walk walk")) == [DET, NOUN, VERB]
    assert chosen(tagged(trained, "the frog creeps")) == [DET, NOUN, VERB]


def test_an_unseen_tag_is_scored_as_the_nearest(trained):
    plural = Tag("NOUN", "Number=Plur")
    assert chosen(tagged(trained, "the dog sleeps", [DET, VERB, plural])) == [DET, plural, VERB]


def test_a_text_with_no_tags_is_refused():
    with pytest.raises(MorphError, match="no word"):
        hmm.train_hmm(constrained("fog fog"))


@pytest.mark.parametrize("name", ["keys", "first", "columns", "weights", "log_totals", "tags"])
def test_arrays_that_do_not_fit_are_refused(trained, name):
    contents = trained.emissions.contents
    with pytest.raises(ValueError):
        HmmEmissions(contents | {name: contents[name][:-1]})


def test_a_short_table_is_refused(trained):
    contents = trained.transitions.contents
    with pytest.raises(ValueError):
        HmmTransitions(contents | {"table": contents["table"][1:]})
