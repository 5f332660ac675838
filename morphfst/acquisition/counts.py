"""Counts the words of a corpus as it streams by, so that memory follows the number of distinct words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.progress import progress
from morphfst.text.spelling import Spelling, continues_sentence


@dataclass
class WordCounts:
    """Tokens of each word, in lower case, by how it was written."""

    small: Counter[str] = field(default_factory=Counter)
    capital_inside: Counter[str] = field(default_factory=Counter)
    capital_opening: Counter[str] = field(default_factory=Counter)  # where any word would have one
    tokens: int = 0


def count_words(sentences: Iterable[list[str]], spelling: Spelling) -> WordCounts:
    """Only words of the grammar's letters count, and none in all capitals, which hide what is a name."""
    written: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    for words in progress(sentences, "Counting", "sentences"):
        written.update(words)
        opening.update(words[:1])
        opening.update(compress(words[1:], [not continues_sentence(word) for word in words]))
    counts = WordCounts(tokens=written.total())
    letters = frozenset(spelling.letters)
    for token, count in written.items():
        cleaned = spelling.fold(spelling.clean(token)) if len(token) <= MAX_WORD_LENGTH else ""
        word = spelling.case.lower(cleaned)
        if not word or not letters.issuperset(word):
            continue
        if word == cleaned:
            counts.small[word] += count
        elif (
            word[1:] == cleaned[1:]
            or _has_small_prefix(cleaned)
            or cleaned == spelling.case.capitalized(word)
        ):
            counts.capital_opening[word] += opening[token]
            counts.capital_inside[word] += count - opening[token]
    return counts


def _has_small_prefix(word: str) -> bool:
    """As a name has in Irish `gCorcaigh` and Zulu `eGoli`."""
    return word[0].islower() and sum(map(str.isupper, word)) == 1
