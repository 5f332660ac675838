# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Kinds of characters. Each kind is named by a typical member, so that tests read like the text they match.

a  small letter     A  any other letter   9  digit             ^  accent, modifier or invisible character
.  sentence mark    ,  pause              -  dash              "  quotation mark, which may open or close
(  opener           )  closer             *  symbol or emoji   ?  anything else
   white space      $  beyond the text
"""

import sys
from unicodedata import category

from morphfst.grammar.conventions import search_key

SENTENCE_MARKS = ".!?…‼⁇⁈⁉。！？։؟۔।॥።፧"
_KINDS = '$aA9^.,-"()*? '
_BY_CATEGORY = {"Ll": "a", "L": "A", "Nl": "A", "Nd": "9", "M": "^", "Cf": "^", "So": "*"}
_BY_CATEGORY |= {"Pd": "-", "Pi": '"', "Pf": '"', "Ps": "(", "Pe": ")"}
_BY_SIGN = dict.fromkeys("\"'`", '"') | dict.fromkeys("¿¡", "(") | dict.fromkeys(",;:،、，", ",")
_BY_SIGN |= dict.fromkeys("🏻🏼🏽🏾🏿", "^")
_BY_SIGN["\ufffd"] = "a"  # it stands for a letter that was damaged


class Characters:
    def __init__(self, letters: str, sentence_marks: str) -> None:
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
        while self.kind(text, at) in "aA9^":
            at += 1
        return at

    def skip(self, text: str, at: int, kind: str) -> int:
        while self.kind(text, at) == kind:
            at += 1
        return at

    def _learn(self, code: int) -> None:
        character = chr(code)
        group = category(character)
        kind = self.by_sign.get(character) or _BY_CATEGORY.get(group) or _BY_CATEGORY.get(group[0], "?")
        self.kinds[code] = _KINDS.index(" " if character.isspace() else kind)
        self.folds[code] = ord(search_key(character)[0]) & 0xFF


def breaks_sentence(text: str, start: int, end: int, lines: bool) -> bool:
    """Whether this white space holds a blank line or, where a line is a sentence, any line end."""
    line_ends = 0
    for at in range(start, end):
        if text[at] == "\n":
            line_ends += 1
        elif text[at] == "\u2029" and not lines:
            line_ends += 2
    return line_ends >= (1 if lines else 2)
