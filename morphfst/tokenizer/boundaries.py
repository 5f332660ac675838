# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Whether a sentence ends at a full stop or a like mark. docs/tokenizing.md has the table of cases."""

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tokenizer.characters import Characters, breaks_sentence
from morphfst.tokenizer.vocabulary import Role, Vocabulary

# Looking a member up in an enumeration is slow.
_WORD = Role.WORD
_PROBABLY_WORD = Role.PROBABLY_WORD
_BEFORE_NAMES = (Role.ABBREVIATION, Role.INITIAL, Role.LETTER_OR_INITIAL)

EXTENSION_LENGTH = 4  # what follows the stop in a file name or an address is seldom longer


class Boundaries:
    def __init__(self, characters: Characters, vocabulary: Vocabulary) -> None:
        self.characters = characters
        self.vocabulary = vocabulary

    def find(self, text: str, at: int, role: Role | None, lines: bool, final: bool) -> int:
        """Where the sentence ends, given a mark that ends `at`; or -1.

        `role` is that of the word before a lone full stop. Unless the text is `final`, more may follow it.
        """
        characters = self.characters
        end = characters.skip_closers(text, at)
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
        following = characters.skip_openers(text, following)
        kind = characters.kind(text, following)
        if kind in "a,.)" or (kind == "$" and not final):
            return -1
        if role is None or role is _PROBABLY_WORD:
            return end
        if role is Role.ITEM_NUMBER or (is_dash_next and role in _BEFORE_NAMES):
            return -1
        return end if kind == "A" and self._begins_sentence(text, following, role) else -1

    def lacks_space(self, text: str, word_start: int, mark: int, at: int, role: Role | None) -> bool:
        """Whether a sentence begins `at` the end of a mark, as in `tarde.Nadie`, but not in `System.Out`."""
        characters = self.characters
        start = characters.skip(text, at, "(") if text[at] in "¿¡" else at
        if characters.kind(text, start) != "A" or text[at - 1] in ":;":
            return False
        if not characters.is_capital(text, start):  # a script without case
            return text[at - 1] not in ".…"
        if role is not None and role is not _WORD and role is not _PROBABLY_WORD:
            return False
        if characters.kind(text, mark - 1) not in 'aA9^")':
            return False
        end = characters.word_end(text, start)
        word = text[start : min(end, start + MAX_WORD_LENGTH)]
        if start > at or text[at - 1] not in ".…":
            return word[1:].islower() or self.vocabulary.is_function_word(word)
        is_in_path = word_start > 0 and text[word_start - 1] in "./\\"
        if is_in_path or (characters.kind(text, end) in ".(?" and characters.kind(text, end + 1) in "aA9)"):
            return False
        if len(word) > 1 and not word[1:].islower():
            return False
        if self.vocabulary.is_function_word(word):
            return len(word) > 1 or characters.kind(text, end) == " "
        is_after_small = characters.kind(text, word_start) == "a"
        return is_after_small and (len(word) > EXTENSION_LENGTH or self.vocabulary.is_known(word))

    def _begins_sentence(self, text: str, start: int, role: Role) -> bool:
        """Judges a word that is not in small letters, after one that may be an abbreviation."""
        end = self.characters.word_end(text, start)
        word = text[start : min(end, start + MAX_WORD_LENGTH)]
        if role is Role.FINAL_ABBREVIATION:
            return True
        if len(word) == 1 and text[end : end + 1] == ".":  # an initial
            return False
        if role is Role.WORD_OR_ABBREVIATION:
            return not self.vocabulary.is_name(word)
        if not self.characters.is_capital(text, start) or (len(word) > 1 and word.isupper()):
            return False
        if role is Role.LETTER_OR_INITIAL and self.vocabulary.is_common_word(word):
            return True
        return bool(self.vocabulary.is_function_word(word))
