"""letters.tsv, case.tsv and spelling.tsv: the letters, their classes, and patterns over them.

Rules work on encoded strings. There a boundary or an abstract letter is one private character, and a
digraph is written with private copies of its characters, so that no rule sees the `h` in `ch`.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.tables import Mistakes, Table
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.case import CasePair, LetterCase
from morphfst.text.spelling import HYPHEN, Spelling, plain

SUFFIX_BOUNDARY, PREFIX_BOUNDARY, EDGE, STEM_END = "\ue000", "\ue001", "\ue002", "\ue003"
FIRST_FREE_CODE = 0xE010
ABSTRACT_LETTER = re.compile(r"\{[^{}\s]+\}")
MAX_CLASSES = 8  # in a pattern, where each can double the states of its machine
ZEROS = ("0", "∅")
CHARACTER_CODE = re.compile(r"U\+((?:10|0?[0-9A-F])?[0-9A-F]{4}) ?", re.IGNORECASE)
CONDITIONS = ("always", "mixed", "unlisted")  # of a row of spelling.tsv
LONGEST_VARIANT = 8  # characters; a row of spelling.tsv is about letters, and words.tsv about words


class Item(NamedTuple):
    """One place in a pattern: any of `strings`, once, or as `repeat` (`?` or `*`) says."""

    strings: tuple[str, ...]
    repeat: str = ""


Pattern = tuple[Item, ...]


class Alphabet:
    def __init__(self, letters: Iterable[str], abstract: Iterable[str], spelling: Spelling) -> None:
        self.spelling = spelling
        self.codes = {"+": SUFFIX_BOUNDARY, "~": PREFIX_BOUNDARY, HYPHEN: HYPHEN}
        self.surface = {SUFFIX_BOUNDARY: "", PREFIX_BOUNDARY: ""}  # how each private character is spelled
        for name in abstract:
            self.codes[name] = self._private("")
        letters = list(letters)
        for letter in letters:
            self.codes[letter] = letter if len(letter) == 1 else "".join(map(self._private, letter))
        self.letters = tuple(self.codes[letter] for letter in letters)
        self.digraphs = tuple(letter for letter in letters if len(letter) > 1)
        self.classes = {"Letter": self.letters}
        longest_first = sorted(self.codes, key=len, reverse=True)
        self._unit = re.compile("|".join([*map(re.escape, longest_first), ABSTRACT_LETTER.pattern, "(?s:.)"]))

    def _private(self, surface: str) -> str:
        code = chr(FIRST_FREE_CODE + len(self.surface))
        self.surface[code] = surface
        return code

    @property
    def symbols(self) -> tuple[str, ...]:
        """All that a rule may meet."""
        return tuple(self.codes.values())

    @cached_property
    def plain_letters(self) -> frozenset[str]:
        """Most lemmas have only these, so that they are sound, and the same cleaned, folded or lowered."""
        spelling = self.spelling
        changed = set("".join([*spelling.changes, *spelling.lookalikes]))
        return frozenset(
            letter
            for letter in self.codes
            if len(letter) == 1
            and unicodedata.category(letter) == "Ll"
            and unicodedata.is_normalized("NFKC", letter)
            and letter not in changed
        )

    def encode(self, text: str) -> str:
        if text in ZEROS:
            return ""
        pieces = re.split(f"({ABSTRACT_LETTER.pattern})", text)
        pieces[::2] = [self.spelling.small(plain(piece, self.spelling.letters)) for piece in pieces[::2]]
        try:
            return "".join([self.codes[unit] for unit in self._unit.findall("".join(pieces))])
        except KeyError as error:
            unit = error.args[0]
            if len(unit) > 1:
                raise unknown("abstract letter", unit, filter(ABSTRACT_LETTER.match, self.codes)) from None
            raise MorphError(f"{describe(unit)} in '{text}' is not in the alphabet") from None

    def spell(self, encoded: str) -> str:
        return "".join(self.surface.get(code, code) for code in encoded)

    def show(self, encoded: str) -> str:
        """As a table would write it, with boundaries and abstract letters."""
        names = {code: name for name, code in self.codes.items() if len(code) == 1}
        return "".join(names.get(code) or self.surface.get(code, code) for code in encoded)

    def strings(self, word: str) -> tuple[str, ...]:
        """The letters of a class, or the one string that is written."""
        if not word[0].isupper():
            return (self.encode(word),)
        for name, members in self.classes.items():
            if name.lower() == word.lower():
                return members
        raise unknown("class", word, self.classes)

    def pattern(self, text: str) -> Pattern:
        items = tuple(map(self._item, text.split()))
        if sum(len(item.strings) > 1 for item in items) > MAX_CLASSES:
            raise MorphError(
                f"a pattern may have at most {MAX_CLASSES} classes; `Cons*` stands for any number"
            )
        return items

    def _item(self, text: str) -> Item:
        body = text[:-1] if text[-1] in "*?" else text
        words = body.removeprefix("!").split("|")
        if not all(words):
            raise MorphError(f"'{text}' lacks a letter or a class")
        strings = [string for word in words for string in ((EDGE,) if word == "#" else self.strings(word))]
        if body.startswith("!"):
            strings = [symbol for symbol in (*self.symbols, EDGE) if symbol not in strings]
        return Item(tuple(dict.fromkeys(strings)), text[len(body) :])


def describe(character: str) -> str:
    """A character with its Unicode name, so that a message tells look-alikes apart."""
    return f"'{character}' ({unicodedata.name(character, f'U+{ord(character):04X}')})"


def checked_word(word: str, spelling: Spelling) -> str:
    """A listed form or lemma may hold any visible characters, but not a stray letter of another script."""
    if len(word) > MAX_WORD_LENGTH:
        raise MorphError(f"a word may have at most {MAX_WORD_LENGTH} characters")
    if control := re.search(r"[\x00-\x1f\ue000-\uf8ff\U00040000-\U0010ffff]", word):
        raise MorphError(f"{describe(control[0])} cannot stand in a word")
    for part in word.split(HYPHEN):
        if stray := spelling.stray_letter(part):
            raise MorphError(f"{describe(stray)} in '{word}' is not in the alphabet")
    return spelling.clean(word)


def read_alphabet(
    letters: Table, spelling: Table, rules: Table, mistakes: Mistakes, case: LetterCase | None = None
) -> Alphabet:
    """The alphabet of letters.tsv, with the abstract letters that `rules` names."""
    rows = [
        (row, [_decoded(member) for member in row.get("letters").replace(",", " ").split()])
        for row in letters.rows("class", "letters")
    ]
    names = {row.get("class") for row, _ in rows}
    members = (member for _, members in rows for member in members if member not in names)
    alphabet_letters = list(dict.fromkeys(m for m in members if not m[0].isupper() and m[0] != "{"))
    if not alphabet_letters:
        raise MorphError("there are no letters")
    abstract = ABSTRACT_LETTER.findall(" ".join(cell for row in letters.cells + rules.cells for cell in row))
    characters = "".join(sorted(set("".join(alphabet_letters))))
    alphabet = Alphabet(
        alphabet_letters, dict.fromkeys(abstract), _read_spelling(spelling, characters, case, mistakes)
    )
    for row, written in rows:
        name = row.get("class")
        with mistakes.at(row.place("class")):
            if not name[:1].isupper() or " " in name:
                raise MorphError(f"a class needs a one-word name that begins with a capital, not '{name}'")
        strings = [] if name == "Letter" else list(alphabet.classes.get(name, ()))
        for member in written:
            with mistakes.at(row.place("letters")):
                if reserved := re.search(r"[+~#|!*?;_0\ue000-\uf8ff]", ABSTRACT_LETTER.sub("", member)):
                    raise MorphError(f"{describe(reserved[0])} cannot be a letter")
                strings += alphabet.strings(member)
        if name != "Letter":
            alphabet.classes[name] = tuple(dict.fromkeys(strings))
    return alphabet


def read_case(table: Table, code: str, mistakes: Mistakes) -> LetterCase:
    """The letter case of the language with this code, and what the grammar's case.tsv adds to it."""
    pairs = []
    with mistakes.at(table.name):
        for row in table.rows("small"):
            small = mistakes.required(row, "small", _small_letters)
            capitals = [mistakes.optional(row, name, _characters, "") for name in ("capital", "all capitals")]
            if small and any(capitals):
                pairs.append(CasePair(small, *capitals))
            elif small:
                mistakes.add(row.place("small"), f"'{small}' needs its 'capital' or its 'all capitals'")
    return LetterCase(code, pairs)


def _small_letters(text: str) -> str:
    letters = _characters(text)
    if letters != letters.lower():
        raise MorphError(f"'{text}' has a capital, which belongs in the column 'capital'")
    return letters


def _read_spelling(table: Table, letters: str, case: LetterCase | None, mistakes: Mistakes) -> Spelling:
    variants: dict[str, str] = {}
    lookalikes: dict[str, str] = {}
    informal = []
    with mistakes.at(table.name):
        for row in table.rows("written", "read as"):
            written = mistakes.required(row, "written", _characters)
            read_as = mistakes.required(row, "read as", _characters_or_nothing)
            condition = mistakes.optional(row, "when", _condition, "always")
            if not written or read_as is None:
                continue
            if condition == "unlisted":
                informal.append((written, read_as))
            else:
                (lookalikes if condition == "mixed" else variants)[written] = read_as
    return Spelling(letters, variants, lookalikes, case, informal)


def _condition(text: str) -> str:
    if text.lower() not in CONDITIONS:
        raise unknown("condition", text, CONDITIONS)
    return text.lower()


def _characters_or_nothing(text: str) -> str:
    return "" if text in ZEROS else _characters(text)


def _characters(text: str) -> str:
    characters = unicodedata.normalize("NFC", _decoded(text))
    if len(characters) > LONGEST_VARIANT or (len(characters) > 1 and re.search(r"\s|[Uu]\+", characters)):
        raise MorphError(f"'{text}' is not a character, a few in a row, or a code such as U+0301")
    return characters


def _decoded(text: str) -> str:
    """With each code such as U+200C as its character."""
    return CHARACTER_CODE.sub(lambda code: chr(int(code[1], 16)), text)
