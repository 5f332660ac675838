# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Numbered strings, end to end as UTF-8. As `str` objects, words would take several times the room."""

from morphfst.arrays import Ints, grown, zeros
from morphfst.text.output import Output


class Spellings:
    """String 0 is the empty one."""

    def __init__(self) -> None:
        self.letters = Output()
        self.starts: Ints = zeros("q", 256)
        self.size = 1

    def add(self, text: str) -> int:
        if self.size + 1 == len(self.starts):
            self.starts = grown(self.starts, 2 * self.size)
        self.letters.add_text(text, 0, len(text))
        self.size += 1
        self.starts[self.size] = self.letters.size
        return self.size - 1

    def text(self, number: int) -> str:
        return self.letters.text(self.starts[number], self.starts[number + 1])

    def write(self, number: int, output: Output) -> None:
        output.add_from(self.letters, self.starts[number], self.starts[number + 1])
