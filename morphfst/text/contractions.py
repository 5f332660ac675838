"""Tokens that are several words, as contractions.tsv lists them. See docs/tokenizing.md.

The row `~(me|te)(lo|la)`, with the words `~ \\1 \\2` and the change `á > a`, stands for four endings.
`dámelo` has one of them. That leaves the host `dá`, which changes to `da`, and the analyzer confirms a verb.
"""

import re
from collections.abc import Callable, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.grammar.tables import Mistakes, Row, Table, split_list
from morphfst.tags import Tag
from morphfst.text.conventions import KNOWN_SOURCES, LISTED_SOURCES, Dictionary, search_key

HOST = "~"
MAX_FORMS_IN_ROW = 5000

Change = list[tuple[str, str]]  # what is replaced and by what; `#` is the end of the host


class Neighbours(NamedTuple):
    words: frozenset[str] = frozenset()
    tags: tuple[TagPattern, ...] = ()


class Conditions(NamedTuple):
    """What a row asks of a token."""

    host: tuple[TagPattern, ...]
    changes: list[Change]
    as_written: bool
    guess_from: int | None
    unless_after: Neighbours
    unless_before: Neighbours
    is_ambiguous: bool


class Contraction(NamedTuple):
    words: tuple[str, ...]
    conditions: Conditions


class Contractions:
    def __init__(self, dictionary: Dictionary, best_tag: Callable[[str], Tag | None]) -> None:
        self.dictionary = dictionary
        self.best_tag = best_tag
        table, mistakes = dictionary.table("contractions"), Mistakes()
        self.by_form = read_contractions(table, mistakes) if table else {}
        mistakes.raise_if_any()
        self.lengths = sorted({len(form) - 1 for form in self.by_form if form[0] == HOST}, reverse=True)

    def find(self, token: str) -> Contraction | None:
        """The words that a token is, unless its neighbours forbid it."""
        key = search_key(token)
        if key in self.by_form and key[0] != HOST:
            words, conditions = self.by_form[key][0]
            return Contraction(_with_capitals_of(token, words), conditions)
        for length in self.lengths:
            for words, conditions in self.by_form.get(HOST + key[-length:], ()) if length < len(key) else ():
                if confirmed := self._with_host(token, key[:-length], words, conditions):
                    return Contraction(_with_capitals_of(token, confirmed), conditions)
        return None

    def fits(self, conditions: Conditions, before: str, after: str) -> bool:
        return not (
            self._is_among(before, conditions.unless_after) or self._is_among(after, conditions.unless_before)
        )

    def _is_among(self, word: str, neighbours: Neighbours) -> bool:
        if search_key(word) in neighbours.words:
            return True
        return bool(word and neighbours.tags) and _matches(self.best_tag(word), neighbours.tags)

    def _with_host(
        self, token: str, written: str, words: tuple[str, ...], conditions: Conditions
    ) -> tuple[str, ...] | None:
        host_word = next(word for word in words if HOST in word)
        for change in conditions.changes:
            host = _changed(written, change)
            if host and self._confirms(token, host_word.replace(HOST, host), conditions):
                return tuple(word.replace(HOST, written if conditions.as_written else host) for word in words)
        return None

    def _confirms(self, token: str, host: str, conditions: Conditions) -> bool:
        readings = self.dictionary.analyze(host) if conditions.host else ()
        sources = {reading.source for reading in readings if _matches(reading.tag, conditions.host)}
        may_be_guessed = conditions.guess_from is not None and len(host) >= conditions.guess_from
        may_be_guessed = may_be_guessed and not token[0].isupper()  # that is more likely a name
        if conditions.host and not (sources if may_be_guessed else sources.intersection(KNOWN_SOURCES)):
            return False
        if not self.dictionary.frequency(token):
            return True
        is_listed = any(reading.source in LISTED_SOURCES for reading in self.dictionary.analyze(token))
        return not is_listed and not sources.isdisjoint(LISTED_SOURCES)


def read_contractions(
    table: Table, mistakes: Mistakes, inventory: Inventory | None = None
) -> dict[str, list[Contraction]]:
    """The rows for each form or ending, with their brackets spelled out. An `inventory` checks the tags."""
    by_form: dict[str, list[Contraction]] = {}
    with mistakes.at(table.name):
        for row in table.rows("form", "words"):
            conditions = _read_conditions(row, mistakes, inventory)
            with mistakes.at(row.place("form")):
                forms = list(_spell_out(search_key(row.require("form"))))
                with mistakes.at(row.place("words")):
                    template = _read_words(row, len(forms[0][1]))
                    for form, choices in forms:
                        words = tuple(template.format(*choices).split())
                        by_form.setdefault(form, []).append(Contraction(words, conditions))
    return by_form


def _spell_out(form: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each form that the brackets allow, with what was chosen in each."""
    parts = [part.split("|") for part in re.split(r"\(([^()]*)\)", form)]
    if re.search(r"[()|]", re.sub(r"\([^()]*\)", "", form)):
        raise MorphError("write alternatives as (a|b), with no brackets inside")
    if re.search(rf"\s|.{HOST}", form):
        raise MorphError(f"a form has no spaces, and '{HOST}' can only begin it")
    if prod(map(len, parts)) > MAX_FORMS_IN_ROW:
        raise MorphError(f"a row may stand for at most {MAX_FORMS_IN_ROW:,} forms")
    for chosen in product(*parts):
        if "".join(chosen) in ("", HOST):
            raise MorphError("the form needs at least one letter")
        yield "".join(chosen), chosen[1::2]


def _read_words(row: Row, brackets: int) -> str:
    """The words as a format string, with a field for each bracket."""
    words = search_key(row.require("words"))
    if len(words.split()) < 2:
        raise MorphError("a contraction is two or more words, separated by spaces")
    if words.count(HOST) != row.get("form").count(HOST):
        raise MorphError(f"'{HOST}' must stand once in both the form and its words, or in neither")
    for number in re.findall(r"\\(\d?)", words):
        if not number or not 1 <= int(number) <= brackets:
            raise MorphError(f"'\\{number}' names no bracket of the form")
    words = words.replace("{", "{{").replace("}", "}}")
    return re.sub(r"\\(\d)", lambda match: f"{{{int(match[1]) - 1}}}", words)


def _read_conditions(row: Row, mistakes: Mistakes, inventory: Inventory | None) -> Conditions:
    host: tuple[TagPattern, ...] = ()
    changes: list[Change] = [[]]
    with mistakes.at(row.place("host")):
        host = tuple(TagPattern.parse(item, inventory) for item in split_list(row.get("host")))
    with mistakes.at(row.place("change")):
        changes = [_read_change(item) for item in split_list(row.get("change"))] or changes
    as_written, guess_from = row.get("as written").lower(), row.get("guess from")
    if as_written not in ("yes", "no", ""):
        mistakes.add(row.place("as written"), "write 'yes' or leave the cell blank")
    if guess_from and not guess_from.isdecimal():
        mistakes.add(row.place("guess from"), f"'{guess_from}' is not a number of letters")
    for column in ("host", "change", "guess from"):
        if row.get(column) and HOST not in row.get("form"):
            mistakes.add(row.place(column), f"only a form with '{HOST}' has a host")
    after, before = (
        _read_neighbours(row, column, mistakes, inventory) for column in ("unless after", "unless before")
    )
    letters = int(guess_from) if guess_from.isdecimal() else None
    return Conditions(host, changes, as_written == "yes", letters, after, before, any((*after, *before)))


def _read_change(item: str) -> Change:
    if item.lower() == "none":
        return []
    change = []
    for step in search_key(item).split(","):
        match = re.fullmatch(r"\s*([^\s>#]+#?)\s*>\s*([^\s>#]+)\s*", step)
        if not match:
            raise MorphError(f"'{step.strip()}' is not a change such as 'á > a'")
        change.append((match[1], "" if match[2] == "0" else match[2]))
    return change


def _read_neighbours(row: Row, column: str, mistakes: Mistakes, inventory: Inventory | None) -> Neighbours:
    items = split_list(row.get(column))
    tags = [item for item in items if re.match(r"[A-Z]{3}|\w+=", item)]
    with mistakes.at(row.place(column)):
        words = frozenset(search_key(item) for item in items if item not in tags)
        return Neighbours(words, tuple(TagPattern.parse(item, inventory) for item in tags))
    return Neighbours()


def _changed(host: str, change: Change) -> str | None:
    host += "#"
    for old, new in change:
        before, found, after = host.rpartition(old)
        if not found:
            return None
        host = before + new + (after or "#")
    return host[:-1]


def _matches(tag: Tag | None, patterns: tuple[TagPattern, ...]) -> bool:
    return tag is not None and any(pattern.matches(tag) for pattern in patterns)


def _with_capitals_of(token: str, words: tuple[str, ...]) -> tuple[str, ...]:
    if token.isupper() and len(search_key(token)) > 1:
        return tuple(word.upper() for word in words)
    return (words[0].capitalize(), *words[1:]) if token[0].isupper() else words
