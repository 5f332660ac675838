"""Shares a word among its parts of speech by its neighbours, where its other forms cannot tell.

Russian `с` is a preposition and a rare particle. Neither inflects, so both explain the word equally well. But
it stands where the words that can only be prepositions stand.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from morphfst.analysis.weights import mix, text_key
from morphfst.analyzer import Analyzer
from morphfst.importing.lexicon import category
from morphfst.tags import CLOSED_CLASSES

ROUNDS = 6  # few, so that neighbours who say little leave the word with the commoner class
SURE = 0.9  # the share of one part of speech in a word that serves as a model of it
LEAST_TOKENS = 20  # of a word that is to be judged
PAIR_TOKENS = 1.0  # added to each pair of classes, so that a rare one says nothing
DOUBT = 0.1  # the share that all of a word's classes have at the start, and that the outcome keeps of them
UNINFLECTED = (*CLOSED_CLASSES, "ADV", "INTJ", "PUNCT", "SYM", "X")


def homonym_factors(analyzer: Analyzer, sentences: Sequence[list[str]]) -> dict[int, float]:
    """What to multiply the weights of lemmas by, under their keys."""
    counts = Counter(word for words in sentences for word in words)
    numbers = {word: number for number, word in enumerate(counts)}
    text = np.array([numbers[word] for words in sentences for word in words], np.int64)
    analyses = [analyzer.candidates(word) for word in counts]
    classes: dict[tuple[str, str | None], int] = {}
    cells = [
        (each.probability, word, classes.setdefault((each.upos, each.tag.get("Case")), len(classes)))
        for word, own in enumerate(analyses)
        for each in own
    ]
    probabilities, rows, columns = zip(*cells, strict=True)
    priors = csr_array((probabilities, (rows, columns)), (len(counts), len(classes))).toarray()
    parts = np.array([upos for upos, _ in classes])
    is_sure = (priors @ (parts[:, None] == parts)).max(axis=1) >= SURE
    tokens = np.array(list(counts.values()))
    following = csr_array((np.ones(len(text) - 1), (text[:-1], text[1:])), (len(counts), len(counts)))

    models = priors * is_sure[:, None]
    pairs = models.T @ (following @ models)
    by_chance = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / max(pairs.sum(), 1)
    ratios = (pairs + PAIR_TOKENS) / (by_chance + PAIR_TOKENS)
    unknown = 1 - priors.sum(axis=1, keepdims=True)
    after, before = priors @ ratios + unknown, priors @ ratios.T + unknown  # each class's odds beside a word
    sizes = (tokens @ models + 1) @ (parts[:, None] == parts)  # of each class's part of speech

    factors: dict[int, float] = {}
    for word in np.argsort(tokens, kind="stable").tolist():  # a lemma's commonest word has the last say
        own = analyses[word]
        kinds = sorted({each.upos for each in own})
        if tokens[word] < LEAST_TOKENS or len(set(kinds).intersection(UNINFLECTED)) < 2:
            continue
        is_part = parts[:, None] == np.array(kinds)
        old = priors[word] @ is_part
        places = np.flatnonzero(text[1:-1] == word)
        within = priors[word][:, None] * is_part / old
        likelihoods = (after[text[places]] * before[text[places + 2]]) @ within
        usual = (sizes[:, None] * is_part).max(axis=0) * (np.isin(kinds, UNINFLECTED) + old)
        shares = usual = usual / usual.sum()
        for _ in range(ROUNDS):
            shares = shares * (likelihoods / (likelihoods @ shares)[:, None]).mean(axis=0)
        shares = (1 - DOUBT) * shares + DOUBT * usual
        changes = dict(zip(kinds, (shares / old).tolist(), strict=True))
        top = changes[kinds[int(old.argmax())]]  # its lemma may have other forms, and so keeps its weight
        for each in own:
            if each.upos in UNINFLECTED and not each.form[0].isupper():
                factors[mix(text_key(each.lemma), category(each.tag))] = changes[each.upos] / top
    return factors
