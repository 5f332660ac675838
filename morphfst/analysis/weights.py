# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Keys that stand for words and paradigms, and the weights that a compiled grammar stores under them.

Both are part of the file format, and are used where they lie in the file, so that loading costs nothing. A
table that is filled while the program runs is a `Numbering`.
"""

from array import array
from collections.abc import Mapping, Sequence

from morphfst.arrays import Floats, Ints

KEY_BITS = (1 << 64) - 1
HALF_BITS = (1 << 32) - 1
MULTIPLIER = 0x9E3779B97F4A7C15


def mix(key: int, value: int) -> int:
    """The key of a sequence with one more value."""
    product = ((key ^ value) * MULTIPLIER + 1) & KEY_BITS
    return product ^ (product >> 29)


def text_key(text: str) -> int:
    """The key of a text in a table of weights."""
    return letters_key(array("i", map(ord, text)), 0, len(text))


def letters_key(letters: Ints, start: int, end: int) -> int:
    """The same as `text_key`, for a stretch of code points."""
    key = 1
    for index in range(start, end):
        key = (key * MULTIPLIER + letters[index]) & KEY_BITS
    return mix(key, 0)


def class_key(paradigm: str, marks: Sequence[str]) -> int:
    """Never a lemma's own key, though a paradigm is named after a lemma: equal keys would cancel in `mix`."""
    return text_key(" ".join(["paradigm", paradigm.lower(), *marks]))


class WeightTable:
    """A slot is 32 bits of a key and, beside them, its weight.

    So about one absent key in a billion is taken for a present one.
    """

    def __init__(self, slots: bytes | bytearray | memoryview) -> None:
        self.checks: Ints = memoryview(slots).cast("I")
        self.weights: Floats = memoryview(slots).cast("f")
        size = len(self.checks) // 2
        if not size or self.checks[2 * size - 2]:
            raise ValueError("a weight table must end in a free slot")
        self.spread = size * 7 // 8

    def get(self, key: int) -> float:
        """The weight, or 0 if the key is absent."""
        return self.weights[2 * self._slot(key) + 1]

    def _slot(self, key: int) -> int:
        check = (key & HALF_BITS) | 1
        slot = ((key >> 32) * self.spread) >> 32
        while self.checks[2 * slot] != 0 and self.checks[2 * slot] != check:
            slot += 1
        return slot


def build_table(weights: Mapping[int, float]) -> bytearray:
    """The slots of a WeightTable."""
    size = 2 * len(weights) + 512  # the last eighth takes what overflows
    slots = bytearray(8 * size)
    table, checks, values = WeightTable(slots), memoryview(slots).cast("I"), memoryview(slots).cast("f")
    for key, weight in weights.items():
        slot = table._slot(key)
        if slot == size - 1:
            raise ValueError("the keys are not spread evenly")
        checks[2 * slot], values[2 * slot + 1] = (key & HALF_BITS) | 1, weight
    return slots
