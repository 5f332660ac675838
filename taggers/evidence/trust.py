"""How far a witness can be trusted, as learnt from the tokens whose tag is already sure.

A Czech genitive is mostly a Russian genitive, an English subject a nominative, and gender says little.
"""

import numpy as np
from numpy.typing import NDArray

from taggers.lattice import SURE

SMOOTHING = 20.0  # tokens' worth of "this witness says nothing"

Matrix = NDArray[np.float32]


def likelihood_ratios(said: Matrix, believed: Matrix) -> Matrix:
    """For each token and value of its own, P(what was said of it | the value) / P(what was said).

    Value 0, the lack of the attribute, is left to the part of speech, or it would count once for each.
    """
    counts = said.T @ (believed[:, 1:] >= SURE)
    overall = (counts.sum(axis=1, keepdims=True) + 0.1) / (counts.sum() + 0.1 * len(counts))
    ratios = (counts + SMOOTHING * overall) / (counts.sum(axis=0) + SMOOTHING) / overall
    explained = said @ ratios + (1 - said.sum(axis=1, keepdims=True))
    return np.hstack([np.ones((len(said), 1)), explained]).astype(np.float32)
