"""Super-paradigms: entries that derivations.tsv links, such as atom and atomový."""

from collections import defaultdict

import numpy as np

from morphfst.acquisition.hypotheses import Hypotheses, Numbers
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.reader import Grammar


def linked_entries(grammar: Grammar, hypotheses: Hypotheses, entries: Numbers) -> tuple[Numbers, Numbers]:
    """Among `entries`, the bases and, in step with them, the entries derived from them."""
    stems: dict[Paradigm, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    classes = hypotheses.entry_classes[entries].tolist()
    for entry, number, lemma in zip(entries.tolist(), classes, hypotheses.lemmas(entries), strict=True):
        if word_class := hypotheses.classes[number]:
            stems[word_class.paradigm][lemma[: len(lemma) - word_class.suffix_length]].append(entry)
    links = {
        (base, derived)
        for derivation in grammar.derivations
        for stem, derived_entries in list(stems[derivation.derived].items())
        if stem.endswith(derivation.suffix)
        for base in stems[derivation.base].get(stem.removesuffix(derivation.suffix), ())
        for derived in derived_entries
        if base != derived
    }
    bases, derivatives = np.array(sorted(links), np.int64).reshape(-1, 2).T
    return bases, derivatives
