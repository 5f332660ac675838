"""Finds, for each rule, a word that it changes. A paradigm's forms go through the rules as one machine."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import acceptor, mapping, paths, union
from morphfst.compiler.rewriting import Rewriter, pattern_machine
from morphfst.grammar.alphabet import EDGE, PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.rules import Rule
from morphfst.text.spelling import lower


class Firing(NamedTuple):
    underlying: str
    paradigm: Paradigm
    marks: Marks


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
        anything = acceptor(sorted({*"".join(rewriter.alphabet.symbols), EDGE})).star.optimize()
        edge = mapping([("", EDGE)])
        with_edges = edge + acceptor(sorted(set("".join(rewriter.alphabet.symbols)))).star + edge
        self._changeable = {}
        for rule in rewriter.rules:
            sources = acceptor(source for source, target in rule.changes if source != target)
            places = union(
                pattern_machine(left, EDGE) + sources + pattern_machine(right, EDGE)
                for left, right in rule.contexts
            )
            words = with_edges @ (anything + places + anything).optimize()
            self._changeable[rule] = words.project("input").optimize().arcsort("ilabel")

    def search(self, stems: Mapping[Entry, str]) -> None:
        """Looks among the forms of these stems for the rules that have not fired yet."""
        for (paradigm, marks), members in _by_class(stems).items():
            active = self.rewriter.active(paradigm.switches.union(marks))
            pending = [rule for rule in active if rule not in self.found]
            if pending:
                self._follow(
                    paradigm, marks, map(stems.__getitem__, members), active[: active.index(pending[-1]) + 1]
                )

    def _follow(self, paradigm: Paradigm, marks: Marks, stems: Iterable[str], rules: Sequence[Rule]) -> None:
        suffixes = defaultdict(list)
        for prefix, suffix in dict.fromkeys([paradigm.lemma, *(cell.affix for cell in paradigm.cells)]):
            suffixes[prefix and prefix + PREFIX_BOUNDARY].append(SUFFIX_BOUNDARY + suffix)
        middle = acceptor(stems)
        words = union(acceptor([prefix]) + middle + acceptor(ends) for prefix, ends in suffixes.items())
        words.optimize()
        for rule in rules:
            if rule not in self.found and (path := next(paths(words @ self._changeable[rule]), None)):
                self.found[rule] = Firing(path[0], paradigm, marks)
            if rule is not rules[-1]:
                words @= self.rewriter.machine(rule)
