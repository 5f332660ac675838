"""Arrays that kernels enlarge as they fill."""

import mmap
from typing import Any


def blank(size: int) -> memoryview:
    """Zero bytes that take up memory only where they have been written to."""
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def grown(values: Any, size: int) -> Any:
    """A copy of the array, filled up with zeros to `size` items."""
    view: Any = memoryview(values)
    result = blank(size * view.itemsize).cast(view.format)
    result[: len(view)] = view
    return result
