# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Rules out, for all contexts at once, the words at which they cannot hold.

This is the shift-and search of Baeza-Yates and Gonnet, run through the sentence from either end. A context
has a run of bits: one for each step away from the word, and one after the last. A bit is set where the
steps from its own onward can be matched, so the first says that a whole side can. Agreement and the product
of the shares are left to the matcher.
"""

from morphfst.arrays import Ints, zeros
from morphfst.context.cohorts import Cohorts
from morphfst.context.kinds import Role
from morphfst.context.rules import REPEATS, RuleSet, Step, screened

LEFT, RIGHT = Role.LEFT, Role.RIGHT


class Side:
    """The bits of one side of 64 bits' worth of contexts: `ends` follow the last steps."""

    def __init__(self) -> None:
        self.ends = self.optional = self.repeated = 0
        self.most_skipped = 0  # optional steps in a row
        self.outside = 0  # the state at the edge of the sentence

    def add(self, first_bit: int, first: Step | None) -> None:
        bit, skipped = 1 << first_bit, 0
        for step in screened(first):
            skipped = 0 if step.repeat == REPEATS[""] else skipped + 1
            self.most_skipped = max(self.most_skipped, skipped)
            self.optional |= bit if skipped else 0
            self.repeated |= bit if step.repeat == REPEATS["*"] else 0
            bit <<= 1
        self.ends |= bit

    def start(self, edge: int) -> None:
        """The edge of the sentence passes these steps, as often as it is asked."""
        while (state := self.advance(self.outside, edge)) != self.outside:
            self.outside = state

    def advance(self, state: int, passed: int) -> int:
        """The state after a word that may pass these steps."""
        state = passed & (state >> 1 | state & self.repeated) | self.ends
        for _ in range(self.most_skipped):
            state |= state >> 1 & self.optional
        return state


class Screen:
    """`run` copies a `row` of `roles` for each token. Its TARGET bits, which come first, are then those of
    the contexts that are worth trying.
    """

    def __init__(self, rules: RuleSet, cohorts: Cohorts) -> None:
        self.cohorts, self.width = cohorts, rules.width
        self.row = self.cohorts.row
        self.lefts = [Side() for _ in range(self.width)]
        self.rights = [Side() for _ in range(self.width)]
        for _, sides in rules.contexts + rules.exceptions:
            self.lefts[sides.bit // 64].add(sides.bit % 64, sides.left)
            self.rights[sides.bit // 64].add(sides.bit % 64, sides.right)
        for part in range(self.width):
            self.lefts[part].start(self.cohorts.roles[LEFT * self.width + part])
            self.rights[part].start(self.cohorts.roles[RIGHT * self.width + part])
        self.roles: Ints = zeros("Q", 256)

    def run(self, words: Ints, size: int) -> None:
        """`words` are the cohorts of a sentence."""
        row = self.row
        if size * row > len(self.roles):
            self.roles = zeros("Q", 2 * size * row)
        for token in range(size):
            _copy(self.roles, token * row, self.cohorts.roles, self.cohorts.rows[words[token]] * row, row)
        for part in range(self.width):
            self.sweep(self.lefts[part], self.rights[part], part, size)

    def sweep(self, left: Side, right: Side, part: int, size: int) -> None:
        """Both ways in one loop, so that the processor can work on one while it waits for the other."""
        forward, backward = left.outside, right.outside
        for token in range(size):
            ahead, behind = token * self.row + part, (size - 1 - token) * self.row + part
            self.roles[ahead] &= forward
            self.roles[behind] &= backward
            forward = left.advance(forward, self.roles[ahead + LEFT * self.width])
            backward = right.advance(backward, self.roles[behind + RIGHT * self.width])

    def allows(self, token: int, bit: int) -> bool:
        return self.roles[token * self.row + (bit >> 6)] >> (bit & 63) & 1 != 0


def _copy(target: Ints, at: int, source: Ints, start: int, count: int) -> None:
    for index in range(count):
        target[at + index] = source[start + index]
