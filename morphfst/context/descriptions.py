"""Which alternatives of the rules' descriptions a form, a lemma or a tag allows.

Sets of alternatives are the bits of an integer, so a reading fits those that all three of its parts allow.
"""

import re
from collections.abc import Callable, Iterable

from morphfst.grammar.context import EDGE, FORM, LEMMA, YES, Alternative, Test
from morphfst.grammar.notation import NONE
from morphfst.tags import Tag

Tests = dict[Test, int]  # each with the alternatives that make it


class Alternatives:
    def __init__(self, alternatives: list[Alternative], key: Callable[[str], str]) -> None:
        """`key` gives the spelling by which forms are compared."""
        self.count = len(alternatives)
        self.tests: dict[str, Tests] = {}
        for number, alternative in enumerate(alternatives):
            made = [test for test in alternative if isinstance(test, Test)]
            if Test(EDGE, YES) not in made:
                made.append(Test(EDGE, YES, negated=True))
            for test in made:
                tests = self.tests.setdefault(test.attribute, {})
                tests[test] = tests.get(test, 0) | 1 << number
        self.forms = TextClasses(self.tests.pop(FORM, {}), [key])
        self.lemmas = TextClasses(self.tests.pop(LEMMA, {}), [key, str.lower])
        self._allowed: dict[tuple[str, str], int] = {}

    def allowed_by_tag(self, tag: Tag, flag: str | None = None) -> int:
        """`flag` is `CAPITAL` or `EDGE`, if one holds."""
        attributes = tag.attributes | ({flag: "yes"} if flag else {})
        allowed = (1 << self.count) - 1
        for name, tests in self.tests.items():
            value = attributes.get(name, NONE)
            if (name, value) not in self._allowed:
                values = {value, *value.split(",")}
                passed = (not values.isdisjoint(test.values) for test in tests)
                self._allowed[name, value] = _allowed_by(tests, passed)
            allowed &= self._allowed[name, value]
        return allowed


class TextClasses:
    """Sorts forms, or lemmas, into the few classes that the rules tell apart.

    A text is in class 0 unless it is `named`, or has one of the `beginnings` or `endings`.
    """

    def __init__(self, tests: Tests, keys: list[Callable[[str], str]]) -> None:
        self.tests = tests
        self.named: dict[str, int] = {}  # with a bit for each test that names it
        self.patterns: list[tuple[re.Pattern[str], int]] = []
        self.beginnings: tuple[str, ...] = ()
        self.endings: tuple[str, ...] = ()
        for number, test in enumerate(tests):
            for text in {key(value) for value in test.values for key in keys}:
                self._add(text, 1 << number)
        self.classes: dict[int, int] = {}
        self.allowed: list[int] = []  # by each class
        self.class_of("")

    def _add(self, text: str, bit: int) -> None:
        if "*" not in text or not text.strip("*"):
            self.named[text] = self.named.get(text, 0) | bit
            return
        first, *middle, last = text.split("*")
        inner = "".join(f"(?>.*?{re.escape(part)})" for part in middle)
        self.patterns.append((re.compile(f"{re.escape(first)}{inner}.*{re.escape(last)}"), bit))
        if last:
            self.endings += (last,)
        else:
            self.beginnings += (first,)

    def class_of(self, key: str) -> int:
        passed = self.named.get(key, 0)
        for pattern, bit in self.patterns:
            if key and pattern.fullmatch(key):
                passed |= bit
        if passed not in self.classes:
            self.classes[passed] = len(self.allowed)
            self.allowed.append(_allowed_by(self.tests, (passed >> at & 1 for at in range(len(self.tests)))))
        return self.classes[passed]


def _allowed_by(tests: Tests, results: Iterable[int]) -> int:
    allowed = -1
    for (test, alternatives), result in zip(tests.items(), results, strict=True):
        if bool(result) == test.negated:
            allowed &= ~alternatives
    return allowed
