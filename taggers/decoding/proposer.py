# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A word's candidates out of context, P(tag | word): its counts in training, plus a few made-up tokens
that are shared out by the analyzer or, where that has nothing to say, by the suffix model.
"""

import math
from typing import Any

from morphfst.analysis.shapes import OTHER, default_shape
from morphfst.arrays import Floats, Ints
from morphfst.text.spelling import plain
from taggers.decoding.buffers import grown, zeros
from taggers.decoding.tagset import Memo, Tagset
from taggers.models.emissions import LOWER, MAX_SUFFIX, UPPER, Emissions, Rows

MAX_CANDIDATES = 32
LEAST_SHARE = 0.0005  # of the best candidate's weight
KNOWN_LEMMA_GAIN = 30.0
SUFFIX_SHARE = 0.05  # beside the analyzer's guesses


class Proposer:
    """After `propose`, the first `size` of `tags`, `weights` and `lemmas` are the candidates, best first.

    There are none if the word may have any tag. A lemma is the analyzer's, or None.
    """

    def __init__(self, tagset: Tagset, emissions: Emissions, analyzer: Any, sharpness: float) -> None:
        self.tagset, self.emissions, self.analyzer, self.sharpness = tagset, emissions, analyzer, sharpness
        self.kins, self.lexeme_classes = tagset.kins, tagset.lexeme_classes
        self.numbers: Ints = zeros("i", len(emissions.tags))
        for index in range(len(emissions.tags)):
            self.numbers[index] = tagset.number(emissions.tags[index])
        self.tag_numbers = Memo(tagset.number)
        self.size = 0
        self.guessed = False
        self.places: Ints = zeros("i", 256)  # of each tag among the candidates, plus 1
        self.tags: Ints = zeros("i", 256)
        self.weights: Floats = zeros("d", 256)
        self.lemma_weights: Floats = zeros("d", 256)
        self.lemmas: list[str | None] = [None] * 256

    def propose(self, form: str, inside_sentence: bool) -> None:
        self.size = 0
        word = form if form.isalpha() and form.isascii() else plain(form)
        if word:
            self.add_seen(word, inside_sentence)
            self.guessed = self.size == 0
            rest = self.emissions.novelty
            if self.analyzer is not None:
                rest = self.add_analyses(self.analyzer.candidates(form, inside_sentence), rest)
            if rest > 0:
                self.add_guesses(word, inside_sentence, rest)
        if self.size == 0 and not (word and self.tagset.own_count):
            self.add(self.tag_numbers[OTHER], 1.0)
        self.guessed = self.guessed and self.size > 0 and word != ""
        self.rank()

    def add_seen(self, word: str, inside_sentence: bool) -> None:
        """Inside a sentence, a capital makes the counts of the lower-case word say little."""
        words = self.emissions.words
        self.add_row(words, words.find(word), 1.0)
        if word[0].isupper():
            if word.isupper() and len(word) > 1:
                self.add_row(words, words.find(word.capitalize()), 1.0)
                inside_sentence = False
            row = words.find(word.lower())
            if row >= 0:
                damping = self.emissions.novelty / (words.total(row) + 1.0)
                self.add_row(words, row, min(damping, 1.0) if inside_sentence else 1.0)

    def add_analyses(self, analyses: list[Any], share: float) -> float:
        """Divides the share among the analyses, and returns what they leave to the suffix model."""
        if not analyses or analyses[0].source == "none":
            return share
        is_guess = analyses[0].source == "guesser"
        self.guessed = self.guessed and is_guess
        seen, total = self.size, 0.0
        weights = [self.analysis_weight(analysis) for analysis in analyses]
        for weight in weights:
            total += weight
        for index in range(len(analyses)):
            weight = share * weights[index] / max(total, 1e-300)
            place = self.add(self.as_seen(self.tag_numbers[analyses[index].tag], seen), weight)
            if weight > self.lemma_weights[place]:
                self.lemmas[place], self.lemma_weights[place] = analyses[index].lemma, weight
        return share * SUFFIX_SHARE if is_guess else 0.0

    def analysis_weight(self, analysis: Any) -> float:
        classes = self.emissions.lexemes.get(analysis.lemma)
        weight: float = analysis.probability
        if classes is not None and self.lexeme_classes[self.tag_numbers[analysis.tag]] in classes:
            return weight * KNOWN_LEMMA_GAIN
        return weight

    def as_seen(self, tag: int, seen: int) -> int:
        """The tag, or the way in which training wrote that reading of this word."""
        if seen > 0 and (tag >= len(self.places) or self.places[tag] == 0):
            kin = self.kins[tag]
            for place in range(seen):
                if self.kins[self.tags[place]] == kin:
                    return self.tags[place]
        return tag

    def add_guesses(self, word: str, inside_sentence: bool, share: float) -> None:
        suffixes = self.emissions.suffixes
        shape = None if word.isalpha() else default_shape(word)
        if shape is not None:
            row = suffixes.find("#" + shape.upos)
            if row >= 0:
                self.add_row(suffixes, row, share)
            elif self.size == 0:
                self.add(self.tag_numbers[shape], share)
            self.guessed = False
        elif suffixes.numbers:
            lowered = word.lower()
            if not word[0].isupper():
                self.add_suffixes(LOWER, lowered, share)
            elif inside_sentence:
                self.add_suffixes(UPPER, lowered, share)
            else:
                self.add_suffixes(LOWER, lowered, 0.7 * share)
                self.add_suffixes(UPPER, lowered, 0.3 * share)

    def add_suffixes(self, kind: str, word: str, share: float) -> None:
        """From the longest known suffix down, until the shorter ones have almost no say."""
        suffixes, least = self.emissions.suffixes, share * 0.005
        length = 0
        while (
            length < min(len(word), MAX_SUFFIX) and suffixes.find(kind + word[len(word) - length - 1 :]) >= 0
        ):
            length += 1
        while length >= 0 and share > least:
            row = suffixes.find(kind + word[len(word) - length :])
            if row >= 0:
                self.add_row(suffixes, row, share)
                share *= 1.0 - suffixes.total(row)
            length -= 1

    def add_row(self, rows: Rows, row: int, scale: float) -> None:
        if row >= 0:
            for item in range(rows.starts[row], rows.starts[row + 1]):
                self.add(self.numbers[rows.tags[item]], scale * rows.weights[item])

    def add(self, tag: int, weight: float) -> int:
        """Returns the tag's place."""
        if tag >= len(self.places):
            self.places, self.tags = grown(self.places, 2 * tag), grown(self.tags, 2 * tag)
            self.weights, self.lemma_weights = (
                grown(self.weights, 2 * tag),
                grown(self.lemma_weights, 2 * tag),
            )
            self.lemmas += [None] * (2 * tag - len(self.lemmas))
        place = self.places[tag] - 1
        if place < 0:
            place = self.size
            self.size += 1
            self.places[tag] = self.size
            self.tags[place], self.weights[place], self.lemma_weights[place] = tag, 0.0, 0.0
            self.lemmas[place] = None
        self.weights[place] += weight
        return place

    def rank(self) -> None:
        """Brings the best candidates to the front, drops the rest, and makes the weights sum to 1."""
        for place in range(self.size):
            self.places[self.tags[place]] = 0
        kept, total = 0, 0.0
        while kept < min(self.size, MAX_CANDIDATES):
            best = kept
            for place in range(kept + 1, self.size):
                if self.weights[place] > self.weights[best]:
                    best = place
            if kept > 0 and self.weights[best] <= LEAST_SHARE * min(self.weights[0], self.emissions.novelty):
                break
            self.tags[kept], self.tags[best] = self.tags[best], self.tags[kept]
            self.weights[kept], self.weights[best] = self.weights[best], self.weights[kept]
            self.lemmas[kept], self.lemmas[best] = self.lemmas[best], self.lemmas[kept]
            kept += 1
        self.size = kept
        for place in range(kept):
            self.weights[place] = math.pow(max(self.weights[place], 1e-30), self.sharpness)
            total += self.weights[place]
        for place in range(kept):
            self.weights[place] /= total
