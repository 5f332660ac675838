"""Joins compiled parts into the one file that an Analyzer opens."""

import json
import os
import zlib
from collections.abc import Mapping

import numpy as np

from morphfst import storage
from morphfst.analysis.compiled import FORMAT
from morphfst.analysis.weights import build_table
from morphfst.grammar.reader import Grammar
from morphfst.storage import Contents
from morphfst.tags import Tag

PER_READING_OR_KIND = ("shares", "sources", "casings", "kind_classes", "kind_categories")


def link(grammar: Grammar, parts: Mapping[str, Contents], provenance: Contents) -> bytes:
    """The lexicon comes first among `parts`. `provenance` says what the file was built from."""
    own_tags = {name: [Tag(*tag) for tag in part["tag_list"]] for name, part in parts.items()}
    tags = sorted(
        {variant for listed in own_tags.values() for tag in listed for variant in (tag, tag.printed)}
    )
    numbers = {tag: number for number, tag in enumerate(tags)}
    sizes = np.concatenate([np.asarray(part["sizes"]) for part in parts.values()])
    readings = {
        key: np.concatenate([np.asarray(part[key]) for part in parts.values()]) for key in PER_READING_OR_KIND
    }
    readings["kinds"] = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    readings["tags"] = np.concatenate(
        [
            np.array([*map(numbers.get, own_tags[name]), -1], np.int32)[np.asarray(part["tags"])]
            for name, part in parts.items()
        ]
    )
    transducers, first_reading = {}, 0
    bases = []
    for name, part in parts.items():
        transducers[name] = part["transducer"] | {"first_reading": first_reading}
        bases += [(first_reading + root, base) for root, base in part["bases"]]
        first_reading += len(part["tags"])
    spelling = grammar.alphabet.spelling
    contents = {
        "provenance": provenance,
        "options": grammar.sources.options,
        "spelling": [spelling.letters, spelling.variants, spelling.lookalikes],
        "informal": spelling.informal,
        "case": spelling.case.pairs,
        "tags": tags,
        "printed_tags": np.array([numbers[tag.printed] for tag in tags], np.int32),
        "readings": readings,
        "kind_names": _compressed([names for part in parts.values() for names in part["kind_names"]]),
        "transducers": transducers,
        "generators": {name: part["generator"] for name, part in parts.items()},
        "arcs": {name: part["arcs"] for name, part in parts.items()},
        "claims": build_table({key: 1.0 for part in parts.values() for key in part.get("claims", ())}),
        "acquired": parts.get("acquired", {}).get("acquired"),
        "shapes": [[shape.pattern, shape.lemma] for shape in grammar.shapes],
        "abbreviations": sorted(
            {spelling.case.lower(word.form) for word in grammar.words if word.has_full_stop}
        ),
        "tables": {
            name: _compressed([name + os.path.splitext(table.name)[1], table.cells])
            for name, table in grammar.sources.tables.items()
        },
    }
    if bases:
        graph = grammar.word_paradigms[0].graph
        contents["graph"] = _compressed([[graph.slots, graph.morphemes], bases])
        contents["has_syntactic_words"] = any(m.word for p in grammar.word_paradigms for m in p.morphemes)
    if "lemma_weights" in parts["lexicon"]:
        contents["lemma_weights"] = build_table(parts["lexicon"]["lemma_weights"])
    if grammar.compounds:
        contents["compounds"] = grammar.compounds
    if "shapes" in parts:
        first_kind = readings["kinds"][transducers["shapes"]["first_reading"]].item()
        contents["inflecting_shapes"] = [
            [shape.pattern, shape.lemma, list(map(grammar.alphabet.spell, shape.sounds_like)), kind]
            for kind, shape in enumerate(grammar.inflecting_shapes, first_kind)
        ]
    return storage.pack("grammar", FORMAT, contents)


def _compressed(value: object) -> bytes:
    """For what few commands need, so that the others do not pay for parsing it."""
    return zlib.compress(json.dumps(value, ensure_ascii=False).encode(), 3)
