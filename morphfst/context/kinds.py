# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Readings that no rule can tell apart are of one kind, and what a kind fits is worked out once."""

from array import array
from collections.abc import Sequence
from enum import IntEnum

from morphfst.arrays import Ints, grown, zeros
from morphfst.context.descriptions import TextClasses
from morphfst.context.rules import REPEATS, Effect, RuleSet, Sides, Step
from morphfst.grammar.context import EDGE
from morphfst.numbering import Numbering
from morphfst.tags import Tag

ONCE, JOINT = REPEATS[""], REPEATS["+"]
VALUE_BITS = 63  # for the values of all the features that agree; any more would share bits
CLASS_BITS = 20
ONE = 1  # of 64 bits, in C
NO_TAG, EDGE_TAG = -1, -2


class Role(IntEnum):
    """The parts that a reading can play in a context."""

    TARGET = 0  # what the rule prefers or avoids
    LEFT = 1  # of the word just before
    RIGHT = 2
    ANCHOR = 3
    OWN = 4  # what the rule asks of the word itself
    RIVAL = 5  # one that may fare differently from a target


TARGET, LEFT, RIGHT, ANCHOR, OWN, RIVAL = Role
ROLES = len(Role)


class Kinds:
    """A kind `fits` some descriptions, has `values` for the features that agree, and can play `roles`.

    For each role it has a set of contexts, as `width` numbers of 64 bits.
    """

    def __init__(self, rules: RuleSet, tags: Sequence[Tag]) -> None:
        self.tags = tags  # may grow
        self.alternatives, self.contexts = rules.alternatives, rules.contexts
        self.owners: Ints = array("i", rules.owners)
        self.features = list(rules.features)
        self.feature_count, self.description_count = len(self.features), len(rules.descriptions)
        self.width = len(self.contexts) // 64 + 1
        self.value_bits: dict[str, int] = {}
        self.described_tags: dict[int, tuple[int, list[int]]] = {}
        self.numbers = Numbering()
        self.room = 0
        self.fits: Ints = zeros("B", 1)
        self.values: Ints = zeros("q", 1)
        self.roles: Ints = zeros("Q", 1)

    def find(self, tag: int, capital: bool, form_class: int, lemma_class: int) -> int:
        key = (tag - EDGE_TAG) * 2 + capital
        key = (key << CLASS_BITS | form_class) << CLASS_BITS | lemma_class
        kind = self.numbers.find(key)
        if kind < 0:
            kind = self.numbers.add(key)
            self.make_room(kind)
            self.describe(kind, tag, capital, form_class, lemma_class)
            for context in range(len(self.contexts)):
                effect, sides = self.contexts[context]
                self.cast(kind, context, effect, sides)
        return kind

    def make_room(self, kind: int) -> None:
        if kind == self.room:
            self.room = 256 + 4 * kind
            self.fits = grown(self.fits, self.room * self.description_count + 1)
            self.values = grown(self.values, self.room * self.feature_count + 1)
            self.roles = grown(self.roles, self.room * ROLES * self.width)

    def describe(self, kind: int, tag: int, capital: bool, form_class: int, lemma_class: int) -> None:
        if tag not in self.described_tags:
            self.described_tags[tag] = self.describe_tag(tag)
        allowed, values = self.described_tags[tag]
        allowed &= self.alternatives.forms.allowed[form_class] & self.alternatives.lemmas.allowed[lemma_class]
        bits = (allowed & self.alternatives.capitals[capital]).to_bytes(len(self.owners) // 8 + 1, "little")
        for alternative in range(len(self.owners)):
            if bits[alternative >> 3] >> (alternative & 7) & 1:
                self.fits[kind * self.description_count + self.owners[alternative]] = 1
        for feature in range(self.feature_count):
            self.values[kind * self.feature_count + feature] = values[feature]

    def describe_tag(self, tag: int) -> tuple[int, list[int]]:
        attributes = self.tags[tag].attributes if tag >= 0 else {EDGE: "yes"} if tag == EDGE_TAG else {}
        values = [self.value_set(attributes.get(name)) for name in self.features]
        return self.alternatives.allowed_by(attributes), values

    def value_set(self, value: str | None) -> int:
        bits = 0
        for part in value.split(",") if value else ():
            bits |= 1 << self.value_bits.setdefault(part, len(self.value_bits) % VALUE_BITS)
        return bits

    def cast(self, kind: int, context: int, effect: Effect, sides: Sides) -> None:
        is_target = self.is_a(kind, effect.target)
        self.allow(kind, TARGET, context, is_target)
        self.allow(kind, RIVAL, context, effect.agrees or not is_target)
        self.allow(kind, OWN, context, self.may_begin(kind, effect.word))
        self.allow(kind, LEFT, context, self.may_begin(kind, sides.left))
        self.allow(kind, RIGHT, context, self.may_begin(kind, sides.right))
        self.allow(kind, ANCHOR, context, self.may_begin(kind, sides.anchor))

    def allow(self, kind: int, role: int, context: int, is_allowed: bool) -> None:
        if is_allowed:
            self.roles[(kind * ROLES + role) * self.width + (context >> 6)] |= ONE << (context & 63)

    def may_begin(self, kind: int, step: Step | None) -> bool:
        """Whether a reading can be of the first word that these steps meet."""
        while step is not None:
            if step.repeat != JOINT:
                may_disagree = step.negated and step.choice is not None
                if may_disagree or self.is_a(kind, step.description) != step.negated:
                    return True
                if step.repeat == ONCE:
                    return False
            step = step.following
        return True

    def is_a(self, kind: int, description: int) -> bool:
        return self.fits[kind * self.description_count + description] != 0


class Classifier:
    """Finds the class of a form or a lemma, which is given in small letters."""

    def __init__(self, classes: TextClasses) -> None:
        self.classes, self.numbers = classes, classes.classes
        self.named, self.patterns = classes.named, classes.patterns
        self.is_used = bool(classes.tests)

    def find(self, text: str) -> int:
        passed = self.named.get(text, 0)
        for parts, test in self.patterns:
            if _has_parts(text, parts):
                passed |= test
        return self.numbers[passed] if passed in self.numbers else self.classes.add(passed)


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
