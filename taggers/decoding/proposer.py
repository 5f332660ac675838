# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A word's candidates out of context, P(tag | word): its counts in training, plus a few made-up tokens
that are shared out by the analyzer or, where that has nothing to say, by the suffix model.
"""

from array import array
from typing import Any

from morphfst.analysis.lookup import Analysis
from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.context.rules import LEAST_SHARE
from morphfst.tags import Tag
from morphfst.text.shapes import OTHER, default_shape
from morphfst.text.spelling import plain
from taggers.decoding.emissions import LOWER, MAX_SUFFIX, UPPER, Emissions, no_emissions
from taggers.decoding.lemmas import Lemmas
from taggers.decoding.tagset import Tagset
from taggers.decoding.tally import Tally
from taggers.decoding.transliteration import transliterate

KNOWN_LEMMA_GAIN = 10.0
LOWER_CASE_SHARE = 0.3  # of the novelty: the most that the lower-case word counts for inside a sentence
SUFFIX_SHARE = 0.15  # beside the analyzer's guesses
LISTED_GAIN = 7.0  # how much more than a guess the grammar's lexicons count
GAINS = {"guesser": 1.0, "words": 300.0}  # listed words keep the grammar's conventions
GUESSING = frozenset(["acquired", "guesser"])  # the sources whose lemmas no linguist wrote


class Proposer:
    """`propose` leaves a word's candidates in the `tally`. There are none if the word may have any tag."""

    def __init__(self, model: Any, tagset: Tagset, keeps_reserve: bool) -> None:
        self.tagset, self.analyzer, self.sharpness = tagset, model.analyzer, model.sharpness
        self.emissions: Emissions = model.emissions or no_emissions()
        self.lemmatizer: Lemmas | None = model.lemmas
        self.tally = Tally(tagset, LEAST_SHARE, keeps_reserve)
        self.lexeme_classes = tagset.lexeme_classes
        self.numbers: Ints = array("i", map(tagset.number, self.emissions.tags))
        self.analyzer_numbers: Ints = zeros("i", 256)  # plus 1, once known
        self.guessed = False
        self.gains: Floats = zeros("d", 256)  # of each analysis

    def propose(self, form: str, inside_sentence: bool) -> None:
        tally = self.tally
        tally.clear()
        word = plain(form)
        if letters := self.emissions.contents.get("letters"):
            word = transliterate(word, letters) or word
        if word:
            self.add_seen(word, inside_sentence)
            seen, rest = tally.size, self.emissions.novelty
            self.guessed = seen == 0
            if self.analyzer is not None:
                rest = self.add_analyses(self.analyzer.candidates(form, inside_sentence), rest)
                tally.reconcile(seen)
                self.choose_lemmas(form, seen)
            if rest > 0:
                self.add_guesses(word, inside_sentence, rest)
        if tally.size == 0 and not (word and self.tagset.own_count):
            tally.add_guess(self.tagset.number(OTHER), 1.0)
        self.guessed = self.guessed and tally.size > 0 and word != ""
        tally.rank(self.sharpness)

    def choose_lemmas(self, form: str, seen: int) -> None:
        """Training chooses among the lemmas that the grammar has for a tag.

        A tag that only training has takes the grammar's lemma for its part of speech.
        """
        tally, tags = self.tally, self.tagset.tags
        for rival in range(len(tally.rivals) if seen else 0):
            place, lemma, _, _ = tally.rivals[rival]
            if lemma == self.seen_lemma(form, tags[tally.tags[place]]):
                tally.prefer_lemma(rival)
        for place in range(seen):
            if tally.lemmas[place] is None:
                self.borrow_lemma(form, place)

    def borrow_lemma(self, form: str, place: int) -> None:
        tally, tags = self.tally, self.tagset.tags
        tag, best = tags[tally.tags[place]], -1
        seen = self.seen_lemma(form, tag)
        for other in range(tally.size):
            if tally.firm[other] and tally.lemmas[other] == seen:
                best = other
                break
            if tally.firm[other] and tags[tally.tags[other]][0] == tag[0]:
                best = other if best < 0 or tally.weights[other] > tally.weights[best] else best
        if best >= 0:
            tally.lemmas[place], tally.firm[place] = tally.lemmas[best], True

    def seen_lemma(self, form: str, tag: Tag) -> str | None:
        return None if self.lemmatizer is None else self.lemmatizer.seen_lemma(form, tag)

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
        if row < 0:
            return
        words = self.emissions.words
        for item in range(words.starts[row], words.starts[row + 1]):
            self.tally.add_seen(self.numbers[words.tags[item]], scale * words.weights[item])

    def add_analyses(self, analyses: list[Analysis], share: float) -> float:
        """Divides the share among the analyses, and returns what they leave to the suffix model."""
        if not analyses:
            return share
        is_guess = analyses[0].source == "guesser"
        self.guessed = self.guessed and analyses[0].source in GUESSING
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
            self.tally.add_analysis(
                self.tag_of(analysis), weight, analysis.lemma, analysis.source not in GUESSING
            )
        return share * SUFFIX_SHARE if is_guess else 0.0

    def tag_of(self, analysis: Analysis) -> int:
        number = analysis.tag_number
        if number < 0:
            return self.tagset.number(analysis.tag)
        if number >= len(self.analyzer_numbers):  # the analyzer may number tags as it meets them
            self.analyzer_numbers = grown(self.analyzer_numbers, 2 * number)
        if self.analyzer_numbers[number] == 0:
            self.analyzer_numbers[number] = self.tagset.number(analysis.tag) + 1
        return self.analyzer_numbers[number] - 1

    def add_guesses(self, word: str, inside_sentence: bool, share: float) -> None:
        suffixes = self.emissions.suffixes
        shape = None if word.isalpha() else default_shape(word)
        if shape is not None:
            row = suffixes.find("#" + shape.upos)
            if row >= 0:
                self.add_row(row, share)
            elif self.tally.size == 0 and (suffixes.keys.count or not self.tagset.own_count):
                self.tally.add_guess(self.tagset.number(shape), share)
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
            max(share * 0.005, self.tally.least_share * self.tally.weights[0] if self.tally.size else 0.0),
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
            self.tally.add_guess(self.numbers[suffixes.tags[item]], scale * suffixes.weights[item])
