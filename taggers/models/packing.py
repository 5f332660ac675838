"""From Wsabie's learnt vectors to the small whole numbers that tagging reads."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from taggers.features.distributional import Vectors
from taggers.features.properties import CLUSTER, KIND_MASK, key, word_key
from taggers.features.traits import Traits
from taggers.models.context import Wsabie
from taggers.models.losses import Matrix


class FeatureVectors(NamedTuple):
    """Row i of `matrix` is for the property `keys[i]` in slot `slots[i]`. Rows for one feature add up.

    A word's cluster and vector follow from its spelling, so tagging finds them in the word's own rows.
    """

    keys: NDArray[np.int64]
    slots: NDArray[np.intp]
    matrix: Matrix

    def rows(self, numbers: NDArray[np.intp]) -> "FeatureVectors":
        return FeatureVectors(self.keys[numbers], self.slots[numbers], self.matrix[numbers])

    def strongest(self, counts: NDArray[np.float64], limit: int) -> "FeatureVectors":
        """The features that moved the training tokens most."""
        strength = np.square(self.matrix).sum(axis=1) * np.sqrt(counts)
        return self.rows(np.argsort(-strength, kind="stable")[: min(limit, np.count_nonzero(strength))])

    def with_clusters_as_words(self, clusters: Mapping[str, int]) -> "FeatureVectors":
        word_keys = np.array([word_key(word) for word in clusters], np.int64)
        cluster_keys = np.array([key(CLUSTER, cluster) for cluster in clusters.values()], np.int64)
        is_cluster = self.keys & KIND_MASK == CLUSTER
        parts = [self.rows(np.flatnonzero(~is_cluster))]
        for row in np.flatnonzero(is_cluster):
            members = word_keys[cluster_keys == self.keys[row]]
            parts.append(self.rows(np.full(len(members), row))._replace(keys=members))
        return _joined(parts)

    def with_projected(
        self, vectors: Vectors, slots: NDArray[np.intp], projection: Matrix
    ) -> "FeatureVectors":
        keys = np.array([word_key(word) for word in vectors.words], np.int64)
        parts = [self]
        for slot, block in zip(slots, np.split(projection, len(slots)), strict=True):
            parts.append(FeatureVectors(keys, np.full(len(keys), slot), vectors.matrix @ block))
        return _joined(parts)

    def merged(self) -> "FeatureVectors":
        """One row a feature, ordered by key and then by slot."""
        ordered = self.rows(np.lexsort((self.slots, self.keys)))
        first = np.flatnonzero(np.diff(ordered.keys, prepend=-1) | np.diff(ordered.slots, prepend=-1))
        return ordered.rows(first)._replace(matrix=np.add.reduceat(ordered.matrix, first))


def pack_wsabie(
    features: FeatureVectors,
    slots: list[list[int]],
    traits: list[str],
    trait_vectors: Matrix,
    seen: Traits,
) -> Wsabie:
    """The context model as tagging reads it."""
    features = features.merged()
    keys, owners = np.unique(features.keys, return_inverse=True)
    feature_bytes, feature_step = _quantized(features.matrix)
    trait_bytes, trait_step = _quantized(trait_vectors)
    return Wsabie(
        {
            "slots": slots,
            "width": trait_vectors.shape[1],
            "unit": feature_step * trait_step,
            "keys": keys.astype(np.longlong).data,
            "masks": np.bincount(owners, 1 << features.slots).astype(np.uint32).data,
            "vectors": feature_bytes,
            "seen": seen,
            "traits": traits,
            "trait_vectors": trait_bytes,
        }
    )


def _joined(parts: list[FeatureVectors]) -> FeatureVectors:
    return FeatureVectors(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _quantized(matrix: Matrix) -> tuple["memoryview[int]", float]:
    """The numbers as signed bytes, and what 1 stands for."""
    step = float(np.abs(matrix).max(initial=1e-9)) / 127
    return np.rint(matrix.ravel() / step).astype(np.int8).data, step
