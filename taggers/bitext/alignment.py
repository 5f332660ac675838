"""Word alignment by expectation maximization, in both directions at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.errors import MorphError
from morphfst.progress import progress
from morphfst.text.spelling import plain
from taggers.bitext.direction import MAX_WORDS, Direction
from taggers.bitext.sweep import SHAPE_SAMPLE, Sweep
from taggers.lattice import Text

Key = Callable[[str], str]

STEM_LETTERS = 5
MAX_CELLS = 2_000_000_000  # pair numbers have 32 bits
LEAST_PROBABILITY = 1e-7  # keeps products of posteriors within single precision
SPARSE_PRIOR = 0.01  # fast_align's Dirichlet prior on translations
SMOOTHING = 0.1  # keeps a rare word from claiming all its neighbours
SAME_KEY_COUNT = 1.0  # names, numbers and loans start with this many links to their own spelling


def stem(word: str) -> str:
    """What a word is aligned by if it has no lemma: its first letters, in lower case."""
    return plain(word).lower()[:STEM_LETTERS]


class Aligner(NamedTuple):
    diagonal_rounds: int
    markov_rounds: int
    agreeing: bool  # whether the two directions are trained to agree, or each by itself
    key: Key  # words with the same key are one word to the aligner
    threshold: float


ALIGNERS = {
    "hmm": Aligner(2, 3, True, stem, 0.5),
    "fast-align": Aligner(5, 0, False, stem, 0.8),
}


@dataclass(frozen=True)
class Links:
    """Link k joins token `source[k]` to token `target[k]`. They are in the order of the target's tokens."""

    source: NDArray[np.int32]
    target: NDArray[np.int32]
    probability: NDArray[np.float32]  # the lesser of the two directions' posteriors


def align(
    source: Text,
    target: Text,
    aligner: Aligner = ALIGNERS["hmm"],
    target_key: Key | None = None,
) -> Links:
    """The links that both directions believe. Sentences pair up by number and have 1 to 80 words."""
    _check_sizes(source, target)
    source, target = source.keyed(aligner.key), target.keyed(target_key or aligner.key)
    sweep = Sweep(source, target)
    translations = _Translations(sweep, source, target, aligner.agreeing)
    for number in progress(range(aligner.diagonal_rounds + aligner.markov_rounds), "Aligning", "round"):
        markov = number >= aligner.diagonal_rounds
        sweep.count(markov, aligner.agreeing)
        translations.estimate()
        for direction, words, given in (sweep.forward, target, source), (sweep.backward, source, target):
            if markov:
                _estimate_jumps(direction)
            else:
                _estimate_tension(direction, words, given)
    partners, probabilities = np.empty_like(target.tokens), np.empty(len(target.tokens), np.float32)
    sweep.link(aligner.markov_rounds > 0, partners, probabilities)
    linked = np.flatnonzero(probabilities > aligner.threshold).astype(np.int32)
    return Links(partners[linked], linked, probabilities[linked])


def _check_sizes(source: Text, target: Text) -> None:
    sizes = np.array([np.diff(source.starts), np.diff(target.starts)], np.int64)
    if not sizes.size or sizes.min() < 1 or sizes.max() > MAX_WORDS:
        raise ValueError(f"sentences to align have from 1 to {MAX_WORDS} words")
    if sizes[0] @ sizes[1] > MAX_CELLS:
        raise MorphError(
            f"the bitext is too large: its sentences make over {MAX_CELLS:,} pairs of words; use a part of it"
        )


class _Translations:
    """Turns the counts of a sweep into its probabilities of words.

    Way 0 explains the target's words and way 1 the source's. For the columns of the tables, see `Sweep`.
    """

    def __init__(self, sweep: Sweep, source: Text, target: Text, agreeing: bool) -> None:
        self.table = np.asarray(sweep.table)
        self.alone = np.asarray(sweep.target_alone), np.asarray(sweep.source_alone)
        self.given = (
            np.repeat(np.arange(len(source.words)), sweep.pair_counts),
            np.asarray(sweep.pair_targets, np.intp),
        )
        self.agreeing = agreeing
        numbers = {word: number for number, word in enumerate(target.words)}
        twins = np.array([numbers.get(word, -1) for word in source.words])
        self.twin_pairs = np.flatnonzero(twins[self.given[0]] == self.given[1])
        self.table[:, :2] = 1
        for alone in self.alone:
            alone[:, 0] = 1

    def estimate(self) -> None:
        if self.agreeing:
            self.table[self.twin_pairs, 2:] += SAME_KEY_COUNT
        for way, (given, alone) in enumerate(zip(self.given, self.alone, strict=True)):
            self.table[:, way] = self._probabilities(self.table[:, 2 + way], given)
            alone[:, 0] = self._probabilities(alone[:, 1], np.zeros(len(alone), np.intp))
            self.table[:, 2 + way] = alone[:, 1] = 0

    def _probabilities(self, counts: NDArray[np.float32], given: NDArray[np.intp]) -> NDArray[np.float32]:
        if self.agreeing:
            totals = (np.bincount(given, counts) + SMOOTHING).astype(np.float32)
        else:
            counts = counts + np.float32(SPARSE_PRIOR)
            counts, totals = _discounted(counts), _discounted(np.bincount(given, counts).astype(np.float32))
        return np.asarray(np.maximum(counts / np.maximum(totals, 1e-30)[given], LEAST_PROBABILITY))


def _discounted(counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """exp(digamma(count)), which variational Bayes puts in place of a count."""
    from scipy.special import digamma

    return np.exp(digamma(counts))


def _estimate_jumps(direction: Direction) -> None:
    counts = np.asarray(direction.jump_counts)
    smoothed = counts + 100 * np.asarray(direction.jumps) + 0.002 * counts.sum()
    direction.jumps = (smoothed / smoothed.sum()).astype(np.float32)
    counts[:] = 0


def _estimate_tension(direction: Direction, words: Text, given: Text) -> None:
    """fast_align's gradient steps, which bring the prior's mean distance from the diagonal to the links'."""
    observed = direction.distance_sum / max(direction.link_sum, 1e-9)
    direction.distance_sum = direction.link_sum = 0.0
    step = 1 + 10 * words.sentence_count // SHAPE_SAMPLE
    sizes, given_sizes = np.diff(words.starts)[::step], np.diff(given.starts)[::step]
    places = np.concatenate([np.arange(1, size + 1) / size for size in sizes])
    lengths = np.repeat(given_sizes, sizes)[:, None]
    columns = np.arange(1, lengths.max() + 1)
    distances = np.abs(columns / lengths - places[:, None]).astype(np.float32)
    for _ in range(8):
        prior = np.exp(np.float32(-direction.tension) * distances) * (columns <= lengths)
        expected = np.mean((prior * distances).sum(axis=1) / prior.sum(axis=1))
        direction.tension = float(np.clip(direction.tension + 20 * (expected - observed), 0.1, 14))
