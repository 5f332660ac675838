# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Puts hits in order, likeliest first. Ties keep their order, so the more precise source leads."""

from morphfst.analysis.hits import Hits
from morphfst.arrays import Floats, Ints, zeros


class Ranking:
    """After `rank`, `order[place]` is a hit, and `probabilities[hit]` its share of the weight."""

    def __init__(self, capacity: int) -> None:
        self.order: Ints = zeros("i", capacity)
        self.probabilities: Floats = zeros("d", capacity)
        self.rounded: Floats = zeros("f", capacity)  # so that rounding errors decide no tie
        self.ties: Ints = zeros("i", capacity)  # how many hits have claimed each place

    def rank(self, hits: Hits) -> None:
        """A hit's place is the number of likelier ones. For dozens, counting them beats a sort."""
        count, total = hits.count, hits.total(0)
        for hit in range(count):
            self.probabilities[hit] = self.rounded[hit] = hits.weights[hit] / total
            self.ties[hit], self.order[hit] = 0, hit
        if count < 2:
            return
        for hit in range(count):
            place, own = 0, self.rounded[hit]
            for other in range(count):
                if self.rounded[other] > own:
                    place += 1
            self.order[min(place + self.ties[place], count - 1)] = hit
            self.ties[place] += 1
