# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: cpow=True, initializedcheck=False
"""The inner loops of Wsabie's training. Matrices are flat, a row after another."""

from morphfst.arrays import Floats, Ints

MULTIPLIER, STATE_MASK = 0x5DEECE66D, (1 << 48) - 1  # of drand48


class Embedding:
    """A vector for each feature. Example i of a batch has the features `rows[first[i]:first[i + 1]]`."""

    def __init__(self, vectors: Floats, squares: Floats, width: int) -> None:
        self.vectors, self.width = vectors, width
        self.squares = squares  # for each feature, the sum of its squared gradients

    def adagrad(self, first: Ints, rows: Ints, gradients: Floats, rate: float) -> None:
        """Descends each example's gradient, at a rate that falls as a feature is learnt."""
        for example in range(len(first) - 1):
            at = example * self.width
            square = _square(gradients, at, self.width) / self.width
            if square > 1e-9:
                for entry in range(first[example], first[example + 1]):
                    row = rows[entry]
                    self.squares[row] += square
                    step = -rate / self.squares[row] ** 0.5
                    _add(self.vectors, row * self.width, gradients, at, self.width, step)

    def projected(self, first: Ints, rows: Ints, gradients: Floats, rate: float) -> None:
        """Descends at a fixed rate, and draws each changed vector back into the unit ball."""
        for example in range(len(first) - 1):
            at = example * self.width
            if _square(gradients, at, self.width) > 0:
                for entry in range(first[example], first[example + 1]):
                    start = rows[entry] * self.width
                    _add(self.vectors, start, gradients, at, self.width, -rate)
                    square = _square(self.vectors, start, self.width)
                    if square > 1:
                        _add(self.vectors, start, self.vectors, start, self.width, square**-0.5 - 1)


class RankSampler:
    """The WARP loss of Weston et al. (2011), for examples with sets of permitted tags."""

    def __init__(self, tag_count: int, margin: float, rank_weights: Floats, seed: int) -> None:
        self.tag_count, self.margin, self.rank_weights = tag_count, margin, rank_weights
        self.state = seed

    def gradient(self, scores: Floats, first: Ints, permitted: Ints, result: Floats) -> None:
        """Adds the loss's gradient in the scores to `result`. Each example's permitted tags are sorted."""
        for example in range(len(first) - 1):
            start, end, row = first[example], first[example + 1], example * self.tag_count
            right = permitted[start]
            for at in range(start + 1, end):
                if scores[row + permitted[at]] > scores[row + right]:
                    right = permitted[at]
            wrong_count = self.tag_count - (end - start)
            needed = scores[row + right] - self.margin
            if _count_above(scores, row, self.tag_count, needed) <= 1:  # the right tag itself
                continue
            for trials in range(1, wrong_count + 1):
                wrong = self._below(wrong_count)
                for at in range(start, end):
                    wrong += permitted[at] <= wrong
                if scores[row + wrong] > needed:
                    weight = self.rank_weights[wrong_count // trials]
                    result[row + wrong] += weight
                    result[row + right] -= weight
                    break

    def _below(self, limit: int) -> int:
        self.state = (self.state * MULTIPLIER + 11) & STATE_MASK
        return ((self.state >> 16) * limit) >> 32


def _add(target: Floats, at: int, source: Floats, start: int, count: int, scale: float) -> None:
    for index in range(count):
        target[at + index] += scale * source[start + index]


def _count_above(values: Floats, start: int, count: int, limit: float) -> int:
    found = 0
    for index in range(start, start + count):
        found += values[index] > limit
    return found


def _square(values: Floats, start: int, count: int) -> float:
    total = 0.0
    for index in range(start, start + count):
        total += values[index] * values[index]
    return total
