"""Checks that a bitext is one: that line n translates line n, and that the source's file comes first."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from morphfst.errors import MorphError
from morphfst.text.files import display_name
from morphfst.text.letters import is_word
from taggers.bitext.corpus import Tally, Translation
from taggers.lattice import Text

MAX_SHIFT = 5  # lines; a greater shift shows as lines that have nothing to do with each other
CORRELATION = 0.8  # of the logarithms of the lengths of a line and its translation, at the least
ODD_PAIRS = 0.1  # the share of pairs whose lengths say nothing
LEAST_SPREAD = 0.25  # lines that are all about as long say nothing either
PROOF = 25.0  # the log likelihood ratio at which a stretch is surely wrong
HARMLESS = 0.05  # of the lines: real corpora have short stretches that slipped
SWAP_MARGIN = 0.1  # of the words


def check_lines(tally: Tally) -> None:
    """Raises if a stretch of lines is better explained by a shift, or by chance, than by translation."""
    lengths = np.array(tally.lengths, np.float64).reshape(-1, 2)
    if len(lengths) <= MAX_SHIFT:
        return
    is_pair = lengths.min(axis=1) > 0
    source, target = (_standardized(side, is_pair) for side in lengths.T)
    as_given = _fits(source, target)
    rivals = {shift: _fits(source, np.roll(target, -shift)) for shift in range(-MAX_SHIFT, MAX_SHIFT + 1)}
    rivals[0] = np.zeros(len(as_given))  # stands for chance
    gain, start, end, shift = max((*_best_stretch(fits - as_given), key) for key, fits in rivals.items())
    if gain < PROOF or is_pair[start:end].sum() < HARMLESS * is_pair.sum():
        return
    first, second = display_name(tally.bitext.source), display_name(tally.bitext.target)
    start = 0 if as_given[:start].sum() < PROOF / 5 else start  # too little fits to say that it begins well
    where = f"from about line {start + 1:,} on" if start else "from the first line on"
    cause = "their lines do not translate each other"
    if shift:
        lines = f"{abs(shift)} line{'s' * (abs(shift) > 1)}"
        cause = (
            f"the lines are shifted: each translation stands {lines} too {'late' if shift > 0 else 'early'}"
        )
    raise MorphError(
        f"{first} and {second}: {where}, {cause}; line n of one must translate line n of the other"
    )


def check_sides(translation: Translation, is_source_word: Callable[[str], bool]) -> None:
    """Raises if the second file of a bitext has more of the source treebank's words than the first."""
    ends = np.cumsum([0, *(len(tally.kept) for tally in translation.tallies)])
    sides = (_known_shares(text, is_source_word, ends) for text in (translation.source, translation.target))
    for tally, first, second in zip(translation.tallies, *sides, strict=True):
        if second > first + SWAP_MARGIN:
            language, source, target, _ = tally.bitext
            raise MorphError(
                f"the files of a bitext are swapped: {display_name(target)} is more like the {language} "
                f"treebank than {display_name(source)} is; give the {language} text first"
            )


def _known_shares(text: Text, is_known: Callable[[str], bool], ends: NDArray[np.intp]) -> Sequence[float]:
    """Of the words in each run of sentences."""
    words = np.array([is_word(word) for word in text.words], bool)
    known = words & np.array([is_known(word) for word in text.words], bool)
    runs = np.split(text.tokens, text.starts[ends[1:-1]])
    return [known[run].sum() / max(words[run].sum(), 1) for run in runs]


def _standardized(lengths: NDArray[np.float64], is_pair: NDArray[np.bool_]) -> NDArray[np.float64]:
    """NaN for an empty line. Lines with no translation may be of another kind, so they set no scale."""
    logs = np.log(np.where(lengths > 0, lengths, np.nan))
    filled = logs[is_pair] if is_pair.any() else np.zeros(1)
    return np.asarray((logs - filled.mean()) / max(filled.std(), LEAST_SPREAD))


def _fits(source: NDArray[np.float64], target: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each pair of lengths, the log of how much likelier it is as a translation than by chance."""
    variance = 1 - CORRELATION**2
    log_ratios = (target**2 - (target - CORRELATION * source) ** 2 / variance - np.log(variance)) / 2
    return np.asarray(np.nan_to_num(np.log(ODD_PAIRS + (1 - ODD_PAIRS) * np.exp(np.minimum(log_ratios, 5)))))


def _best_stretch(gains: NDArray[np.float64]) -> tuple[float, int, int]:
    """The greatest sum of neighbouring items, with its start and end."""
    totals = np.concatenate([[0], np.cumsum(gains)])
    end = int(np.argmax(totals - np.minimum.accumulate(totals)))
    start = int(np.argmin(totals[: end + 1]))
    return float(totals[end] - totals[start]), start, end
