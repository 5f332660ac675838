"""Training on annotated sentences, with or without a grammar."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from morphfst.tags import Tag
from morphfst.text.conllu import Word
from taggers import calibration, lattices
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.emissions import Emissions
from taggers.models.estimation import frequent_words, train_factored, train_trigrams
from taggers.models.lemmas import Lemmas, train_lemmas

if TYPE_CHECKING:
    from morphfst import Analyzer

Sentences = Sequence[Sequence[Word]]

NOVELTY, NOVELTY_WITH_GRAMMAR = 0.3, 1.5
FOLDS = 10
MAX_HELD_OUT = 1000  # sentences
REACH = 5  # how far ahead a hidden feature looks for the printed one that it governs


def with_hidden_features(sentences: Sentences, analyzer: "Analyzer | None") -> Sentences:
    """Brings the treebank's tags nearer to the grammar's, so that the two support each other.

    A tag gains the hidden features of the grammar's reading, such as a preposition's case. It also becomes
    that reading if the reading only says more, in a way that the treebank itself does elsewhere.
    """
    if analyzer is None:
        return sentences
    counts = Counter(word.tag for word in _words(sentences) if word.tag)
    usual = {pair for tag, count in counts.items() if count > 1 for pair in _marks(tag)}

    @cache
    def options(form: str, tag: Tag) -> list[Tag]:
        readings = [analysis.tag for analysis in analyzer.candidates(form, False)]
        tags = [reading for reading in readings if reading.printed == tag]
        tags = tags or [
            reading for reading in readings if _refines(reading, tag) and _marks(reading) <= usual
        ]
        tags = tags or [
            tag._replace(hidden=reading.hidden) for reading in readings if reading.core == tag.core
        ]
        return list(dict.fromkeys(tags)) or [tag]

    def completed(word: Word, following: Sequence[Word]) -> Word:
        tags = options(word.form, word.tag) if word.tag else [None]
        ahead = [other.tag.features.items() for other in following if other.tag] if len(tags) > 1 else []
        governing = (tag for features in ahead for tag in tags if tag and features & _hidden(tag))
        return word._replace(tag=next(governing, tags[0]))

    return [
        [completed(word, words[place : place + REACH]) for place, word in enumerate(words, 1)]
        for words in sentences
    ]


def _marks(tag: Tag) -> set[tuple[str, str, str]]:
    return {(tag.upos, name, value) for name, value in tag.features.items()}


def _refines(reading: Tag, tag: Tag) -> bool:
    """`Gender=Fem Aspect=Imp` refines `Gender=Fem,Neut`."""
    features = reading.features
    return reading.upos == tag.upos and all(
        features.get(name) in (values, *values.split(",")) for name, values in tag.features.items()
    )


def gold_lattice(sentences: Sentences) -> Lattice:
    text = Text.of([word.form for word in words] for words in sentences)
    return Lattice.gold(text, (word.tag for words in sentences for word in words))


def emissions_of(
    sentences: Sentences, analyzer: "Analyzer | None", counts: Lattice | None = None
) -> Emissions:
    """The tags are counted in `counts`, which is by default the sentences' own lattice."""
    counts = counts or gold_lattice(sentences)
    if analyzer is None:
        return train_emissions(counts, NOVELTY)
    lemmas = {(word.lemma, word.tag) for word in _words(sentences) if word.lemma and word.tag}
    return train_emissions(counts, NOVELTY_WITH_GRAMMAR, sorted(lemmas))


def lemmas_of(sentences: Sentences) -> Lemmas:
    return train_lemmas((w.form, w.tag, w.lemma) for w in _words(sentences) if w.lemma and w.tag)


def train_tnt(sentences: Sentences, analyzer: "Analyzer | None" = None, factored: bool = True) -> Model:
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
    text = gold_lattice(sentences).text
    if len(sentences) < 2:
        return lattices.candidates(model, text)
    cuts = np.linspace(0, len(sentences), min(FOLDS, len(sentences)) + 1).astype(int).tolist()
    folds = []
    for start, end in zip(cuts, cuts[1:], strict=False):
        emissions = emissions_of([*sentences[:start], *sentences[end:]], model.analyzer)
        folds.append(
            lattices.candidates(replace(model, emissions=emissions), gold_lattice(sentences[start:end]).text)
        )
    return Lattice.joined(folds)


def _words(sentences: Sentences) -> Iterable[Word]:
    return (word for words in sentences for word in words)


def _hidden(tag: Tag) -> set[tuple[str, str]]:
    return set(tag.attributes.items() - tag.features.items())
