"""The table that maps an analyzer's symbols to Universal Dependencies.

    symbols          lemma     tag
    <vblex>                    VERB
    <vblex> <pp>               ADJ VerbForm=Part
    <prn>            który     DET PronType=Int/Rel

An analysis gets the tags of all rows whose symbols it has. Where two disagree, a row with a lemma wins, then
one with more symbols, and then the later one.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import NamedTuple

from morphfst.errors import MorphError, unknown
from morphfst.grammar.notation import MAX_EXPANSION, UNIVERSAL_FEATURES, Features, Inventory, make_tag
from morphfst.grammar.tables import Mistakes, Table, read_table, split_list
from morphfst.tags import PARTS_OF_SPEECH, Tag

KNOWN_SYMBOLS = os.path.join(os.path.dirname(__file__), "symbols.tsv")
NOTHING = ("none", "-", "–", "—", "0", "_")
FORGET, STOP = "forget", "stop"  # in place of a tag: the symbols before this one do not count, or those after
JOINTS = "+#"  # single characters that are symbols where they follow a tag
SIGNS = "+<>[]"  # a table may leave these out
FEATURE = re.compile(r"([A-Z][A-Za-z0-9]*(?:\[[a-z0-9]+\])?) *= *([A-Z0-9][A-Za-z0-9,/]*)")
OWN_SYMBOL = re.compile(rf"(?:\+(?:{'|'.join(PARTS_OF_SPEECH)}|{FEATURE.pattern}))+")


class Rule(NamedTuple):
    symbols: tuple[frozenset[str], ...]  # it needs one of each
    lemmas: frozenset[str]
    choices: list[Features]


class SymbolMap:
    """A table, checked and matched with the `symbols` that one analyzer has."""

    def __init__(self, table: Table, symbols: Counter[str]) -> None:
        self.symbols = symbols
        self.features = _declared_features(table)  # beyond the universal ones
        self.inventory = Inventory(self.features)
        self.rules: list[Rule] = []
        self.actions: dict[str, str] = {}
        mapped: set[str] = set()
        mistakes = Mistakes()
        for row in table.rows("symbols", "tag"):
            needs, cell = tuple(map(self._matching, row.get("symbols").split())), row.get("tag")
            lemmas = frozenset(split_list(row.get("lemma")))
            with mistakes.at(row.place("tag")):
                if cell and not (needs or lemmas):
                    raise MorphError("this row needs symbols or a lemma")
                if cell.lower() in (FORGET, STOP):
                    if len(needs) != 1 or lemmas:
                        raise MorphError(f"'{cell}' is for a row with one symbol and no lemma")
                    self.actions |= dict.fromkeys(needs[0], cell.lower())
                elif cell and cell.lower() not in NOTHING:
                    choices = [tag for part in split_list(cell) for tag in self.inventory.expand(part)]
                    self.rules += [Rule(needs, lemmas, choices)] if all(needs) and choices else []
                mapped.update(*needs if cell else ())
        mistakes.raise_if_any()
        self.rules.sort(key=lambda rule: (bool(rule.lemmas), len(rule.symbols)))
        self.unmapped = [(symbol, count) for symbol, count in symbols.most_common() if symbol not in mapped]
        self.meaningful = {symbol for rule in self.rules for need in rule.symbols for symbol in need}
        self.lemmas = {lemma for rule in self.rules for lemma in rule.lemmas}
        self._rules_of: dict[str, list[int]] = defaultdict(list)
        for number, rule in enumerate(self.rules):
            for symbol in rule.symbols[0] if rule.symbols else [""]:
                self._rules_of[symbol].append(number)

    def tags(self, symbols: frozenset[str], lemma: str | None) -> list[Tag]:
        """Of an analysis. With no part of speech, it is an X."""
        found: list[Features] = [{"POS": "X"}]
        for number in sorted({number for symbol in ("", *symbols) for number in self._rules_of[symbol]}):
            rule = self.rules[number]
            if (not rule.lemmas or lemma in rule.lemmas) and not any(map(symbols.isdisjoint, rule.symbols)):
                found = [{**features, **choice} for features in found for choice in rule.choices]
                if len(found) > MAX_EXPANSION:
                    raise MorphError(f"{' '.join(sorted(symbols))} stands for more than {MAX_EXPANSION} tags")
        return sorted(set(map(make_tag, found)))

    def _matching(self, written: str) -> frozenset[str]:
        """`n` stands for `<n>`, and `+Sem/*` for all that begin so."""
        if written in self.symbols or (len(written) == 1 and written in JOINTS):
            return frozenset([written])
        pattern = written.replace("[", "[[]")
        return frozenset(
            symbol
            for symbol in self.symbols
            if symbol.strip(SIGNS) == written or ("*" in written and fnmatchcase(symbol, pattern))
        )


def draft_table(symbols: Counter[str]) -> list[list[str]]:
    """The rows that are known for these symbols, and then a blank one for each of the others."""
    known = read_table(KNOWN_SYMBOLS)
    matcher = SymbolMap(Table(known.name, []), symbols)
    uses_brackets = any(symbol.startswith("<") for symbol in symbols)
    rows = [["symbols", "lemma", "tag", "note"]]
    for row in known.rows("symbols", "tag"):
        written = row.get("symbols")
        is_other_joint = written in JOINTS and (written == "+") != uses_brackets
        if all(map(matcher._matching, written.split())) and not is_other_joint:
            rows.append([written, "", row.get("tag"), row.get("note")])
    unknown_symbols = SymbolMap(Table(known.name, rows), symbols).unmapped
    own = sorted(symbol for symbol, _ in unknown_symbols if OWN_SYMBOL.fullmatch(symbol))
    rows += [[symbol, "", symbol.replace("+", " ").strip(), ""] for symbol in own]
    _add_governed_cases(rows)
    return rows + [
        [symbol, "", "", f"on {count:,} arcs"]
        for symbol, count in unknown_symbols
        if not OWN_SYMBOL.fullmatch(symbol)
    ]


def _add_governed_cases(rows: list[list[str]]) -> None:
    """An adposition may govern any of the language's cases, until raw text shows which."""
    cases = sorted({value for row in rows for name, value in _features_in(row[2]) if name == "Case"})
    for row in rows:
        if len(cases) > 1 and row[2].startswith("ADP") and "Case=" not in row[2]:
            row[2:] = (
                f"{row[2]} (Case={'/'.join(cases)})",
                "the cases that it may govern; they are not printed",
            )


def _declared_features(table: Table) -> dict[str, list[str]]:
    """The table declares a feature by using it. A near miss of a universal one is a slip."""
    declared: dict[str, set[str]] = defaultdict(set)
    universal = {name.lower(): name for name in UNIVERSAL_FEATURES}
    mistakes = Mistakes()
    for row in table.rows("symbols", "tag"):
        for name, value in _features_in(row.get("tag")):
            values = UNIVERSAL_FEATURES.get(universal.get(name.lower(), ""), "").split()
            is_spelled_out = f"{name}=" in row.get("symbols")
            if name.lower() in universal:
                if value not in values and (is_spelled_out or not _is_near(value, values)):
                    declared[universal[name.lower()]].add(value)
            elif not is_spelled_out and "[" not in name and _is_near(name, UNIVERSAL_FEATURES):
                mistakes.add(row.place("tag"), unknown("feature", name, UNIVERSAL_FEATURES))
            else:
                declared[name].add(value)
    mistakes.raise_if_any()
    return {name: sorted(values) for name, values in declared.items()}


def _features_in(cell: str) -> Iterator[tuple[str, str]]:
    for name, values in FEATURE.findall(cell):
        yield from ((name, value) for value in re.split("[,/]", values) if value and value.lower() != "none")


def _is_near(word: str, known: Iterable[str]) -> bool:
    return bool(get_close_matches(word.lower(), [each.lower() for each in known], 1, 0.75))
