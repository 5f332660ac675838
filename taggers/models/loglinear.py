"""A log-linear distribution over outcomes for each condition: words given a tag, or tags given the last."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Vector = NDArray[np.float64]

BLOCK = 32  # conditions whose distributions are spelled out at one time


class LogLinear:
    """P(outcome | condition) is proportional to base(outcome) exp(sum of weights[property, condition]).

    `properties` has a row for each outcome. `counts` holds rough counts of the pairs (outcome, condition)
    that can occur; they give the base, and only their properties have weights.
    """

    def __init__(self, properties: csr_array, counts: csr_array) -> None:
        self.properties, self.owners = properties, csr_array(properties.T)
        self.base = np.log(counts.sum(axis=1) + 1e-3).astype(np.float32)
        self.support = csc_array(self.owners @ counts)
        self.rows = self.support.indices
        self.conditions = np.repeat(np.arange(counts.shape[1]), np.diff(self.support.indptr))
        self.log_totals = np.zeros(counts.shape[1])
        self.expected = np.zeros(self.support.nnz)  # of each weight's property, given its condition

    def evaluate(self, weights: Vector, outcomes: NDArray[np.intp], conditions: NDArray[np.intp]) -> Vector:
        """The log probabilities of some pairs, which are ordered by condition."""
        result = np.empty(len(outcomes))
        for low in range(0, len(self.log_totals), BLOCK):
            high = min(low + BLOCK, len(self.log_totals))
            entries = slice(self.support.indptr[low], self.support.indptr[high])
            places = self.rows[entries], self.conditions[entries] - low
            block = np.zeros((self.properties.shape[1], high - low), np.float32)
            block[places] = weights[entries]
            scores = self.properties @ block
            scores += self.base[:, None]
            pairs = slice(*np.searchsorted(conditions, [low, high]))
            result[pairs] = scores[outcomes[pairs], conditions[pairs] - low]
            top = scores.max(axis=0)
            np.exp(np.maximum(scores - top, -60, out=scores), out=scores)
            totals = scores.sum(axis=0, dtype=np.float64)
            self.log_totals[low:high] = top + np.log(totals)
            self.expected[entries] = (self.owners @ scores)[places] / totals[places[1]]
        return result - self.log_totals[conditions]

    def gradient(self, counts: csr_array) -> Vector:
        """That of the log likelihood of counted pairs, at the weights last evaluated."""
        observed = csr_array(self.owners @ counts)
        observed.sort_indices()
        seen = observed[self.rows, self.conditions]
        return np.asarray(seen - counts.sum(axis=0)[self.conditions] * self.expected, np.float64)

    def table(self, weights: Vector) -> csr_array:
        """The weights, with a row for each property."""
        return csr_array((weights.astype(np.float32), (self.rows, self.conditions)), shape=self.support.shape)
