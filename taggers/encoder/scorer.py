"""From an encoder's vector to the probability of each attribute's values, through one hidden layer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.progress import progress
from morphfst.tags import Tag
from taggers.encoder.vectors import Vectors

HIDDEN = 256
PASSES, BATCH, RATE = 3, 256, 2e-3
LEAST_STEPS = 200  # with little text, more passes are made
DROPOUT = 0.2
CHUNK = 8192  # words that are scored at once

Matrix = NDArray[np.float32]


class Values:
    """Numbers the values of each attribute in turn. The first of each is the lack of one."""

    def __init__(self, pairs: Iterable[Sequence[str]]) -> None:
        pairs = {(str(name), str(value)) for name, value in pairs}
        self.pairs = sorted(pairs | {(name, "") for name, _ in pairs})
        self.numbers = {pair: number for number, pair in enumerate(self.pairs)}
        firsts = [number for number, (_, value) in enumerate(self.pairs) if not value]
        self.spans = {
            self.pairs[first][0]: slice(first, end)
            for first, end in zip(firsts, [*firsts[1:], len(self.pairs)], strict=True)
        }

    @classmethod
    def of(cls, tags: Iterable[Tag]) -> "Values":
        return cls(pair for tag in tags for pair in tag.attributes.items())

    def of_tag(self, tag: Tag) -> list[int]:
        """One for each attribute. A value that is unknown counts as none."""
        attributes = tag.attributes
        return [
            self.numbers.get((name, attributes.get(name, "")), at.start) for name, at in self.spans.items()
        ]

    def marks(self, tags: Sequence[Tag]) -> csr_array:
        """Tags by values."""
        columns = np.array([self.of_tag(tag) for tag in tags], np.int32).ravel()
        starts = np.arange(len(tags) + 1, dtype=np.int32) * len(self.spans)
        return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(tags), len(self.pairs)))


@dataclass(frozen=True)
class Scorer:
    """The last row of each layer is its bias."""

    values: Values
    first: Matrix
    second: Matrix

    def log_probabilities(self, vectors: Vectors) -> Matrix:
        """Words by values."""
        scores = np.empty((len(vectors), len(self.values.pairs)), np.float32)
        first, second = torch.tensor(self.first), torch.tensor(self.second)
        for start in range(0, len(vectors), CHUNK):
            hidden = torch.relu(torch.tensor(vectors[start : start + CHUNK]).float() @ first[:-1] + first[-1])
            scores[start : start + CHUNK] = _normalized(hidden @ second[:-1] + second[-1], self.values)
        return scores

    def before_standardizing(self, mean: Matrix, deviation: Matrix) -> "Scorer":
        """The same scorer for vectors as the encoder gives them."""
        weights = self.first[:-1] / deviation[:, None]
        return Scorer(self.values, np.vstack([weights, self.first[-1] - mean @ weights]), self.second)


def standardize(vectors: Vectors) -> tuple[Matrix, Matrix]:
    """Works in place, and returns the mean and deviation. It makes languages look alike."""
    sample = vectors[:: len(vectors) // 20_000 + 1].astype(np.float32)
    mean, deviation = sample.mean(axis=0), sample.std(axis=0) + 1e-3
    for chunk in torch.from_numpy(vectors).split(CHUNK):
        chunk[:] = (chunk - torch.from_numpy(mean)) / torch.from_numpy(deviation)
    return mean, deviation


def train_scorer(
    values: Values, vectors: Vectors, targets: csr_array, rows: NDArray[np.intp], seed: int
) -> Scorer:
    """Learns from the `rows` of the vectors, which may repeat. `targets` has the weights of their values."""
    passes = max(PASSES, LEAST_STEPS * BATCH // len(rows))
    random = np.random.default_rng(seed)
    order = np.concatenate([random.permutation(rows) for _ in range(passes)])
    with torch.random.fork_rng(devices=[]), _one_thread():
        torch.manual_seed(seed)
        first, second = torch.nn.Linear(vectors.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, len(values.pairs))
        network = torch.nn.Sequential(first, torch.nn.ReLU(), torch.nn.Dropout(DROPOUT), second)
        descent = torch.optim.AdamW(network.parameters(), RATE, fused=True)
        for start in progress(range(0, len(order), BATCH), "Learning from the encoder", "batch"):
            batch = order[start : start + BATCH]
            descent.param_groups[0]["lr"] = RATE * (1 - start / len(order))
            scores = _normalized(network(torch.tensor(vectors[batch]).float()), values)
            descent.zero_grad()
            (-scores * torch.tensor(targets[batch].toarray())).sum(dim=1).mean().backward()
            descent.step()
    layers = (torch.vstack([layer.weight.T, layer.bias]).detach().numpy() for layer in (first, second))
    return Scorer(values, *layers)


@contextmanager
def _one_thread() -> Iterator[None]:
    """The steps are so small that threads mostly wait for each other, and on a busy machine for minutes."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _normalized(scores: torch.Tensor, values: Values) -> torch.Tensor:
    sizes = [span.stop - span.start for span in values.spans.values()]
    return torch.hstack([part.log_softmax(dim=1) for part in scores.split(sizes, dim=1)])
