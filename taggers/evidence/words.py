"""Evidence about single words, out of context: annotation, dictionaries and cognates, joined as emissions.

A dictionary or a cognate counts as a few annotated tokens of its word.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.conllu import Word
from taggers import supervised
from taggers.decoding.emissions import Emissions, no_emissions
from taggers.evidence.dictionary import Dictionary, Entry, tag_weights
from taggers.lattice import Lattice, Text
from taggers.matrices import entry_rows
from taggers.model import Model

DICTIONARY_TOKENS = 6.0
COGNATE_TOKENS = 0.5


def word_model(
    analyzer: Analyzer | None,
    annotated: supervised.Sentences,
    entries: Sequence[Entry] = (),
    cognates: Dictionary | None = None,
) -> Model:
    """A model that proposes candidates and finds lemmas, and knows nothing of context."""
    counts = dict(_cognate_counts(analyzer, cognates)) if analyzer and cognates else {}
    counts |= _dictionary_counts(analyzer, tag_weights(entries))
    if not annotated and not counts:
        return Model([], analyzer)
    gold = supervised.gold_lattice(annotated)
    lattice = Lattice.joined([gold, _counted(counts)]) if counts else gold
    listed = [*annotated, [Word(entry.form, entry.lemma, entry.tag) for entry in entries]]
    emissions = supervised.emissions_of(annotated, analyzer, lattice)
    if analyzer and not annotated:  # the guesser knows endings better than a dictionary's forms can tell
        emissions = Emissions(emissions.contents | {"suffixes": no_emissions().contents["suffixes"]})
    has_lemmas = any(word.lemma for words in listed for word in words)
    return Model(
        lattice.tags, analyzer, emissions, lemmas=supervised.lemmas_of(listed) if has_lemmas else None
    )


def _dictionary_counts(analyzer: Analyzer | None, dictionary: Dictionary) -> dict[str, dict[Tag, float]]:
    """A dictionary's tag favours the grammar's readings that agree with it. It stands for itself where none
    does and the grammar does not list the word."""
    counts = {}
    for form, tags in dictionary.items():
        weights = _agreeing(analyzer, form, tags, keeps_others=not (analyzer and _is_listed(analyzer, form)))
        if weights:
            counts[form] = _scaled(weights, DICTIONARY_TOKENS)
    return counts


def _cognate_counts(analyzer: Analyzer, cognates: Dictionary) -> Iterable[tuple[str, dict[Tag, float]]]:
    """Only for words that no person has listed, since a false friend must not overrule the linguist."""
    for form, tags in cognates.items():
        if _is_listed(analyzer, form):
            continue
        if weights := _agreeing(analyzer, form, tags, keeps_others=False):
            yield form, _scaled(weights, COGNATE_TOKENS)


def _is_listed(analyzer: Analyzer, form: str) -> bool:
    return analyzer.analyze(form)[0].source not in ("acquired", "guesser", "shape", "none")


def _agreeing(
    analyzer: Analyzer | None, form: str, tags: Mapping[Tag, float], keeps_others: bool
) -> dict[Tag, float]:
    analyses = analyzer.candidates(form) if analyzer else []
    weights: dict[Tag, float] = {}
    for tag, weight in tags.items():
        agreeing = [analysis for analysis in analyses if _agree(analysis.tag, tag)]
        for analysis in agreeing:
            weights[analysis.tag] = weights.get(analysis.tag, 0) + weight * analysis.probability**0.5
        if keeps_others and not agreeing:
            weights[tag] = weights.get(tag, 0) + weight
    return weights


def _agree(first: Tag, second: Tag) -> bool:
    """The same part of speech, and no feature that both have and that differs."""
    theirs = second.features
    return first.upos == second.upos and all(
        not set(value.split(",")).isdisjoint(theirs.get(name, value).split(","))
        for name, value in first.features.items()
    )


def _scaled(weights: Mapping[Tag, float], total: float) -> dict[Tag, float]:
    factor = total / sum(weights.values())
    return {tag: weight * factor for tag, weight in weights.items()}


def _counted(counts: Mapping[str, Mapping[Tag, float]]) -> Lattice:
    """A lattice with one token of each word, whose weights are counts and not shares."""
    text = Text.of([counts])
    lattice = Lattice.of(text, text.tokens, list(counts.values()))
    totals = np.array([0, *(sum(tags.values()) for tags in counts.values())], np.float32)
    candidates = lattice.candidates.copy()
    candidates.data *= totals[entry_rows(candidates)]
    return replace(lattice, candidates=candidates)
