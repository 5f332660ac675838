# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A word's candidates out of context, P(tag | word): its counts in training, plus a few made-up tokens
that are shared out by the analyzer or, where that has nothing to say, by the suffix model.
"""

from array import array
from enum import IntEnum
from typing import Any

from morphfst.analysis import kinds
from morphfst.analysis.lookup import Analysis
from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.context.rules import LEAST_SHARE
from morphfst.tags import Tag
from morphfst.text.case import LetterCase
from morphfst.text.letter_set import LetterSet
from morphfst.text.shapes import OTHER, default_shape
from morphfst.text.spelling import plain
from taggers.decoding.emissions import LOWER, MAX_SUFFIX, UPPER, Emissions, no_emissions
from taggers.decoding.lemmas import Lemmas
from taggers.decoding.respelling import Respeller
from taggers.decoding.tagset import Tagset
from taggers.decoding.tally import Tally
from taggers.decoding.transliteration import transliterate

KNOWN_LEMMA_GAIN = 10.0
LOWER_CASE_SHARE = 0.3  # of the novelty: the most that the lower-case word counts for inside a sentence
SUFFIX_SHARE = 0.15  # beside the analyzer's guesses
LISTED_GAIN = 7.0  # how much more than a guess the grammar's lexicons count
GAINS = {"guesser": 1.0, "words": 300.0, "number": 300.0}  # listed words keep the grammar's conventions
GUESSING = frozenset(["acquired", "guesser"])  # the sources whose lemmas no linguist wrote
BESIDE_ADDED = 0.5  # of the novelty: the most that training counts for against a word of the user's own
UNKNOWN_NAMES = 0.3  # the share of names among unknown words whose capitals say nothing
NAME_SHARE = 0.5  # of such a word's weight, above which it is spelled as a name
NAME = "PROPN"
MAX_CANDIDATES = 32
MOST_GUESSES = 12  # for a word that is not listed, where a full model would only waste time on more

INSIDE_SENTENCE, CASELESS, UNMARKED = kinds.INSIDE_SENTENCE, kinds.CASELESS, kinds.UNMARKED


class Knowledge(IntEnum):
    """How a word is known. One that training saw counts as listed."""

    LISTED = 0
    ACQUIRED = 1
    GUESSED = 2


LISTED, ACQUIRED, GUESSED = Knowledge


class Proposer:
    """`propose` leaves a word's candidates in the `tally`. There are none if the word may have any tag.

    It also leaves the word's true spelling in `form`, and in `knowledge` how well it is known.
    """

    def __init__(self, model: Any, tagset: Tagset, keeps_reserve: bool) -> None:
        self.tagset, self.analyzer, self.sharpness = tagset, model.analyzer, model.sharpness
        self.emissions: Emissions = model.emissions or no_emissions()
        self.most_guesses = MOST_GUESSES if model.context and model.transitions else MAX_CANDIDATES
        self.lemmatizer: Lemmas | None = model.lemmas
        self.tally = Tally(tagset, LEAST_SHARE, keeps_reserve)
        self.members = tagset.members
        self.numbers: Ints = array("i", map(tagset.number, self.emissions.tags))
        self.analyzer_numbers: Ints = zeros("i", 256)  # plus 1, once known
        self.case: LetterCase = self.analyzer.case if self.analyzer else LetterCase()
        self.lower = self.case.lower
        self.letters: str = self.analyzer.spelling.letters if self.analyzer else ""
        compiled = getattr(self.analyzer, "compiled", None)
        self.shape_readings = compiled.shapes.readings if compiled else range(0)
        self.has_additions = bool(getattr(self.analyzer, "added_tables", True))
        self.small_letters, self.is_plain = LetterSet(self.letters), False
        self.respeller = Respeller(self.analyzer) if self.analyzer else None
        self.transliteration: dict[str, str] | None = self.emissions.contents.get("letters")
        self.mender: Any = None
        if self.analyzer and "mending" in self.emissions.contents:
            from taggers.decoding.mending import Mender

            self.mender = Mender(self.emissions.contents["mending"], self.analyzer)
        self.form, self.knowledge, self.is_name = "", LISTED, False
        self.gains: Floats = zeros("d", 256)  # of each analysis

    def propose(self, form: str, setting: int, analyses: list[Analysis] | None = None) -> None:
        """`setting` says how the text is typed. `analyses` are given for a word bound in its token."""
        tally = self.tally
        tally.clear()
        self.form, self.knowledge = form, LISTED
        self.is_plain = self.small_letters.spells(form) and form.isalpha()  # most are, and need no mending
        if word := form if self.is_plain else plain(form, self.letters):
            spellings, self.knowledge = self.spellings(word, setting), GUESSED
            for spelling in spellings if analyses is None else ():
                self.add_seen(self.transliterated(spelling), setting)
            seen, rest = tally.size, self.emissions.novelty
            self.form = form if spellings[0] == word else spellings[0]
            if self.analyzer is not None:
                analyses = analyses or self.analyses(form, setting)
                if self.has_additions and min([each.tag_number for each in analyses], default=0) < 0:
                    tally.limit(BESIDE_ADDED * rest)
                elif self.mender is not None:
                    analyses = self.mender.mended(form, analyses, setting & INSIDE_SENTENCE != 0)
                rest = self.add_analyses(analyses, rest, setting & CASELESS != 0 and word.isalpha())
                tally.reconcile(seen)
                self.choose_lemmas(self.form, seen)
            if rest > 0:
                self.add_guesses(self.transliterated(spellings[0]), setting, rest)
        if tally.size == 0 and not (word and self.tagset.own_count):
            tally.add_guess(self.tagset.number(OTHER), 1.0)
        if tally.size == 0 and not self.letters:  # nothing here knows which words training saw
            self.knowledge = LISTED
        tally.rank(self.sharpness, MAX_CANDIDATES if self.knowledge == LISTED else self.most_guesses)
        if setting & CASELESS:
            self.restore_capitals(setting)

    def analyses(self, form: str, setting: int) -> list[Analysis]:
        inside, caseless = setting & INSIDE_SENTENCE != 0, setting & CASELESS != 0
        analyses: list[Analysis] = self.analyzer.candidates(form, inside, caseless, setting & UNMARKED != 0)
        return analyses

    def spellings(self, word: str, setting: int) -> list[str]:
        """What the word may stand for, the likeliest first. Where case says nothing, in small letters."""
        if setting & CASELESS:
            word = self.small(word)
        return self.respeller.spellings(word) if setting & UNMARKED and self.respeller is not None else [word]

    def small(self, word: str) -> str:
        return word if self.small_letters.spells(word) or word.islower() else self.lower(word)

    def transliterated(self, word: str) -> str:
        return (self.transliteration and transliterate(word, self.transliteration)) or word

    def restore_capitals(self, setting: int) -> None:
        """Spells `form` as a careful writer most likely would have, for the models that look at letters."""
        tally, name_share, lemma = self.tally, 0.0, ""
        for place in range(tally.size):
            if self.tagset.tags[tally.tags[place]][0] == NAME:
                name_share += tally.weights[place]
                lemma = lemma or tally.lemmas[place] or ""
        self.form = self.small(self.form)
        self.is_name = name_share > NAME_SHARE
        if self.is_name and len(lemma) > 1 and lemma.isupper():
            self.form = self.case.upper(self.form)
        elif self.is_name or not setting & INSIDE_SENTENCE:
            self.form = self.case.capitalized(self.form)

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
        return None if self.lemmatizer is None else self.lemmatizer.seen_lemma(form, tag, self.lower)

    def add_seen(self, word: str, setting: int) -> None:
        """Inside a sentence, a capital makes the counts of the lower-case word say little."""
        words, small = self.emissions.words, self.small(word)
        self.add_counts(words.find(word), 1.0)
        if setting & CASELESS:
            capitalized, upper = self.case.capitalized(word), self.case.upper(word)
            self.add_counts(words.find(capitalized) if capitalized != word else -1, 1.0)
            self.add_counts(words.find(upper) if upper != capitalized else -1, 1.0)
        elif small != word:
            is_damped = setting & INSIDE_SENTENCE != 0
            if len(word) > 1 and word.isupper():
                self.add_counts(words.find(self.case.capitalized(small)), 1.0)
                is_damped = False
            row = words.find(small)
            if row >= 0:
                damping = LOWER_CASE_SHARE * self.emissions.novelty / (words.total(row) + 1.0)
                self.add_counts(row, min(damping, 1.0) if is_damped else 1.0)

    def add_counts(self, row: int, scale: float) -> None:
        if row < 0:
            return
        words = self.emissions.words
        if self.knowledge != LISTED:
            self.knowledge = ACQUIRED if words.is_guessed(row) else LISTED
        for item in range(words.starts[row], words.starts[row + 1]):
            self.tally.add_seen(self.numbers[words.tags[item]], scale * words.weights[item])

    def add_analyses(self, analyses: list[Analysis], share: float, is_caseless: bool) -> float:
        """Divides the share among the analyses, and returns what they leave to the suffix model.

        Where case says nothing, any short word has the shape of an acronym, so that is only a guess.
        """
        if not analyses:
            return share
        best = "guesser" if is_caseless and analyses[0].reading in self.shape_readings else analyses[0].source
        is_guess = best == "guesser"
        if self.knowledge != LISTED and not is_guess:
            self.knowledge = ACQUIRED if best in GUESSING else LISTED
        share *= GAINS.get(best, LISTED_GAIN)
        if len(analyses) > len(self.gains):
            self.gains = zeros("d", 2 * len(analyses))
        total, lemma, members = 1e-300, None, None
        for index in range(len(analyses)):
            analysis = analyses[index]
            if analysis.lemma is not lemma:
                lemma = analysis.lemma
                classes = self.emissions.classes_of(lemma)
                members = None if classes is None else self.members[classes]
            is_known = members is not None and members[self.tag_of(analysis)]
            self.gains[index] = KNOWN_LEMMA_GAIN if is_known else 1.0
            total += analysis.probability * self.gains[index]
        source, is_firm = "", False
        for index in range(len(analyses)):
            analysis = analyses[index]
            if analysis.source is not source:
                source, is_firm = analysis.source, analysis.source not in GUESSING
            weight = share * analysis.probability * self.gains[index] / total
            self.tally.add_analysis(self.tag_of(analysis), weight, analysis.lemma, is_firm)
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

    def add_guesses(self, word: str, setting: int, share: float) -> None:
        suffixes = self.emissions.suffixes
        shape = None if self.is_plain else default_shape(word)
        if shape is not None:
            row = suffixes.find("#" + shape.upos)
            if row >= 0:
                self.add_row(row, share, 0.0)
            elif self.tally.size == 0 and (suffixes.keys.count or not self.tagset.own_count):
                self.tally.add_guess(self.tagset.number(shape), share)
            self.knowledge = LISTED
        elif suffixes.keys.count:
            lowered = self.small(word)
            if not (setting & CASELESS or word[0].isupper()):
                self.add_suffixes(LOWER, lowered, share)
            elif setting & (CASELESS | INSIDE_SENTENCE) == INSIDE_SENTENCE:
                self.add_suffixes(UPPER, lowered, share)
            else:
                self.add_suffixes(LOWER, lowered, (1 - UNKNOWN_NAMES) * share)
                self.add_suffixes(UPPER, lowered, UNKNOWN_NAMES * share)

    def add_suffixes(self, kind: str, word: str, share: float) -> None:
        """From the longest known suffix down, until the shorter ones have almost no say."""
        suffixes = self.emissions.suffixes
        # A word with no other candidates needs even its rare guesses, for the context often picks them.
        least = self.tally.least_share * self.tally.weights[0] if self.tally.size else 0.0
        last_share = max(share * 0.005, least)
        rows = []
        for start in range(len(word), max(len(word) - MAX_SUFFIX, 0) - 1, -1):
            row = suffixes.find(kind + word[start:])
            if row < 0:
                break
            rows.append(row)
        while rows and share > last_share:
            row = rows.pop()
            self.add_row(row, share, least)
            share *= 1.0 - suffixes.total(row)

    def add_row(self, row: int, scale: float, least: float) -> None:
        """Tags that would weigh less than `least` are left out."""
        suffixes = self.emissions.suffixes
        for item in range(suffixes.starts[row], suffixes.starts[row + 1]):
            if scale * suffixes.weights[item] >= least:
                self.tally.add_guess(self.numbers[suffixes.tags[item]], scale * suffixes.weights[item])
