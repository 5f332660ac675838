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
        total_prior = sum(paradigm.prior for paradigm in grammar.word_paradigms) or 1.0
        self.by_tables = hypotheses.entry_weights / total_prior * LETTER_ODDS**hypotheses.lemma_lengths
        self.priors = self.by_tables
        self.bonuses = np.zeros(hypotheses.entry_count)
        # False where the form belongs to a derivative.
        self.is_free = np.ones(len(hypotheses.pair_types), bool)
        # What a tagger finds for each entry, as a log likelihood ratio.
        self.context = np.zeros(hypotheses.entry_count)

    def fit(self) -> Weights:
        for _ in range(ROUNDS - 1):
            beliefs = self.hypotheses.best_of_entry(self._competition())  # how sure each entry is
            self._learn_priors(beliefs)
            if self.derive:
                self._link(beliefs)
        return self.shares()

    def shares(self) -> Weights:
        """Each pair's share of its type's tokens."""
        hypotheses = self.hypotheses
        won = self._competition()
        proved = hypotheses.best_of_entry(won) * hypotheses.by_entry(won * hypotheses.pair_tokens)
        expected = proved[hypotheses.pair_entries] * hypotheses.pair_shares
        by_frequency = hypotheses.shared_out(expected) * self.pair_is_open
        return (1 - HOMOGRAPH_SHARE) * won + HOMOGRAPH_SHARE * by_frequency

    def _competition(self) -> Weights:
        hypotheses = self.hypotheses
        priors = np.clip(self.lemma_count * self.priors, 1e-300, 1.0)
        background = hypotheses.by_type(priors[hypotheses.pair_entries] * hypotheses.pair_shares) + NOISE
        support = np.log1p(self.chances / background) * self.pair_is_open * self.is_free
        scores = np.log(priors) + hypotheses.by_entry(support) - self.penalties + self.bonuses + self.context
        # A form is no evidence in its own case, beyond how likely the entry is to show it.
        pair_scores = scores[hypotheses.pair_entries] - support + np.log(self.chances)
        pair_scores[~self.is_free] = -np.inf
        odds = np.exp(pair_scores - hypotheses.best_of_type(pair_scores))
        return hypotheses.shared_out(odds) * self.pair_is_open

    def _learn_priors(self, beliefs: Weights) -> None:
        hypotheses = self.hypotheses
        keys = [class_key(c.paradigm.name, c.marks) if c else 0 for c in hypotheses.classes]
        entry_keys = np.array(keys, np.uint64)[hypotheses.entry_classes]
        lemmas = hypotheses.letters.data, hypotheses.lemma_starts.data, hypotheses.lemma_ends.data
        learned = np.zeros(hypotheses.entry_count)
        score_lemmas(self._stem_model(beliefs, keys), entry_keys.data, *lemmas, learned)
        blended = learned ** (1 - TABLE_TRUST) * self.by_tables**TABLE_TRUST
        self.priors = np.where(learned > 0, blended, self.by_tables)

    def _stem_model(self, beliefs: Weights, keys: list[int]) -> StemModel:
        """Trained on the likely entries and those of lexicon.tsv. `keys` name the classes to it."""
        hypotheses = self.hypotheses
        likely = np.flatnonzero(beliefs > LIKELY)
        lemmas: dict[int, dict[str, float]] = defaultdict(dict)
        for number, lemma in zip(likely.tolist(), hypotheses.lemmas(likely), strict=True):
            lemmas[keys[hypotheses.entry_classes[number]]][lemma] = float(beliefs[number])
        for entry in self.grammar.entries:
            lemmas[class_key(entry.paradigm.name, entry.marks)][
                self.grammar.alphabet.spelling.small(entry.lemma)
            ] = 1.0
        classes = {
            key: Lemmas(word_class.suffix_length, lemmas[key])
            for key, word_class in zip(keys, hypotheses.classes, strict=True)
            if word_class
        }
        return StemModel.of(train_stem_model(classes, self.grammar.alphabet.spelling.letters))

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
