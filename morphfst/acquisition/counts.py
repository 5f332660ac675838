"""Counts the words of a corpus as it streams by, so that memory follows the number of distinct words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress

from morphfst.grammar.acquired import LISTED_TOKENS, AcquiredEntry
from morphfst.grammar.words import WEIGHT_UNIT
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

    def include(self, entries: Iterable[AcquiredEntry]) -> None:
        """Adds an earlier lexicon's forms. It may be of this very text, so the larger count holds."""
        common: dict[str, float] = defaultdict(float)
        names: dict[str, float] = defaultdict(float)
        weight = 0.0
        for entry in entries:
            if entry.forms and entry.tokens >= entry.listed * LISTED_TOKENS:
                weight += entry.weight
            for form, tokens in entry.forms.items():
                (names if entry.paradigm.capital else common)[form] += tokens
        for counter, attested in ((self.small, common), (self.capital_inside, names)):
            for form, tokens in attested.items():
                counter[form] = max(counter[form], round(tokens) - self.capital_opening[form])
        self.small, self.capital_inside = +self.small, +self.capital_inside
        if weight:
            total = sum(common.values()) + sum(names.values())
            self.tokens = max(self.tokens, round(WEIGHT_UNIT * total / weight))


def count_words(
    sentences: Iterable[list[str]], spelling: Spelling, endings_after: Iterable[str] = ()
) -> WordCounts:
    """Only words of the grammar's letters count, and none in all capitals, which hide what is a name.

    With a sign among `endings_after`, a name such as `Ankara'da` counts for its stem.
    """
    written: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    for words in progress(sentences, "Counting", "sentences"):
        written.update(words)
        opening.update(words[:1])
        opening.update(compress(words[1:], [not continues_sentence(word) for word in words]))
    counts = WordCounts(tokens=written.total())
    for sign in endings_after:
        for token in [token for token in written if sign in token and token[0].isupper()]:
            written[token.partition(sign)[0]] += written.pop(token)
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
