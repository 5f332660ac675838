"""Training Wsabie: tokens and tags are embedded in one space, where a token lies near its tags.

PUBLISHED is the model of Buys & Botha (2016). DEFAULT keeps the joint embedding, but composes tags from their
traits and learns soft weights by a softmax.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from morphfst.tags import Tag
from taggers.features import layout, traits
from taggers.features.distributional import Vectors, cluster_words, train_vectors
from taggers.features.extraction import Features, searches
from taggers.lattice import ANY_TAG, Lattice, Text
from taggers.models.agreement import Pairs, agreeing_features
from taggers.models.context import Wsabie
from taggers.models.losses import Loss, RankLoss, SoftmaxLoss
from taggers.models.network import Network, WsabieSettings
from taggers.models.packing import FeatureVectors, pack_wsabie

__all__ = ["CONTEXT_ONLY", "DEFAULT", "PUBLISHED", "WsabieSettings", "train_wsabie"]

DEFAULT = WsabieSettings()
CONTEXT_ONLY = replace(
    DEFAULT, own_word=False, whole_tags=False, rate=0.02, dropout=0.5, passes=4, max_examples=600_000
)
PUBLISHED = WsabieSettings(
    published=True,
    dimension=50,
    rate=0.01,
    passes=25,
    max_examples=1_000_000,
    batch=64,
    batch_share=0.001,
    dropout=0,
    min_count=1,
)


def train_wsabie(
    lattice: Lattice,
    settings: WsabieSettings = DEFAULT,
    seed: int = 0,
    choices: Lattice | None = None,
    raw: Text | None = None,
    vectors: Vectors | None = None,
    base: Lattice | None = None,
    clusters: Mapping[str, int] | None = None,
) -> Wsabie:
    """Learns the tags of `lattice`; tokens that may have any tag are only context for the others.

    `choices` holds, for the same text, the P(tag | word) that the tagger will start from. The model then
    reads the candidates of the words around, and its scores are to be added to log P(tag | word),
    or to the `base` that context rules make of it.
    The published setting takes its clusters and vectors, unless they are given, from `raw`.
    """
    lattice.check_not_empty()
    seen = _traits_seen(lattice)
    base = (base or choices) if settings.own_word else None
    if not settings.whole_tags:
        lattice, base = lattice.coarsened(seen.syntactic), base and base.coarsened(seen.syntactic)
    clusters = clusters or {}
    if settings.published:
        clusters = clusters or cluster_words(raw or lattice.text)
        vectors = vectors or train_vectors(raw or lattice.text, seed=seed)
        choices = None
    slots = _slots(settings, lattice, with_choices=choices is not None)
    features = Features.of(
        choices or Lattice.unconstrained(lattice.text), slots, clusters, settings.min_count, seen
    )
    tags = sorted({*lattice.used_tags(), *(base.used_tags() if base else ())})
    random = np.random.default_rng(seed)
    loss = _loss(lattice.with_tags(tags), base, settings, random)
    network = Network(features, [_traits(tag, settings, seen) for tag in tags], settings, random)
    if vectors:
        network.read_vectors(vectors.rows(lattice.text.words), [slot.vector for slot in slots])
    network.train(np.flatnonzero(lattice.sets != ANY_TAG), loss)

    learnt = FeatureVectors(features.keys, features.slots, network.feature_vectors)
    learnt = learnt.strongest(features.counts, settings.max_features).with_clusters_as_words(clusters)
    if vectors:
        learnt = learnt.with_projected(vectors, network.vector_slots, network.projection)
    return pack_wsabie(learnt, searches(slots), network.traits, network.trait_vectors, seen)


def _traits_seen(lattice: Lattice) -> traits.Traits:
    """Beside the usual features, those that agree in this language; and the core cases that it has."""
    agreeing = dict.fromkeys([*traits.USUAL.agreeing, *agreeing_features(Pairs.of(lattice))])
    cases = {tag.get("Case") for tag in lattice.used_tags()}
    subject_case = "Erg" if "Erg" in cases and "Acc" not in cases else "Nom"
    return traits.Traits(tuple(agreeing), subject_case, "Abs" if "Abs" in cases else "Acc")


def _adposition_slot(lattice: Lattice) -> layout.Slot:
    """Postpositions follow a nominal, and mostly come before something else."""
    weights = lattice.token_weights()
    adpositions, nominals = (
        weights @ np.array([traits.ROLES.get(tag.upos) == role for tag in lattice.tags], np.float32)
        for role in (traits.ADPOSITION, traits.NOMINAL)
    )
    follow, precede = adpositions[1:] @ nominals[:-1], adpositions[:-1] @ nominals[1:]
    return layout.POSTPOSITION if follow > max(precede, 0.75 * adpositions.sum()) else layout.PREPOSITION


def _slots(settings: WsabieSettings, lattice: Lattice, with_choices: bool) -> list[layout.Slot]:
    slots = layout.PUBLISHED_WINDOW if settings.published else (layout.OWN_WORD, *layout.WINDOW)
    slots += (*layout.CLAUSE, _adposition_slot(lattice)) if with_choices else ()
    return [slot for slot in slots if slot.offset or settings.own_word]


def _loss(
    targets: Lattice, choices: Lattice | None, settings: WsabieSettings, random: np.random.Generator
) -> Loss:
    if settings.published:
        return RankLoss(targets, settings.margin, int(random.integers(1 << 48)))
    if not settings.own_word:
        return SoftmaxLoss(targets, None, np.log(targets.tag_counts()).astype(np.float32), settings.floor)
    even = np.zeros(len(targets.tags), np.float32)
    return SoftmaxLoss(targets, choices and choices.with_tags(targets.tags), even, settings.floor)


def _traits(tag: Tag, settings: WsabieSettings, seen: traits.Traits) -> list[str]:
    if settings.published:
        return [traits.whole(tag)]
    return seen.of(tag) if settings.whole_tags else seen.shared(tag)
