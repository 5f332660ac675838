"""What grammar.toml may hold. A compiled file carries the options, and they are checked there too."""

from typing import Any

from morphfst.errors import MorphError, unknown

OPTION_TYPES: dict[str, type | tuple[type, ...]] = {
    "name": str,
    "code": str,
    "credit": str,
    "sources": (str, list),
    "lemma_case": str,
    "name_odds": (int, float),
    "endings_after": list,
    "features": dict,
    "tokenizer": dict,
}


def check_option(name: str, value: Any) -> None:
    """Raises unless grammar.toml may give this option this value."""
    if name not in OPTION_TYPES:
        raise unknown("option", name, OPTION_TYPES)
    if not _is_valid(name, value):
        raise MorphError(f"{value!r} is not a value that '{name}' can have")


def _is_valid(name: str, value: Any) -> bool:
    if not isinstance(value, OPTION_TYPES[name]):
        return False
    match name, value:
        case "lemma_case", _:
            return value in ("kept", "lower")
        case "name_odds", int() | float():
            return 0 < value < 1e9
        case "features", dict():
            return all(
                type(values) is list and all(type(v) is str for v in values) for values in value.values()
            )
        case "sources" | "endings_after", list():
            return all(type(item) is str and (name == "sources" or len(item) == 1) for item in value)
    return True
