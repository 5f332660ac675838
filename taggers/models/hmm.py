"""Training the feature-HMM of Berg-Kirkpatrick et al. (2010), as Buys & Botha (2016) use it.

Transitions and emissions are log-linear. L-BFGS raises the likelihood of the text, summed over the paths that
the lattice permits; on a gold treebank there is one path, and the training is supervised.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack

from morphfst.progress import progress
from morphfst.tags import Tag
from taggers.decoding.decoder import Decoder
from taggers.features import properties as kind
from taggers.features import traits
from taggers.features.distributional import cluster_words
from taggers.features.extraction import Properties, Types, trait_matrix
from taggers.lattice import ANY_TAG, Lattice, Text
from taggers.matrices import entry_rows, normalized
from taggers.models.hmm_parts import Expectation, HmmEmissions, HmmTransitions
from taggers.models.loglinear import LogLinear, Vector

EMISSION_KINDS = (kind.WORD, kind.SHAPE, kind.ENDING, kind.CLUSTER)
OPEN_CANDIDATES = 12  # a token that may have any tag tries those most often seen with its properties
PENALTY = 0.3  # times half the sum of the squared weights
ITERATIONS = 40


class Hmm(NamedTuple):
    tags: list[Tag]
    transitions: HmmTransitions
    emissions: HmmEmissions  # a model's context


def train_hmm(lattice: Lattice, raw: Text | None = None) -> Hmm:
    """Word clusters come from `raw`, or else from the lattice's own text."""
    lattice.check_not_empty()
    likelihood = Likelihood(lattice.with_tags(lattice.used_tags()), cluster_words(raw or lattice.text))
    # Frequent features would otherwise make the surface so steep that rare ones never moved.
    scale = 1 / np.sqrt(likelihood.feature_counts + PENALTY)
    steps = iter(progress(range(ITERATIONS), "Feature-HMM", "iteration"))

    def scaled(point: Vector) -> tuple[float, Vector]:
        loss, gradient = likelihood.loss(point * scale)
        return loss, gradient * scale

    def tick(xk: Vector) -> None:
        next(steps, None)

    best = minimize(
        scaled,
        np.zeros(len(scale)),
        jac=True,
        method="L-BFGS-B",
        callback=tick,
        options={"maxiter": ITERATIONS, "ftol": 1e-5, "maxcor": 6},
    )
    return likelihood.model(best.x * scale)


class Likelihood:
    """The weights are those of the emissions, and then those of the transitions."""

    def __init__(self, lattice: Lattice, clusters: Mapping[str, int]) -> None:
        self.tags, self.clusters, self.width = lattice.tags, clusters, len(lattice.tags) + 1
        text, types = lattice.text, Types.of(lattice)
        vocabulary = Text(text.words, np.arange(len(text.words), dtype=np.int32), text.starts[:0])
        described = Properties.of(Lattice.unconstrained(vocabulary), clusters)
        wanted = np.flatnonzero(described.of_kinds(EMISSION_KINDS))
        self.keys, properties = described.keys[wanted], described.matrix[:-1, wanted]

        candidates = _candidates(lattice, types, properties)
        self.words = types.words[entry_rows(candidates)].astype(np.intp)
        self.columns = candidates.indices.astype(np.intp)
        self.by_tag = np.argsort(self.columns, kind="stable")
        self.log_weights = np.log(candidates.data)
        states = self.columns.astype(np.int32) + 1
        self.expectation = Expectation(types.tokens, text.starts, candidates.indptr.astype(np.int32), states)
        self.word_count = len(text.words)

        _, emitted, pairs = self._expect(np.zeros(self.width**2), self.log_weights)
        tag_traits = ([traits.whole(tag), *traits.USUAL.values(tag)] for tag in self.tags)
        _, next_traits = trait_matrix([["end"], *tag_traits])
        self.emissions, self.transitions = LogLinear(properties, emitted), LogLinear(next_traits, pairs)
        self.feature_counts = np.concatenate([self.emissions.support.data, self.transitions.support.data])

    def loss(self, weights: Vector) -> tuple[float, Vector]:
        """The penalized negative log likelihood, and its gradient."""
        table, scores = self._evaluate(weights)
        likelihood, emitted, pairs = self._expect(table, scores + self.log_weights)
        gradient = np.concatenate([self.emissions.gradient(emitted), self.transitions.gradient(pairs)])
        return PENALTY / 2 * float(np.square(weights).sum()) - likelihood, PENALTY * weights - gradient

    def model(self, weights: Vector) -> Hmm:
        table, _ = self._evaluate(weights)
        emissions = self.emissions.table(weights[: self.emissions.support.nnz])
        contents = {
            "tags": self.tags,
            "clusters": dict(self.clusters),
            "keys": self.keys.astype(np.longlong).data,
            "first": emissions.indptr.astype(np.int32).data,
            "columns": emissions.indices.astype(np.int32).data,
            "weights": emissions.data.data,
            "log_totals": self.emissions.log_totals.astype(np.float32).data,
        }
        return Hmm(self.tags, self._transitions(table), HmmEmissions(contents))

    def _evaluate(self, weights: Vector) -> tuple[Vector, Vector]:
        """The log probability of each transition, and of each candidate's word."""
        emitting, moving = np.split(weights, [self.emissions.support.nnz])
        scores = np.empty(len(self.words))
        scores[self.by_tag] = self.emissions.evaluate(
            emitting, self.words[self.by_tag], self.columns[self.by_tag]
        )
        previous, following = np.divmod(np.arange(self.width**2), self.width)
        return self.transitions.evaluate(moving, following, previous), scores

    def _expect(self, table: Vector, scores: Vector) -> tuple[float, csr_array, csr_array]:
        """The log likelihood, and the expected counts of (word, tag) and of (state, previous state)."""
        uses, pairs = np.zeros(len(scores)), np.zeros(self.width**2)
        decoder = Decoder(self._transitions(table), math.inf)
        total = self.expectation.count(decoder, scores.astype(np.float32), uses, pairs, self.width)
        emitted = csr_array((uses, (self.words, self.columns)), shape=(self.word_count, len(self.tags)))
        return total, emitted, csr_array(pairs.reshape(self.width, self.width).T)

    def _transitions(self, table: Vector) -> HmmTransitions:
        return HmmTransitions({"tags": self.tags, "table": table.astype(np.float32).data})


def _candidates(lattice: Lattice, types: Types, properties: csr_array) -> csr_array:
    """The candidates of each type, with a short list in place of "any tag"."""
    candidates = lattice.candidates[types.sets]
    shares = normalized(csr_array(properties[types.words].T @ candidates))
    is_open = types.sets == ANY_TAG
    open_words, parts = types.words[is_open], [candidates]
    common = lattice.tag_counts() / len(lattice.sets) / 100
    for start in range(0, len(open_words), 1024):
        votes = (properties[open_words[start : start + 1024]] @ shares).toarray() + common
        parts.append(_strongest(votes, min(OPEN_CANDIDATES, len(lattice.tags))))
    rows = np.where(is_open, len(is_open) + np.cumsum(is_open) - 1, np.arange(len(is_open)))
    return normalized(csr_array(vstack(parts))[rows])


def _strongest(votes: NDArray[np.float64], count: int) -> csr_array:
    columns = np.argpartition(-votes, count - 1, axis=1)[:, :count].ravel()
    return csr_array((np.ones(len(columns)), columns, np.arange(len(votes) + 1) * count), shape=votes.shape)
