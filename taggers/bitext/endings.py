"""Word types, and the smoothing of each one's votes with those of the words that end like it."""

import numpy as np
from numpy.typing import NDArray

from morphfst.text.letters import is_word
from taggers.lattice import Text
from taggers.matrices import Numbers, grouping

LONGEST_ENDING = 4
WORD_PRIOR = 4.0  # the votes that a word's ending is worth
ENDING_PRIOR = 3.0  # the words that an ending's shorter ending is worth

Table = NDArray[np.float32]


def word_types(text: Text) -> Text:
    """The text with each sentence's first word in lower case."""
    numbers = Numbers[str]()
    as_written, lowered = numbers.of(text.words), numbers.of(map(str.lower, text.words))
    tokens, first = as_written[text.tokens], text.starts[:-1]
    tokens[first] = lowered[text.tokens[first]]
    return Text(list(numbers), tokens, text.starts)


class Endings:
    def __init__(self, words: list[str]) -> None:
        """Row n of `numbers` gives each word the number of its shape with its last n letters."""
        self.numbers = [
            Numbers[str]().of(_shape(word) + word[max(len(word) - size, 0) :] for word in words)
            for size in range(LONGEST_ENDING + 1)
        ]

    def smoothed(self, words: NDArray[np.intp], votes: Table) -> Table:
        """Rows of probabilities from rows of votes, one for each of `words`."""
        totals = votes.sum(axis=1, keepdims=True)
        # Each word has about one vote on its endings, for rare words are more like other rare words.
        shares = votes / (totals + WORD_PRIOR)
        prior = _normalized(shares.sum(axis=0, keepdims=True))
        for numbers in self.numbers:
            endings = numbers[words]
            others = (grouping(endings, endings.max() + 1) @ shares)[endings] - shares
            prior = _normalized(np.maximum(others, 0) + ENDING_PRIOR * prior)
        return _normalized(votes + WORD_PRIOR * prior)


def _shape(word: str) -> str:
    first = word[:1]
    return "A" if first.isupper() else "a" if is_word(first) else "0" if first.isdigit() else "."


def _normalized(rows: Table) -> Table:
    return np.asarray(rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-20), np.float32)
