"""What kernels ask of an array. Arrays, memory views and numpy arrays all fit; each .pxd gives the C type."""

import mmap
from array import array
from typing import Any, Protocol

GROWTH = 8  # of a large cache's arrays, whose unused room takes no memory


class Ints(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


class Floats(Protocol):
    def __getitem__(self, index: int, /) -> float: ...
    def __setitem__(self, index: int, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


def zeros(code: str, size: int) -> Any:
    """An array of zeros, with a type code of the `array` module."""
    return array(code, [0]) * size


def blank(size: int) -> memoryview:
    """Zero bytes that take up memory only where they have been written to."""
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def grown(values: Any, size: int) -> Any:
    """A copy of the array, filled up with zeros to `size` items."""
    view: Any = memoryview(values)
    result = blank(size * view.itemsize).cast(view.format)
    result[: len(view)] = view
    return result
