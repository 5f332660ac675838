"""The acquired part: a transducer of its entries' forms, the weights of attested ones, and a stem model.

It is made in three steps, so that an edit repeats few of them. The *evidence* needs no rules, the *forms*
need no lexicon.tsv, and the last step only leaves out the entries that lexicon.tsv has. An entry is known by
its place in the table.
"""

import json
import zlib
from array import array
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.stem_training import Lemmas, train_stem_model
from morphfst.analysis.weights import build_table, class_key, mix, text_key
from morphfst.compiler import segments
from morphfst.compiler.caching import ClassCache
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.lexicon import build_lexicon
from morphfst.compiler.part_builder import Kind, category_key
from morphfst.compiler.stem_lists import StemList, transducers
from morphfst.grammar.acquired import LISTED_TOKENS, AcquiredEntry
from morphfst.grammar.alphabet import Alphabet
from morphfst.grammar.paradigms import Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes
from morphfst.storage import Contents

SURE_FORMS = 3  # an entry with this many forms, each seen about once or more, is not guessed again
SURE_BELIEF = 0.9  # nor is one of which a dictionary leaves so little doubt


def lexicon_beside(
    acquired: Sequence[AcquiredEntry], grammar: Grammar, inflector: Inflector, mistakes: Mistakes
) -> Contents:
    """The lexicon part, weighted by the acquired entries, with the places of those that it `overruled`."""
    return lexicon_among(weigh_entries(acquired), grammar, ClassCache(inflector), mistakes)


def build_acquired(
    entries: Sequence[AcquiredEntry], inflector: Inflector, overruled: Collection[int]
) -> Contents:
    """`overruled` are the places of the entries that lexicon.tsv has. They only teach the stem model."""
    evidence = weigh_evidence(entries, inflector.alphabet)
    paradigms = {paradigm.name.lower(): paradigm for paradigm in {entry.paradigm for entry in entries}}
    return acquired_part(evidence, acquired_forms(evidence, paradigms, inflector), overruled)


def weigh_entries(entries: Sequence[AcquiredEntry]) -> Contents:
    """What the lexicon needs of the evidence: a value for each entry, and the names of their classes."""
    classes = {key: number for number, key in enumerate(dict.fromkeys(entry[1:3] for entry in entries))}
    return {
        "class_names": [[paradigm.name.lower(), *marks] for paradigm, marks in classes],
        "classes": array("i", [classes[entry[1:3]] for entry in entries]),
        "lemmas": "".join(entry.lemma + "\n" for entry in entries).encode(),
        "weights": array("d", [entry.weight for entry in entries]),
        "claims": array("Q", [mix(text_key(e.lemma), category_key(e.paradigm)) for e in entries]),
    }


def weigh_evidence(entries: Sequence[AcquiredEntry], alphabet: Alphabet) -> Contents:
    """All that the rows say, whatever forms the rules give their lemmas."""
    keys = {key: class_key(key[0].name, key[1]) for key in dict.fromkeys(entry[1:3] for entry in entries)}
    lemmas: dict[int, dict[str, float]] = defaultdict(dict)
    credited, credit_keys, credits, sure = array("i"), array("Q"), array("f"), array("i")
    counted_weight = counted_tokens = 0.0
    for place, (lemma, paradigm, marks, weight, forms, listed, _) in enumerate(entries):
        key, tokens = keys[paradigm, marks], sum(forms.values())
        lemmas[key][lemma] = min(tokens, 1.0) if forms else listed or 1.0
        if forms and tokens >= listed * LISTED_TOKENS:
            counted_weight, counted_tokens = counted_weight + weight, counted_tokens + tokens
        entry_key, unit = mix(text_key(lemma), key), weight / (tokens or 1)
        for form, own in forms.items():
            credited.append(place)
            credit_keys.append(mix(text_key(form), entry_key))
            credits.append(own * unit)
        if listed > SURE_BELIEF or sum(n > 0.9 for n in forms.values()) >= SURE_FORMS:
            sure.append(place)
    known = {key: Lemmas(len(alphabet.spell(p.lemma.suffix)), lemmas[key]) for (p, _), key in keys.items()}
    glosses = [(entry.lemma, entry.paradigm.name, entry.gloss) for entry in entries if entry.gloss]
    attested = sorted({form for entry in entries if entry.weight for form in entry.forms})
    whole = {
        "stems": train_stem_model(known, alphabet.spelling.letters) if entries else None,
        "rarity": counted_weight / (counted_tokens or 1) or 0.002,
        "glosses": zlib.compress(json.dumps(glosses).encode()),
        "forms": zlib.compress("\n".join(attested).encode()),
    }
    return weigh_entries(entries) | {
        "credits": [credited, credit_keys, credits],
        "sure": sure,
        "whole": whole,
    }


def lexicon_among(evidence: Contents, grammar: Grammar, classes: ClassCache, mistakes: Mistakes) -> Contents:
    """As `lexicon_beside`, from the entries as `weigh_entries` gives them."""
    lemmas, paradigms = _lemmas(evidence), [grammar.paradigms[name] for name, *_ in evidence["class_names"]]
    keys = zip(lemmas, map(paradigms.__getitem__, evidence["classes"]), strict=True)
    counted = dict(zip(keys, evidence["weights"], strict=True))
    part = build_lexicon(grammar, classes, grammar.words, grammar.entries, counted, mistakes)
    overruled = np.flatnonzero(np.isin(evidence["claims"], part["claims"]))
    return part | {"overruled": overruled.tolist() if lemmas else None}


def acquired_forms(evidence: Contents, paradigms: Mapping[str, Paradigm], inflector: Inflector) -> Contents:
    """The readings and segments of all entries, and the places of those that have none."""
    lemmas, classes, weights = (
        _lemmas(evidence),
        np.asarray(evidence["classes"]),
        np.asarray(evidence["weights"]),
    )
    part, formless = StemList(), np.flatnonzero(weights == 0).tolist()
    for number, (name, *mark_list) in enumerate(evidence["class_names"]):
        if places := np.flatnonzero((classes == number) & (weights > 0)).tolist():
            paradigm, marks, own = paradigms[name], tuple(mark_list), [lemmas[place] for place in places]
            kind = Kind(
                Source.ACQUIRED, Casing.CAPITAL if paradigm.capital else Casing.LOWER, paradigm, marks
            )
            first = part.add_inflecting(kind, paradigm.base({}))
            forms = segments.inflect(inflector, paradigm, marks, segments.Lemmas(own, own))
            part.add_class(paradigm, forms, own, [first] * len(own), weights[places].tolist(), places)
            formless += [places[place] for place in forms.stemless]
    return {"readings": part.columns(), "segments": part.sorted_segments(), "formless": formless}


def acquired_part(evidence: Contents, forms: Contents, overruled: Collection[int]) -> Contents:
    """The part, without the entries at these places."""
    is_kept = np.ones(len(evidence["weights"]), bool)
    is_kept[[*overruled, *forms["formless"]]] = False
    credited, keys, values = map(np.asarray, evidence["credits"])
    credits = dict(zip(*(column[is_kept[credited]].tolist() for column in (keys, values)), strict=True))
    sure = np.asarray(evidence["sure"])
    return {
        **forms["readings"],
        **transducers(forms["segments"], overruled),
        "claims": array("Q", np.asarray(evidence["claims"])[sure[is_kept[sure]]].tolist()),
        "acquired": {"credits": build_table(credits), **evidence["whole"]},
    }


def _lemmas(evidence: Contents) -> list[str]:
    return str(evidence["lemmas"], "utf-8").split("\n")[:-1]
