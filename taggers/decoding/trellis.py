# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""One sentence's candidates in flat arrays: what context scorers add to and the decoder searches."""

from morphfst.arrays import Floats, Ints, grown, zeros


class Trellis:
    """Token i, of `size`, is word number `words[i]` and has the candidates `starts[i]` to `starts[i + 1]`.

    A candidate has a tag number, a state of the transitions and a score, which is a natural logarithm.
    Its lemma is that of one of the vocabulary's `readings`, or with -1 of none.
    The decoder fills in each token's `chosen` candidate and, if asked, the candidates' `posteriors`.
    """

    def __init__(self) -> None:
        self.size = 0
        self.words: Ints = zeros("i", 64)
        self.starts: Ints = zeros("i", 64)
        self.chosen: Ints = zeros("i", 64)
        self.tags: Ints = zeros("i", 256)
        self.readings: Ints = zeros("i", 256)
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
        self.words[self.size] = word
        self.size += 1
        self.starts[self.size] = first
        return self.add_candidates(candidates)

    def add_candidates(self, count: int) -> int:
        """Makes room for more candidates of the last token, and returns the place of the first."""
        first = self.starts[self.size]
        if first + count > len(self.tags):
            room = 2 * (first + count)
            self.tags, self.states = grown(self.tags, room), grown(self.states, room)
            self.scores, self.posteriors = grown(self.scores, room), grown(self.posteriors, room)
            self.readings = grown(self.readings, room)
        self.starts[self.size] = first + count
        return first
