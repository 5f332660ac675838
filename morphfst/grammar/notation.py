"""How tables write tags: `NOUN Number=Sing Case=Dat/Loc (Animacy=Anim) Degree=none`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.tags import PARTS_OF_SPEECH, Tag

# Part of a tag. The part of speech is under "POS", and a hidden value is in parentheses.
Features = Mapping[str, str]

NONE = "none"
MAX_EXPANSION = 2000

# The features and values of Universal Dependencies, which every grammar may use undeclared.
UNIVERSAL_FEATURES = {
    "Abbr": "Yes",
    "Animacy": "Anim Hum Inan Nhum",
    "Aspect": "Hab Imp Iter Perf Prog Prosp",
    "Case": "Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill Ine Ins Lat "
    "Loc Nom Par Per Sbe Sbl Spl Sub Sup Tem Ter Tra Voc",
    "Clusivity": "Ex In",
    "Definite": "Com Cons Def Ind Spec",
    "Degree": "Abs Aug Cmp Dim Equ Pos Sup",
    "Deixis": "Abv Bel Even Med Nvis Prox Remt",
    "DeixisRef": "1 2",
    "Evident": "Fh Nfh",
    "ExtPos": "ADJ ADP ADV AUX CCONJ DET INTJ PRON PROPN SCONJ",
    "Foreign": "Yes",
    "Gender": "Com Fem Masc Neut",
    "Mood": "Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub",
    "NounClass": " ".join(
        [*(f"Bantu{number}" for number in range(1, 24)), *(f"Wol{number}" for number in range(1, 13))]
    ),
    "Number": "Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri",
    "NumType": "Card Dist Frac Mult Ord Range Sets",
    "Person": "0 1 2 3 4",
    "Polarity": "Neg Pos",
    "Polite": "Elev Form Humb Infm",
    "Poss": "Yes",
    "PronType": "Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot",
    "Reflex": "Yes",
    "Style": "Arch Coll Expr Form Rare Slng Vrnc Vulg",
    "Tense": "Fut Imp Past Pqp Pres",
    "Typo": "Yes",
    "VerbForm": "Conv Fin Gdv Ger Inf Part Sup Vnoun",
    "Voice": "Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp",
}


class Inventory:
    """The features and values that a grammar may use. Letter case is forgiven."""

    def __init__(self, declared: Mapping[str, Iterable[str]] | None = None) -> None:
        self.values = {name: values.split() for name, values in UNIVERSAL_FEATURES.items()}
        self.values["POS"] = list(PARTS_OF_SPEECH)
        for name, values in (declared or {}).items():
            self.values[name] = [*self.values.get(name, []), *values]
        self._parsed: dict[str, list[Features]] = {}

    def expand(self, text: str) -> list[Features]:
        """Each combination of the values that slashes separate."""
        if text not in self._parsed:
            choices = self.choices(text)
            if prod(map(len, choices.values())) > MAX_EXPANSION:
                raise MorphError(f"'{text}' stands for more than {MAX_EXPANSION} tags")
            self._parsed[text] = [
                dict(zip(choices, values, strict=True)) for values in product(*choices.values())
            ]
        return self._parsed[text]

    def single(self, text: str) -> Features:
        first, *others = self.expand(text)
        if others:
            raise MorphError(f"'{text}' stands for several tags, and only one fits here")
        return first

    def choices(self, text: str) -> dict[str, list[str]]:
        choices: dict[str, list[str]] = {}
        for written, values, hidden in _items(text):
            try:
                name = _spelled("feature", written, self.values)
            except MorphError as error:
                raise MorphError(
                    f"{error} (new ones are declared under [features] in grammar.toml)"
                ) from None
            if name in choices:
                raise MorphError(f"{name} is given twice in '{text}'")
            spelled = [self._value(name, value) for value in values]
            choices[name] = [f"({value})" if hidden and value != NONE else value for value in spelled]
        return choices

    def _value(self, name: str, value: str) -> str:
        if value.lower() == NONE and name != "POS":
            return NONE
        kind = "part of speech" if name == "POS" else f"value of {name}"
        return ",".join(sorted(_spelled(kind, part, self.values[name]) for part in value.split(",")))


class TagPattern(NamedTuple):
    """A condition on tags: `VERB/AUX VerbForm=Inf/Ger`. `Case=none` matches where there is no case."""

    allowed: Mapping[str, frozenset[str]]

    @classmethod
    def parse(cls, text: str, inventory: Inventory | None = None) -> "TagPattern":
        """Names are checked only against an `inventory`."""
        choices = inventory.choices(text) if inventory else {name: values for name, values, _ in _items(text)}
        return cls(
            {name: frozenset(value.strip("()") for value in values) for name, values in choices.items()}
        )

    def matches(self, tag: Tag) -> bool:
        """`Case=Acc` also matches `Case=Acc,Dat`."""
        for name, values in self.allowed.items():
            value = tag.upos if name == "POS" else tag.get(name) or NONE
            if value not in values and values.isdisjoint(value.split(",")):
                return False
        return True


def make_tag(features: Features) -> Tag:
    """The tag that has these features. The part of speech is under `POS`."""
    return _tag_of(tuple(features.items()))


@lru_cache(maxsize=1 << 13)
def _tag_of(features: tuple[tuple[str, str], ...]) -> Tag:
    printed, hidden = {}, {}
    for name, value in features:
        if value.startswith("("):
            hidden[name] = value[1:-1]
        elif value != NONE:
            printed[name] = value
    if "POS" not in printed:
        raise MorphError("a part of speech, such as NOUN, is missing")
    return Tag.of(printed.pop("POS"), printed, hidden)


def format_features(features: Features) -> str:
    """Features as a table writes them, with the hidden ones in brackets."""
    return " ".join(
        value if name == "POS" else f"({name}={value[1:]}" if value.startswith("(") else f"{name}={value}"
        for name, value in features.items()
    )


def _items(text: str) -> list[tuple[str, list[str], bool]]:
    """Each feature with its alternative values, and whether it is in parentheses."""
    items = []
    depth = 0
    for word in re.findall(r"[()]|[^\s|()]+", re.sub(r"\s*([=/])\s*", r"\1", text)):
        if word in "()":
            depth += 1 if word == "(" else -1
        elif word != "_":
            name, _, values = word.strip(",").rpartition("=")
            items.append((name or "POS", values.split("/"), depth > 0))
    return items


def _spelled(kind: str, name: str, known: Iterable[str]) -> str:
    for candidate in known:
        if candidate.lower() == name.lower():
            return candidate
    raise unknown(kind, name, known)
