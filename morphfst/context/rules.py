# cython: infer_types=True, annotation_typing=False
"""A grammar's context rules, arranged for matching: descriptions are numbered, and words are steps."""

import math
from collections.abc import Iterable
from typing import Any

from morphfst.context.descriptions import Alternatives
from morphfst.grammar.context import (
    Agreement,
    Context,
    ContextRule,
    Description,
    Item,
    read_context_rules,
)
from morphfst.grammar.notation import Inventory
from morphfst.grammar.tables import Mistakes
from morphfst.text.spelling import Spelling

LEAST_SHARE = 0.003  # of the best reading's weight: a rarer one counts as this, so that a rule can lift it
REPEATS = {"": 0, "?": 1, "*": 2, "+": 3}
LEAST_STRENGTH = 0.1  # a context that holds less than this does not hold
SCREENED_STEPS = 15


class Comparison:
    """Of a neighbour's `feature` with the `own` feature of a reading. Those of one alternative are linked."""

    def __init__(self, feature: int, own: int, negated: bool, following: "Comparison | None") -> None:
        self.feature, self.own, self.negated, self.following = feature, own, negated, following


class Choice:
    """One alternative of a step that asks for agreement."""

    def __init__(self, description: int, comparison: Comparison | None, following: "Choice | None") -> None:
        self.description, self.comparison, self.following = description, comparison, following


class Step:
    """An item of a context, linked to the next one away from the word."""

    def __init__(self, item: Item, description: int, choice: Choice | None, following: "Step | None") -> None:
        self.description, self.choice, self.following = description, choice, following
        self.negated, self.possible, self.repeat = item.negated, item.possible, REPEATS[item.repeat]


class Sides:
    """A context, linked to the next of its cell."""

    def __init__(self, left: Step | None, right: Step | None, following: "Sides | None") -> None:
        self.left, self.right, self.following = left, right, following
        self.bit = -1  # its first in the `Screen`


class Effect:
    """What a rule prefers, or what it avoids: `gain` is the logarithm of the change in odds."""

    def __init__(self, rule: int, target: int, gain: float) -> None:
        self.rule, self.target, self.gain = rule, target, gain
        self.word: Step | None = None
        self.contexts: Sides | None = None
        self.unless: Sides | None = None
        self.agrees = 0  # how many of its steps ask for agreement


class RuleSet:
    """Description d is made of the `alternatives` whose `owners` are d."""

    def __init__(
        self, rules: list[ContextRule], spelling: Spelling, more: Iterable[Description] = ()
    ) -> None:
        """`more` descriptions get numbers, though no rule has them."""
        self.rules, self.spelling = rules, spelling
        self.descriptions = {description: number for number, description in enumerate(dict.fromkeys(more))}
        self.features: dict[str, int] = {}  # those that agreement compares
        self.effects = [
            self._effect(number, target, sign * math.log(rule.weight))
            for number, rule in enumerate(rules)
            for target, sign in ((rule.prefer, 1), (rule.avoid, -1))
            if target
        ]
        self.contexts = [(effect, sides) for effect in self.effects for sides in _linked(effect.contexts)]
        self.exceptions = [(effect, sides) for effect in self.effects for sides in _linked(effect.unless)]
        self.width = self._give_bits()
        self.owners = [number for description, number in self.descriptions.items() for _ in description]
        self.alternatives = Alternatives(
            [each for whole in self.descriptions for each in whole], spelling.key
        )

    def number(self, description: Description) -> int:
        return self.descriptions.setdefault(description, len(self.descriptions))

    def _give_bits(self) -> int:
        """Returns how many numbers of 64 bits the contexts fill. None has bits in two."""
        bit = 0
        for _, sides in self.contexts + self.exceptions:
            length = 1 + max(len(screened(sides.left)), len(screened(sides.right)))
            sides.bit = bit if bit % 64 + length <= 64 else bit + -bit % 64
            bit = sides.bit + length
        return max((bit + 63) // 64, 1)

    def _effect(self, number: int, target: Description, gain: float) -> Effect:
        rule, effect = self.rules[number], Effect(number, self.number(target), gain)
        effect.word = self._steps(rule.word, effect)
        effect.contexts, effect.unless = self._sides(rule.contexts, effect), self._sides(rule.unless, effect)
        return effect

    def _sides(self, contexts: tuple[Context, ...], effect: Effect) -> Sides | None:
        sides = None
        for left, right in reversed(contexts):
            sides = Sides(self._steps(left, effect), self._steps(right, effect), sides)
        return sides

    def _steps(self, items: tuple[Item, ...], effect: Effect) -> Step | None:
        step = None
        for item in reversed(items):
            choice = self._choices(item.description)
            effect.agrees += choice is not None
            step = Step(item, self.number(item.description), choice, step)
        return step

    def _choices(self, description: Description) -> Choice | None:
        agreements = [[test for test in each if isinstance(test, Agreement)] for each in description]
        choice = None
        for alternative, tests in zip(description, agreements, strict=True) if any(agreements) else ():
            comparison = None
            for feature, own, negated in sorted(tests):
                numbers = [self.features.setdefault(name, len(self.features)) for name in (feature, own)]
                comparison = Comparison(numbers[0], numbers[1], negated, comparison)
            choice = Choice(self.number((alternative,)), comparison, choice)
        return choice


def _linked(sides: Sides | None) -> list[Sides]:
    found = []
    while sides is not None:
        found.append(sides)
        sides = sides.following
    return found


def screened(step: Step | None) -> list[Step]:
    """The steps of one side that the `Screen` looks at."""
    steps: list[Step] = []
    while step is not None and len(steps) < SCREENED_STEPS:
        steps.append(step)
        step = step.following
    return steps


def rules_of(analyzer: Any, examples: bool = False) -> list[ContextRule]:
    """The rules that a compiled grammar carries."""
    table, mistakes, rules = analyzer.table("context"), Mistakes(), []
    if table is not None:
        rules = read_context_rules(table, Inventory(analyzer.options.get("features")), mistakes, examples)
    mistakes.raise_if_any()
    return rules
