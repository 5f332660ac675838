"""The guesser: every paradigm with every stem that its tails permit."""

from collections.abc import Iterator
from math import prod

import pynini

from morphfst.analysis.flatten import Arcs
from morphfst.analysis.kinds import LETTER_ODDS, Casing, Source
from morphfst.analysis.layout import ACCEPT, FIRST_LABEL, FIRST_MARK
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import Builder, Labels, Step, by_source, list_arcs, minimized, unfold
from morphfst.compiler.parts import Kind, PartBuilder, add_cell_labels
from morphfst.grammar.alphabet import STEM_END, Pattern
from morphfst.grammar.lexicon import cell_tags
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.storage import Contents


def build_guesser(grammar: Grammar, inflector: Inflector) -> Contents:
    part = PartBuilder()
    for paradigm in grammar.paradigms.values():
        if paradigm.is_continuation or not paradigm.prior:
            continue
        tags = cell_tags(paradigm, {})
        casing = Casing.CAPITAL if paradigm.capital else Casing.LOWER
        for marks, tails in paradigm.tails.items():
            first_reading = part.add_kind(Kind(Source.GUESSER, casing, paradigm, marks), tags)
            ending = Builder()
            cells = add_cell_labels(ending, paradigm)
            ending.arc(
                ending.start, ord(STEM_END), FIRST_LABEL + first_reading, cells, _weight(grammar, paradigm)
            )
            stems = pynini.concat(inflector.tails(tails), _labels(paradigm))
            entries = pynini.compose(stems, inflector.lemmas(paradigm, marks) + ending.fst).rmepsilon()
            part.machines.append(minimized(pynini.compose(inflector.forms(paradigm, marks), entries)))
    return part.contents(_endings_first)


def _endings_first(arcs: Arcs) -> Arcs:
    """The same analyses, with the lemma's affix, the labels and the weight put off until the word is read.

    All paradigms then share one tree of endings, and lookup does not try them one by one at each letter.
    """
    leaving = by_source(arcs)

    def steps(place: tuple[int, Labels, float, int, int]) -> Iterator[Step]:
        """`ending` counts the letters read since the first label, and is -1 before it."""
        state, held, held_weight, reading, ending = place
        for reads, writes, target, own_weight in leaving.get(state, ()):
            is_label = writes >= FIRST_LABEL
            output = (*held, writes) if writes and not is_label else held
            weight, total = held_weight * own_weight, reading + is_label * (writes - FIRST_LABEL)
            length = ending + (reads > 0) if ending >= 0 else 0 if is_label else -1
            if target == ACCEPT:
                yield 0, (FIRST_MARK + length, *output, FIRST_LABEL + total), weight, None
            elif reads and writes and length < 0:
                yield reads, output, weight, (target, (), 1.0, 0, -1)
            else:
                yield reads, (), 1.0, (target, output, weight, total, length)

    return list_arcs(minimized(unfold((0, (), 1.0, 0, -1), steps)))


def _labels(paradigm: Paradigm) -> pynini.Fst:
    builder = Builder()
    return builder.fst.set_start(add_cell_labels(builder, paradigm))


def _weight(grammar: Grammar, paradigm: Paradigm) -> float:
    """The prior, shared among the stems that the tails let through.

    Lookup charges for each letter of a lemma, so those of its affix, which the paradigm fixes, are paid back.
    """
    coverage = sum(weight * _share(tail) for tails in paradigm.tails.values() for tail, weight in tails)
    return (
        paradigm.prior / (coverage or 1) / LETTER_ODDS ** len(grammar.alphabet.spell("".join(paradigm.lemma)))
    )


def _share(tail: Pattern) -> float:
    """Roughly what share of all stems end so."""
    return prod(
        min(1.0, sum(0.05 ** len(string) for string in item.strings)) for item in tail if not item.repeat
    )
