"""The one statement of which spellings count as the same word."""

import unicodedata
from collections.abc import Mapping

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
OTHER_HYPHENS = {0x2010: HYPHEN, 0x2011: HYPHEN}
_PLAIN = INVISIBLE | OTHER_HYPHENS


def plain(word: str) -> str:
    """The word in NFC, without what cannot be seen. If that is all it has, it stays as it is."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word if word.isalpha() else word.translate(_PLAIN)) or word


def lower(word: str) -> str:
    """Lower case that keeps the length, so that a lemma can take its capitals back from the form."""
    lowered = word.lower()
    return lowered if len(lowered) == len(word) else "".join(letter.lower()[0] for letter in word)


class Spelling:
    """A grammar's letters, and the characters that it reads as others or as nothing."""

    def __init__(self, letters: str, variants: Mapping[str, str], lookalikes: Mapping[str, str]) -> None:
        self.letters = letters
        self.variants = variants
        self.lookalikes = lookalikes
        self._native = frozenset(letters + letters.upper()).union(
            *(c + c.upper() for c in variants if c.isalpha())
        )
        self._ignoring = _table({written: "" for written, read_as in variants.items() if not read_as})
        self._folding = _table(variants)
        self._mending = _table(lookalikes)
        self._strays = frozenset(map(chr, self._mending))

    def clean(self, word: str) -> str:
        """The word without ignored marks, and with lookalikes from another script mended. Case stays."""
        word = plain(word)
        if self._ignoring:
            word = plain(word.translate(self._ignoring)) or word
        if not self._strays.isdisjoint(word):
            word = HYPHEN.join(map(self._mended, word.split(HYPHEN)))
        return word

    def fold(self, word: str) -> str:
        """A clean word as the transducers know it, apart from its capitals."""
        return (self._folding and word.translate(self._folding)) or word

    def key(self, word: str) -> str:
        """Any word as the transducers know it."""
        return lower(self.fold(self.clean(word)))

    def stray_letter(self, word: str) -> str | None:
        """The first lookalike in a word that also has letters of the alphabet."""
        if self._native.isdisjoint(word):
            return None
        return next((character for character in word if character in self._strays), None)

    def _mended(self, part: str) -> str:
        if self._native.isdisjoint(part):
            return part
        mended = part.translate(self._mending)
        return mended if all(c in self._native or not c.isalpha() for c in mended) else part


def _table(changes: Mapping[str, str]) -> dict[int, str]:
    """For `str.translate`. A row for a small letter serves its capital too."""
    capitals = {written.upper(): read_as.upper() for written, read_as in changes.items()}
    return {
        ord(written): read_as for written, read_as in (capitals | dict(changes)).items() if len(written) == 1
    }


def continues_sentence(token: str) -> bool:
    """Whether a capital after this token says something. After a stop, a quote or a dash it does not."""
    return token[:1].isalnum() or token[:1] in (",", "(")
