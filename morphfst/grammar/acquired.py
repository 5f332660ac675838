"""acquired.tsv: the entries that raw text suggests, each with its weight and the forms that attest it."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes, Row, Table, format_table, parse_weight, split_list
from morphfst.text.case import LetterCase


class AcquiredEntry(NamedTuple):
    lemma: str  # in lower case
    paradigm: Paradigm
    marks: Marks
    weight: float  # occurrences in 10,000 words
    forms: dict[str, float]  # the tokens of each form that are credited to this entry

    @property
    def tokens(self) -> float:
        return sum(self.forms.values())


def read_acquired(table: Table, grammar: Grammar, mistakes: Mistakes) -> tuple[list[AcquiredEntry], int]:
    """The entries, and how many rows were left out because their paradigm or marks are no longer there."""
    return _read_rows(table.rows("lemma", "paradigm"), grammar, mistakes)


def entries_attesting(forms: Set[str], table: Table, grammar: Grammar) -> list[AcquiredEntry]:
    """Much quicker than reading them all."""
    small = grammar.alphabet.spelling.small
    rows = (
        row
        for row in table.rows("lemma", "paradigm")
        if not forms.isdisjoint(small(row.get("forms")).replace(";", " ").split())
    )
    return _read_rows(rows, grammar, Mistakes())[0]


def _read_rows(rows: Iterable[Row], grammar: Grammar, mistakes: Mistakes) -> tuple[list[AcquiredEntry], int]:
    entries, stale = [], 0
    spelling, known_marks = grammar.alphabet.spelling, grammar.entry_reader.known_marks

    def attested(cell: str) -> dict[str, float]:
        return dict(map(_form_and_tokens, split_list(spelling.small(cell))))

    for row in rows:
        paradigm = grammar.paradigms.get(row.get("paradigm").lower())
        marks = tuple(sorted(row.get("marks").lower().split()))
        if paradigm is None or paradigm.is_continuation or not known_marks.names.issuperset(marks):
            stale += 1
            continue
        lemma = mistakes.required(row, "lemma", spelling.small)
        weight = mistakes.optional(row, "weight", parse_weight, 1.0)
        forms = mistakes.optional(row, "forms", attested, None) or {}
        if lemma:
            entries.append(AcquiredEntry(lemma, paradigm, marks, weight, forms))
    return entries, stale


def format_acquired(entries: Iterable[AcquiredEntry], case: LetterCase | None = None) -> bytes:
    """The table, with names in the capitals of their language."""
    case = case or LetterCase()
    rows = [
        [
            case.capitalized(entry.lemma) if entry.paradigm.capital else entry.lemma,
            entry.paradigm.name,
            " ".join(entry.marks),
            _short(entry.weight),
            "; ".join(f"{form} {_short(tokens)}" for form, tokens in entry.forms.items()),
        ]
        for entry in entries
    ]
    return format_table([["lemma", "paradigm", "marks", "weight", "forms"], *rows])


def _form_and_tokens(text: str) -> tuple[str, float]:
    form, _, tokens = text.partition(" ")
    return form, parse_weight(tokens.strip())


def _short(number: float) -> str:
    return str(round(number)) if number >= 10 else f"{number:.2g}"
