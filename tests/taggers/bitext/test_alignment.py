import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taggers.bitext.alignment import ALIGNERS, align
from taggers.bitext.direction import Direction
from taggers.lattice import Text

UNLINKED, REACH = 0.08, 4


def random_direction(seed):
    generator = np.random.default_rng(seed)
    direction = Direction()
    np.asarray(direction.emission)[:, 1:] = generator.uniform(0.001, 1, (81, 80))
    np.asarray(direction.alone)[:] = generator.uniform(0.001, 1, 80)
    direction.markov(9, 12, False)  # leaves a longer sentence in the buffers
    return direction


def markov_paths(direction, words, given):
    """Every way to link the words (0 is no link), with its weight and the expected use of each jump."""
    for path in itertools.product(range(given + 1), repeat=words):
        weight, place, jumps = 1.0, 0, np.zeros(2 * REACH + 2)
        for j, i in enumerate(path):
            if i == 0:
                weight *= UNLINKED * direction.alone[j]
                continue
            ways = np.zeros(len(jumps))
            ways[-1] = direction.jumps[2 * REACH + 1] / given
            if abs(i - place) <= REACH:
                ways[i - place + REACH] = direction.jumps[i - place + REACH]
            weight *= (1 - UNLINKED) * ways.sum() * direction.emission[j, i]
            jumps += ways / ways.sum()
            place = i
        yield path, weight, jumps


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(1, 3), st.integers(1, 7))
def test_the_hmm_equals_a_sum_over_all_paths(seed, words, given):
    direction = random_direction(seed)
    direction.markov(words, given, True)
    expected, jump_counts = np.zeros((words, given + 1)), 0
    for path, weight, jumps in markov_paths(direction, words, given):
        expected[range(words), path] += weight
        jump_counts += weight * jumps
    total = expected[0].sum()
    assert np.asarray(direction.posterior)[:words, 1 : given + 1] == pytest.approx(
        expected[:, 1:] / total, abs=1e-5
    )
    assert np.asarray(direction.unlinked)[:words] == pytest.approx(expected[:, 0] / total, abs=1e-5)
    assert np.asarray(direction.jump_counts) == pytest.approx(jump_counts / total, abs=1e-5)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(1, 20), st.integers(1, 80))
def test_the_diagonal_model_follows_its_formula(seed, words, given):
    direction = random_direction(seed)
    direction.diagonal(words, given)
    for j in range(words):
        prior = np.array([math.exp(-4 * abs(i / given - (j + 1) / words)) for i in range(1, given + 1)])
        linked = (1 - UNLINKED) * prior / prior.sum() * np.asarray(direction.emission)[j, 1 : given + 1]
        expected = linked / (linked.sum() + UNLINKED * direction.alone[j])
        assert np.asarray(direction.posterior)[j, 1 : given + 1] == pytest.approx(expected, abs=1e-5)


def cipher(count=150):
    """Sentences whose translation renames each word and swaps the first two."""
    generator = random.Random(0)
    sentences = [generator.sample(range(25), generator.randint(3, 6)) for _ in range(count)]
    source = Text.of([f"s{word}" for word in words] for words in sentences)
    return source, Text.of([f"t{word}" for word in [words[1], words[0], *words[2:]]] for words in sentences)


@pytest.mark.parametrize("name", ALIGNERS)
def test_a_cipher_is_aligned_against_the_word_order(name):
    source, target = cipher()
    links = align(source, target, ALIGNERS[name])
    pairs = zip(source.tokens[links.source], target.tokens[links.target], strict=True)
    assert all(source.words[one][1:] == target.words[other][1:] for one, other in pairs)
    assert len(links.target) > 0.9 * len(target.tokens)
    assert links.probability.min() > ALIGNERS[name].threshold


def test_words_with_one_key_are_one_word():
    source, target = cipher()
    distinct = [f"{number}/{target.words[token]}" for number, token in enumerate(target.tokens)]
    inflected = Text(distinct, np.arange(len(distinct), dtype=np.int32), target.starts)
    by_lemma = align(source, inflected, target_key=lambda word: word.partition("/")[2])
    assert by_lemma.source.tolist() == align(source, target).source.tolist()


@pytest.mark.parametrize("name", ALIGNERS)
@pytest.mark.parametrize("sizes", [(1, 1), (1, 80), (80, 1), (80, 80)])
def test_a_single_pair_gives_proper_probabilities(name, sizes):
    source, target = (Text.of([map(str, range(size))]) for size in sizes)
    links = align(source, target, ALIGNERS[name]._replace(threshold=0))
    assert len(links.target) == sizes[1]
    assert links.probability.max() <= 1


@pytest.mark.parametrize("size", [0, 81])
def test_sentences_that_do_not_fit_the_kernels_are_refused(size):
    with pytest.raises(ValueError, match="1 to 80"):
        align(Text.of([["a"] * size]), Text.of([["b"]]))
