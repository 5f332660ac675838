"""Endings that the grammar seems to lack: many stems take them, and no paradigm knows what to make of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple

LEAST_STEM, LONGEST_ENDING = 3, 5  # letters
LEAST_STEMS = 3  # with fewer, an ending may be an accident
LEAST_SHARE = 0.1  # of a paradigm's stems, or of the stray words; a rarer ending is a derivational suffix


class Gap(NamedTuple):
    question: str
    words: Counter[str]


def find_gaps(stems: Mapping[str, str], strays: Mapping[str, int], unfit: Mapping[str, int]) -> Iterator[Gap]:
    """`stems` gives the paradigm of each stem that several forms attest. `strays` are the words that have no
    such relatives, and `unfit` those of them that no paradigm can make."""
    explained: set[str] = set()
    for find in (lambda words: _after_stems(stems, words), _in_pairs, lambda words: _unfit(words, unfit)):
        for gap in list(find({word: count for word, count in strays.items() if word not in explained})):
            explained.update(gap.words)
            yield gap


def _after_stems(stems: Mapping[str, str], strays: Mapping[str, int]) -> Iterator[Gap]:
    """A cell that a paradigm lacks; or a rule, if the stem's last letter has changed."""
    shortened = {stem[:-1]: stem for stem in stems if len(stem) > LEAST_STEM}
    sizes = Counter(
        [*((name, "") for name in stems.values()), *((stems[s], s[-1]) for s in shortened.values())]
    )
    found: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for word, count in strays.items():
        for cut in range(len(word), max(len(word) - LONGEST_ENDING, LEAST_STEM) - 1, -1):
            if word[:cut] in stems:
                found[stems[word[:cut]], "", word[cut:]][word] = count
                break
            if cut < len(word) and (stem := shortened.get(word[:cut])):
                found[stems[stem], stem[-1], word[cut:]][word] = count
                break
    for (paradigm, lost, ending), words in found.items():
        if len(words) >= max(LEAST_STEMS, LEAST_SHARE * sizes[paradigm, lost]):
            change = f"turn a final {lost} into -{ending}: a missing rule?"
            cell = f"also take -{ending or 0}: a missing cell?"
            yield Gap(f"{len(words)} stems like {paradigm} {change if lost else cell}", words)


def _in_pairs(strays: Mapping[str, int]) -> Iterator[Gap]:
    """Two forms of one word mostly stand side by side in alphabetical order."""
    found: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for first, second in pairwise(sorted(strays)):
        cut = len(commonprefix([first, second]))
        if cut >= max(LEAST_STEM, len(first) - LONGEST_ENDING, len(second) - LONGEST_ENDING):
            found[first[cut:], second[cut:]].update({first: strays[first], second: strays[second]})
    for (first, second), words in found.items():
        if (count := len(words) // 2) >= max(LEAST_STEMS, LEAST_SHARE**2 * len(strays)):
            yield Gap(f"{count} stems take both -{first or 0} and -{second}: a missing paradigm?", words)


def _unfit(strays: Mapping[str, int], unfit: Mapping[str, int]) -> Iterator[Gap]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for word in (word for word in strays if word in unfit and len(word) > LEAST_STEM + 1):
        found[word[-2:]][word] = unfit[word]
    for ending, words in found.items():
        if len(words) >= LEAST_STEMS:
            yield Gap(f"no paradigm fits {len(words)} words in -{ending}: a missing paradigm?", words)
