"""acquired.tsv: the entries that raw text suggests, each with its weight and the forms that attest it."""

from collections.abc import Iterable
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes, Table, format_table, parse_weight, split_list
from morphfst.text.spelling import lower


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
    entries, stale = [], 0
    spelling, known_marks = grammar.alphabet.spelling, grammar.entry_reader.known_marks
    for row in table.rows("lemma", "paradigm"):
        paradigm = grammar.paradigms.get(row.get("paradigm").lower())
        marks = tuple(sorted(row.get("marks").lower().split()))
        if paradigm is None or paradigm.is_continuation or not known_marks.names.issuperset(marks):
            stale += 1
            continue
        column = "lemma"
        try:  # cheaper than `mistakes.at`, over so many rows
            lemma = spelling.fold(lower(row.require(column)))
            weight = parse_weight(row.get(column := "weight"))
            forms = dict(map(_attested, split_list(spelling.fold(lower(row.get(column := "forms"))))))
        except MorphError as error:
            mistakes.add(row.place(column), error)
        else:
            entries.append(AcquiredEntry(lemma, paradigm, marks, weight, forms))
    return entries, stale


def format_acquired(entries: Iterable[AcquiredEntry]) -> bytes:
    rows = [
        [
            entry.lemma.capitalize() if entry.paradigm.capital else entry.lemma,
            entry.paradigm.name,
            " ".join(entry.marks),
            _short(entry.weight),
            "; ".join(f"{form} {_short(tokens)}" for form, tokens in entry.forms.items()),
        ]
        for entry in entries
    ]
    return format_table([["lemma", "paradigm", "marks", "weight", "forms"], *rows])


def _attested(text: str) -> tuple[str, float]:
    form, _, tokens = text.partition(" ")
    return form, parse_weight(tokens.strip())


def _short(number: float) -> str:
    return str(round(number)) if number >= 10 else f"{number:.2g}"
