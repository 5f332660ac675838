# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Whether a sentence ends at a full stop or a like mark. docs/tokenizing.md has the table of cases."""

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tokenizer.characters import Characters, breaks_sentence
from morphfst.tokenizer.vocabulary import Role, Vocabulary

MOST_SIGNS = 8  # quotes, brackets and dashes looked through on either side of a boundary

# Looking a member up in an enumeration is slow.
_WORD = Role.WORD
_PROBABLY_WORD = Role.PROBABLY_WORD


class Boundaries:
    def __init__(self, characters: Characters, vocabulary: Vocabulary) -> None:
        self.characters = characters
        self.vocabulary = vocabulary
        self.most_signs = MOST_SIGNS

    def find(self, text: str, at: int, role: Role | None, lines: bool, final: bool) -> int:
        """Where the sentence ends, given a mark that ends `at`; or -1.

        `role` is that of the word before a lone full stop. Unless the text is `final`, more may follow it.
        """
        characters = self.characters
        end = self._after_closers(text, at)
        if characters.kind(text, end) not in " $":
            return -1
        following = characters.skip(text, end, " ")
        if breaks_sentence(text, end, following, lines) or (final and following == len(text)):
            return end
        if lines:
            return -1
        if role is _WORD:
            return end
        is_dash_next = characters.kind(text, following) == "-"
        following = self._after_openers(text, following)
        kind = characters.kind(text, following)
        if kind in "a,.)" or (kind == "$" and not final):
            return -1
        if role is None or role is _PROBABLY_WORD:
            return end
        if role is Role.ITEM_NUMBER or (is_dash_next and role is Role.ABBREVIATION):
            return -1
        return end if kind == "A" and self._begins_sentence(text, following, role) else -1

    def _after_closers(self, text: str, at: int) -> int:
        for _ in range(self.most_signs):
            if self.characters.kind(text, at) not in '")^*':
                break
            at += 1
        return at

    def _after_openers(self, text: str, at: int) -> int:
        for _ in range(self.most_signs):
            kind = self.characters.kind(text, at)
            if kind not in '"(-^' and not (kind == "." and self.characters.kind(text, at + 1) in ".aA"):
                break
            following = self.characters.skip(text, at + 1, " ")
            if breaks_sentence(text, at + 1, following, False):
                break
            at = following
        return at

    def _begins_sentence(self, text: str, start: int, role: Role) -> bool:
        """Judges a capitalised word after one that may be an abbreviation."""
        end = self.characters.word_end(text, start)
        word = text[start : min(end, start + MAX_WORD_LENGTH)]
        if role is Role.FINAL_ABBREVIATION:
            return True
        if len(word) == 1 and text[end : end + 1] == ".":  # an initial
            return False
        if role is Role.WORD_OR_ABBREVIATION:
            return not self.vocabulary.is_name(word)
        return not (len(word) > 1 and word.isupper()) and self.vocabulary.is_function_word(word)
