"""The `[tokenizer]` options of grammar.toml. See docs/tokenizing.md."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.text import letters
from morphfst.text.spelling import lower, plain

if TYPE_CHECKING:
    import regex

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
    particles: tuple[str, ...] = ()
    runs: str = "keep"
    in_numbers: str = ".,:"
    in_words: str = "·_"
    attached: str = ""
    letters: str = ""

    @classmethod
    def of(cls, options: object) -> "Conventions":
        """The options as a linguist wrote them, each checked."""
        conventions = cls.stored(options)
        for pattern in conventions.whole:
            whole_pattern(pattern)
        return conventions

    @classmethod
    def stored(cls, options: object) -> "Conventions":
        """Those of a compiled grammar, whose patterns can wait until they are needed."""
        if not isinstance(options, dict):
            raise MorphError("write the tokenizer's options below a line [tokenizer]")
        checked: dict[str, Any] = {name: _checked(name, value) for name, value in options.items()}
        return cls(**checked)


def search_key(word: str, lower: Callable[[str], str] = lower) -> str:
    """A word as options and tables spell it. A word of the text needs its language's `lower`."""
    return lower(plain(word)).replace("’", "'")


def whole_pattern(pattern: str) -> "regex.Pattern[str]":
    """One of the option `whole`, compiled."""
    import regex

    try:
        return letters.pattern(pattern)
    except (regex.error, OverflowError, RecursionError, ValueError) as error:
        raise MorphError(f"'{pattern}', in the option 'whole', is no regular expression: {error}") from None


def with_variants(signs: str) -> str:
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
            return with_variants("".join(value.split()))
        wanted = "signs between quotation marks"
    else:
        if isinstance(value, list) and all(isinstance(item, str) and search_key(item) for item in value):
            return tuple(map(plain if name == "whole" else search_key, value))
        wanted = 'a list such as ["a", "b"]'
    raise MorphError(f"the tokenizer option '{name}' must be {wanted}")
