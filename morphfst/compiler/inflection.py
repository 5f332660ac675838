"""A paradigm as two transducers over any stem: one to its forms, one to its lemma.

With the paradigm žena, `forms` reads `mouše` and writes the stem `mouch`, STEM_END and the label of the
dative; `lemmas` reads `mouch` and writes `moucha`. The guesser and the lexicons differ only in which stems
they let through.
"""

import os
from collections.abc import Iterable, Sequence
from functools import cache

import pynini
from pynini import Fst

from morphfst.compiler.machines import FIRST_LABEL, Builder, acceptor, minimized, paths, union, weighted
from morphfst.compiler.rewriting import Rewriter, pattern_machine
from morphfst.errors import GrammarError
from morphfst.grammar.alphabet import EDGE, PREFIX_BOUNDARY, STEM_END, SUFFIX_BOUNDARY, Pattern
from morphfst.grammar.columns import Affix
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
        # Paradigms that differ only in their tags share their machines.
        self._forms = cache(self._forms_of)
        self._lemmas = cache(self._lemmas_of)
        self._tails = cache(self._tails_of)

    def forms(self, paradigm: Paradigm, marks: Marks) -> Fst:
        return self._forms(tuple(cell.affix for cell in paradigm.cells), self._rules(paradigm, marks))

    def lemmas(self, paradigm: Paradigm, marks: Marks) -> Fst:
        obligatory = tuple(rule for rule in self._rules(paradigm, marks) if not rule.probability)
        return self._lemmas(paradigm.lemma, obligatory)

    def tails(self, tails: Sequence[tuple[Pattern, float]]) -> Fst:
        """Accepts each permitted stem and STEM_END, which bears the weight of its heaviest tail."""
        return self._tails(tuple(tails))

    def stems(self, paradigm: Paradigm, marks: Marks, lemmas: Iterable[str]) -> dict[str, str]:
        """The stem of each lemma that has one. Of several, that with the best tail, and then the plainest."""
        to_stems = pynini.compose(self.lemmas(paradigm, marks), acceptor(lemmas))
        options: dict[str, set[str]] = {}
        for stem, lemma, _ in paths(to_stems):
            options.setdefault(lemma, set()).add(stem)
        costs: dict[str, float] = {}
        if doubtful := [stem + STEM_END for stems in options.values() if len(stems) > 1 for stem in stems]:
            tails = self.tails(paradigm.tails.get(marks) or paradigm.tails.get((), ()))
            costs = {stem[:-1]: cost for stem, _, cost in paths(pynini.compose(acceptor(doubtful), tails))}

        def preference(lemma: str, stem: str) -> tuple[float, int, int, str]:
            spelled = self.alphabet.spell(stem)
            shared = len(os.path.commonprefix([spelled, lemma]))
            return round(costs.get(stem, 1e9), 3), len(spelled) - shared, -shared, stem

        return {
            lemma: min(stems, key=lambda stem: preference(lemma, stem)) if len(stems) > 1 else stems.pop()
            for lemma, stems in options.items()
        }

    def _rules(self, paradigm: Paradigm, marks: Marks) -> tuple[Rule, ...]:
        return tuple(self.rewriter.active(paradigm.switches.union(marks)))

    def _forms_of(self, affixes: tuple[Affix, ...], rules: tuple[Rule, ...]) -> Fst:
        builder = Builder()
        final = builder.state(final=True)
        after_stem: dict[str, int] = {}
        for label, (prefix, suffix) in enumerate(affixes, FIRST_LABEL):
            if prefix not in after_stem:
                after_stem[prefix] = builder.path(self._add_stem(builder, prefix), STEM_END, SUFFIX_BOUNDARY)
            builder.arc(builder.path(after_stem[prefix], "", suffix), label, 0, final)
        return self._rewritten(builder.fst, rules).invert().arcsort("olabel")

    def _lemmas_of(self, affix: Affix, rules: tuple[Rule, ...]) -> Fst:
        builder = Builder()
        builder.fst.set_final(
            builder.path(self._add_stem(builder, affix.prefix), "", SUFFIX_BOUNDARY + affix.suffix)
        )
        return pynini.compose(self._stems, self._rewritten(builder.fst, rules)).arcsort("ilabel")

    def _add_stem(self, builder: Builder, prefix: str) -> int:
        """Adds the prefix and a loop over the letters, and returns the state after them."""
        loop = builder.state()
        builder.arc(builder.path(builder.start, "", prefix and prefix + PREFIX_BOUNDARY), 0, 0, loop)
        builder.copy(loop, self._stem_letters, loop)
        return loop

    def _rewritten(self, machine: Fst, rules: Sequence[Rule]) -> Fst:
        machine.rmepsilon()
        result = self.rewriter.rewrite(machine, rules)
        if _is_endlessly_ambiguous(result):
            rule = next(
                rule
                for count, rule in enumerate(rules, 1)
                if _is_endlessly_ambiguous(self.rewriter.rewrite(machine, rules[:count]))
            )
            raise GrammarError(
                f"{rule.row.place('context')}: the rule '{rule.name}' can delete any number of letters, "
                "so a form would have endless analyses; tie its context to a boundary"
            )
        return minimized(result)

    def _tails_of(self, tails: tuple[tuple[Pattern, float], ...]) -> Fst:
        start = acceptor([EDGE])
        stems = start + pynini.intersect(self._stems, acceptor(self.alphabet.letters) + self._letters)
        anything = (start.ques + self._letters).optimize()
        machines = []
        for weight in sorted({weight for _, weight in tails if weight}, reverse=True):
            ends = union(pattern_machine(pattern, EDGE) for pattern, own in tails if own == weight).optimize()
            fitting = (anything + ends).optimize()
            machines.append(pynini.intersect(stems, fitting) + weighted(weight) + acceptor([STEM_END]))
            stems = (stems - fitting).optimize()
        return minimized(union(machines).relabel_pairs([(ord(EDGE), 0)], [(ord(EDGE), 0)]))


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
