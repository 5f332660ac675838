"""Wsabie's vectors, and the stochastic descent that learns them a batch of tokens at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.progress import progress
from taggers.features.extraction import Features, trait_matrix
from taggers.models.descent import Embedding
from taggers.models.losses import Loss, Matrix, row_arrays

LEAST_BATCHES = 16  # in a pass; a few steps, each over much of the text, would overshoot
VECTOR_LENGTH = 0.2  # longer word vectors drown the sparse features


@dataclass(frozen=True)
class WsabieSettings:
    published: bool = False  # the paper's features, loss and descent
    own_word: bool = True  # if not, scores are log P(tag | context) / P(tag)
    whole_tags: bool = True  # if not, only the part of a tag that context can tell is learnt
    dimension: int = 48
    rate: float = 0.01
    passes: int = 6
    max_examples: int = 1_500_000  # over all passes
    batch: int = 256
    batch_share: float = 0  # of a long text, which can bear larger batches; they are faster
    margin: float = 0.1  # of the rank loss
    dropout: float = 0.3  # the share of a token's features that each step hides
    floor: float = 1e-3  # the probability, while training, of a tag that is not among the choices
    min_count: int = 2
    max_features: int = 60_000


class Network:
    """A token's vector is the sum of its `feature_vectors`, and a tag's of its `trait_vectors`."""

    def __init__(
        self,
        features: Features,
        tag_traits: list[list[str]],
        settings: WsabieSettings,
        random: np.random.Generator,
    ) -> None:
        self.features, self.settings, self.random = features, settings, random
        self.traits, self.tag_traits = trait_matrix(tag_traits)
        self.feature_vectors = np.zeros((len(features.keys), settings.dimension), np.float32)
        self.trait_vectors = random.standard_normal((len(self.traits), settings.dimension), np.float32) * 0.05
        self._inputs, self._outputs = _embedding(self.feature_vectors), _embedding(self.trait_vectors)
        self.read_vectors(np.zeros((0, 0), np.float32), [])

    def read_vectors(self, word_vectors: Matrix, wanted: list[bool]) -> None:
        """Adds to the input the vectors of the words in some slots, through a projection that is learnt."""
        self.vector_slots = np.flatnonzero(wanted)
        words, size = self.features.types.words, word_vectors.shape[1]
        self._type_vectors = np.zeros((len(words) + 1, size), np.float32)
        if any(wanted):
            self._type_vectors[:-1] = word_vectors[words] * VECTOR_LENGTH
        self._projection = np.zeros((sum(wanted) * size, self.settings.dimension), np.float32)
        self._projector = _embedding(self._projection)

    @property
    def projection(self) -> Matrix:
        """From the word vectors of `vector_slots`, end to end, to their part of the token's vector."""
        return self._projection * np.float32(VECTOR_LENGTH)

    def train(self, examples: NDArray[np.intp], loss: Loss) -> None:
        settings = self.settings
        total = min(settings.passes * len(examples), settings.max_examples)
        order = np.concatenate([self.random.permutation(examples) for _ in range(0, total, len(examples))])
        batch = max(settings.batch, int(settings.batch_share * len(examples)))
        batch = min(batch, len(examples) // LEAST_BATCHES + 1)
        for start in progress(range(0, total, batch), "Wsabie", "batch"):
            self._learn(order[start : start + batch], loss, left=1 - start / total)

    def _learn(self, tokens: NDArray[np.intp], loss: Loss, left: float) -> None:
        present = self._dropped(self.features.of_tokens(tokens))
        fillers = self.features.fillers[tokens][:, self.vector_slots]
        dense = self._type_vectors[fillers].reshape(len(tokens), -1)
        token_vectors = present @ self.feature_vectors + dense @ self._projection
        tag_vectors = self.tag_traits @ self.trait_vectors
        errors = loss.gradient(token_vectors @ tag_vectors.T, tokens)
        token_errors = errors @ tag_vectors

        rows = np.arange(len(self._projection) + 1, dtype=np.int32)
        summed = len(tokens) ** -0.5  # damps the steps that add up the whole batch
        for part, (first, entries), gradients, share in (
            (self._inputs, row_arrays(present), token_errors, 1.0),
            (self._outputs, row_arrays(self.tag_traits), errors.T @ token_vectors, summed),
            (self._projector, (rows, rows), dense.T @ token_errors, summed),
        ):
            if self.settings.published:
                part.projected(first, entries, gradients.ravel(), self.settings.rate * left * share)
            else:
                part.adagrad(first, entries, gradients.ravel(), self.settings.rate)

    def _dropped(self, present: csr_array) -> csr_array:
        if self.settings.dropout:
            kept = self.random.random(len(present.data), np.float32) >= self.settings.dropout
            present.data = kept * np.float32(1 / (1 - self.settings.dropout))
            present.eliminate_zeros()
        return present


def _embedding(vectors: Matrix) -> Embedding:
    return Embedding(vectors.ravel(), np.full(len(vectors), 0.01, np.float32), vectors.shape[1])
