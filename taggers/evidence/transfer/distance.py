# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Weighted edit distance from one word to all the words of a list that are near it."""

from array import array
from collections.abc import Sequence

from morphfst.arrays import Floats, Ints


class WordTrie:
    """Words of letters numbered from 1. `costs[a * width + b]` turns a into b, where 0 is no letter.

    Nodes stand in depth-first order, so words with one beginning share its rows of the distance table, and
    `ends[node]` leaps over all the words that begin too far away.
    """

    def __init__(self, words: Sequence[Sequence[int]], costs: Floats, width: int) -> None:
        if len(costs) != width * width or any(not 0 < letter < width for word in words for letter in word):
            raise ValueError("the costs do not fit the letters")
        letters, depths, ends, numbers = array("i"), array("i"), array("i"), array("i")
        path: list[int] = []
        for number in sorted(range(len(words)), key=lambda number: tuple(words[number])):
            for depth, letter in enumerate(words[number]):
                if depth >= len(path) or letters[path[depth]] != letter:
                    path[depth:] = [len(letters)]
                    for column, value in ((letters, letter), (depths, depth + 1), (ends, 0), (numbers, -1)):
                        column.append(value)
            for node in path:
                ends[node] = len(letters)
            if path:
                numbers[len(numbers) - 1] = number
        self.letters: Ints = letters
        self.depths: Ints = depths
        self.ends: Ints = ends
        self.numbers: Ints = numbers  # of the word that ends at a node, or -1
        self.costs, self.width, self.height = costs, width, max(depths, default=0) + 1

    def near(self, word: Ints, limit: float) -> list[tuple[int, float]]:
        """The number and distance of each word within the limit. Of equal words, the last is named."""
        size = len(word) + 1
        rows: Floats = array("d", [0.0]) * (self.height * size)
        for place in range(1, size):
            if not 0 < word[place - 1] < self.width:
                raise ValueError("the costs do not fit the letters")
            rows[place] = rows[place - 1] + self.costs[word[place - 1]]
        found, node = [], 0
        while node < len(self.letters):
            row = self.depths[node] * size
            if self._fill(rows, row, word, self.letters[node] * self.width) > limit:
                node = self.ends[node]
                continue
            if self.numbers[node] >= 0 and rows[row + size - 1] <= limit:
                found.append((self.numbers[node], rows[row + size - 1]))
            node += 1
        return found

    def _fill(self, rows: Floats, row: int, word: Ints, letter_costs: int) -> float:
        """Fills a row of the table from the one above it, and returns its least cell."""
        above, deletion = row - len(word) - 1, self.costs[letter_costs]
        least = cell = rows[row] = rows[above] + deletion
        for place in range(len(word)):
            cell = min(
                rows[above + place] + self.costs[letter_costs + word[place]],
                rows[above + place + 1] + deletion,
                cell + self.costs[word[place]],
            )
            rows[row + place + 1] = cell
            least = min(least, cell)
        return least
