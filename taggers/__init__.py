"""Taggers that choose among weighted candidates in context."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from taggers.decoding.words import Reading, Word
    from taggers.inputs import Inputs, Settings
    from taggers.model import Model
    from taggers.tagger import Tagger
    from taggers.training.pipeline import train

__all__ = ["Inputs", "Model", "Reading", "Settings", "Tagger", "Word", "train"]

_MODULES = {
    "Inputs": "inputs",
    "Settings": "inputs",
    "Model": "model",
    "train": "training.pipeline",
    "Tagger": "tagger",
    "Reading": "decoding.words",
    "Word": "decoding.words",
}


def __getattr__(name: str) -> Any:
    """Imports a name when it is first used, so that tagging does not wait for the trainer's libraries."""
    if name not in __all__:
        raise AttributeError(f"module 'taggers' has no attribute '{name}'")
    return getattr(import_module(f"taggers.{_MODULES[name]}"), name)
