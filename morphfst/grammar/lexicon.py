"""lexicon.tsv, acquired.tsv and derivations.tsv: lemmas and their paradigms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import Alphabet
from morphfst.grammar.notation import NONE, Features, Inventory, TagPattern, make_tag
from morphfst.grammar.paradigms import Marks, Paradigm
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
        """The tag of each cell of the paradigm; None where the entry's features rule the cell out."""
        return cell_tags(self.paradigm, self.features)


class Derivation(NamedTuple):
    base: Paradigm
    suffix: str  # spelled
    derived: Paradigm


def cell_tags(paradigm: Paradigm, features: Features) -> list[Tag | None]:
    inflected = {
        name: value
        for name, value in features.items()
        if name in paradigm.inflected_features and name != "POS" and value != NONE
    }
    lexical = {name: value for name, value in features.items() if name not in inflected}
    removed = {name: value for name, value in lexical.items() if value == NONE}
    own = {name: value for name, value in inflected.items() if name in paradigm.tag}
    tags: list[Tag | None] = []
    for cell in paradigm.cells:
        given = {name: cell.features.get(name, NONE).strip("()") for name in inflected}
        agrees = all(given[name] in (NONE, value.strip("()")) for name, value in inflected.items())
        tags.append(
            make_tag({**paradigm.tag, **own, **lexical, **cell.features, **removed}) if agrees else None
        )
    return tags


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
        with own.at(row.place("lemma")):
            lemma = checked_word(row.require("lemma"), self.alphabet.spelling)
            if not row.get("stem"):
                self.alphabet.encode(lemma)
        with own.at(row.place("paradigm")):
            paradigm = self.paradigm(row.require("paradigm"))
        with own.at(row.place("marks")):
            marks = self.known_marks.parse(row.get("marks"))
        with own.at(row.place("features")):
            alternatives = self.inventory.expand(row.get("features"))
        with own.at(row.place("exceptions")):
            exceptions = tuple(map(self._exception, split_list(row.get("exceptions"))))
        with own.at(row.place("stem")):
            stem = self.alphabet.encode(row.get("stem")) if row.get("stem") else None
        with own.at(row.place("weight")):
            weight = parse_weight(row.get("weight")) if row.get("weight") else None
        mistakes.found |= own.found
        if own.found:
            return []
        return [
            Entry(lemma, paradigm, row, marks, features, exceptions, stem, weight)
            for features in alternatives
        ]

    def _exception(self, text: str) -> Irregularity:
        cells, colon, forms = text.partition(":")
        if not colon or not forms.strip():
            raise MorphError(f"'{text}' is not of the form 'Case=Gen Number=Plur: form'")
        words = [] if forms.strip().lower() == NONE else forms.replace(",", " ").replace("/", " ").split()
        spelling = self.alphabet.spelling
        return Irregularity(
            TagPattern.parse(cells, self.inventory), tuple(checked_word(word, spelling) for word in words)
        )

    def read_derivations(self, table: Table, mistakes: Mistakes) -> Iterator[Derivation]:
        for row in table.rows("paradigm", "suffix", "derived"):
            own = Mistakes()
            with own.at(row.place("paradigm")):
                base = self.paradigm(row.require("paradigm"))
            with own.at(row.place("suffix")):
                suffix = self.alphabet.spell(self.alphabet.encode(row.require("suffix")))
            with own.at(row.place("derived")):
                derived = self.paradigm(row.require("derived"))
            mistakes.found |= own.found
            if not own.found:
                yield Derivation(base, suffix, derived)
