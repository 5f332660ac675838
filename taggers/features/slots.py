# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Finding the words that bear on a token: its neighbours, the nearest verb, the word before its phrase."""

from array import array

from morphfst.arrays import Ints

REACH = 12  # tokens searched on either side


class Slots:
    """Each slot is (offset, wanted, barrier).

    With no roles wanted, it holds the word at that offset. Otherwise the search goes on outwards from there
    to the first word with a wanted role, and gives up at a word with a role of the barrier.
    """

    def __init__(self, slots: list[list[int]]) -> None:
        self.count = len(slots)
        self.offsets: Ints = array("b", [offset for offset, _, _ in slots])
        self.wanted: Ints = array("i", [wanted for _, wanted, _ in slots])
        self.barriers: Ints = array("i", [barrier for _, _, barrier in slots])
        self.reach = REACH

    def fill(self, words: Ints, roles: Ints, start: int, end: int, token: int, found: Ints, at: int) -> None:
        """Writes the word in each slot of a token, or -1, from `found[at]` on."""
        start, end = max(start, token - self.reach), min(end, token + self.reach + 1)
        for slot in range(self.count):
            place, wanted = token + self.offsets[slot], self.wanted[slot]
            step = 1 if place > token else -1
            stops = wanted | self.barriers[slot]
            while wanted and start <= place < end and not roles[words[place]] & stops:
                place += step
            filled = start <= place < end and (not wanted or roles[words[place]] & wanted != 0)
            found[at + slot] = words[place] if filled else -1

    def fill_all(self, words: Ints, roles: Ints, starts: Ints, found: Ints) -> None:
        for sentence in range(len(starts) - 1):
            start, end = starts[sentence], starts[sentence + 1]
            for token in range(start, end):
                self.fill(words, roles, start, end, token, found, token * self.count)
