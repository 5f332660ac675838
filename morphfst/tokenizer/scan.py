# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""What the scanner has found in one text so far."""

from array import array
from typing import Any

from morphfst.limits import MAX_SENTENCE_LENGTH
from morphfst.text.conllu import Joined


class Scan:
    """The tokens of one text. Those after the last of `sentences` may be changed by what follows the text."""

    def __init__(self, text: str, lines: bool, final: bool) -> None:
        self.text = text
        self.lines = lines
        self.final = final
        self.count = 0
        self.buffer = array("i", [0, 0]) * (len(text) // 4 + 1)
        self.spans = memoryview(self.buffer)  # the start and end of each token
        self.sentences = [0]
        self.closed = 0  # tokens before the last sentence boundary
        self.boundary = -1  # where the last mark would end its sentence
        self.is_waiting = False  # for the lines that will tell what a line break means
        self.joined: dict[int, str] = {}  # the word of each token that is broken over lines

    def starts(self) -> "array[int]":
        return self.buffer[0 : 2 * self.closed : 2]

    def ends(self) -> "array[int]":
        return self.buffer[1 : 2 * self.closed : 2]

    def token(self, number: int) -> str:
        """As it would be written on one line."""
        return self.joined.get(number) or self.text[self.spans[2 * number] : self.spans[2 * number + 1]]

    def unfinished(self) -> int:
        """Where the unfinished sentence starts."""
        return self.spans[2 * self.closed] if self.closed < self.count else len(self.text)

    def add(self, start: int, end: int) -> None:
        if 2 * self.count + 2 > len(self.spans):
            self.buffer = self.buffer * 2
            self.spans = memoryview(self.buffer)
        self.spans[2 * self.count] = start
        self.spans[2 * self.count + 1] = end
        self.count += 1

    def extend(self, end: int) -> None:
        """Makes the last token longer."""
        if self.count - 1 in self.joined:
            self.joined[self.count - 1] += self.text[self.spans[2 * self.count - 1] : end]
        self.spans[2 * self.count - 1] = end

    def close(self) -> None:
        """Ends the sentence, in parts if it had no space at which to end in time."""
        if self.closed < self.count:
            if self.count - self.closed > MAX_SENTENCE_LENGTH:
                self.sentences.extend(range(self.closed, self.count, MAX_SENTENCE_LENGTH)[1:])
            self.sentences.append(self.count)
            self.closed = self.count


def words_between(batch: Any, first: int, last: int, marked: bool) -> list[str]:
    """The words of a batch's tokens from `first` up to `last`."""
    text, starts, ends, splits, joined = batch.text, batch.starts, batch.ends, batch.splits, batch.joined
    words: list[str] = []
    for token in range(first, last):
        if splits and token in splits:
            words += (splits[token][0], *map(Joined, splits[token][1:])) if marked else splits[token]
        elif joined and token in joined:
            words.append(joined[token])
        else:
            start, end = starts[token], ends[token]
            words.append(text[start:end])
    return words
