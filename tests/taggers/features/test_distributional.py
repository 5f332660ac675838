from collections import Counter
from itertools import pairwise
from math import log

import numpy as np
import pytest

from morphfst.errors import MorphError
from taggers.features import distributional
from taggers.features.distributional import cluster_words, read_vectors, train_vectors
from taggers.lattice import Text

CLASSES = [["the", "a", "some"], ["cat", "dog", "hen"], ["runs", "sits", "eats"]]


def toy_text(count):
    random = np.random.default_rng(0)
    return Text.of([str(random.choice(words)) for words in CLASSES] for _ in range(count))


def likelihood(words, clusters):
    pairs = Counter((before, clusters[word]) for before, word in pairwise(words))
    sizes = Counter(clusters[word] for word in words[1:])
    return sum(n * log(n) for n in pairs.values()) - sum(n * log(n) for n in sizes.values())


def test_clusters_find_the_word_classes():
    clusters = cluster_words(toy_text(200), 3)
    assert sorted(tuple({clusters[word] for word in words}) for words in CLASSES) == [(0,), (1,), (2,)]


@pytest.mark.parametrize("seed", range(4))
def test_no_single_move_improves_the_clusters(seed, monkeypatch):
    monkeypatch.setattr(distributional, "EXCHANGE_SWEEPS", 100)
    words = np.random.default_rng(seed).choice(list("abcdefgh"), 150).tolist()
    clusters = cluster_words(Text.of([words]), 3)
    moves = [likelihood(words, clusters | {word: cluster}) for word in clusters for cluster in range(3)]
    assert max(moves) == pytest.approx(likelihood(words, clusters))


def test_a_seed_gives_the_same_vectors():
    first, again, other = (train_vectors(toy_text(100), seed=seed) for seed in (1, 1, 2))
    assert first.matrix.shape == (9, 64)
    assert np.array_equal(first.matrix, again.matrix)
    assert not np.array_equal(first.matrix, other.matrix)


@pytest.mark.parametrize("data", ["2 2\nCat 3 4 \ndog 0 2\n", "\ufeffcat\t3\t4\r\n\r\ndog  0 2\r\nCAT 1 1"])
def test_vector_files_as_tools_write_them(tmp_path, data):
    (tmp_path / "v.txt").write_bytes(data.encode())
    rows = read_vectors(tmp_path / "v.txt").rows(["CAT", "hen", "dog"])
    assert rows == pytest.approx(np.array([[0.6, 0.8], [0, 0], [0, 1]]))


@pytest.mark.parametrize(
    ("data", "message"),
    [("a 1 2\nb 1\n", "line 2"), ("a 1 nan\n", "line 1"), ("just some text\n", "line 1"), ("", "no word")],
)
def test_bad_vector_files_are_refused(tmp_path, data, message):
    (tmp_path / "v.txt").write_text(data)
    with pytest.raises(MorphError, match=message):
        read_vectors(tmp_path / "v.txt")


def test_numbers_of_one_length_are_one_word():
    """They share a key in the model, where their vectors would add up."""
    text = Text.of([["in", str(year)] for year in range(1990, 1999)])
    assert set(cluster_words(text)) == set(train_vectors(text).words) == {"in", "0000"}
