# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The standard spellings that an informal word may stand for: `okno` for `vokno`."""

from collections.abc import Sequence

from morphfst.arrays import Ints, zeros
from morphfst.text.spelling import EDGE

SORTS = 64  # of letters, by the last bits of their codes
PAIR_BITS = 30  # further pairs share the bits of these


class Informal:
    """Searching a word for every pair would take longer than looking it up, so its letters choose a few."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Each pair is what is written and how it is read, such as `#vo` and `#o`."""
        self.pairs = list(pairs)
        self.edge = ord(EDGE)
        self.beginning: Ints = zeros("i", SORTS * SORTS)  # for two letters, the pairs that may begin so
        for number, (written, _) in enumerate(self.pairs):
            for second in [ord(written[1])] if len(written) > 1 else range(SORTS):
                self.beginning[_place(ord(written[:1] or EDGE), second)] |= _bit(number)

    def standard_spellings(self, word: str) -> list[str]:
        """What a word in small letters becomes by one pair, at one place."""
        spellings: list[str] = []
        possible = self._possible_pairs(word)
        for number in range(len(self.pairs) if possible else 0):
            if possible & _bit(number):
                (written, read_as), edged = self.pairs[number], EDGE + word + EDGE
                start = edged.find(written)
                while start >= 0:
                    spellings.append((edged[:start] + read_as + edged[start + len(written) :]).strip(EDGE))
                    start = edged.find(written, start + 1)
        return spellings

    def _possible_pairs(self, word: str) -> int:
        possible, before = 0, self.edge
        for letter in word:
            possible |= self.beginning[_place(before, ord(letter))]
            before = ord(letter)
        return possible | self.beginning[_place(before, self.edge)]


def _place(first: int, second: int) -> int:
    return (first & SORTS - 1) * SORTS + (second & SORTS - 1)


def _bit(number: int) -> int:
    return 1 << number % PAIR_BITS
