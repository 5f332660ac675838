# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Passes over a bitext that run both directions of an alignment model on each pair of sentences.

Every source word and target word that meet get a pair number, once. A cell holds the pair number of one
source token and one token of its translation, so that a pass looks nothing up.
"""

import numpy as np

from taggers.bitext.direction import Direction
from taggers.lattice import Text

SHAPE_SAMPLE = 2000  # sentences that the tension and the jumps are estimated on


class Sweep:
    def __init__(self, source: Text, target: Text) -> None:
        """Sentence s of `target` translates sentence s of `source`. Each has from 1 to MAX_WORDS words."""
        self.source, self.source_starts = source.tokens, source.starts
        self.target, self.target_starts = target.tokens, target.starts
        self.forward, self.backward = Direction(), Direction()
        self.sample_step = 1 + source.sentence_count // SHAPE_SAMPLE

        sentences = np.repeat(np.arange(source.sentence_count), np.diff(source.starts))
        self.rows = np.concatenate([[0], np.cumsum(np.diff(target.starts)[sentences])])
        self.cells = np.empty(self.rows[len(sentences)], np.int32)
        self.pair_targets = np.empty(len(self.cells), np.int32)
        self.pair_counts = np.zeros(len(source.words), np.int64)  # pairs are in the order of source words
        pairs = self._number_pairs(
            np.argsort(source.tokens, kind="stable"), sentences, np.full(len(target.words), -1)
        )
        self.pair_targets = np.array(self.pair_targets[:pairs])

        # A pair's probabilities and counts lie side by side, so that they cost one cache miss.
        self.table = np.zeros((pairs, 4), np.float32)  # P(target | source), P(source | target), their counts
        self.target_alone = np.zeros((len(target.words), 2), np.float32)  # probability, count
        self.source_alone = np.zeros((len(source.words), 2), np.float32)

    def _number_pairs(self, tokens_by_word: np.ndarray, sentences: np.ndarray, latest: np.ndarray) -> int:
        pairs = first_pair = 0
        word = -1
        for index in range(len(tokens_by_word)):
            token = tokens_by_word[index]
            if self.source[token] != word:
                word, first_pair = self.source[token], pairs
            cell = self.rows[token]
            sentence = sentences[token]
            for place in range(self.target_starts[sentence], self.target_starts[sentence + 1]):
                other = self.target[place]
                if latest[other] < first_pair:
                    latest[other] = pairs
                    self.pair_targets[pairs] = other
                    pairs += 1
                self.cells[cell] = latest[other]
                cell += 1
            self.pair_counts[word] = pairs - first_pair
        return pairs

    def count(self, markov: bool, agreeing: bool) -> None:
        """Counts the expected links. If `agreeing`, a link counts as far as both directions believe it."""
        for sentence in range(len(self.source_starts) - 1):
            self._align(sentence, markov, sentence % self.sample_step == 0)
            for i in range(self.source_size):
                row = self.rows[self.source_start + i]
                for j in range(self.target_size):
                    onward, back = self.forward.posterior[j, i + 1], self.backward.posterior[i, j + 1]
                    pair = self.cells[row + j]
                    self.table[pair, 2] += onward * back if agreeing else onward
                    self.table[pair, 3] += onward * back if agreeing else back
                self.source_alone[self.source[self.source_start + i], 1] += self.backward.unlinked[i]
            for j in range(self.target_size):
                self.target_alone[self.target[self.target_start + j], 1] += self.forward.unlinked[j]

    def link(self, markov: bool, partners: np.ndarray, probabilities: np.ndarray) -> None:
        """Finds each target token's source token: the one for which the lesser posterior is highest."""
        for sentence in range(len(self.source_starts) - 1):
            self._align(sentence, markov, False)
            for j in range(self.target_size):
                best, partner = -1.0, 0
                for i in range(self.source_size):
                    lesser = min(self.forward.posterior[j, i + 1], self.backward.posterior[i, j + 1])
                    if lesser > best:
                        best, partner = lesser, i
                partners[self.target_start + j] = self.source_start + partner
                probabilities[self.target_start + j] = min(best, 1)

    def _align(self, sentence: int, markov: bool, sampled: bool) -> None:
        self.source_start, self.target_start = self.source_starts[sentence], self.target_starts[sentence]
        self.source_size = self.source_starts[sentence + 1] - self.source_start
        self.target_size = self.target_starts[sentence + 1] - self.target_start
        for i in range(self.source_size):
            row = self.rows[self.source_start + i]
            for j in range(self.target_size):
                pair = self.cells[row + j]
                self.forward.emission[j, i + 1] = self.table[pair, 0]
                self.backward.emission[i, j + 1] = self.table[pair, 1]
            self.backward.alone[i] = self.source_alone[self.source[self.source_start + i], 0]
        for j in range(self.target_size):
            self.forward.alone[j] = self.target_alone[self.target[self.target_start + j], 0]
        _run(self.forward, self.target_size, self.source_size, markov, sampled)
        _run(self.backward, self.source_size, self.target_size, markov, sampled)


def _run(direction: Direction, words: int, given: int, markov: bool, sampled: bool) -> None:
    if markov:
        direction.markov(words, given, sampled)
    else:
        direction.diagonal(words, given)
        if sampled:
            direction.count_distances(words, given)
