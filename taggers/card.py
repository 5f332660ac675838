"""What `morphtag info` says of a model."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from morphfst.tags import Tag
from morphfst.text.files import read_bytes
from taggers.model import PRETRAINED, Model, bundled_codes


def describe(model: Model) -> dict[str, Any]:
    """The card that training wrote, and what the model itself shows."""
    grammar = "none"
    if model.analyzer:
        grammar = f"{model.analyzer.code}, {'bundled' if model.analyzer.bundled else 'in the file'}"
    parts = (model.emissions, model.transitions, *model.voters, model.context, model.lemmas)
    return {
        **model.card,
        "grammar": grammar,
        "parts": ", ".join(type(part).__name__ for part in parts if part),
        "tags": len(model.tags),
        "size": f"{len(model.to_bytes()) / 1e6:.1f} MB",
    }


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
