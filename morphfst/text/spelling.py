"""The one statement of which spellings count as the same word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from morphfst.text.case import LetterCase, Replacer
from morphfst.text.case import lower as lower

# Soft hyphen, zero-width characters, direction marks, variation selectors and the byte order mark.
INVISIBLE = dict.fromkeys(
    [
        0xAD,
        0x34F,
        *range(0x200B, 0x2010),
        *range(0x202A, 0x202F),
        *range(0x2060, 0x206A),
        0xFE0E,
        0xFE0F,
        0xFEFF,
    ]
)
HYPHEN = "-"
EDGE = "#"  # of a word, in an informal row of spelling.tsv
OTHER_HYPHENS = {0x2010: HYPHEN, 0x2011: HYPHEN}
_PLAIN = INVISIBLE | OTHER_HYPHENS
_ODD = frozenset(map(chr, _PLAIN))
_BREAK = r"[-\xad\u2010][ \t]*\r?\n[ \t]*"  # a hyphen at the end of a line


def plain(word: str, own_letters: str = "") -> str:
    """The word in NFC, on one line, with `ﬁ` as `fi`, and without what cannot be seen.

    A language's `own_letters` stay, as Persian's zero-width non-joiner must. So do invisible words.
    """
    if "\n" in word:
        word = unbroken(word, "")
    if word.isascii() or (
        unicodedata.is_normalized("NFKC", word) and (word.isalpha() or _ODD.isdisjoint(word))
    ):
        return word
    letters = "".join([c if c in own_letters else _plain_character(c) for c in word])
    return unicodedata.normalize("NFC", letters) or word


def unbroken(word: str, joint: str) -> str:
    """A word that a line's end has broken, with `joint` in place of the hyphen and the break."""
    return re.sub(_BREAK, joint, word)


def _plain_character(character: str) -> str:
    """Raised letters, and the signs of Latin-1, mean something of their own: `1º`, `kʷ`, `µm`."""
    if character > "\xff" and character.isalpha() and "<su" not in unicodedata.decomposition(character):
        return unicodedata.normalize("NFKC", character)
    return character.translate(_PLAIN)


class Spelling:
    """A grammar's letters, their case, and the characters that it reads as others or as nothing."""

    def __init__(
        self,
        letters: str,
        variants: Mapping[str, str],
        lookalikes: Mapping[str, str],
        case: LetterCase | None = None,
        informal: Iterable[Iterable[str]] = (),
    ) -> None:
        """`informal` has pairs such as `#vo` and `#o`, which hold only for words that are not listed."""
        self.informal = [(str(written), str(read_as)) for written, read_as in informal]
        self.letters = letters
        self.variants = variants
        self.lookalikes = lookalikes
        self.case = case or LetterCase()
        self.has_case = any(letter != letter.title() for letter in letters)
        self.hidden_letters = self.case.hidden_letters(letters)
        self.changes = self._with_capitals(variants)
        self._native = frozenset(letters + self.capitals(letters)).union(
            *(c + self.capitals(c) for c in variants if c.isalpha())
        )
        self._ignoring = Replacer({written: "" for written, read_as in self.changes.items() if not read_as})
        self._folding = Replacer(self.changes)
        self._mending = Replacer(self._with_capitals(lookalikes))
        self._strays = frozenset(written for written in self._mending.changes if len(written) == 1)
        self._suspects = frozenset(written[0] for written in self._mending.changes)

    def capitals(self, letters: str) -> str:
        """Every character that these letters are written with at the start of a name or in capitals."""
        return "".join(self.case.capitalized(letter) + self.case.upper(letter) for letter in letters)

    def clean(self, word: str) -> str:
        """The word without ignored marks, and with lookalikes from another script mended. Case stays."""
        word = plain(word, self.letters)
        if self._ignoring.changes:
            word = plain(self._ignoring(word), self.letters) or word
        if not self._suspects.isdisjoint(word):
            word = HYPHEN.join(map(self._mended, word.split(HYPHEN)))
        return word

    def fold(self, word: str) -> str:
        """A clean word as the transducers know it, apart from its capitals."""
        return self._folding(word) or word

    def small(self, word: str) -> str:
        """A clean word as the transducers know it."""
        return self.case.lower(self.fold(word))

    def key(self, word: str) -> str:
        """Any word as the transducers know it."""
        return self.small(self.clean(word))

    def stray_letter(self, word: str) -> str | None:
        """The first lookalike in a word that also has letters of the alphabet."""
        if self._native.isdisjoint(word):
            return None
        return next((character for character in word if character in self._strays), None)

    def _mended(self, part: str) -> str:
        if self._native.isdisjoint(part):
            return part
        mended = self._mending(part)
        return mended if all(c in self._native or not c.isalpha() for c in mended) else part

    def _with_capitals(self, changes: Mapping[str, str]) -> dict[str, str]:
        """A row for small letters serves their capitals too, unless those spell something else: `ß`, `SS`."""
        capitals = {
            change(written): change(read_as)
            for change in (self.case.upper, self.case.capitalized)
            for written, read_as in changes.items()
            if self.case.lower(change(written)) == written
        }
        return capitals | dict(changes)


def continues_sentence(token: str) -> bool:
    """Whether a capital after this token says something. After a stop, a quote or a dash it does not."""
    return token[:1].isalnum() or token[:1] in (",", "(")
