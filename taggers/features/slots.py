# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Finding the words that bear on a token: its neighbours, the nearest verb, the word before its phrase."""

from array import array

from morphfst.arrays import Ints, zeros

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

    def search(self, roles: Ints, size: int, found: Ints, at: int) -> None:
        """Given the roles of a sentence's tokens, writes where each search stops, or -1, from `found[at]` on.

        Each goes against its direction, so that the last stop that was passed is the first that is met.
        """
        for slot in range(self.count):
            if self.wanted[slot]:
                offset, stops, stop = self.offsets[slot], self.wanted[slot] | self.barriers[slot], -1
                token, step = size - 1 if offset > 0 else 0, -1 if offset > 0 else 1
                for _ in range(size):
                    if 0 <= token + offset < size:  # a product spares the processor a guess that often fails
                        stop += (roles[token + offset] & stops != 0) * (token + offset - stop)
                    found[at + token * self.count + slot] = stop
                    token += step

    def fill(self, words: Ints, roles: Ints, size: int, token: int, found: Ints, at: int) -> None:
        """After `search`, puts in each slot of one token its word, or -1."""
        at += token * self.count
        low, high = max(token - self.reach, 0), min(token + self.reach, size - 1)
        for slot in range(self.count):
            wanted = self.wanted[slot]
            place = found[at + slot] if wanted else token + self.offsets[slot]
            near = min(max(place, low), high)
            is_filled = (near == place) & ((wanted == 0) | (roles[near] & wanted != 0))
            found[at + slot] = is_filled * (words[near] + 1) - 1

    def fill_all(self, words: Ints, roles: Ints, starts: Ints, found: Ints) -> None:
        """Fills the slots of all tokens of a text. Here `roles` are those of the words."""
        own_words, own_roles = zeros("i", 64), zeros("i", 64)
        for sentence in range(len(starts) - 1):
            start, size = starts[sentence], starts[sentence + 1] - starts[sentence]
            if size > len(own_words):
                own_words, own_roles = zeros("i", 2 * size), zeros("i", 2 * size)
            for token in range(size):
                own_words[token], own_roles[token] = words[start + token], roles[words[start + token]]
            self.search(own_roles, size, found, start * self.count)
            for token in range(size):
                self.fill(own_words, own_roles, size, token, found, start * self.count)
