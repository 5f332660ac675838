# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Readings that no rule can tell apart are of one kind, and what a kind fits is worked out once."""

from array import array
from collections.abc import Sequence
from enum import IntEnum

from morphfst.arrays import Ints, grown, zeros
from morphfst.context.descriptions import TextClasses
from morphfst.context.rules import REPEATS, Effect, RuleSet, Sides, Step, screened
from morphfst.grammar.context import EDGE
from morphfst.numbering import Numbering
from morphfst.tags import Tag

JOINT = REPEATS["+"]
VALUE_BITS = 63  # for the values of all the features that agree; any more would share bits
CLASS_BITS = 20
ONE = 1  # of 64 bits, in C
NO_TAG, EDGE_TAG = -1, -2
ANYTHING = -1  # in place of a description


class Role(IntEnum):
    """The parts that a reading can play in a context."""

    TARGET = 0  # what the rule prefers or avoids
    LEFT = 1  # a step of the left side
    RIGHT = 2
    OWN = 3  # what the rule asks of the word itself
    RIVAL = 4  # one that may fare differently from a target


TARGET, LEFT, RIGHT, OWN, RIVAL = Role
ROLES = len(Role)


class Kinds:
    """A kind `fits` some descriptions, has `values` for the features that agree, and can play `roles`.

    For each role it has some bits of the `Screen`, as `width` numbers. Those that are `lenient` are open to a
    reading however rare it is.
    """

    def __init__(self, rules: RuleSet, tags: Sequence[Tag]) -> None:
        self.tags = tags  # may grow
        self.alternatives = rules.alternatives
        self.owners: Ints = array("i", rules.owners)
        self.features = list(rules.features)
        self.feature_count, self.description_count = len(self.features), len(rules.descriptions)
        self.width = rules.width
        self.row = ROLES * self.width
        self.value_bits: dict[str, int] = {}
        self.described_tags: dict[int, tuple[int, tuple[int, ...]]] = {}
        self.numbers: dict[tuple[int, tuple[int, ...]], int] = {}  # of the kinds
        self.readings = Numbering()
        self.kinds: Ints = zeros("i", 256)  # of each of the `readings`
        self.room = 0
        self.fits_width = self.description_count // 64 + 1
        self.fits: Ints = zeros("Q", 1)  # a bit for each description
        self.values: Ints = zeros("q", 1)
        self.roles: Ints = zeros("Q", 1)
        # The roles that come with fitting each description, then with not fitting it, and last with anything.
        self.openings: Ints = zeros("Q", (2 * self.description_count + 1) * self.row)
        self.is_opening: Ints = zeros("B", 2 * self.description_count + 1)
        self.lenient: Ints = zeros("Q", self.row)
        for effect, sides in rules.contexts + rules.exceptions:
            self.open_roles(effect, sides)

    def open_roles(self, effect: Effect, sides: Sides) -> None:
        self.open_role(TARGET, sides.bit, effect.target, True, True)
        self.open_role(RIVAL, sides.bit, ANYTHING if effect.agrees else effect.target, False, True)
        self.open_step(OWN, sides.bit, effect.word)
        for role, first in ((LEFT, sides.left), (RIGHT, sides.right)):
            for bit, step in enumerate(screened(first), sides.bit):
                if step.repeat != JOINT:
                    self.open_step(role, bit, step)

    def open_step(self, role: int, bit: int, step: Step | None) -> None:
        if step is None or (step.negated and step.choice is not None):
            self.open_role(role, bit, ANYTHING, True, True)
        else:
            self.open_role(role, bit, step.description, not step.negated, step.possible)

    def open_role(self, role: int, bit: int, description: int, fits: bool, is_lenient: bool) -> None:
        opening = 2 * self.description_count if description == ANYTHING else 2 * description + (not fits)
        self.openings[opening * self.row + role * self.width + (bit >> 6)] |= ONE << (bit & 63)
        self.lenient[role * self.width + (bit >> 6)] |= ONE << (bit & 63) if is_lenient else 0
        self.is_opening[opening] = 1

    def find(self, tag: int, capital: bool, form_class: int, lemma_class: int) -> int:
        key = (tag - EDGE_TAG) * 2 + capital
        key = (key << CLASS_BITS | form_class) << CLASS_BITS | lemma_class
        reading = self.readings.find(key)
        if reading < 0:
            reading = self.readings.add(key)
            if reading == len(self.kinds):
                self.kinds = grown(self.kinds, 2 * reading)
            self.kinds[reading] = self.classify(tag, capital, form_class, lemma_class)
        return self.kinds[reading]

    def classify(self, tag: int, capital: bool, form_class: int, lemma_class: int) -> int:
        if tag not in self.described_tags:
            self.described_tags[tag] = self.describe_tag(tag)
        allowed, values = self.described_tags[tag]
        allowed &= self.alternatives.forms.allowed[form_class] & self.alternatives.lemmas.allowed[lemma_class]
        allowed &= self.alternatives.capitals[capital]
        count = len(self.numbers)
        kind = self.numbers.setdefault((allowed, values), count)
        if kind == count:
            self.add(kind, allowed.to_bytes(len(self.owners) // 8 + 1, "little"), values)
        return kind

    def add(self, kind: int, allowed: bytes, values: tuple[int, ...]) -> None:
        """`allowed` has a bit for each alternative."""
        if kind == self.room:
            self.room = 256 + 4 * kind
            self.fits = grown(self.fits, self.room * self.fits_width)
            self.values = grown(self.values, self.room * self.feature_count + 1)
            self.roles = grown(self.roles, self.room * self.row)
        for alternative in range(len(self.owners)):
            if allowed[alternative >> 3] >> (alternative & 7) & 1:
                description = self.owners[alternative]
                self.fits[kind * self.fits_width + (description >> 6)] |= ONE << (description & 63)
        for feature in range(self.feature_count):
            self.values[kind * self.feature_count + feature] = values[feature]
        for description in range(self.description_count):
            self.take_roles(kind, 2 * description + (not self.is_a(kind, description)))
        self.take_roles(kind, 2 * self.description_count)

    def take_roles(self, kind: int, opening: int) -> None:
        if self.is_opening[opening]:
            add_bits(self.roles, kind * self.row, self.openings, opening * self.row, self.row)

    def describe_tag(self, tag: int) -> tuple[int, tuple[int, ...]]:
        attributes = self.tags[tag].attributes if tag >= 0 else {EDGE: "yes"} if tag == EDGE_TAG else {}
        values = [self.value_set(attributes.get(name)) for name in self.features]
        return self.alternatives.allowed_by(attributes), tuple(values)

    def value_set(self, value: str | None) -> int:
        bits = 0
        for part in value.split(",") if value else ():
            bits |= 1 << self.value_bits.setdefault(part, len(self.value_bits) % VALUE_BITS)
        return bits

    def is_a(self, kind: int, description: int) -> bool:
        return self.fits[kind * self.fits_width + (description >> 6)] >> (description & 63) & 1 != 0


class Classifier:
    """Finds the class of a form or a lemma, which is given in small letters."""

    def __init__(self, classes: TextClasses) -> None:
        self.classes, self.numbers = classes, classes.classes
        self.named, self.is_used = classes.named, bool(classes.tests)
        self.by_ending: dict[str, list[tuple[list[str], int]]] = {}  # the patterns, by their last letter
        for pattern in classes.patterns:
            self.by_ending.setdefault(_last_letter(pattern[0][len(pattern[0]) - 1]), []).append(pattern)
        self.open_ended = self.by_ending.pop("", [])

    def find(self, text: str) -> int:
        passed = self.named.get(text, 0)
        for parts, test in self.by_ending.get(_last_letter(text), ()) if self.by_ending else ():
            passed |= test if _has_parts(text, parts) else 0
        for parts, test in self.open_ended:
            passed |= test if _has_parts(text, parts) else 0
        if not passed:
            return 0
        return self.numbers[passed] if passed in self.numbers else self.classes.add(passed)


def add_bits(target: Ints, at: int, source: Ints, start: int, count: int) -> None:
    """Sets in one row of numbers the bits of another."""
    for index in range(count):
        target[at + index] |= source[start + index]


def _last_letter(text: str) -> str:
    return text[max(len(text) - 1, 0) :]


def _has_parts(text: str, parts: list[str]) -> bool:
    """Whether it begins with the first, ends with the last, and has the others in between, in order."""
    first, last = parts[0], parts[len(parts) - 1]
    start, end = len(first), len(text) - len(last)
    if start > end or not (text.endswith(last) and text.startswith(first)):
        return False
    for middle in range(1, len(parts) - 1):
        start = text.find(parts[middle], start, end)
        if start < 0:
            return False
        start += len(parts[middle])
    return True
