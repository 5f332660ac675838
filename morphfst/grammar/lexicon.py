"""lexicon.tsv and derivations.tsv: lemmas and their paradigms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import Alphabet
from morphfst.grammar.notation import NONE, Features, Inventory, TagPattern, make_tag
from morphfst.grammar.paradigms import Cell, Marks, Paradigm
from morphfst.grammar.rules import KnownMarks
from morphfst.grammar.tables import Mistakes, Row, Table, parse_weight, split_list
from morphfst.grammar.words import checked_word
from morphfst.tags import Tag


class Irregularity(NamedTuple):
    """Forms that replace the cells with some features. With no forms, the word lacks those cells."""

    cells: TagPattern
    forms: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Entry:
    lemma: str
    paradigm: Paradigm
    row: Row
    marks: Marks = ()
    features: Features = field(default_factory=dict)
    exceptions: tuple[Irregularity, ...] = ()
    stem: str | None = None  # encoded
    weight: float | None = None

    def cell_tags(self) -> list[Tag | None]:
        return cell_tags(self.paradigm, self.features)


class Derivation(NamedTuple):
    base: Paradigm
    suffix: str  # spelled
    derived: Paradigm


def cell_tags(paradigm: Paradigm, features: Features) -> list[Tag | None]:
    """The tag of each cell for a word with these features; None where they rule the cell out."""
    return list(_cell_tags(paradigm, frozenset(features.items())))


@lru_cache(maxsize=512)
def _cell_tags(paradigm: Paradigm, features: frozenset[tuple[str, str]]) -> list[Tag | None]:
    """A word's features replace the paradigm's, and a cell's replace both, the part of speech too."""
    shared = dict(paradigm.tag)
    removed: dict[str, str] = {}
    demanded: dict[str, str] = {}  # a feature that cells set selects among them
    for name, value in features:
        if value == NONE:
            removed[name] = value
        elif name in paradigm.inflected_features and name != "POS":
            demanded[name] = value.strip("()")
        if name not in demanded or name in paradigm.tag:
            shared[name] = value

    def agrees(cell: Cell) -> bool:
        return all(cell.features.get(name, NONE).strip("()") in (NONE, demanded[name]) for name in demanded)

    return [
        make_tag({**shared, **cell.features, **removed}) if agrees(cell) else None for cell in paradigm.cells
    ]


class EntryReader:
    def __init__(
        self,
        paradigms: Mapping[str, Paradigm],
        alphabet: Alphabet,
        inventory: Inventory,
        known_marks: KnownMarks,
    ) -> None:
        self.paradigms = paradigms
        self.alphabet = alphabet
        self.inventory = inventory
        self.known_marks = known_marks

    def paradigm(self, name: str) -> Paradigm:
        paradigm = self.paradigms.get(name.lower())
        if paradigm is None:
            raise unknown("paradigm", name, (paradigm.name for paradigm in self.paradigms.values()))
        if paradigm.is_continuation:
            raise MorphError(f"'{name}' has no part of speech, so it can only continue another paradigm")
        return paradigm

    def read_lexicon(self, table: Table, mistakes: Mistakes) -> list[Entry]:
        return [entry for row in table.rows("lemma", "paradigm") for entry in self.entries(row, mistakes)]

    def entries(self, row: Row, mistakes: Mistakes) -> list[Entry]:
        """One entry; several if its features have slashes; none if the row has a mistake."""
        own = Mistakes()
        lemma = own.required(row, "lemma", self._word if row.get("stem") else self._inflectable_word)
        paradigm = own.required(row, "paradigm", self.paradigm)
        marks = own.optional(row, "marks", self.known_marks.parse, ())
        alternatives = own.optional(row, "features", self.inventory.expand, self.inventory.expand(""))
        exceptions = own.optional(row, "exceptions", self._exceptions, ())
        stem = own.optional(row, "stem", self.alphabet.encode, None)
        weight = own.optional(row, "weight", parse_weight, None)
        if own.found or lemma is None or paradigm is None:
            mistakes.include(own)
            return []
        return [
            Entry(lemma, paradigm, row, marks, features, exceptions, stem, weight)
            for features in alternatives
        ]

    def _word(self, text: str) -> str:
        return checked_word(text, self.alphabet.spelling)

    def _inflectable_word(self, text: str) -> str:
        word = self._word(text)
        self.alphabet.encode(word)  # raises for a letter that no stem can hold
        return word

    def _exceptions(self, cell: str) -> tuple[Irregularity, ...]:
        return tuple(map(self._exception, split_list(cell)))

    def _exception(self, text: str) -> Irregularity:
        cells, colon, forms = text.partition(":")
        if not colon or not forms.strip():
            raise MorphError(f"'{text}' is not of the form 'Case=Gen Number=Plur: form'")
        words = [] if forms.strip().lower() == NONE else forms.replace(",", " ").replace("/", " ").split()
        return Irregularity(TagPattern.parse(cells, self.inventory), tuple(map(self._word, words)))

    def read_derivations(self, table: Table, mistakes: Mistakes) -> Iterator[Derivation]:
        for row in table.rows("paradigm", "suffix", "derived"):
            base = mistakes.required(row, "paradigm", self.paradigm)
            suffix = mistakes.required(row, "suffix", self.alphabet.encode)
            derived = mistakes.required(row, "derived", self.paradigm)
            if base and derived and suffix is not None:
                yield Derivation(base, self.alphabet.spell(suffix), derived)
