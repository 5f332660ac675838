"""Small tools over pynini. Machines are built arc by arc from code points, so no character needs escaping."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
import pynini
from pynini import Arc, Fst

from morphfst.analysis.flatten import Arcs
from morphfst.analysis.layout import ACCEPT

Labels = tuple[int, ...]
Step = tuple[int, Labels, float, Hashable]  # what it reads, writes and weighs; its target, or None to accept


class Builder:
    """A machine that grows as a tree: paths from a state share the arcs that they begin with."""

    def __init__(self) -> None:
        self.fst = Fst()
        self.start: int = self.fst.add_state()
        self.fst.set_start(self.start)
        self._one = pynini.Weight.one("tropical")
        self._children: dict[tuple[int, str, str], int] = {}

    def state(self, *, final: bool = False) -> int:
        state: int = self.fst.add_state()
        if final:
            self.fst.set_final(state)
        return state

    def arc(self, source: int, reads: int, writes: int, target: int, weight: float = 1.0) -> None:
        self.fst.add_arc(source, Arc(reads, writes, self._one if weight == 1 else -math.log(weight), target))

    def path(self, state: int, reads: str, writes: str) -> int:
        """The state that is reached by reading one string and writing another."""
        for read, written in zip_longest(reads, writes, fillvalue="\0"):
            child = self._children.get((state, read, written))
            if child is None:
                child = self._children[state, read, written] = self.fst.add_state()
                self.fst.add_arc(state, Arc(ord(read), ord(written), self._one, child))
            state = child
        return state

    def copy(self, source: int, strings: Iterable[str], target: int) -> None:
        """Paths that read and write any one of the strings."""
        for string in strings:
            self.arc(self.path(source, string[:-1], string[:-1]), ord(string[-1]), ord(string[-1]), target)


def mapping(pairs: Iterable[tuple[str, str]]) -> Fst:
    builder = Builder()
    for reads, writes in pairs:
        builder.fst.set_final(builder.path(builder.start, reads, writes))
    return builder.fst


def acceptor(strings: Iterable[str]) -> Fst:
    return mapping((string, string) for string in strings)


def weighted(weight: float) -> Fst:
    """The empty string, with a weight."""
    return pynini.accep("", weight=-math.log(weight))


def union(machines: Iterable[Fst]) -> Fst:
    """Of any number of machines, even none."""
    result = Fst()
    result.set_start(result.add_state())
    return result.union(*machines)


def minimized(machine: Fst) -> Fst:
    """Takes each arc's labels and weight as one symbol, which is safe for any machine and moves no weight."""
    encoder = pynini.EncodeMapper(machine.arc_type(), encode_labels=True, encode_weights=True)
    return pynini.determinize(machine.rmepsilon().encode(encoder)).minimize().decode(encoder)


def paths(machine: Fst) -> Iterator[tuple[str, str, float]]:
    """The input, output and cost of each path through a machine with no cycles."""
    for reads, writes, cost in machine.paths(input_token_type="utf8", output_token_type="utf8").items():
        yield reads, writes, float(cost)


def unfold(start: Hashable, steps: Callable[[Any], Iterable[Step]]) -> Fst:
    """A state for each place that can be reached."""
    builder = Builder()
    states: dict[Hashable, int] = {start: builder.start, None: builder.state(final=True)}
    waiting = [start]
    while waiting:
        place = waiting.pop()
        for reads, writes, weight, target in steps(place):
            if target not in states:
                states[target] = builder.state()
                waiting.append(target)
            state = states[place]
            for label in writes[:-1]:
                builder.arc(state, reads, label, state := builder.state())
                reads = 0
            builder.arc(state, reads, writes[-1] if writes else 0, states[target], weight)
    return builder.fst.connect()


def by_source(arcs: Arcs) -> dict[int, list[tuple[int, int, int, float]]]:
    """The input, output, target and weight of each state's arcs."""
    leaving: dict[int, list[tuple[int, int, int, float]]] = {}
    for source, reads, writes, target, weight in zip(*(column.tolist() for column in arcs), strict=True):
        leaving.setdefault(source, []).append((reads, writes, target, weight))
    return leaving


def list_arcs(machine: Fst) -> Arcs:
    machine = machine.copy()
    if machine.properties(pynini.ACYCLIC, True) & pynini.ACYCLIC:
        machine.topsort()  # which also puts the states of a stem side by side, for the processor's cache
    accept = machine.add_state()
    zero = pynini.Weight.zero("tropical")
    for state in range(accept):
        if (weight := machine.final(state)) != zero:
            machine.add_arc(state, Arc(0, 0, weight, accept))
    # Printing and parsing is many times faster than asking for each arc. The start state is printed first.
    rows = (line.split("\t") for line in machine.print(show_weight_one=True).splitlines())
    table = np.array([row for row in rows if len(row) == 5], np.float64).reshape(-1, 5)
    sources, targets, inputs, outputs = table[:, :4].astype(np.int64).T
    numbers = np.append(np.arange(accept), ACCEPT)
    if len(table):
        numbers[[0, sources[0]]] = numbers[[sources[0], 0]]
    return Arcs(numbers[sources], inputs, outputs, numbers[targets], np.exp(-table[:, 4]))
