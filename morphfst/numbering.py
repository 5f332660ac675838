# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A hash table that numbers whole-number keys from 0, in the order in which they come."""

from typing import Any

from morphfst.arrays import Ints, grown, zeros

KEY_BITS = (1 << 63) - 1  # what it takes of a key
SCATTER = -0x61C8864680B583EB  # 2 ** 64 over the golden ratio: the product's top bits are well spread


class Numbering:
    def __init__(self, keys: Any = None) -> None:
        self.size = 0
        self.keys: Ints = zeros("q", 1)
        self.make_room(16 if keys is None else len(keys))
        if keys is not None:
            self.add_all(memoryview(keys))

    def find(self, key: int) -> int:
        """The number of the key, or -1."""
        return self.slots[self.slot(key)] - 1

    def add(self, key: int) -> int:
        """Numbers a new key."""
        if self.size == len(self.keys):
            self.make_room(2 * self.size)
        self.keys[self.size] = key
        self.size += 1
        self.slots[self.slot(key)] = self.size
        return self.size - 1

    def number(self, key: int) -> int:
        """The number of the key, which is given the next one if it is new."""
        slot = self.slot(key)
        if self.slots[slot]:
            return self.slots[slot] - 1
        if self.size == len(self.keys):
            return self.add(key)
        self.keys[self.size] = key
        self.size += 1
        self.slots[slot] = self.size
        return self.size - 1

    def clear(self) -> None:
        """Forgets the keys, in time that follows their number. The last goes first, so no search is cut."""
        for number in range(self.size - 1, -1, -1):
            self.slots[self.slot(self.keys[number])] = 0
        self.size = 0

    def add_all(self, keys: Ints) -> None:
        for index in range(len(keys)):
            self.add(keys[index])

    def slot(self, key: int) -> int:
        slot = (key * SCATTER >> self.shift) & self.mask
        while self.slots[slot] and self.keys[self.slots[slot] - 1] != key:
            slot = (slot + 1) & self.mask
        return slot

    def make_room(self, count: int) -> None:
        """For at least so many keys, and no fewer than it has room for."""
        count = 1 << int(max(count, len(self.keys)) - 1).bit_length()
        self.keys = grown(self.keys, count)
        self.slots: Ints = zeros("i", 4 * count)  # a key's number plus 1
        self.mask, self.shift = 4 * count - 1, 63 - int(count).bit_length()
        for number in range(self.size):
            self.slots[self.slot(self.keys[number])] = number + 1
