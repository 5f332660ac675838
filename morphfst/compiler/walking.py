# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Follows one string at a time through a machine, which is far quicker than composing it with them all."""

from morphfst.analysis import marks as marking
from morphfst.arrays import Floats, Ints
from morphfst.errors import MorphError

CUT = marking.CUT
LONGEST_OUTPUT = 2000
MAX_OUTPUTS, MAX_STEPS = 20_000, 5_000_000  # for one string

Outputs = dict[tuple[str, float], tuple[int, ...]]  # each text and weight, with the states where it ends


class Walker:
    """State s has the arcs from `bounds[s]` to `bounds[s + 1]`, in the order of their inputs.

    An input of 0 is empty. So is one of -1, whose arc writes CUT before its own output.
    """

    def __init__(self, bounds: Ints, inputs: Ints, outputs: Ints, targets: Ints, weights: Floats) -> None:
        self.bounds, self.inputs, self.outputs = bounds, inputs, outputs
        self.targets, self.weights = targets, weights
        self.buffer = bytearray(4 * (LONGEST_OUTPUT + 2))
        self.written: Ints = memoryview(self.buffer).cast("i")

    def walk(self, start: int, text: str, reads_at_once: bool) -> Outputs:
        """What the paths write up to the arc that reads the text's last character."""
        self.text, self.steps = text, 0
        self.found: Outputs = {}
        if reads_at_once:
            self._read(start, 0, 0, 1.0)
        else:
            self._leave(start, 0, 0, 1.0)
        return self.found

    def _leave(self, state: int, position: int, size: int, weight: float) -> None:
        arc, end = self.bounds[state], self.bounds[state + 1]
        while arc < end and self.inputs[arc] <= 0:
            self._follow(arc, position, size, weight)
            arc += 1
        self._read(state, position, size, weight)

    def _read(self, state: int, position: int, size: int, weight: float) -> None:
        code, arc, end = ord(self.text[position]), self.bounds[state], self.bounds[state + 1]
        beyond = end
        while arc < beyond:
            middle = (arc + beyond) >> 1
            if self.inputs[middle] < code:
                arc = middle + 1
            else:
                beyond = middle
        while arc < end and self.inputs[arc] == code:
            self._follow(arc, position + 1, size, weight)
            arc += 1

    def _follow(self, arc: int, position: int, size: int, weight: float) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS or size >= LONGEST_OUTPUT or len(self.found) > MAX_OUTPUTS:
            raise MorphError(
                f"its rules change a stem in over {MAX_OUTPUTS:,} ways; narrow the optional ones"
            )
        self.written[size] = CUT
        size += self.inputs[arc] < 0
        self.written[size] = self.outputs[arc]
        size += self.outputs[arc] != 0
        weight *= self.weights[arc]
        if position < len(self.text):
            self._leave(self.targets[arc], position, size, weight)
        else:
            key = self.buffer[: 4 * size].decode("utf-32"), weight
            self.found[key] = self.found.get(key, ()) + (self.targets[arc],)  # noqa: RUF005
