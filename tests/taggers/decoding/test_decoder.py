"""Viterbi and forward-backward against every path, one by one."""

import math
import random
from array import array
from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.numbering import Numbering
from taggers.decoding.decoder import Decoder
from taggers.decoding.parts import Transitions
from taggers.decoding.trellis import Trellis
from taggers.lattice import Lattice
from taggers.models.estimation import train_factored, train_trigrams

seeded = settings(derandomize=True, deadline=None, max_examples=40)


@pytest.fixture(scope="module", params=["brants", "factored"])
def trained(request, tiny_sentences):
    gold = Lattice.annotated(tiny_sentences)
    transitions = (train_trigrams if request.param == "brants" else train_factored)([(gold, 1.0)])
    return transitions, [transitions.state(tag, 0) for tag in gold.tags]


def random_trellis(states, seed, length, width=3):
    chance, trellis = random.Random(seed), Trellis()
    for _ in range(length):
        own = chance.sample(states, chance.randint(1, width))
        for candidate, state in enumerate(own, trellis.add_token(0, len(own))):
            trellis.states[candidate], trellis.scores[candidate] = state, chance.uniform(-4, 0)
    return trellis


def all_paths(trellis, transitions):
    def score(path):
        states = [0, 0, *(trellis.states[candidate] for candidate in path), 0]
        total = sum(trellis.scores[candidate] for candidate in path)
        for a, b, c in zip(states, states[1:], states[2:], strict=False):
            history = transitions.history(a, b)
            total += transitions.pair(b, c) + (transitions.triple(history, c) if history >= 0 else 0)
        return total

    tokens = [range(trellis.starts[token], trellis.starts[token + 1]) for token in range(trellis.size)]
    return {path: score(path) for path in product(*tokens)}


@seeded
@given(seed=st.integers(0, 10**6), length=st.integers(0, 5))
def test_exact_search_equals_brute_force(trained, seed, length):
    transitions, states = trained
    trellis = random_trellis(states, seed, length)
    paths = all_paths(trellis, transitions)
    decoder = Decoder(transitions, math.inf)
    assert decoder.choose(trellis) == pytest.approx(max(paths.values()), abs=1e-4)
    assert paths[tuple(trellis.chosen[:length])] == pytest.approx(max(paths.values()), abs=1e-4)
    total = sum(map(math.exp, paths.values()))
    assert decoder.weigh(trellis) == pytest.approx(math.log(total), abs=1e-4)
    for candidate in range(trellis.starts[length]):
        share = sum(math.exp(score) for path, score in paths.items() if candidate in path) / total
        assert trellis.posteriors[candidate] == pytest.approx(share, abs=1e-4)


@seeded
@given(seed=st.integers(0, 10**6), beam=st.floats(0, 6))
def test_a_beam_gives_a_real_path_and_the_same_with_posteriors(trained, seed, beam):
    transitions, states = trained
    trellis = random_trellis(states, seed, 5)
    decoder = Decoder(transitions, beam)
    score, chosen = decoder.choose(trellis), tuple(trellis.chosen[:5])
    assert all_paths(trellis, transitions)[chosen] == pytest.approx(score, abs=1e-4)
    decoder.weigh(trellis)
    assert tuple(trellis.chosen[:5]) == chosen
    assert sum(trellis.posteriors[: trellis.starts[5]]) == pytest.approx(5)


def test_expected_pairs_equal_brute_force(tiny_sentences):
    transitions = train_trigrams([(Lattice.annotated(tiny_sentences), 1.0)])
    trellis, width = random_trellis(range(1, 8), 3, 4), 8
    paths = all_paths(trellis, transitions)
    total, expected = sum(map(math.exp, paths.values())), Counter()
    for path, score in paths.items():
        for a, b in pairwise([0, *(trellis.states[candidate] for candidate in path), 0]):
            expected[a * width + b] += math.exp(score) / total
    decoder, counts = Decoder(transitions, math.inf), array("d", [0]) * width**2
    decoder.weigh(trellis)
    decoder.count_pairs(trellis, counts, width)
    assert list(counts) == pytest.approx([expected[place] for place in range(width**2)], abs=1e-4)


@pytest.mark.parametrize("score", [math.nan, math.inf, -math.inf, 0.0])
def test_any_scores_give_each_token_one_of_its_candidates(score):
    trellis = Trellis()
    for _ in range(4):
        for candidate in range(trellis.add_token(0, 100), trellis.starts[trellis.size]):
            trellis.states[candidate], trellis.scores[candidate] = 1, score
    Decoder(Transitions({})).choose(trellis)
    assert [candidate // 100 for candidate in trellis.chosen[:4]] == [0, 1, 2, 3]


@seeded
@given(st.lists(st.integers(-(2**63), 2**63 - 1), unique=True, min_size=1, max_size=200))
def test_numbering_is_a_dictionary(keys):
    numbering = Numbering(array("q", keys[1:]))
    assert [numbering.find(key) for key in keys] == list(range(-1, len(keys) - 1))
