# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Factored transitions: trigrams of part of speech, case and verb form, and agreement between neighbours.

`nová kniha` gains because an adjective and a noun in one case mostly agree in number and gender, whether
or not training saw these very tags together. A state packs, from the low bits up:

    16 bits   the trigram class
     8 bits   its group: the part of speech with its verb form
     8 bits   its case, or 0
    24 bits   a field for each feature that neighbours bear on; see agreement.py
     7 bits   which of the most frequent words it is, or 0
"""

from array import array
from typing import NamedTuple

from morphfst.arrays import Floats, Ints
from morphfst.numbering import Numbering
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.models.trigrams import PLAIN, Trigrams, view

CLASS_ATTRIBUTES = ("POS", "Case", "VerbForm")
GROUP_ATTRIBUTES = ("POS", "VerbForm")
VALUE_BITS = 24
MAX_WORDS = 127

# The templates: what a weight can look at.
GROUP_VALUES, STATE = 0, 1
GROUP_AGREEMENT, CLASS_AGREEMENT, VALUES_AFTER_CLASS, CLASS_AFTER_VALUES, BOTH_STATES = 2, 3, 4, 5, 6
AFTER_WORD, BEFORE_WORD, PREVIOUS_STATE = 7, 8, 9
MARGINAL_TEMPLATES = (GROUP_VALUES, STATE)
PAIR_TEMPLATES = (
    GROUP_AGREEMENT,
    CLASS_AGREEMENT,
    VALUES_AFTER_CLASS,
    CLASS_AFTER_VALUES,
    BOTH_STATES,
    AFTER_WORD,
    BEFORE_WORD,
)
AGREEMENT, NORMALIZER = GROUP_AGREEMENT, PREVIOUS_STATE

SCATTER, LOW_BITS = 0x2545F4914F6CDD1D, 0x07FFFFFFFFFFFFFF


class Field(NamedTuple):
    """Some bits of a state. They hold the code of a feature's value or, in a set, the codes of its values."""

    name: str
    width: int
    is_set: bool
    codes: dict[str, int]

    def code(self, tag: Tag) -> int:
        """0 if the tag lacks the feature."""
        value = tag.get(self.name) or ""
        return sum({self.codes.get(part, 0) for part in (value.split(",") if self.is_set else [value])})


def _fields(contents: Contents) -> list[Field]:
    """Models of format 2 have four sets of six bits."""
    if "fields" in contents:
        return [Field(*row) for row in contents["fields"]]
    bits = contents["bits"]
    names = ("Number", "Gender", "Person", "Animacy")
    return [
        Field(name, 6, True, {value: 1 << bit % 6 for value, bit in bits[name].items()}) for name in names
    ]


class Factored(Trigrams):
    def __init__(self, contents: Contents) -> None:
        Trigrams.__init__(self, contents)
        self.groups = {name: number for number, name in enumerate(contents["groups"][:255], 1)}
        self.cases = {name: number for number, name in enumerate(contents["cases"][:255], 1)}
        self.words = word_classes(contents["words"])
        self.fields = _fields(contents)
        self.widths: Ints = array("B", [field.width for field in self.fields[::-1]])  # from the low bits up
        self.are_sets: Ints = array("B", [field.is_set for field in self.fields[::-1]])
        if sum([max(field.width, 1) for field in self.fields]) > VALUE_BITS or any(
            code >> field.width for field in self.fields for code in dict(field.codes).values()
        ):
            raise ValueError("the features do not fit in a state")
        self.features = Numbering(contents["features"])
        self.weights: Floats = contents["weights"]
        if self.features.size != len(self.weights):
            raise ValueError("features and weights differ in number")

    def word_class(self, form: str) -> int:
        return self.words.get(form.lower(), PLAIN)

    def state(self, tag: Tag, word_class: int) -> int:
        values = 0
        for field in self.fields:
            values = values << field.width | field.code(tag)
        group, case = self.groups.get(view(tag, GROUP_ATTRIBUTES), 0), self.cases.get(tag.get("Case"), 0)
        return self.classes.find(tag, PLAIN) | group << 16 | case << 24 | (word_class << 24 | values) << 32

    def pair(self, previous: int, state: int) -> float:
        score, agreement = Trigrams.pair(self, previous, state), self._agreement(previous, state)
        for template in range(PREVIOUS_STATE + 1):
            number = self.features.find(_feature(template, previous, state, agreement))
            if number >= 0:
                score += self.weights[number]
        return score

    def list_features(self, template: int, previous: Ints, states: Ints, features: Ints) -> None:
        """For training: fills in the feature of each pair of states."""
        for index in range(min(len(previous), len(states), len(features))):
            agreement = self._agreement(previous[index], states[index])
            features[index] = _feature(template, previous[index], states[index], agreement)

    def _agreement(self, previous: int, state: int) -> int:
        """A digit for case and each field: 0 if a state lacks it, 1 if they agree, else 2."""
        pattern, shift = _digit(previous >> 24 & 0xFF, state >> 24 & 0xFF, False), 32
        for field in range(len(self.widths)):
            mask = (1 << self.widths[field]) - 1
            digit = _digit(previous >> shift & mask, state >> shift & mask, self.are_sets[field] != 0)
            pattern, shift = 3 * pattern + digit, shift + self.widths[field]
        return pattern


def word_classes(words: list[str]) -> dict[str, int]:
    """Numbers the frequent words from 1, since 0 is any other word."""
    return {word: number for number, word in enumerate(words[:MAX_WORDS], 1)}


def _feature(template: int, previous: int, state: int, agreement: int) -> int:
    """What the template sees of two states, hashed into 59 bits, above the template's own number."""
    group, values = state >> 16 & 0xFF, state >> 32 & 0xFFFFFF
    previous_group, previous_values = previous >> 16 & 0xFF, previous >> 32 & 0xFFFFFF
    if template == GROUP_VALUES:
        left, right = group, values
    elif template == STATE:
        left, right = state & 0xFFFF, values
    elif template == GROUP_AGREEMENT:
        left, right = previous_group << 8 | group, agreement
    elif template == CLASS_AGREEMENT:
        left, right = (previous & 0xFFFF) << 16 | state & 0xFFFF, agreement
    elif template == VALUES_AFTER_CLASS:
        left, right = previous & 0xFFFF, values << 8 | group
    elif template == CLASS_AFTER_VALUES:
        left, right = previous_values << 8 | previous_group, state & 0xFFFF
    elif template == BOTH_STATES:
        left, right = previous_values << 16 | previous & 0xFFFF, values << 16 | state & 0xFFFF
    elif template == AFTER_WORD:
        left, right = previous >> 56 << 16 | previous & 0xFFFF, state & 0xFFFF
    elif template == BEFORE_WORD:
        left, right = previous & 0xFFFF, state >> 56 << 16 | state & 0xFFFF
    else:
        left, right = previous, 0
    return ((left * SCATTER + (left >> 29) + right) & LOW_BITS) << 4 | template


def _digit(left: int, right: int, is_set: bool) -> int:
    if left == 0 or right == 0:
        return 0
    return 1 if left == right or (is_set and left & right != 0) else 2
