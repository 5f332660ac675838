"""words.tsv and shapes.tsv: tokens whose analyses are given outright."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from morphfst.grammar.alphabet import checked_word
from morphfst.grammar.notation import Features, Inventory, make_tag
from morphfst.grammar.tables import Mistakes, Row, Table, parse_weight, split_list
from morphfst.tags import Tag
from morphfst.text.shapes import check_lemma, compile_pattern
from morphfst.text.spelling import Spelling

if TYPE_CHECKING:
    from morphfst.grammar.lexicon import EntryReader
    from morphfst.grammar.paradigms import Paradigm

WORD_TABLES = ("words", "top")
WEIGHT_UNIT = 10_000  # a word's weight is its occurrences in so many words of text


class ListedWord(NamedTuple):
    form: str
    lemma: str
    tag: Tag
    weight: float
    gloss: str = ""
    names_lemma: bool = False  # or else the form stands for it

    @property
    def lemma_without_stop(self) -> str:
        """For an abbreviation whose stop has been split off."""
        return (
            self.lemma.removesuffix(".") if self.lemma == self.form and not self.names_lemma else self.lemma
        )

    @property
    def has_full_stop(self) -> bool:
        return self.form.endswith(".") and any(map(str.isalpha, self.form))


class Shape(NamedTuple):
    pattern: str
    lemma: str
    tag: Tag
    weight: float


class InflectingShape(NamedTuple):
    """A row of shapes.tsv with a paradigm. It takes the endings of the stems that it sounds like."""

    pattern: str
    lemma: str
    features: Features
    weight: float
    paradigm: "Paradigm"
    sounds_like: tuple[str, ...]  # encoded


def read_words(
    table: Table, spelling: Spelling, inventory: Inventory, mistakes: Mistakes
) -> Iterator[ListedWord]:
    """A listed word for each form and tag of each row."""

    def word(text: str) -> str:
        return checked_word(text, spelling)

    def words(cell: str) -> list[str]:
        return [word(form) for form in split_list(cell) or [cell]]  # a lone `;` is a form

    for row in table.rows("form", "tag"):
        forms = mistakes.required(row, "form", words) or []
        lemma = mistakes.optional(row, "lemma", word, "")
        for tag, weight in _weighted_tags(row, inventory, mistakes):
            yield from (
                ListedWord(form, lemma or form, tag, weight, row.get("gloss"), bool(lemma)) for form in forms
            )


def read_shapes(table: Table, inventory: Inventory, mistakes: Mistakes) -> Iterator[Shape]:
    """The shapes that take no endings."""
    for row in table.rows("pattern", "tag"):
        with mistakes.at(row.place("pattern")):
            pattern = compile_pattern(row.get("pattern"))
            with mistakes.at(row.place("lemma")):
                check_lemma(pattern, row.get("lemma"))
        if row.get("sounds like") and not row.get("paradigm"):
            mistakes.add(row.place("paradigm"), "a row with 'sounds like' needs a paradigm for its endings")
        if not row.get("paradigm"):
            for tag, weight in _weighted_tags(row, inventory, mistakes):
                yield Shape(row.get("pattern"), row.get("lemma"), tag, weight)


def read_inflecting_shapes(
    table: Table, reader: "EntryReader", mistakes: Mistakes
) -> Iterator[InflectingShape]:
    """`read_shapes` checks their patterns."""

    def stems(cell: str) -> tuple[str, ...]:
        return tuple(map(reader.alphabet.encode, split_list(cell)))

    for row in table.rows("pattern", "tag"):
        if row.get("paradigm") and row.get("paradigm").lower() not in reader.spoilt:
            paradigm = mistakes.required(row, "paradigm", reader.paradigm)
            sounds_like = mistakes.required(row, "sounds like", stems)
            weight = mistakes.optional(row, "weight", parse_weight, 1.0)
            for features in mistakes.optional(
                row, "tag", reader.inventory.expand, reader.inventory.expand("")
            ):
                if paradigm and sounds_like and weight:
                    yield InflectingShape(
                        row.get("pattern"), row.get("lemma"), features, weight, paradigm, sounds_like
                    )


def _weighted_tags(row: Row, inventory: Inventory, mistakes: Mistakes) -> list[tuple[Tag, float]]:
    def hidden_cases(cell: str) -> list[Features]:
        return inventory.expand(f"(Case={cell})")

    def tags(cell: str) -> list[Tag]:
        return [make_tag({**case, **tag}) for tag in inventory.expand(cell) for case in governed]

    weight = mistakes.optional(row, "weight", parse_weight, 1.0)
    governed = mistakes.optional(row, "governs", hidden_cases, inventory.expand(""))
    return [(tag, weight) for tag in mistakes.required(row, "tag", tags) or () if weight]
