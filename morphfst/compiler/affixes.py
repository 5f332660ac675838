"""A paradigm's machine in three pieces: its prefixes, the part that spells a stem, and its endings.

Prefixes and endings are listed as *runs*: the letters and marks up to the next point where lookup acts.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from morphfst.analysis.marks import CUT, FIRST_MARK, SPELLED
from morphfst.compiler.actions import MOST_MARKS_HELD
from morphfst.compiler.machines import ACCEPT, FIRST_LABEL, Arcs
from morphfst.compiler.walking import Walker

States = tuple[int, ...]
Run = tuple[str, int, float, States]  # its text, label and weight, and its targets; none if it ends the word


def walker(arcs: Arcs) -> Walker:
    """Reads the machine's outputs, and writes its inputs."""
    reads = np.where(arcs.outputs == CUT, -1, arcs.outputs)
    order = np.lexsort((reads, arcs.sources))
    bounds = np.searchsorted(arcs.sources[order], np.arange(arcs.sources.max(initial=0) + 2))
    return Walker(bounds, reads[order], arcs.inputs[order], arcs.targets[order], arcs.weights[order])


class Affixes:
    """A *port* is a state where a stem may begin. Among the places before the stem, ~s is s as a port."""

    def __init__(self, arcs: Arcs) -> None:
        """`arcs` are those of `Inflector.forms`."""
        self.stems = walker(arcs)
        is_mark = (arcs.outputs >= FIRST_MARK) & (arcs.outputs <= CUT)
        is_stem = (arcs.outputs > 0) & (arcs.outputs < FIRST_LABEL) & ~is_mark
        self._before_letters = set(arcs.sources[is_stem].tolist())
        self._leaving = defaultdict(list)
        for source, *arc in zip(*(column.tolist() for column in arcs.where(~is_stem)), strict=True):
            self._leaving[source].append(arc)
        self._runs = cache(self._runs_of)
        self.runs = cache(self._merged_runs)
        self.start = self._places(0)
        self.prefixes: dict[int, list[Run]] = {}
        waiting = list(self.start)
        for place in waiting:
            if place not in self.prefixes:
                self.prefixes[place] = self.runs((place,)) if place >= 0 else []
                waiting += [target for run in self.prefixes[place] for target in run[-1]]
        self.ports = [~place for place in self.prefixes if place < 0]

    def _places(self, state: int) -> States:
        return (*[state] * (state in self._leaving), *[~state] * (state in self._before_letters))

    def _merged_runs(self, states: Iterable[int]) -> list[Run]:
        """The runs from any of these states. Those that are alike lead to all their targets at once."""
        merged: dict[tuple[str, int, float, bool], set[int]] = defaultdict(set)
        for state in states:
            for text, label, weight, targets in self._runs(state, 0):
                merged[text, label, weight, bool(targets)].update(targets)
        return [(text, label, weight, tuple(sorted(to))) for (text, label, weight, _), to in merged.items()]

    def _runs_of(self, state: int, held: int) -> list[Run]:
        """Empty morphemes wait for one with letters, so that lookup tries only those that lead somewhere."""
        runs: list[Run] = []
        for reads, writes, target, weight in self._leaving.get(state, ()):
            text = (chr(writes) if 0 < writes <= CUT else "") + (chr(reads) if reads else "")
            label, is_silent = max(writes - FIRST_LABEL, 0), FIRST_MARK <= writes < SPELLED
            if target == ACCEPT:
                runs.append((text, label, weight, ()))
            elif SPELLED <= writes < CUT or held + is_silent == MOST_MARKS_HELD:
                runs.append((text, label, weight, self._places(target)))
            else:
                runs += [(text, label, weight, (~target,))] * (target in self._before_letters)
                runs += [
                    (text + rest, label + number, weight * own, targets)
                    for rest, number, own, targets in self._runs(target, held + is_silent)
                ]
        return runs
