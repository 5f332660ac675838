"""Which words of two tokenizations of one text are the same, as the CoNLL 2018 shared task defines it.

Words are the same if they cover the same characters, white space aside. Where multiword tokens overlap, the
words of that stretch are matched by their longest common subsequence.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.text.conllu import TreebankWord

LONGEST_STRETCH = 1000  # words of multiword tokens that overlap one another; real ones have two or three


class Span(NamedTuple):
    """Of the token that a word is, or is part of."""

    start: int
    end: int
    is_multiword: bool
    form: str  # of the word, in lower case


class Layout(NamedTuple):
    text: str  # without white space
    spans: list[Span]  # one for each word

    @classmethod
    def of(cls, words: Sequence[TreebankWord]) -> "Layout":
        tokens, spans, start, end = [], [], 0, 0
        for word in words:
            if not word.is_joined:
                tokens.append(_unspaced(word.token or word.form))
                start, end = end, end + len(tokens[-1])
            spans.append(
                Span(start, end, bool(word.token), (word.form if word.token else tokens[-1]).lower())
            )
        return cls("".join(tokens), spans)

    def word_at(self, character: int) -> int:
        return next((index for index, span in enumerate(self.spans) if span.end > character), len(self.spans))


def align(gold: Sequence[Span], other: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """The number of each word in both, in order."""
    here = there = 0
    while here < len(gold) and there < len(other):
        first, second = gold[here], other[there]
        if first.is_multiword or second.is_multiword:
            ours, theirs = _stretch(gold, other, here, there)
            common = _common([gold[at].form for at in ours], [other[at].form for at in theirs])
            yield from ((ours[a], theirs[b]) for a, b in common)
            here, there = ours.stop, theirs.stop
        elif (first.start, first.end) == (second.start, second.end):
            yield here, there
            here, there = here + 1, there + 1
        elif first.start <= second.start:
            here += 1
        else:
            there += 1


def _stretch(gold: Sequence[Span], other: Sequence[Span], here: int, there: int) -> tuple[range, range]:
    """The words on each side that lie in a multiword token, or in others that overlap it."""
    first, second = gold[here], other[there]
    end = first.end if first.is_multiword else second.end
    starts = [
        here + (not first.is_multiword and first.start < second.start),
        there + (not second.is_multiword and second.start < first.start),
    ]
    stops, sides = list(starts), (gold, other)
    while True:
        waiting = [(sides[side][stop], side) for side, stop in enumerate(stops) if stop < len(sides[side])]
        if not any(span.start < end if span.is_multiword else span.end <= end for span, _ in waiting):
            return range(starts[0], stops[0]), range(starts[1], stops[1])
        span, side = min(waiting, key=lambda each: each[0].start)
        end = max(end, span.end) if span.is_multiword else end
        stops[side] += 1
        if stops[side] - starts[side] > LONGEST_STRETCH:
            raise MorphError(
                f"multiword tokens overlap for over {LONGEST_STRETCH:,} words, from '{first.form}' on"
            )


def _common(first: list[str], second: list[str]) -> Iterator[tuple[int, int]]:
    """A longest common subsequence. On a tie, a word of the first is passed over."""
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for a in reversed(range(len(first))):
        for b in reversed(range(len(second))):
            is_same = first[a] == second[b]
            longest[a][b] = (
                longest[a + 1][b + 1] + 1 if is_same else max(longest[a + 1][b], longest[a][b + 1])
            )
    a = b = 0
    while a < len(first) and b < len(second):
        if first[a] == second[b]:
            yield a, b
            a, b = a + 1, b + 1
        elif longest[a][b] == longest[a + 1][b]:
            a += 1
        else:
            b += 1


def _unspaced(form: str) -> str:
    return unicodedata.normalize("NFC", "".join(form.split()))
