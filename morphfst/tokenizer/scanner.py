# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""One pass over a text that finds its tokens and sentences.

Plain words and signs are cut here. The vocabulary is asked only about a word with a hyphen or an apostrophe,
one before a full stop, and one that ends like a contraction.
"""

from array import array
from typing import Any

from morphfst.grammar.conventions import APOSTROPHES, HYPHENS
from morphfst.limits import MAX_SENTENCE_LENGTH, MAX_WORD_LENGTH
from morphfst.tokenizer.boundaries import Boundaries
from morphfst.tokenizer.characters import Characters, breaks_sentence
from morphfst.tokenizer.endings import Endings
from morphfst.tokenizer.signs import Signs
from morphfst.tokenizer.vocabulary import Role, Vocabulary

LONG_SENTENCE_TOKENS = 900
LONG_SENTENCE_CHARACTERS = 2_000_000

_WITH_STOP = (Role.ABBREVIATION, Role.FINAL_ABBREVIATION, Role.WORD_OR_ABBREVIATION)


class Scan:
    """The tokens of one text. Those after the last of `sentences` may be changed by what follows the text."""

    def __init__(self, text: str, lines: bool, final: bool) -> None:
        self.text = text
        self.lines = lines
        self.final = final
        self.count = 0
        self.buffer = array("i", [0, 0]) * (len(text) // 4 + 1)
        self.spans = memoryview(self.buffer)  # the start and end of each token
        self.sentences = [0]
        self.closed = 0  # tokens before the last sentence boundary that white space follows
        self.boundary = -1  # where the last mark would end its sentence

    def starts(self) -> "array[int]":
        return self.buffer[0 : 2 * self.closed : 2]

    def ends(self) -> "array[int]":
        return self.buffer[1 : 2 * self.closed : 2]

    def rest(self) -> str:
        """The text from the start of the unfinished sentence."""
        return self.text[self.spans[2 * self.closed] :] if self.closed < self.count else ""

    def add(self, start: int, end: int) -> None:
        if 2 * self.count + 2 > len(self.spans):
            self.buffer = self.buffer * 2
            self.spans = memoryview(self.buffer)
        self.spans[2 * self.count] = start
        self.spans[2 * self.count + 1] = end
        self.count += 1

    def close(self) -> None:
        """Ends the sentence, in parts if it had no space at which to end in time."""
        if self.closed < self.count:
            if self.count - self.closed > MAX_SENTENCE_LENGTH:
                self.sentences.extend(range(self.closed, self.count, MAX_SENTENCE_LENGTH)[1:])
            self.sentences.append(self.count)
            self.closed = self.count


class Scanner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        conventions = vocabulary.conventions
        self.vocabulary = vocabulary
        self.characters = Characters(conventions.letters, conventions.sentence_marks)
        self.boundaries = Boundaries(self.characters, vocabulary)
        self.signs = Signs(self.characters, vocabulary)
        self.keeps_stops = conventions.abbreviation_stop == "keep"
        self.in_numbers = conventions.in_numbers
        self.in_words = conventions.in_words
        self.attached = conventions.attached
        self.apostrophes = APOSTROPHES
        self.hyphens = HYPHENS
        self.longest_word = MAX_WORD_LENGTH
        self.endings = Endings(self.characters, vocabulary.contractions.by_form)

    def scan(self, text: str, lines: bool, final: bool) -> Scan:
        """Unless the text is `final`, it must end in white space."""
        scan = Scan(text, lines, final)
        most_tokens, most_characters = LONG_SENTENCE_TOKENS, LONG_SENTENCE_CHARACTERS
        at = self.characters.skip(text, 0, " ")
        while at < len(text):
            end = self._add_token(scan, at)
            at = self.characters.skip(text, end, " ")
            if at == end:
                continue
            is_long = scan.count - scan.closed >= most_tokens and at < len(text)
            is_long = is_long or at - scan.spans[2 * scan.closed] >= most_characters
            if end == scan.boundary or breaks_sentence(text, end, at, lines) or is_long:
                scan.close()
        if final:
            scan.close()
        return scan

    def contractions(self, scan: Scan) -> dict[int, Any]:
        """The contraction that each token of the finished sentences may be, by the token's number."""
        found, text, find = {}, scan.text, self.vocabulary.contraction
        for token in range(scan.closed):
            start, end = scan.spans[2 * token], scan.spans[2 * token + 1]
            if end - start <= self.longest_word and self.endings.may_match(text, start, end):
                contraction = find(text[start:end])
                if contraction is not None:
                    found[token] = contraction
        return found

    def _add_token(self, scan: Scan, start: int) -> int:
        """Adds the token that begins here, or the tokens of a compound, and returns the place after."""
        text, characters = scan.text, self.characters
        at = characters.skip(text, start, "^")  # invisible characters join what follows them
        kind = characters.kind(text, at)
        if kind in "aA9":
            return self._add_word(scan, start)
        sentence_start = scan.spans[2 * scan.closed] if scan.closed < scan.count else start
        end = at if kind in " $" else characters.skip(text, self.signs.end(text, at, sentence_start), "^")
        if kind == ".":
            return self._add_mark(scan, start, end)
        scan.add(start, end)
        return end

    def _add_word(self, scan: Scan, start: int) -> int:
        text, characters = scan.text, self.characters
        end = characters.word_end(text, start)
        if end == len(text) or text[end] == " ":
            scan.add(start, end)
            return end
        if text[end] == "#" or (text[end] in ".:@_+-" and characters.kind(text, end + 1) not in " $"):
            special_end = self.signs.special_end(text, start)
            if special_end > end:
                scan.add(start, special_end)
                return special_end
        is_compound = False
        while characters.kind(text, end) != " " and characters.kind(text, end + 1) in "aA9":
            if characters.kind(text, end - 1) == "9" and characters.kind(text, end + 1) == "9":
                if text[end] not in self.in_numbers and text[end] not in self.in_words:
                    break
            elif text[end] in self.hyphens or text[end] in self.apostrophes:
                is_compound = True
            elif text[end] not in self.in_words:
                break
            end = characters.word_end(text, end + 1)
        if end < len(text) and text[end] in self.attached:
            end = characters.skip(text, end + 1, "^")
        elif end < len(text) and text[end] in self.apostrophes:
            return self._add_compound(scan, start, end + 1)
        if is_compound:
            return self._add_compound(scan, start, end)
        scan.add(start, end)
        return end

    def _add_compound(self, scan: Scan, start: int, end: int) -> int:
        word = scan.text[start:end]
        parts = self.vocabulary.parts if end - start <= self.longest_word else self.vocabulary.separated
        for part in parts(word):
            if part:
                scan.add(start, start + len(part))
                start += len(part)
        return end

    def _add_mark(self, scan: Scan, start: int, end: int) -> int:
        """Adds a sentence mark, or joins it to the abbreviation before it."""
        role = self._role_before(scan, start)
        scan.boundary = self.boundaries.find(scan.text, end, role, scan.lines, scan.final)
        if self.keeps_stops and role in _WITH_STOP:
            has_inner_stop = "." in scan.text[scan.spans[2 * scan.count - 2] : start]
            if scan.boundary < 0 or has_inner_stop:
                scan.spans[2 * scan.count - 1] = end
                return end
        scan.add(start, end)
        return end

    def _role_before(self, scan: Scan, stop: int) -> Role | None:
        """The role of the word before a mark, if that is a lone full stop."""
        text, characters = scan.text, self.characters
        if text[stop] != "." or characters.kind(text, stop + 1) == ".":
            return None
        if characters.kind(text, stop - 1) not in "aA9^" or scan.count == scan.closed:
            return None
        start = scan.spans[2 * scan.count - 2]
        if stop - start > self.longest_word:
            return None
        role: Role = self.vocabulary.role(text[start:stop])
        if scan.count == scan.closed + 1:
            return Role.ITEM_NUMBER if text[start:stop].isdigit() else role
        follows_number = characters.kind(text, scan.spans[2 * scan.count - 3] - 1) == "9"
        if follows_number and role is Role.ABBREVIATION and characters.kind(text, start) == "a":
            return Role.WORD_OR_ABBREVIATION  # a unit, rather than a title
        return role
