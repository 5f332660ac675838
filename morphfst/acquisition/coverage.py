"""Feldman and Hana's acquisition: of the entries that yield a word, the one that covers most forms wins."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from morphfst.acquisition.derivation import linked_entries
from morphfst.acquisition.hypotheses import Hypotheses, Weights
from morphfst.grammar.reader import Grammar

MIN_TOKENS = 3  # rarer entries tie with dozens of rivals, and only repeat the guesser
RARE_FORM = 0.02  # of the share of its paradigm's most frequent form


@dataclass(frozen=True)
class Coverage:
    crust: int = 0  # entries that cover this many forms fewer than the best win too
    relative_crust: float = 0.0  # or this share fewer
    min_tokens: int = MIN_TOKENS
    keep_strange: bool = False


def share_by_coverage(grammar: Grammar, hypotheses: Hypotheses, settings: Coverage, derive: bool) -> Weights:
    """Each pair's share of its type: equal among the winners."""
    allowed = hypotheses.by_entry(hypotheses.pair_tokens) >= settings.min_tokens
    if not settings.keep_strange:
        allowed &= ~_is_strange(hypotheses)
    forms = hypotheses.by_entry(np.ones(len(hypotheses.pair_types)))
    if derive:
        forms = _forms_with_derived(grammar, hypotheses, allowed)
    scores = np.where(allowed, forms, 0.0)[hypotheses.pair_entries]
    best = hypotheses.best_of_type(scores)
    least = np.minimum(best - settings.crust, best * (1 - settings.relative_crust))
    return hypotheses.shared_out(((scores > 0) & (scores >= least)).astype(np.float64))


def _is_strange(hypotheses: Hypotheses) -> np.ndarray:
    """Entries that have a rare form, such as a vocative, but not their most frequent one."""
    tops = np.array([max(c.paradigm.form_shares.values()) if c else 1.0 for c in hypotheses.classes])
    relative = hypotheses.pair_shares / tops[hypotheses.entry_classes][hypotheses.pair_entries]
    has_rare_form = hypotheses.by_entry((relative < RARE_FORM).astype(np.float64)) > 0
    return np.asarray(has_rare_form & (hypotheses.best_of_entry(relative) < 0.99))


def _forms_with_derived(grammar: Grammar, hypotheses: Hypotheses, allowed: np.ndarray) -> Weights:
    """The number of forms of each entry's super-paradigm. A form that two members yield counts once."""
    bases, derivatives = linked_entries(grammar, hypotheses, np.flatnonzero(allowed))
    count, pairs = hypotheses.entry_count, (hypotheses.pair_entries, hypotheses.pair_types)
    rows = np.concatenate([np.arange(count), bases, derivatives])
    columns = np.concatenate([np.arange(count), derivatives, bases])
    members = csr_array((np.ones(len(rows)), (rows, columns)), (count, count))
    yields = csr_array((np.ones(len(hypotheses.pair_types)), pairs), (count, len(hypotheses.types.words)))
    return np.diff((members @ yields).indptr).astype(np.float64)
