"""Fitting the two numbers that turn posteriors into confidences."""

from dataclasses import replace

import numpy as np

from taggers import lattices
from taggers.lattice import ANY_TAG, Lattice
from taggers.matrices import Numbers, entry_rows
from taggers.model import Model

# New text is less like the training text than a held-out part of it is, so neither starts at 1.
TEMPERATURES = np.arange(1.5, 3.01, 0.1).round(1)
COVERAGES = np.arange(0.7, 0.9801, 0.005).round(3)
LEAST_WORDS = 500


def fit(model: Model, gold: Lattice) -> Model:
    """The model with the temperature and coverage that have the least squared error on the core tags of
    `gold`, which it must not have been trained on. Too few words change nothing."""
    tokens = np.flatnonzero(gold.sets != ANY_TAG)
    if len(tokens) < LEAST_WORDS:
        return model
    weighed = lattices.posteriors(model, lattices.candidates(model, gold.text))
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
