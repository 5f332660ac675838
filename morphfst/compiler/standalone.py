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
from morphfst.analysis.kinds import LETTER_ODDS, PRUNING, Casing
from morphfst.analysis.lookup import Analysis
from morphfst.analysis.marks import CUT, FIRST_MARK
from morphfst.compiler.machines import (
    ACCEPT,
    FIRST_LABEL,
    Arcs,
    Builder,
    Labels,
    Step,
    by_source,
    copying,
    list_arcs,
    minimized,
    unfold,
    union,
    weighted,
)
from morphfst.compiler.parts import rounded
from morphfst.compiler.spelling_out import FIRST_BASE, TagSpeller
from morphfst.compiler.unflatten import unflatten

CAPITAL_ODDS = 0.1  # of a common word with a capital, as in the cascade
COST_STEP = 0.01  # costs are rounded to this, so that states which differ by less are one
IN_GRAPH = -1  # in place of a reading, after the stem of a paradigm that is a graph
Pairs = Iterable[tuple[str, str]]  # what is read, and what is written for it


class Standalone:
    """Its machines write FIRST_LABEL + t for the tag `compiled.tags[t]`.

    For a paradigm that is a graph, they write the labels of `symbols` instead.
    """

    def __init__(self, compiled: CompiledGrammar, weighted: bool = False) -> None:
        self.compiled, self.weighted = compiled, weighted
        self.arcs = {part: _arcs(compiled, part) for part in compiled.transducers}
        codes = {
            code for arcs in self.arcs.values() for code in {*arcs.inputs.tolist(), *arcs.outputs.tolist()}
        }
        spelling, case = compiled.spelling, compiled.spelling.case
        characters = {chr(code) for code in codes if 0 < code < FIRST_MARK}
        smalls = sorted(c for c in characters.union(*spelling.variants) if c == case.lower(c))
        characters |= {
            *spelling.capitals("".join(smalls)),
            *"".join([*spelling.changes, *case.initials.values()]),
        }
        self.characters = sorted(map(ord, characters))
        self.same = [(c, c) for c in sorted(characters)]
        self.smalls = [(c, c) for c in smalls]
        self.capitals = [(case.capitalized(c), c) for c in smalls if case.capitalized(c) != c]
        self.initials = [(capital, small) for small, capital in case.initials.items()]
        self.all_capitals = [*self.capitals, *((case.upper(c), c) for c in smalls)]
        self.speller = (
            TagSpeller(compiled.paths.graph, compiled.paths.bases.values()) if compiled.has_graph else None
        )
        self.roots = (
            {root: FIRST_BASE + self.speller.bases[base] for root, base in compiled.paths.bases.items()}
            if self.speller
            else {}
        )
        self.tag_labels = range(FIRST_LABEL, FIRST_LABEL + len(compiled.tags))
        self._spelling_out = self.speller and self.speller.machine([*self.characters, *self.tag_labels])
        if self.speller and not weighted:
            self._spelling_out = _unweighted(self._spelling_out)
        self.symbols = {label: text for text, label in self.speller.symbols.items()} if self.speller else {}

    def guesser(self) -> Fst:
        common, names = (self._tagged("guesser", casing) for casing in (Casing.LOWER, Casing.CAPITAL))
        return self._respelled([self._as_common(common), self._as_unlisted_name(names)])

    def lexicon(self) -> Fst:
        common, names, acronyms = (self._tagged("lexicon", casing) for casing in Casing)
        machines = [
            self._as_common(common),
            pynini.compose(self._with_a_capital(), names),
            pynini.compose(self._in_capitals(), acronyms),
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
        weighted = weighted or self.weighted
        letter_odds = LETTER_ODDS if weighted and part == "guesser" else 1

        def steps(place: tuple[int, int, Labels]) -> Iterator[Step]:
            state, reading, held = place
            for reads, writes, target, weight in leaving.get(state, ()):
                total = reading + max(writes - FIRST_LABEL, 0)
                output = (*held, writes) if 0 < writes < CUT else held
                weight = weight * (letter_odds if 0 < writes < FIRST_MARK else 1) if weighted else 1
                if writes >= FIRST_LABEL and total in self.roots:
                    if readings.casing(total) == casing:
                        yield (reads,), (*output, self.roots[total]), weight, (target, IN_GRAPH, ())
                elif reading == IN_GRAPH:
                    yield (reads,), output, weight, None if target == ACCEPT else (target, IN_GRAPH, ())
                elif target == ACCEPT:
                    if (
                        readings.tags[total] >= 0
                        and readings.casing(total) == casing
                        and not readings.is_bound(total)
                    ):
                        tag = FIRST_LABEL + readings.tag_number(total, False)
                        share = weight * readings.shares[total] if weighted else 1
                        yield (reads,), (*output, tag), share, None
                elif reads and output != held:
                    yield (reads,), output, weight, (target, total, ())
                else:
                    yield (reads,), (), weight, (target, total, output)

        first_reading = self.compiled.contents["transducers"][part]["first_reading"]
        machine = unfold((0, first_reading, ()), steps)
        return self._spelled_out(minimized(_summed(machine) if self.weighted else machine))

    def _spelled_out(self, machine: Fst) -> Fst:
        """With the features of its morphemes in place of their marks."""
        return minimized(pynini.compose(machine, self._spelling_out)) if self.speller else machine

    def _acquired(self, casing: Casing) -> Fst:
        """An attested form has weights of its own, so the analyzer is asked which of its readings stay."""
        lookup = self.compiled.lookup(self.compiled.cascade(guesser=False), with_compounds=False)
        builder, case = Builder(), self.compiled.spelling.case
        final = builder.state(final=True)
        for form in self.compiled.attested_forms():
            for analysis in lookup.analyses(case.capitalized(form) if casing else form, 0, False):
                if (
                    analysis.source == "acquired"
                    and self.compiled.readings.casing(analysis.reading) == casing
                ):
                    before, after = self._around_lemma(analysis)
                    state = builder.path(builder.start, form, before + case.lower(analysis.entry_lemma))
                    for label in after[:-1]:
                        builder.arc(state, 0, label, state := builder.state())
                    builder.arc(
                        state, 0, after[-1], final, rounded(analysis.probability) if self.weighted else 1
                    )
        attested = minimized(_pushed(builder.fst) if self.weighted else builder.fst)
        if self.speller:  # a probability has the shares of its morphemes in it already
            attested = minimized(pynini.compose(attested, _unweighted(self._spelling_out)))
        # Pruning compares all paths of each word, which a graph with loops does not allow.
        others = (
            self._tagged("acquired", casing)
            if self.speller
            else _pruned(self._tagged("acquired", casing, True), self.weighted)
        )
        rarity = self.compiled.contents["acquired"]["rarity"] if self.weighted else 1
        return weighted(rarity) + union([attested, self._outside(attested, others)])

    def _around_lemma(self, analysis: Analysis) -> tuple[str, list[int]]:
        """What the analysis's path writes before its lemma, and after it."""
        detail = self.compiled.readings.detail(analysis.reading)
        if detail is None:
            return "", [FIRST_LABEL + analysis.tag_number]
        before, _, after = self.compiled.paths.request(" ", analysis.reading).partition(" ")
        return before, [self.roots[detail.root], *map(ord, after)]

    def _outside(self, preferred: Fst, machine: Fst) -> Fst:
        """The machine without the words that the preferred one reads."""
        anything = _relabeling(self.same, self.same)
        return pynini.compose(pynini.difference(anything, _words(preferred)), machine)

    def _in_capitals(self) -> Fst:
        """Reads `STRASSE`, and writes `strasse` and `straße`."""
        return _relabeling([*self.all_capitals, *self.initials], self.all_capitals)

    def _with_a_capital(self) -> Fst:
        """Reads `Praha`, `McDonald`, `gCorcaigh` or `PRAHA`, and writes it in small letters."""
        any_case = [*self.smalls, *self.capitals]
        after_prefix = _relabeling(self.smalls, self.smalls) + _relabeling(self.capitals, any_case)
        return _tidy(
            [_relabeling([*self.capitals, *self.initials], any_case), after_prefix, self._in_capitals()]
        )

    def _as_common(self, machine: Fst) -> Fst:
        capital = weighted(CAPITAL_ODDS if self.weighted else 1) + self._with_a_capital()
        return pynini.compose(_tidy([_relabeling(self.smalls, self.smalls), capital]), machine)

    def _as_unlisted_name(self, machine: Fst) -> Fst:
        machine = pynini.compose(self._with_a_capital(), machine)
        if self.compiled.lower_lemmas:
            return machine
        tags = copying([*self.tag_labels, *self.symbols])
        capitalizing = tags + _relabeling(self.capitals, self.same).invert() + tags
        return pynini.compose(machine, capitalizing.rmepsilon().arcsort())

    def _respelled(self, machines: Iterable[Fst]) -> Fst:
        """Also reads the letters that spelling.tsv reads as others, unless a word is listed with them."""
        machine, changes = minimized(union(machines)), self.compiled.spelling.changes
        if not changes:
            return machine
        unchanged = [pair for pair in self.same if pair[0] not in changes]
        pairs = [*unchanged, *changes.items()]
        as_spelled = self._outside(_relabeling(unchanged, unchanged), machine)
        respelled = pynini.compose(_relabeling(pairs, pairs), machine)
        return minimized(union([as_spelled, self._outside(as_spelled, respelled)]))


def _arcs(compiled: CompiledGrammar, part: str) -> Arcs:
    if compiled.contents["arcs"][part]:
        return Arcs._make(map(np.asarray, compiled.arcs(part)))
    return unflatten(compiled.contents["transducers"][part])


def _summed(machine: Fst) -> Fst:
    """One path for all that read and write alike, with their weight together."""
    encoder = pynini.EncodeMapper("log", encode_labels=True)
    in_log = pynini.arcmap(machine.rmepsilon(), map_type="to_log").encode(encoder)
    summed = pynini.arcmap(pynini.determinize(in_log).decode(encoder), map_type="to_std")
    return _pushed(summed)


def _pushed(machine: Fst) -> Fst:
    """With each weight as early as it can stand, so that words of any frequency share their ends."""
    return pynini.arcmap(machine.push(), delta=COST_STEP, map_type="quantize")


def _unweighted(machine: Fst) -> Fst:
    return pynini.arcmap(machine, map_type="rmweight")


def _pruned(machine: Fst, keeps_weights: bool) -> Fst:
    """Keeps each word's paths that weigh at least PRUNING of its best. Weights are against that best."""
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
            own = rounded(weight) if keeps_weights else 1
            if target != ACCEPT:
                yield (reads,), (writes,), own, (target, math.inf if is_safe else total)
            elif is_safe:
                yield (reads,), (writes,), own, None

    pruned = unfold((0, 0.0), steps)
    return minimized(_pushed(pruned) if keeps_weights else pruned)


def _words(machine: Fst) -> Fst:
    return minimized(_unweighted(machine).project("input"))


def _tidy(machines: Iterable[Fst]) -> Fst:
    """Their union, with one path for each pair of strings that they have in common."""
    return minimized(union(machines)).arcsort("olabel")


def _relabeling(first: Pairs, rest: Pairs) -> Fst:
    """Reads and writes a pair of `first`, then any number of `rest`."""
    builder = Builder()
    inside = builder.state(final=True)
    for state, pairs in ((builder.start, first), (inside, rest)):
        for reads, writes in dict.fromkeys(pairs):
            last = builder.path(state, reads[:-1], writes[:-1])
            builder.arc(last, ord(reads[-1]), ord(writes[-1]) if writes else 0, inside)
    return builder.fst.arcsort("olabel")
