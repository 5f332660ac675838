# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Words as the rules see them. As in Constraint Grammar, a cohort is a form with all its readings.

Readings that no rule can tell apart are of one kind, and what a kind fits is worked out once. A set of
descriptions is a row of `width` bytes, with a bit for each.
"""

from array import array
from collections.abc import Sequence

from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.context.descriptions import TextClasses
from morphfst.context.rules import RuleSet
from morphfst.grammar.context import CAPITAL, EDGE
from morphfst.numbering import Numbering
from morphfst.tags import Tag

NO_TAG, EDGE_TAG = -1, -2
VALUE_BITS = 63  # for the values of all the features that agree; any more would share bits
CLASS_BITS = 20


class Kinds:
    """Kind k `fits` a row of descriptions, and has a set of `values` for each feature that agrees."""

    def __init__(self, rules: RuleSet, tags: Sequence[Tag]) -> None:
        self.tags = tags  # may grow
        self.alternatives = rules.alternatives
        self.owners: Ints = array("i", rules.owners)
        self.features = list(rules.features)
        self.feature_count, self.width = len(self.features), len(rules.descriptions) // 8 + 1
        self.value_bits: dict[str, int] = {}
        self.described_tags: dict[tuple[int, bool], tuple[int, list[int]]] = {}
        self.numbers = Numbering()
        self.fits: Ints = zeros("B", self.width)
        self.values: Ints = zeros("q", self.feature_count + 1)

    def find(self, tag: int, capital: bool, form_class: int, lemma_class: int) -> int:
        key = (tag - EDGE_TAG) * 2 + capital
        key = (key << CLASS_BITS | form_class) << CLASS_BITS | lemma_class
        kind = self.numbers.find(key)
        if kind < 0:
            kind = self.numbers.add(key)
            self.describe(kind, tag, capital, form_class, lemma_class)
        return kind

    def describe(self, kind: int, tag: int, capital: bool, form_class: int, lemma_class: int) -> None:
        if (kind + 1) * self.width > len(self.fits):
            self.fits = grown(self.fits, 8 * kind * self.width)
            self.values = grown(self.values, 8 * kind * self.feature_count + 1)
        if (tag, capital) not in self.described_tags:
            self.described_tags[tag, capital] = self.describe_tag(tag, capital)
        allowed, values = self.described_tags[tag, capital]
        allowed &= self.alternatives.forms.allowed[form_class] & self.alternatives.lemmas.allowed[lemma_class]
        bits = allowed.to_bytes(len(self.owners) // 8 + 1, "little")
        for alternative in range(len(self.owners)):
            if bits[alternative >> 3] >> (alternative & 7) & 1:
                description = self.owners[alternative]
                self.fits[kind * self.width + (description >> 3)] |= 1 << (description & 7)
        for feature in range(self.feature_count):
            self.values[kind * self.feature_count + feature] = values[feature]

    def describe_tag(self, number: int, capital: bool) -> tuple[int, list[int]]:
        tag = self.tags[number] if number >= 0 else Tag("")
        flag = EDGE if number == EDGE_TAG else CAPITAL if capital else None
        values = [self.value_set(tag.upos if name == "POS" else tag.get(name)) for name in self.features]
        return self.alternatives.allowed_by_tag(tag, flag), values

    def value_set(self, value: str | None) -> int:
        bits = 0
        for part in value.split(",") if value else ():
            bits |= 1 << self.value_bits.setdefault(part, len(self.value_bits) % VALUE_BITS)
        return bits

    def is_a(self, kind: int, description: int) -> bool:
        return self.fits[kind * self.width + (description >> 3)] >> (description & 7) & 1 != 0

    def value(self, kind: int, feature: int) -> int:
        return self.values[kind * self.feature_count + feature]


class Classifier:
    """Asks `TextClasses` only about the few texts that may be outside class 0."""

    def __init__(self, classes: TextClasses) -> None:
        self.classes, self.named = classes, classes.named
        self.beginnings, self.endings = classes.beginnings, classes.endings
        self.is_used = bool(classes.tests)

    def find(self, key: str) -> int:
        if key in self.named or key.endswith(self.endings) or key.startswith(self.beginnings):
            return int(self.classes.class_of(key))
        return 0


class Cohorts:
    """Cohort c has the readings `starts[c]` to `starts[c + 1]`. Cohort 0 is the edge of the sentence.

    Make one with `open`, `add` for each reading, and `close`.
    """

    def __init__(self, rules: RuleSet, tags: Sequence[Tag]) -> None:
        self.table, self.key = Kinds(rules, tags), rules.key
        self.forms, self.lemmas = Classifier(rules.alternatives.forms), Classifier(rules.alternatives.lemmas)
        self.width = self.table.width
        self.starts: Ints = zeros("i", 256)
        self.kinds: Ints = zeros("i", 256)
        self.shares: Floats = zeros("f", 256)
        self.some: Ints = zeros("B", 256 * self.width)  # the descriptions that some reading fits
        self.every: Ints = zeros("B", 256 * self.width)
        self.size = self.end = 0
        self.open("", False)
        self.add(EDGE_TAG, "", 1.0)
        self.close()

    def clear(self) -> None:
        self.size, self.end = 1, self.starts[1]

    def open(self, form: str, capital: bool) -> None:
        self.form_class = self.forms.find(self.key(form)) if form and self.forms.is_used else 0
        self.capital = capital
        self.lemma, self.lemma_class = "", 0

    def add(self, tag: int, lemma: str, share: float) -> None:
        """The shares of a cohort's readings should sum to about 1."""
        if self.end == len(self.kinds):
            self.kinds, self.shares = grown(self.kinds, 2 * self.end), grown(self.shares, 2 * self.end)
        if lemma is not self.lemma and self.lemmas.is_used:
            self.lemma, self.lemma_class = lemma, self.lemmas.find(lemma.lower())
        self.kinds[self.end] = self.table.find(tag, self.capital, self.form_class, self.lemma_class)
        self.shares[self.end] = share
        self.end += 1

    def close(self) -> int:
        """The number of the new cohort. With no readings, it is known by its form alone."""
        cohort, width = self.size, self.width
        if self.end == self.starts[cohort]:
            self.add(NO_TAG, "", 1.0)
        if cohort + 2 > len(self.starts):
            self.starts = grown(self.starts, 2 * len(self.starts))
            self.some = grown(self.some, len(self.starts) * width)
            self.every = grown(self.every, len(self.starts) * width)
        for byte in range(width):
            some, every = 0, 0xFF
            for reading in range(self.starts[cohort], self.end):
                fits = self.table.fits[self.kinds[reading] * width + byte]
                some, every = some | fits, every & fits
            self.some[cohort * width + byte], self.every[cohort * width + byte] = some, every
        self.size += 1
        self.starts[self.size] = self.end
        return cohort

    def count(self, cohort: int) -> int:
        return self.starts[cohort + 1] - self.starts[cohort]

    def can_be(self, cohort: int, description: int) -> bool:
        return self.some[cohort * self.width + (description >> 3)] >> (description & 7) & 1 != 0

    def must_be(self, cohort: int, description: int) -> bool:
        return self.every[cohort * self.width + (description >> 3)] >> (description & 7) & 1 != 0

    def has_reading(self, cohort: int, place: int, description: int) -> bool:
        return self.fits(self.starts[cohort] + place, description)

    def fits(self, reading: int, description: int) -> bool:
        return self.table.is_a(self.kinds[reading], description)
