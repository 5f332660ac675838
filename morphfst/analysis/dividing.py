"""A token that is several syntactic words: where it divides, and what each word can be."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

Key = Callable[[str], str]


def places_in_form(form: str, key: Key) -> Sequence[int]:
    """Where each letter that lookup saw begins in the form, which may have stress marks or be in NFD."""
    length = len(key(form))
    if len(form) == length:
        return range(length + 1)
    ends = {len(key(form[:end])): end for end in range(len(form) + 1)}
    return list(accumulate((ends.get(seen, 0) for seen in range(length + 1)), max))


def likeliest_division(divisions: Sequence[tuple[tuple[str, ...], float]]) -> tuple[str, ...]:
    """The words that most probability speaks for."""
    totals: dict[tuple[str, ...], float] = defaultdict(float)
    for words, probability in divisions:
        totals[words] += probability
    return max(totals, key=totals.__getitem__)
