"""The cascade as plain transducers, which answer as the analyzer does with no program around them.

Lookup decides some things in code: which source answers, which acquired readings are too light to show, and
what capitals mean. Here they are compiled in, so that `Ženou` is read and `žena` and a tag are written.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
import pynini
from pynini import Fst

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.kinds import CAPITAL_ANYWHERE, LETTER_ODDS, Casing
from morphfst.analysis.lookup import Analysis
from morphfst.analysis.marks import CUT, FIRST_MARK
from morphfst.compiler.enumerating import WordFolder
from morphfst.compiler.machines import (
    ACCEPT,
    FIRST_LABEL,
    STORED_ARC,
    Arcs,
    Builder,
    Labels,
    Step,
    acceptor,
    by_source,
    copying,
    machine_of,
    minimized,
    unfold,
    union,
    weighted,
)
from morphfst.compiler.part_builder import rounded
from morphfst.compiler.spelling_out import FIRST_BASE, TagSpeller
from morphfst.compiler.unflatten import unflatten
from morphfst.storage import Contents

COST_STEP = 0.01  # costs are rounded to this, so that states which differ by less are one
COST_UNITS = 8  # likewise for a finite lexicon, whose costs are whole numbers of these parts of 1
IN_GRAPH = -1  # in place of a reading, after the stem of a paradigm that is a graph
Pairs = Iterable[tuple[str, str]]  # what is read, and what is written for it


class Standalone:
    """Its machines write FIRST_LABEL + t for the tag `compiled.tags[t]`.

    For a paradigm that is a graph, they write the labels of `symbols` instead.
    """

    def __init__(self, compiled: CompiledGrammar, weighted: bool = False) -> None:
        self.compiled, self.weighted = compiled, weighted
        self._leaving = cache(lambda part: by_source(_arcs(compiled, part)))
        codes = {
            code for part in compiled.transducers for code in _codes(compiled.contents["transducers"][part])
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
        return minimized(self._as_written([common, self._with_capital_lemmas(names)]))

    def lexicon(self) -> Fst:
        """It is too large to be minimized as a whole, so only the words of each casing are."""
        compiled = self.compiled
        if compiled.has_graph:
            machines = [self._tagged("lexicon", casing) for casing in Casing]
            for casing in (Casing.LOWER, Casing.CAPITAL) if "acquired" in compiled.transducers else ():
                acquired = self._outside(machines[casing], self._acquired(casing))
                acquired = self._with_capital_lemmas(acquired) if casing else acquired
                machines[casing] = minimized(union([machines[casing], acquired]))
        elif compiled.contents["arcs"]["lexicon"]:  # another tool's, which may have endless words
            folded = self._folded(with_lexicon=False)
            machines = [minimized(union([self._tagged("lexicon", own), folded[own]])) for own in Casing]
        else:
            machines = self._folded(with_lexicon=True)
        return self._as_written(machines)

    def _folded(self, with_lexicon: bool) -> list[Fst]:
        """For each casing, the words that the cascade knows."""
        cascade = self.compiled.cascade(guesser=False)
        capitals = np.arange(self.characters[-1] + 1, dtype=np.int32)
        for capital, small in () if self.compiled.lower_lemmas else self.capitals:
            capitals[ord(small)] = ord(capital if len(capital) == 1 else small)
        letters = np.array([ord(small) for small, _ in self.smalls], np.int32)
        stored = self.compiled.contents
        printed = np.asarray(stored["printed_tags"])[stored["readings"]["tags"]]
        classes = len(Casing) * printed + np.asarray(stored["readings"]["casings"])
        machines = [union([]) for _ in Casing]
        for only_acronyms in (False, True):
            folder = WordFolder(
                cascade, letters.data, capitals.data, classes.data, COST_UNITS * self.weighted
            )
            rows, starts = folder.fold(with_lexicon, only_acronyms)
            arcs = np.zeros(len(rows), STORED_ARC)
            sources, arcs["input"], arcs["output"], arcs["target"], costs = rows.T
            arcs["cost"] = costs / COST_UNITS
            for casing, (start, cost) in starts.items():
                machines[casing] = weighted(math.exp(-cost / COST_UNITS)) + machine_of(
                    arcs, sources, start, 0
                )
        return machines

    def _tagged(self, part: str, casing: Casing) -> Fst:
        """The words of one casing, with their readings turned into tags.

        Output is put off until the ending has been read, so that a lookup meets few choices that fail.
        """
        leaving, readings = self._leaving(part), self.compiled.readings
        weighted = self.weighted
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
        """Of a graph. An attested form has weights of its own, so the analyzer is asked about it."""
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
        # A probability has the shares of its morphemes in it already.
        attested = minimized(pynini.compose(attested, _unweighted(self._spelling_out)))
        others = self._tagged("acquired", casing)  # not pruned, as a word's paths cannot be compared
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

    def _as_written(self, machines: Sequence[Fst]) -> Fst:
        """Joins those of each casing, which read small letters, in one that reads capitals too."""
        common = [
            _relabeling(self.smalls, self.smalls),
            self._with_a_capital(CAPITAL_ANYWHERE if self.weighted else 1),
        ]
        readers = [_tidy(common), self._with_a_capital(), self._in_capitals()]
        pairs = list(zip(readers, machines, strict=False))
        if self.compiled.spelling.changes:
            return self._respelled(pairs)
        return _either(pynini.compose(reader, machine) for reader, machine in pairs)

    def _in_capitals(self, weight: float = 1) -> Fst:
        """Reads `STRASSE`, and writes `strasse` and `straße`."""
        return _relabeling([*self.all_capitals, *self.initials], self.all_capitals, weight)

    def _with_a_capital(self, weight: float = 1) -> Fst:
        """Reads `Praha`, `McDonald`, `gCorcaigh` or `PRAHA`, and writes it in small letters."""
        any_case = [*self.smalls, *self.capitals]
        first = _relabeling([*self.capitals, *self.initials], any_case, weight)
        after_prefix = _relabeling(self.smalls, self.smalls) + _relabeling(self.capitals, any_case, weight)
        return _tidy([first, after_prefix, self._in_capitals(weight)])

    def _with_capital_lemmas(self, machine: Fst) -> Fst:
        if self.compiled.lower_lemmas:
            return machine
        tags = copying([*self.tag_labels, *self.symbols])
        capitalizing = tags + _relabeling(self.capitals, self.same).invert() + tags
        return pynini.compose(machine, capitalizing.rmepsilon().arcsort())

    def _respelled(self, pairs: Sequence[tuple[Fst, Fst]]) -> Fst:
        """Also reads the letters that spelling.tsv reads as others, unless a word is listed with them."""
        changes, lower = self.compiled.spelling.changes, self.compiled.spelling.case.lower
        unchanged = [pair for pair in self.same if pair[0] not in changes]
        plain, lowered = _relabeling(unchanged, unchanged), set(map(lower, changes))
        anything = copying(self.characters)
        with_changed = _tidy([anything + acceptor(lowered) + anything])
        as_spelled = minimized(
            union(self._outside(plain, reader) @ (with_changed @ machine) for reader, machine in pairs)
        )
        respelling = _relabeling([*unchanged, *changes.items()], [*unchanged, *changes.items()])
        readers = (_tidy([self._outside(as_spelled, respelling @ reader)]) for reader, _ in pairs)
        return _either(
            [as_spelled, *(reader @ machine for reader, (_, machine) in zip(readers, pairs, strict=True))]
        )


def _either(machines: Iterable[Fst]) -> Fst:
    """Their union, with no copy of the first, which may be large."""
    first, *others = sorted(machines, key=Fst.num_states, reverse=True)
    return first.union(*others)


def _codes(arrays: Contents) -> list[int]:
    """Of the letters that a transducer reads or writes."""
    return [*np.flatnonzero(arrays["symbols"]).tolist(), *np.unique(arrays["texts"]).tolist()]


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


def _words(machine: Fst) -> Fst:
    return minimized(_unweighted(machine).project("input"))


def _tidy(machines: Iterable[Fst]) -> Fst:
    """Their union, with one path for each pair of strings that they have in common."""
    return minimized(union(machines)).arcsort("olabel")


def _relabeling(first: Pairs, rest: Pairs, weight: float = 1) -> Fst:
    """Reads and writes a pair of `first`, which has the weight, then any number of `rest`."""
    builder = Builder()
    inside = builder.state(final=True)
    for state, pairs, own in ((builder.start, first, weight), (inside, rest, 1)):
        for reads, writes in dict.fromkeys(pairs):
            last = builder.path(state, reads[:-1], writes[:-1])
            builder.arc(last, ord(reads[-1]), ord(writes[-1]) if writes else 0, inside, own)
    return builder.fst.arcsort("olabel")
