"""What a cell adds to a stem, and the string that the rules see."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY, Alphabet

ROOT_LETTER = re.compile("[1-9]")
NAMED_STEM = re.compile(r"\[([^\[\]]+)\]")


class Affix(NamedTuple):
    """Its strings are encoded."""

    prefix: str = ""
    suffix: str = ""
    pattern: str = ""  # what the root is set into, with digits for its letters
    stem: str = ""  # the name of the stem that it is built on; blank for the main one

    @property
    def has_letters(self) -> bool:
        return bool(self.prefix or self.suffix or self.pattern)

    @property
    def front(self) -> "Affix":
        """All that is settled by the end of the stem."""
        return self._replace(suffix="")

    def shown(self, show: Callable[[str], str]) -> str:
        """As a table writes it, with `~` for the stem."""
        stem = (
            f"[{self.stem}]" * bool(self.stem) + show(self.pattern) + "+" * bool(self.pattern and self.suffix)
        )
        return f"{show(self.prefix)}~{stem}{show(self.suffix)}"

    def inside(self, outer: "Affix") -> "Affix":
        """This affix with a later one around it."""
        return Affix(
            PREFIX_BOUNDARY.join(filter(None, [outer.prefix, self.prefix])),
            SUFFIX_BOUNDARY.join(filter(None, [self.suffix, outer.suffix])),
            outer.pattern or self.pattern,
            outer.stem or self.stem,
        )


def underlying_form(stem: str, affix: Affix, digraphs: Sequence[str] = ()) -> str:
    """What the rules see. Each of the encoded `digraphs` is one letter of a root."""
    separable, boundary, stem = stem.rpartition(PREFIX_BOUNDARY)
    if affix.pattern:
        root = dict(enumerate(re.findall("|".join([*digraphs, "."]), stem), 1))
        if len(root) != int(max(ROOT_LETTER.findall(affix.pattern))):
            return ""
        stem = ROOT_LETTER.sub(lambda digit: root[int(digit[0])], affix.pattern)
    prefix = affix.prefix and affix.prefix + PREFIX_BOUNDARY
    return separable + boundary + prefix + stem + SUFFIX_BOUNDARY + affix.suffix


def parse_affix(text: str, alphabet: Alphabet) -> Affix:
    """Such as `ami`, `nej~ější`, `[perfect]ī` or `ya~12u3+u`."""
    named = NAMED_STEM.search(text)
    prefix, _, suffix = NAMED_STEM.sub("", text, 1).rpartition("~")
    if prefix.startswith("~"):
        raise MorphError(f"'~' stands for the stem only once in '{text}'; a doubled word is in compounds.tsv")
    pattern = ""
    if len([digit for digit in ROOT_LETTER.findall(suffix) if digit not in alphabet.codes]) > 1:
        pattern, _, suffix = suffix.partition("+")
    return Affix(
        alphabet.encode(prefix),
        alphabet.encode(suffix),
        pattern and _root_pattern(pattern, alphabet),
        named[1].lower() if named else "",
    )


def _root_pattern(text: str, alphabet: Alphabet) -> str:
    digits = ROOT_LETTER.findall(text)
    if digits != sorted(digits) or "".join(dict.fromkeys(digits)) not in "123456789" or "1" not in digits:
        raise MorphError(f"the digits of '{text}' stand for the letters of a root, and must rise from 1")
    return re.sub("[^1-9]+", lambda letters: alphabet.encode(letters[0]), text)
