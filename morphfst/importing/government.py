"""Learns from raw text which cases an adposition governs, since few analyzers say.

`do` stands before `domu`, which may be a genitive or a locative, and before `miasta`, a genitive or a plural
nominative. The one case that explains all its neighbours is the genitive.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np

from morphfst.acquisition.hypotheses import Weights
from morphfst.analyzer import Analyzer
from morphfst.tags import split_features

ROUNDS = 30
NOISE = 0.05  # the likelihood, against chance, of a neighbour that has another case
LEAST_ODDS = 0.15  # that a word is an adposition; its homonyms may not have been weighed yet
CASE_TOKENS = 0.1  # added to each case, so that none is ruled out


def governed_cases(analyzer: Analyzer, sentences: Iterable[list[str]]) -> dict[str, dict[str, float]]:
    """For the lemma of each adposition with hidden cases, the share of each."""
    cases = sorted({case for tag in analyzer.tags if (case := tag.get("Case"))})

    @cache
    def described(word: str) -> tuple[str, Weights]:
        """The adposition that it may well be, if any, and the probability of each case."""
        adposition, odds, own = "", 0.0, np.zeros(len(cases))
        for analysis in analyzer.candidates(word):
            if analysis.upos == "ADP" and "Case" in split_features(analysis.tag.hidden):
                adposition, odds = adposition or analysis.lemma, odds + analysis.probability
            elif case := analysis.tag.get("Case"):
                own[cases.index(case)] += analysis.probability
        return adposition * (odds > LEAST_ODDS), own

    words: Counter[str] = Counter()
    sides: dict[str, tuple[Counter[str], Counter[str]]] = defaultdict(lambda: (Counter(), Counter()))
    for sentence in sentences:
        words.update(sentence)
        for first, second in pairwise(sentence):
            for side, (word, neighbour) in enumerate([(first, second), (second, first)]):
                if adposition := described(word)[0]:
                    sides[adposition][side][neighbour] += 1
    if not sides:
        return {}
    usual = np.sum([count * described(word)[1] for word, count in words.items()], axis=0) + CASE_TOKENS
    usual /= usual.sum()

    def fit(neighbours: Counter[str]) -> tuple[float, Weights]:
        """The log likelihood against chance, and the shares."""
        known = np.array([described(word)[1] for word in neighbours]).reshape(-1, len(cases))
        likelihoods = NOISE + (1 - NOISE) * (known / usual + (1 - known.sum(axis=1, keepdims=True)))
        counts, shares = np.array(list(neighbours.values()), float) * known.sum(axis=1), usual
        for _ in range(ROUNDS):
            shares = shares * ((counts / (likelihoods @ shares)) @ likelihoods) + CASE_TOKENS
            shares /= shares.sum()
        return float(counts @ np.log(likelihoods @ shares)), shares

    return {
        adposition: dict(zip(cases, max(map(fit, both), key=lambda side: side[0])[1].tolist(), strict=True))
        for adposition, both in sides.items()
    }
