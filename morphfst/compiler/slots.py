# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Interleaves the rows of a sparse table in one array, where entry s of a row lies at its base + s."""

from morphfst.arrays import Ints

REACH = 256  # holes further back are given up, which bounds the search and keeps neighbouring rows close


def choose_bases(bounds: Ints, symbols: Ints, width: int, bases: Ints) -> None:
    """Row r has the rising symbols from `bounds[r]` to `bounds[r + 1]`, all below `width`.

    Each row that has any gets a base of its own, from 1 on, and no two entries get the same slot.
    """
    is_taken, is_base = bytearray(), bytearray()
    hole = top = 1
    for row in range(len(bases)):
        start, end = bounds[row], bounds[row + 1]
        if start == end:
            continue
        while len(is_taken) <= top + 2 * width:
            is_taken.extend(bytes(top + width))
            is_base.extend(bytes(top + width))
        hole = max(hole, top - REACH)
        while is_taken[hole]:
            hole += 1
        base = max(hole - symbols[start], 1)
        while is_base[base] or _collides(is_taken, base, symbols, start, end):
            base += 1
        bases[row], is_base[base] = base, True
        for entry in range(start, end):
            is_taken[base + symbols[entry]] = True
        top = max(top, base + symbols[end - 1] + 1)


def _collides(is_taken: bytearray, base: int, symbols: Ints, start: int, end: int) -> bool:
    while start < end and not is_taken[base + symbols[start]]:
        start += 1
    return start < end
