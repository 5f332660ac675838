"""The vectors that scorers learn from: of a raw text, then of its annotation, then of sources."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
from scipy.sparse import csr_array, vstack

from morphfst.text.conllu import Sentences
from taggers.encoder.cache import cached_vectors
from taggers.encoder.scorer import Matrix, Scorer, Values, standardize, train_scorer
from taggers.encoder.vectors import Encoder
from taggers.lattice import SURE, Lattice

HELD_OUT = 0.1  # this share of the raw text shows how well a scorer has learnt
SKILL_POWER = 2.0  # a scorer that is half sure of plain words is little use on doubtful ones


class Lessons:
    """What a scorer says is a log probability for each token of the raw text and each value."""

    def __init__(
        self,
        encoder: Encoder,
        raw: Sequence[list[str]],
        annotated: Sentences,
        sources: Sequence[Lattice],
        seed: int,
    ) -> None:
        gold = Lattice.annotated(annotated)
        self.treebanks, self.seed = Lattice.joined([gold, *sources]), seed
        self.tags = self.treebanks.used_tags()
        self.raw_size = sum(map(len, raw))
        self.own_size = self.raw_size + len(gold.sets)
        self.vectors = cached_vectors(encoder, list(chain(raw, self.treebanks.text.sentences())))
        ends = accumulate((len(source.sets) for source in sources), initial=self.own_size)
        languages = np.split(self.vectors, list(ends))
        self.scales = [standardize(vectors) for vectors in languages if len(vectors)][0]

    def from_treebanks(self, values: Values) -> Matrix | None:
        """What a scorer says that has learnt from the annotation and the sources, if there are any."""
        labels = self._labels(values, csr_array(np.zeros((self.raw_size, len(values.pairs)), np.float32)))
        rows = np.flatnonzero(np.diff(labels.indptr))
        if not len(rows):
            return None
        scorer = train_scorer(values, self.vectors, labels, rows, self.seed)
        return scorer.log_probabilities(self.vectors[: self.raw_size])

    def from_verdicts(self, values: Values, verdicts: csr_array) -> tuple[Scorer, Matrix, dict[str, float]]:
        """A scorer that has learnt from the language alone, what it says, and its skill in each attribute."""
        labels = self._labels(values, verdicts)
        rows = np.flatnonzero(np.diff(labels.indptr)[: self.own_size])
        is_held_out = (np.random.default_rng(self.seed).random(len(rows)) < HELD_OUT) & (rows < self.raw_size)
        scorer = train_scorer(values, self.vectors, labels, rows[~is_held_out], self.seed)
        said, tried = scorer.log_probabilities(self.vectors[: self.raw_size]), rows[is_held_out]
        right = labels[tried].toarray()
        skills = {name: _skill(said[tried, at], right[:, at]) for name, at in values.spans.items()}
        return scorer.before_standardizing(*self.scales), said, skills

    def _labels(self, values: Values, verdicts: csr_array) -> csr_array:
        return csr_array(
            vstack([verdicts, self.treebanks.token_weights() @ values.marks(self.treebanks.tags)])
        )


def _skill(said: Matrix, labels: Matrix) -> float:
    """The share of the uncertainty about one attribute that the scorer removes, on sure tokens."""
    sure = labels >= SURE
    counts, caution = sure.sum(axis=0), labels.shape[1]
    uncertainty = caution - counts @ np.log((counts + 1) / (counts.sum() + caution))
    return float(max(1 - (caution - said[sure].sum()) / uncertainty, 0.0) ** SKILL_POWER)
