"""Progress bars, shown on standard error when that is a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, unit: str = "step") -> Iterable[Item]:
    """The items, with a bar that counts them if standard error is a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, unit=f" {unit}", leave=False)
