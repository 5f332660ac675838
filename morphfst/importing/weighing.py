"""Learns from raw text how frequent an imported analyzer's lemmas and tags are.

An analysis weighs its lemma's frequency times its tag's share among that lemma's tags, and expectation
maximization finds both. So `mam` goes to the verb, whose other forms are all over the text, and not to the
noun `mama`, whose other forms are few.

No adjective may tell the vocative from the nominative. So at first a share is a product with one factor for
each feature, and the nouns that do tell them apart show which is rare.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from morphfst.acquisition.acquire import UNSEEN_TOKENS
from morphfst.acquisition.hypotheses import Hypotheses, Numbers, Weights
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.hits import Hits
from morphfst.limits import MAX_ANALYSES
from morphfst.tags import Tag

ROUNDS = 15  # with shares that are products, and as many again with free ones
TAG_TOKENS = 2.0  # that the product counts as, beside what is seen of a tag
FULL_SAY = 30  # tokens; a more frequent lemma says no more about the shares of tags


class Lexeme(NamedTuple):
    """A lemma with one part of speech, and its forms, each with the number of its tag."""

    lemma: str
    upos: str
    forms: list[str]
    tags: "array[int]"


class Frequencies(NamedTuple):
    shares: Weights  # of each tag; those of an average lemma add up to 1
    tokens: Weights  # of each lexeme
    totals: Weights  # of the shares of each lexeme's tags


def lexemes_of(hypotheses: Hypotheses) -> list[Lexeme]:
    """One for each entry, with all the forms that the analyzer gives it."""
    compiled, pair_tags = hypotheses.compiled, hypotheses.pair_tags()
    first_tags = np.zeros(hypotheses.entry_count, np.int64)
    first_tags[hypotheses.pair_entries] = pair_tags.indices[pair_tags.indptr[:-1]]
    generator, hits = compiled.generator("lexicon"), Hits(MAX_ANALYSES)
    tags = list(compiled.contents["readings"]["tags"])
    parts_of_speech = [compiled.tags[tag].upos for tag in tags]
    lexemes = []
    for lemma, tag in zip(hypotheses.lemmas(np.arange(len(first_tags))), first_tags.tolist(), strict=True):
        hits.clear()
        hits.read(lemma, lemma)
        generator.look_up(hits)
        upos = compiled.tags[tag].upos
        found = [hit for hit in hits.found() if parts_of_speech[hit[1]] == upos]
        lexemes.append(
            Lexeme(lemma, upos, [hit[0] for hit in found], array("i", [tags[h[1]] for h in found]))
        )
    return lexemes


def estimate(hypotheses: Hypotheses, lexemes: list[Lexeme]) -> Frequencies:
    """`lexemes` are those of the hypotheses' entries."""
    compiled = hypotheses.compiled
    pairs, tags = hypotheses.pair_tags().nonzero()
    types, entries = hypotheses.pair_types[pairs], hypotheses.pair_entries[pairs]
    has_tag = _incidence(lexemes, entries, tags.astype(np.int64), compiled)
    columns = _feature_columns(compiled.tags)
    size = len(compiled.tags)
    shares, prior, tokens = np.ones(size), np.ones(size), np.ones(len(lexemes))
    for step in range(2 * ROUNDS):
        totals = has_tag @ shares
        weights = ((tokens + UNSEEN_TOKENS) / totals)[entries] * shares[tags]
        credits = hypotheses.types.tokens[types] * weights / np.bincount(types, weights)[types]
        tokens = np.bincount(entries, credits, len(lexemes)).astype(np.float64)
        say = np.minimum(tokens, FULL_SAY)
        seen = np.bincount(tags, credits * (say / np.maximum(tokens, 1e-300))[entries], size)
        if step < ROUNDS:
            for values in columns:
                expected = shares * (has_tag.T @ (say / (has_tag @ shares)))
                ratios = (np.bincount(values, seen) + TAG_TOKENS) / (
                    np.bincount(values, expected) + TAG_TOKENS
                )
                prior = shares = shares * ratios[values]
        else:
            shares = (seen + TAG_TOKENS) / (has_tag.T @ (say / totals) + TAG_TOKENS / prior)
    parts_of_speech = np.unique([tag.upos for tag in compiled.tags], return_inverse=True)[1]
    entry_parts = np.zeros(len(lexemes), np.int64)
    entry_parts[entries] = parts_of_speech[tags]
    sums, counts = (np.bincount(entry_parts, each, size) for each in (has_tag @ shares, None))
    largest = np.zeros(size)
    np.maximum.at(largest, parts_of_speech, shares)
    shares /= np.where(counts, sums / np.maximum(counts, 1), largest)[parts_of_speech]
    return Frequencies(shares, tokens, has_tag @ shares)


def _feature_columns(tags: Sequence[Tag]) -> list[Numbers]:
    """For each printed feature, the number of each tag's value."""
    names = sorted({name for tag in tags for name in tag.features})
    return [np.unique([tag.features.get(name, "") for tag in tags], return_inverse=True)[1] for name in names]


def _incidence(
    lexemes: list[Lexeme], entries: Numbers, tags: Numbers, compiled: CompiledGrammar
) -> csr_array:
    """How many forms each lexeme has with each tag. The text's own count too, since a long table is cut.

    Each form gets the tag's whole share. Counted once, the instrumental of Russian `новой` and `новою` would
    gain from the rare form in every round, until it had taken the frequent one from the genitive.
    """
    rows = np.repeat(np.arange(len(lexemes)), [len(lexeme.tags) for lexeme in lexemes])
    columns = np.concatenate([lexeme.tags for lexeme in lexemes])
    shape = len(lexemes), len(compiled.tags)
    attested = csr_array((np.ones(len(tags)), (entries, tags)), shape)
    attested.data[:] = 1
    return csr_array((np.ones(len(columns)), (rows, columns)), shape).maximum(attested)
