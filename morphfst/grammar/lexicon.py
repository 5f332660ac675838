"""lexicon.tsv and derivations.tsv: lemmas and their paradigms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, Alphabet, checked_word
from morphfst.grammar.morphotactics import Base
from morphfst.grammar.notation import NONE, Features, Inventory, TagPattern
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.rules import KnownMarks
from morphfst.grammar.tables import Mistakes, Row, Table, cell_getter, parse_weight, split_list
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text.spelling import HYPHEN

SHARED_COLUMNS = ("paradigm", "marks", "features", "exceptions", "stem", "stems")


class Irregularity(NamedTuple):
    """Forms that replace the cells with some features. With no forms, the word lacks those cells."""

    cells: TagPattern
    forms: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Entry:
    lemma: str
    paradigm: Paradigm
    row: Row
    marks: Marks = ()
    features: Features = field(default_factory=dict)
    exceptions: tuple[Irregularity, ...] = ()
    stem: str | None = None  # encoded
    weight: float | None = None
    stems: Mapping[str, str] = field(default_factory=dict)  # the named ones that it lists, encoded

    @property
    def base(self) -> Base:
        """It rules out the cells that its exceptions replace."""
        return self.paradigm.base(self.features, [exception.cells for exception in self.exceptions])

    def irregular_forms(self) -> Iterator[tuple[str, Tag, float]]:
        """Those of its exceptions, each with its share of the tokens."""
        for exception in self.exceptions:
            cells = self.paradigm.matching(self.features, exception.cells)
            if not cells:
                raise MorphError(f"no cell of '{self.paradigm.name}' has these features")
            shares: dict[Tag, float] = defaultdict(float)
            for tag, cell in [(tag, cell) for tag, cell in cells if tag.is_standard] or cells:
                shares[tag] += cell.weight / max(len(exception.forms), 1)
            yield from ((form, tag, share) for form in exception.forms for tag, share in shares.items())

    def cell_tags(self) -> list[Tag | None]:
        return cell_tags(self.paradigm, self.features)


class Derivation(NamedTuple):
    base: Paradigm
    suffix: str  # spelled
    derived: Paradigm


def cell_tags(paradigm: Paradigm, features: Features) -> list[Tag | None]:
    """The tag of each cell for a word with these features; None where they rule the cell out."""
    return list(paradigm.cell_tags(paradigm.base(features)))


class EntryReader:
    def __init__(
        self,
        paradigms: Mapping[str, Paradigm],
        alphabet: Alphabet,
        inventory: Inventory,
        known_marks: KnownMarks,
        spoilt: Set[str] = frozenset(),
    ) -> None:
        """`spoilt` names the paradigms that have a mistake of their own, for which no entry is to blame."""
        self.spoilt = spoilt
        self.paradigms = paradigms
        self.alphabet = alphabet
        self.inventory = inventory
        self.known_marks = known_marks

    def paradigm(self, name: str) -> Paradigm:
        paradigm = self.paradigms.get(name.lower())
        if paradigm is None:
            raise unknown("paradigm", name, (paradigm.name for paradigm in self.paradigms.values()))
        if paradigm.is_continuation:
            raise MorphError(
                f"'{name}' is a slot or has no part of speech, so it can only continue another paradigm"
            )
        return paradigm

    def read_lexicon(self, table: Table, mistakes: Mistakes) -> list[Entry]:
        """Most rows differ from an earlier one only in lemma and weight, and need not be read in full."""
        entries: list[Entry] = []
        models: dict[object, list[Entry]] = {}
        is_plain, shared_cells = self.alphabet.plain_letters.issuperset, None
        for row in table.rows("lemma", "paradigm"):
            shared_cells = shared_cells or cell_getter(row.columns, SHARED_COLUMNS)
            key = shared_cells(row.cells)
            if key not in models or row.converted:
                if own := self.entries(row, mistakes):
                    models[key] = own
                    entries += own
                continue
            lemma = row.get("lemma")
            if not (lemma and len(lemma) <= MAX_WORD_LENGTH and is_plain(lemma)):
                lemma = self._lemma(row, mistakes) or ""
            weight = mistakes.optional(row, "weight", parse_weight, None)
            for m in models[key] if lemma else ():
                entries.append(
                    Entry(lemma, m.paradigm, row, m.marks, m.features, m.exceptions, m.stem, weight, m.stems)
                )
        return entries

    def entries(self, row: Row, mistakes: Mistakes) -> list[Entry]:
        """One entry; several if its features have slashes; none if the row has a mistake."""
        if row.get("paradigm").lower() in self.spoilt:
            return []
        own = Mistakes()
        lemma = self._lemma(row, own)
        paradigm = own.required(row, "paradigm", self.paradigm)
        marks = own.optional(row, "marks", self.known_marks.parse, ())
        alternatives = own.optional(row, "features", self.inventory.expand, self.inventory.expand(""))
        exceptions = own.optional(row, "exceptions", self._exceptions, ())
        stem = own.optional(row, "stem", self.alphabet.encode, None)
        weight = own.optional(row, "weight", parse_weight, None)
        stems = own.optional(row, "stems", self._named_stems, dict[str, str]())
        if paradigm:
            with own.at(row.place("stem")):
                self._check_stem(stem or "", paradigm)
            with own.at(row.place("stems")):
                for name, named in stems.items():
                    if name not in paradigm.stems:
                        raise unknown(f"stem of {paradigm.name}", name, paradigm.stems)
                    self._check_stem(named, paradigm)
        if own.found or lemma is None or paradigm is None:
            mistakes.include(own)
            return []
        return [
            Entry(lemma, paradigm, row, marks, features, exceptions, stem, weight, stems)
            for features in alternatives
        ]

    def _lemma(self, row: Row, mistakes: Mistakes) -> str | None:
        return mistakes.required(row, "lemma", self._word if row.get("stem") else self._inflectable_word)

    def _named_stems(self, cell: str) -> dict[str, str]:
        stems = {}
        for text in split_list(cell):
            name, _, stem = (part.strip() for part in text.partition(":"))
            if not stem:
                raise MorphError(f"'{text}' is not of the form 'past: stem'")
            stems[name.lower()] = self.alphabet.encode(stem)
        return stems

    def _check_stem(self, stem: str, paradigm: Paradigm) -> None:
        show = self.alphabet.show
        prefix, boundary, rest = stem.rpartition(PREFIX_BOUNDARY)
        if boundary and prefix not in paradigm.separable:
            raise MorphError(f"the row 'separable' of {paradigm.name} lacks the prefix '{show(prefix)}'")
        if stray := set(rest).difference(*self.alphabet.letters, HYPHEN):
            raise MorphError(f"a stem is made of letters, and cannot hold '{show(min(stray))}'")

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
            if not self.spoilt.isdisjoint([row.get("paradigm").lower(), row.get("derived").lower()]):
                continue
            base = mistakes.required(row, "paradigm", self.paradigm)
            suffix = mistakes.required(row, "suffix", self.alphabet.encode)
            derived = mistakes.required(row, "derived", self.paradigm)
            if base and derived and suffix is not None:
                yield Derivation(base, self.alphabet.spell(suffix), derived)
