"""Puts a list of arcs into the arrays that layout.py describes, and takes it out again."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.analysis.layout import ACCEPT, FIRST_LABEL, LENGTH_BITS, LETTER_BITS
from morphfst.storage import Contents

Numbers = NDArray[np.int64]

LENGTHS = (1 << LENGTH_BITS) - 1
LONGEST = 1 << (LENGTH_BITS - 1)
AT_END = 1 | (1 << LENGTH_BITS)
READS_NOTHING = -(1 << 31)


class Arcs(NamedTuple):
    """An input or output of 0 is empty. A final state has an arc to ACCEPT."""

    sources: Numbers
    inputs: Numbers
    outputs: Numbers
    targets: Numbers
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, arrays: Contents) -> "Arcs":
        inputs, outputs, targets, weights = np.array(arrays["arcs"], np.int64).reshape(-1, 4).T
        sources = np.repeat(np.arange(len(arrays["first"]) - 1), np.diff(arrays["first"]))
        return cls(sources, np.maximum(inputs, 0), outputs, targets, np.array(arrays["weights"])[weights])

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
        return Arcs(*map(np.concatenate, zip(turned, letters, strict=True)))

    def arrays(self) -> Contents:
        state_count = int(self.sources.max(initial=0)) + 1
        inputs = np.where(
            self.inputs, self.inputs, READS_NOTHING | self._signatures(state_count)[self.targets]
        )
        weights, weight_numbers = np.unique(self.weights, return_inverse=True)
        order = np.lexsort((self.outputs, self.inputs, self.sources))
        return {
            "first": np.searchsorted(self.sources[order], np.arange(state_count + 1)).astype(np.int32),
            "arcs": np.stack([inputs, self.outputs, self.targets, weight_numbers], 1)[order]
            .astype(np.int32)
            .ravel(),
            "weights": weights,
        }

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
