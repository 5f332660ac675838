# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Running a session over the flat arrays of a text or a lattice, for training."""

import math
from array import array

from morphfst.arrays import Floats, Ints
from morphfst.limits import MAX_SENTENCE_LENGTH
from taggers.decoding.session import Session


class Candidates:
    """Rows of tags with weights, as a kernel collects them."""

    def __init__(self) -> None:
        self.starts, self.tags, self.weights = array("i", [0]), array("i"), array("f")

    def add(self, tag: int, weight: float) -> None:
        self.tags.append(tag)
        self.weights.append(weight)

    def end_row(self) -> int:
        self.starts.append(len(self.tags))
        return len(self.starts) - 2


def propose(session: Session, words: list[str], tokens: Ints, starts: Ints, sets: Ints) -> Candidates:
    """Fills in `sets`: for each token, the row of its candidates out of context. Row 0 is empty."""
    result, vocabulary = Candidates(), session.vocabulary
    result.end_row()
    rows: list[int] = []  # for each word in the session's cache
    for sentence in range(len(starts) - 1):
        session.begin()
        if vocabulary.size == 0:
            rows = []
        for token in range(starts[sentence], starts[sentence + 1]):
            form = words[tokens[token]]
            word = session.find(form, 0, len(form))
            if word == len(rows):
                first, end = vocabulary.starts[word], vocabulary.starts[word + 1]
                for candidate in range(first, end):
                    result.add(vocabulary.tags[candidate], math.exp(vocabulary.scores[candidate]))
                rows.append(result.end_row() if end > first else 0)
            sets[token] = rows[word]
    return result


class LatticeDecoder:
    """Token i is `words[tokens[i]]`, with the tags and log weights `offsets[sets[i]]` and onward."""

    def __init__(
        self, words: list[str], tokens: Ints, sets: Ints, offsets: Ints, tags: Ints, scores: Floats
    ) -> None:
        self.words, self.tokens, self.sets = words, tokens, sets
        self.offsets, self.tags, self.scores = offsets, tags, scores

    def decode(self, session: Session, starts: Ints, weigh: bool, least: float) -> Candidates:
        """A row for each token: its posteriors of at least `least`, or without `weigh` its chosen tag."""
        result, trellis = Candidates(), session.trellis
        for sentence in range(len(starts) - 1):
            for first in range(starts[sentence], starts[sentence + 1], MAX_SENTENCE_LENGTH):
                session.begin()
                for token in range(first, min(first + MAX_SENTENCE_LENGTH, starts[sentence + 1])):
                    self.add(session, token)
                session.decode(weigh)
                for token in range(trellis.size):
                    for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
                        weight = trellis.posteriors[candidate] if weigh else 0.0
                        if candidate == trellis.chosen[token] or (weigh and weight >= least):
                            result.add(trellis.tags[candidate], weight if weigh else 1.0)
                    result.end_row()
        return result

    def add(self, session: Session, token: int) -> None:
        form, trellis, vocabulary = self.words[self.tokens[token]], session.trellis, session.vocabulary
        word = session.find(form, 0, len(form))
        source, end = self.offsets[self.sets[token]], self.offsets[self.sets[token] + 1]
        first = trellis.add_token(word, end - source)
        for place in range(end - source):
            tag = trellis.tags[first + place] = self.tags[source + place]
            trellis.states[first + place] = vocabulary.state_table.find(tag, vocabulary.word_classes[word])
            trellis.scores[first + place] = self.scores[source + place]
