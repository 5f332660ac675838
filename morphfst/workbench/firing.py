"""Finds, for each rule, a word that it changes. A paradigm's forms go through the rules as one machine."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import acceptor, mapping, paths, union
from morphfst.compiler.rewriting import Rewriter, pattern_machine
from morphfst.grammar.alphabet import EDGE, PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.columns import Affix
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.rules import Rule
from morphfst.text.spelling import lower

Rules = tuple[Rule, ...]
Affixes = frozenset[Affix]


class Firing(NamedTuple):
    underlying: str
    switches: frozenset[str]


def find_stems(inflector: Inflector, entries: Iterable[Entry]) -> dict[Entry, str]:
    """An entry whose lemma does not fit its paradigm is left out."""
    fold = inflector.alphabet.spelling.fold
    stems = {}
    for (paradigm, marks), members in _by_class(entries).items():
        keys = {entry: lower(fold(entry.lemma)) for entry in members}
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
    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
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
        by_rules: dict[Rules, dict[Affixes, set[str]]] = defaultdict(lambda: defaultdict(set))
        switches_by_rules: dict[Rules, frozenset[str]] = {}
        for (paradigm, marks), members in _by_class(stems).items():
            switches = paradigm.switches.union(marks)
            rules = tuple(self.rewriter.active(switches))
            affixes = frozenset([paradigm.lemma, *paradigm.form_shares])
            by_rules[rules][affixes].update(stems[entry] for entry in members)
            switches_by_rules.setdefault(rules, switches)
        for rules, switches in switches_by_rules.items():
            if pending := [rule for rule in rules if rule not in self.found]:
                self._follow(by_rules[rules], rules[: rules.index(pending[-1]) + 1], switches)

    def _follow(self, stems: Mapping[Affixes, Set[str]], rules: Rules, switches: frozenset[str]) -> None:
        machines = []
        for affixes, members in stems.items():
            suffixes = defaultdict(list)
            for prefix, suffix in sorted(affixes):
                suffixes[prefix and prefix + PREFIX_BOUNDARY].append(SUFFIX_BOUNDARY + suffix)
            middle = acceptor(sorted(members)).minimize()
            machines += [acceptor([prefix]) + middle + acceptor(ends) for prefix, ends in suffixes.items()]
        words = union(machines)
        for rule in rules:
            if rule not in self.found and (path := next(paths(words @ self._changeable[rule]), None)):
                self.found[rule] = Firing(path[0], switches)
            if rule is not rules[-1]:
                words @= self.rewriter.machine(rule)
