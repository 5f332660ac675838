"""How a paradigm's tokens are spread over its distinct forms."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from morphfst.grammar.paradigms import Paradigm


def form_shares(paradigm: Paradigm) -> NDArray[np.float64]:
    """Cells with the same affix make one form."""
    shares: dict[object, float] = defaultdict(float)
    for cell in paradigm.cells:
        shares[cell.affix] += cell.weight
    return np.array(list(shares.values()))
