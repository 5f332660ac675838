"""How far to trust each source, estimated from the bitext alone.

Related languages translate many words by cognates, so a word's first letter tells the first letter of its
translation. That holds across scripts too, and needs no table of letters or of language families.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from taggers.bitext.alignment import Links
from taggers.lattice import Text
from taggers.matrices import Numbers

CHANCE = 20.0  # pairs of words that show nothing, so that a tiny bitext cannot look closely related
LEAST_KINSHIP = 0.005


def kinship(source: Text, target: Text, links: Links) -> float:
    """How well linked words predict each other's first letter: about 0.02 for strangers, 0.1 for near kin."""
    pairs = np.unique(source.tokens[links.source].astype(np.int64) << 32 | target.tokens[links.target])
    ours, theirs = _initials(source)[pairs >> 32], _initials(target)[pairs & 0xFFFFFFFF]
    common = (ours > 0) & (theirs > 0)
    if not common.any():
        return LEAST_KINSHIP
    counts = csr_array((np.ones(common.sum()), (ours[common], theirs[common])))
    return max((_tau(counts) + _tau(csr_array(counts.T))) / 2, LEAST_KINSHIP)


def _initials(text: Text) -> NDArray[np.int32]:
    """0 for names, numbers and signs, which are alike in all languages."""
    initials = (word[0] if word[0].isalpha() and word == word.lower() else "" for word in text.words)
    return Numbers({"": 0}).of(initials)


def _tau(counts: csr_array) -> float:
    """Goodman and Kruskal's: the chance that two items of one row share a column, above that of any two."""
    sizes = counts.sum(axis=1)
    within = ((counts * counts).sum(axis=1) - sizes) / np.maximum(sizes - 1, 1)
    overall = np.sum((counts.sum(axis=0) / sizes.sum()) ** 2)
    compared = sizes[sizes > 1].sum()
    return float((within.sum() - overall * compared) / (compared + CHANCE) / max(1 - overall, 1e-9))
