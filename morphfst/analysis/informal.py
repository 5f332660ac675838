# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The standard spellings that an informal word may stand for: `okno` for `vokno`."""

from collections.abc import Sequence

from morphfst.text.spelling import EDGE

SORTS = 64  # of letters, by the last bits of their codes


class Informal:
    """Few words have any informal piece, and their pairs of letters tell the rest apart with no search."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Each pair is what is written and how it is read, such as `#vo` and `#o`."""
        self.pairs = list(pairs)
        self.edge = ord(EDGE)
        self.may_begin = bytearray(SORTS * SORTS)  # whether a written piece may begin with two letters
        for written, _ in self.pairs:
            for second in map(ord, written[1:2]) if len(written) > 1 else range(SORTS):
                self.may_begin[_place(ord(written[:1] or EDGE), second)] = True

    def standard_spellings(self, word: str) -> list[str]:
        """What a word in small letters becomes by one pair, at one place."""
        spellings: list[str] = []
        if self._may_have_piece(word):
            edged = f"{EDGE}{word}{EDGE}"
            for written, read_as in self.pairs:
                start = edged.find(written)
                while start >= 0:
                    spellings.append((edged[:start] + read_as + edged[start + len(written) :]).strip(EDGE))
                    start = edged.find(written, start + 1)
        return spellings

    def _may_have_piece(self, word: str) -> bool:
        found, before = 0, self.edge
        for letter in word:
            found |= self.may_begin[_place(before, ord(letter))]
            before = ord(letter)
        return found | self.may_begin[_place(before, self.edge)] != 0


def _place(first: int, second: int) -> int:
    return (first & SORTS - 1) * SORTS + (second & SORTS - 1)
