"""The guesser: every paradigm with every stem that its tails permit."""

from math import prod

import pynini

from morphfst.analysis.kinds import LETTER_ODDS, Casing, Source
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import FIRST_LABEL, Builder, minimized
from morphfst.compiler.parts import Kind, PartBuilder, add_cell_labels
from morphfst.grammar.alphabet import STEM_END, Pattern
from morphfst.grammar.lexicon import cell_tags
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.storage import Contents


def build_guesser(grammar: Grammar, inflector: Inflector) -> Contents:
    part = PartBuilder()
    for paradigm in grammar.word_paradigms:
        if not paradigm.prior:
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
    return part.contents(is_guesser=True)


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
