"""xpos.tsv: positional tags. `NOUN Gender=Fem Number=Sing Case=Ins` is `NNFS7-----A----`."""

from functools import cache
from typing import NamedTuple

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.grammar.tables import Mistakes, Table, parse_weight, split_list
from morphfst.tags import Tag

MAX_POSITION = 64
UNFILLED = "-"


class Rule(NamedTuple):
    pattern: TagPattern
    lemmas: frozenset[str]
    letters: dict[int, str]  # by position


class PositionalTags:
    """Each position takes its letter from the first row that matches the word and fills that position."""

    def __init__(self, table: Table, inventory: Inventory) -> None:
        self.rules: list[Rule] = []
        mistakes = Mistakes()
        for row in table.rows("tag", "position", "letters"):
            pattern, letters = TagPattern({}), {}
            with mistakes.at(row.place("tag")):
                pattern = TagPattern.parse(row.get("tag"), inventory)
            with mistakes.at(row.place("position")):
                letters = _placed(row.get("position"), row.get("letters"))
            self.rules.append(Rule(pattern, frozenset(split_list(row.get("lemma").lower())), letters))
        mistakes.raise_if_any()
        self.lemmas = {lemma for rule in self.rules for lemma in rule.lemmas}
        self.length = max((position for rule in self.rules for position in rule.letters), default=0)
        self._spelled = cache(self._spell)

    @classmethod
    def of(cls, analyzer: Analyzer | None) -> "PositionalTags":
        table = analyzer and analyzer.table("xpos")
        if not analyzer or not table:
            raise MorphError("--xpos needs a grammar with an xpos.tsv, and this model has none")
        return cls(table, Inventory(analyzer.options.get("features")))

    def __call__(self, tag: Tag, lemma: str) -> str:
        lemma = lemma.lower()
        return self._spelled(tag, lemma if lemma in self.lemmas else "")

    def _spell(self, tag: Tag, lemma: str) -> str:
        letters: dict[int, str] = {}
        for rule in self.rules:
            if (not rule.lemmas or lemma in rule.lemmas) and rule.pattern.matches(tag):
                letters = rule.letters | letters
        return "".join(letters.get(position, UNFILLED) for position in range(1, self.length + 1)) or "_"


def _placed(position: str, letters: str) -> dict[int, str]:
    """Blank letters keep the position unfilled."""
    number = parse_weight(position, 0) if position[:1].isdecimal() else 0  # a spreadsheet may write 2.0
    if number not in range(1, MAX_POSITION + 1):
        raise MorphError(f"'{position}' is not a position; write a number from 1 to {MAX_POSITION}")
    if not letters.isprintable() or " " in letters:
        raise MorphError(f"'{letters}' holds white space, which a tag may not")
    return dict(enumerate(letters or UNFILLED, int(number)))
