"""Translations as evidence about a grammar's candidates. They reweight candidates, and add none.

How far a source's word can be trusted is learnt, for each attribute, from the tokens whose tag is already
sure: a Czech genitive is mostly a Russian genitive, an English subject a nominative, and gender says little.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.tags import CORE_FEATURES, Tag
from taggers.bitext.votes import Votes
from taggers.lattice import Lattice
from taggers.matrices import entry_rows

SURE = 0.9
SMOOTHING = 20.0  # tokens' worth of "this source says nothing"
DOUBT = 0.1  # that a link is right, beyond what its probability says

Matrix = NDArray[np.float32]


def weighed_by_trust(choices: Lattice, posteriors: Lattice, votes: Votes) -> Lattice:
    """`choices` times the likelihood of the votes, whose text is the beginning of the lattices' text."""
    voted = votes.matrix.shape[0]
    rows = choices.token_weights()
    beliefs = posteriors.with_tags(choices.tags).token_weights(np.arange(voted))
    candidates = slice(0, rows.indptr[voted])
    tokens, tags = entry_rows(rows)[candidates], rows.indices[candidates]
    scores, witnesses = np.zeros(len(tokens), np.float32), np.zeros(voted, np.float32)
    for source in range(len(votes.languages)):
        columns = np.flatnonzero(votes.sources == source)
        links = csr_array(votes.matrix[:, columns])
        strength = links.sum(axis=1)
        linked = np.flatnonzero(strength)
        witnesses += np.minimum(strength, 1)
        places = np.full(voted, len(linked))  # among the linked tokens; the others share one place after them
        places[linked] = np.arange(len(linked))
        links = csr_array(links[linked].multiply((1 - DOUBT) / np.maximum(strength[linked, None], 1)))
        for attribute in ("POS", *CORE_FEATURES):
            said, _ = _marks([votes.tags[column] for column in columns], attribute)
            meant, values = _marks(choices.tags, attribute)
            if said.shape[1] > 1 and meant.shape[1] > 1:
                ratios = _likelihood_ratios(links @ said, beliefs[linked] @ meant)
                log_ratios = np.log(np.vstack([ratios, np.ones(meant.shape[1], np.float32)]))
                scores += log_ratios[places[tokens], values[tags]]
    # Sources err together, so several count for less than their number.
    rows.data[candidates] *= np.exp(scores / np.sqrt(np.maximum(witnesses, 1))[tokens])
    return choices.with_token_weights(rows)


def _marks(tags: list[Tag], attribute: str) -> tuple[Matrix, NDArray[np.intp]]:
    """Tags by values, and each tag's value. Value 0 is the lack of one."""
    _, values = np.unique(["", *(tag.attributes.get(attribute, "") for tag in tags)], return_inverse=True)
    return np.eye(values.max() + 1, dtype=np.float32)[values[1:]], values[1:]


def _likelihood_ratios(said: Matrix, believed: Matrix) -> Matrix:
    """For each token and value of its own, P(what its links said | the value) / P(what they said).

    Lacking the attribute is left to the part of speech, so that the same fact does not count once for each.
    """
    counts = said.T @ (believed[:, 1:] >= SURE)
    overall = (counts.sum(axis=1, keepdims=True) + 0.1) / (counts.sum() + 0.1 * len(counts))
    ratios = (counts + SMOOTHING * overall) / (counts.sum(axis=0) + SMOOTHING) / overall
    explained = said @ ratios + (1 - said.sum(axis=1, keepdims=True))
    return np.hstack([np.ones((len(said), 1)), explained]).astype(np.float32)
