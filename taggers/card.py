"""What `morphtag info` says of a model."""

from collections.abc import Iterator, Mapping
from typing import Any

from taggers.model import Model


def describe(model: Model) -> dict[str, Any]:
    """The card that training wrote, and what the model itself shows."""
    analyzer = model.analyzer
    parts = (model.emissions, model.transitions, *model.voters, model.context, model.lemmas)
    return {
        **model.card,
        "grammar": f"{analyzer.code}, {'bundled' if analyzer.bundled else 'in the file'}"
        if analyzer
        else "none",
        "parts": ", ".join(type(part).__name__ for part in parts if part),
        "tags": len(model.tags),
        "size": f"{len(model.to_bytes()) / 1e6:.1f} MB",
    }


def lines(facts: Mapping[str, Any]) -> Iterator[str]:
    """Two columns. A list or a mapping takes a line for each item."""
    width = max(map(len, facts)) + 2
    for name, value in facts.items():
        if isinstance(value, Mapping):
            value = [f"{key}: {item}" for key, item in value.items()]
        for row, item in enumerate(value if isinstance(value, list) else [value]):
            line = f"{'' if row else name:{width}}{item}"
            yield "".join(character if character.isprintable() else " " for character in line)
