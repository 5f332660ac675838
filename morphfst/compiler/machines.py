"""Small tools over pynini. Machines are built arc by arc from code points, so no character needs escaping."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import pynini
import pywrapfst
from numpy.typing import NDArray
from pynini import Arc, Fst

from morphfst.analysis.marks import CUT

FIRST_LABEL = 0x110000  # past the characters. The labels along a path add up to the number of its reading
ACCEPT = -1  # as the target of an arc
STORED_STATE = np.dtype([("cost", "f4"), ("first_arc", "i4"), ("arcs", "i4"), ("empty_labels", "2i4")])
STORED_ARC = np.dtype([("input", "i4"), ("output", "i4"), ("cost", "f4"), ("target", "i4")])

Labels = tuple[int, ...]
Numbers = NDArray[np.int64]
Step = tuple[
    Labels, Labels, float, Hashable
]  # what it reads, writes and weighs; its target, or None to accept


class Arcs(NamedTuple):
    """An input or output of 0 is empty. State 0 is the start, and every path ends with an arc to ACCEPT."""

    sources: Numbers
    inputs: Numbers
    outputs: Numbers
    targets: Numbers
    weights: NDArray[np.float64]

    def where(self, kept: NDArray[np.bool_]) -> "Arcs":
        return Arcs._make(column[kept] for column in self)

    def inverted(self) -> "Arcs":
        """From lemmas to forms. Labels stay on the output side, and morphemes are read after the lemma."""
        is_label = self.outputs >= FIRST_LABEL
        # An arc cannot write both a letter and a label, so a new state goes between the two.
        both = np.flatnonzero(is_label & (self.inputs > 0) & (self.inputs < FIRST_LABEL))
        between = self.sources.max(initial=0) + 1 + np.arange(len(both))
        targets = self.targets.copy()
        targets[both] = between
        turned = Arcs(
            self.sources,
            np.where(self.outputs >= CUT, 0, self.outputs),
            np.where(is_label, self.outputs, self.inputs),
            targets,
            self.weights,
        )
        letters = Arcs(
            between, np.zeros_like(both), self.inputs[both], self.targets[both], np.ones(len(both))
        )
        return Arcs._make(np.concatenate(columns) for columns in zip(turned, letters, strict=True))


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
    """A machine that reads the first string of any pair and writes the second."""
    builder = Builder()
    for reads, writes in pairs:
        builder.fst.set_final(builder.path(builder.start, reads, writes))
    return builder.fst


def acceptor(strings: Iterable[str]) -> Fst:
    """A machine that reads any of the strings and writes it unchanged."""
    return mapping((string, string) for string in strings)


def copying(labels: Iterable[int]) -> Fst:
    """Reads and writes any number of these labels."""
    builder = Builder()
    for label in labels:
        builder.arc(builder.start, label, label, builder.start)
    return builder.fst.set_final(builder.start)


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
        source = states[place]
        for reads, writes, weight, target in steps(place):
            if (last := states.get(target)) is None:
                last = states[target] = builder.state()
                waiting.append(target)
            state = source
            while len(reads) > 1 or len(writes) > 1:
                builder.arc(
                    state, reads[0] if reads else 0, writes[0] if writes else 0, state := builder.state()
                )
                reads, writes = reads[1:], writes[1:]
            builder.arc(state, reads[0] if reads else 0, writes[0] if writes else 0, last, weight)
    return builder.fst.connect()


def by_source(arcs: Arcs) -> dict[int, list[tuple[int, int, int, float]]]:
    """The input, output, target and weight of each state's arcs."""
    leaving: dict[int, list[tuple[int, int, int, float]]] = {}
    for source, reads, writes, target, weight in zip(*(column.tolist() for column in arcs), strict=True):
        leaving.setdefault(source, []).append((reads, writes, target, weight))
    return leaving


def machine_of(arcs: NDArray[Any], sources: NDArray[Any], start: int, final: int) -> Fst:
    """From STORED_ARCs in the order of their sources, without a call for each."""
    states = np.zeros(max(sources.max(initial=start), final) + 1, STORED_STATE)
    states["cost"], states["arcs"] = np.inf, np.bincount(sources, minlength=len(states))
    states["cost"][final], states["first_arc"] = 0, np.cumsum(states["arcs"]) - states["arcs"]
    for column, side in enumerate(("input", "output")):
        states["empty_labels"][:, column] = np.bincount(sources[arcs[side] == 0], minlength=len(states))
    # The header ends in the properties, of which only "expanded" is known, the start, and the two counts.
    header = pywrapfst.convert(Fst(), "const").write_to_string()[:-32]
    header += np.array([pynini.EXPANDED.value, start, len(states), len(arcs)], np.int64).tobytes()
    return Fst.from_pywrapfst(pywrapfst.Fst.read_from_string(header + states.tobytes() + arcs.tobytes()))


def list_arcs(machine: Fst, in_order: bool = True) -> Arcs:
    """A machine's arcs as arrays. With `in_order` and no cycle, each leads to a later state."""
    if in_order and machine.properties(pynini.ACYCLIC, True) & pynini.ACYCLIC:
        machine = machine.copy().topsort()  # which also puts a stem's states side by side, for the cache
    count = machine.num_states()
    arc_count = sum(map(machine.num_arcs, range(count)))
    # A machine of the type `const` is stored as a header and two tables, so no arc need be asked for.
    stored = pywrapfst.convert(machine, "const").write_to_string()
    arcs_start = len(stored) - arc_count * STORED_ARC.itemsize
    arcs = np.frombuffer(stored, STORED_ARC, arc_count, arcs_start)
    states = np.frombuffer(stored, STORED_STATE, count, arcs_start - count * STORED_STATE.itemsize)
    numbers = np.arange(count)
    if count:
        numbers[[0, machine.start()]] = machine.start(), 0
    finals = np.flatnonzero(np.isfinite(states["cost"]))
    nothing = np.zeros_like(finals)
    return Arcs(
        np.append(np.repeat(numbers, states["arcs"]), numbers[finals]),
        np.append(arcs["input"], nothing),
        np.append(arcs["output"], nothing),
        np.append(numbers[arcs["target"]], nothing + ACCEPT),
        np.exp(-np.append(arcs["cost"], states["cost"][finals]).astype(np.float64)),
    )
