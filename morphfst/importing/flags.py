"""Flag diacritics, such as `@P.Case.Gen@`: a memory along a path (Beesley and Karttunen 2003, chapter 7)."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from morphfst.importing.att import FLAG

Memory = frozenset[tuple[str, str, bool]]  # features with their values, and whether each is set positively


class Flag(NamedTuple):
    operation: str
    feature: str
    value: str

    @classmethod
    def parse(cls, symbol: str) -> "Flag | None":
        if not (match := FLAG.fullmatch(symbol)):
            return None
        return cls(*(match.groups("")[:3] if match[1] else match.groups("")[3:]))

    def apply(self, memory: Memory) -> Memory | None:
        """The memory after this flag, or None if the path ends here."""
        value, is_positive = next((item[1:] for item in memory if item[0] == self.feature), ("", True))
        if self.operation == "R":
            return memory if (is_positive and value == self.value if self.value else value) else None
        is_compatible = bool(value) and (value == self.value) == is_positive
        if self.operation == "D":
            return None if (is_compatible if self.value else value) else memory
        if self.operation == "U" and value and not is_compatible:
            return None
        rest = frozenset(item for item in memory if item[0] != self.feature)
        return rest if self.operation == "C" else rest | {(self.feature, self.value, self.operation != "N")}


def tested_ahead(arcs: Iterable[tuple[int, int, Flag | None]]) -> dict[int, set[str]]:
    """For each state, the features whose values may still matter. The rest can be forgotten there."""
    entering = defaultdict(list)
    waiting = []
    for source, target, flag in arcs:
        entering[target].append((source, flag))
        if flag and flag.operation in "RDU":
            waiting.append((source, flag.feature))
    tested: dict[int, set[str]] = defaultdict(set)
    while waiting:
        state, feature = waiting.pop()
        if feature not in tested[state]:
            tested[state].add(feature)
            waiting += [
                (source, feature) for source, flag in entering[state] if not flag or flag.feature != feature
            ]
    return tested
