"""The `[tokenizer]` options of grammar.toml. See docs/tokenizing.md."""

import re
from typing import Any, NamedTuple
from unicodedata import is_normalized

from morphfst.errors import MorphError, unknown
from morphfst.text.spelling import plain

APOSTROPHES = "'’"
HYPHENS = "-\u2010\u2011"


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
    """An option takes values of the same kind as its default."""
    if name not in Conventions._fields:
        raise unknown("tokenizer option", name, Conventions._fields)
    default = Conventions._field_defaults[name]
    if default in ("keep", "split"):
        if value in ("keep", "split"):
            return value
        wanted = '"keep" or "split"'
    elif isinstance(default, bool):
        if isinstance(value, bool):
            return value
        wanted = "true or false"
    elif isinstance(default, str):
        if isinstance(value, str):
            return _with_variants("".join(value.split()))
        wanted = "signs between quotation marks"
    else:
        if isinstance(value, list) and all(isinstance(item, str) and search_key(item) for item in value):
            return tuple(map(_checked_pattern if name == "whole" else search_key, value))
        wanted = 'a list such as ["a", "b"]'
    raise MorphError(f"the tokenizer option '{name}' must be {wanted}")


def _checked_pattern(pattern: str) -> str:
    try:
        re.compile(plain(pattern))
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise MorphError(f"'{pattern}', in the option 'whole', is no regular expression: {error}") from None
    return plain(pattern)
