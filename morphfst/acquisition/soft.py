"""The default acquisition: each entry is scored by how much better the corpus is explained with it.

An entry whose attested forms have N tokens would show a form of share θ with probability a = Nθ / (1 + Nθ).
It gains for each attested form that would be a surprise without it, and loses for each that is missing:

    S = log ρ + Σ_attested log(1 + a / b) - MISSING_WEIGHT Σ_missing log(1 + Nθ)

ρ is the entry's probability before any form is seen, and b is the chance of the form by any entry at all.
Each round learns ρ anew from the winners of the last.
"""

from collections import defaultdict

import numpy as np

from morphfst.acquisition.collector import score_lemmas
from morphfst.acquisition.derivation import linked_entries
from morphfst.acquisition.hypotheses import Hypotheses, Weights
from morphfst.acquisition.paradigm_forms import form_shares
from morphfst.analysis.kinds import LETTER_ODDS, TABLE_TRUST
from morphfst.analysis.stem_training import Lemmas, train_stem_model
from morphfst.analysis.stems import StemModel
from morphfst.analysis.weights import class_key
from morphfst.grammar.reader import Grammar

ROUNDS = 4
MISSING_WEIGHT = 0.5  # text is burstier than the cells' weights suppose
NOISE = 1e-4  # the chance of a form that no entry explains: a slip or a foreign word
TYPES_A_LEMMA = 3.0
DERIVATION_GAIN = 2.0
HOMOGRAPH_SHARE = 0.1  # of a form's tokens, for the entries that other forms have proved
LIKELY = 0.05


class SoftLexicon:
    """`is_open` marks the types that the lexicon leaves unexplained. Others count only as not missing."""

    def __init__(self, grammar: Grammar, hypotheses: Hypotheses, is_open: np.ndarray, derive: bool) -> None:
        self.grammar = grammar
        self.hypotheses = h = hypotheses
        self.derive = derive
        self.pair_is_open: Weights = is_open[h.pair_types].astype(np.float64)
        self.lemma_count = max(is_open.sum() / TYPES_A_LEMMA, 1.0)
        tokens = h.by_entry(h.pair_tokens * self.pair_is_open)
        expected = tokens[h.pair_entries] * h.pair_shares
        self.chances = np.maximum(expected / (1 + expected), 1e-12)
        self.penalties = MISSING_WEIGHT * np.maximum(
            self._absences(tokens) - h.by_entry(np.log1p(expected)), 0
        )
        total_prior = sum(p.prior for p in grammar.paradigms.values() if not p.is_continuation) or 1.0
        self.by_tables = h.entry_weights / total_prior * LETTER_ODDS ** (h.lemma_ends - h.lemma_starts)
        self.priors = self.by_tables
        self.bonuses = np.zeros(h.entry_count)
        self.is_free = np.ones(len(h.pair_types), bool)  # false where the form belongs to a derivative
        self.context = np.zeros(
            h.entry_count
        )  # what a tagger finds for each entry, as a log likelihood ratio

    def fit(self) -> Weights:
        for _ in range(ROUNDS - 1):
            self._learn(self.hypotheses.best_of_entry(self._competition()))
        return self.shares()

    def shares(self) -> Weights:
        """Each pair's share of its type's tokens."""
        h = self.hypotheses
        won = self._competition()
        proved = h.best_of_entry(won) * h.by_entry(won * h.pair_tokens)
        by_frequency = h.shared_out(proved[h.pair_entries] * h.pair_shares) * self.pair_is_open
        return (1 - HOMOGRAPH_SHARE) * won + HOMOGRAPH_SHARE * by_frequency

    def _competition(self) -> Weights:
        h = self.hypotheses
        priors = np.clip(self.lemma_count * self.priors, 1e-300, 1.0)
        background = h.by_type(priors[h.pair_entries] * h.pair_shares) + NOISE
        support = np.log1p(self.chances / background) * self.pair_is_open * self.is_free
        scores = np.log(priors) + h.by_entry(support) - self.penalties + self.bonuses + self.context
        # A form is no evidence in its own case, beyond how likely the entry is to show it.
        pair_scores = np.where(self.is_free, scores[h.pair_entries] - support + np.log(self.chances), -np.inf)
        return h.shared_out(np.exp(pair_scores - h.best_of_type(pair_scores))) * self.pair_is_open

    def _learn(self, beliefs: Weights) -> None:
        """From how sure each entry is, trains the stem model and finds the derived pairs."""
        h, alphabet = self.hypotheses, self.grammar.alphabet
        likely = np.flatnonzero(beliefs > LIKELY)
        keys = [class_key(c.paradigm.name, c.marks) if c else 0 for c in h.classes]
        lemmas: dict[int, dict[str, float]] = defaultdict(dict)
        rows = zip(h.entry_classes[likely].tolist(), h.lemmas(likely), beliefs[likely].tolist(), strict=True)
        for number, lemma, belief in rows:
            lemmas[keys[number]][lemma] = belief
        for entry in self.grammar.entries:
            lemmas[class_key(entry.paradigm.name, entry.marks)][entry.lemma.lower()] = 1.0
        classes = {
            key: Lemmas(len(alphabet.spell(c.paradigm.lemma.suffix)), lemmas[key])
            for key, c in zip(keys, h.classes, strict=True)
            if c
        }
        model = StemModel.of(train_stem_model(classes, alphabet.spelling.letters))
        learned = np.zeros(h.entry_count)
        entry_keys = np.array(keys, np.uint64)[h.entry_classes]
        score_lemmas(model, entry_keys.data, h.letters.data, h.lemma_starts.data, h.lemma_ends.data, learned)
        self.priors = np.where(
            learned > 0, learned ** (1 - TABLE_TRUST) * self.by_tables**TABLE_TRUST, self.by_tables
        )
        if self.derive:
            self._link(beliefs)

    def _link(self, beliefs: Weights) -> None:
        """A base and its derivative vouch for each other, and `atomové` is left to `atomový`."""
        h = self.hypotheses
        bases, derivatives = linked_entries(self.grammar, h, np.flatnonzero(beliefs > 1e-4))
        self.bonuses = np.zeros(h.entry_count)
        np.maximum.at(self.bonuses, bases, DERIVATION_GAIN * beliefs[derivatives])
        np.maximum.at(self.bonuses, derivatives, DERIVATION_GAIN * beliefs[bases])
        is_derivative = np.isin(h.pair_entries, derivatives[beliefs[derivatives] > 0.5])
        lengths = (h.lemma_ends - h.lemma_starts)[h.pair_entries].astype(np.float64)
        self.is_free = lengths >= h.best_of_type(lengths * is_derivative) - 1

    def _absences(self, tokens: Weights) -> Weights:
        """Σ log(1 + Nθ) over all the forms of each entry's paradigm, read off a curve for each."""
        h = self.hypotheses
        grid = np.linspace(0, np.log1p(tokens.max(initial=1)), 200)
        totals = np.zeros(h.entry_count)
        for number, word_class in enumerate(h.classes):
            if word_class:
                curve = np.log1p(np.outer(np.expm1(grid), form_shares(word_class.paradigm))).sum(axis=1)
                members = np.flatnonzero(h.entry_classes == number)
                totals[members] = np.interp(np.log1p(tokens[members]), grid, curve)
        return totals
