"""Arrays that kernels enlarge as they fill."""

from array import array
from typing import Any


def zeros(code: str, size: int) -> Any:
    return array(code, [0]) * size


def grown(values: Any, size: int) -> Any:
    """A copy of the array, filled up with zeros to `size` items."""
    view = memoryview(values)
    result = zeros(view.format, size)
    memoryview(result)[: len(view)] = view
    return result
