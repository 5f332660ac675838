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

    def fill(self, words: Ints, roles: Ints, start: int, end: int, found: Ints) -> None:
        """For the tokens of a sentence, writes the word in each slot, or -1, at `token * count + slot`."""
        for slot in range(self.count):
            if self.wanted[slot]:
                self.search(slot, words, roles, start, end, found)
                continue
            for token in range(start, end):
                place = token + self.offsets[slot]
                is_filled = start <= place < end and -self.reach <= place - token <= self.reach
                found[token * self.count + slot] = words[place] if is_filled else -1

    def search(self, slot: int, words: Ints, roles: Ints, start: int, end: int, found: Ints) -> None:
        """Goes against the direction of the search, so that the last stop passed is the first one met."""
        offset, wanted = self.offsets[slot], self.wanted[slot]
        stops, word, stop = wanted | self.barriers[slot], -1, 0
        token, step = (end - 1, -1) if offset > 0 else (start, 1)
        for _ in range(start, end):
            place = token + offset
            if start <= place < end:
                role = roles[words[place]]
                is_stop = role & stops != 0  # a product spares the processor a guess that often fails
                word += is_stop * ((words[place] + 1) * (role & wanted != 0) - 1 - word)
                stop += is_stop * (place - stop)
            found[token * self.count + slot] = word if step * (token - stop) <= self.reach else -1
            token += step

    def fill_all(self, words: Ints, roles: Ints, starts: Ints, found: Ints) -> None:
        for sentence in range(len(starts) - 1):
            self.fill(words, roles, starts[sentence], starts[sentence + 1], found)
