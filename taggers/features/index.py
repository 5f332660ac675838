# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A hash table over the keys of properties."""

from morphfst.arrays import Ints
from taggers.decoding.buffers import zeros

MAX_PROBES = 200  # far more than honest keys need
SCRAMBLE = 0x9E3779B97F4A7C15


class KeyIndex:
    def __init__(self, keys: Ints) -> None:
        self.keys = keys
        self.mask = (4 << len(keys).bit_length()) - 1
        self.places: Ints = zeros("i", self.mask + 1)  # one more than a key's number; 0 is free
        for number in range(len(keys)):
            place = self._place(keys[number])
            if (place - self._home(keys[number])) & self.mask > MAX_PROBES:
                raise ValueError("the keys collide")
            self.places[place] = number + 1

    def find(self, key: int) -> int:
        """The number of a key, or -1."""
        return self.places[self._place(key)] - 1

    def _place(self, key: int) -> int:
        place = self._home(key)
        while self.places[place] and self.keys[self.places[place] - 1] != key:
            place = (place + 1) & self.mask
        return place

    def _home(self, key: int) -> int:
        return ((key ^ key >> 29) * SCRAMBLE >> 32) & self.mask
