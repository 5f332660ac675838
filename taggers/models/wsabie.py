"""Training Wsabie: tokens and tags are embedded in one space, where a token lies near its tags.

PUBLISHED is the model of Buys & Botha (2016). DEFAULT keeps the joint embedding, but composes tags from their
traits and learns soft weights by a softmax.
"""

from dataclasses import replace

import numpy as np

from morphfst.tags import Tag
from taggers.features import layout, traits
from taggers.features.distributional import Vectors, cluster_words, train_vectors
from taggers.features.extraction import Features, searches
from taggers.lattice import ANY_TAG, Lattice, Text
from taggers.models.context import Wsabie
from taggers.models.losses import Loss, RankLoss, SoftmaxLoss
from taggers.models.network import Network, Settings
from taggers.models.packing import FeatureVectors, pack_wsabie

__all__ = ["CONTEXT_ONLY", "DEFAULT", "PUBLISHED", "Settings", "train_wsabie"]

DEFAULT = Settings()
CONTEXT_ONLY = replace(DEFAULT, own_word=False, whole_tags=False, rate=0.02, dropout=0.5, passes=4)
PUBLISHED = Settings(
    published=True,
    dimension=50,
    rate=0.01,
    passes=25,
    max_examples=1_000_000,
    batch=64,
    dropout=0,
    min_count=1,
)


def train_wsabie(
    lattice: Lattice,
    settings: Settings = DEFAULT,
    seed: int = 0,
    choices: Lattice | None = None,
    raw: Text | None = None,
    vectors: Vectors | None = None,
) -> Wsabie:
    """Learns the tags of `lattice`; tokens that may have any tag are only context for the others.

    `choices` holds, for the same text, the P(tag | word) that the tagger will start from. The model then
    reads the candidates of the words around, and its scores are to be added to log P(tag | word).
    The published setting takes its clusters, and its vectors unless they are given, from `raw`.
    """
    lattice.check_not_empty()
    base = choices if settings.own_word else None
    if not settings.whole_tags:
        lattice, base = lattice.coarsened(traits.syntactic), base and base.coarsened(traits.syntactic)
    clusters: dict[str, int] = {}
    if settings.published:
        clusters = cluster_words(raw or lattice.text)
        vectors = vectors or train_vectors(raw or lattice.text, seed=seed)
        choices = None
    slots = _slots(settings, with_choices=choices is not None)
    features = Features.of(
        choices or Lattice.unconstrained(lattice.text), slots, clusters, settings.min_count
    )
    tags = sorted({*lattice.used_tags(), *(base.used_tags() if base else ())})
    random = np.random.default_rng(seed)
    loss = _loss(lattice.with_tags(tags), base, settings, random)
    network = Network(features, [_traits(tag, settings) for tag in tags], settings, random)
    if vectors:
        network.read_vectors(vectors.rows(lattice.text.words), [slot.vector for slot in slots])
    network.train(np.flatnonzero(lattice.sets != ANY_TAG), loss)

    learnt = FeatureVectors(features.keys, features.slots, network.feature_vectors)
    learnt = learnt.strongest(features.counts, settings.max_features).with_clusters_as_words(clusters)
    if vectors:
        learnt = learnt.with_projected(vectors, network.vector_slots, network.projection)
    return pack_wsabie(learnt, searches(slots), network.traits, network.trait_vectors)


def _slots(settings: Settings, with_choices: bool) -> list[layout.Slot]:
    slots = layout.PUBLISHED_WINDOW if settings.published else (layout.OWN_WORD, *layout.WINDOW)
    slots += layout.CLAUSE if with_choices else ()
    return [slot for slot in slots if slot.offset or settings.own_word]


def _loss(targets: Lattice, choices: Lattice | None, settings: Settings, random: np.random.Generator) -> Loss:
    if settings.published:
        return RankLoss(targets, settings.margin, int(random.integers(1 << 48)))
    if not settings.own_word:
        return SoftmaxLoss(targets, None, np.log(targets.tag_counts()).astype(np.float32), settings.floor)
    even = np.zeros(len(targets.tags), np.float32)
    return SoftmaxLoss(targets, choices and choices.with_tags(targets.tags), even, settings.floor)


def _traits(tag: Tag, settings: Settings) -> list[str]:
    if settings.published:
        return [traits.whole(tag)]
    return traits.traits(tag) if settings.whole_tags else traits.shared_traits(tag)
