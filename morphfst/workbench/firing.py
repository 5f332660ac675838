"""Finds, for each rule, a word that it changes. A paradigm's forms go through the rules as one machine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pynini import Fst, shortestpath

from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import acceptor, mapping, minimized, paths, union
from morphfst.compiler.part_builder import Stem, underlying_words
from morphfst.compiler.rewriting import pattern_machine
from morphfst.grammar.alphabet import EDGE
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.rules import Rule

Rules = tuple[Rule, ...]


class Firing(NamedTuple):
    underlying: str
    switches: frozenset[str]


def find_stems(inflector: Inflector, entries: Iterable[Entry]) -> dict[Entry, str]:
    """An entry whose lemma does not fit its paradigm is left out."""
    stems = {}
    for (paradigm, marks), members in _by_class(entries).items():
        keys = {entry: inflector.alphabet.spelling.small(entry.lemma) for entry in members}
        found = inflector.stems(paradigm, marks, keys.values())
        for entry, key in keys.items():
            if (stem := found.get(key) if entry.stem is None else entry.stem) is not None:
                stems[entry] = stem
    return stems


def _by_class(entries: Iterable[Entry]) -> dict[tuple[Paradigm, Marks], list[Entry]]:
    classes = defaultdict(list)
    for entry in entries:
        classes[entry.paradigm, entry.marks].append(entry)
    return classes


class FiringFinder:
    def __init__(self, inflector: Inflector) -> None:
        self.inflector = inflector
        self.rewriter = rewriter = inflector.rewriter
        self.found: dict[Rule, Firing] = {}
        letters = acceptor(sorted(set("".join(rewriter.alphabet.symbols)))).star.optimize()
        edge, add_edge = acceptor([EDGE]), mapping([("", EDGE)])
        anything = union([letters, edge]).star.optimize()
        self._changeable = {}  # for each rule, the words in which it has a place to apply
        for rule in rewriter.rules:
            sources = acceptor(source for source, target in rule.changes if source != target)
            places = union(
                (edge + letters) @ (anything + pattern_machine(left, EDGE)).optimize()
                + sources
                + (letters + edge) @ (pattern_machine(right, EDGE) + anything).optimize()
                for left, right in rule.contexts
            )
            # Not determinized: for a rule with many long strings, that takes exponential time.
            words = (add_edge + letters + add_edge) @ places
            self._changeable[rule] = words.project("input").rmepsilon().arcsort("ilabel")

    def search(self, stems: Mapping[Entry, str]) -> None:
        """Looks among the forms of these stems for the rules that have not fired yet."""
        by_rules: dict[Rules, list[tuple[Paradigm, list[Stem]]]] = defaultdict(list)
        switches_by_rules: dict[Rules, frozenset[str]] = {}
        for (paradigm, marks), members in _by_class(stems).items():
            switches = paradigm.switches.union(marks)
            rules = tuple(self.rewriter.active(switches))
            by_rules[rules].append((paradigm, [Stem(stems[entry], "", entry.stems) for entry in members]))
            switches_by_rules.setdefault(rules, switches)
        for rules, switches in switches_by_rules.items():
            if pending := [rule for rule in rules if rule not in self.found]:
                words = union(underlying_words(self.inflector, *group) for group in by_rules[rules])
                self._follow(words, rules[: rules.index(pending[-1]) + 1], switches)

    def idle_marks(self, stems: Mapping[Entry, str]) -> Iterator[tuple[Entry, str]]:
        """The marks of entries in whose forms no rule that the mark turns on or off has a place to apply."""
        for (paradigm, marks), members in _by_class(entry for entry in stems if entry.marks).items():
            switches = paradigm.switches.union(marks)
            switched = {
                rule: (rule.only_in | rule.except_in).intersection(marks) for rule in self.rewriter.rules
            }
            while switched and not switched[next(reversed(switched))]:
                switched.popitem()
            listed = [Stem(stems[entry], stems[entry], entry.stems) for entry in members]
            words = underlying_words(self.inflector, paradigm, listed)
            used: set[tuple[str, str]] = set()
            for rule, names in switched.items():
                if names:
                    changed = minimized((words @ self._changeable[rule]).project("input"))
                    used.update((stem, name) for stem, _, _ in paths(changed) for name in names)
                if rule.is_on(switches):
                    words @= self.rewriter.machine(rule)
            yield from (
                (entry, mark) for entry in members for mark in marks if (stems[entry], mark) not in used
            )

    def _follow(self, words: Fst, rules: Rules, switches: frozenset[str]) -> None:
        for rule in rules:
            if rule not in self.found and (changed := words @ self._changeable[rule]).num_states():
                self.found[rule] = Firing(next(paths(shortestpath(changed)))[1], switches)
            if rule is not rules[-1]:
                words @= self.rewriter.machine(rule)
