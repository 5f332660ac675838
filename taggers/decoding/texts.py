# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A model's lists of words, stored end to end, so that loading makes no object for each."""

from array import array
from collections.abc import Collection
from itertools import accumulate

from morphfst.arrays import Ints
from morphfst.bounds import check_offsets
from morphfst.numbering import Numbering
from morphfst.storage import Contents

SCATTER, ALL_BITS = 0x2545F4914F6CDD1D, (1 << 63) - 1


def text_key(text: str, start: int, end: int) -> int:
    """Words are told apart by these 63 bits alone: one table of 100,000 in a billion has a clash."""
    key = end - start
    for index in range(start, end):
        key = ((key ^ key >> 31) * SCATTER + ord(text[index])) & ALL_BITS
    return key


def joined(texts: Collection[str]) -> Contents:
    """Many texts as one string with their bounds, which is how a model stores them."""
    return {"text": "".join(texts), "bounds": array("i", accumulate(map(len, texts), initial=0))}


class Texts:
    """Opens what `joined` made."""

    def __init__(self, contents: Contents) -> None:
        self.whole = str.__str__(contents["text"])
        self.bounds: Ints = contents["bounds"]
        self.count = len(self.bounds) - 1
        check_offsets(contents["bounds"], self.count, len(self.whole))
        self.numbers = Numbering()
        self.numbers.make_room(self.count)
        for number in range(self.count):
            self.numbers.add(text_key(self.whole, self.bounds[number], self.bounds[number + 1]))

    def find(self, text: str) -> int:
        """Its number, or -1."""
        return self.numbers.find(text_key(text, 0, len(text)))

    def text(self, number: int) -> str:
        return self.whole[self.bounds[number] : self.bounds[number + 1]]
