"""Giving a model its scorer of the wider context: Wsabie, or the feature-HMM's emissions."""

from dataclasses import replace

import numpy as np

from morphfst.text.conllu import Sentences
from taggers.features.distributional import Vectors
from taggers.lattice import ANY_TAG, SURE, Lattice, Text
from taggers.model import Model
from taggers.models.inference import with_rules
from taggers.models.tnt import held_out_candidates
from taggers.models.wsabie import CONTEXT_ONLY, DEFAULT, PUBLISHED, train_wsabie

# Beside transitions, which know some of the same things, Wsabie's scores count for less than 1.
SUPERVISED_WEIGHT = 0.5
SELF_TAUGHT_WEIGHT = 0.4  # it has also learnt their mistakes
PROJECTED_WEIGHT = 0.3  # both have learnt the same noise
ON_PROJECTED = replace(DEFAULT, max_examples=600_000)
BESIDE_TRANSITIONS = replace(DEFAULT, passes=4)


def with_supervised_context(
    model: Model, sentences: Sentences, seed: int = 0, vectors: Vectors | None = None
) -> Model:
    """Adds a context model that has learnt to correct the candidates which the emissions give to new text."""
    gold, choices = Lattice.annotated(sentences), held_out_candidates(sentences, model)
    settings = BESIDE_TRANSITIONS if model.transitions else DEFAULT
    context = train_wsabie(gold, settings, seed, choices, vectors=vectors, base=with_rules(model, choices))
    return replace(model, context=context, context_weight=SUPERVISED_WEIGHT if model.transitions else 1.0)


def with_taught_context(
    model: Model, choices: Lattice, targets: Lattice, seed: int = 0, vectors: Vectors | None = None
) -> Model:
    """Adds a context model that learns what evidence about single tokens has added to the `choices`."""
    context = train_wsabie(targets, DEFAULT, seed, choices, vectors=vectors, base=with_rules(model, choices))
    return replace(model, context=context, context_weight=SELF_TAUGHT_WEIGHT if model.transitions else 1.0)


def with_projected_context(
    model: Model, choices: Lattice, targets: Lattice, seed: int = 0, vectors: Vectors | None = None
) -> Model:
    """Adds a context model that learns from the noisy tags that translations alone give."""
    context = train_wsabie(targets, ON_PROJECTED, seed, choices, vectors=vectors)
    return replace(model, context=context, context_weight=PROJECTED_WEIGHT if model.transitions else 1.0)


def with_self_trained_context(
    model: Model, choices: Lattice, posteriors: Lattice, seed: int = 0, vectors: Vectors | None = None
) -> Model:
    """Adds a context model that learns from the tokens of raw text of which the model is sure.

    `choices` are the model's candidates for that text. The context model does not see the word itself, so
    what unambiguous words teach it about a context is new evidence for the ambiguous ones.
    """
    is_sure = posteriors.candidates.max(axis=1).toarray() >= SURE
    sure = replace(posteriors, sets=np.where(is_sure[posteriors.sets], posteriors.sets, ANY_TAG))
    context = train_wsabie(
        sure if sure.sets.any() else posteriors, CONTEXT_ONLY, seed, choices, vectors=vectors
    )
    return replace(model, context=context, context_weight=SELF_TAUGHT_WEIGHT if model.transitions else 1.0)


def wsabie_model(
    lattice: Lattice, published: bool, seed: int = 0, raw: Text | None = None, vectors: Vectors | None = None
) -> Model:
    """Wsabie alone, choosing among all tags."""
    context = train_wsabie(lattice, PUBLISHED if published else DEFAULT, seed, raw=raw, vectors=vectors)
    return Model(lattice.used_tags(), context=context)


def hmm_model(lattice: Lattice, raw: Text | None = None) -> Model:
    """The feature-HMM alone. Its word clusters come from `raw`, or else from the lattice's text."""
    from taggers.models.hmm import train_hmm  # scipy.optimize is slow to import

    hmm = train_hmm(lattice, raw)
    return Model(hmm.tags, transitions=hmm.transitions, context=hmm.emissions)
