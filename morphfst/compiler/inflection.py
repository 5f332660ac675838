"""A paradigm as two transducers over any stem: one to its forms, one to its lemma.

With the paradigm žena, `forms` reads `mouše` and writes the stem `mouch`, STEM_END and the label of the
dative; `lemmas` reads `mouch` and writes `moucha`. The guesser and the lexicons differ only in which stems
they let through.
"""

import os
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import pynini
from pynini import Fst

from morphfst.compiler.affixes import Affixes, walker
from morphfst.compiler.machines import ACCEPT, Builder, acceptor, list_arcs, minimized, paths, union
from morphfst.compiler.rewriting import Rewriter, pattern_machine
from morphfst.compiler.underlying import Layout, Way, underlying_machine
from morphfst.compiler.walking import Walker
from morphfst.errors import GrammarError, MorphError
from morphfst.grammar.alphabet import EDGE, PREFIX_BOUNDARY, STEM_END, Pattern
from morphfst.grammar.morphotactics import END
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.rules import Rule
from morphfst.text.spelling import HYPHEN


class Inflector:
    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.alphabet = alphabet = rewriter.alphabet
        self._letters = acceptor(alphabet.letters).star.optimize()
        self._stem_letters = (*alphabet.letters, HYPHEN)
        # Without this, a stem could hold `c` and `h` as two letters, and escape the rules for `ch`.
        anything = acceptor(self._stem_letters).star
        split_digraphs = anything + acceptor(alphabet.digraphs) + anything
        self._stems = (acceptor(self._stem_letters).star - split_digraphs.optimize()).optimize()
        start, stems = (
            acceptor([EDGE]),
            pynini.intersect(self._stems, acceptor(alphabet.letters) + self._letters),
        )
        self._edged_stems = (start + stems + acceptor([STEM_END])).optimize()
        self._beginnings = (start.ques + self._letters).optimize()
        # Paradigms that differ only in their tags share their machines.
        self._forms = cache(self._forms_of)
        self._lemmas = cache(self._lemmas_of)
        self._affixes = cache(lambda *key: Affixes(list_arcs(self._forms(*key))))
        self._stem_finders = cache(lambda *key: _stem_finder(self._lemmas(*key)))
        self._tails = cache(self._tails_of)
        self._layouts = cache(Layout.of)
        self._underlying = cache(lambda layout: minimized(underlying_machine(layout, self._stem_letters)))

    def forms(self, paradigm: Paradigm, marks: Marks) -> Fst:
        return self._forms(self._layouts(paradigm), self._rules(paradigm, marks))

    def affixes(self, paradigm: Paradigm, marks: Marks) -> Affixes:
        """`forms`, taken apart."""
        return self._affixes(self._layouts(paradigm), self._rules(paradigm, marks))

    def underlying(self, paradigm: Paradigm) -> Fst:
        """From what `forms` writes to what the rules see."""
        return self._underlying(self._layouts(paradigm))

    def lemmas(self, paradigm: Paradigm, marks: Marks) -> Fst:
        return self._lemmas(*self._lemma_key(paradigm, marks))

    def tails(self, tails: Sequence[tuple[Pattern, float]], separable: Sequence[str] = ()) -> Fst:
        """Accepts each permitted stem and STEM_END, which bears the weight of its heaviest tail."""
        stems = self._tails(tuple(tails))
        if not separable:
            return stems
        prefixed = (acceptor(separable) + self._letters + acceptor([STEM_END])).optimize()
        return minimized(union([stems - prefixed, _separated(separable) + stems]))

    def stems(self, paradigm: Paradigm, marks: Marks, lemmas: Iterable[str]) -> dict[str, str]:
        """The stem of each lemma that has one.

        Of several, that with the longest separable prefix, then that with the best tail, and then the
        plainest.
        """
        walk = self._stem_finders(*self._lemma_key(paradigm, marks)).walk
        options = {lemma: found for lemma in lemmas if (found := walk(0, lemma + STEM_END, False))}
        costs: dict[str, float] = {}
        if doubtful := [stem + STEM_END for stems in options.values() if len(stems) > 1 for stem, _ in stems]:
            tails = self.tails(paradigm.tails.get(marks) or paradigm.tails.get((), ()), paradigm.separable)
            costs = {stem[:-1]: cost for stem, _, cost in paths(pynini.compose(acceptor(doubtful), tails))}

        def preference(lemma: str, stem: str) -> tuple[int, float, int, int, str]:
            spelled = self.alphabet.spell(stem)
            shared = len(os.path.commonprefix([spelled, lemma]))
            cost = round(costs.get(stem, 1e9), 3)
            return -stem.find(PREFIX_BOUNDARY), cost, len(spelled) - shared, -shared, stem

        return {
            lemma: (
                min(stems, key=lambda s: preference(lemma, s[0])) if len(stems) > 1 else stems.popitem()[0]
            )[0]
            for lemma, stems in options.items()
        }

    def _lemma_key(self, paradigm: Paradigm, marks: Marks) -> tuple[Layout, tuple[Rule, ...]]:
        obligatory = tuple(rule for rule in self._rules(paradigm, marks) if not rule.probability)
        return Layout.of_ways(paradigm, [Way(paradigm.lemma, 0, END)]), obligatory

    def _rules(self, paradigm: Paradigm, marks: Marks) -> tuple[Rule, ...]:
        return tuple(self.rewriter.active(paradigm.switches.union(marks)))

    def _forms_of(self, layout: Layout, rules: tuple[Rule, ...]) -> Fst:
        return self._rewritten(self._underlying(layout), rules).invert().arcsort("olabel")

    def _lemmas_of(self, layout: Layout, rules: tuple[Rule, ...]) -> Fst:
        machine = self._rewritten(underlying_machine(layout, self._stem_letters, is_marked=False), rules)
        stems = _separated(layout.separable).ques + self._stems if layout.separable else self._stems
        return pynini.compose(stems, machine).arcsort("ilabel")

    def _rewritten(self, machine: Fst, rules: Sequence[Rule]) -> Fst:
        result = minimized(self.rewriter.rewrite(machine, rules))
        if not _is_endlessly_ambiguous(result):
            return result
        for count in reversed(range(len(rules))):
            if not _is_endlessly_ambiguous(self.rewriter.rewrite(machine, rules[:count])):
                rule = rules[count]
                raise GrammarError(
                    f"{rule.row.place('context')}: the rule '{rule.name}' can delete any number of letters, "
                    "so a form would have endless analyses; tie its context to a boundary"
                )
        raise MorphError("a loop of its slots may add no letter, so a form would have endless analyses")

    def _tails_of(self, tails: tuple[tuple[Pattern, float], ...]) -> Fst:
        ends = union(
            union(pattern_machine(pattern, EDGE) for pattern, own in tails if own == weight)
            + _stem_end(weight)
            for weight in sorted({weight for _, weight in tails if weight})
        )
        # Of the tails that fit a stem, determinizing keeps the heaviest.
        fitting = pynini.determinize((self._beginnings + ends).rmepsilon()).arcsort("ilabel")
        stems = pynini.intersect(self._edged_stems, fitting)
        return minimized(stems.relabel_pairs([(ord(EDGE), 0)], [(ord(EDGE), 0)]))


def _stem_end(weight: float) -> Fst:
    builder = Builder()
    builder.arc(builder.start, ord(STEM_END), ord(STEM_END), builder.state(final=True), weight)
    return builder.fst


def _stem_finder(lemmas: Fst) -> Walker:
    """Reads a lemma and STEM_END."""
    arcs = list_arcs(lemmas)
    return walker(arcs._replace(outputs=np.where(arcs.targets == ACCEPT, ord(STEM_END), arcs.outputs)))


def _separated(prefixes: Iterable[str]) -> Fst:
    return acceptor(prefix + PREFIX_BOUNDARY for prefix in prefixes)


def _is_endlessly_ambiguous(machine: Fst) -> bool:
    """Whether it has a cycle that writes nothing."""
    silent = pynini.compose(_from_any_state(machine), acceptor([""]), connect=False)
    return bool(silent.properties(pynini.CYCLIC, True) & pynini.CYCLIC)


def _from_any_state(machine: Fst) -> Fst:
    opened = machine.copy()
    start = opened.add_state()
    for state in range(start):
        opened.add_arc(start, pynini.Arc(0, 0, 0, state))
    return opened.set_start(start)
