"""Training on annotated sentences, with or without a grammar."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from morphfst import Analyzer
from morphfst.text.conllu import Word
from taggers import calibration, lattices
from taggers.decoding.emissions import Emissions
from taggers.decoding.lemmas import Lemmas
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.estimation import frequent_words, train_factored, train_trigrams
from taggers.models.lemma_training import train_lemmas

Sentences = Sequence[Sequence[Word]]

NOVELTY, NOVELTY_WITH_GRAMMAR = 0.3, 1.5
FOLDS = 10
MAX_HELD_OUT = 1000  # sentences


def gold_lattice(sentences: Sentences) -> Lattice:
    text = Text.of([word.form for word in words] for words in sentences)
    return Lattice.gold(text, (word.tag for words in sentences for word in words))


def emissions_of(sentences: Sentences, analyzer: Analyzer | None, counts: Lattice | None = None) -> Emissions:
    """The tags are counted in `counts`, which is by default the sentences' own lattice."""
    counts = counts or gold_lattice(sentences)
    if analyzer is None:
        return train_emissions(counts, NOVELTY)
    lemmas = {(word.lemma, word.tag) for word in _words(sentences) if word.lemma and word.tag}
    return train_emissions(counts, NOVELTY_WITH_GRAMMAR, sorted(lemmas))


def lemmas_of(sentences: Sentences) -> Lemmas:
    return train_lemmas((w.form, w.tag, w.lemma) for w in _words(sentences) if w.lemma and w.tag)


def train_tnt(sentences: Sentences, analyzer: Analyzer | None = None, factored: bool = True) -> Model:
    """With `factored` false, the transitions are Brants' own."""
    gold = gold_lattice(sentences)
    sources = [(gold, 1.0)]
    return Model(
        gold.tags,
        analyzer,
        emissions_of(sentences, analyzer),
        train_factored(sources, words=frequent_words(gold)) if factored else train_trigrams(sources),
        lemmas=lemmas_of(sentences),
    )


def calibrated(model: Model, sentences: Sentences) -> Model:
    """Takes the calibration of a TnT that is trained on the first sentences and tried on the last."""
    cut = max(len(sentences) * 4 // 5, len(sentences) - MAX_HELD_OUT)
    if not any(word.tag for word in _words(sentences[:cut])):
        return model
    trial = calibration.fit(train_tnt(sentences[:cut], model.analyzer), gold_lattice(sentences[cut:]))
    return replace(model, temperature=trial.temperature, coverage=trial.coverage)


def held_out_candidates(sentences: Sentences, model: Model) -> Lattice:
    """The candidates that each stretch of the text has when the emissions come from the rest of it.

    They show whatever is trained on them how uncertain the candidates of new text are.
    """
    if len(sentences) < 2:
        return lattices.candidates(model, gold_lattice(sentences).text)
    cuts = np.linspace(0, len(sentences), min(FOLDS, len(sentences)) + 1).astype(int).tolist()
    folds = []
    for start, end in pairwise(cuts):
        emissions = emissions_of([*sentences[:start], *sentences[end:]], model.analyzer)
        held_out = gold_lattice(sentences[start:end]).text
        folds.append(lattices.candidates(replace(model, emissions=emissions), held_out))
    return Lattice.joined(folds)


def _words(sentences: Sentences) -> Iterable[Word]:
    return (word for words in sentences for word in words)
