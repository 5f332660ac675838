"""Fitting the two numbers that turn posteriors into confidences."""

from dataclasses import replace

import numpy as np

from taggers.evidence.draft import Draft
from taggers.lattice import ANY_TAG, Lattice
from taggers.matrices import Numbers, entry_rows
from taggers.model import Model
from taggers.models import inference
from taggers.models.tnt import train_tnt

# New text is less like the training text than a held-out part of it is, so neither starts at 1.
TEMPERATURES = np.arange(1.5, 3.01, 0.1).round(1)
COVERAGES = np.arange(0.7, 0.9801, 0.005).round(3)
LEAST_WORDS = 500
MAX_HELD_OUT = 1000  # sentences
USUAL_TEMPERATURE, USUAL_COVERAGE = 1.8, 0.96  # with too little annotation to fit them: those of transfer


def calibrated(model: Model, draft: Draft) -> Model:
    """Takes the calibration of a TnT that learns the first annotated sentences and is tried on the last."""
    sentences = draft.annotated
    cut = max(len(sentences) * 4 // 5, len(sentences) - MAX_HELD_OUT)
    gold = Lattice.annotated(sentences[cut:])
    if np.count_nonzero(gold.sets) < LEAST_WORDS or not Lattice.annotated(sentences[:cut]).tags:
        return replace(model, temperature=USUAL_TEMPERATURE, coverage=USUAL_COVERAGE)
    trial = fitted(train_tnt(sentences[:cut], model.analyzer), gold)
    return replace(model, temperature=trial.temperature, coverage=trial.coverage)


def fitted(model: Model, gold: Lattice) -> Model:
    """The model with the temperature and coverage that have the least squared error on the core tags of
    `gold`, which it must not have been trained on."""
    tokens = np.flatnonzero(gold.sets != ANY_TAG)
    weighed = inference.posteriors(model, inference.candidates(model, gold.text))
    cores = Numbers[object]()
    weighed_cores, gold_cores = (cores.of(tag.core for tag in each.tags) for each in (weighed, gold))
    rows = weighed.token_weights(tokens)
    owners = entry_rows(rows)
    chosen = weighed_cores[rows.argmax(axis=1)]
    is_right = chosen == gold_cores[gold.token_weights(tokens).argmax(axis=1)]
    agrees = weighed_cores[rows.indices] == chosen[owners]
    trials = []
    for temperature in TEMPERATURES.tolist():
        weights = rows.data ** (1 / temperature)
        shares = np.bincount(owners, weights * agrees) / np.bincount(owners, weights)
        for coverage in COVERAGES.tolist():
            trials.append((np.mean((coverage * shares - is_right) ** 2), temperature, coverage))
    _, temperature, coverage = min(trials)
    return replace(model, temperature=temperature, coverage=coverage)
