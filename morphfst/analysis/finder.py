# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Finds the analyses of any token: mends its spelling, and sends it to the cascade, the shapes, or both."""

from morphfst import limits
from morphfst.analysis.cascade import Cascade
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing
from morphfst.text.shapes import Shapes
from morphfst.text.spelling import Spelling, lower

MAX_WORD_LENGTH = limits.MAX_WORD_LENGTH
LOWER, CAPITAL, UPPER = Casing
SMALL_LETTER, CAPITAL_LETTER, HYPHEN, OTHER = 1, 2, 4, 8  # what a word holds, as bits
SHORTEST_TAIL = 3  # after a foreign letter or a digit, fewer letters than this say nothing


class Finder:
    def __init__(self, cascade: Cascade, spelling: Spelling, shapes: Shapes) -> None:
        self.cascade = cascade
        self.spelling = spelling
        self.shapes = shapes
        sorts = dict.fromkeys(spelling.letters.upper(), CAPITAL_LETTER) | {"-": HYPHEN}
        sorts |= dict.fromkeys(spelling.letters, SMALL_LETTER)
        self.sorts = bytearray([OTHER]) * (ord(max(sorts)) + 1)
        for character, sort in sorts.items():
            self.sorts[ord(character)] = sort

    def find(self, hits: Hits, word: str, inside_sentence: bool) -> None:
        hits.clear()
        cleaned = folded = word
        content = self._content(word)
        if content & OTHER:
            cleaned = self.spelling.clean(word)
            folded = self.spelling.fold(cleaned)
            content = self._content(folded)
        if 0 < len(folded) <= MAX_WORD_LENGTH and len(cleaned) <= MAX_WORD_LENGTH:
            if folded != cleaned and self._find_as_spelled(hits, cleaned):
                return
            lowered = folded if content == SMALL_LETTER else lower(folded)
            casing = LOWER if content == SMALL_LETTER else _casing(folded, lowered)
            hits.read(folded, lowered)
            is_native = content & (HYPHEN | OTHER) == 0
            self.cascade.consult(hits, casing, inside_sentence, is_native)
            if casing == UPPER or (hits.count == 0 and not is_native):  # `П.` may be an initial, not `п.`
                self._add_shapes(hits, self.shapes.match(cleaned, folded))
            if is_native:
                return
            if hits.count == 0 and self.cascade.guesser is not None:
                self._find_last_part(hits, casing, inside_sentence)
        if hits.count == 0:
            hits.offset = 0
            self._add_shapes(
                hits, self.shapes.last_resort(cleaned, content & (SMALL_LETTER | CAPITAL_LETTER) == 0)
            )

    def find_plain_line(self, hits: Hits, text: str, start: int) -> bool:
        """Like `find`, with no string made, if the line at `start` is only small letters. Most lines are."""
        hits.clear()
        length, code = 0, 0
        for length in range(min(len(text) - start, MAX_WORD_LENGTH + 1)):
            code = hits.word[length] = ord(text[start + length])
            if self._sort(code) != SMALL_LETTER:
                break
        if length == 0 or code != ord("\n"):
            return False
        hits.word[length], hits.length = 0, length
        self.cascade.consult(hits, LOWER, False, True)
        return True

    def _find_as_spelled(self, hits: Hits, word: str) -> bool:
        """Only words.tsv can hold a spelling that would be folded, and then it means that word alone."""
        hits.read(word, lower(word))
        self.cascade.consult(hits, _casing(word, lower(word)), False, False)
        return hits.count > 0

    def _find_last_part(self, hits: Hits, casing: int, inside_sentence: bool) -> None:
        """`USB-кабелем` inflects as `кабелем` does, and `Müllerovi` as any word in `llerovi` would."""
        word, start = hits.written, hits.length
        while start and self._sort(ord(word[start - 1])) < HYPHEN:
            start -= 1
        follows_hyphen = start > 1 and word[start - 1] == "-"
        if hits.length - start >= (1 if follows_hyphen else SHORTEST_TAIL):
            hits.offset = start
            if follows_hyphen:
                self.cascade.consult(hits, _casing(word[start:], lower(word[start:])), inside_sentence, True)
            else:
                self.cascade.guess_only(hits, casing, inside_sentence)

    def _add_shapes(self, hits: Hits, matches: list[tuple[int, str]]) -> None:
        for reading, lemma in matches:
            hits.add(reading, self.cascade.readings.shares[reading], lemma)

    def _content(self, word: str) -> int:
        content = 0
        for character in word:
            content |= self._sort(ord(character))
        return content

    def _sort(self, code: int) -> int:
        return self.sorts[code] if code < len(self.sorts) else OTHER


def _casing(word: str, lowered: str) -> int:
    if word.isupper():
        return UPPER
    return LOWER if word == lowered else CAPITAL
