"""What the tokenizer asks of an analyzer."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from morphfst.grammar.tables import Table
from morphfst.tags import Tag
from morphfst.text.spelling import Spelling


class Reading(Protocol):
    @property
    def tag(self) -> Tag | None: ...
    @property
    def source(self) -> str: ...


class Dictionary(Protocol):
    """An `Analyzer` is one."""

    @property
    def options(self) -> Mapping[str, Any]: ...
    @property
    def abbreviations(self) -> frozenset[str]: ...
    @property
    def spelling(self) -> Spelling: ...
    def table(self, name: str, /) -> Table | None: ...
    def analyze(self, word: str, /) -> Sequence[Reading]: ...
    def frequency(self, word: str, /) -> float: ...


@runtime_checkable
class Dividing(Protocol):
    """A dictionary whose morphemes may be words of their own."""

    @property
    def has_syntactic_words(self) -> bool: ...
    def split(self, token: str, inside_sentence: bool, /) -> tuple[str, ...]: ...


class NoGrammar:
    """A dictionary that knows no word."""

    options: Mapping[str, Any] = {}
    abbreviations: frozenset[str] = frozenset()
    spelling = Spelling("", {}, {})

    def table(self, name: str) -> Table | None:
        return None

    def analyze(self, word: str) -> Sequence[Reading]:
        return ()

    def frequency(self, word: str) -> float:
        return 0.0
