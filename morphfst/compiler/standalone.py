"""The cascade as plain transducers, which answer as the analyzer does with no program around them.

Lookup decides some things in code: which source answers, which acquired readings are too light to show, and
what capitals mean. Here they are compiled in, so that `Ženou` is read and `žena` and a tag are written.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import pynini
from pynini import Fst

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.kinds import PRUNING, Casing
from morphfst.compiler.machines import (
    ACCEPT,
    FIRST_LABEL,
    Arcs,
    Builder,
    Labels,
    Step,
    by_source,
    list_arcs,
    minimized,
    unfold,
    union,
)

Pairs = Iterable[tuple[int, int]]


class Standalone:
    """Its machines have no weights. They write FIRST_LABEL + t for the tag `compiled.tags[t]`."""

    def __init__(self, compiled: CompiledGrammar) -> None:
        self.compiled = compiled
        self.arcs = {part: Arcs._make(map(np.asarray, compiled.arcs(part))) for part in compiled.transducers}
        codes = {
            code for arcs in self.arcs.values() for code in {*arcs.inputs.tolist(), *arcs.outputs.tolist()}
        }
        characters = {chr(code) for code in codes if 0 < code < FIRST_LABEL} | set(compiled.spelling.variants)
        self.capitals = [(ord(c.upper()), ord(c)) for c in sorted(characters) if len(c.upper()) == 1]
        self.characters = sorted({*map(ord, characters), *(capital for capital, _ in self.capitals)})
        self.same = [(code, code) for code in self.characters]

    def guesser(self) -> Fst:
        common, names = (self._tagged("guesser", casing) for casing in (Casing.LOWER, Casing.CAPITAL))
        return self._respelled([self._as_common(common), self._as_unlisted_name(names)])

    def lexicon(self) -> Fst:
        common, names, acronyms = (self._tagged("lexicon", casing) for casing in Casing)
        machines = [
            self._as_common(common),
            pynini.compose(_relabeling(self.capitals, self.capitals + self.same), names),
            pynini.compose(_relabeling(self.capitals, self.capitals), acronyms),
        ]
        if "acquired" in self.arcs:
            machines.append(self._as_common(self._outside(common, self._acquired(Casing.LOWER))))
            machines.append(self._as_unlisted_name(self._outside(names, self._acquired(Casing.CAPITAL))))
        return self._respelled(machines)

    def _tagged(self, part: str, casing: Casing, weighted: bool = False) -> Fst:
        """The words of one casing, with their readings turned into tags.

        Output is put off until the ending has been read, so that a lookup meets few choices that fail.
        """
        leaving, readings = by_source(self.arcs[part]), self.compiled.readings

        def steps(place: tuple[int, int, Labels]) -> Iterator[Step]:
            state, reading, held = place
            for reads, writes, target, weight in leaving.get(state, ()):
                total = reading + max(writes - FIRST_LABEL, 0)
                output = (*held, writes) if 0 < writes < FIRST_LABEL else held
                if target == ACCEPT:
                    if readings.tags[total] >= 0 and readings.casing(total) == casing:
                        tag = FIRST_LABEL + self.compiled.printed_tags[readings.tags[total]]
                        yield (
                            (reads,),
                            (*output, tag),
                            weight * readings.shares[total] if weighted else 1,
                            None,
                        )
                elif reads and output != held:
                    yield (reads,), output, weight if weighted else 1, (target, total, ())
                else:
                    yield (reads,), (), weight if weighted else 1, (target, total, output)

        return minimized(unfold((0, self.compiled.contents["transducers"][part]["first_reading"], ()), steps))

    def _acquired(self, casing: Casing) -> Fst:
        """An attested form has weights of its own, so the analyzer is asked which of its readings stay."""
        lookup = self.compiled.lookup(self.compiled.cascade(guesser=False))
        builder = Builder()
        final = builder.state(final=True)
        for form in self.compiled.attested_forms():
            for analysis in lookup.analyses(form.capitalize() if casing else form, False, False):
                if (
                    analysis.source == "acquired"
                    and self.compiled.readings.casing(analysis.reading) == casing
                ):
                    state = builder.path(builder.start, form, analysis.lemma.lower())
                    builder.arc(state, 0, FIRST_LABEL + analysis.tag_number, final)
        attested = minimized(builder.fst)
        return union([attested, self._outside(attested, _pruned(self._tagged("acquired", casing, True)))])

    def _outside(self, preferred: Fst, machine: Fst) -> Fst:
        """The machine without the words that the preferred one reads."""
        anything = _relabeling(self.same, self.same)
        return pynini.compose(pynini.difference(anything, _words(preferred)), machine)

    def _as_common(self, machine: Fst) -> Fst:
        return pynini.compose(_relabeling(self.same + self.capitals, self.same), machine)

    def _as_unlisted_name(self, machine: Fst) -> Fst:
        machine = pynini.compose(_relabeling(self.capitals, self.same), machine)
        if self.compiled.lower_lemmas:
            return machine
        tags = [(label, label) for label in range(FIRST_LABEL, FIRST_LABEL + len(self.compiled.tags))]
        return pynini.compose(machine, _relabeling(self.capitals, self.same + tags).invert().arcsort())

    def _respelled(self, machines: Iterable[Fst]) -> Fst:
        """Also reads the letters that spelling.tsv reads as others, unless a word is listed with them."""
        machine = minimized(union(machines))
        pairs = [(code, ord(self.compiled.spelling.fold(chr(code))[0])) for code in self.characters]
        if pairs == self.same:
            return machine
        folded = [(written, read_as) for written, read_as in pairs if written == read_as]
        as_spelled = self._outside(_relabeling(folded, folded), machine)
        respelled = pynini.compose(_relabeling(pairs, pairs), machine)
        return minimized(union([as_spelled, self._outside(as_spelled, respelled)]))


def _pruned(machine: Fst) -> Fst:
    """Keeps each word's paths that weigh at least PRUNING of its best, and drops the weights."""
    if not machine.num_states():
        return machine
    best = pynini.determinize(pynini.project(machine, "input").rmepsilon()).minimize()
    relative = pynini.compose(pynini.arcmap(best, map_type="invert").arcsort("olabel"), machine)
    leaving = by_source(list_arcs(relative))
    lightest = {ACCEPT: 1.0}  # of the ways from a state to the end
    for state in sorted(leaving, reverse=True):
        lightest[state] = min(weight * lightest[target] for _, _, target, weight in leaving[state])

    def steps(place: tuple[int, float]) -> Iterator[Step]:
        """A place is a state and the log of the weight so far, which is infinite once no path can fail."""
        state, so_far = place
        for reads, writes, target, weight in leaving[state]:
            total = round(so_far + math.log(weight), 5)
            is_safe = total + math.log(lightest[target]) >= math.log(PRUNING)
            if target != ACCEPT:
                yield (reads,), (writes,), 1, (target, math.inf if is_safe else total)
            elif is_safe:
                yield (reads,), (writes,), 1, None

    return minimized(unfold((0, 0.0), steps))


def _words(machine: Fst) -> Fst:
    return minimized(pynini.project(machine, "input"))


def _relabeling(first: Pairs, rest: Pairs) -> Fst:
    """Reads and writes a pair of `first`, then any number of `rest`."""
    builder = Builder()
    inside = builder.state(final=True)
    for state, pairs in ((builder.start, first), (inside, rest)):
        for reads, writes in dict.fromkeys(pairs):
            builder.arc(state, reads, writes, inside)
    return builder.fst.arcsort("olabel")
