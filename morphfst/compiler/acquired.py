"""The acquired part: a transducer of its entries' forms, the weights of attested ones, and a stem model."""

import json
import zlib
from array import array
from collections import defaultdict
from collections.abc import Sequence, Set

from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.stem_training import Lemmas, train_stem_model
from morphfst.analysis.weights import build_table, class_key, mix, text_key
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.lexicon import build_lexicon
from morphfst.compiler.parts import Kind, PartBuilder, Stem, category_key, claim_key
from morphfst.grammar.acquired import LISTED_TOKENS, AcquiredEntry
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes
from morphfst.storage import Contents

SURE_FORMS = 3  # an entry with this many forms, each seen about once or more, is not guessed again
SURE_BELIEF = 0.9  # nor is one of which a dictionary leaves so little doubt


def lexicon_beside(
    acquired: Sequence[AcquiredEntry], grammar: Grammar, inflector: Inflector, mistakes: Mistakes
) -> Contents:
    """The lexicon part, weighted by the acquired entries, with the places of those that it `overruled`."""
    listed = {grammar.alphabet.spelling.small(entry.lemma) for entry in grammar.entries}
    rivals = {place: entry for place, entry in enumerate(acquired) if entry.lemma in listed}
    counted = {(entry.lemma, entry.paradigm): entry.weight for entry in rivals.values()}
    part = build_lexicon(grammar, inflector, grammar.words, grammar.entries, counted, mistakes)
    claims = set(part["claims"])
    overruled = [place for place, entry in rivals.items() if claim_key(entry.lemma, entry.paradigm) in claims]
    return part | {"overruled": overruled if acquired else None}


def build_acquired(entries: Sequence[AcquiredEntry], inflector: Inflector, overruled: Set[int]) -> Contents:
    """`overruled` are the places of the entries that lexicon.tsv has. They only teach the stem model."""
    counted = [entry for entry in entries if entry.forms and entry.tokens >= entry.listed * LISTED_TOKENS]
    rarity = sum(entry.weight for entry in counted) / (sum(entry.tokens for entry in counted) or 1)
    classes: dict[tuple[Paradigm, Marks], list[AcquiredEntry]] = defaultdict(list)
    lemmas: dict[int, dict[str, float]] = defaultdict(dict)
    groups = dict.fromkeys((entry.paradigm, entry.marks) for entry in entries)
    keys = {(paradigm, marks): class_key(paradigm.name, marks) for paradigm, marks in groups}
    for place, entry in enumerate(entries):
        lemmas[keys[entry.paradigm, entry.marks]][entry.lemma] = (
            min(entry.tokens, 1.0) if entry.forms else entry.listed or 1.0
        )
        if place not in overruled and entry.weight:
            classes[entry.paradigm, entry.marks].append(entry)

    part = PartBuilder()
    credits: dict[int, float] = {}
    claims = array("Q")
    for (paradigm, marks), members in classes.items():
        kind = Kind(Source.ACQUIRED, Casing.CAPITAL if paradigm.capital else Casing.LOWER, paradigm, marks)
        first = part.add_inflecting(kind, paradigm.base({}))
        stems = inflector.stems(paradigm, marks, (entry.lemma for entry in members))
        members = [entry for entry in members if entry.lemma in stems]
        part.add_stems(
            inflector, paradigm, marks, (Stem(stems[e.lemma], e.lemma, first, e.weight) for e in members)
        )
        category = category_key(paradigm)
        for entry in members:
            lemma_key, unit = text_key(entry.lemma), entry.weight / (entry.tokens or 1)
            for form, tokens in entry.forms.items():
                credits[mix(text_key(form), mix(lemma_key, keys[paradigm, marks]))] = tokens * unit
            if entry.listed > SURE_BELIEF or sum(n > 0.9 for n in entry.forms.values()) >= SURE_FORMS:
                claims.append(mix(lemma_key, category))

    alphabet = inflector.alphabet
    known = {key: Lemmas(len(alphabet.spell(p.lemma.suffix)), lemmas[key]) for (p, _), key in keys.items()}
    glosses = [(entry.lemma, entry.paradigm.name, entry.gloss) for entry in entries if entry.gloss]
    attested = sorted({form for members in classes.values() for entry in members for form in entry.forms})
    weights = {
        "credits": build_table(credits),
        "stems": train_stem_model(known, alphabet.spelling.letters),
        "rarity": rarity or 0.002,
        "glosses": zlib.compress(json.dumps(glosses).encode()),
        "forms": zlib.compress("\n".join(attested).encode()),
    }
    return part.contents() | {"claims": claims, "acquired": weights}
