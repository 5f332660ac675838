"""What Wsabie minimizes. Each loss turns the scores of a batch of tokens into their gradient."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from taggers.lattice import ANY_TAG, Lattice
from taggers.matrices import entry_rows
from taggers.models.descent import RankSampler

Matrix = NDArray[np.float32]


class RankLoss:
    """A hinge loss, weighted by rank: the best permitted tag must beat the forbidden ones by a margin."""

    def __init__(self, targets: Lattice, margin: float, seed: int) -> None:
        self.targets = targets
        harmonic = np.cumsum([0, *1 / np.arange(1, len(targets.tags) + 1)], dtype=np.float32)
        self.sampler = RankSampler(len(targets.tags), margin, harmonic, seed)

    def gradient(self, scores: Matrix, tokens: NDArray[np.intp]) -> Matrix:
        permitted = self.targets.token_weights(tokens).sorted_indices()
        result = np.zeros_like(scores)
        first, tags = row_arrays(permitted)
        self.sampler.gradient(scores.ravel(), first.data, tags.data, result.ravel())
        return result


class SoftmaxLoss:
    """Cross-entropy with the targets' weights. Scores learn what they must add to a base.

    The base is log P(tag | word) from `choices`, where other tags have the probability `floor`.
    With no choices, or a token that has none, it is `prior`.
    """

    def __init__(self, targets: Lattice, choices: Lattice | None, prior: Matrix, floor: float) -> None:
        self.targets, self.choices, self.prior = targets, choices, prior
        if choices is not None:
            self.lifts = csr_array(choices.candidates, copy=True)
            self.lifts.data = np.log1p(self.lifts.data / np.float32(floor))

    def gradient(self, scores: Matrix, tokens: NDArray[np.intp]) -> Matrix:
        if self.choices is None:
            scores += self.prior
        else:
            sets = self.choices.sets[tokens]
            _add_rows(scores, self.lifts[sets], 1)
            scores[sets == ANY_TAG] += self.prior
        result = softmax(scores)
        _add_rows(result, self.targets.token_weights(tokens), -1)
        return result


Loss = RankLoss | SoftmaxLoss


def softmax(scores: Matrix) -> Matrix:
    """Works in place."""
    scores -= scores.max(axis=1, keepdims=True)
    np.maximum(scores, -30, out=scores)  # smaller numbers lead to denormal ones, which are slow
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def row_arrays(matrix: csr_array) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The row offsets and columns of a sparse matrix, as kernels take them."""
    return matrix.indptr.astype(np.int32, copy=False), matrix.indices.astype(np.int32, copy=False)


def _add_rows(dense: Matrix, sparse: csr_array, sign: int) -> None:
    dense[entry_rows(sparse), sparse.indices] += sign * sparse.data
