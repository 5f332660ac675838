# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""A set of characters that a kernel can test words against, without making a string of each."""

from morphfst.arrays import Ints, zeros


class LetterSet:
    def __init__(self, letters: str) -> None:
        self.is_empty = not letters
        self.members: Ints = zeros("B", ord(max(letters, default=" ")) + 1)
        for letter in letters:
            self.members[ord(letter)] = 1

    def count_in(self, text: str) -> int:
        """How many of the text's characters are in the set."""
        count = 0
        for letter in text:
            count += ord(letter) < len(self.members) and self.members[ord(letter)] != 0
        return count

    def spells(self, text: str) -> bool:
        """Whether they all are."""
        return self.count_in(text) == len(text)
