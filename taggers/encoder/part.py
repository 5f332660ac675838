"""The part of a model that calls the encoder while tagging. It names it, and holds only the scorer."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from morphfst.errors import MorphError
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.decoding.parts import Part
from taggers.decoding.trellis import Trellis
from taggers.encoder.loading import load_encoder

if TYPE_CHECKING:
    from taggers.encoder import scorer
    from taggers.encoder.vectors import Encoder

WEIGHT = 0.8  # the rest of the model has learnt some of the same things


class EncoderPart(Part):
    """`weights` has the trust in each of the `values`."""

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self.name, self.revision = str(contents["name"]), str(contents["revision"])
        self.pairs = [(str(name), str(value)) for name, value in contents["values"]]
        self.weights = np.array(contents["weights"], np.float32).reshape(len(self.pairs))
        self.second = np.array(contents["second"], np.float32).reshape(-1, len(self.pairs))
        self.first = np.array(contents["first"], np.float32).reshape(-1, len(self.second) - 1)
        if self.pairs != sorted({*self.pairs, *((name, "") for name, _ in self.pairs)}):
            raise ValueError("the values are out of order")

    @classmethod
    def of(cls, encoder: "Encoder", learnt: "scorer.Scorer", weights: "scorer.Matrix") -> "EncoderPart":
        arrays = {"first": learnt.first, "second": learnt.second, "weights": weights}
        flat = {key: array.astype(np.float32).ravel().data for key, array in arrays.items()}
        return cls(
            {"name": encoder.name, "revision": encoder.revision, "values": learnt.values.pairs, **flat}
        )

    @cached_property
    def encoder(self) -> "Encoder":
        """Loaded when the first word is tagged."""
        encoder = load_encoder(self.name, self.revision)
        if (encoder.revision, encoder.width + 1) != (self.revision, len(self.first)):
            raise MorphError(f"the encoder in {self.name} has changed since the model was trained with it")
        return encoder

    def scorer(self, tags: Sequence[Tag]) -> "EncoderScorer":
        """`tags` may grow."""
        return EncoderScorer(self, tags)


class EncoderScorer:
    """For one thread. It reads many sentences at once, which is twice as fast as one by one."""

    def __init__(self, part: EncoderPart, tags: Sequence[Tag]) -> None:
        self.encoder, self.weights, self.tags = part.encoder, WEIGHT * part.weights, tags
        from taggers.encoder.scorer import Scorer, Values

        self.learnt = Scorer(Values(part.pairs), part.first, part.second)
        self.columns = cache(lambda number: self.learnt.values.of_tag(self.tags[number]))

    def read(self, sentences: Sequence[Sequence[str]]) -> None:
        self.said = self.learnt.log_probabilities(self.encoder.encode(sentences)) * self.weights

    def score(self, trellis: Trellis, first: int) -> None:
        """Adds to the scores of a sentence that begins at word `first` of those that were read."""
        for token in range(trellis.size):
            candidates = range(trellis.starts[token], trellis.starts[token + 1])
            if len(candidates) > 1:
                gains = self.said[first + token][
                    np.array([self.columns(trellis.tags[c]) for c in candidates])
                ]
                for candidate, gain in zip(candidates, gains.sum(axis=1).tolist(), strict=True):
                    trellis.scores[candidate] += gain
