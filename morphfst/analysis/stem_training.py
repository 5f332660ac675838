"""Estimates the stem model of stems.py from lemmas."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.analysis.stems import ESCAPE
from morphfst.analysis.weights import build_table, mix
from morphfst.storage import Contents

MAX_WIDTH = 64
TAIL_LETTERS = 4  # beyond the lemma's own affix
LEAST_LEMMAS = 1.5  # with fewer, a tail would only vouch for the lemma that it came from
SMOOTHING = 2.0


class Lemmas(NamedTuple):
    """The lemmas of one paradigm with its marks, each with how sure it is."""

    affix_length: int
    weights: Mapping[str, float]


def train_stem_model(classes: Mapping[int, Lemmas], letters: str) -> Contents:
    """The arrays of a `StemModel`, from the lemmas of each class under that class's key."""
    numbers = np.zeros(ord(max(letters)) + 1, np.int32)
    numbers[list(map(ord, letters))] = np.arange(len(letters)) % (MAX_WIDTH - 1) + 1
    width = int(numbers.max()) + 1
    trigrams = _trigrams(list(classes.values()), numbers, width)
    number_of = defaultdict(int, {letter: int(numbers[ord(letter)]) for letter in letters})
    total = sum(sum(lemmas.weights.values()) for lemmas in classes.values())
    tails: dict[int, float] = {}

    def add_tails(
        key: int, lemmas: Sequence[tuple[str, float]], depth: int, limit: int, context: int
    ) -> None:
        """`lemmas` share their last `depth` letters, and `key` stands for those."""
        by_letter = defaultdict(list)
        for lemma in lemmas:
            by_letter[lemma[0][-depth - 1] if depth < len(lemma[0]) else "\0"].append(lemma)
        counts = {letter: sum(weight for _, weight in members) for letter, members in by_letter.items()}
        known = {letter: count for letter, count in counts.items() if count >= LEAST_LEMMAS}
        whole = sum(counts.values()) + SMOOTHING
        if known:
            escape = tails[mix(key, ESCAPE)] = 1 - sum(known.values()) / whole
        for letter, count in known.items():
            longer, number = mix(key, ord(letter)), number_of[letter]
            tails[longer] = count / whole + escape * float(trigrams[context * width + number])
            if depth + 1 < limit and letter != "\0":
                add_tails(longer, by_letter[letter], depth + 1, limit, context % width * width + number)

    for key, lemmas in classes.items():
        if (count := sum(lemmas.weights.values())) >= LEAST_LEMMAS:
            tails[key] = count / total
            add_tails(key, list(lemmas.weights.items()), 0, lemmas.affix_length + TAIL_LETTERS, 0)
    return {"tails": build_table(tails), "letter_numbers": numbers, "trigrams": trigrams, "width": width}


def _trigrams(classes: Sequence[Lemmas], numbers: NDArray[np.int32], width: int) -> NDArray[np.float32]:
    """P(letter | the two after it), at [second after, first after, letter]."""
    padded = ["\0\0" + lemma[::-1] + "\0" for lemmas in classes for lemma in lemmas.weights]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32)
    letters = np.where(codes < len(numbers), numbers.take(codes, mode="clip"), 0)
    lengths = np.array([len(lemma) for lemma in padded], np.intp)
    weights = np.repeat([weight for lemmas in classes for weight in lemmas.weights.values()], lengths)
    starts = np.cumsum(lengths) - lengths
    weights[starts] = weights[starts + 1] = 0  # padding is not predicted
    cells = (letters[:-2] * width + letters[1:-1]) * width + letters[2:]
    counts = np.bincount(cells, weights[2:], width**3).reshape(width, width, width)
    estimate = np.full(width, 1 / width)
    for order in (counts.sum((0, 1)), counts.sum(0), counts):
        estimate = (order + 5 * SMOOTHING * estimate) / (order.sum(-1, keepdims=True) + 5 * SMOOTHING)
    return np.asarray(np.maximum(estimate, 1e-3), np.float32).ravel()
