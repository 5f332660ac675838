"""How likely a lemma is in a paradigm before any form is seen: by the tables, and by the lemmas so far."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from morphfst.acquisition.collector import score_lemmas
from morphfst.acquisition.hypotheses import Numbers, Weights, WordClass
from morphfst.analysis.kinds import LETTER_ODDS, TABLE_TRUST
from morphfst.analysis.stem_training import Lemmas, train_stem_model
from morphfst.analysis.stems import StemModel
from morphfst.analysis.weights import class_key
from morphfst.grammar.reader import Grammar


def table_priors(grammar: Grammar, weights: Weights, lemma_lengths: Numbers) -> Weights:
    """From the weights that the guesser gives entries for their `prior` and `tails`."""
    total = sum(paradigm.prior for paradigm in grammar.word_paradigms) or 1.0
    return weights / total * LETTER_ODDS**lemma_lengths


def stem_model(
    grammar: Grammar, classes: Sequence[WordClass], teachers: Iterable[tuple[WordClass, str, float]]
) -> StemModel:
    """Trained on these lemmas, each as far as it is believed, and on those of lexicon.tsv."""
    spelling = grammar.alphabet.spelling
    lemmas: dict[int, dict[str, float]] = {word_class.key: {} for word_class in classes}
    known = {each.key: Lemmas(each.suffix_length, lemmas[each.key]) for each in classes}
    for word_class, lemma, belief in teachers:
        lemmas[word_class.key][lemma] = belief
    for entry in grammar.entries:
        lemmas.get(class_key(entry.paradigm.name, entry.marks), {})[spelling.small(entry.lemma)] = 1.0
    return StemModel.of(train_stem_model(known, spelling.letters))


def blended_priors(
    model: StemModel,
    class_keys: NDArray[np.uint64],
    letters: NDArray[np.int32],
    starts: Numbers,
    ends: Numbers,
    by_tables: Weights,
) -> Weights:
    """Each lemma is a run of `letters`. Where the model knows no lemma of a class, the tables decide."""
    learned = np.zeros(len(by_tables))
    score_lemmas(model, class_keys.data, letters.data, starts.data, ends.data, learned)
    return np.where(learned > 0, learned ** (1 - TABLE_TRUST) * by_tables**TABLE_TRUST, by_tables)
