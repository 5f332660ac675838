"""Reads AT&T text as HFST, foma and lttoolbox write it.

A line is an arc, `source target input output [weight]`, or a final state, `state [weight]`, with tabs
between. A line `--` begins another section, and the analyzer is the union of them all.
"""

import re
import unicodedata
from collections import Counter
from math import isnan
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.limits import MAX_TABLE_BYTES, MAX_WORD_LENGTH
from morphfst.text import letters
from morphfst.text.files import FilePath, check_size, display_name, read_lines

MAX_ARCS = 5_000_000  # five times the Russian lexicon with all its capitals
MAX_SYMBOLS = 50_000
MAX_SYMBOL_LENGTH = 4 * MAX_WORD_LENGTH  # one symbol may be a whole tag
HIGHEST_COST = 20.0  # costs in the thousands only rank analyses, and as probabilities they would be 0
START, END = 0, 1  # states
EMPTY = ("@0@", "@_EPSILON_SYMBOL_@", "<eps>", "<epsilon>")
ESCAPES = {"@_SPACE_@": " ", "<space>": " ", "@_TAB_@": "\t", "@_COLON_@": ":"}
WILDCARDS = ("@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@")  # any character that the analyzer does not know
FLAG = re.compile(r"@(?:([PNU])\.([^.@]+)\.([^@]+)|([RDC])\.([^.@]+)(?:\.([^@]+))?)@")
RESERVED = re.compile(r"[\x00-\x1f\U00040000-\U0010ffff]")  # no word holds these

Arc = tuple[int, int, str, str, float]  # source, target, what it reads and writes, and its cost


class Foreign(NamedTuple):
    """A transducer that reads words and writes analyses, on the way from START to END."""

    name: str
    arcs: list[Arc]
    tags: Counter[str]  # the symbols that are no part of a lemma, with the number of arcs that write each


def read_att(path: FilePath, encoding: str = "utf-8") -> Foreign:
    """The side that has the tags is taken for the analysis, whichever it is."""
    name = display_name(path)
    arcs, is_from_lttoolbox = _read_arcs(path, encoding)
    written = {arc[2] for arc in arcs} | {arc[3] for arc in arcs}
    if len(written) > MAX_SYMBOLS or max(map(len, written), default=0) > MAX_SYMBOL_LENGTH:
        raise MorphError(
            f"{name}: an analyzer may have {MAX_SYMBOLS:,} symbols of up to {MAX_SYMBOL_LENGTH} characters"
        )
    empty = (*EMPTY, "ε") if is_from_lttoolbox and "@0@" not in written else EMPTY
    symbols = {symbol: "" if symbol in empty else _unescaped(symbol) for symbol in written}
    barred = {old for old, new in symbols.items() if old in WILDCARDS or RESERVED.search(new)}
    arcs = [
        (source, target, symbols[left], symbols[right], cost)
        for source, target, left, right, cost in arcs
        if left not in barred and right not in barred
    ]
    lefts, rights = Counter(arc[2] for arc in arcs), Counter(arc[3] for arc in arcs)
    if _tags(lefts, rights).total() > _tags(rights, lefts).total():
        arcs = [(source, target, right, left, cost) for source, target, left, right, cost in arcs]
        lefts, rights = rights, lefts
    if not (tags := _tags(rights, lefts)):
        raise MorphError(
            f"{name} has no tags: symbols of several characters, such as +N or <n>. "
            "In lexc they are declared under Multichar_Symbols"
        )
    return Foreign(name, arcs, tags)


def _read_arcs(path: FilePath, encoding: str) -> tuple[list[Arc], bool]:
    """Also says whether the lines end in a tab, as only those of `lt-print` do."""
    check_size(path, MAX_TABLE_BYTES)
    arcs: list[Arc] = []
    states: dict[str, int] = {}  # of the present section
    count, ends_in_tab, first = END + 1, False, 0

    def state(field: str) -> int:
        nonlocal count
        if field not in states:
            if not field.isdecimal():
                raise ValueError
            states[field], count = count, count + 1
        return states[field]

    def end_section() -> None:
        if states:
            arcs.append((START, states.get("0", arcs[first][0]), "", "", 0.0))
        states.clear()

    for number, line in enumerate(read_lines(path, encoding), 1):
        if number > MAX_ARCS:
            raise MorphError(f"{display_name(path)}: an analyzer may have at most {MAX_ARCS:,} lines")
        fields = line.rstrip("\t").split("\t") if "\t" in line else line.split()
        try:
            if len(fields) in (4, 5) and fields[2] and fields[3]:
                arcs.append((state(fields[0]), state(fields[1]), fields[2], fields[3], _cost(fields[4:])))
                ends_in_tab = line[-1] == "\t"
            elif fields == ["--"]:
                end_section()
                first = len(arcs)
            elif len(fields) > 2:
                raise ValueError
            elif line.strip():
                arcs.append((state(fields[0].strip()), END, "", "", _cost(fields[1:])))
        except ValueError:
            raise MorphError(
                f"{display_name(path)}, line {number}: this is not AT&T text, where a line is two states and "
                "two symbols, or one final state, and perhaps a weight; hfst-fst2txt, lt-print and foma's "
                "`write att` give such text"
            ) from None
    end_section()
    return arcs, ends_in_tab


def _cost(fields: list[str]) -> float:
    if not fields:
        return 0.0
    cost = float(fields[0].replace(",", "."))
    if isnan(cost):
        raise ValueError
    return max(min(cost, HIGHEST_COST), -HIGHEST_COST)


def _unescaped(symbol: str) -> str:
    for escape, character in ESCAPES.items():
        symbol = symbol.replace(escape, character)
    return unicodedata.normalize("NFC", symbol)


def _tags(side: Counter[str], other: Counter[str]) -> Counter[str]:
    """Several letters, such as `ch`, are a tag only if no word is spelled with them."""
    return Counter(
        {
            symbol: count
            for symbol, count in side.items()
            if len(symbol) > 1
            and not FLAG.fullmatch(symbol)
            and not (symbol in other and letters.is_word(symbol))
        }
    )
