"""acquired.tsv: the entries that raw text suggests, each with its weight and the forms that attest it."""

import json
import zlib
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes, Row, Table, format_table, parse_weight, split_list
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.case import LetterCase

LISTED_TOKENS = 2.0  # the least that a dictionary's word weighs, so that any of its forms outweighs a guess
COLUMNS = ["lemma", "paradigm", "marks", "weight", "forms", "dictionary", "gloss"]


class AcquiredEntry(NamedTuple):
    lemma: str  # in lower case
    paradigm: Paradigm
    marks: Marks
    weight: float  # occurrences in 10,000 words
    forms: dict[str, float]  # the tokens of each form that are credited to this entry
    listed: float = 0.0  # the belief that a dictionary's headword is this entry
    gloss: str = ""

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
        listed = mistakes.optional(row, "dictionary", parse_weight, 0.0)
        if lemma:
            entries.append(AcquiredEntry(lemma, paradigm, marks, weight, forms, listed, row.get("gloss")))
    return entries, stale


def stored_glosses(packed: bytes | memoryview | None) -> dict[tuple[str, str], str]:
    """Those that a compiled grammar keeps, by lemma and the name of its paradigm."""
    try:
        rows = json.loads(zlib.decompressobj().decompress(packed, MAX_TABLE_BYTES)) if packed else []
        return {(str(lemma), str(paradigm)): str(gloss) for lemma, paradigm, gloss in rows}
    except (zlib.error, ValueError, TypeError, RecursionError):
        raise MorphError("the grammar's glosses are damaged; build it again") from None


def format_acquired(entries: Iterable[AcquiredEntry], case: LetterCase | None = None) -> bytes:
    """The table, with names in the capitals of their language."""
    return format_table(acquired_rows(list(entries), case or LetterCase()))


def acquired_rows(entries: Sequence[AcquiredEntry], case: LetterCase) -> list[list[str]]:
    """With the header. The last two columns are there only if a dictionary was."""
    width = len(COLUMNS) - 2 * (not any(entry.listed or entry.gloss for entry in entries))
    rows = [
        [
            case.capitalized(entry.lemma) if entry.paradigm.capital else entry.lemma,
            entry.paradigm.name,
            " ".join(entry.marks),
            _short(entry.weight),
            "; ".join(f"{form} {_short(tokens)}" for form, tokens in entry.forms.items()),
            _short(entry.listed) if entry.listed else "",
            entry.gloss,
        ][:width]
        for entry in entries
    ]
    return [COLUMNS[:width], *rows]


def _form_and_tokens(text: str) -> tuple[str, float]:
    form, _, tokens = text.partition(" ")
    return form, parse_weight(tokens.strip())


def _short(number: float) -> str:
    return str(round(number)) if number >= 10 else f"{number:.2g}"
