"""From a grammar and word counts to the rows of acquired.tsv."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from morphfst.acquisition.counts import WordCounts, count_words
from morphfst.acquisition.coverage import Coverage, share_by_coverage
from morphfst.acquisition.hypotheses import Hypotheses, Types, Weights
from morphfst.acquisition.soft import SoftLexicon
from morphfst.analyzer import Analyzer
from morphfst.errors import MorphError
from morphfst.grammar.acquired import AcquiredEntry
from morphfst.grammar.reader import Grammar, Sources, read_grammar
from morphfst.grammar.tables import Mistakes
from morphfst.grammar.words import WEIGHT_UNIT
from morphfst.loading import require_compiler
from morphfst.text.files import FilePath
from morphfst.tokenizer import Tokenizer, read_raw

LISTED_ROUNDS = 6
UNSEEN_TOKENS = 0.3  # for an entry of lexicon.tsv that the corpus lacks
LEAST_SHARE, LEAST_TOKENS = 0.002, 0.03  # of a form, for an entry to be credited with it
# How many capitals inside a sentence a common word may have for each small letter before they suggest a name,
# where the grammar's name_odds are even. Adjectives take a capital as part of many names.
CAPITALS_ALLOWED, CAPITALS_ALLOWED_ADJECTIVE = 0.2, 10.0

# Given the hypotheses and each pair's share of its type, returns a log likelihood ratio for each entry.
ContextJudge = Callable[[Hypotheses, Weights], Weights]


@dataclass(frozen=True)
class Settings:
    coverage: Coverage | None = None  # the published method, in place of soft weights
    derive: bool = True


class Acquirer:
    """It works from the tables that people write, so an earlier acquired.tsv has no say."""

    def __init__(self, sources: Sources) -> None:
        require_compiler()
        from morphfst.compiler.build import Compiler

        mistakes = Mistakes()
        self.grammar = read_grammar(sources, mistakes)
        self.analyzer = Analyzer.from_bytes(Compiler(self.grammar, mistakes).without_acquired())

    def count(self, paths: Iterable[FilePath], encoding: str = "utf-8") -> WordCounts:
        tokenizer = Tokenizer(self.analyzer)
        sentences = (words for path in paths for words in tokenizer.sentences(read_raw(path, encoding)))
        return count_words(sentences, self.grammar.alphabet.spelling)

    def acquire(
        self, counts: WordCounts, settings: Settings | None = None, judge: ContextJudge | None = None
    ) -> list[AcquiredEntry]:
        """The entries, most frequent first. Those of lexicon.tsv are among them, for their weights."""
        grammar, compiled = self.grammar, self.analyzer.compiled
        types = self._types(counts)
        if not types.words:
            raise MorphError("the corpus has no words that are written in this grammar's letters")
        listed = Hypotheses(grammar, compiled, "lexicon", types)
        is_open = np.ones(len(types.words), bool)
        is_open[listed.pair_types] = False
        guessed = Hypotheses(grammar, compiled, "guesser", types)
        shares = self._guessed_shares(guessed, is_open, settings or Settings(), judge)
        unit = WEIGHT_UNIT / counts.tokens
        entries = [*_entries(listed, _listed_shares(listed, unit), unit), *_entries(guessed, shares, unit)]
        entries += _unseen(grammar, entries, UNSEEN_TOKENS * unit)
        return sorted(entries, key=lambda e: (-e.weight, e.lemma, e.paradigm.name, e.marks))

    def _guessed_shares(
        self, guessed: Hypotheses, is_open: np.ndarray, settings: Settings, judge: ContextJudge | None
    ) -> Weights:
        """Each pair's share of its type. `is_open` marks the types that the lexicon leaves unexplained."""
        if settings.coverage:
            shares = share_by_coverage(self.grammar, guessed, settings.coverage, settings.derive)
            return np.where(is_open[guessed.pair_types], shares, 0.0)
        lexicon = SoftLexicon(self.grammar, guessed, is_open, settings.derive)
        shares = lexicon.fit()
        if judge:
            lexicon.context = judge(guessed, shares)
            shares = lexicon.shares()
        return np.where(_says_nothing_new(guessed, shares), 0.0, shares)

    def _types(self, counts: WordCounts) -> Types:
        """Splits each word's tokens between the common word and the name."""
        words = sorted(counts.small.keys() | (+counts.capital_inside).keys())
        small, inside, opening = (
            np.array([counter[word] for word in words], np.float64)
            for counter in (counts.small, counts.capital_inside, counts.capital_opening)
        )
        allowed = np.full(len(words), CAPITALS_ALLOWED)
        for number in np.flatnonzero((small > 0) & (inside > 0)).tolist():
            adjective = sum(a.probability for a in self.analyzer.analyze(words[number]) if a.upos == "ADJ")
            allowed[number] += CAPITALS_ALLOWED_ADJECTIVE * adjective
        names = np.maximum(inside - allowed * small / self.analyzer.compiled.name_odds, 0)
        names[names < 0.5] = 0
        tokens = np.stack([small, names]) * (1 + opening / (small + names))
        is_name, numbers = np.nonzero(tokens)
        return Types([words[number] for number in numbers.tolist()], is_name > 0, tokens[is_name, numbers])


def _listed_shares(hypotheses: Hypotheses, unit: float) -> Weights:
    """Shares forms among the entries of lexicon.tsv by expectation maximization; listed words stay fixed."""
    is_entry = np.array([c is not None for c in hypotheses.classes], bool)[hypotheses.entry_classes]
    tokens = hypotheses.entry_weights / unit
    for _ in range(LISTED_ROUNDS):
        shares = hypotheses.shared_out(tokens[hypotheses.pair_entries] * hypotheses.pair_shares)
        tokens = np.where(is_entry, hypotheses.by_entry(shares * hypotheses.pair_tokens), tokens)
    return shares


def _says_nothing_new(hypotheses: Hypotheses, shares: Weights) -> np.ndarray:
    """The pairs of words that were seen once and have no relatives: the guesser says the same of them."""
    tokens = hypotheses.by_entry(hypotheses.pair_tokens * (shares > 0))[hypotheses.pair_entries]
    return np.asarray(hypotheses.by_type(shares * (tokens > 1.5)) < 0.2)


def _entries(hypotheses: Hypotheses, shares: Weights, unit: float) -> Iterator[AcquiredEntry]:
    lower = hypotheses.compiled.spelling.case.lower
    credits = shares * hypotheses.pair_tokens
    kept = np.flatnonzero((shares >= LEAST_SHARE) & (credits >= LEAST_TOKENS))
    kept = kept[np.argsort(-credits[kept], kind="stable")]
    forms: dict[int, dict[str, float]] = defaultdict(dict)
    entries, types = hypotheses.pair_entries[kept].tolist(), hypotheses.pair_types[kept].tolist()
    for entry, number, tokens in zip(entries, types, credits[kept].tolist(), strict=True):
        forms[entry][hypotheses.types.words[number]] = tokens
    for (entry, attested), lemma in zip(forms.items(), hypotheses.lemmas(list(forms)), strict=True):
        if word_class := hypotheses.classes[hypotheses.entry_classes[entry]]:
            weight = unit * sum(attested.values())
            yield AcquiredEntry(lower(lemma), word_class.paradigm, word_class.marks, weight, attested)


def _unseen(grammar: Grammar, found: list[AcquiredEntry], weight: float) -> list[AcquiredEntry]:
    small = grammar.alphabet.spelling.small
    listed = dict.fromkeys((small(entry.lemma), entry.paradigm, entry.marks) for entry in grammar.entries)
    seen = {(entry.lemma, entry.paradigm, entry.marks) for entry in found}
    return [AcquiredEntry(*key, weight, {}) for key in listed if key not in seen]
