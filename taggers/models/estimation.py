"""Training transitions on one or more weighted lattices.

Transitions score P(tag | history) / P(tag), because candidates come with P(tag | word). If those come from
an analyzer and the lattices from another language, P(tag) must be the analyzer's: pass it as `marginal`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from morphfst.errors import MorphError
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.lattice import Lattice
from taggers.matrices import Numbers, entry_rows, numbered
from taggers.models import factored, ngrams
from taggers.models.agreement import Pairs, dependent_fields
from taggers.models.factored import Factored
from taggers.models.ngrams import Keys, Weights
from taggers.models.trigrams import PLAIN, Classes, Trigrams, capital_class, view

WeightedLattices = Sequence[tuple[Lattice, float]]

CONFIDENCE = 3.0  # a weight stays near 0 until about this many tokens speak for it
CONFIDENCES = {factored.AGREEMENT: 0.5, factored.NORMALIZER: 1.0}
ROUNDS = 6
LEAST_WEIGHT = 0.08
MAX_WORDS, LEAST_WORD_COUNT = 100, 40  # of the words that get weights of their own


class Observed(NamedTuple):
    """Trigrams over symbols; symbol i, from 1, is `symbols[i - 1]`: a tag and a word class."""

    symbols: list[tuple[Tag, int]]
    trigrams: ngrams.Counts


def train_trigrams(
    sources: WeightedLattices,
    marginal: Mapping[Tag, float] | None = None,
    attributes: Collection[str] | None = None,
) -> Trigrams:
    """Brants' transitions, over whole tags or only their `attributes` (`POS` is one)."""
    observed, kept = _observe(sources, capital_class), sorted(attributes) if attributes else None
    return Trigrams(_train_classes(observed, kept, ngrams.deleted_interpolation, marginal))


def train_factored(
    sources: WeightedLattices, marginal: Mapping[Tag, float] | None = None, words: Collection[str] = ()
) -> Factored:
    """Each of the `words`, in lower case, gets weights of its own; see `frequent_words`."""
    word_classes = factored.word_classes(sorted(words))
    observed = _observe(sources, lambda form: word_classes.get(form.lower(), PLAIN))
    tags_alone = observed._replace(symbols=[(tag, PLAIN) for tag, _ in observed.symbols])
    contents = _train_classes(tags_alone, factored.CLASS_ATTRIBUTES, ngrams.witten_bell, marginal)
    contents["words"] = list(word_classes)
    contents |= _state_layout(observed)
    bare = Factored(contents | {"features": np.zeros(0, np.int64), "weights": np.zeros(0, np.float32)})
    states, numbers = np.unique([0, *(bare.state(*each) for each in observed.symbols)], return_inverse=True)
    pairs = np.zeros((len(states), len(states)))
    _, second, third, counts = observed.trigrams
    np.add.at(pairs, (numbers[second], numbers[third]), counts)
    fitted = _fit_pairs(bare, states, pairs, contents["unigram_scores"])
    if marginal:
        fitted += _fit_marginal(bare, states, pairs.sum(axis=0), marginal)
    features, weights = map(np.concatenate, zip(*fitted, strict=True))
    kept = np.abs(weights) >= LEAST_WEIGHT
    return Factored(contents | {"features": features[kept], "weights": weights[kept].astype(np.float32)})


def frequent_words(lattice: Lattice) -> list[str]:
    """Those that get transitions of their own, the commonest first."""
    commonest = lattice.text.lower_case_counts().most_common(MAX_WORDS)
    return [word for word, count in commonest if count >= LEAST_WORD_COUNT]


def _observe(sources: WeightedLattices, word_class: Callable[[str], int]) -> Observed:
    symbols = Numbers[tuple[Tag, int]]()
    parts = [
        ngrams.count_trigrams(_places(lattice, word_class, symbols), weight) for lattice, weight in sources
    ]
    if not any(len(part.counts) for part in parts):
        raise MorphError("there are no tagged sentences to learn from")
    return Observed(list(symbols), ngrams.joined(parts))


def _places(
    lattice: Lattice, word_class: Callable[[str], int], numbers: Numbers[tuple[Tag, int]]
) -> ngrams.Places:
    """The likely candidates of each token as symbols, with two edges before and after each sentence."""
    text, candidates = lattice.text, lattice.token_weights()
    likely = candidates.data >= ngrams.LEAST_WEIGHT
    tokens = entry_rows(candidates)[likely]
    word_classes = np.array([word_class(word) for word in text.words], np.int64)
    keys = word_classes[text.tokens[tokens]] << 32 | candidates.indices[likely]
    keys, rows = np.unique(keys, return_inverse=True)
    symbols = 1 + numbers.of((lattice.tags[key & 0xFFFFFFFF], key >> 32) for key in keys.tolist())
    sizes = np.bincount(tokens, minlength=len(text.tokens))
    edges = np.repeat(text.starts, 2)
    edge_items = np.concatenate([[0], np.cumsum(sizes)])[edges]
    return ngrams.Places(
        np.concatenate([[0], np.cumsum(np.insert(sizes, edges, 1))]),
        np.insert(symbols[rows].astype(np.int64), edge_items, 0),
        np.insert(candidates.data[likely].astype(np.float64), edge_items, 1.0),
    )


def _train_classes(
    observed: Observed,
    attributes: Sequence[str] | None,
    smoothing: ngrams.Smoothing,
    marginal: Mapping[Tag, float] | None,
) -> Contents:
    keys = [(view(tag, attributes), word_class) for tag, word_class in observed.symbols]
    numbers = {key: number for number, key in enumerate(sorted(set(keys)), 1)}
    contents: Contents = {"attributes": attributes, "classes": list(numbers)}
    trigrams = observed.trigrams.renamed(np.array([0, *(numbers[key] for key in keys)]))
    tables = ngrams.Tables(trigrams, len(numbers) + 1)
    priors = _class_marginal(Classes(contents), tables, marginal) if marginal else tables.unigrams
    return contents | ngrams.trigram_contents(tables, smoothing(tables), priors)


def _class_marginal(classes: Classes, tables: ngrams.Tables, marginal: Mapping[Tag, float]) -> Weights:
    """A view's share of the marginal is divided among its word classes as in the sources."""
    scale = tables.unigram_counts[1:].sum() / sum(marginal.values())
    expected = dict.fromkeys(classes.numbers, 0.0)
    for tag, weight in marginal.items():
        expected[classes.nearest_view(tag)] += scale * weight
    priors = np.array(tables.unigrams, np.float64)
    for name, numbers in classes.numbers.items():
        members = list(numbers.values())
        priors[members] *= (expected[name] + CONFIDENCE) / (tables.unigram_counts[members].sum() + CONFIDENCE)
    return priors


def _state_layout(observed: Observed) -> Contents:
    tags, symbol_tags = numbered(tag for tag, _ in observed.symbols)
    _, second, third, counts = observed.trigrams
    inside = (second > 0) & (third > 0)
    pairs = symbol_tags[second[inside] - 1], symbol_tags[third[inside] - 1]
    bigrams = coo_array((counts[inside], pairs), (len(tags), len(tags))).tocsr()
    return {
        "groups": sorted({view(tag, factored.GROUP_ATTRIBUTES) for tag in tags}),
        "cases": sorted({case for tag in tags if (case := tag.get("Case"))}),
        "fields": dependent_fields(Pairs(tags, bigrams)),
    }


def _fit_pairs(
    bare: Factored, states: Keys, pairs: Weights, unigram_scores: Weights
) -> list[tuple[Keys, Weights]]:
    """Weights that turn what the class bigrams expect of each pair of states into what was observed."""
    classes = (states & 0xFFFF).tolist()
    size = len(unigram_scores)
    scores = np.array([[bare.pair(previous, state) for state in range(size)] for previous in range(size)])
    expected = np.exp(scores - unigram_scores)[np.ix_(classes, classes)] * pairs.sum(axis=0)
    expected *= (pairs.sum(axis=1) / np.maximum(expected.sum(axis=1), 1e-9))[:, None]
    rows, columns = np.nonzero((pairs > 0) | (expected > 1e-3))
    templates = (*factored.PAIR_TEMPLATES, factored.NORMALIZER)
    return _fit(bare, templates, states[rows], states[columns], pairs[rows, columns], expected[rows, columns])


def _fit_marginal(
    bare: Factored, states: Keys, counts: Weights, marginal: Mapping[Tag, float]
) -> list[tuple[Keys, Weights]]:
    """Weights that turn the marginal's shares within each class into those of the sources."""
    both = np.concatenate([states, [bare.state(tag, PLAIN) for tag in marginal]]).astype(np.int64)
    observed = np.concatenate([counts, np.zeros(len(marginal))])
    expected = np.concatenate([np.zeros(len(counts)), list(marginal.values())])
    classes = both & 0xFFFF
    totals = np.bincount(classes, expected)[classes]
    expected *= np.bincount(classes, observed)[classes] / np.maximum(totals, 1e-12)
    shared = totals > 0
    return _fit(
        bare, factored.MARGINAL_TEMPLATES, both[shared], both[shared], observed[shared], expected[shared]
    )


def _fit(
    bare: Factored,
    templates: Sequence[int],
    previous: Keys,
    states: Keys,
    observed: Weights,
    expected: Weights,
) -> list[tuple[Keys, Weights]]:
    """Iterative scaling, a template at a time, under a gamma prior. Returns features with their weights."""
    fitted, owners = [], []
    for template in templates:
        keys = np.empty(len(states), np.int64)
        bare.list_features(template, previous.data, states.data, keys.data)
        features, rows = np.unique(keys, return_inverse=True)
        fitted.append((features, np.zeros(len(features))))
        owners.append(rows)
    for _ in range(ROUNDS):
        for template, (_, weights), rows in zip(templates, fitted, owners, strict=True):
            prior = CONFIDENCES.get(template, CONFIDENCE)
            step = (np.bincount(rows, observed) + prior) / (
                np.bincount(rows, expected) + prior * np.exp(weights)
            )
            weights += np.log(step)
            expected = expected * step[rows]
    return fitted
