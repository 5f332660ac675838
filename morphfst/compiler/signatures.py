# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""For each state, the lengths and first letters of what it accepts, as lookup's `signature` has them."""

from morphfst import limits
from morphfst.analysis.transducer import signature
from morphfst.arrays import Ints

AT_END = signature(0, 0)
LONGEST = signature(0, limits.MAX_WORD_LENGTH) & ~AT_END  # the bit that stands for any greater length too
LENGTHS = 2 * LONGEST - 1


def spread_signatures(sources: Ints, letters: Ints, targets: Ints, signatures: Ints) -> None:
    """They spread back from the arcs with a negative target. An arc with the letter 0 reads nothing.

    The passes begin at either end in turn, since most machines list their arcs in one of these orders.
    """
    has_changed, is_forward = True, False
    while has_changed:
        has_changed, is_forward = False, not is_forward
        for step in range(len(sources)):
            arc = step if is_forward else len(sources) - 1 - step
            bits = AT_END if targets[arc] < 0 else signatures[targets[arc]]
            if letters[arc] and bits:
                bits = (bits << 1) & LENGTHS | bits & LONGEST | signature(letters[arc], 0) & ~LENGTHS
            has_changed |= bits & ~signatures[sources[arc]] != 0
            signatures[sources[arc]] |= bits
