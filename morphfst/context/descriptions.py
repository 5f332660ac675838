"""Which alternatives of the rules' descriptions a form, a lemma or a tag allows.

Sets of alternatives are the bits of an integer, so a reading fits those that all three of its parts allow.
"""

from collections.abc import Callable, Iterable, Mapping

from morphfst.grammar.context import CAPITAL, EDGE, FORM, LEMMA, YES, Alternative, Test
from morphfst.grammar.notation import NONE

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
        self.forms = TextClasses(self.tests.pop(FORM, {}), key)
        self.lemmas = TextClasses(self.tests.pop(LEMMA, {}), key)
        capital = self.tests.pop(CAPITAL, {})
        self.capitals = [_allowed_by_value(capital, NONE), _allowed_by_value(capital, "yes")]
        self._allowed: dict[str, dict[str, int]] = {name: {} for name in self.tests}

    def allowed_by(self, attributes: Mapping[str, str]) -> int:
        """By a tag's attributes, or by `EDGE`."""
        allowed = (1 << self.count) - 1
        for name, by_value in self._allowed.items():
            value = attributes.get(name, NONE)
            if value not in by_value:
                by_value[value] = _allowed_by_value(self.tests[name], value)
            allowed &= by_value[value]
        return allowed


class TextClasses:
    """Sorts forms, or lemmas, into the few classes that the rules tell apart.

    A set of tests is the bits of an integer. Class 0 is that of the texts which pass none.
    """

    def __init__(self, tests: Tests, key: Callable[[str], str]) -> None:
        self.tests = tests
        self.named: dict[str, int] = {}  # with the tests that it passes
        self.patterns: list[tuple[list[str], int]] = []  # the letters between its stars, and its test
        for number, test in enumerate(tests):
            for text in {change(value) for value in test.values for change in (key, str.lower)}:
                if "*" in text and text.strip("*"):
                    self.patterns.append((text.split("*"), 1 << number))
                else:
                    self.named[text] = self.named.get(text, 0) | 1 << number
        self.classes: dict[int, int] = {}
        self.allowed: list[int] = []  # by each class
        self.add(0)

    def add(self, passed: int) -> int:
        """Numbers the class of the texts that pass just these tests."""
        self.classes[passed] = len(self.allowed)
        self.allowed.append(_allowed_by(self.tests, (passed >> at & 1 for at in range(len(self.tests)))))
        return self.classes[passed]


def _allowed_by_value(tests: Tests, value: str) -> int:
    """`Case=Acc` also matches `Case=Acc,Dat`."""
    values = {value, *value.split(",")}
    return _allowed_by(tests, (not values.isdisjoint(test.values) for test in tests))


def _allowed_by(tests: Tests, results: Iterable[int]) -> int:
    allowed = -1
    for (test, alternatives), result in zip(tests.items(), results, strict=True):
        if bool(result) == test.negated:
            allowed &= ~alternatives
    return allowed
