# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""One pass over a text that finds its tokens and sentences.

Plain words and signs are cut here. The vocabulary is asked only about a word with a hyphen or an apostrophe,
one before a full stop, and one that ends like a contraction.
"""

from typing import Any

from morphfst.grammar.conventions import HYPHENS
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.spelling import continues_sentence
from morphfst.tokenizer.boundaries import Boundaries
from morphfst.tokenizer.characters import Characters, breaks_sentence, line_ends
from morphfst.tokenizer.endings import Endings
from morphfst.tokenizer.hyphenation import rejoined, spans
from morphfst.tokenizer.layout import ENDS, REACH, UNDECIDED, Layout
from morphfst.tokenizer.scan import Scan
from morphfst.tokenizer.signs import Signs
from morphfst.tokenizer.vocabulary import SURE_LENGTH, Role, Vocabulary

LONG_SENTENCE_TOKENS = 900
LONG_SENTENCE_CHARACTERS = 2_000_000
MOST_PARTS = 5  # tokens of an abbreviation: three words and the stops between them
LABEL_LENGTH = 4  # of a word that may be an unlisted "fig." before a number

_WORD = Role.WORD
_PROBABLY_WORD = Role.PROBABLY_WORD
_WITH_STOP = (
    Role.ABBREVIATION,
    Role.FINAL_ABBREVIATION,
    Role.WORD_OR_ABBREVIATION,
    Role.INITIAL,
    Role.LETTER_OR_INITIAL,
)


class Scanner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        conventions = vocabulary.conventions
        self.vocabulary = vocabulary
        self.characters = Characters(conventions.letters, conventions.sentence_marks, vocabulary.key)
        self.layout = Layout(self.characters, vocabulary)
        self.boundaries = Boundaries(self.characters, vocabulary)
        self.signs = Signs(self.characters, vocabulary)
        self.keeps_stops = conventions.abbreviation_stop == "keep"
        self.in_numbers = conventions.in_numbers
        self.in_words = conventions.in_words
        self.attached = conventions.attached
        self.apostrophes = vocabulary.apostrophes
        self.hyphens = HYPHENS
        self.joints = HYPHENS + vocabulary.apostrophes
        self.endings_after = vocabulary.endings_after
        self.respelled = "".join(vocabulary.respellings)
        self.longest_word, self.sure_length = MAX_WORD_LENGTH, SURE_LENGTH
        self.abbreviations = vocabulary.abbreviations
        self.endings = Endings(self.characters, vocabulary.contractions.by_form)

    def scan(self, text: str, start: int, lines: bool, final: bool) -> Scan:
        """What precedes `start` only shows the layout. Unless the text is `final`, it ends in white space."""
        scan = Scan(text, lines, final)
        most_tokens, most_characters = LONG_SENTENCE_TOKENS, LONG_SENTENCE_CHARACTERS
        at = self.characters.skip(text, start, " ")
        while at < len(text):
            end = self._add_token(scan, at)
            at = self.characters.skip(text, end, " ")
            if at == end:
                continue
            is_long = scan.count - scan.closed >= most_tokens and at < len(text)
            is_long = is_long or at - scan.spans[2 * scan.closed] >= most_characters
            if scan.is_waiting:
                break
            if end == scan.boundary or is_long or self._ends_at_line_break(scan, end, at):
                scan.close()
            elif scan.is_waiting:
                break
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
        for token, word in scan.joined.items():
            found.pop(token, None)
            if token < scan.closed and (contraction := find(word)) is not None:
                found[token] = contraction
        return found

    def syntactic_words(self, scan: Scan) -> dict[int, tuple[str, ...]]:
        """The words of each token that the grammar's own morphemes divide, by the token's number."""
        found, split = {}, self.vocabulary.split
        if split is None:
            return {}
        for sentence in range(len(scan.sentences) - 1):
            first, last = scan.sentences[sentence], scan.sentences[sentence + 1]
            for token in range(first, last):
                start, end = scan.spans[2 * token], scan.spans[2 * token + 1]
                if end - start > self.longest_word or self.characters.kind(scan.text, start) not in "aA9":
                    continue
                is_capitalised = token > first and self.characters.is_capital(scan.text, start)
                words = split(scan.token(token), is_capitalised and continues_sentence(scan.token(token - 1)))
                if len(words) > 1:
                    found[token] = words
        return found

    def paragraphs(self, scan: Scan) -> list[int]:
        """The finished sentences that begin the text or follow a blank line."""
        found, reach = [], REACH
        for sentence in range(len(scan.sentences) - 1):
            token = scan.sentences[sentence]
            start = end = scan.spans[2 * token]
            while start > end - reach and self.characters.kind(scan.text, start - 1) == " ":
                start -= 1
            if start == 0 or start == end - reach or line_ends(scan.text, start, end) > 1:
                found.append(sentence)
        return found

    def _ends_at_line_break(self, scan: Scan, end: int, following: int) -> bool:
        """Whether this white space ends the sentence, whatever mark comes before it."""
        if line_ends(scan.text, end, following) == 0:
            return False
        if scan.lines or breaks_sentence(scan.text, end, following, False):
            return breaks_sentence(scan.text, end, following, scan.lines)
        verdict = self.layout.judge(scan.text, end, following, scan.final)
        scan.is_waiting = verdict == UNDECIDED
        return verdict == ENDS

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
        if end == len(text) or (text[end] == " " and text[end - 1] != "\xad"):
            scan.add(start, end)
            return end
        if text[end] == "#" or (text[end] in ".:@_+-" and characters.kind(text, end + 1) not in " $"):
            special_end = self.signs.special_end(text, start)
            if special_end > end:
                end = self._ending_end(text, special_end)
                scan.add(start, end)
                return end
        plain_end, end = end, self._linked_end(text, end)
        if not scan.lines and self._tail_start(text, end) > 0:
            broken_end = self._add_broken(scan, start, end)
            if broken_end > end:
                return broken_end
        if end < len(text) and text[end] in self.attached:
            end = characters.skip(text, end + 1, "^")
        elif end < len(text) and text[end] in self.apostrophes:
            return self._add_compound(scan, start, end + 1)
        for at in range(plain_end, end - 1):
            if text[at] in self.joints and not (
                characters.kind(text, at - 1) == "9" and characters.kind(text, at + 1) == "9"
            ):
                return self._add_compound(scan, start, end)
        scan.add(start, end)
        return end

    def _linked_end(self, text: str, end: int) -> int:
        """The end of all that signs link to the letters or digits that end here."""
        characters = self.characters
        while characters.kind(text, end) != " " and characters.kind(text, end + 1) in "aA9":
            sign = text[end]
            if characters.kind(text, end - 1) == "9" and characters.kind(text, end + 1) == "9":
                if sign not in self.in_numbers and sign not in self.in_words:
                    break
            elif not (
                sign in self.joints
                or sign in self.in_words
                or (sign in self.endings_after and self._ending_end(text, end) > end)
                or (sign in self.respelled and self.vocabulary.is_respelled(text, end))
            ):
                break
            end = characters.word_end(text, end + 1)
        return end

    def _ending_end(self, text: str, at: int) -> int:
        """The end of a suffix that its sign sets off here, as in `CHP'nin`; or `at`."""
        if at < len(text) and text[at] in self.endings_after and self.characters.kind(text, at + 1) in "aA":
            return self.characters.word_end(text, at + 1)
        return at

    def _tail_start(self, text: str, end: int) -> int:
        """Where a word goes on, if it ends here with a hyphen at the end of a line; or 0."""
        characters = self.characters
        if end < len(text) and text[end] in self.hyphens:
            end += 1
        elif text[end - 1] != "\xad":
            return 0
        start = characters.skip(text, end, " ")
        if line_ends(text, end, start) != 1 or start == len(text):
            return 0
        return start if characters.kind(text, start + (text[start] in self.hyphens)) in "aA9" else 0

    def _add_broken(self, scan: Scan, start: int, end: int) -> int:
        """Adds a word that goes on in the next line, and returns its end; or `end`, if it does not."""
        text = scan.text
        word, head_end = text[start:end], end
        while (tail_start := self._tail_start(text, end)) > 0:
            tail_end = self._linked_end(text, self.characters.word_end(text, tail_start + 1))
            if len(word) + tail_end - tail_start > self.longest_word:
                break
            longer = rejoined(self.vocabulary, word + text[end].strip(), text[tail_start:tail_end])
            if longer is None:
                break
            word, end = longer, tail_end
        if end > head_end:
            parts = [part for part in self.vocabulary.parts(word) if part]
            for part, (first, last) in zip(parts, spans(text[start:end], parts), strict=True):
                if last - first > len(part):
                    scan.joined[scan.count] = part
                scan.add(start + first, start + last)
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
        text, characters = scan.text, self.characters
        if text[start] == "." and end == start + 1 and scan.count > scan.closed:
            last = self._ending_end(text, end)
            if last > end and characters.kind(text, start - 1) in "aA9^" and not text[end + 1].isupper():
                scan.extend(last)  # the stop of an abbreviation or an ordinal: `Ltd.'nin`
                return last
        role = self._role_before(scan, start)
        scan.boundary = self.boundaries.find(text, end, role, scan.lines, scan.final)
        word_start = scan.spans[2 * scan.count - 2] if scan.count > scan.closed else start
        if self.keeps_stops and role in _WITH_STOP:
            last = characters.skip_closers(text, end)
            if scan.boundary < 0 and self._ends_at_line_break(scan, last, characters.skip(text, last, " ")):
                scan.boundary = last
            if scan.boundary < 0 or "." in text[word_start:start]:
                scan.extend(end)
                return end
        scan.add(start, end)
        may_lack_space = word_start < start and not scan.lines and characters.kind(text, end) in "A("
        if may_lack_space and self.boundaries.lacks_space(text, word_start, start, end, role):
            scan.close()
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
        word = scan.token(scan.count - 1) if scan.joined else text[start:stop]
        is_long = stop - start >= self.sure_length and characters.skip(text, start, "a") == stop
        role: Role = _WORD if is_long and word not in self.abbreviations else self.vocabulary.role(word)
        if scan.count == scan.closed + 1:
            return Role.ITEM_NUMBER if word.replace(".", "").isdigit() else role
        previous = scan.spans[2 * scan.count - 3] - 1  # the last character of the token before
        if role is _WORD or role is _PROBABLY_WORD:
            may_be_label = len(word) <= LABEL_LENGTH and characters.kind(text, start) == "a"
            if may_be_label and text[previous] in ".(":  # and a number follows, or may yet
                kind = characters.kind(text, characters.skip(text, stop + 1, " "))
                return Role.ABBREVIATION if kind in "9$" else role
            return role
        if text[previous] == "." and self._ends_final_abbreviation(scan, stop):
            return Role.FINAL_ABBREVIATION
        if role is Role.INITIAL and characters.kind(text, previous) == "a":
            is_after_word = self.vocabulary.may_name_letter(scan.token(scan.count - 2))
            return Role.LETTER_OR_INITIAL if is_after_word else role
        if (
            characters.kind(text, previous) == "9" and role is Role.ABBREVIATION
        ):  # a unit, rather than a title
            return Role.WORD_OR_ABBREVIATION if characters.kind(text, start) == "a" else role
        return role

    def _ends_final_abbreviation(self, scan: Scan, stop: int) -> bool:
        """Whether the last tokens are one of the `final_abbreviations`, written with spaces: `т. п`."""
        for token in range(scan.count - 2, max(scan.closed, scan.count - MOST_PARTS) - 1, -1):
            if stop - scan.spans[2 * token] > self.longest_word:
                break
            if self.vocabulary.is_final_abbreviation(scan.text[scan.spans[2 * token] : stop]):
                return True
        return False
