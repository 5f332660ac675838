"""A Hunspell affix file, as hunspell(5) describes it, and the forms that its flags give a word.

With the rule `SFX B y ied [^aeiou]y`, the entry `try/B` has the form `tried`. Compounding is not read.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from morphfst.dictionaries.headwords import Inflection
from morphfst.errors import MorphError
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.files import FilePath, display_name, read_bytes, read_lines

MAX_FORMS = 200  # of one word; more tell nothing more of its paradigm, and flags can multiply to millions
ENCODING_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*SET[ \t]+(\S+)", re.MULTILINE)
ENCODING_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis620"}
CONDITION_LETTER = re.compile(r"\[(\^?)([^\]]+)\]|(.)")
SPECIAL_FLAGS = ("NEEDAFFIX", "PSEUDOROOT", "CIRCUMFIX", "FORBIDDENWORD", "ONLYINCOMPOUND")

Flags = tuple[str, ...]


class Affix(NamedTuple):
    strip: str
    letters: str
    condition: re.Pattern[str]
    condition_length: int
    continuation: Flags
    crosses: bool  # whether it may stand with an affix at the other end


class AffixFile:
    def __init__(self, path: FilePath) -> None:
        self.encoding = _encoding(path)
        self.flag_type = ""
        self.flag_aliases: list[Flags] = []
        self.field_aliases: list[str] = []
        self.special: dict[str, str] = {}
        self.ignored: dict[int, None] = {}
        self.least_stem = 1
        self.affixes: dict[str, dict[str, list[Affix]]] = {"PFX": {}, "SFX": {}}
        self._rules_left: dict[tuple[str, str], tuple[int, bool]] = {}
        self._counted: set[str] = set()
        for number, line in enumerate(read_lines(path, self.encoding), 1):
            try:
                self._read(*line.split() or [""])
            except MorphError as error:
                raise MorphError(f"{display_name(path)}, line {number}: {error}") from None
        self._reach = cache(self._reach_of)
        self._reach_of_flag = cache(self._measure_flag)
        self._by_last_letter = cache(self._suffixes_by_last_letter)
        self._known: dict[tuple[Flags, str, str], tuple[Inflection, ...]] = {}
        self._shared: dict[tuple[Inflection, ...], tuple[Inflection, ...]] = {}

    def flags(self, text: str) -> Flags:
        """What stands after a slash: flags, or the number of an alias."""
        if self.flag_aliases and text:
            return self.flag_aliases[_alias(text, len(self.flag_aliases), "AF")]
        return self._split(text)

    def fields(self, text: str) -> list[str]:
        """The morphological fields of a word, such as `po:noun`."""
        if self.field_aliases and text.strip().isdecimal():
            text = self.field_aliases[_alias(text.strip(), len(self.field_aliases), "AM")]
        return text.split()

    def has(self, flags: Flags, *options: str) -> bool:
        """Whether one of the flags is that which an option such as FORBIDDENWORD names."""
        return bool(self.special) and any(self.special.get(option) in flags for option in options)

    def inflections(self, word: str, flags: Flags) -> tuple[Inflection, ...]:
        """Worked out once for all the words whose ends the conditions cannot tell apart."""
        front, back = self._reach(flags)
        key = flags, word[:front], word[-back:]
        if key not in self._known:
            found = tuple(dict.fromkeys(islice(self._inflect(word, flags), MAX_FORMS)))
            self._known[key] = self._shared.setdefault(found, found)
        return self._known[key]

    def _read(self, option: str, *values: str) -> None:
        if option == "FULLSTRIP":
            self.least_stem = 0
        elif option in self.affixes:
            self._read_affix(option, *values)
        elif not values:
            return
        elif option == "FLAG":
            self.flag_type = values[0]
        elif option == "IGNORE":
            self.ignored = dict.fromkeys(map(ord, values[0]))
        elif option in SPECIAL_FLAGS:
            self.special[option] = next(iter(self._split(values[0])), "")
        elif option in ("AF", "AM") and option not in self._counted:
            self._counted.add(option)  # its first line only says how many follow
        elif option == "AF":
            self.flag_aliases.append(self._split(values[0]))
        elif option == "AM":
            self.field_aliases.append(" ".join(values))

    def _read_affix(self, kind: str, *values: str) -> None:
        if len(values) < 3:
            raise MorphError(f"{kind} needs a flag and two more fields, as in '{kind} A 0 s .'")
        flag = next(iter(self._split(values[0])), "")
        left, crosses = self._rules_left.get((kind, flag), (0, False))
        if not left:
            if values[1] not in ("Y", "N") or not re.fullmatch("[0-9]{1,9}", values[2]):
                raise MorphError(f"this rule is not counted by a header such as '{kind} {values[0]} Y 3'")
            self._rules_left[kind, flag] = int(values[2]), values[1] == "Y"
            return
        self._rules_left[kind, flag] = left - 1, crosses
        letters, _, continuation = values[2].partition("/")
        strip, letters = (
            "" if text == "0" else text.translate(self.ignored) for text in (values[1], letters)
        )
        condition = _condition(values[3] if len(values) > 3 else ".")
        affix = Affix(strip, letters, *condition, self.flags(continuation), crosses)
        self.affixes[kind].setdefault(flag, []).append(affix)

    def _split(self, text: str) -> Flags:
        if self.flag_type == "num":
            return tuple(flag.lstrip("0") or "0" for flag in text.split(",") if flag)
        if self.flag_type != "UTF-8":
            text = text.encode(self.encoding).decode("latin-1")  # a flag is a byte, or two
        return tuple(re.findall("..?", text)) if self.flag_type == "long" else tuple(text)

    def _of(self, kind: str, flags: Flags) -> Iterator[Affix]:
        return (affix for flag in flags for affix in self.affixes[kind].get(flag, ()))

    def _reach_of(self, flags: Flags) -> tuple[int, int]:
        """How many letters at the front and at the back of a word can matter."""
        first = list(map(self._reach_of_flag, flags))
        second = list(map(self._reach_of_flag, {flag for *_, following in first for flag in following}))
        front = max((reach[0] for reach in first + second), default=0)
        back = sum(max((reach[1] for reach in level), default=0) for level in (first, second))
        return front, front + back + 1

    def _measure_flag(self, flag: str) -> tuple[int, int, set[str]]:
        prefixes, suffixes = (list(self._of(kind, (flag,))) for kind in ("PFX", "SFX"))
        front, back = (
            max((max(affix.condition_length, len(affix.strip)) for affix in affixes), default=0)
            for affixes in (prefixes, suffixes)
        )
        return front, back, {following for affix in prefixes + suffixes for following in affix.continuation}

    def _suffixes_by_last_letter(self, flag: str) -> dict[str, list[Affix]]:
        """By the last letter that each strips, which rules out most of them at once."""
        groups = defaultdict(list)
        for affix in self._of("SFX", (flag,)):
            groups[affix.strip[-1:]].append(affix)
        return dict(groups)

    def _suffixed(self, word: str, flags: Flags) -> Iterator[tuple[str, Affix]]:
        for groups in map(self._by_last_letter, flags):
            for affix in (*groups.get("", ()), *groups.get(word[-1:] or "\0", ())):
                if (
                    word.endswith(affix.strip)
                    and len(word) - len(affix.strip) >= self.least_stem
                    and affix.condition.fullmatch(word, max(len(word) - affix.condition_length, 0))
                ):
                    yield word[: len(word) - len(affix.strip)] + affix.letters, affix

    def _inflect(self, word: str, flags: Flags) -> Iterator[Inflection]:
        """Forms with suffixes come first, since many prefixes make new words and not forms."""
        once = [(form, [affix]) for form, affix in islice(self._suffixed(word, flags), MAX_FORMS)]
        twice = (
            (longer, [inner, outer])
            for form, [inner] in once
            for longer, outer in self._suffixed(form, inner.continuation)
        )
        suffixed = [*once, *islice(twice, MAX_FORMS)]
        for form, suffixes in suffixed:
            if self._is_word(suffixes, None):
                yield Inflection.between(word, form)
        for form, suffixes in [(word, []), *suffixed]:
            for prefix in self._of("PFX", (*flags, *(f for affix in suffixes for f in affix.continuation))):
                yield from self._prefixed(word, form, suffixes, prefix)
        for prefix in self._of("PFX", flags):
            for form, suffix in self._suffixed(word, prefix.continuation):
                yield from self._prefixed(word, form, [suffix], prefix)

    def _prefixed(self, word: str, form: str, suffixes: list[Affix], prefix: Affix) -> Iterator[Inflection]:
        if (
            form.startswith(prefix.strip)
            and len(form) - len(prefix.strip) >= self.least_stem
            and prefix.condition.match(form)
            and all(prefix.crosses and suffix.crosses for suffix in suffixes)
            and self._is_word(suffixes, prefix)
        ):
            yield Inflection.between(word, form)._replace(front_cut=len(prefix.strip), prefix=prefix.letters)

    def _is_word(self, suffixes: list[Affix], prefix: Affix | None) -> bool:
        """Not if it awaits a further affix or the other half of a circumfix, or only stands in compounds."""
        if not self.special:
            return True
        front = prefix.continuation if prefix else ()
        back = tuple(flag for suffix in suffixes for flag in suffix.continuation)
        affixes = [*suffixes, *filter(None, [prefix])]
        return (
            self.has(front, "CIRCUMFIX") == self.has(back, "CIRCUMFIX")
            and not self.has(front + back, "ONLYINCOMPOUND", "FORBIDDENWORD")
            and not all(self.has(affix.continuation, "NEEDAFFIX", "PSEUDOROOT") for affix in affixes)
        )


def _encoding(path: FilePath) -> str:
    """Of both files. ISO 8859-1 is Hunspell's default."""
    data = read_bytes(path, MAX_TABLE_BYTES)
    if not data.strip():
        raise MorphError(
            f"{display_name(path)} is empty; it should at least name the encoding, as in SET UTF-8"
        )
    line = ENCODING_LINE.search(data)
    name = line[1].decode("latin-1").lower() if line else "iso8859-1"
    try:
        "a".encode(ENCODING_NAMES.get(name, name))
    except (LookupError, ValueError):
        raise MorphError(f"{display_name(path)}: SET names the encoding '{name}', which is unknown") from None
    return codecs.lookup(ENCODING_NAMES.get(name, name)).name


def _alias(text: str, count: int, option: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= count):
        raise MorphError(f"'{text}' is not the number of one of the affix file's {count} {option} lines")
    return int(text) - 1


def _condition(text: str) -> tuple[re.Pattern[str], int]:
    """As a pattern, with the number of letters that it spans. A hyphen in brackets stands for itself."""
    letters = [
        f"[{negation}{re.escape(group)}]" if group else "." if letter == "." else re.escape(letter)
        for negation, group, letter in CONDITION_LETTER.findall(text)
    ]
    return re.compile("".join(letters)), len(letters)
