"""Feldman and Hana's acquisition: of the entries that yield a word, the one that covers most forms wins."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from morphfst.acquisition.derivation import linked_entries
from morphfst.acquisition.hypotheses import Hypotheses, Weights
from morphfst.acquisition.paradigm_forms import form_shares
from morphfst.grammar.reader import Grammar

RARE_FORM = 0.02  # of the share of its paradigm's most frequent form


@dataclass(frozen=True)
class Coverage:
    crust: int = 0  # entries that cover this many forms fewer than the best win too
    relative_crust: float = 0.0  # or this share fewer
    min_tokens: float = 1.0
    keep_strange: bool = False


def share_by_coverage(grammar: Grammar, hypotheses: Hypotheses, settings: Coverage, derive: bool) -> Weights:
    """Each pair's share of its type: equal among the winners."""
    h = hypotheses
    allowed = h.by_entry(h.pair_tokens) >= settings.min_tokens
    if not settings.keep_strange:
        allowed &= ~_is_strange(h)
    forms = h.by_entry(np.ones(len(h.pair_types)))
    if derive:
        forms = _forms_with_derived(grammar, h, allowed)
    scores = np.where(allowed, forms, 0.0)[h.pair_entries]
    best = h.best_of_type(scores)
    least = np.minimum(best - settings.crust, best * (1 - settings.relative_crust))
    return h.shared_out(((scores > 0) & (scores >= least)).astype(np.float64))


def _is_strange(h: Hypotheses) -> np.ndarray:
    """Entries that have a rare form, such as a vocative, but not their most frequent one."""
    top = np.array([form_shares(c.paradigm).max() if c else 1.0 for c in h.classes])[h.entry_classes]
    relative = h.pair_shares / top[h.pair_entries]
    return np.asarray(
        (h.by_entry((relative < RARE_FORM).astype(np.float64)) > 0) & (h.best_of_entry(relative) < 0.99)
    )


def _forms_with_derived(grammar: Grammar, h: Hypotheses, allowed: np.ndarray) -> Weights:
    """The number of forms of each entry's super-paradigm. A form that two members yield counts once."""
    bases, derivatives = linked_entries(grammar, h, np.flatnonzero(allowed))
    everyone = np.arange(h.entry_count)
    rows, columns = (
        np.concatenate([everyone, bases, derivatives]),
        np.concatenate([everyone, derivatives, bases]),
    )
    members = csr_array((np.ones(len(rows)), (rows, columns)), (h.entry_count, h.entry_count))
    yields = csr_array(
        (np.ones(len(h.pair_types)), (h.pair_entries, h.pair_types)), (h.entry_count, len(h.types.words))
    )
    return np.diff((members @ yields).indptr).astype(np.float64)
