# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Running a session over the flat arrays of a text or a lattice, for training."""

import math
from array import array

from morphfst.arrays import Floats, Ints
from morphfst.context.cohorts import Cohorts
from morphfst.context.matcher import Matcher
from morphfst.limits import MAX_SENTENCE_LENGTH
from taggers.decoding.passage import Passage
from taggers.decoding.session import Session
from taggers.decoding.trellis import Trellis
from taggers.decoding.vocabulary import Vocabulary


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


def propose(
    session: Session, words: list[str], tokens: Ints, starts: Ints, joined: Ints, sets: Ints
) -> Candidates:
    """Fills in `sets`: for each token, the row of its candidates out of context. Row 0 is empty."""
    result, passage, vocabulary = Candidates(), session.passage, session.vocabulary
    result.end_row()
    rows: dict[int, int] = {}  # for the words in the session's cache
    for sentence in range(len(starts) - 1):
        passage.clear()
        if vocabulary.size == 0:
            rows = {}
        _read(passage, words, tokens, joined, starts[sentence], starts[sentence + 1])
        for place in range(passage.size):
            word = passage.words[place]
            if word not in rows:
                first, count = vocabulary.starts[word], vocabulary.counts[word]
                for candidate in range(first, first + count):
                    result.add(vocabulary.tags[candidate], math.exp(vocabulary.scores[candidate]))
                rows[word] = result.end_row() if count else 0
            sets[starts[sentence] + place] = rows[word]
    return result


def _read(passage: Passage, words: list[str], tokens: Ints, joined: Ints, first: int, end: int) -> None:
    for token in range(first, end):
        form = words[tokens[token]]
        passage.add(form, 0, len(form), joined[token] != 0)
    passage.end_sentence()


class LatticeDecoder:
    """Token i is `words[tokens[i]]`, with the tags and log weights `offsets[sets[i]]` and onward.

    `joined` marks the words that are in one multiword token with the word before.
    """

    def __init__(
        self,
        words: list[str],
        tokens: Ints,
        sets: Ints,
        offsets: Ints,
        tags: Ints,
        scores: Floats,
        joined: Ints,
    ) -> None:
        self.words, self.tokens, self.sets = words, tokens, sets
        self.offsets, self.tags, self.scores = offsets, tags, scores
        self.joined = joined

    def decode(self, session: Session, starts: Ints, weigh: bool, least: float) -> Candidates:
        """A row for each token: its posteriors of at least `least`, or without `weigh` its chosen tag."""
        result, trellis = Candidates(), session.trellis
        matcher = (
            None if session.rules is None else Matcher(session.rules, Cohorts(session.rules, session.tags))
        )
        for sentence in range(len(starts) - 1):
            for first in range(starts[sentence], starts[sentence + 1], MAX_SENTENCE_LENGTH):
                self.lay_out(session, first, min(first + MAX_SENTENCE_LENGTH, starts[sentence + 1]))
                if matcher is not None:
                    self.apply_rules(session, matcher, first)
                session.search(weigh)
                for token in range(trellis.size):
                    for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
                        weight = trellis.posteriors[candidate] if weigh else 0.0
                        if candidate == trellis.chosen[token] or (weigh and weight >= least):
                            result.add(trellis.tags[candidate], weight if weigh else 1.0)
                    result.end_row()
        return result

    def lay_out(self, session: Session, first: int, end: int) -> None:
        trellis = session.trellis
        session.passage.clear()
        _read(session.passage, self.words, self.tokens, self.joined, first, end)
        trellis.clear()
        for token in range(first, end):
            word, source = session.passage.words[token - first], self.offsets[self.sets[token]]
            start = trellis.add_token(word, self.offsets[self.sets[token] + 1] - source)
            for place in range(trellis.starts[trellis.size] - start):
                tag = trellis.tags[start + place] = self.tags[source + place]
                trellis.states[start + place] = session.vocabulary.state(word, tag)
                trellis.scores[start + place] = self.scores[source + place]

    def apply_rules(self, session: Session, matcher: Matcher, first: int) -> None:
        """The rules see the lattice's candidates, with the lemmas that the words' own readings have."""
        trellis = session.trellis
        matcher.cohorts.clear()
        matcher.begin()
        for token in range(trellis.size):
            matcher.add(
                _cohort(trellis, token, session.vocabulary, matcher.cohorts), self.joined[first + token] != 0
            )
        matcher.apply()
        for token in range(trellis.size):
            for place in range(trellis.starts[token + 1] - trellis.starts[token]):
                trellis.scores[trellis.starts[token] + place] += matcher.gain(token, place)


def _cohort(trellis: Trellis, token: int, vocabulary: Vocabulary, cohorts: Cohorts) -> int:
    word, total = trellis.words[token], 1e-300
    cohorts.open(vocabulary.form(word), vocabulary.capitals[word] != 0)
    for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
        total += math.exp(trellis.scores[candidate])
    for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
        tag = trellis.tags[candidate]
        reading = vocabulary.reading(word, tag)
        lemma = vocabulary.lemma(word, reading, tag) if reading >= 0 else ""
        cohorts.add(tag, lemma, math.exp(trellis.scores[candidate]) / total)
    return cohorts.close()
