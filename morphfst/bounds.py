# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Checks on arrays read from a file, which let the other kernels index them unchecked."""

from morphfst.arrays import Ints


def check_range(values: Ints, low: int, high: int) -> None:
    """Raises ValueError unless low <= value < high throughout."""
    outside = 0
    for index in range(len(values)):
        outside |= (values[index] < low) | (values[index] >= high)
    if outside:
        raise ValueError("a value is out of range")


def check_offsets(offsets: Ints, rows: int, items: int) -> None:
    """Raises ValueError unless the offsets cut `items` things into `rows` runs."""
    if rows < 0 or len(offsets) != rows + 1 or offsets[0] != 0 or offsets[rows] != items:
        raise ValueError("offsets do not cover their array")
    falls = 0
    for row in range(rows):
        falls |= offsets[row] > offsets[row + 1]
    if falls:
        raise ValueError("offsets are out of order")
