"""The guesser: every paradigm with every stem that its tails permit."""

from math import prod

import pynini

from morphfst.analysis.kinds import LETTER_ODDS, Casing, Source
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import FIRST_LABEL, Builder
from morphfst.compiler.part_builder import Kind, PartBuilder
from morphfst.grammar.affixes import ROOT_LETTER
from morphfst.grammar.alphabet import STEM_END, Pattern
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.searching import sample_tags
from morphfst.grammar.tables import Mistakes
from morphfst.storage import Contents


def build_guesser(grammar: Grammar, inflector: Inflector) -> Contents:
    """The guesser as a part. A paradigm whose prior is 0 is left out."""
    part, mistakes = PartBuilder(), Mistakes()
    for paradigm in grammar.word_paradigms:
        if paradigm.prior:
            with mistakes.at(paradigm.place):
                _add_guesses(part, grammar, inflector, paradigm)
    mistakes.raise_if_any()
    unlisted = [paradigm for paradigm in grammar.word_paradigms if not paradigm.is_listed]
    if unlisted:
        part.number_tags(sample_tags(unlisted[0].graph, [paradigm.base({}) for paradigm in unlisted]))
    return part.contents(is_guesser=True)


def _add_guesses(part: PartBuilder, grammar: Grammar, inflector: Inflector, paradigm: Paradigm) -> None:
    casing = Casing.CAPITAL if paradigm.capital else Casing.LOWER
    for marks, tails in paradigm.tails.items():
        first_reading = part.add_inflecting(Kind(Source.GUESSER, casing, paradigm, marks), paradigm.base({}))
        ending = Builder()
        final = ending.state(final=True)
        ending.arc(
            ending.start, ord(STEM_END), FIRST_LABEL + first_reading, final, _weight(grammar, paradigm)
        )
        stems = inflector.tails(tails, paradigm.separable)
        entries = pynini.compose(stems, inflector.lemmas(paradigm, marks) + ending.fst).rmepsilon()
        part.add_entries_machine(inflector, paradigm, marks, entries)


def _weight(grammar: Grammar, paradigm: Paradigm) -> float:
    """The prior, shared among the stems that the tails let through.

    Lookup charges for each letter of a lemma, so those of its affix, which the paradigm fixes, are paid back.
    """
    coverage = sum(weight * _share(tail) for tails in paradigm.tails.values() for tail, weight in tails)
    fixed = paradigm.lemma.prefix + ROOT_LETTER.sub("", paradigm.lemma.pattern) + paradigm.lemma.suffix
    return paradigm.prior / (coverage or 1) / LETTER_ODDS ** len(grammar.alphabet.spell(fixed))


def _share(tail: Pattern) -> float:
    """Roughly what share of all stems end so."""
    return prod(
        min(1.0, sum(0.05 ** len(string) for string in item.strings)) for item in tail if not item.repeat
    )
