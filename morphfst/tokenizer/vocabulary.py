"""What the grammar says about single words. Each answer is worked out once and kept in a bounded cache."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from morphfst.grammar.conventions import (
    APOSTROPHES,
    HYPHENS,
    Conventions,
    search_key,
    whole_pattern,
    with_variants,
)
from morphfst.tags import CLOSED_CLASSES, Tag
from morphfst.text.letters import is_word
from morphfst.text.shapes import match_in_time
from morphfst.tokenizer.contractions import KNOWN_SOURCES, LISTED_SOURCES, Contractions
from morphfst.tokenizer.dictionary import Dictionary, Dividing

if TYPE_CHECKING:
    import regex

CACHED_WORDS = 1 << 14
CACHED_CONTRACTIONS = 1 << 15  # where verbs take clitics, many words end like one
CACHED_SPLITS = 1 << 17  # where suffixes are words, every token is looked up
SURE_LENGTH = 6  # a word as long as this is no unlisted abbreviation
SURE_KNOWN_LENGTH = 3  # nor is a listed word as long as this
CLIPPED_LENGTH = 2  # a word as short as this, which the grammar does not list, is an abbreviation

_LEADING_CLASSES = ("ADP", "CCONJ", "SCONJ", "DET")
_ORDINAL = re.compile(r"\d{1,3}|[IVX]{1,6}")


class Role(Enum):
    """What a word can be when a full stop follows it."""

    WORD = auto()
    PROBABLY_WORD = auto()
    ABBREVIATION = auto()
    FINAL_ABBREVIATION = auto()
    WORD_OR_ABBREVIATION = auto()
    INITIAL = auto()
    LETTER_OR_INITIAL = auto()  # "C" in "vitamin C."
    ORDINAL = auto()
    ITEM_NUMBER = auto()


class Vocabulary:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.conventions = conventions = Conventions.stored(dictionary.options.get("tokenizer", {}))
        self.lower = dictionary.spelling.case.lower
        variants = {**dictionary.spelling.variants, **dictionary.spelling.lookalikes}
        self.lookalike_apostrophes = {
            ord(written): "'"
            for written, read_as in variants.items()
            if len(written) == len(read_as) == 1 and read_as in APOSTROPHES and written not in APOSTROPHES
        }
        self.apostrophes = APOSTROPHES + "".join(map(chr, self.lookalike_apostrophes))
        self.endings_after = with_variants("".join(dictionary.options.get("endings_after", ())))
        self.respellings = _respellings(variants, conventions.in_words + APOSTROPHES)
        self.abbreviations = {self.key(form).removesuffix(".") for form in dictionary.abbreviations}
        self.final_abbreviations = {
            _unspaced(form).removesuffix(".") for form in conventions.final_abbreviations
        }
        self.abbreviations |= self.final_abbreviations
        separators = HYPHENS if conventions.hyphen == "split" else ""
        separators += self.apostrophes if conventions.apostrophe == "split" else ""
        separators = "".join(sign for sign in separators if sign not in self.endings_after)
        self.separator = re.compile(f"([{re.escape(separators)}])") if separators else None

        cached = lru_cache(CACHED_WORDS)
        self.best_tag = cached(self._best_tag)
        self.contractions = Contractions(dictionary, self.key, self.best_tag)
        self.contraction = lru_cache(CACHED_CONTRACTIONS)(self.contractions.find)
        self.split: Callable[[str, bool], tuple[str, ...]] | None = None
        if isinstance(dictionary, Dividing) and dictionary.has_syntactic_words:
            self.split = lru_cache(CACHED_SPLITS)(dictionary.split)
        self.role = cached(self._role)
        self.parts = cached(self._parts)
        self.is_function_word = cached(self._is_function_word)
        self.is_common_word = cached(self._is_common_word)
        self.leads_on = cached(self._leads_on)

    def key(self, word: str) -> str:
        """A word of the text as options and tables spell it."""
        if self.lookalike_apostrophes:
            word = word.translate(self.lookalike_apostrophes)
        return search_key(word, self.lower)

    def is_known(self, word: str) -> bool:
        return self.dictionary.frequency(word) > 0

    def is_name(self, word: str) -> bool:
        tag = self.best_tag(word)
        return tag is not None and tag.upos == "PROPN"

    def may_name_letter(self, word: str) -> bool:
        """Whether a capital letter after it may be a label, as in "vitamin C", and no initial."""
        tag = self.best_tag(word)
        return tag is not None and (tag.upos == "NOUN" or (word.islower() and not self.is_known(word)))

    def is_final_abbreviation(self, written: str) -> bool:
        """Whether it is one, without its last stop and perhaps with spaces after the others."""
        return self.key(_unspaced(written)) in self.final_abbreviations

    def is_respelled(self, text: str, at: int) -> bool:
        """Whether spelling.tsv reads the sign at this place as part of a word: the stop in `pel.lícula`."""
        return any(
            text.startswith((written, written.upper()), at - place)
            for written, place in self.respellings[text[at]]
            if place <= at
        )

    def ends_in_clitic(self, word: str) -> bool:
        """Whether a pronoun or a particle follows its last hyphen."""
        last = self.key(word).rpartition("-")[2]
        if last in self.conventions.particles or self.contraction(word) is not None:
            return True
        tag = self.best_tag(last)
        return tag is not None and tag.upos in ("PART", "SCONJ") and self.is_known(last)

    def stays_whole(self, word: str) -> bool:
        """Whether the grammar knows it with its hyphens and apostrophes, or lists it under `whole`."""
        key = self.key(word)
        if key in self.abbreviations or self.is_known(self.lower(word)):
            return True
        return any(match_in_time(each, key, lambda: "grammar.toml, option 'whole':") for each in self._whole)

    def separated(self, word: str) -> list[str]:
        """The word cut at every sign that the conventions split at."""
        return self.separator.split(word) if self.separator else [word]

    def _best_tag(self, word: str) -> Tag | None:
        readings = self.dictionary.analyze(word)
        return readings[0].tag if readings else None

    def _is_function_word(self, word: str) -> bool:
        """Whether it is a known word that has a capital only at the start of a sentence."""
        tag = self.best_tag(self.lower(word))
        if tag is None or tag.upos not in (*CLOSED_CLASSES, "ADV"):
            return self.contraction(word) is not None
        return self.is_known(self.lower(word))

    def _is_common_word(self, word: str) -> bool:
        """Whether it is known as a noun or verb, and not as a name too."""
        readings = [reading for reading in self.dictionary.analyze(word) if reading.source in KNOWN_SOURCES]
        classes = {reading.tag.upos for reading in readings if reading.tag}
        return "PROPN" not in classes and not classes.isdisjoint(("NOUN", "VERB"))

    def _leads_on(self, word: str) -> bool:
        """Whether it is a preposition, conjunction or determiner, after which a sentence seldom ends."""
        tag = self.best_tag(word)
        if tag is not None and tag.upos in _LEADING_CLASSES and self.is_known(word):
            return True
        contraction = self.contraction(word)
        tag = self.best_tag(contraction.words[0]) if contraction else None
        return tag is not None and tag.upos == "ADP"

    def _role(self, word: str) -> Role:
        key = self.key(word)
        if key in self.final_abbreviations:
            return Role.FINAL_ABBREVIATION
        if self.conventions.ordinal_stop and _ORDINAL.fullmatch(word):
            return Role.ORDINAL
        if word.isupper() and _is_letter(key):
            return Role.INITIAL
        if "." in key and all(map(_is_letter, key.split("."))):
            return Role.ABBREVIATION
        if key in self.abbreviations:
            return Role.WORD_OR_ABBREVIATION if self._is_last_word(key) else Role.ABBREVIATION
        if not is_word(key):
            return Role.PROBABLY_WORD
        if len(key) == 1:
            return Role.PROBABLY_WORD if self._is_last_word(key) else Role.ABBREVIATION
        if len(key) <= CLIPPED_LENGTH and self.abbreviations and word.islower() and not self._is_listed(word):
            return Role.WORD_OR_ABBREVIATION if self.is_known(word) else Role.ABBREVIATION
        is_sure = len(key) >= SURE_LENGTH or (len(key) >= SURE_KNOWN_LENGTH and self._is_last_word(key))
        return Role.WORD if is_sure else Role.PROBABLY_WORD

    def _is_listed(self, word: str) -> bool:
        """Acquisition does not count, since it takes abbreviations for words."""
        is_listed = any(reading.source in LISTED_SOURCES for reading in self.dictionary.analyze(word))
        return is_listed or self.contraction(word) is not None

    def _is_last_word(self, key: str) -> bool:
        """Whether its best reading is a listed word that can end a sentence."""
        for best in self.dictionary.analyze(key)[:1]:
            if best.tag and best.source in ("words", "lexicon"):
                return best.tag.upos not in _LEADING_CLASSES
        return False

    def _parts(self, word: str) -> tuple[str, ...]:
        """The tokens of a word with hyphens or apostrophes, perhaps with one at its end."""
        parts = self._cut(word)
        return (word,) if len(parts) > 1 and self.stays_whole(word) else parts

    def _cut(self, word: str) -> tuple[str, ...]:
        if not word or self.key(word) in self.conventions.prefixes:
            return (word,)
        joints = [at for at, sign in enumerate(word) if sign in self.apostrophes or sign in HYPHENS]
        if not joints:
            return (word,)
        for at in joints:
            if self.key(word[: at + 1]) in self.conventions.prefixes:
                return (word[: at + 1], *self.parts(word[at + 1 :]))
        last = joints[-1]
        if last == len(word) - 1:
            return (*self.parts(word[:-1]), word[-1])
        if self.contraction(word):
            return (word,)
        is_particle = word[last] in HYPHENS and self.key(word[last + 1 :]) in self.conventions.particles
        if is_particle and not word[last - 1].isdigit():
            return (*self.parts(word[:last]), word[last], word[last + 1 :])
        if self.conventions.suffixes:
            for at in range(1, last + 1):
                if self.key(word[at:]) in self.conventions.suffixes:
                    return (*self.parts(word[:at]), word[at:])
        return tuple(self.separated(word))

    @cached_property
    def _whole(self) -> list["regex.Pattern[str]"]:
        return list(map(whole_pattern, self.conventions.whole))


def _is_letter(text: str) -> bool:
    """Whether it is one letter, with any marks."""
    return is_word(text) and not any(map(str.isalpha, text[1:]))


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _respellings(variants: dict[str, str], in_words: str) -> dict[str, list[tuple[str, int]]]:
    """For each sign, the rows of spelling.tsv that make it part of a word, with its place in them."""
    found: dict[str, list[tuple[str, int]]] = {}
    for written, read_as in variants.items():
        if read_as and all(sign in in_words or is_word(sign) for sign in read_as):
            for place, sign in enumerate(written):
                if not sign.isalnum():
                    found.setdefault(sign, []).append((written, place))
    return found
