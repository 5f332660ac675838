# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A word's candidates out of context, P(tag | word): its counts in training, plus a few made-up tokens
that are shared out by the analyzer or, where that has nothing to say, by the suffix model.
"""

import math
from array import array
from typing import Any

from morphfst.analysis.lookup import Analysis
from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.text.shapes import OTHER, default_shape
from morphfst.text.spelling import plain
from taggers.decoding.emissions import LOWER, MAX_SUFFIX, UPPER, Emissions
from taggers.decoding.tagset import Tagset, kin
from taggers.decoding.transliteration import transliterate

MAX_CANDIDATES = 32
LEAST_SHARE = 0.003  # of the best candidate's weight
KNOWN_LEMMA_GAIN = 10.0
LOWER_CASE_SHARE = 0.3  # of the novelty: the most that the lower-case word counts for inside a sentence
SUFFIX_SHARE = 0.15  # beside the analyzer's guesses
LISTED_GAIN = 7.0  # how much more than a guess the grammar's lexicons count
GAINS = {"guesser": 1.0, "words": 300.0}  # listed words keep the grammar's conventions


class Proposer:
    """After `propose`, the first `size` of `tags`, `weights` and `lemmas` are the candidates, best first.

    There are none if the word may have any tag. A lemma is the analyzer's, or None.
    """

    def __init__(self, tagset: Tagset, emissions: Emissions, analyzer: Any, sharpness: float) -> None:
        self.tagset, self.emissions, self.analyzer, self.sharpness = tagset, emissions, analyzer, sharpness
        self.lexeme_classes = tagset.lexeme_classes
        self.numbers: Ints = array("i", map(tagset.number, emissions.tags))
        self.analyzer_numbers: Ints = zeros("i", len(analyzer.tags) if analyzer else 0)  # plus 1, once known
        self.size = self.seen = 0  # the first `seen` candidates are those of training
        self.guessed = False
        self.kin_numbers: dict[tuple[str | None, ...], int] = {}
        self.kins: Ints = zeros("i", 256)  # of each tag, plus 1, once known
        self.kin_places: Ints = zeros("i", 256)  # of each kin's first candidate, plus 1
        self.tags: Ints = zeros("i", 256)
        self.weights: Floats = zeros("d", 256)
        self.strongest: Floats = zeros("d", 256)  # the greatest weight that a candidate was given at once
        self.gains: Floats = zeros("d", 256)  # of each analysis
        self.lemmas: list[str | None] = [None] * 256

    def propose(self, form: str, inside_sentence: bool) -> None:
        self.size = self.seen = 0
        word = plain(form)
        if letters := self.emissions.contents.get("letters"):
            word = transliterate(word, letters) or word
        if word:
            self.add_seen(word, inside_sentence)
            self.guessed = self.seen == 0
            rest = self.emissions.novelty
            if self.analyzer is not None:
                rest = self.add_analyses(self.analyzer.candidates(form, inside_sentence), rest)
            if rest > 0:
                self.add_guesses(word, inside_sentence, rest)
        if self.size == 0 and not (word and self.tagset.own_count):
            self.add(self.tagset.number(OTHER), 1.0, None)
        self.guessed = self.guessed and self.size > 0 and word != ""
        self.rank()

    def add_seen(self, word: str, inside_sentence: bool) -> None:
        """Inside a sentence, a capital makes the counts of the lower-case word say little."""
        words = self.emissions.words
        self.add_counts(words.find(word), 1.0)
        if word[0].isupper():
            if word.isupper() and len(word) > 1:
                self.add_counts(words.find(word.capitalize()), 1.0)
                inside_sentence = False
            row = words.find(word.lower())
            if row >= 0:
                damping = LOWER_CASE_SHARE * self.emissions.novelty / (words.total(row) + 1.0)
                self.add_counts(row, min(damping, 1.0) if inside_sentence else 1.0)

    def add_counts(self, row: int, scale: float) -> None:
        """Tags that training saw stay apart, even if they are kin."""
        if row < 0:
            return
        words = self.emissions.words
        for item in range(words.starts[row], words.starts[row + 1]):
            tag, place = self.numbers[words.tags[item]], 0
            while place < self.size and self.tags[place] != tag:
                place += 1
            if place == self.size:
                self.append(tag)
            self.weights[place] += scale * words.weights[item]
        self.seen = self.size

    def add_analyses(self, analyses: list[Analysis], share: float) -> float:
        """Divides the share among the analyses, and returns what they leave to the suffix model."""
        if not analyses:
            return share
        is_guess = analyses[0].source == "guesser"
        self.guessed = self.guessed and is_guess
        share *= GAINS.get(analyses[0].source, LISTED_GAIN)
        if len(analyses) > len(self.gains):
            self.gains = zeros("d", 2 * len(analyses))
        total, lemma, classes = 1e-300, None, None
        for index in range(len(analyses)):
            analysis = analyses[index]
            if analysis.lemma is not lemma:
                lemma = analysis.lemma
                classes = self.emissions.classes_of(lemma)
            is_known = classes is not None and self.lexeme_classes[self.tag_of(analysis)] in classes
            self.gains[index] = KNOWN_LEMMA_GAIN if is_known else 1.0
            total += analysis.probability * self.gains[index]
        for index in range(len(analyses)):
            analysis = analyses[index]
            weight = share * analysis.probability * self.gains[index] / total
            self.add(self.tag_of(analysis), weight, analysis.lemma)
        return share * SUFFIX_SHARE if is_guess else 0.0

    def tag_of(self, analysis: Analysis) -> int:
        if analysis.tag_number < 0:
            return self.tagset.number(analysis.tag)
        if self.analyzer_numbers[analysis.tag_number] == 0:
            self.analyzer_numbers[analysis.tag_number] = self.tagset.number(analysis.tag) + 1
        return self.analyzer_numbers[analysis.tag_number] - 1

    def add_guesses(self, word: str, inside_sentence: bool, share: float) -> None:
        suffixes = self.emissions.suffixes
        shape = None if word.isalpha() else default_shape(word)
        if shape is not None:
            row = suffixes.find("#" + shape.upos)
            if row >= 0:
                self.add_row(row, share)
            elif self.size == 0 and (suffixes.keys.count or not self.tagset.own_count):
                self.add(self.tagset.number(shape), share, None)
            self.guessed = False
        elif suffixes.keys.count:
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
        suffixes, least = (
            self.emissions.suffixes,
            max(share * 0.005, LEAST_SHARE * self.weights[0] if self.size else 0.0),
        )
        rows = []
        for start in range(len(word), max(len(word) - MAX_SUFFIX, 0) - 1, -1):
            row = suffixes.find(kind + word[start:])
            if row < 0:
                break
            rows.append(row)
        while rows and share > least:
            row = rows.pop()
            self.add_row(row, share)
            share *= 1.0 - suffixes.total(row)

    def add_row(self, row: int, scale: float) -> None:
        suffixes = self.emissions.suffixes
        for item in range(suffixes.starts[row], suffixes.starts[row + 1]):
            self.add(self.numbers[suffixes.tags[item]], scale * suffixes.weights[item], None)

    def add(self, tag: int, weight: float, lemma: str | None) -> None:
        """Kin make one candidate: the tag that training gave this word, or else the strongest."""
        number = self.kin_of(tag)
        place = self.kin_places[number] - 1
        if place < 0:
            place = self.append(tag)
        self.weights[place] += weight
        if weight > self.strongest[place] and (lemma is not None or self.lemmas[place] is None):
            self.strongest[place], self.lemmas[place] = weight, lemma
            if place >= self.seen:
                self.tags[place] = tag

    def append(self, tag: int) -> int:
        place, number = self.size, self.kin_of(tag)
        if place == len(self.tags):
            self.tags, self.weights = grown(self.tags, 2 * place), grown(self.weights, 2 * place)
            self.strongest, self.lemmas = grown(self.strongest, 2 * place), self.lemmas * 2
        self.tags[place], self.weights[place], self.strongest[place], self.lemmas[place] = tag, 0.0, 0.0, None
        self.size += 1
        if self.kin_places[number] == 0:
            self.kin_places[number] = self.size
        return place

    def kin_of(self, tag: int) -> int:
        if tag >= len(self.kins):
            self.kins, self.kin_places = grown(self.kins, 2 * tag), grown(self.kin_places, 2 * tag)
        if self.kins[tag] == 0:
            self.kins[tag] = (
                self.kin_numbers.setdefault(kin(self.tagset.tags[tag]), len(self.kin_numbers)) + 1
            )
        return self.kins[tag] - 1

    def rank(self) -> None:
        """Brings the best candidates to the front, drops the rest, and makes the weights sum to 1."""
        for place in range(self.size):
            self.kin_places[self.kin_of(self.tags[place])] = 0
        kept, total = 0, 0.0
        while kept < min(self.size, MAX_CANDIDATES):
            best = kept
            for place in range(kept + 1, self.size):
                if self.weights[place] > self.weights[best]:
                    best = place
            if kept > 0 and self.weights[best] <= LEAST_SHARE * self.weights[0]:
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
