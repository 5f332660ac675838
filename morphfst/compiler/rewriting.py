"""Rules as transducers, applied one after another to a word or to a whole paradigm."""

import math
from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import product
from typing import NamedTuple

import pynini
from pynini import Fst

from morphfst.compiler.machines import acceptor, mapping, minimized, paths, union, weighted
from morphfst.errors import GrammarError
from morphfst.grammar.alphabet import EDGE, Alphabet, Pattern
from morphfst.grammar.rules import Copied, Rule
from morphfst.grammar.tables import Mistakes

WORD_START, WORD_END = "\uf8fe", "\uf8ff"  # what cdrewrite calls [BOS] and [EOS]
# A rule's machine follows both contexts at once, so its states are about the product of theirs.
MAX_RULE_STATES = 2500
MOST_JOINED_STATES = 100
MAX_STATES = 1_000_000  # of a paradigm after any rule


class Step(NamedTuple):
    """A rule that changed a word, and the encoded forms after it: several if a rule was optional."""

    rule: Rule
    forms: list[str]


def pattern_machine(pattern: Pattern, edge: str) -> Fst:
    """Accepts what a rule's pattern matches. `edge` stands for the edge of the word."""
    machine = acceptor([""])
    for item in pattern:
        strings = acceptor(edge if string == EDGE else string for string in item.strings)
        machine += strings.star if item.repeat == "*" else strings.ques if item.repeat == "?" else strings
    return machine.optimize()


class Rewriter:
    def __init__(self, alphabet: Alphabet, rules: Sequence[Rule]) -> None:
        self.alphabet = alphabet
        self.rules = [rule for rule in rules if rule.changes and rule.contexts]
        self._anything = acceptor(sorted(set("".join(alphabet.symbols)))).star.optimize()
        self._joined = cache(self._joined_of)
        self._machines: dict[Rule, Fst] = {}

    def active(self, switches: Set[str]) -> list[Rule]:
        return [rule for rule in self.rules if rule.is_on(switches)]

    def machine(self, rule: Rule) -> Fst:
        if rule not in self._machines:
            machine = self._anything
            for change, left, right in _rewrites(rule):
                sides = pattern_machine(left, WORD_START), pattern_machine(right, WORD_END)
                if (
                    self._search_states(sides[0]) * self._search_states(pynini.reverse(sides[1]))
                    > MAX_RULE_STATES
                ):
                    raise _too_intricate(rule)
                change += weighted(rule.probability or 1)
                mode = "opt" if rule.probability else "obl"
                machine @= pynini.cdrewrite(change, *sides, self._anything, mode=mode)
                if machine.num_states() > 20 * MAX_RULE_STATES:
                    raise _too_intricate(rule)
            self._machines[rule] = machine.optimize().arcsort("ilabel")
        return self._machines[rule]

    def _search_states(self, context: Fst) -> int:
        """Of a machine that finds the context wherever it ends."""
        return int((self._anything + context).optimize().num_states())

    def rewrite(self, machine: Fst, rules: Sequence[Rule]) -> Fst:
        """The machine with the rules applied to its output, which is then spelled."""
        for stretch in self._stretches(rules):
            machine = pynini.compose(machine, self._joined(stretch))
            if machine.num_states() > MAX_STATES:
                raise _too_intricate(stretch[-1])
        spellings = [(ord(code), ord(surface or "\0")) for code, surface in self.alphabet.surface.items()]
        return machine.copy().relabel_pairs(opairs=spellings)

    def _stretches(self, rules: Sequence[Rule]) -> list[tuple[Rule, ...]]:
        """Neighbouring rules are applied as one machine while that stays small."""
        stretches: list[tuple[Rule, ...]] = []
        for rule in rules:
            before = self._joined(stretches[-1]).num_states() if stretches else math.inf
            fits = before * self.machine(rule).num_states() <= MOST_JOINED_STATES
            stretches.append((*stretches.pop(), rule) if fits else (rule,))
        return stretches

    def _joined_of(self, rules: tuple[Rule, ...]) -> Fst:
        last = self.machine(rules[-1])
        return minimized(self._joined(rules[:-1]) @ last).arcsort("ilabel") if rules[1:] else last

    def trace(self, underlying: str, switches: Set[str]) -> Iterator[Step]:
        """The rules that change one encoded word, in order."""
        forms = [underlying]
        for rule in self.active(switches):
            results = pynini.compose(acceptor(forms), self.machine(rule))
            if (changed := sorted({form for _, form, _ in paths(results)})) != forms:
                forms = changed
                yield Step(rule, forms)

    def check_examples(self, mistakes: Mistakes) -> None:
        show = self.alphabet.show
        for rule in self.rules:
            for example in rule.examples:
                steps = list(self.trace(example.before, example.switches))
                results = [
                    self.alphabet.spell(form) for form in (steps[-1].forms if steps else [example.before])
                ]
                if example.after not in results:
                    history = "; ".join(
                        f"after '{s.rule.name}': {' or '.join(map(show, s.forms))}" for s in steps
                    )
                    mistakes.add(
                        rule.row.place("example"),
                        f"{show(example.before)} gives {' or '.join(results)}, not {example.after} "
                        f"({history or 'no rule applies'})",
                    )


def _rewrites(rule: Rule) -> Iterator[tuple[Fst, Pattern, Pattern]]:
    """Each change that the rule makes in turn, with its left and right context."""
    for place, (left, right) in enumerate(rule.contexts):
        if rule.copied:
            yield from _copies([source for source, _ in rule.changes], left, right, rule.copied[place])
        else:
            yield mapping(rule.changes), left, right


def _copies(
    sources: Sequence[str], left: Pattern, right: Pattern, copied: Copied
) -> Iterator[tuple[Fst, Pattern, Pattern]]:
    """The change reaches as far as the original, which it keeps. Longer originals come first."""
    is_on_right, start, end = copied
    items = (right if is_on_right else left)[start:end]
    between = pattern_machine(right[:start] if is_on_right else left[end:], EDGE)
    choices = list(product(*((*item.strings, "") if item.repeat else item.strings for item in items)))
    for left_out in range(len(items)):
        changes = []
        for original in ("".join(choice) for choice in choices if choice.count("") == left_out):
            copy, kept = mapping((source, original) for source in sources), acceptor([original])
            changes.append(copy + between + kept if is_on_right else kept + between + copy)
        if changes:
            sides = (left, right[end:]) if is_on_right else (left[:start], right)
            yield union(changes).optimize(), *sides


def _too_intricate(rule: Rule) -> GrammarError:
    return GrammarError(
        f"{rule.row.place('context')}: the rule '{rule.name}' would take too long to compile, "
        "since it must keep track of too many letters at once; shorten its context, or use `Cons*`"
    )
