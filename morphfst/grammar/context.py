"""Reading context.tsv: rules that prefer or avoid a reading by what stands near it. See docs/context.md.

`"yo" PRON|ADV* _` is a context of two items. Each has a description, which is a choice of alternatives,
and an alternative is some tests that one reading must pass together.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.notation import NONE, Inventory
from morphfst.grammar.tables import Mistakes, Row, Table, parse_weight

DEFAULT_WEIGHT = 10.0
MAX_RULES = 5000
MAX_ALTERNATIVES = 500  # of one description
MAX_NESTING = 20  # of brackets

# What a test can look at, beside `POS` and the features. No feature can have these names.
FORM, LEMMA, CAPITAL, EDGE = '"form"', "<lemma>", "(capital)", "#"
YES = frozenset(["yes"])

_QUOTES = '"“”„'
_FEATURE = r"\w+(?:\[\w+\])?"
_SYMBOL = re.compile(
    rf"""(?: [{_QUOTES}]\S+?[{_QUOTES}] | <\S+?> ) (?=[\s|\]*?;+]|$)
       | {_FEATURE} \s*=\s* (?: @{_FEATURE} | [\w,]+ (?:/[\w,]+)* )
       | [^\W_]\w* (?:/\w+)*
       | \S""",
    re.VERBOSE,
)
_MARKED_WORD = re.compile(r"\[([^\s\[\]]+?)(?::\s*((?:[^\[\]]|\[(?:[^\[\]]|\[\w+\])*\])+))?\]")


class Test(NamedTuple):
    attribute: str
    values: frozenset[str]
    negated: bool = False


class Agreement(NamedTuple):
    """Compares a neighbour's `feature` with the `own` feature of the reading in question."""

    feature: str
    own: str
    negated: bool = False


Alternative = frozenset[Test | Agreement]
Description = tuple[Alternative, ...]

ANY: Description = (frozenset(),)


class Item(NamedTuple):
    description: Description
    negated: bool = False
    possible: bool = False  # `~`: one such reading is enough
    repeat: str = ""  # `?` or `*`


JOINT = Item((), repeat="+")


class Context(NamedTuple):
    """Both sides are read away from the word."""

    left: tuple[Item, ...] = ()
    right: tuple[Item, ...] = ()


class Mark(NamedTuple):
    """A word of an example, and what its best reading must be, if that is given."""

    start: int
    end: int
    expected: Description | None


class Example(NamedTuple):
    text: str
    marks: list[Mark]
    place: str
    applies: bool


class ContextRule(NamedTuple):
    name: str
    row: int
    prefer: Description
    avoid: Description
    word: tuple[Item, ...]
    contexts: tuple[Context, ...]
    unless: tuple[Context, ...]
    weight: float
    examples: list[Example]


def read_context_rules(
    table: Table, inventory: Inventory, mistakes: Mistakes, examples: bool = True
) -> list[ContextRule]:
    """The rules of the table, leaving out those with mistakes. Tagging does without their `examples`."""
    parser, rules = Parser(inventory), []
    for row in table.rows("rule"):
        found = Mistakes()
        if row.get("stands for"):
            _read_class(row, parser, found)
        elif any(map(row.get, ("prefer", "avoid", "word", "context", "unless", "weight"))):  # or a heading
            rule = _read_rule(row, parser, found, examples)
            rules += [] if found.found else [rule]
        mistakes.include(found)
    if len(rules) > MAX_RULES:
        raise MorphError(f"{table.name} may have at most {MAX_RULES:,} rules")
    return rules


def _read_class(row: Row, parser: "Parser", mistakes: Mistakes) -> None:
    for column in ("prefer", "avoid", "word", "context", "unless"):
        if row.get(column):
            mistakes.add(row.place(column), "a row with 'stands for' names a class, and cannot be a rule too")
    description = mistakes.optional(row, "stands for", parser.description, ANY)
    mistakes.required(row, "rule", partial(parser.define, description))


def _read_rule(row: Row, parser: "Parser", mistakes: Mistakes, examples: bool) -> ContextRule:
    if not (row.get("prefer") or row.get("avoid")):
        mistakes.add(row.place("prefer"), "say which readings to prefer, or in the column 'avoid' to avoid")
    return ContextRule(
        row.get("rule") or f"row {row.number}",
        row.number,
        mistakes.optional(row, "prefer", parser.target, ()),
        mistakes.optional(row, "avoid", parser.target, ()),
        mistakes.optional(row, "word", parser.own_items, ()),
        mistakes.optional(row, "context", parser.contexts, (Context(),)),
        mistakes.optional(row, "unless", parser.contexts, ()),
        mistakes.optional(row, "weight", _parse_odds, DEFAULT_WEIGHT),
        list(_read_examples(row, parser, mistakes)) if examples else [],
    )


def _parse_odds(text: str) -> float:
    if (weight := parse_weight(text)) <= 1:
        raise MorphError("a weight must be above 1; to make a reading less likely, use the column 'avoid'")
    return weight


def _read_examples(row: Row, parser: "Parser", mistakes: Mistakes) -> Iterable[Example]:
    for column in ("example", "counterexample"):
        if marked := mistakes.optional(row, column, parser.example, None):
            yield Example(*marked, row.place(column), column == "example")


class Parser:
    """Parses cells, and remembers the classes that rows have defined."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.names: dict[str, Description] = {"Any": ANY, "Capital": _only(Test(CAPITAL, YES))}
        self.known: dict[str, Description] = {EDGE: _only(Test(EDGE, YES))}
        self.symbols: list[str] = []  # what is left of the cell, last first

    def define(self, description: Description, name: str) -> None:
        if not re.fullmatch(r"[^\W\d_]\w*", name) or name[0].islower():
            raise MorphError(f"a class is named by one word that begins with a capital, not '{name}'")
        if name in self.names or name in self.inventory.values["POS"]:
            raise MorphError(f"the name {name} is taken")
        self.names[name] = description
        self.known.pop(name, None)

    def description(self, text: str) -> Description:
        """A cell that describes one reading, with or without brackets."""
        return _all_of(map(_plain, self._whole_cell(text)))

    def target(self, text: str) -> Description:
        return _without_agreement(self.description(text))

    def own_items(self, text: str) -> tuple[Item, ...]:
        """What one reading of the word must be, and what any of them may."""
        items = self._whole_cell(text)
        together = [_plain(item) for item in items if not item.possible or item.repeat]
        own = [item for item in items if item.possible] + ([Item(_all_of(together))] if together else [])
        return tuple(item._replace(description=_without_agreement(item.description)) for item in own)

    def contexts(self, text: str) -> tuple[Context, ...]:
        self._open(text)
        contexts = []
        while self.symbols:
            left = self._items(("_", ";"))
            if not self._take("_"):
                raise MorphError("a context needs a _ for the word itself, as in DET _ ADJ")
            contexts.append(Context(tuple(reversed(left)), tuple(self._items(("_", ";")))))
            if self.symbols and not self._take(";"):
                raise MorphError("a context has only one _; separate several contexts with ;")
        return tuple(contexts)

    def example(self, written: str) -> tuple[str, list[Mark]]:
        """The text without its brackets, and the words that they marked."""
        text, marks, copied = "", [], 0
        for match in _MARKED_WORD.finditer(written):
            text += written[copied : match.start()] + match[1]
            marks.append(
                Mark(len(text) - len(match[1]), len(text), self.target(match[2]) if match[2] else None)
            )
            copied = match.end()
        if not marks:
            raise MorphError("put the word to check in brackets, as in: Yo [sabía: Person=1] eso.")
        return text + written[copied:], marks

    def _whole_cell(self, text: str) -> list[Item]:
        """A spreadsheet, and the table reader too, takes the quotation marks off a cell like `"se"`."""
        is_bare_form = not re.search(rf"[\s=|/<\[{_QUOTES}]|^[!~].", text) and not text[0].isupper()
        is_name = text.upper() in self.inventory.values["POS"] and len(text) > 1
        self._open(f'"{text}"' if is_bare_form and not is_name and text not in self.names else text)
        return self._items(())

    def _open(self, text: str) -> None:
        self.symbols = _SYMBOL.findall(text)[::-1]
        self.depth = 0

    def _take(self, *symbols: str) -> str:
        return self.symbols.pop() if self.symbols and self.symbols[-1] in symbols else ""

    def _items(self, ends: tuple[str, ...]) -> list[Item]:
        items = []
        while self.symbols and self.symbols[-1] not in ends:
            items.append(JOINT if self._take("+") else self._item())
        return items

    def _item(self) -> Item:
        negated, possible = bool(self._take("!")), bool(self._take("~"))
        choices = [self._choice()]
        while self._take("|"):
            choices.append(self._choice())
        return Item(_any_of(choices), negated, possible, self._take("*", "?"))

    def _choice(self) -> Description:
        if not self.symbols:
            raise MorphError("the cell ends where a word should be described")
        symbol = self.symbols.pop()
        if symbol != "[":
            if symbol not in self.known:
                self.known[symbol] = self._simple(symbol)
            return self.known[symbol]
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise MorphError(f"brackets may be nested at most {MAX_NESTING} deep")
        items = self._items(("]", "_", ";"))
        if not self._take("]"):
            raise MorphError("a [ is not closed")
        self.depth -= 1
        return _all_of(map(_plain, items))

    def _simple(self, symbol: str) -> Description:
        if symbol[0] in _QUOTES + "<":
            if len(symbol) == 1:
                raise MorphError(f'{symbol} is not closed; a form or a lemma is one word, as in "de" "facto"')
            return _only(Test(LEMMA if symbol[0] == "<" else FORM, frozenset([symbol[1:-1]])))
        if symbol in ("!", "~"):
            raise MorphError(f"{symbol} stands once, before the whole item, as in !~NOUN|ADJ")
        if not symbol[0].isalnum():
            raise MorphError(f'{symbol} is out of place; for the sign itself, write "{symbol}"')
        if symbol in self.names:
            return self.names[symbol]
        name, _, values = (part.strip() for part in symbol.rpartition("="))
        return _only(self._feature(name, values) if name else self._parts_of_speech(values))

    def _parts_of_speech(self, values: str) -> Test | Agreement:
        try:
            return self._feature("POS", values)
        except MorphError as error:
            if "/" in values:
                raise error from None
            mistake = unknown("part of speech or class", values, [*self.inventory.values["POS"], *self.names])
            hint = "" if values[0].isupper() else f' (a form is written "{values}")'
            raise MorphError(f"{mistake}{hint}") from None

    def _feature(self, written: str, values: str) -> Test | Agreement:
        special = values.lower()
        if special not in ("any", "same", "other") and not values.startswith("@"):
            ((name, spelled),) = self.inventory.choices(f"{written}={values}").items()
            return Test(name, frozenset(spelled))
        name = self._feature_name(written)
        if special == "any":
            return Test(name, frozenset([NONE]), negated=True)
        return Agreement(
            name, self._feature_name(values[1:]) if values[0] == "@" else name, special == "other"
        )

    def _feature_name(self, written: str) -> str:
        return "POS" if written.upper() == "POS" else next(iter(self.inventory.choices(f"{written}={NONE}")))


def _only(test: Test | Agreement) -> Description:
    return (frozenset([test]),)


def _plain(item: Item) -> Description:
    if item.possible or item.repeat:
        raise MorphError(f"{item.repeat or '~'} cannot stand inside the description of one reading")
    return _none_of(item.description) if item.negated else item.description


def _without_agreement(description: Description) -> Description:
    if any(isinstance(test, Agreement) for alternative in description for test in alternative):
        raise MorphError("agreement is written on the neighbour, in the column 'context'")
    return description


def _any_of(descriptions: list[Description]) -> Description:
    """Lone tests of one attribute become one test, so that a list of forms is one alternative."""
    if len(descriptions) == 1:
        return descriptions[0]
    lists: dict[str, set[str]] = {}
    others = []
    for alternative in (each for description in descriptions for each in description):
        test = next(iter(alternative)) if len(alternative) == 1 else None
        if isinstance(test, Test) and not test.negated:
            lists.setdefault(test.attribute, set()).update(test.values)
        else:
            others.append(alternative)
    _check_size(len(others))
    return (*(frozenset([Test(name, frozenset(values))]) for name, values in lists.items()), *others)


def _all_of(descriptions: Iterable[Description]) -> Description:
    parts = list(descriptions)
    _check_size(prod(map(len, parts)))
    union: Callable[..., Alternative] = frozenset().union
    return tuple(union(*alternatives) for alternatives in product(*parts))


def _none_of(description: Description) -> Description:
    return _all_of(
        tuple(frozenset([test._replace(negated=not test.negated)]) for test in alternative)
        for alternative in description
    )


def _check_size(alternatives: int) -> None:
    if alternatives > MAX_ALTERNATIVES:
        raise MorphError(f"this stands for more than {MAX_ALTERNATIVES} combinations; divide it among rules")
