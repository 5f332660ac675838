"""Rules as transducers, applied one after another to a word or to a whole paradigm."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import pynini
from pynini import Fst

from morphfst.compiler.machines import acceptor, mapping, paths, weighted
from morphfst.grammar.alphabet import EDGE, Alphabet, Pattern
from morphfst.grammar.rules import Rule
from morphfst.grammar.tables import Mistakes

WORD_START, WORD_END = "\uf8fe", "\uf8ff"  # what cdrewrite calls [BOS] and [EOS]


class Step(NamedTuple):
    """A rule that changed a word, and the encoded forms after it: several if a rule was optional."""

    rule: Rule
    forms: list[str]


def pattern_machine(pattern: Pattern, edge: str) -> Fst:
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
        self._machines: dict[Rule, Fst] = {}

    def active(self, switches: Set[str]) -> list[Rule]:
        return [rule for rule in self.rules if rule.is_on(switches)]

    def machine(self, rule: Rule) -> Fst:
        if rule not in self._machines:
            change = mapping(rule.changes) + weighted(rule.probability or 1)
            mode = "opt" if rule.probability else "obl"
            machine = self._anything
            for left, right in rule.contexts:
                sides = pattern_machine(left, WORD_START), pattern_machine(right, WORD_END)
                machine @= pynini.cdrewrite(change, *sides, self._anything, mode=mode)
            self._machines[rule] = machine.optimize().arcsort("ilabel")
        return self._machines[rule]

    def rewrite(self, machine: Fst, rules: Sequence[Rule]) -> Fst:
        """The machine with the rules applied to its output, which is then spelled."""
        for rule in rules:
            machine = pynini.compose(machine, self.machine(rule))
        spellings = [(ord(code), ord(surface or "\0")) for code, surface in self.alphabet.surface.items()]
        return machine.copy().relabel_pairs(opairs=spellings)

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
