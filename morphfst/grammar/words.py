"""words.tsv and shapes.tsv: tokens whose analyses are given outright."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morphfst.analysis.shapes import check_lemma, compile_pattern
from morphfst.errors import MorphError
from morphfst.grammar.alphabet import describe
from morphfst.grammar.notation import Inventory, make_tag
from morphfst.grammar.tables import Mistakes, Row, Table, parse_weight, split_list
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text.spelling import HYPHEN, Spelling


class ListedWord(NamedTuple):
    form: str
    lemma: str
    tag: Tag
    weight: float
    gloss: str = ""

    @property
    def has_full_stop(self) -> bool:
        return self.form.endswith(".") and any(map(str.isalpha, self.form))


class Shape(NamedTuple):
    pattern: str
    lemma: str
    tag: Tag
    weight: float


def read_words(
    table: Table, spelling: Spelling, inventory: Inventory, mistakes: Mistakes
) -> Iterator[ListedWord]:
    for row in table.rows("form", "tag"):
        forms: list[str] = []
        lemma = ""
        with mistakes.at(row.place("form")):
            forms = [
                checked_word(form, spelling) for form in split_list(row.require("form")) or [row.get("form")]
            ]
        with mistakes.at(row.place("lemma")):
            lemma = checked_word(row.get("lemma"), spelling)
        for tag, weight in _weighted_tags(row, inventory, mistakes):
            yield from (ListedWord(form, lemma or form, tag, weight, row.get("gloss")) for form in forms)


def read_shapes(table: Table, inventory: Inventory, mistakes: Mistakes) -> Iterator[Shape]:
    for row in table.rows("pattern", "tag"):
        with mistakes.at(row.place("pattern")):
            pattern = compile_pattern(row.get("pattern"))
            with mistakes.at(row.place("lemma")):
                check_lemma(pattern, row.get("lemma"))
        for tag, weight in _weighted_tags(row, inventory, mistakes):
            yield Shape(row.get("pattern"), row.get("lemma"), tag, weight)


def checked_word(word: str, spelling: Spelling) -> str:
    """A listed form or lemma may hold any visible characters, but not a stray letter of another script."""
    if len(word) > MAX_WORD_LENGTH:
        raise MorphError(f"a word may have at most {MAX_WORD_LENGTH} characters")
    if control := re.search(r"[\x00-\x1f\ue000-\uf8ff\U00040000-\U0010ffff]", word):
        raise MorphError(f"{describe(control[0])} cannot stand in a word")
    for part in word.split(HYPHEN):
        if stray := spelling.stray_letter(part):
            raise MorphError(f"{describe(stray)} in '{word}' is not in the alphabet")
    return spelling.clean(word)


def _weighted_tags(row: Row, inventory: Inventory, mistakes: Mistakes) -> list[tuple[Tag, float]]:
    weight, governed = 1.0, inventory.expand("")
    with mistakes.at(row.place("weight")):
        weight = parse_weight(row.get("weight"))
    if row.get("governs"):
        with mistakes.at(row.place("governs")):
            governed = inventory.expand(f"(Case={row.get('governs')})")
    with mistakes.at(row.place("tag")):
        tags = [
            make_tag({**case, **tag}) for tag in inventory.expand(row.require("tag")) for case in governed
        ]
        return [(tag, weight) for tag in tags if weight]
    return []
