"""Every entry that could explain each word of a corpus, as arrays.

A *type* is a word as a common word or as a name. A *pair* is a type with an entry that yields it.
An entry's *class* is its paradigm with its marks.
"""

from collections.abc import Mapping, Sequence, Set
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.acquisition.collector import Collector
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.kinds import COMMON, NAME, Casing
from morphfst.analysis.weights import WeightTable, build_table, class_key, text_key
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar

UNGUESSED = "unguessed"  # a part like the guesser, for the paradigms and marks that this leaves out

_class_key = cache(class_key)

Numbers = NDArray[np.int64]
Weights = NDArray[np.float64]


class Types(NamedTuple):
    words: list[str]
    is_name: NDArray[np.bool_]
    tokens: Weights


class WordClass(NamedTuple):
    paradigm: Paradigm
    marks: Marks
    suffix_length: int  # of its lemmas

    @property
    def key(self) -> int:
        return _class_key(self.paradigm.name, self.marks)


def is_guessed(paradigm: Paradigm, marks: Marks) -> bool:
    """Whether the guesser proposes such words."""
    return bool(paradigm.prior) and marks in paradigm.tails


class Hypotheses:
    """`part` is the transducer that proposes them: `guesser` or `lexicon`.

    `only` names further parts, or that one, each with the only lemmas that it may propose.
    """

    def __init__(
        self,
        grammar: Grammar,
        compiled: CompiledGrammar,
        part: str,
        types: Types,
        only: Mapping[str, Set[str]] | None = None,
    ) -> None:
        self.compiled = compiled
        self.types = types
        collector = Collector(compiled.cascade(), compiled.transducers[part])
        for name, lemmas in {part: None, **(only or {})}.items():
            collector.transducer = compiled.transducers[name]
            if lemmas is not None:
                collector.lemmas = WeightTable(build_table(dict.fromkeys(map(text_key, lemmas), 1.0)))
            for number, (word, is_name) in enumerate(zip(types.words, types.is_name.tolist(), strict=True)):
                collector.add(number, word, *((Casing.CAPITAL, NAME) if is_name else (Casing.LOWER, COMMON)))
        self._readings = np.asarray(collector.readings)
        self._shares = np.asarray(compiled.readings.shares, np.float64)[self._readings]

        # Each entry is described by its first analysis.
        keys, firsts, entries = np.unique(collector.entry_keys, return_index=True, return_inverse=True)
        self.entry_keys, self.entry_count = keys, len(keys)
        self.letters = np.asarray(collector.letters)
        ends = np.asarray(collector.lemma_ends)
        self.lemma_starts, self.lemma_ends = np.append(0, ends)[firsts], ends[firsts]
        self.lemma_lengths: Numbers = self.lemma_ends - self.lemma_starts
        # What the tables alone give it.
        self.entry_weights: Weights = np.asarray(collector.weights)[firsts] / self._shares[firsts]
        readings = self._readings[firsts]
        kinds = np.asarray(compiled.readings.kinds)[readings]
        _, examples, self.entry_classes = np.unique(kinds, return_index=True, return_inverse=True)
        self.classes = [_word_class(grammar, compiled, reading) for reading in readings[examples].tolist()]

        pair_keys = np.asarray(collector.words, np.int64) * self.entry_count + entries
        pairs, self._analysis_pairs = np.unique(pair_keys, return_inverse=True)
        self.pair_types, self.pair_entries = np.divmod(pairs, max(self.entry_count, 1))
        self.pair_shares = _sums(self._analysis_pairs, self._shares, len(pairs))
        self.pair_tokens: Weights = types.tokens[self.pair_types]

    @cached_property
    def _text(self) -> str:
        return self.letters.tobytes().decode("utf-32-le")

    def lemmas(self, entries: Sequence[int] | Numbers) -> list[str]:
        spans = zip(self.lemma_starts[entries].tolist(), self.lemma_ends[entries].tolist(), strict=True)
        return [self._text[start:end] for start, end in spans]

    def by_entry(self, values: Weights) -> Weights:
        """The sum of a value over each entry's pairs."""
        return _sums(self.pair_entries, values, self.entry_count)

    def best_of_entry(self, values: Weights) -> Weights:
        best = np.zeros(self.entry_count)
        np.maximum.at(best, self.pair_entries, values)
        return best

    def by_type(self, values: Weights) -> Weights:
        """For each pair, the sum of a value over the pairs of its type."""
        return _sums(self.pair_types, values, len(self.types.words))[self.pair_types]

    def best_of_type(self, values: Weights) -> Weights:
        best = np.full(len(self.types.words), -np.inf)
        np.maximum.at(best, self.pair_types, values)
        return best[self.pair_types]

    def shared_out(self, weights: Weights) -> Weights:
        """The weights as shares of their types."""
        return np.asarray(weights / np.maximum(self.by_type(weights), 1e-300))

    def pair_tags(self) -> csr_array:
        """P(tag | pair), with the grammar's tags as columns."""
        tags = np.asarray(self.compiled.readings.tags)[self._readings]
        weights = self._shares / self.pair_shares[self._analysis_pairs]
        shape = len(self.pair_types), len(self.compiled.tags)
        return csr_array((weights, (self._analysis_pairs, tags)), shape)


def _word_class(grammar: Grammar, compiled: CompiledGrammar, reading: int) -> WordClass | None:
    """None for a listed word, which is no entry."""
    origin = compiled.origin(reading)
    if origin is None:
        return None
    paradigm = grammar.paradigms[origin.paradigm.lower()]
    return WordClass(paradigm, origin.marks, len(grammar.alphabet.spell(paradigm.lemma.suffix)))


def _sums(groups: Numbers, values: Weights, group_count: int) -> Weights:
    return np.bincount(groups, values, group_count).astype(np.float64)
