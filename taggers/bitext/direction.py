# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""One direction of an alignment model: how likely each word of a sentence is to come from each given word.

Rows are the words to explain. Column 0 is the place before the given sentence, and column i its i-th word.
The caller fills `emission` and `alone`, calls one of the two models, and reads `posterior` and `unlinked`.
"""

import numpy as np

MAX_WORDS = 80
REACH = 4  # the longest jump that has a probability of its own
UNLINKED = 0.08  # the prior probability that a word translates nothing


class Direction:
    def __init__(self) -> None:
        shape = (MAX_WORDS + 1, MAX_WORDS + 1)
        self.emission = np.zeros(shape, np.float32)  # P(word | given word)
        self.alone = np.zeros(MAX_WORDS, np.float32)  # P(word | no given word)
        self.posterior = np.zeros(shape, np.float32)
        self.unlinked = np.zeros(MAX_WORDS, np.float32)

        self.tension = 4.0
        self.distance_sum = self.link_sum = 0.0

        # Jumps of -REACH to REACH places, and last a jump to anywhere.
        self.jumps = np.array([0.01, 0.01, 0.02, 0.04, 0.08, 0.5, 0.12, 0.05, 0.02, 0.15], np.float32)
        self.jump_counts = np.zeros(len(self.jumps))

        self.places = np.zeros(shape, np.float32)
        self.scales = np.zeros(MAX_WORDS, np.float32)
        self.padded = np.zeros(MAX_WORDS + 1 + 2 * REACH, np.float32)
        self.spread = np.zeros(MAX_WORDS + 1, np.float32)
        self.future = np.zeros(MAX_WORDS + 1, np.float32)
        self.rising = np.zeros(MAX_WORDS + 1, np.float32)
        self.falling = np.zeros(MAX_WORDS + 1, np.float32)

    def diagonal(self, words: int, given: int) -> None:
        """Dyer et al.'s model (fast_align): the prior of a link is exp(-tension |i/given - j/words|)."""
        step = 2.718281828459045 ** (self.tension / given)
        self.rising[0] = self.falling[0] = 1
        for i in range(1, given + 1):
            self.rising[i] = self.rising[i - 1] * step
            self.falling[i] = self.falling[i - 1] / step
        step = 2.718281828459045 ** (self.tension / words)
        rise = 1.0
        for j in range(words):
            rise *= step
            fall = 1 / rise
            prior_sum = linked = 0.0
            for i in range(1, given + 1):
                prior = min(self.rising[i] * fall, self.falling[i] * rise)
                weight = prior * self.emission[j, i]
                self.posterior[j, i] = weight
                prior_sum += prior
                linked += weight
            alone = self.alone[j] * prior_sum * UNLINKED / (1 - UNLINKED)
            scale = 1 / (linked + alone)
            self.unlinked[j] = alone * scale
            for i in range(1, given + 1):
                self.posterior[j, i] *= scale

    def count_distances(self, words: int, given: int) -> None:
        """Adds up how far the links of the last sentence lie from the diagonal."""
        for j in range(words):
            self.link_sum += 1 - self.unlinked[j]
            for i in range(1, given + 1):
                self.distance_sum += self.posterior[j, i] * abs(float(i) / given - float(j + 1) / words)

    def markov(self, words: int, given: int, counting: bool) -> None:
        """The HMM: a link jumps from the one before it, and a word with no link keeps the place."""
        self._forward(words, given)
        for i in range(given + 1):
            self.future[i] = 1
        for j in range(words - 1, -1, -1):
            scale = self.scales[j] * (1 - UNLINKED)
            linked = ahead = 0.0
            for i in range(given + 1):
                self.posterior[j, i] *= self.future[i] * scale
                self.padded[REACH + i] = self.future[i] * self.emission[j, i] * scale
            for i in range(given + 1):
                linked += self.posterior[j, i]
                ahead += self.padded[REACH + i]
            self.unlinked[j] = max(1 - linked, 0)
            if counting:
                self._count_jumps(j, given, ahead)
            self._jump(given, 1, ahead)
            stay = UNLINKED * self.alone[j] * self.scales[j]
            for i in range(given + 1):
                self.future[i] = self.spread[i] + stay * self.future[i]

    def _forward(self, words: int, given: int) -> None:
        """Row j of `places` becomes P(place | the words before j)."""
        for i in range(given + 1 + 2 * REACH):
            self.padded[i] = 0
        for i in range(given + 1):
            self.places[0, i] = i == 0
        move = 1 - UNLINKED
        for j in range(words):
            for i in range(given + 1):
                self.padded[REACH + i] = self.places[j, i]
            self._jump(given, -1, 1)
            stay = UNLINKED * self.alone[j]
            total = 0.0
            for i in range(given + 1):
                self.posterior[j, i] = self.spread[i] * self.emission[j, i]
                self.places[j + 1, i] = move * self.posterior[j, i] + stay * self.places[j, i]
                total += self.places[j + 1, i]
            scale = self.scales[j] = 1 / total
            for i in range(given + 1):
                self.places[j + 1, i] *= scale

    def _jump(self, given: int, way: int, total: float) -> None:
        """Carries `padded`, which sums to `total`, over one jump into `spread`: onward (-1) or back (1)."""
        anywhere = total * self.jumps[2 * REACH + 1] / given
        for i in range(given + 1):
            self.spread[i] = anywhere
        # Three jumps at a time: most of the aligner's time goes on reading and writing `spread`.
        for middle in range(1, 2 * REACH, 3):
            before, weight, after = self.jumps[middle - way], self.jumps[middle], self.jumps[middle + way]
            at = REACH + way * (middle - REACH)
            for i in range(given + 1):
                self.spread[i] += (
                    before * self.padded[at + i - 1]
                    + weight * self.padded[at + i]
                    + after * self.padded[at + i + 1]
                )

    def _count_jumps(self, j: int, given: int, ahead: float) -> None:
        self.jump_counts[2 * REACH + 1] += ahead * self.jumps[2 * REACH + 1] / given
        for jump in range(2 * REACH + 1):
            total = 0.0
            for i in range(given + 1):
                total += self.places[j, i] * self.padded[i + jump]
            self.jump_counts[jump] += total * self.jumps[jump]
