"""The default acquisition: each entry is scored by how much better the corpus is explained with it.

An entry whose attested forms have N tokens would show a form of share θ with probability a = Nθ / (1 + Nθ).
It gains for each attested form that would be a surprise without it, and loses for each that is missing:

    S = log ρ + Σ_attested log(1 + a / b) - MISSING_WEIGHT Σ_missing log(1 + Nθ)

ρ is the entry's probability before any form is seen, and b is the chance of the form by any entry at all.
Each round learns ρ anew from the winners of the last.
"""

import numpy as np

from morphfst.acquisition.derivation import linked_entries
from morphfst.acquisition.hypotheses import Hypotheses, Weights, is_guessed
from morphfst.acquisition.priors import blended_priors, stem_model, table_priors
from morphfst.grammar.reader import Grammar

ROUNDS = 4
MISSING_WEIGHT = 0.5  # text is burstier than the cells' weights suppose
NOISE = 1e-4  # the chance of a form that no entry explains: a slip or a foreign word
TYPES_A_LEMMA = 3.0
DERIVATION_GAIN = 2.0
HOMOGRAPH_SHARE = 0.1  # of a form's tokens, for the entries that other forms have proved
LISTED_PRIOR = 0.3  # that a word of a dictionary is one of the text's too
IRREGULAR_FORMS = 3  # that must be seen of a word in a paradigm that is never guessed
LIKELY = 0.05  # the belief from which an entry teaches the stem model
POSSIBLE = 1e-4  # and from which it is linked by derivation


class SoftLexicon:
    """`is_open` marks the types that the lexicon leaves unexplained. Others count only as not missing."""

    def __init__(self, grammar: Grammar, hypotheses: Hypotheses, is_open: np.ndarray, derive: bool) -> None:
        self.grammar = grammar
        self.hypotheses = hypotheses
        self.derive = derive
        self.pair_is_open: Weights = is_open[hypotheses.pair_types].astype(np.float64)
        self.lemma_count = max(is_open.sum() / TYPES_A_LEMMA, 1.0)
        tokens = hypotheses.by_entry(hypotheses.pair_tokens * self.pair_is_open)
        expected = tokens[hypotheses.pair_entries] * hypotheses.pair_shares
        self.chances = np.maximum(expected / (1 + expected), 1e-12)
        missing = self._absences(tokens) - hypotheses.by_entry(np.log1p(expected))
        self.penalties = MISSING_WEIGHT * np.maximum(missing, 0)
        self.by_tables = table_priors(grammar, hypotheses.entry_weights, hypotheses.lemma_lengths)
        self.listed = np.zeros(hypotheses.entry_count)
        is_regular = np.array([bool(c and is_guessed(c.paradigm, c.marks)) for c in hypotheses.classes], bool)
        has_forms = hypotheses.by_entry(self.pair_is_open) >= IRREGULAR_FORMS
        # What is left of an entry's prior if no dictionary has it.
        self.unlisted = (is_regular[hypotheses.entry_classes] | has_forms).astype(np.float64)
        # For each pair, the share of its type that it has whatever wins the rest.
        self.excess = np.zeros(len(hypotheses.pair_types))
        self.priors = self.by_tables
        self.bonuses = np.zeros(hypotheses.entry_count)
        # False where the form belongs to a derivative.
        self.is_free = np.ones(len(hypotheses.pair_types), bool)
        # What a tagger finds for each entry, as a log likelihood ratio.
        self.context = np.zeros(hypotheses.entry_count)

    def trust_dictionary(self, listed: Weights) -> None:
        """`listed` is the belief that a dictionary has each entry. The more it has, the rarer are others."""
        hypotheses = self.hypotheses
        is_known = hypotheses.best_of_type(listed[hypotheses.pair_entries]) > LIKELY
        weights = hypotheses.shared_out(np.ones(len(is_known))) * self.pair_is_open
        is_name = hypotheses.types.is_name[hypotheses.pair_types]
        for group in (is_name, ~is_name):
            lacking = (weights[group & ~is_known].sum() + 1) / (weights[group].sum() + 1)
            self.unlisted[np.unique(hypotheses.pair_entries[group])] *= lacking
        self.listed = LISTED_PRIOR * listed

    def fit(self) -> Weights:
        for _ in range(ROUNDS - 1):
            beliefs = self.hypotheses.best_of_entry(self._competition())  # how sure each entry is
            self._learn_priors(beliefs)
            if self.derive:
                self._link(beliefs)
        if self.derive:
            self._find_excess()
        return self.shares()

    def shares(self) -> Weights:
        """Each pair's share of its type's tokens."""
        hypotheses = self.hypotheses
        won = self._competition()
        proved = hypotheses.best_of_entry(won) * hypotheses.by_entry(won * hypotheses.pair_tokens)
        expected = proved[hypotheses.pair_entries] * hypotheses.pair_shares
        by_frequency = hypotheses.shared_out(expected) * self.pair_is_open
        shares = (1 - HOMOGRAPH_SHARE) * won + HOMOGRAPH_SHARE * by_frequency
        return shares * (1 - hypotheses.by_type(self.excess)) + self.excess

    def _competition(self) -> Weights:
        hypotheses = self.hypotheses
        priors = np.minimum(self.lemma_count * self.priors, 1.0) * self.unlisted
        priors = np.clip(priors + self.listed, 1e-300, 1.0)
        background = hypotheses.by_type(priors[hypotheses.pair_entries] * hypotheses.pair_shares) + NOISE
        support = np.log1p(self.chances / background) * self.pair_is_open * self.is_free
        scores = np.log(priors) + hypotheses.by_entry(support) - self.penalties + self.bonuses + self.context
        # A form is no evidence in its own case, beyond how likely the entry is to show it.
        pair_scores = scores[hypotheses.pair_entries] - support + np.log(self.chances)
        pair_scores[~self.is_free] = -np.inf
        odds = np.exp(pair_scores - hypotheses.best_of_type(pair_scores))
        return hypotheses.shared_out(odds) * self.pair_is_open

    def _learn_priors(self, beliefs: Weights) -> None:
        hypotheses, classes = self.hypotheses, self.hypotheses.classes
        likely = np.flatnonzero(beliefs > LIKELY)
        numbers = hypotheses.entry_classes[likely].tolist()
        rows = zip(numbers, hypotheses.lemmas(likely), beliefs[likely].tolist(), strict=True)
        teachers = ((word_class, lemma, belief) for n, lemma, belief in rows if (word_class := classes[n]))
        model = stem_model(self.grammar, list(filter(None, classes)), teachers)
        keys = np.array([each.key if each else 0 for each in classes], np.uint64)[hypotheses.entry_classes]
        lemmas = hypotheses.letters, hypotheses.lemma_starts, hypotheses.lemma_ends
        self.priors = blended_priors(model, keys, *lemmas, self.by_tables)

    def _link(self, beliefs: Weights) -> None:
        """A base and its derivative vouch for each other, and `atomové` is left to `atomový`."""
        hypotheses = self.hypotheses
        bases, derivatives = linked_entries(self.grammar, hypotheses, np.flatnonzero(beliefs > POSSIBLE))
        self.bonuses = np.zeros(hypotheses.entry_count)
        np.maximum.at(self.bonuses, bases, DERIVATION_GAIN * beliefs[derivatives])
        np.maximum.at(self.bonuses, derivatives, DERIVATION_GAIN * beliefs[bases])
        is_derivative = np.isin(hypotheses.pair_entries, derivatives[beliefs[derivatives] > 0.5])
        lengths = hypotheses.lemma_lengths[hypotheses.pair_entries].astype(np.float64)
        self.is_free = lengths >= hypotheses.best_of_type(lengths * is_derivative) - 1

    def _find_excess(self) -> None:
        """A derivative with one form never wins it from its base, as the adverb `сильно` from `сильный`.

        It gets the tokens beyond those that the other forms of the winners lead one to expect.
        """
        hypotheses, won = self.hypotheses, self._competition()
        beliefs = hypotheses.best_of_entry(won)
        is_invariable = hypotheses.best_of_entry(hypotheses.pair_shares * self.pair_is_open) > 0.99
        bases, derivatives = linked_entries(
            self.grammar, hypotheses, np.flatnonzero(is_invariable | (beliefs > LIKELY))
        )
        vouched = np.zeros(hypotheses.entry_count)
        np.add.at(vouched, derivatives, beliefs[bases] * is_invariable[derivatives])
        credits = won * hypotheses.pair_tokens
        others = hypotheses.by_entry(credits)[hypotheses.pair_entries] - credits
        odds = hypotheses.pair_shares / np.maximum(1 - hypotheses.pair_shares, 0.01)
        expected = hypotheses.by_type(won * (others + 1) * odds)
        claims = np.minimum(vouched, 1)[hypotheses.pair_entries] * self.pair_is_open
        claims /= np.maximum(hypotheses.by_type(claims), 1)
        self.excess = claims * hypotheses.pair_tokens / (hypotheses.pair_tokens + expected)

    def _absences(self, tokens: Weights) -> Weights:
        """Σ log(1 + Nθ) over all the forms of each entry's paradigm, read off a curve for each."""
        hypotheses = self.hypotheses
        grid = np.linspace(0, np.log1p(tokens.max(initial=1)), 200)
        totals = np.zeros(hypotheses.entry_count)
        for number, word_class in enumerate(hypotheses.classes):
            if word_class:
                shares = list(word_class.paradigm.form_shares.values())
                curve = np.log1p(np.outer(np.expm1(grid), shares)).sum(axis=1)
                members = np.flatnonzero(hypotheses.entry_classes == number)
                totals[members] = np.interp(np.log1p(tokens[members]), grid, curve)
        return totals
