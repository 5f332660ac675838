"""Brants' transitions against the formulas of his paper, and what the factored ones add."""

import math
from collections import Counter

import numpy as np
import pytest

from morphfst.tags import Tag
from taggers import lattices
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.estimation import train_factored, train_trigrams


def score(transitions, a, b, c):
    history = transitions.history(a, b)
    return transitions.pair(b, c) + (transitions.triple(history, c) if history >= 0 else 0)


def lattice_of(*sentences):
    """A token is a tag, or a mapping of tags to weights."""
    rows = [token if isinstance(token, dict) else {token: 1.0} for tokens in sentences for token in tokens]
    text = Text.of(["w"] * len(tokens) for tokens in sentences)
    return Lattice.of(text, np.arange(len(rows), dtype=np.int32), rows)


def nominal(upos, gender, number="Sing", **more):
    return Tag.of(upos, {"Case": "Nom", "Gender": gender, "Number": number, **more})


def test_deleted_interpolation_follows_the_paper(tiny_sentences):
    transitions = train_trigrams([(Lattice.annotated(tiny_sentences), 1.0)])
    trigrams = Counter()
    for words in tiny_sentences:
        states = [0, 0, *(transitions.state(w.tag, transitions.word_class(w.form)) for w in words), 0]
        trigrams.update(zip(states, states[1:], states[2:], strict=False))

    def count(a=None, b=None, c=None):
        wanted = a, b, c
        return sum(
            n for key, n in trigrams.items() if all(w in (None, k) for w, k in zip(wanted, key, strict=True))
        )

    def estimates(a, b, c, less):
        parts = (count(c=c), count()), (count(b=b, c=c), count(b=b)), (count(a, b, c), count(a, b))
        return [(part - less) / (whole - less) if whole > less else 0 for part, whole in parts]

    votes = np.full(3, 0.5)
    for key, n in trigrams.items():
        votes[np.argmax(estimates(*key, 1))] += n
    states = {c for _, _, c in trigrams}
    for a, b in [(0, 0), *sorted({(b, c) for _, b, c in trigrams if c})[:6]]:
        for c in states:
            expected = np.dot(votes / votes.sum(), estimates(a, b, c, 0)) / (count(c=c) / count())
            assert math.exp(score(transitions, a, b, c)) == pytest.approx(expected, rel=0.02)


def test_a_capital_is_part_of_brants_state(tiny_sentences):
    transitions = train_trigrams([(Lattice.annotated(tiny_sentences), 1.0)])
    noun = nominal("NOUN", "Fem")
    assert len({transitions.state(noun, transitions.word_class(form)) for form in ("žena", "Žena")}) == 2


def test_agreement_carries_over_to_tags_that_training_never_saw():
    phrases = [(gender, number) for gender in ("Masc", "Fem", "Neut") for number in ("Sing", "Plur")][:-1]
    gold = lattice_of(*[[nominal("ADJ", *each), nominal("NOUN", *each)] for each in phrases] * 5)
    model = Model(gold.tags, transitions=train_factored([(gold, 1.0)]))
    agreeing = nominal("NOUN", "Neut", "Plur", Style="Coll")
    choice = {agreeing: 0.3, nominal("NOUN", "Fem", "Plur"): 0.35, nominal("NOUN", "Neut"): 0.35}
    best = lattices.best(model, lattice_of([nominal("ADJ", "Neut", "Plur"), choice]))
    assert agreeing in best.tags


@pytest.mark.parametrize("train", [train_trigrams, train_factored])
def test_sources_count_by_their_weights(train):
    first, noun, verb = Tag("DET"), Tag("NOUN"), Tag("VERB")
    nouns, verbs = lattice_of(*[[first, noun], [verb]] * 9), lattice_of(*[[first, verb], [noun]] * 9)
    for weights, winner in [((1, 0.2), noun), ((0.2, 1), verb)]:
        model = Model([], transitions=train(list(zip([nouns, verbs], weights, strict=True))))
        assert lattices.best(model, lattice_of([first, {noun: 0.5, verb: 0.5}])).tags == [first, winner]


@pytest.mark.parametrize("train", [train_trigrams, train_factored])
@pytest.mark.parametrize("rival", [Tag("VERB"), nominal("NOUN", "Masc")])
def test_a_tag_that_the_analyzer_overuses_is_marked_down(train, rival):
    noun = nominal("NOUN", "Fem")
    source, choice = lattice_of(*[[noun], [rival]] * 50), lattice_of([{noun: 0.6, rival: 0.4}])
    for marginal, winner in [(None, noun), ({noun: 9, rival: 1}, rival)]:
        assert lattices.best(Model([], transitions=train([(source, 1.0)], marginal)), choice).tags == [winner]


def test_a_soft_lattice_counts_like_the_sentences_that_it_stands_for():
    det, noun, verb = Tag("DET"), Tag("NOUN"), Tag("VERB")
    soft = train_trigrams([(lattice_of(*[[det, {noun: 0.75, verb: 0.25}, verb]] * 4), 1.0)])
    hard = train_trigrams([(lattice_of(*[[det, noun, verb]] * 3, [det, verb, verb]), 1.0)])
    for name in ("bigram_scores", "trigram_gains"):
        assert soft.contents[name] == pytest.approx(hard.contents[name])


def test_subtaggers_outvote_the_main_transitions():
    det, noun, verb = Tag("DET"), Tag("NOUN"), Tag("VERB")
    main = train_trigrams([(lattice_of(*[[det, noun], [verb]] * 9), 1.0)])
    voter = train_trigrams([(lattice_of(*[[det, verb], [noun]] * 9), 1.0)], attributes=["POS"])
    choice = lattice_of([det, {noun: 0.5, verb: 0.5}])
    winners = [
        lattices.best(Model([], transitions=main, voters=[voter] * n), choice).tags[1] for n in range(3)
    ]
    assert winners == [noun, noun, verb]
