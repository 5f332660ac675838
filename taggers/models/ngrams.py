"""Counting the trigrams of weighted lattices, and smoothing them into the tables of `Trigrams`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.storage import Contents

Keys = NDArray[np.int64]
Weights = NDArray[np.float64]

LEAST_WEIGHT = 0.01  # of a trigram at one place in a soft lattice
BIGRAM_CAUTION, TRIGRAM_CAUTION = 3.0, 6.0  # of Witten-Bell smoothing


class Places(NamedTuple):
    """Place i of a text has the symbols `starts[i]` to `starts[i + 1]`; 0 is the edge of a sentence."""

    starts: Keys
    symbols: Keys
    weights: Weights


class Counts(NamedTuple):
    """Trigrams as three columns of symbols, and how often each occurs."""

    first: Keys
    second: Keys
    third: Keys
    counts: Weights

    def merged(self) -> "Counts":
        size = int(max(column.max(initial=0) for column in self[:3])) + 1
        keys, rows = np.unique((self.first * size + self.second) * size + self.third, return_inverse=True)
        return Counts(keys // size**2, keys // size % size, keys % size, sums(rows, self.counts))

    def renamed(self, symbols: Keys) -> "Counts":
        return Counts(symbols[self.first], symbols[self.second], symbols[self.third], self.counts).merged()


def sums(groups: Keys, weights: Weights, size: int = 0) -> Weights:
    """The total weight of each group."""
    return np.asarray(np.bincount(groups, weights, size), np.float64)


def _runs(starts: Keys, rows: Keys) -> tuple[Keys, Keys]:
    """The items of these rows, one after another: for each, its place in `rows` and its own number."""
    sizes = starts[rows + 1] - starts[rows]
    owners = np.repeat(np.arange(len(rows)), sizes)
    return owners, np.arange(len(owners)) + (starts[rows] - np.cumsum(sizes) + sizes)[owners]


def count_trigrams(places: Places, scale: float) -> Counts:
    """Expected counts, if places are independent. Two edges stand around each sentence."""
    at: Keys = np.arange(len(places.starts) - 3)
    weights: Weights = np.ones(len(at))
    columns: list[Keys] = []
    for offset in range(3):
        owners, items = _runs(places.starts, at + offset)
        weights = weights[owners] * places.weights[items]
        kept = weights >= LEAST_WEIGHT
        owners, items, weights = owners[kept], items[kept], weights[kept]
        at, columns = at[owners], [*(column[owners] for column in columns), places.symbols[items]]
    first, second, third = columns
    real = (second > 0) | (third > 0)
    return Counts(first[real], second[real], third[real], scale * weights[real]).merged()


def joined(parts: Sequence[Counts]) -> Counts:
    """Several sets of counts, added up."""
    return Counts(*map(np.concatenate, zip(*parts, strict=True))).merged()


class Tables:
    """The counts of each order. `history` and `ending` number each trigram's two bigrams."""

    def __init__(self, trigrams: Counts, size: int) -> None:
        first, second, self.third, self.trigram_counts = trigrams
        self.size = size
        self.bigrams = np.union1d(first * size + second, second * size + self.third)
        self.left, self.right = self.bigrams // size, self.bigrams % size
        self.history = np.searchsorted(self.bigrams, first * size + second)
        self.ending = np.searchsorted(self.bigrams, second * size + self.third)
        self.bigram_counts = sums(self.ending, self.trigram_counts, len(self.bigrams))
        self.history_totals = sums(self.history, self.trigram_counts, len(self.bigrams))
        self.left_totals = sums(self.left, self.bigram_counts, size)
        self.unigram_counts = sums(self.third, self.trigram_counts, size) + 0.01
        self.unigrams = self.unigram_counts / self.unigram_counts.sum()


class Smoothed(NamedTuple):
    """Probabilities of what was seen, and the factors by which the unseen takes those of the order below."""

    unigram_backoffs: Weights
    bigrams: Weights
    bigram_backoffs: Weights
    trigrams: Weights


Smoothing = Callable[[Tables], Smoothed]


def interpolation_weights(tables: Tables) -> Weights:
    """Brants' deleted interpolation: a trigram votes for the order that best predicts it from the others."""
    counts, totals = tables.unigram_counts, tables.left_totals[tables.left]
    orders = [
        _ratio(counts[tables.third] - 1, np.full(len(tables.third), counts.sum() - 1)),
        _ratio(tables.bigram_counts - 1, totals - 1)[tables.ending],
        _ratio(tables.trigram_counts - 1, tables.history_totals[tables.history] - 1),
    ]
    votes = sums(np.argmax(orders, axis=0), tables.trigram_counts, 3) + 0.5
    return np.asarray(votes / votes.sum(), np.float64)


def deleted_interpolation(tables: Tables) -> Smoothed:
    """Brants' smoothing: a fixed mixture of unigram, bigram and trigram estimates."""
    weights = interpolation_weights(tables)
    bigrams = weights[0] * tables.unigrams[tables.right]
    bigrams += weights[1] * _ratio(tables.bigram_counts, tables.left_totals[tables.left])
    trigrams = weights[2] * _ratio(tables.trigram_counts, tables.history_totals[tables.history])
    backoffs = np.full(tables.size, weights[0])
    return Smoothed(backoffs, bigrams, np.ones(len(bigrams)), trigrams + bigrams[tables.ending])


def witten_bell(tables: Tables) -> Smoothed:
    """A history leans on the order below as far as it is followed by many different things."""

    def smooth(
        histories: Keys, counts: Weights, totals: Weights, below: Weights, caution: float
    ) -> tuple[Weights, Weights]:
        reserve = caution * np.maximum(sums(histories, np.minimum(counts, 1), len(totals)), 1)
        backoffs = reserve / (totals + reserve)
        return backoffs, counts / (totals + reserve)[histories] + backoffs[histories] * below

    unigram_backoffs, bigrams = smooth(
        tables.left, tables.bigram_counts, tables.left_totals, tables.unigrams[tables.right], BIGRAM_CAUTION
    )
    bigram_backoffs, trigrams = smooth(
        tables.history, tables.trigram_counts, tables.history_totals, bigrams[tables.ending], TRIGRAM_CAUTION
    )
    return Smoothed(unigram_backoffs, bigrams, bigram_backoffs, trigrams)


def trigram_contents(tables: Tables, smoothed: Smoothed, marginal: Weights) -> Contents:
    """The arrays that tagging reads: the log of each probability over the tag's `marginal`."""

    def logs(values: Weights) -> NDArray[np.float32]:
        return np.log(values).astype(np.float32)

    return {
        "unigram_scores": logs(tables.unigrams / marginal),
        "unigram_backoffs": logs(smoothed.unigram_backoffs),
        "bigrams": tables.bigrams,
        "bigram_scores": logs(smoothed.bigrams / marginal[tables.right]),
        "bigram_backoffs": logs(smoothed.bigram_backoffs),
        "trigrams": tables.history * tables.size + tables.third,
        "trigram_gains": logs(smoothed.trigrams / smoothed.bigrams[tables.ending]),
    }


def _ratio(part: NDArray[np.number], whole: NDArray[np.number]) -> Weights:
    """0 where the whole is."""
    return np.asarray(np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0), np.float64)
