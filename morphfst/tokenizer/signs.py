# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Tokens that are not plain words: punctuation, emoji, addresses and abbreviations with stops inside."""

import re

from morphfst.text.letters import pattern
from morphfst.tokenizer.characters import Characters
from morphfst.tokenizer.vocabulary import Vocabulary

BRACKET_REACH = 300  # how far back a closing bracket looks for its opening one
ADDRESS_REACH = 100  # how far on a token looks for combining marks

_ADDRESS_TAIL = r"""[^\s<>"«»“”()\[\]]"""
_PATH = rf"(?:{_ADDRESS_TAIL}|\({_ADDRESS_TAIL}{{0,200}}\))*(?<![.,;:!?…'’])"
_HOST = r"(?:[^\W_][\w-]{0,62}\.){1,6}"
_EXTENSIONS = (
    "pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|[ct]sv|html?|xml|json|jpe?g|png|gif|svg|mp[34]|wav|zip|exe"
)
_LETTER = r"[^\W\d_]"
# Lengths are bounded wherever a match can fail, so that no text takes quadratic time.
_SPECIAL_TOKENS = (
    rf"(?:[A-Za-z]{{2,10}}://|(?i:www)\.)[\w/]{_PATH}",
    rf"\w[\w.+-]{{0,63}}@{_HOST}[^\W\d]{{2,20}}",
    rf"(?=[\w-]{{2}}){_HOST}(?:com|org|net|edu|gov|info|(?<=[a-z0-9]{{3}}\.)[a-z]{{2}})\b(?:/{_PATH})?",
    rf"{_HOST}(?i:{_EXTENSIONS})\b",
    r"(?<!\w)@\w+(?:-\w+)*",
    r"[A-Z](?:\+\+|#)(?!\w)",
    r"(?P<reference>&(?:[a-z]{2,8}|#\d{1,7});)(?P=reference)?",
    r"(?<!\w)[:;=]-?(?:\)+|\(+|[DP])(?!\w)",
)


class Signs:
    def __init__(self, characters: Characters, vocabulary: Vocabulary) -> None:
        self.characters = characters
        self.keeps_runs = vocabulary.conventions.runs == "keep"
        dotted = sorted([form for form in vocabulary.abbreviations if "." in form], key=len, reverse=True)
        patterns = list(_SPECIAL_TOKENS)
        if vocabulary.conventions.initials == "keep":
            patterns.append(rf"(?:{_LETTER}\.){{1,20}}{_LETTER}(?!\w)")  # up to their last stop
        if dotted and vocabulary.conventions.abbreviation_stop == "keep":
            patterns.insert(0, rf"(?i:{'|'.join(map(re.escape, dotted))})(?!\w)")  # up to their last stop
        self.match_special = re.compile("|".join(patterns)).match
        # The `\w` of `regex` takes combining marks, but most text has none and is spared the import.
        self.special_with_marks = "|".join(patterns).replace(_LETTER, r"\p{L}\p{M}*")

    def end(self, text: str, start: int, sentence_start: int) -> int:
        """The end of the token that begins with this sign."""
        sign, following = text[start], self.characters.kind(text, start + 1)
        if sign in "&:;=@" and following != " ":
            end = self.special_end(text, start)
            if end > start:
                return end
        if sign == "#" and following in "aA":
            end = self.characters.word_end(text, start + 1)
            while end < len(text) and text[end] == "_":
                end = self.characters.word_end(text, end + 1)
            return end
        if self.characters.kind(text, start) == "*":
            return self._emoji_end(text, start)
        return self._run_end(text, start, sentence_start) if self.keeps_runs else start + 1

    def special_end(self, text: str, start: int) -> int:
        """The end of the address or other special token that begins here; `start` if there is none."""
        find = pattern(self.special_with_marks).match if self._has_marks(text, start) else self.match_special
        match = find(text, start)
        return match.end() if match else start

    def _has_marks(self, text: str, start: int) -> bool:
        for at in range(start, start + ADDRESS_REACH):
            kind = self.characters.kind(text, at)
            if kind in " $^":
                return kind == "^"
        return False

    def _run_end(self, text: str, start: int, sentence_start: int) -> int:
        sign, end = text[start], start + 1
        if self.characters.kind(text, start) == "." and sign not in ":;":
            while self.characters.kind(text, end) == "." and text[end] not in ":;":
                end += 1
        elif sign in "-`'*=_" or (sign == ")" and _is_smile(text, start, sentence_start)):
            while end < len(text) and text[end] == sign:
                end += 1
        return end

    def _emoji_end(self, text: str, start: int) -> int:
        end = start + 2 if _is_flag_half(text, start) and _is_flag_half(text, start + 1) else start + 1
        end = self.characters.skip(text, end, "^")
        while self.characters.kind(text, end) == "*" and (self.keeps_runs or text[end - 1] == "\u200d"):
            end = self.characters.skip(text, end + 1, "^")
        return end


def _is_smile(text: str, at: int, sentence_start: int) -> bool:
    """Whether this closing bracket has nothing to close."""
    return text.find("(", max(sentence_start, at - BRACKET_REACH), at) < 0


def _is_flag_half(text: str, at: int) -> bool:
    return at < len(text) and 0x1F1E6 <= ord(text[at]) <= 0x1F1FF
