"""Learns from a little annotation where the grammar's analyses need mending; see `decoding/mending.py`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from morphfst import Analysis, Analyzer
from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences
from morphfst.text.spelling import continues_sentence
from taggers.decoding import mending
from taggers.decoding.emissions import Emissions
from taggers.decoding.lexemes import GUESSING, Lexeme, OddForm
from taggers.decoding.tagset import lexeme_class
from taggers.lattice import Lattice
from taggers.matrices import Numbers
from taggers.model import Model
from taggers.models import inference

CAUTION = 8.0  # the precision of the Gaussian prior on each bias
TEMPERATURE = 1.5  # the tagger is too sure of itself, and the biases must not be spent on that
LEAST_BIAS = 0.03
# A person who marks only mistakes does not show how often the tagger is right, so those teach no bias. The
# biases grow to their full size between these two shares of confirmations among the checked words.
NO_SAMPLE, FAIR_SAMPLE = 0.3, 0.6


class Example(NamedTuple):
    """An annotated word, with what the grammar makes of it."""

    token: int
    key: str
    lemma: str | None
    tag: Tag
    is_inside: bool
    analyses: list[Analysis]
    guesses: list[Analysis]


def train_lexemes(sentences: Sentences, analyzer: Analyzer) -> Contents:
    """A mending with no biases yet."""
    found: dict[tuple[str, str], list[Example]] = defaultdict(list)
    odd_forms: dict[tuple[str, str, Tag], float] = defaultdict(float)
    tokens = Counter(word.form for word in chain(*sentences))
    checked = Counter(word.form for word in chain(*sentences) if word.tag)

    def weight(example: Example) -> float:
        """A listed word that was corrected once and passed over ten times is mostly right as it is."""
        form = example.analyses[0].form
        return 1.0 if example.analyses[0].source in GUESSING else (checked[form] or 1) / (tokens[form] or 1)

    for each in _examples(sentences, analyzer):
        if reading := _reading(each, analyzer):
            found[reading.lemma, lexeme_class(reading.tag)].append(each)
        else:
            odd_forms[each.key, each.lemma or each.analyses[0].form, each.tag] += weight(each)
    lexemes = [
        Lexeme(
            lemma,
            kind,
            sum(map(weight, own)),
            sorted({each.key for each in own}),
            sorted({each.analyses[0].lemma for each in own} - {lemma}),
        )
        for (lemma, kind), own in found.items()
    ]
    odd = [OddForm(*reading, count) for reading, count in odd_forms.items()]
    return {"lexemes": lexemes, "odd_forms": odd, "biases": {}}


def with_biases(model: Model, sentences: Sentences) -> Model:
    """Learns how the annotation differs from what the model would make of it without knowing its words."""
    if not (model.analyzer and model.emissions and "mending" in model.emissions.contents):
        return model
    ignorant = replace(model, emissions=None)
    believed = inference.posteriors(
        ignorant, inference.candidates(ignorant, Lattice.annotated(sentences).text)
    )
    examples = list(_examples(sentences, model.analyzer))
    beliefs = [_beliefs(believed, each.token) for each in examples]
    confirmed = sum(
        max(shares, key=shares.__getitem__, default="") == mending.core_name(each.tag)
        for each, shares in zip(examples, beliefs, strict=True)
    )
    size = np.interp(confirmed / max(len(examples), 1), [NO_SAMPLE, FAIR_SAMPLE], [0, TEMPERATURE])
    biases: dict[str, dict[str, float]] = {}
    for (condition, outcome), bias in _fitted(examples, beliefs).items() if size else ():
        if abs(bias) >= LEAST_BIAS:
            biases.setdefault(condition, {})[outcome] = round(float(size * bias), 2)
    contents = model.emissions.contents
    return replace(
        model, emissions=Emissions(contents | {"mending": contents["mending"] | {"biases": biases}})
    )


def _examples(sentences: Sentences, analyzer: Analyzer) -> Iterator[Example]:
    """A word that only continues a token has its analyses from there, so it is left out."""
    guesser = mending.guesser_of(analyzer)
    places = ((words, place) for words in sentences for place in range(len(words)))
    for token, (words, place) in enumerate(places):
        form, lemma, tag = words[place][:3]
        if tag and not words[place].is_joined and any(map(str.isalpha, form)):
            is_inside = place > 0 and continues_sentence(words[place - 1].form)
            if analyses := analyzer.candidates(form, is_inside):
                guesses = guesser.candidates(form, is_inside)
                yield Example(token, analyzer.spelling.key(form), lemma, tag, is_inside, analyses, guesses)


def _reading(example: Example, analyzer: Analyzer) -> Analysis | None:
    """The analysis or guess that the annotation means. It may cite a listed word in a way of its own."""
    key, tag = analyzer.spelling.key, example.tag
    agreeing = [each for each in (*example.analyses, *example.guesses) if each.tag.core == tag.core]
    readings = [each for each in agreeing if not example.lemma or key(each.lemma) == key(example.lemma)]
    readings = readings or [each for each in agreeing if each.source not in GUESSING]
    return min(readings, key=lambda each: len(each.tag.features.items() ^ tag.features.items()), default=None)


def _beliefs(lattice: Lattice, token: int) -> dict[str, float]:
    """The probability of each core tag."""
    rows, beliefs = lattice.candidates, defaultdict[str, float](float)
    for item in range(rows.indptr[lattice.sets[token]], rows.indptr[lattice.sets[token] + 1]):
        beliefs[mending.core_name(lattice.tags[rows.indices[item]])] += float(rows.data[item])
    return beliefs


def _fitted(examples: list[Example], beliefs: list[dict[str, float]]) -> dict[tuple[str, str], float]:
    """A logistic regression over each word's core tags, which starts from the beliefs."""
    from scipy.optimize import minimize  # slow to import

    names = Numbers[tuple[str, str]]()
    columns: list[int] = []
    rows = []  # for each choice: where its features end, its example, its share, and whether it is right
    for number, (each, believed) in enumerate(zip(examples, beliefs, strict=True)):
        best, right, shares = each.analyses[0], mending.core_name(each.tag), defaultdict(float, believed)
        for guess in each.guesses if best.source in mending.OPEN_SOURCES else ():
            shares[mending.core_name(guess.tag)] += mending.HIDDEN_SHARE * guess.probability
        conditions = mending.conditions(each.key, best, each.is_inside)
        for core, share in shares.items() if right in shares else ():
            columns += [names[condition, core.partition(",")[0]] for condition in conditions]
            columns += [names[condition, core] for condition in mending.core_conditions(best)]
            rows.append((len(columns), number, share, core == right))
    if not rows:
        return {}
    ends, owners, priors, is_right = map(np.array, zip(*rows, strict=True))
    features = csr_array((np.ones(len(columns)), columns, np.append(0, ends)), (len(rows), len(names)))
    priors = (priors + inference.LEAST_POSTERIOR) ** (1 / TEMPERATURE)

    def loss(biases: np.ndarray) -> tuple[float, np.ndarray]:
        weights = priors * np.exp(features @ biases)
        shares = weights / np.bincount(owners, weights)[owners]
        slope = features.T @ (shares - is_right) + CAUTION * biases
        return CAUTION / 2 * biases @ biases - np.log(shares[is_right]).sum(), slope

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 50}).x
    return dict(zip(names, fitted.tolist(), strict=True))
