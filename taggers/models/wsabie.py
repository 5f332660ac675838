"""Training Wsabie: tokens and tags are embedded in one space, where a token lies near its tags.

PUBLISHED is the model of Buys & Botha (2016). DEFAULT keeps the joint embedding, but composes tags from their
traits and learns soft weights by a softmax.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.progress import progress
from morphfst.tags import Tag
from taggers.decoding.trellis import Trellis
from taggers.features import layout, traits
from taggers.features.distributional import Vectors, cluster_words, train_vectors
from taggers.features.extraction import Features, Types, candidate_set, searches, trait_matrix
from taggers.lattice import ANY_TAG, Lattice, Text, normalized
from taggers.models.context import Wsabie
from taggers.models.descent import Embedding
from taggers.models.losses import Matrix, RankLoss, SoftmaxLoss, check_not_empty, row_arrays, softmax
from taggers.models.packing import FeatureVectors, pack_wsabie


@dataclass(frozen=True)
class Settings:
    published: bool = False  # the paper's features, loss and descent
    own_word: bool = True  # if not, scores are log P(tag | context) / P(tag)
    whole_tags: bool = True  # if not, only the part of a tag that context can tell is learnt
    dimension: int = 48
    rate: float = 0.02
    passes: int = 10
    max_examples: int = 1_500_000  # over all passes
    batch: int = 256
    margin: float = 0.1
    dropout: float = 0.3  # the share of a token's features that each step hides
    floor: float = 1e-3  # the probability, while training, of a tag that is not among the choices
    min_count: int = 2
    max_features: int = 60_000


DEFAULT = Settings()
CONTEXT_ONLY = replace(DEFAULT, own_word=False, whole_tags=False, dropout=0.5, passes=4)
PUBLISHED = Settings(
    published=True,
    dimension=50,
    rate=0.01,
    passes=25,
    max_examples=5_000_000,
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
    check_not_empty(lattice)
    base = choices if settings.own_word else None
    if not settings.whole_tags:
        lattice, base = _coarse(lattice), base and _coarse(base)
    examples = np.flatnonzero(lattice.sets != ANY_TAG)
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
    network = _Network(features, tags, settings, random)
    if vectors:
        network.read_vectors(vectors.rows(lattice.text.words), [slot.vector for slot in slots])
    order = np.concatenate([random.permutation(examples) for _ in range(_passes(settings, len(examples)))])
    for start in progress(
        range(0, min(len(order), settings.max_examples), settings.batch), "Wsabie", "batch"
    ):
        network.learn(order[start : start + settings.batch], loss)

    learnt = FeatureVectors(features.keys, features.slots, network.feature_vectors)
    learnt = learnt.strongest(features.counts, settings.max_features).with_clusters_as_words(clusters)
    if vectors:
        learnt = learnt.with_projected(vectors, network.vector_slots, network.projection)
    return pack_wsabie(learnt, searches(slots), network.traits, network.trait_vectors)


def predict(
    model: Wsabie, text: Text, tags: list[Tag], choices: Lattice | None = None, best: int = 8
) -> Lattice:
    """Each token's `best` tags with their posteriors, among its choices or else among all of `tags`."""
    choices = (choices or Lattice.unconstrained(text)).with_tags(tags)
    types, scorer, trellis = Types.of(choices), model.scorer(), Trellis()
    for tag in tags:
        scorer.add_tag(tag)
    for word, row in zip(types.words.tolist(), types.sets.tolist(), strict=True):
        scorer.add_word(text.words[word], *candidate_set(choices, row))
    best = min(best, len(tags))
    columns, weights = (
        np.zeros((len(text.tokens), best), np.int32),
        np.zeros((len(text.tokens), best), np.float32),
    )
    for start, end in zip(text.starts[:-1].tolist(), text.starts[1:].tolist(), strict=True):
        trellis.clear()
        for word in types.tokens[start:end].tolist():
            trellis.add_token(word, len(tags))
        sets = choices.sets[start:end]
        scores = np.asarray(trellis.scores)[: len(sets) * len(tags)].reshape(len(sets), len(tags))
        np.asarray(trellis.tags)[: scores.size].reshape(scores.shape)[:] = np.arange(len(tags))
        scores[:] = 0
        if sets.any():
            scores[:] = np.log(choices.candidates[sets].toarray() + (sets == ANY_TAG)[:, None] + 1e-37)
        scorer.score(trellis, 1.0)
        columns[start:end] = np.argpartition(-scores, best - 1, axis=1)[:, :best]
        weights[start:end] = np.take_along_axis(softmax(scores), columns[start:end], axis=1)
    offsets = np.concatenate([[0], np.arange(len(columns) + 1) * best]).astype(np.int32)
    weights[weights < 1e-9] = 0
    rows = csr_array((weights.ravel(), columns.ravel(), offsets), shape=(len(columns) + 1, len(tags)))
    return Lattice(text, tags, np.arange(1, len(columns) + 1, dtype=np.int32), normalized(rows))


class _Network:
    def __init__(self, features: Features, tags: list[Tag], settings: Settings, random: np.random.Generator):
        self.features, self.settings, self.random = features, settings, random
        self.traits, self.tag_traits = trait_matrix(
            [
                [traits.whole(tag)] if settings.published else traits.traits(tag)[not settings.whole_tags :]
                for tag in tags
            ]
        )
        self.feature_vectors = np.zeros((len(features.keys), settings.dimension), np.float32)
        self.trait_vectors = random.standard_normal((len(self.traits), settings.dimension), np.float32) * 0.05
        self.inputs, self.outputs = self._embedding(self.feature_vectors), self._embedding(self.trait_vectors)
        self.read_vectors(np.zeros((0, 0), np.float32), [])

    def read_vectors(self, word_vectors: Matrix, wanted: list[bool]) -> None:
        """Adds to the input the vectors of the words in some slots, through a projection that is learnt."""
        self.vector_slots = np.flatnonzero(wanted)
        self.type_vectors = np.zeros((len(self.features.types.words) + 1, word_vectors.shape[1]), np.float32)
        if len(self.vector_slots):
            self.type_vectors[:-1] = word_vectors[self.features.types.words]
        size = len(self.vector_slots) * word_vectors.shape[1]
        self.projection = np.zeros((size, self.settings.dimension), np.float32)
        self.projector = self._embedding(self.projection)

    def learn(self, tokens: NDArray[np.intp], loss: RankLoss | SoftmaxLoss) -> None:
        present = self._dropped(self.features.of_tokens(tokens))
        dense = self.type_vectors[self.features.fillers[tokens][:, self.vector_slots]].reshape(
            len(tokens), -1
        )
        hidden = present @ self.feature_vectors + dense @ self.projection
        tag_vectors = self.tag_traits @ self.trait_vectors
        errors = loss.gradient(hidden @ tag_vectors.T, tokens)
        hidden_errors = errors @ tag_vectors
        self._descend(self.inputs, *row_arrays(present), hidden_errors)
        self._descend(self.outputs, *row_arrays(self.tag_traits), errors.T @ hidden)
        rows = np.arange(len(self.projection) + 1, dtype=np.int32)
        self._descend(self.projector, rows, rows, dense.T @ hidden_errors)

    def _dropped(self, present: csr_array) -> csr_array:
        if self.settings.dropout:
            kept = self.random.random(len(present.data), np.float32) >= self.settings.dropout
            present.data = kept * np.float32(1 / (1 - self.settings.dropout))
            present.eliminate_zeros()
        return present

    def _embedding(self, vectors: Matrix) -> Embedding:
        squares = np.full(len(vectors), 1e-2, np.float32)
        return Embedding(vectors.ravel(), squares, self.settings.dimension, self.settings.rate)

    def _descend(
        self, part: Embedding, first: NDArray[np.int32], rows: NDArray[np.int32], errors: Matrix
    ) -> None:
        (part.projected if self.settings.published else part.adagrad)(first, rows, errors.ravel())


def _slots(settings: Settings, with_choices: bool) -> list[layout.Slot]:
    slots = layout.PUBLISHED_WINDOW if settings.published else (layout.OWN_WORD, *layout.WINDOW)
    slots += layout.CLAUSE if with_choices else ()
    return [slot for slot in slots if slot.offset or settings.own_word]


def _loss(
    targets: Lattice, choices: Lattice | None, settings: Settings, random: np.random.Generator
) -> RankLoss | SoftmaxLoss:
    if settings.published:
        return RankLoss(targets, settings.margin, int(random.integers(1 << 48)))
    if not settings.own_word:
        return SoftmaxLoss(targets, None, np.log(targets.tag_counts()).astype(np.float32), settings.floor)
    even = np.zeros(len(targets.tags), np.float32)
    return SoftmaxLoss(targets, choices and choices.with_tags(targets.tags), even, settings.floor)


def _coarse(lattice: Lattice) -> Lattice:
    coarse = [traits.syntactic(tag) for tag in lattice.tags]
    return replace(lattice, tags=coarse).with_tags(sorted(set(coarse)))


def _passes(settings: Settings, examples: int) -> int:
    return min(settings.passes, -(-settings.max_examples // examples))
