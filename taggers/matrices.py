"""Numbering things, and the few operations on sparse matrices that training needs again and again."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Item = TypeVar("Item", bound=Hashable)


class Numbers(dict[Item, int]):
    """Gives an item the next number when it is first looked up."""

    def __missing__(self, item: Item) -> int:
        number = self[item] = len(self)
        return number

    def of(self, items: Iterable[Item]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, items), np.int32)


def numbered(items: Iterable[Item]) -> tuple[list[Item], NDArray[np.int32]]:
    """The distinct items in the order in which they come, and each item's place among them."""
    numbers = Numbers[Item]()
    places = numbers.of(items)
    return list(numbers), places


def grouping(groups: NDArray[np.integer], count: int) -> csr_array:
    """The matrix that sums rows: row i goes to group `groups[i]`."""
    ones = np.ones(len(groups), np.float32)
    return csr_array(
        (ones, (groups.astype(np.int32), np.arange(len(groups), dtype=np.int32))), shape=(count, len(groups))
    )


def entry_rows(matrix: csr_array) -> NDArray[np.intp]:
    """The row of each item of `matrix.data`."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def row_entries(matrix: csr_array, row: int) -> tuple[list[int], list[float]]:
    """The columns and the values of one row."""
    start, end = matrix.indptr[row : row + 2].tolist()
    return matrix.indices[start:end].tolist(), matrix.data[start:end].tolist()


def normalized(weights: csr_array) -> csr_array:
    """The same rows, each summing to 1 unless it is empty."""
    result: csr_array = weights.astype(np.float32)
    result.eliminate_zeros()
    result.sort_indices()
    result.data /= np.repeat(result.sum(axis=1), np.diff(result.indptr))
    return result
