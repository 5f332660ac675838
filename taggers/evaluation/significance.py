"""Whether one run is really better than another: an exact paired permutation test over sentences."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import NormalDist

import numpy as np

from morphfst.workbench.layout import percent
from taggers.evaluation.comparison import Comparison

SMALLEST_P = 1e-10  # below this, rounding errors would show


def compare_runs(run: Comparison, baseline: Comparison) -> dict[str, dict[str, float]]:
    """By measure: the gain in points, half the width of its 95% interval, and the two-sided p-value."""
    sentences = list(pairwise(run.gold.sentences))
    lengths = [end - start for start, end in sentences]
    results = {}
    for measure in run.measures:
        hits, baseline_hits = run.hits(measure), baseline.hits(measure)
        gains = [sum(hits[start:end]) - sum(baseline_hits[start:end]) for start, end in sentences]
        results[measure] = {
            "baseline": percent(sum(baseline_hits), len(hits)),
            "gain": percent(sum(gains), len(hits)),
            "margin": percent(_margin(gains, lengths), len(hits)),
            "p": float(f"{permutation_p(gains):.3g}"),
        }
    return results


def permutation_p(gains: Sequence[int]) -> float:
    """The chance of a total this far from 0 if each sentence's gain were as likely to be a loss.

    A gain g of random sign has the characteristic function cos(gx). The product of these, transformed
    back, is the distribution of the total, so no permutation needs to be drawn.
    """
    sizes = Counter(abs(gain) for gain in gains if gain)
    points = 2 * sum(size * count for size, count in sizes.items()) + 2
    angles = 2 * np.pi * np.arange(points // 2 + 1) / points
    transform = np.ones_like(angles)
    for size, count in sizes.items():
        transform *= np.cos(size * angles) ** count
    upper_tail = np.fft.irfft(transform, points)[abs(sum(gains)) : points // 2].sum()
    return min(1.0, max(SMALLEST_P, 2 * float(upper_tail)))


def _margin(gains: Sequence[int], lengths: Sequence[int]) -> float:
    """In words. The errors of one sentence go together, so sentences are the independent units."""
    mean = sum(gains) / sum(lengths)
    squares = sum((gain - mean * length) ** 2 for gain, length in zip(gains, lengths, strict=True))
    return NormalDist().inv_cdf(0.975) * sqrt(squares)
