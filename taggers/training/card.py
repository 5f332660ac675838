"""What `morphtag info` says of a model."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from morphfst.tags import Tag
from morphfst.text.files import read_bytes
from taggers.model import PRETRAINED, Model, bundled_codes

if TYPE_CHECKING:
    from morphfst import Analyzer
    from taggers.evidence.draft import Job

TRAINED_WITH = "grammar version"


def training_card(model: Model, job: "Job") -> dict[str, Any]:
    """File names stand without their folders, which are no business of those who get the model."""
    files = [(kind, os.path.normpath(path)) for kind, path in job.inputs.files() if path in job.used]
    return {
        "tagger": _tagger(model),
        "method": job.settings.method or "default",
        "seed": job.settings.seed,
        "inputs": [f"{kind}: {os.path.basename(path)}" for kind, path in files],
        **job.notes,
        **({TRAINED_WITH: _version(job.analyzer)} if job.analyzer else {}),
    }


def describe(model: Model) -> dict[str, Any]:
    """The card that training wrote, and what the model itself shows."""
    card, analyzer, grammar = dict(model.card), model.analyzer, "none"
    if analyzer:
        grammar = f"{analyzer.code}, {'bundled' if analyzer.bundled else 'in the file'}"
        if card.get(TRAINED_WITH, _version(analyzer)) != _version(analyzer):
            card[TRAINED_WITH] = f"{card[TRAINED_WITH]}; the grammar is now at {_version(analyzer)}"
    if "encoder" in card:
        role = "called when tagging" if model.encoder else "as a teacher only"
        card["encoder"] = f"{card['encoder']}, {role}"
    parts = (model.emissions, model.transitions, *model.voters, model.context, model.encoder, model.lemmas)
    return {
        **card,
        "tagger": _tagger(model),
        "grammar": grammar,
        "parts": ", ".join(type(part).__name__ for part in parts if part),
        "tags": len({tag.printed for tag in (*model.tags, *(analyzer.tags if analyzer else ()))}),
        "size": f"{len(model.to_bytes()) / 1e6:.1f} MB",
    }


def _tagger(model: Model) -> str:
    """By its parts, since too little text or a published method may give another than was asked for."""
    return {"HmmEmissions": "hmm", "Wsabie": "combined" if model.transitions else "wsabie"}.get(
        type(model.context).__name__, "tnt"
    )


def _version(analyzer: "Analyzer") -> str:
    """A checksum of the grammar's tables."""
    sources = json.dumps(analyzer.compiled.provenance.get("sources"), sort_keys=True)
    return f"{zlib.crc32(sources.encode()):08x}"


def measured(name: str) -> dict[str, Any]:
    """What was found when a bundled model was built: its speed, and its grammar's core tags."""
    path = os.path.join(PRETRAINED, f"{name}.json")
    return dict(json.loads(read_bytes(path))) if name in bundled_codes() and os.path.exists(path) else {}


def core_tags_digest(tags: Iterable[Tag]) -> str:
    """Changes when a grammar gains or loses a core tag, so that a model trained before may no longer fit."""
    cores = sorted({repr(tag.core) for tag in tags})
    return f"{len(cores)}, checksum {zlib.crc32(repr(cores).encode()):08x}"


def lines(facts: Mapping[str, Any]) -> Iterator[str]:
    """Two columns. A list or a mapping takes a line for each item."""
    width = max(map(len, facts)) + 2
    for name, value in facts.items():
        if isinstance(value, Mapping):
            value = [f"{key}: {item}" for key, item in value.items()]
        for row, item in enumerate(value if isinstance(value, list) else [value]):
            line = f"{'' if row else name:{width}}{item}"
            yield "".join(character if character.isprintable() else " " for character in line)
