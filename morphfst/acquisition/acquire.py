"""From a grammar and word counts to the rows of acquired.tsv."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from morphfst.acquisition.counts import WordCounts, count_words
from morphfst.acquisition.coverage import Coverage, share_by_coverage
from morphfst.acquisition.fitting import Fits, Fitter
from morphfst.acquisition.hypotheses import UNGUESSED, Hypotheses, Types, Weights, is_guessed
from morphfst.acquisition.soft import IRREGULAR_FORMS, SoftLexicon
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.weights import class_key, mix, text_key
from morphfst.analyzer import Analyzer
from morphfst.dictionaries.headwords import Headword
from morphfst.dictionaries.labels import Labels
from morphfst.errors import MorphError
from morphfst.grammar.acquired import LISTED_TOKENS, AcquiredEntry
from morphfst.grammar.reader import Grammar, Sources, read_grammar
from morphfst.grammar.tables import Mistakes
from morphfst.grammar.words import WEIGHT_UNIT
from morphfst.loading import require_compiler
from morphfst.text.files import FilePath
from morphfst.tokenizer import Tokenizer, read_raw

LISTED_ROUNDS = 6
UNSEEN_TOKENS = 0.3  # for an entry of lexicon.tsv that the corpus lacks
NOMINAL_TOKENS = 1_000_000  # in which a dictionary's words are weighed when there is no corpus
LEAST_UNSEEN = 0.15  # the belief from which a dictionary's entry is kept though no form of it was seen
FREQUENT_TOKENS = 3  # of a form that suggests an irregular word; such words are frequent
LEAST_SHARE, LEAST_TOKENS = 0.01, 0.03  # of a form, for an entry to be credited with it
# How many capitals inside a sentence a common word may have for each small letter before they suggest a name,
# where the grammar's name_odds are even. Adjectives take a capital as part of many names.
CAPITALS_ALLOWED, CAPITALS_ALLOWED_ADJECTIVE = 0.2, 10.0


@dataclass(frozen=True)
class AcquisitionSettings:
    coverage: Coverage | None = None  # the published method, in place of soft weights
    derive: bool = True


class Acquirer:
    """It works from the tables that people write, so an earlier acquired.tsv has no say."""

    def __init__(self, sources: Sources, analyzer: Analyzer | None = None) -> None:
        """An `analyzer` with a lexicon and a guesser takes the place of the one that the tables give."""
        require_compiler()
        from morphfst.acquisition.compiling import LexiconCompiler

        mistakes = Mistakes()
        self.grammar = read_grammar(sources, mistakes)
        self.compiler = LexiconCompiler(self.grammar, mistakes)
        self.analyzer = analyzer or Analyzer.from_bytes(self.compiler.with_acquired())

    def count(self, paths: Iterable[FilePath], encoding: str = "utf-8") -> WordCounts:
        """The words of raw text files."""
        tokenizer = Tokenizer(self.analyzer)
        sentences = (words for path in paths for words in tokenizer.sentences(read_raw(path, encoding)))
        return count_words(
            sentences, self.grammar.alphabet.spelling, self.analyzer.options.get("endings_after", ())
        )

    def fit_headwords(self, headwords: Sequence[Headword], labels: Labels) -> Fits:
        """The entries that a dictionary's headwords may be, which `acquire` takes as `listed`."""
        fits = Fitter(self.grammar, self.with_unguessed).fit(headwords, labels)
        unfit = [
            word
            for word in fits.unfit
            if self.analyzer.analyze(word.lemma)[0].source not in ("words", "lexicon")
        ]
        return fits._replace(unfit=unfit)

    def acquire(
        self,
        counts: WordCounts,
        settings: AcquisitionSettings | None = None,
        listed: Sequence[AcquiredEntry] = (),
    ) -> list[AcquiredEntry]:
        """The entries, most frequent first. Those of lexicon.tsv are among them, for their weights."""
        if listed and not counts.tokens:
            return _sorted(_with_listed([], listed, WEIGHT_UNIT / NOMINAL_TOKENS))
        return Acquisition(self, counts, settings or AcquisitionSettings(), listed).entries()

    @cached_property
    def with_unguessed(self) -> CompiledGrammar:
        """It also proposes the paradigms that are never guessed, for the words that have good evidence."""
        return CompiledGrammar.open(self.compiler.with_unguessed(), "the grammar")

    def types(self, counts: WordCounts) -> Types:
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


class Acquisition:
    """The search of one corpus. It is kept, so that a tagger can judge its entries afterwards."""

    def __init__(
        self,
        acquirer: Acquirer,
        counts: WordCounts,
        settings: AcquisitionSettings,
        listed: Sequence[AcquiredEntry] = (),
    ) -> None:
        self.grammar = grammar = acquirer.grammar
        self.listed = listed
        types = acquirer.types(counts)
        if not types.words:
            raise MorphError("the corpus has no words that are written in this grammar's letters")
        self.unit = WEIGHT_UNIT / counts.tokens
        own = Hypotheses(grammar, acquirer.analyzer.compiled, "lexicon", types)
        self.own_entries = list(_entries(own, _listed_shares(own, self.unit), self.unit))
        is_open = np.ones(len(types.words), bool)
        is_open[own.pair_types] = False
        rare = {entry.lemma for entry in listed if not is_guessed(entry.paradigm, entry.marks)}
        if not settings.coverage:
            rare |= _irregular_lemmas(acquirer, types, is_open)
        compiled = acquirer.with_unguessed if rare else acquirer.analyzer.compiled
        self.guessed = guessed = Hypotheses(
            grammar, compiled, "guesser", types, {UNGUESSED: rare} if rare else None
        )
        self.soft = None
        if settings.coverage:
            shares = share_by_coverage(grammar, guessed, settings.coverage, settings.derive)
            self.shares = np.where(is_open[guessed.pair_types], shares, 0.0)
            return
        self.soft = SoftLexicon(grammar, guessed, is_open, settings.derive)
        if listed:
            beliefs = {mix(text_key(e.lemma), class_key(e.paradigm.name, e.marks)): e.listed for e in listed}
            self.soft.trust_dictionary(
                np.array([beliefs.get(key, 0.0) for key in guessed.entry_keys.tolist()])
            )
        self.shares = self.soft.fit()  # each pair's, of its type

    def add_context(self, scores: Weights) -> None:
        """Takes a log likelihood ratio for each entry of `guessed`."""
        assert self.soft
        self.soft.context = scores
        self.shares = self.soft.shares()

    def entries(self) -> list[AcquiredEntry]:
        """Most frequent first."""
        shares = self.shares
        if self.soft:
            shares = np.where(_says_nothing_new(self.guessed, shares, self.soft.listed > 0), 0.0, shares)
        entries = [*self.own_entries, *_entries(self.guessed, shares, self.unit)]
        entries += _unseen(self.grammar, entries, UNSEEN_TOKENS * self.unit)
        return _sorted(_with_listed(entries, self.listed, self.unit))


def _irregular_lemmas(acquirer: Acquirer, types: Types, is_open: np.ndarray) -> set[str]:
    """Those that would have several frequent forms in a paradigm that is never guessed."""
    if acquirer.analyzer.compiled.provenance.get("imported") or not acquirer.compiler.unguessed_paradigms:
        return set()
    frequent = np.flatnonzero(is_open & (types.tokens >= FREQUENT_TOKENS))
    if len(frequent) < IRREGULAR_FORMS:
        return set()
    types = Types(
        [types.words[n] for n in frequent.tolist()], types.is_name[frequent], types.tokens[frequent]
    )
    found = Hypotheses(acquirer.grammar, acquirer.with_unguessed, UNGUESSED, types)
    return set(found.lemmas(np.flatnonzero(np.bincount(found.pair_entries) >= IRREGULAR_FORMS)))


def _sorted(entries: Iterable[AcquiredEntry]) -> list[AcquiredEntry]:
    return sorted(entries, key=lambda e: (-e.weight, e.lemma, e.paradigm.name, e.marks))


def _with_listed(
    found: list[AcquiredEntry], listed: Sequence[AcquiredEntry], unit: float
) -> list[AcquiredEntry]:
    """Adds a dictionary's entries. Where the text shows a lemma, it has a say among its paradigms."""
    entries = {entry[:3]: entry for entry in found}
    rivals: dict[tuple[str, bool], list[tuple[AcquiredEntry, float]]] = defaultdict(list)
    for entry in listed:
        if entry.listed:
            seen = entries.get(entry[:3])
            rivals[entry.lemma, entry.paradigm.capital].append((entry, seen.tokens if seen else 0.0))
        elif seen := entries.get(entry[:3]):
            entries[entry[:3]] = seen._replace(gloss=entry.gloss)
        else:  # only a gloss, for a row of lexicon.tsv
            entries[entry[:3]] = entry._replace(weight=1.0)
    for members in rivals.values():
        belief, tokens = sum(entry.listed for entry, _ in members), sum(n for _, n in members)
        shares = [belief * (entry.listed + own) / (belief + tokens) for entry, own in members]
        least = min(LEAST_UNSEEN, max(shares)) if belief > LEAST_UNSEEN else LEAST_UNSEEN
        for (entry, own), share in zip(members, shares, strict=True):
            if own or share >= least:
                share = min(share, 1.0)
                forms = entries[entry[:3]].forms if own else {}
                weight = unit * max(own, LISTED_TOKENS * share)
                entries[entry[:3]] = AcquiredEntry(*entry[:3], weight, forms, share, entry.gloss)
    return list(entries.values())


def _listed_shares(hypotheses: Hypotheses, unit: float) -> Weights:
    """Shares forms among the entries of lexicon.tsv by expectation maximization; listed words stay fixed."""
    is_entry = np.array([c is not None for c in hypotheses.classes], bool)[hypotheses.entry_classes]
    tokens = hypotheses.entry_weights / unit
    for _ in range(LISTED_ROUNDS):
        shares = hypotheses.shared_out(tokens[hypotheses.pair_entries] * hypotheses.pair_shares)
        tokens = np.where(is_entry, hypotheses.by_entry(shares * hypotheses.pair_tokens), tokens)
    return shares


def _says_nothing_new(hypotheses: Hypotheses, shares: Weights, is_listed: np.ndarray) -> np.ndarray:
    """The pairs of words that were seen once and have no relatives: the guesser says the same of them."""
    tokens = hypotheses.by_entry(hypotheses.pair_tokens * (shares > 0))[hypotheses.pair_entries]
    return np.asarray(
        hypotheses.by_type(shares * ((tokens > 1.5) | is_listed[hypotheses.pair_entries])) < 0.2
    )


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
