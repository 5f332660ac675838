"""The parts of a TnT that annotation teaches, with or without a grammar."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from morphfst import Analyzer
from morphfst.text.case import LetterCase
from morphfst.text.conllu import Sentences, TreebankWord
from taggers.decoding.emissions import Emissions, no_emissions
from taggers.lattice import Lattice
from taggers.model import Model
from taggers.models import inference
from taggers.models.counting import train_emissions
from taggers.models.estimation import frequent_words, train_factored
from taggers.models.lemma_training import train_lemmas
from taggers.models.mending_training import train_lexemes

NOVELTY_WITH_GRAMMAR = 1.5  # made-up tokens of each word: a grammar knows more than a suffix model does
FOLDS = 10
AMPLE_ANNOTATION = 20_000  # tagged words, from which they teach more than a grammar's guesses and raw text do


def word_model(
    analyzer: Analyzer | None,
    annotated: Sentences,
    counts: Sequence[Lattice] = (),
    listed: Sequence[TreebankWord] = (),
    verdicts: Sequence[Lattice] = (),
) -> Model:
    """A model that proposes candidates and finds lemmas, and knows nothing of context.

    The tokens of `counts` and `verdicts` add to those of the annotation, and the lemmas of `listed` to its
    lemmas.
    """
    emissions = _emissions(analyzer, annotated, counts, verdicts)
    lemmas = [(w.form, w.tag, w.lemma) for w in chain(*annotated, listed) if w.lemma and w.tag]
    lower = (analyzer.case if analyzer else LetterCase()).lower
    return Model(emissions.tags, analyzer, emissions, lemmas=train_lemmas(lemmas, lower) if lemmas else None)


def train_tnt(annotated: Sentences, analyzer: Analyzer | None = None) -> Model:
    """A quick tagger for training's own use: to judge annotation, or to tag the source side of a bitext."""
    gold = Lattice.annotated(annotated)
    transitions = train_factored([(gold, 1.0)], words=frequent_words(gold))
    return replace(word_model(analyzer, annotated), transitions=transitions)


def held_out_candidates(sentences: Sentences, model: Model) -> Lattice:
    """The candidates that each stretch of the text has when the emissions come from the rest of it.

    They show whatever is trained on them how uncertain the candidates of new text are.
    """
    if len(sentences) < 2:
        return inference.candidates(model, Lattice.annotated(sentences).text)
    cuts = np.linspace(0, len(sentences), min(FOLDS, len(sentences)) + 1).astype(int).tolist()
    folds = []
    for start, end in pairwise(cuts):
        emissions = _emissions(model.analyzer, [*sentences[:start], *sentences[end:]])
        held_out = Lattice.annotated(sentences[start:end]).text
        folds.append(inference.candidates(replace(model, emissions=emissions), held_out))
    return Lattice.joined(folds)


def _emissions(
    analyzer: Analyzer | None,
    annotated: Sentences,
    counts: Sequence[Lattice] = (),
    verdicts: Sequence[Lattice] = (),
) -> Emissions:
    gold = Lattice.annotated(annotated)
    lattice = Lattice.joined([gold, *counts]) if counts else gold
    if analyzer is None:
        return train_emissions(lattice, verdicts=verdicts)
    if tag_count(annotated) >= AMPLE_ANNOTATION:
        lemmas = {(word.lemma, word.tag) for word in chain(*annotated) if word.lemma and word.tag}
        return train_emissions(lattice, NOVELTY_WITH_GRAMMAR, sorted(lemmas), analyzer.case, verdicts)
    # The guesser knows endings better than a few sentences or a dictionary's forms can tell.
    contents = train_emissions(lattice, NOVELTY_WITH_GRAMMAR, (), analyzer.case, verdicts).contents
    contents |= {"suffixes": no_emissions().contents["suffixes"]}
    return Emissions(contents | {"mending": train_lexemes(annotated, analyzer)} if annotated else contents)


def tag_count(sentences: Sentences) -> int:
    """Of a sentence that was corrected in a workbook, only some words may have a tag."""
    return sum(word.tag is not None for word in chain(*sentences))
