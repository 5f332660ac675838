# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The predictive Exchange algorithm of Uszkoreit & Brants (2008).

It moves each word in turn to the cluster that most raises the likelihood of
P(word | previous word) = P(cluster | previous word) P(word | cluster).
"""

from morphfst.arrays import Floats, Ints, zeros


class Exchange:
    """Word w follows `previous[i]` `counts[i]` times, for i from `first[w]` to `first[w + 1]`.

    `x_log_x[n]` is n log n, up to the sum of all counts. `clusters` is changed in place.
    """

    def __init__(
        self, first: Ints, previous: Ints, counts: Ints, x_log_x: Floats, clusters: Ints, width: int
    ) -> None:
        self.first, self.previous, self.counts = first, previous, counts
        self.x_log_x, self.clusters, self.width = x_log_x, clusters, width
        self.pairs: Ints = zeros("i", len(clusters) * width)  # by previous word and cluster
        self.sizes: Ints = zeros("i", width)
        self.gains: Floats = zeros("d", width)
        for word in range(len(clusters)):
            self._count(word, 1)

    def sweep(self) -> int:
        """Gives every word one chance to move. Returns how many did."""
        moved = 0
        for word in range(len(self.clusters)):
            best = self._best_cluster(word, self._count(word, -1))
            moved += best != self.clusters[word]
            self.clusters[word] = best
            self._count(word, 1)
        return moved

    def _count(self, word: int, sign: int) -> int:
        """Adds a word to its cluster's counts or takes it away. Returns the word's frequency."""
        cluster, total = self.clusters[word], 0
        for at in range(self.first[word], self.first[word + 1]):
            self.pairs[self.previous[at] * self.width + cluster] += sign * self.counts[at]
            total += self.counts[at]
        self.sizes[cluster] += sign * total
        return total

    def _best_cluster(self, word: int, frequency: int) -> int:
        x_log_x, gains, pairs = self.x_log_x, self.gains, self.pairs
        for cluster in range(self.width):
            gains[cluster] = x_log_x[self.sizes[cluster]] - x_log_x[self.sizes[cluster] + frequency]
        for at in range(self.first[word], self.first[word + 1]):
            row, count = self.previous[at] * self.width, self.counts[at]
            for cluster in range(self.width):
                gains[cluster] += x_log_x[pairs[row + cluster] + count] - x_log_x[pairs[row + cluster]]
        best = self.clusters[word]
        for cluster in range(self.width):
            if gains[cluster] > gains[best] + 1e-6:
                best = cluster
        return best
