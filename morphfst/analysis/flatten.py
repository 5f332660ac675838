"""Puts a list of arcs into the arrays that layout.py describes, and takes it out again."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.analysis.layout import ACCEPT, ARC_SIZE, FIRST_LABEL, KEY_COUNT, LENGTH_BITS, LETTER_BITS
from morphfst.storage import Contents

Numbers = NDArray[np.int64]

LENGTHS = (1 << LENGTH_BITS) - 1
LONGEST = 1 << (LENGTH_BITS - 1)
AT_END = 1 | (1 << LENGTH_BITS)


class Arcs(NamedTuple):
    """An input or output of 0 is empty. State 0 is the start, and every path ends with an arc to ACCEPT."""

    sources: Numbers
    inputs: Numbers
    outputs: Numbers
    targets: Numbers
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, arrays: Contents) -> "Arcs":
        inputs, _, outputs, weights, firsts, ends = np.array(arrays["arcs"], np.int64).reshape(-1, ARC_SIZE).T
        starts = np.union1d([0], firsts)
        sources = np.searchsorted(starts, np.arange(len(inputs)), "right") - 1
        targets = np.where(firsts < ends, np.searchsorted(starts, firsts), ACCEPT)
        return cls(sources, inputs, outputs, targets, np.array(arrays["weights"])[weights])

    def inverted(self) -> "Arcs":
        """From lemmas to forms. Labels stay on the output side."""
        is_label = self.outputs >= FIRST_LABEL
        # An arc cannot write both a letter and a label, so a new state goes between the two.
        both = np.flatnonzero(is_label & (self.inputs > 0))
        between = self.sources.max(initial=0) + 1 + np.arange(len(both))
        targets = self.targets.copy()
        targets[both] = between
        turned = Arcs(
            self.sources,
            np.where(is_label, 0, self.outputs),
            np.where(is_label, self.outputs, self.inputs),
            targets,
            self.weights,
        )
        letters = Arcs(
            between, np.zeros_like(both), self.inputs[both], self.targets[both], np.ones(len(both))
        )
        return Arcs._make(np.concatenate(columns) for columns in zip(turned, letters, strict=True))

    def arrays(self) -> Contents:
        state_count = int(self.sources.max(initial=0)) + 1
        arcs = self._without_last_steps(state_count)
        weights, weight_numbers = np.unique(arcs.weights, return_inverse=True)
        keys = np.where(arcs.inputs, 1 + arcs.inputs % KEY_COUNT, 0).astype(np.uint8)
        order = np.lexsort((arcs.outputs, keys, arcs.sources))
        bounds = np.searchsorted(arcs.sources[order], np.arange(state_count + 1))
        firsts, ends = np.append(bounds[:-1], 0), np.append(bounds[1:], 0)  # the last is for ACCEPT
        signatures = arcs._signatures(state_count)[arcs.targets]
        columns = (
            arcs.inputs,
            signatures,
            arcs.outputs,
            weight_numbers,
            firsts[arcs.targets],
            ends[arcs.targets],
        )
        return {
            "arcs": np.stack(columns, 1)[order].astype(np.int32).ravel(),
            "keys": keys[order],
            "start_size": int(ends[0]),
            "weights": weights,
        }

    def _without_last_steps(self, state_count: int) -> "Arcs":
        """An arc to a state that can only accept leads to ACCEPT itself."""
        accepts = (self.targets == ACCEPT) & (self.inputs == 0) & (self.outputs == 0) & (self.weights == 1)
        accepts &= (np.bincount(self.sources)[self.sources] == 1) & (self.sources > 0)
        replaced = np.append(np.arange(state_count), ACCEPT)
        replaced[self.sources[accepts]] = ACCEPT
        return Arcs._make(column[~accepts] for column in self._replace(targets=replaced[self.targets]))

    def _signatures(self, state_count: int) -> Numbers:
        """For each state, the lengths and first letters of what it accepts. They spread back from ACCEPT."""
        signatures = np.zeros(state_count + 1, np.int64)
        signatures[ACCEPT] = AT_END
        changed = signatures > 0
        while len(live := np.flatnonzero(changed[self.targets])):
            after, letters = signatures[self.targets[live]], self.inputs[live]
            longer = (
                ((after << 1) & LENGTHS) | (after & LONGEST) | (1 << (LENGTH_BITS + letters % LETTER_BITS))
            )
            before = signatures.copy()
            np.bitwise_or.at(signatures, self.sources[live], np.where(letters, longer, after))
            changed = signatures != before
        return signatures
