# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Whether a line break ends a sentence, or only wraps it.

A writer breaks the line after a headline or an item of a list. A program breaks it because the next word
would not fit, and then breaks the lines around it at the same width. So the words at the break and the
nearby lines each give points, for wrapping or against it. Nothing further away than `REACH` counts, so the
verdict is the same however the text arrives.
"""

import re

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tokenizer.characters import SENTENCE_MARKS, Characters, line_ends
from morphfst.tokenizer.vocabulary import Vocabulary

WRAPS, ENDS, UNDECIDED = 0, 1, -1

REACH = 600  # characters on either side: several lines, even where each is a long sentence
NEARBY_LINES = 4  # on either side
CASE_REACH = 200  # with no capital, or no small letter, in this many characters, case says nothing
NARROWEST, USUAL_WIDTH, WIDEST = (
    20,
    50,
    135,
)  # text is wrapped between the outer two, and mostly over the middle
FULL_PERCENT = 85  # in proportional type, full lines differ by this much in their number of characters
SURE_POINTS = 8  # what one wrapped line of the same width gives; the lines that follow are then not awaited

BULLETS = "•◦‣⁃▪▫■□●○◆◇►▶▸➢➤✓✔☐☑\uf0a7\uf0b7"  # the last two are Word's, in the Symbol fonts

_SENTENCE_MARK = re.compile(f"[{SENTENCE_MARKS}]")


class Line:
    """One line at a time, and what follows it."""

    def __init__(self, characters: Characters) -> None:
        self.characters = characters

    def read(self, text: str, start: int) -> None:
        characters = self.characters
        self.first = characters.skip(text, start, " ")
        end = text.find("\n", self.first)
        end = len(text) if end < 0 else end
        while end > self.first and characters.kind(text, end - 1) == " ":
            end -= 1
        self.end = end
        self.following = word_end = characters.skip(text, end, " ")
        while characters.kind(text, word_end) not in " $":
            word_end += 1
        self.length = end - _line_start(text, self.first)
        self.with_next_word = self.length + 1 + word_end - self.following
        self.ends_paragraph = line_ends(text, end, self.following) > 1
        self.is_cut_off = word_end == len(text) and not self.ends_paragraph
        self.before_small = characters.kind(text, characters.skip_openers(text, self.following)) == "a"
        while characters.kind(text, end - 1) in '")^*':
            end -= 1
        self.has_mark = characters.kind(text, end - 1) == "."

    def is_shorter_than(self, other: "Line") -> bool:
        """Whether its next word would have fitted in the other's width."""
        return 100 * self.with_next_word <= FULL_PERCENT * other.length


class Layout:
    def __init__(self, characters: Characters, vocabulary: Vocabulary) -> None:
        self.characters = characters
        self.vocabulary = vocabulary

    def judge(self, text: str, end: int, following: int, final: bool) -> int:
        """The verdict on the white space between two places, which holds one line end.

        Unless the text is `final`, it may be `UNDECIDED` until more has come.
        """
        characters = self.characters
        if following == len(text):
            return ENDS if final else UNDECIDED
        marker = self._marker(text, following)
        if marker == "*":
            return ENDS
        start = max(0, end - REACH)
        has_case = self._has_case(text, max(0, end - CASE_REACH), end)
        if has_case and marker == " " and characters.kind(text, following) == "a":
            is_narrow = text.find("\n", max(0, end - NARROWEST), end) >= 0 or end < NARROWEST
            if not is_narrow and characters.kind(text, end - 1) != ".":
                return WRAPS  # as most lines of wrapped text do
        is_whole = final or end + REACH <= len(text)
        nearby = text[start : end + REACH]
        verdict = self._weigh(nearby, end - start, has_case, is_whole)
        return self._judge_column(nearby, end - start, is_whole) if verdict == ENDS else verdict

    def _judge_column(self, text: str, end: int, is_whole: bool) -> int:
        """A paragraph with a word on each line is running text if it has sentence marks, and else a list."""
        if is_whole and not _SENTENCE_MARK.search(text):  # spares a long list of words the walk
            return ENDS
        line, has_mark = Line(self.characters), False
        start = _line_start(text, end)
        while start > 0:
            line.read(text, _line_start(text, start - 1))
            if line.first >= start:  # a blank line
                break
            if text.find(" ", line.first, line.end) >= 0:
                return ENDS
            start = _line_start(text, start - 1)
        while True:
            line.read(text, start)
            if text.find(" ", line.first, line.end) >= 0:
                return ENDS
            has_mark = has_mark or _SENTENCE_MARK.search(text, line.first, line.end) is not None
            if line.ends_paragraph or line.following == len(text):
                break
            start = line.following
        if not (line.ends_paragraph or is_whole):
            return UNDECIDED
        return WRAPS if has_mark else ENDS

    def _weigh(self, text: str, end: int, has_case: bool, is_whole: bool) -> int:
        line, other = Line(self.characters), Line(self.characters)
        line.read(text, _line_start(text, end))
        marker = self._marker(text, line.following)
        points = 0
        is_listed = marker != " " and self._marker(text, line.first) == marker

        start, weight = line.first, 2  # lines of the same paragraph count double
        for _ in range(NEARBY_LINES):
            while start > 0 and self.characters.kind(text, start - 1) == " ":
                start -= 1
            if start == 0:
                break
            start = _line_start(text, start)
            other.read(text, start)
            weight = 1 if other.ends_paragraph else weight
            points += weight * _vote(other, line, has_case)
            if points >= SURE_POINTS and marker == " ":
                return WRAPS
            is_listed = is_listed or (weight == 2 and self._marker(text, other.first) == marker)

        start, is_narrow = line.following, line.length < NARROWEST
        for number in range(NEARBY_LINES):
            other.read(text, start)
            if other.is_cut_off and not is_whole:
                return UNDECIDED
            points += 2 * _vote(other, line, has_case)
            is_narrow = is_narrow and (number > 0 or (other.length < NARROWEST and not other.has_mark))
            if other.ends_paragraph or other.is_cut_off:
                break
            start = other.following
            is_listed = is_listed or self._marker(text, start) == marker

        if marker != " ":
            points += self._item_points(text, line, is_listed)
        elif has_case and line.before_small and not line.has_mark and not is_narrow:
            return WRAPS
        return WRAPS if points + self._own_points(text, line, has_case) > 0 else ENDS

    def _item_points(self, text: str, line: Line, is_listed: bool) -> int:
        """For a dash or number at the start of the next line, where wrapping can put one too."""
        if text[line.end - 1] in ":;":
            return -40
        is_long_dash = text[line.following] in "–—"  # which prose is full of
        if is_listed:
            return -8 if is_long_dash else -30
        return 0 if is_long_dash else -2

    def _own_points(self, text: str, line: Line, has_case: bool) -> int:
        """What the line's length says, and the words on either side of the break."""
        characters = self.characters
        points = 0
        if line.with_next_word < NARROWEST or line.length > WIDEST:
            points -= 4
        elif line.with_next_word >= USUAL_WIDTH:
            points += 2
        elif not has_case:
            points -= 4  # two short headlines are often of one length by chance
        start = line.end
        while start > line.end - MAX_WORD_LENGTH and characters.kind(text, start - 1) in "aA9^":
            start -= 1
        if line.has_mark or text[line.end - 1] in ":;":
            points -= 1
        elif characters.kind(text, line.end - 1) in ",(-" or (
            start < line.end and self.vocabulary.leads_on(text[start : line.end])
        ):
            points += 10
        start = characters.skip_openers(text, line.following)
        if has_case and line.before_small:
            points += 2
        elif has_case and characters.is_capital(text, start):
            word = text[start : min(characters.word_end(text, start), start + MAX_WORD_LENGTH)]
            if self.vocabulary.is_function_word(word):
                points -= 5
            elif self.vocabulary.is_common_word(word):
                points -= 3
        return points

    def _marker(self, text: str, at: int) -> str:
        """What begins an item here: `*` a bullet, `-` a dash, `9` a number or letter, a space nothing."""
        characters = self.characters
        kind = characters.kind(text, at)
        if kind in "?*" and text[at] in BULLETS:
            return "*"
        if kind != "$" and (kind in "-*" or text[at] in "*+·"):
            return "-" if characters.kind(text, characters.skip(text, at + 1, "^")) == " " else " "
        start = at = at + 1 if kind == "(" else at
        if characters.kind(text, at) in "aA":
            at += 1
            return "9" if characters.kind(text, at) == ")" and characters.kind(text, at + 1) == " " else " "
        while at < start + 8 and (characters.kind(text, at) == "9" or (at > start and _is(text, at, "."))):
            at += 1
        at += _is(text, at, ")")
        is_number = at > start + 1 and characters.kind(text, at - 1) != "9"
        return "9" if is_number and characters.kind(text, at) == " " else " "

    def _has_case(self, text: str, start: int, end: int) -> bool:
        """Whether there are both capitals and small letters between two places."""
        has_capital = has_small = False
        for at in range(end - 1, start - 1, -1):
            kind = self.characters.kind(text, at)
            has_small = has_small or kind == "a"
            has_capital = has_capital or (kind == "A" and self.characters.is_capital(text, at))
            if has_capital and has_small:
                return True
        return False


def _vote(other: Line, line: Line, has_case: bool) -> int:
    """How strongly a nearby line says that this one was wrapped."""
    is_last = other.ends_paragraph or other.is_cut_off
    is_wrapped = has_case and other.before_small and not is_last and other.with_next_word >= NARROWEST
    if line.is_shorter_than(other):
        return -3 if is_wrapped else -2 if other.has_mark else -1
    if is_last:
        return 0
    if other.is_shorter_than(line):
        return 1 if is_wrapped else -1 if not has_case and not other.has_mark else 0
    if is_wrapped:
        return 4
    if other.has_mark:
        return -1
    return 0 if has_case or other.with_next_word < NARROWEST else 2


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _is(text: str, at: int, sign: str) -> bool:
    return at < len(text) and text[at] == sign
