"""Which sentences to encode."""

import heapq
import zlib
from collections.abc import Iterable, Sequence, Sized
from itertools import accumulate, chain, takewhile, zip_longest

Place = tuple[int, int]  # a text, and a sentence of it


def steady_sample(texts: Iterable[Iterable[list[str]]], tokens: int) -> list[tuple[Place, list[str]]]:
    """Distinct sentences with their places, from each text in turn, up to about so many tokens.

    A hash of their words chooses them, so an edit of the grammar changes few, and the cache has the rest.
    """
    samples = []
    for number, text in enumerate(texts):
        keyed = ((_hash(words), (number, place), words) for place, words in enumerate(text))
        first = heapq.nsmallest(tokens // 4, keyed)
        samples.append(list({tuple(words): (place, words) for _, place, words in first}.values()))
    mixed = list(filter(None, chain(*zip_longest(*samples))))
    return mixed[: count_within([words for _, words in mixed], tokens)]


def count_within(sentences: Sequence[Sized], tokens: int) -> int:
    """How many of the first sentences have no more than so many tokens."""
    return len(list(takewhile(lambda total: total <= tokens, accumulate(map(len, sentences)))))


def _hash(words: list[str]) -> int:
    return zlib.crc32(" ".join(words).encode(errors="replace"))
