"""Rewrites a grammar's tables in other letters, leaving its notation, its names and its notes as they are."""

import re
from collections.abc import Callable

import regex

from morphfst.errors import MorphError
from morphfst.grammar.columns import NOT_PARADIGMS, SETTING
from morphfst.grammar.tables import Mistakes, Table, column_key, read_table
from morphfst.text.case import LetterCase
from morphfst.text.files import FilePath

# Each of these matches the notation in one kind of cell. All else in the cell is letters.
_NONE = r"(?<![^\s;:/])none(?![^\s;/])"
_NAME = r"\p{Lu}[\w\[\]=,/]*(?:(?<=U)\+\w+)?|\{[^{}]*\}|" + _NONE  # a class, a tag or an abstract letter
WORDS = _NONE
PATTERN = _NAME
AFFIXES = rf"""\[[^\]]*\]|(?<=\s)["“„][^"“”]*["“”]|>[^;]*|\de[-+]?\d|\s(?:if|unless)\s[^;]*|{_NAME}"""
LABELLED = rf"(?:^|;)[^:;]*:|{_NONE}"  # `Case=Gen: form; past: stem`
DERIVATION = r"\[[^\]]*\]|\{[^{}]*\}"
EXPRESSION = r"\\[pPNg][{<][^}>]*[}>]|\\.|\(\?[a-zP<]+\w*>?|\p{Lu}"
QUOTING = "quoting"  # here the letters are matched instead: they stand in quotation marks or angle brackets
SENTENCES = r""":[^\[\]]*(?:\[\w+\][^\[\]]*)*\]"""

_ENTRY = {"lemma": WORDS, "stem": PATTERN, "stems": LABELLED, "exceptions": LABELLED}
COLUMNS = {
    "letters": {"letters": PATTERN},
    "rules": {"from": PATTERN, "to": PATTERN, "context": PATTERN, "example": DERIVATION},
    "spelling": {"written": r"U\+\w+", "read as": r"U\+\w+"},
    "words": {"form": WORDS, "lemma": WORDS},
    "lexicon": _ENTRY,
    "tests": {**_ENTRY, "forms": WORDS},
    "shapes": {"pattern": EXPRESSION, "lemma": EXPRESSION, "sounds like": PATTERN},
    "contractions": dict.fromkeys(["form", "words", "change", "unless after", "unless before"], PATTERN),
    "compounds": {"joint": PATTERN},
    "derivations": {"suffix": PATTERN},
    "context": {
        **dict.fromkeys(["stands for", "prefer", "avoid", "word", "context", "unless"], QUOTING),
        **dict.fromkeys(["example", "counterexample"], SENTENCES),
    },
}
SETTINGS_WITH_LETTERS = ("lemma", "tails", "stem", "separable", "in lemma", "new lemma")
TOKENIZER_LISTS = ("final_abbreviations", "whole", "prefixes", "suffixes", "particles")

_QUOTED = regex.compile(r"""(?<=["“„<])[^\s"“”„<>]+(?=["“”>])""")


class Respeller:
    def __init__(self, letters: dict[str, str], case: LetterCase | None = None) -> None:
        """`letters` gives new small letters for old ones, whose capitals `case` knows."""
        self.letters, self.case = letters, case or LetterCase()
        spellings = (str, self.case.capitalized, self.case.upper)
        olds = sorted(
            {spell(old) for old in letters for spell in spellings}, key=lambda old: (-len(old), old)
        )
        self.old = re.compile("|".join(map(re.escape, olds)))

    @classmethod
    def read(cls, path: FilePath) -> "Respeller":
        """From a table with the columns `from` and `to`."""
        letters: dict[str, str] = {}
        mistakes = Mistakes()
        for row in read_table(path).rows("from", "to"):
            old, new = (mistakes.required(row, column, str.split) for column in ("from", "to"))
            if old and new and len(new) not in (1, len(old)):
                mistakes.add(row.place("to"), f"{len(old)} letters need as many new ones, or one for all")
            elif old and new:
                for letter, spelling in zip(old, new * len(old), strict=False):
                    if spelling == "0":
                        mistakes.add(row.place("to"), "rules may need this letter, so it cannot be dropped")
                    elif letters.setdefault(letter.lower(), spelling.lower()) != spelling.lower():
                        mistakes.add(row.place("from"), f"'{letter}' already has another spelling")
        mistakes.raise_if_any()
        if not letters:
            raise MorphError(f"{path} names no letter; give the old ones under 'from', the new under 'to'")
        return cls(letters)

    def changes(self, text: str) -> bool:
        return self.word(text) != text

    def word(self, text: str) -> str:
        def spelled(match: re.Match[str]) -> str:
            new = self.letters.get(self.case.lower(match[0]), match[0])
            if not match[0][0].isupper():
                return new
            neighbours = text[max(match.start() - 1, 0) : match.start()], text[match.end() : match.end() + 1]
            return new.upper() if any(map(str.isupper, neighbours)) else new[0].title() + new[1:]

        return self.old.sub(spelled, text)

    def cell(self, text: str, notation: str) -> str:
        if notation == QUOTING:
            return _QUOTED.sub(lambda quoted: self.word(quoted[0]), text)
        if notation == EXPRESSION:
            text = regex.sub(r"(?<!\\)\[(?:\\.|[^\]])+\]", lambda found: _without_ranges(found[0]), text)
        pieces = regex.split(f"({notation})", text)
        pieces[::2] = map(self.word, pieces[::2])
        if notation == SENTENCES:
            pieces[1::2] = (self.cell(piece, QUOTING) for piece in pieces[1::2])
        return "".join(pieces)

    def table(self, name: str, table: Table) -> list[list[str]]:
        """The cells of a table such as `rules` or `paradigms/nouns`."""
        cells = [list(row) for row in table.cells]
        is_paradigm = name.startswith("paradigms/")
        notations = COLUMNS.get(name, {})
        wanted: Callable[[str], bool] = (lambda key: key == "cell") if is_paradigm else notations.__contains__
        top = next((place for place, row in enumerate(cells) if any(map(wanted, map(column_key, row)))), None)
        if top is None:
            return cells
        keys = list(map(column_key, cells[top]))
        for row in cells[top + 1 :]:
            if is_paradigm:
                notations = _paradigm_notations(dict(zip(keys, row, strict=False)))
            for place, (key, cell) in enumerate(zip(keys, row, strict=False)):
                row[place] = self.cell(cell, notations[key]) if cell and key in notations else cell
        return cells

    def options(self, text: str) -> str:
        """The words in the tokenizer's options of grammar.toml."""
        string = r""""(?:\\.|[^"\\])*"|'[^']*'"""
        lists = rf"(?m)^(?:{'|'.join(TOKENIZER_LISTS)}) *= *\[(?:{string}|#.*|[^\]])*\]"

        def item(found: re.Match[str]) -> str:
            return found[0] if found[0][0] == "#" else self.cell(found[0], EXPRESSION)

        return re.sub(lists, lambda found: re.sub(f"{string}|#.*", item, found[0]), text)


def _paradigm_notations(row: dict[str, str]) -> dict[str, str]:
    setting = SETTING.fullmatch(column_key(row.get("cell", "")))
    if setting and setting[1] not in SETTINGS_WITH_LETTERS:
        return {}
    answers = ("yes", "no") if setting and setting[1] == "in lemma" else ()
    return {key: AFFIXES for key, cell in row.items() if key not in NOT_PARADIGMS and cell not in answers}


def _without_ranges(choice: str) -> str:
    """`[а-г]` becomes `[абвг]`, since the new letters stand in another order."""

    def letters(found: regex.Match[str]) -> str:
        return "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1)))

    return regex.sub(r"(?<!\\)(\p{Ll})-(\p{Ll})", letters, choice)
