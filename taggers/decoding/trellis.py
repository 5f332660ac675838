# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""One sentence's candidates in flat arrays: what context scorers add to and the decoder searches."""

from morphfst.arrays import Floats, Ints, grown, zeros


class Trellis:
    """Token i, of `size`, is word number `words[i]` and has the candidates `starts[i]` to `starts[i + 1]`.

    A candidate has a tag number, a state of the transitions and a score, which is a natural logarithm.
    The decoder fills in each token's `chosen` candidate and, if asked, the candidates' `posteriors`.
    """

    def __init__(self) -> None:
        self.size = 0
        self.words: Ints = zeros("i", 64)
        self.starts: Ints = zeros("i", 64)
        self.chosen: Ints = zeros("i", 64)
        self.tags: Ints = zeros("i", 256)
        self.states: Ints = zeros("q", 256)
        self.scores: Floats = zeros("f", 256)
        self.posteriors: Floats = zeros("d", 256)

    def clear(self) -> None:
        self.size = 0

    def add_token(self, word: int, candidates: int) -> int:
        """Makes room for a token's candidates, at least one, and returns the place of the first."""
        first = self.starts[self.size]
        if self.size + 2 > len(self.starts):
            self.words = grown(self.words, 2 * len(self.starts))
            self.chosen = grown(self.chosen, 2 * len(self.starts))
            self.starts = grown(self.starts, 2 * len(self.starts))
        if first + candidates > len(self.tags):
            room = 2 * (first + candidates)
            self.tags, self.states = grown(self.tags, room), grown(self.states, room)
            self.scores, self.posteriors = grown(self.scores, room), grown(self.posteriors, room)
        self.words[self.size] = word
        self.size += 1
        self.starts[self.size] = first + candidates
        return first
