# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Kinds of characters. Each kind is named by a typical member, so that tests read like the text they match.

a  small letter     A  any other letter   9  digit             ^  accent, modifier or invisible character
.  sentence mark    ,  pause              -  dash              "  quotation mark, which may open or close
(  opener           )  closer             *  symbol or emoji   ?  anything else
   white space      $  beyond the text
"""

import sys
from collections.abc import Callable
from unicodedata import category

MOST_SIGNS = 8  # quotes, brackets and dashes looked through on either side of a boundary
SENTENCE_MARKS = ".!?…‼⁇⁈⁉。！？｡։؟۔।॥።፧။។៕།᙮᠃꓿꘎"
_KINDS = '$aA9^.,-"()*? '
SMALL = _KINDS.index("a")
_BY_CATEGORY = {"Ll": "a", "L": "A", "Nl": "A", "Nd": "9", "M": "^", "Cf": "^", "So": "*"}
_BY_CATEGORY |= {"Pd": "-", "Pi": '"', "Pf": '"', "Ps": "(", "Pe": ")"}
_BY_SIGN = dict.fromkeys("\"'`", '"') | dict.fromkeys("¿¡", "(") | dict.fromkeys(",;:،、，", ",")
_BY_SIGN |= dict.fromkeys("🏻🏼🏽🏾🏿", "^")
_BY_SIGN["\ufffd"] = "a"  # it stands for a letter that was damaged


class Characters:
    def __init__(self, letters: str, sentence_marks: str, key: Callable[[str], str]) -> None:
        self.key = key
        self.names = _KINDS
        self.by_sign = _BY_SIGN | dict.fromkeys(SENTENCE_MARKS + sentence_marks, ".")
        self.by_sign.update(dict.fromkeys(letters, "a"))
        self.kinds = bytearray(sys.maxunicode + 1)  # filled in as characters are met
        self.folds = bytearray(sys.maxunicode + 1)

    def kind(self, text: str, at: int) -> str:
        if at < 0 or at >= len(text):
            return "$"
        code = ord(text[at])
        if not self.kinds[code]:
            self._learn(code)
        return self.names[self.kinds[code]]

    def folded(self, text: str, at: int) -> int:
        """A byte that is the same for all spellings of this character."""
        self.kind(text, at)
        return self.folds[ord(text[at])]

    def word_end(self, text: str, at: int) -> int:
        """The place after the letters, digits and marks that begin here."""
        while 0 <= at < len(text) and self.kinds[ord(text[at])] == SMALL:  # most of any text
            at += 1
        while self.kind(text, at) in "aA9^":
            at += 1
        return at

    def skip(self, text: str, at: int, kind: str) -> int:
        while self.kind(text, at) == kind:
            at += 1
        return at

    def skip_openers(self, text: str, at: int) -> int:
        """The place after the quotes, brackets and dashes with which a sentence may begin."""
        for _ in range(MOST_SIGNS):
            kind = self.kind(text, at)
            if kind not in '"(-^' and not (kind == "." and self.kind(text, at + 1) in ".aA"):
                break
            following = self.skip(text, at + 1, " ")
            if line_ends(text, at + 1, following) > 1:
                break
            at = following
        return at

    def skip_closers(self, text: str, at: int) -> int:
        """The place after the quotes, brackets and emoji with which a sentence may end."""
        for _ in range(MOST_SIGNS):
            if self.kind(text, at) not in '")^*':
                break
            at += 1
        return at

    def is_capital(self, text: str, at: int) -> bool:
        return self.kind(text, at) == "A" and text[at].isupper()

    def _learn(self, code: int) -> None:
        character = chr(code)
        group = category(character)
        if group == "Ll" and character.title() == character and character.upper() != character:
            group = "Lo"  # Georgian has capitals, but begins no sentence with one
        kind = self.by_sign.get(character) or _BY_CATEGORY.get(group) or _BY_CATEGORY.get(group[0], "?")
        self.kinds[code] = _KINDS.index(" " if character.isspace() else kind)
        self.folds[code] = ord(self.key(character)[0]) & 0xFF


def line_ends(text: str, start: int, end: int) -> int:
    """How many this white space holds. A paragraph separator counts as two, like a blank line."""
    count = 0
    for at in range(start, end):
        if text[at] == "\n":
            count += 1
        elif text[at] == "\u2029":
            count += 2
    return count


def breaks_sentence(text: str, start: int, end: int, lines: bool) -> bool:
    """Whether this white space holds a blank line or, where a line is a sentence, any line end."""
    count = line_ends(text, start, end)
    return count > 0 and text.find("\n", start, end) >= 0 if lines else count > 1
