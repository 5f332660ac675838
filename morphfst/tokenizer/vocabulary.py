"""What the grammar says about single words. Each answer is worked out once and kept in a bounded cache."""

import re
from enum import Enum, auto
from functools import lru_cache

from morphfst.grammar.conventions import APOSTROPHES, HYPHENS, Conventions, search_key
from morphfst.tags import CLOSED_CLASSES, Tag
from morphfst.tokenizer.contractions import Contractions
from morphfst.tokenizer.dictionary import Dictionary

CACHED_WORDS = 1 << 13
CACHED_CONTRACTIONS = 1 << 15  # where verbs take clitics, many words end like one
SURE_LENGTH = 6  # a word as long as this is no unlisted abbreviation
SURE_KNOWN_LENGTH = 3  # nor is a listed word as long as this

INITIALS = re.compile(r"(?:[^\W\d_]\.){1,20}[^\W\d_]")  # up to their last stop
_ORDINAL = re.compile(r"\d{1,3}|[IVX]{1,6}")


class Role(Enum):
    """What a word can be when a full stop follows it."""

    WORD = auto()
    PROBABLY_WORD = auto()
    ABBREVIATION = auto()
    FINAL_ABBREVIATION = auto()
    WORD_OR_ABBREVIATION = auto()
    ORDINAL = auto()
    ITEM_NUMBER = auto()


class Vocabulary:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.conventions = conventions = Conventions.of(dictionary.options.get("tokenizer", {}))
        self.abbreviations = {search_key(form).removesuffix(".") for form in dictionary.abbreviations}
        self.final_abbreviations = {form.removesuffix(".") for form in conventions.final_abbreviations}
        self.abbreviations |= self.final_abbreviations
        self.whole = [re.compile(pattern) for pattern in conventions.whole]
        separators = HYPHENS if conventions.hyphen == "split" else ""
        separators += APOSTROPHES if conventions.apostrophe == "split" else ""
        self.separator = re.compile(f"([{re.escape(separators)}])") if separators else None

        cached = lru_cache(CACHED_WORDS)
        self.best_tag = cached(self._best_tag)
        self.contractions = Contractions(dictionary, self.best_tag)
        self.contraction = lru_cache(CACHED_CONTRACTIONS)(self.contractions.find)
        self.role = cached(self._role)
        self.parts = cached(self._parts)

    def is_function_word(self, word: str) -> bool:
        """Whether it is a known word that has a capital only at the start of a sentence."""
        tag = self.best_tag(word.lower())
        if tag is None or tag.upos not in (*CLOSED_CLASSES, "ADV"):
            return self.contraction(word) is not None
        return self.dictionary.frequency(word.lower()) > 0

    def is_name(self, word: str) -> bool:
        tag = self.best_tag(word)
        return tag is not None and tag.upos == "PROPN"

    def separated(self, word: str) -> list[str]:
        """The word cut at every sign that the conventions split at."""
        return self.separator.split(word) if self.separator else [word]

    def _best_tag(self, word: str) -> Tag | None:
        readings = self.dictionary.analyze(word)
        return readings[0].tag if readings else None

    def _role(self, word: str) -> Role:
        key = search_key(word)
        if key in self.final_abbreviations:
            return Role.FINAL_ABBREVIATION
        if self.conventions.ordinal_stop and _ORDINAL.fullmatch(word):
            return Role.ORDINAL
        is_letter = len(key) == 1 and key.isalpha()
        if (is_letter and word.isupper()) or ("." in key and INITIALS.fullmatch(key)):
            return Role.ABBREVIATION
        if key in self.abbreviations:
            return Role.WORD_OR_ABBREVIATION if self._is_last_word(key) else Role.ABBREVIATION
        if is_letter:
            return Role.PROBABLY_WORD if self._is_last_word(key) else Role.ABBREVIATION
        is_sure = len(key) >= SURE_LENGTH or (len(key) >= SURE_KNOWN_LENGTH and self._is_last_word(key))
        return Role.WORD if is_sure and key.isalpha() else Role.PROBABLY_WORD

    def _is_last_word(self, key: str) -> bool:
        """Whether its best reading is a listed word that can end a sentence."""
        for best in self.dictionary.analyze(key)[:1]:
            if best.tag and best.source in ("words", "lexicon"):
                return best.tag.upos not in ("ADP", "CCONJ", "SCONJ", "DET")
        return False

    def _parts(self, word: str) -> tuple[str, ...]:
        """The tokens of a word with hyphens or apostrophes, perhaps with one at its end."""
        parts = self._cut(word)
        return (word,) if len(parts) > 1 and self._stays_whole(search_key(word)) else parts

    def _cut(self, word: str) -> tuple[str, ...]:
        if not word or search_key(word) in self.conventions.prefixes:
            return (word,)
        joints = [at for at, sign in enumerate(word) if sign in APOSTROPHES + HYPHENS]
        for at in joints:
            if search_key(word[: at + 1]) in self.conventions.prefixes:
                return (word[: at + 1], *self.parts(word[at + 1 :]))
        if joints and joints[-1] == len(word) - 1:
            return (*self.parts(word[:-1]), word[-1])
        if self.contraction(word):
            return (word,)
        if joints and self.conventions.suffixes:
            for at in range(1, joints[-1] + 1):
                if search_key(word[at:]) in self.conventions.suffixes:
                    return (*self.parts(word[:at]), word[at:])
        return tuple(self.separated(word))

    def _stays_whole(self, key: str) -> bool:
        if any(pattern.fullmatch(key) for pattern in self.whole):
            return True
        return key in self.abbreviations or self.dictionary.frequency(key) > 0
