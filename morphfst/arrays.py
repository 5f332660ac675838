"""What kernels ask of an array. Arrays, memory views and numpy arrays all fit; each .pxd gives the C type."""

from array import array
from typing import Any, Protocol


class Ints(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


class Floats(Protocol):
    def __getitem__(self, index: int, /) -> float: ...
    def __setitem__(self, index: int, value: Any, /) -> None: ...
    def __len__(self) -> int: ...


def zeros(code: str, size: int) -> Any:
    return array(code, [0]) * size
