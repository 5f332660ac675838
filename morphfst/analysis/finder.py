# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Finds the hits of any token: mends its spelling, and sends it to the cascade, the shapes, or both."""

from functools import lru_cache
from typing import Any
from unicodedata import category

from morphfst import limits
from morphfst.analysis import kinds
from morphfst.analysis.cascade import Cascade
from morphfst.analysis.endings import Endings
from morphfst.analysis.hits import Hits
from morphfst.analysis.informal import Informal
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.restoring import Restorer
from morphfst.analysis.transducer import Transducer
from morphfst.arrays import Ints, zeros
from morphfst.text.case import small_spellings
from morphfst.text.shapes import Shapes
from morphfst.text.spelling import Spelling, unbroken

MAX_WORD_LENGTH = limits.MAX_WORD_LENGTH
LOWER, CAPITAL, UPPER = Casing
LEXICON, GUESSER = Source.LEXICON, Source.GUESSER
NO_GUESS, NO_COMPOUND = kinds.NO_GUESS, kinds.NO_COMPOUND
ANY_CASE, COMMON, NAME = kinds.ANY_CASE, kinds.COMMON, kinds.NAME
INSIDE_SENTENCE, CASELESS, UNMARKED = kinds.INSIDE_SENTENCE, kinds.CASELESS, kinds.UNMARKED
# What a word holds, as bits. A SIGN sets an ending apart. Only a word with something OTHER needs mending.
SMALL_LETTER, CAPITAL_LETTER, HYPHEN, SIGN, OTHER = 1, 2, 4, 8, 16
NO_LETTER = HYPHEN | SIGN | OTHER
SHORTEST_TAIL = 3  # after a foreign letter or a digit, fewer letters than this say nothing
ACRONYM_LETTERS = 3  # where case says nothing, an acronym of this length is as likely as a word seen once
REMEMBERED_ENDINGS = 4096

EndingHit = tuple[int, float, list[int], int]  # reading, weight, cuts and stem end, from the ending's start


class Finder:
    """It has buffers of its own, so it serves one thread at a time."""

    def __init__(
        self,
        cascade: Cascade,
        spelling: Spelling,
        shapes: Shapes,
        endings: Endings,
        stand_ins: "Transducer | None",
    ) -> None:
        """`stand_ins` has the forms of the stems that `endings` names."""
        self.endings, self.stand_ins = endings, stand_ins
        self.stand_in_hits = Hits(limits.MAX_ANALYSES if stand_ins else 0)
        self.ending_hits = lru_cache(REMEMBERED_ENDINGS)(self._find_ending)
        self.compounds: Any = None  # if the grammar has any, a function that gives its `Compounds`
        self.has_closed_compounds = False
        self.added: Any = None  # `SlottedLemmas`, if a user has added any
        self.cascade = cascade
        self.spelling = spelling
        self.case, self.lower = spelling.case, spelling.case.lower
        self.shapes = shapes
        self.informal = Informal(spelling.informal)
        self.has_informal = bool(spelling.informal) and cascade.uses_lexicon
        self.small_casing = (
            LOWER if spelling.has_case else ANY_CASE
        )  # Hindi and Hebrew names look like any word
        self.restorer = Restorer(cascade, spelling.letters)
        capitals = spelling.capitals(spelling.letters)
        signs = [sign for sign in endings.signs if len(sign) == 1 and category(sign)[0] == "P"]
        sorts = {
            sign: SIGN for sign in signs if spelling.key(sign) == sign and sign not in spelling.lookalikes
        }
        sorts |= dict.fromkeys(capitals, CAPITAL_LETTER) | {"-": HYPHEN}
        sorts |= dict.fromkeys(spelling.letters, SMALL_LETTER)
        self.sorts = bytearray([OTHER]) * (ord(max(sorts)) + 1)
        for character, sort in sorts.items():
            self.sorts[ord(character)] = sort
        self.smalls: Ints = zeros("i", len(self.sorts))  # of each letter that may begin a plain word, or 0
        for letter in "" if self.case.initials else capitals:
            if len(small := self.lower(letter)) == 1:
                self.smalls[ord(letter)] = ord(small)
        for letter in spelling.letters:
            self.smalls[ord(letter)] = ord(letter)
        # If spelling.tsv reads `ae` as `ä`, a word of the grammar's own letters may need mending too.
        self.mends_all = any(len(row) > 1 and not self._content(row) & OTHER for row in spelling.variants)

    def find(self, hits: Hits, word: str, setting: int) -> None:
        """`setting` has the bits INSIDE_SENTENCE, CASELESS, UNMARKED, NO_GUESS and NO_COMPOUND."""
        hits.clear()
        cleaned = folded = word
        content = self._content(word)
        if content & OTHER or self.mends_all:
            if "\n" in word:
                word = self._rejoined(hits, word, setting)
            cleaned = self.spelling.clean(word)
            folded = self.spelling.fold(cleaned)
            content = self._content(folded)
        hits.token = word
        if 0 < len(folded) <= MAX_WORD_LENGTH and len(cleaned) <= MAX_WORD_LENGTH:
            if folded != cleaned and self._find_as_spelled(hits, cleaned, setting):
                return
            is_native = content & NO_LETTER == 0
            lowered = folded if content == SMALL_LETTER else self._lowered(folded)
            casing = self._read(hits, folded, lowered, setting)
            self._consult(hits, folded, lowered, casing, setting, is_native and not setting & NO_GUESS)
            may_be_compound = (content & HYPHEN or self.has_closed_compounds) and not setting & NO_COMPOUND
            if (
                may_be_compound
                and not content & (SIGN | OTHER)
                and self._find_compound(hits, folded, setting)
            ):
                return
            if hits.count == 0 and not is_native and self.endings.signs:
                if self._find_with_ending(hits, folded, setting):
                    return
                self._read(hits, folded, lowered, setting)
            if casing == UPPER or (hits.count == 0 and not is_native):  # `П.` may be an initial, not `п.`
                self._add_shapes(hits, self.shapes.match(cleaned, folded), 1.0)
            if casing == ANY_CASE and self.small_casing == LOWER and (is_native or hits.count == 0):
                self._add_acronyms(hits, lowered)
            if is_native:
                return
            if hits.count == 0 and self.cascade.guesser is not None:
                self._find_last_part(hits, folded, lowered, casing, setting)
        if hits.count == 0:
            hits.offset = 0
            is_foreign = content & (SMALL_LETTER | CAPITAL_LETTER) == 0
            self._add_shapes(hits, self.shapes.last_resort(cleaned, is_foreign), 1.0)

    def find_plain_line(self, hits: Hits, text: str, codes: Ints, start: int) -> bool:
        """Like `find`, if the line at `start` is small letters, perhaps after a capital. Most lines are.

        `codes` are those of `text`. A line of small letters alone gets no `hits.token`, so no string is made.
        """
        hits.clear()
        hits.word[0], length, code = self._small(codes[start]), 0, 0
        for length in range(1, min(len(codes) - start, MAX_WORD_LENGTH + 1)):
            code = hits.word[length] = codes[start + length]
            if self._sort(code) != SMALL_LETTER:
                break
        if hits.word[0] == 0 or code != ord("\n") or self.mends_all or self.added is not None:
            return False
        hits.word[length], hits.length, casing = 0, length, self.small_casing
        if hits.word[0] != codes[start]:
            if not text[start + 1].islower():
                return False
            hits.token = hits.written = text[start : start + length]
            casing = CAPITAL
        groups = self.cascade.consult(hits, None, casing, False)
        if self._may_be_informal(hits) and self._listed_standard(
            hits, self._lowered(text[start : start + length])
        ):
            return False
        if self.has_closed_compounds and (hits.count == 0 or casing == CAPITAL):
            return False
        if groups:
            self.cascade.guess(hits, None, casing, False, groups)
        return True

    def _lowered(self, word: str) -> str:
        """Most words have no capital after the first letter, so they need no language's rules of case."""
        small, rest = self._small(ord(word[0])), word[1:]
        if small == 0 or self._content(rest) & (CAPITAL_LETTER | OTHER):
            return self.lower(word)
        return word if small == ord(word[0]) else chr(small) + rest

    def _read(self, hits: Hits, word: str, lowered: str, setting: int) -> int:
        """Gives the word to `hits`, with the capitals that it has as a name, and returns its casing."""
        casing = self._casing(word, lowered, setting)
        if casing == ANY_CASE and (word == lowered or word.isupper()):
            word = "-".join(map(self.case.capitalized, lowered.split("-")))
        if len(word) != len(lowered):  # its capitals cannot be copied letter by letter
            word = lowered[:1].upper()[:1] + lowered[1:]
        hits.read(word, lowered)
        return casing

    def _consult(
        self, hits: Hits, word: str, lowered: str, casing: int, setting: int, may_guess: bool
    ) -> None:
        """Sends the word down the cascade, with the spellings that its capitals or bare letters may hide."""
        inside_sentence = setting & INSIDE_SENTENCE != 0 and casing != ANY_CASE
        spellings = None
        if setting & UNMARKED:
            spellings = self.restorer.known_spellings(lowered, hits.offset)
        elif casing >= UPPER and self.spelling.hidden_letters and self._is_upper(word, lowered):
            head, last = lowered[: hits.offset], lowered[hits.offset :]
            spellings = [head + small for small in small_spellings(last, self.spelling.hidden_letters)]
        groups = self.cascade.consult(hits, spellings, casing, inside_sentence)
        if self._may_be_informal(hits) and (standard := self._listed_standard(hits, lowered)):
            hits.count, spellings = 0, [*(spellings or [lowered]), *standard]
            groups = self.cascade.consult(hits, spellings, casing, inside_sentence)
        if spellings is not None:
            hits.read(hits.written, lowered)
        if self.added is not None and self._add_users_words(hits, lowered, casing):
            groups = 0
        if groups and may_guess:
            spellings = self.restorer.likely_spellings(lowered, hits.offset) if setting & UNMARKED else None
            self.cascade.guess(hits, spellings, casing, inside_sentence, groups)
            if spellings is not None:
                hits.read(hits.written, lowered)

    def _add_users_words(self, hits: Hits, lowered: str, casing: int) -> bool:
        """They count as entries of lexicon.tsv, so they replace acquired ones. False if there are none."""
        readings, first, start = self.cascade.readings, hits.count, hits.offset
        for reading, weight, lemma, cuts, stem_end in self.added.hits(lowered[start:]):
            if readings.casing(reading) <= casing and (
                not hits.ending_start or hits.ending_start - start in cuts
            ):
                hits.add_cut(reading, weight, lemma, lemma, [start + cut for cut in cuts], start + stem_end)
        if hits.count == first:
            return False
        for hit in range(first):
            hits.weights[hit] *= readings.sources[hits.readings[hit]] <= LEXICON
        hits.drop_weightless(0)
        return True

    def _may_be_informal(self, hits: Hits) -> bool:
        """Whether the grammar has informal spellings, and lists none of the hits."""
        if not self.has_informal or hits.offset:
            return False
        most_precise = LEXICON + 1
        for hit in range(hits.count):
            most_precise = min(most_precise, self.cascade.readings.sources[hits.readings[hit]])
        return most_precise > LEXICON

    def _listed_standard(self, hits: Hits, lowered: str) -> list[str]:
        """The standard spellings of an informal word that the lexicon has. The hits stay as they are."""
        listed, count = [], hits.count
        for spelling in self.informal.standard_spellings(lowered):
            hits.read(hits.written, spelling)
            self.cascade.gather(self.cascade.lexicon, hits, LOWER, COMMON)
            if hits.count > count:
                listed.append(spelling)
            hits.count = count
        hits.read(hits.written, lowered)
        return listed

    def _rejoined(self, hits: Hits, word: str, setting: int) -> str:
        """A hyphen at the end of a line is dropped, unless it is the word's own: `e-mail`, `Nord-Est`."""
        joined, hyphenated = unbroken(word, ""), unbroken(word, "-")
        if self._is_known(hits, joined, setting):
            return joined
        first, _, last = hyphenated.rpartition("-")
        if self._is_known(hits, hyphenated, setting) or first != first.rstrip("0123456789"):
            return hyphenated
        return hyphenated if last[:1].isupper() and not first.isupper() else joined

    def _is_known(self, hits: Hits, word: str, setting: int) -> bool:
        is_known = self._find_as_spelled(hits, self.spelling.fold(self.spelling.clean(word)), setting)
        hits.clear()
        return is_known

    def _find_as_spelled(self, hits: Hits, word: str, setting: int) -> bool:
        """Only words.tsv can hold a spelling that would be folded, and then it means that word alone."""
        casing = self._read(hits, word, self.lower(word), setting)
        self.cascade.consult(hits, None, casing, False)
        return hits.count > 0

    def _find_last_part(self, hits: Hits, word: str, lowered: str, casing: int, setting: int) -> None:
        """`USB-кабелем` inflects as `кабелем` does, and `Müllerovi` as any word in `llerovi` would."""
        start = hits.length
        while start and self._sort(ord(lowered[start - 1])) < HYPHEN:
            start -= 1
        length = hits.length - start
        if length > 0 and start > 1 and lowered[start - 1] == "-":
            hits.offset, last = start, word[max(len(word) - length, 0) :]
            if casing == ANY_CASE and len(word) == len(lowered):
                hits.written = word[:start] + hits.written[start:]  # `USB-` keeps its capitals
            self._consult(hits, word, lowered, self._casing(last, lowered[start:], setting), setting, True)
        elif length >= SHORTEST_TAIL:
            hits.offset = start
            self.cascade.guess(hits, None, casing, setting & INSIDE_SENTENCE != 0, COMMON | NAME)

    def _find_compound(self, hits: Hits, word: str, setting: int) -> bool:
        """Unless the lexicons have the word, its analyses as a compound replace the hits."""
        if self.compounds is None or (
            hits.count and self.cascade.readings.sources[hits.readings[0]] < GUESSER
        ):
            return False
        found = self.compounds().hits(word, setting)
        if found:
            hits.count, hits.is_compound = 0, True
            for reading, weight, lemma, entry, cuts, stem_end in found:
                hits.add_cut(reading, weight, lemma, entry, cuts, stem_end)
        return hits.is_compound

    def _find_with_ending(self, hits: Hits, word: str, setting: int) -> bool:
        """`Ankara'da` is looked up without its sign. That suggests a name, even where a sentence begins."""
        base, ending = self.endings.divide(word)
        if not base:
            return False
        small_base = self._lowered(base)
        joined, lowered = base + ending, small_base + self._lowered(ending)
        setting |= INSIDE_SENTENCE
        self._read(hits, joined, lowered, setting)
        casing = self._casing(base, small_base, setting)
        is_native = self._content(joined) & NO_LETTER == 0
        hits.ending_start = len(small_base)
        self._consult(hits, joined, lowered, casing, setting, is_native and casing != UPPER)
        if casing == UPPER or hits.count == 0:
            self._add_stand_ins(hits, base, lowered)
        if hits.count == 0 and is_native:
            self._consult(hits, joined, lowered, casing, setting, True)
        elif hits.count == 0 and self.cascade.guesser is not None:
            self._find_last_part(hits, joined, lowered, casing, setting)
        if hits.count == 0:
            hits.offset = hits.ending_start = 0
        return hits.count > 0

    def _add_stand_ins(self, hits: Hits, base: str, lowered: str) -> None:
        """`2002'de` has the ending that `iki` would have."""
        start, first = hits.ending_start, hits.count
        for stems, kind, lemma in self.endings.stand_ins(base):
            for reading, weight, cuts, stem_end in self.ending_hits(stems, kind, lowered[start:]):
                hits.add_cut(reading, weight, lemma, lemma, [start + cut for cut in cuts], start + stem_end)
        hits.drop_repeats(first)

    def _find_ending(self, stems: tuple[str, ...], kind: int, ending: str) -> list[EndingHit]:
        """The readings that an ending gives any of these stems, each with its greatest weight."""
        if self.stand_ins is None:
            return []
        hits, found = self.stand_in_hits, dict[int, EndingHit]()
        for stem in stems:
            hits.clear()
            hits.read(stem, stem + ending)
            start = hits.ending_start = len(stem)
            self.cascade.gather(self.stand_ins, hits, LOWER, COMMON)
            for hit in range(hits.count):
                reading, weight, lemma = hits.readings[hit], hits.weights[hit], hits.lemmas[hit]
                if self.cascade.readings.kinds[reading] == kind and hits.text(lemma) == stem:
                    cuts, stem_end = [cut - start for cut in hits.cuts(lemma)], hits.stem_ends[lemma] - start
                    first = found.setdefault(reading, (reading, weight, cuts, stem_end))
                    found[reading] = reading, max(weight, first[1]), first[2], first[3]
        return list(found.values())

    def _add_acronyms(self, hits: Hits, lowered: str) -> None:
        """Where case says nothing, any short word may be an acronym, an initial or a Roman numeral."""
        upper = self.case.upper(lowered)
        matches = [(reading, lemma or upper) for reading, lemma in self.shapes.match(upper, upper)]
        odds = kinds.LETTER_ODDS ** (len(lowered) - ACRONYM_LETTERS)
        self._add_shapes(hits, matches, self.cascade.rarity * odds)

    def _add_shapes(self, hits: Hits, matches: list[tuple[int, str]], factor: float) -> None:
        for reading, lemma in matches:
            hits.add(reading, factor * self.cascade.readings.shares[reading], lemma)

    def _casing(self, word: str, lowered: str, setting: int) -> int:
        if setting & CASELESS and lowered != lowered.upper():
            return ANY_CASE
        if word == lowered:
            return self.small_casing
        return UPPER if self._is_upper(word, lowered) else CAPITAL

    def _is_upper(self, word: str, lowered: str) -> bool:
        """Irish `gCORCAIGH` is, though it begins with a small letter."""
        return word.isupper() or (word[:1].islower() and word == self.case.upper(lowered))

    def _content(self, word: str) -> int:
        content = 0
        for character in word:
            content |= self._sort(ord(character))
        return content

    def _small(self, code: int) -> int:
        return self.smalls[code] if code < len(self.smalls) else 0

    def _sort(self, code: int) -> int:
        return self.sorts[code] if code < len(self.sorts) else OTHER
