"""rules.tsv: ordered rewrite rules."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.alphabet import Alphabet, Pattern
from morphfst.grammar.tables import Mistakes, Row, Table, parse_weight, split_list

COPY = "copy"
MAX_COPIES = 5000  # different strings that one rule may copy


class Copied(NamedTuple):
    """The items of a context that a rule copies."""

    is_on_right: bool
    start: int
    end: int


@dataclass(frozen=True)
class Example:
    before: str  # encoded
    after: str  # spelled
    switches: frozenset[str]


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    changes: tuple[tuple[str, str], ...]
    contexts: tuple[tuple[Pattern, Pattern], ...]
    only_in: frozenset[str]
    except_in: frozenset[str]
    probability: float | None  # None if the rule is obligatory
    examples: tuple[Example, ...]
    row: Row
    copied: tuple[Copied, ...] = ()  # of each context, if that is what the sources become

    def is_on(self, switches: Set[str]) -> bool:
        """`switches` are a word's marks, and the names of its paradigm and of those that this is like."""
        is_asked_for = not self.only_in or not self.only_in.isdisjoint(switches)
        return is_asked_for and self.except_in.isdisjoint(switches)


class KnownMarks:
    """The marks that some rule asks for. Any other would do nothing, so it is a slip."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.names = {name for rule in rules for name in rule.only_in | rule.except_in}

    def parse(self, text: str) -> tuple[str, ...]:
        marks = tuple(sorted(set(split_names(text))))
        for mark in marks:
            if mark not in self.names:
                raise unknown("mark", mark, sorted(self.names))
        return marks


def split_names(text: str) -> list[str]:
    """Marks or paradigms, whose letter case does not count."""
    return [name for name in re.split(r"[\s,;]+", text.lower()) if name]


def read_rules(table: Table, alphabet: Alphabet, mistakes: Mistakes) -> list[Rule]:
    """The rules, in the order in which they apply."""
    return [_read_rule(row, alphabet, mistakes) for row in table.rows("from", "to")]


def _read_rule(row: Row, alphabet: Alphabet, mistakes: Mistakes) -> Rule:
    names = split_names(row.get("only in"))
    only_in = [name for name in names if not name.startswith("!")]
    copies = row.get("to").lower() == COPY and "[" in row.get("context")
    contexts, copied, examples = [], [], []
    for text in split_list(row.get("context")) or ["_"]:
        with mistakes.at(row.place("context")):
            context = _context(re.sub(r"[][]", " ", text) if copies else text, alphabet)
            copied += [_copied(text, context)] if copies else []
            contexts.append(context)
    for text in split_list(row.get("example")):
        with mistakes.at(row.place("example")):
            examples.append(_example(text, only_in[:1], alphabet))
    probability = mistakes.optional(row, "weight", _probability, 1.0)
    return Rule(
        name=row.get("rule") or row.get("name") or f"row {row.number}",
        changes=_changes(row, copies, alphabet, mistakes),
        contexts=tuple(contexts),
        only_in=frozenset(only_in),
        except_in=frozenset(name[1:] for name in names if name.startswith("!")),
        probability=None if probability == 1 else probability,
        examples=tuple(examples),
        row=row,
        copied=tuple(copied),
    )


def _probability(cell: str) -> float:
    probability = parse_weight(cell)
    if not 0 < probability <= 1:
        raise MorphError("the weight of a rule is a probability above 0 and at most 1")
    return probability


def _changes(row: Row, copies: bool, alphabet: Alphabet, mistakes: Mistakes) -> tuple[tuple[str, str], ...]:
    def strings(cell: str) -> list[str]:
        return [string for word in cell.split() for string in alphabet.strings(word)]

    sources = mistakes.required(row, "from", strings)
    targets = [""] if copies else mistakes.required(row, "to", strings)
    if sources is None or targets is None:
        return ()
    if len(targets) == 1:
        targets *= len(sources)
    if len(sources) != len(targets):
        mistakes.add(row.place("to"), f"'from' has {len(sources)} items, but 'to' has {len(targets)}")
        return ()
    return tuple(zip(sources, targets, strict=True))


def _context(text: str, alphabet: Alphabet) -> tuple[Pattern, Pattern]:
    sides = re.split(r"_+(?![^{]*\})", text)
    if len(sides) != 2:
        raise MorphError(f"'{text}' needs exactly one _ for the place of the change")
    return alphabet.pattern(sides[0]), alphabet.pattern(sides[1])


def _copied(text: str, context: tuple[Pattern, Pattern]) -> Copied:
    match = re.fullmatch(r"(?:([^][]*)_+(?![^{]*\}))?([^][]*)\[([^][]+)\][^][]*", text)
    if match:
        start = len(match[2].split())
        copied = Copied(match[1] is not None, start, start + len(match[3].split()))
        items = context[copied.is_on_right][copied.start : copied.end]
    if not match or not items or len(items) != copied.end - copied.start:
        raise MorphError(f"'{text}' needs one pair of square brackets, on one side, around what is copied")
    if any(item.repeat == "*" for item in items) or prod(len(item.strings) for item in items) > MAX_COPIES:
        raise MorphError(f"a rule may copy at most {MAX_COPIES:,} different strings; see also compounds.tsv")
    return copied


def _example(text: str, default_switches: list[str], alphabet: Alphabet) -> Example:
    match = re.fullmatch(r"(\S+?)\s*(?:\[(.*)\])?\s*(?:->|>|→)\s*(\S+)", text)
    if not match:
        raise MorphError(f"'{text}' is not of the form stem+ending > word")
    switches = default_switches if match[2] is None else split_names(match[2])
    return Example(alphabet.encode(match[1]), alphabet.spell(alphabet.encode(match[3])), frozenset(switches))
