"""The `[tokenizer]` options of a grammar, and what the tokenizer asks of an analyzer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol
from unicodedata import is_normalized

from morphfst.errors import MorphError, unknown
from morphfst.grammar.tables import Table
from morphfst.tags import Tag
from morphfst.text.spelling import plain

APOSTROPHES = "'’"
HYPHENS = "-\u2010\u2011"
LISTED_SOURCES = ("words", "abbreviation", "lexicon")
KNOWN_SOURCES = (*LISTED_SOURCES, "acquired")


class Reading(Protocol):
    @property
    def tag(self) -> Tag | None: ...
    @property
    def source(self) -> str: ...


class Dictionary(Protocol):
    """An `Analyzer` is one."""

    @property
    def options(self) -> Mapping[str, Any]: ...
    @property
    def abbreviations(self) -> frozenset[str]: ...
    def table(self, name: str, /) -> Table | None: ...
    def analyze(self, word: str, /) -> Sequence[Reading]: ...
    def frequency(self, word: str, /) -> float: ...


class NoGrammar:
    """A dictionary that knows no word."""

    options: Mapping[str, Any] = {}
    abbreviations: frozenset[str] = frozenset()

    def table(self, name: str) -> Table | None:
        return None

    def analyze(self, word: str) -> Sequence[Reading]:
        return ()

    def frequency(self, word: str) -> float:
        return 0.0


class Conventions(NamedTuple):
    abbreviation_stop: str = "keep"
    final_abbreviations: tuple[str, ...] = ()
    initials: str = "split"
    ordinal_stop: bool = False
    sentence_marks: str = ""
    hyphen: str = "keep"
    apostrophe: str = "keep"
    whole: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    runs: str = "keep"
    in_numbers: str = ".,:"
    in_words: str = "·_"
    attached: str = ""
    letters: str = ""

    @classmethod
    def of(cls, options: object) -> "Conventions":
        if not isinstance(options, dict):
            raise MorphError("write the tokenizer's options below a line [tokenizer]")
        for name in sorted(options.keys() - cls._fields):
            raise unknown("tokenizer option", name, cls._fields)
        checked: dict[str, Any] = {name: _checked(name, value) for name, value in options.items()}
        return cls(**checked)


def search_key(word: str) -> str:
    """A word as options and tables spell it."""
    if word.isalpha() and is_normalized("NFC", word):  # most are, and this is much quicker
        return word.lower()
    return plain(word).lower().replace("’", "'")


def _with_variants(signs: str) -> str:
    """The signs, with every way of writing the apostrophes and hyphens among them."""
    return signs + "".join(group for group in (APOSTROPHES, HYPHENS) if set(group) & set(signs))


def _checked(name: str, value: object) -> object:
    default = Conventions._field_defaults[name]
    if default in ("keep", "split"):
        wanted, fits = '"keep" or "split"', value in ("keep", "split")
    elif isinstance(default, bool):
        wanted, fits = "true or false", isinstance(value, bool)
    elif isinstance(default, str):
        if isinstance(value, str):
            return _with_variants("".join(value.split()))
        wanted, fits = "signs between quotation marks", False
    elif isinstance(value, list) and all(isinstance(item, str) and search_key(item) for item in value):
        return tuple(map(_checked_pattern if name == "whole" else search_key, value))
    else:
        wanted, fits = 'a list such as ["a", "b"]', False
    if not fits:
        raise MorphError(f"the tokenizer option '{name}' must be {wanted}")
    return value


def _checked_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise MorphError(f"'{pattern}', in the option 'whole', is no regular expression: {error}") from None
    return plain(pattern)
