"""Finds a word's cognates in a source treebank: `город` is `gorod`, which is near the Czech `hrad`."""

import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.progress import progress
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences
from morphfst.text.letters import is_word
from morphfst.text.spelling import plain
from taggers.decoding.transliteration import transliterate
from taggers.evidence.transfer.distance import WordTrie
from taggers.evidence.transfer.table import TransferTable

THRESHOLD = 0.25  # of the distance for each letter of the target's word
MAX_DISTANCE = 2.0  # however long the word; the search grows steeply with it
ACCENT_COST = 0.2  # between letters that differ only in their marks, unless the table says otherwise
MAX_LETTERS = 200  # any rarer letter is like no other, and not even like itself


def cognate_tags(
    words: Sequence[str], source: Sentences, table: TransferTable, threshold: float = THRESHOLD
) -> list[Counter[Tag]]:
    """For each word, how often its cognates have each tag. Words that differ only in case share a counter."""
    counts: dict[str, Counter[Tag]] = defaultdict(Counter)
    for (form, tag), count in Counter((w.form, w.tag) for sentence in source for w in sentence).items():
        if tag and (spelling := _spelled(form, table.source_letters)):
            counts[spelling][tag] += count
    letters = table.letters | table.better_letters
    spellings = [_spelled(word, letters) for word in words]
    finder, tags = Finder(list(counts), spellings, table.costs), list(counts.values())
    found: dict[str, Counter[Tag]] = {}
    for spelling in progress(dict.fromkeys(spellings), "Finding cognates", "words"):
        found[spelling] = Counter()
        for number, _ in finder.near(spelling, threshold):
            found[spelling].update(tags[number])
    return [found[spelling] for spelling in spellings]


class Finder:
    """`costs` holds both ways, and its empty string is no letter. Any other change costs 1."""

    def __init__(
        self, source: list[str], target: Iterable[str], costs: Mapping[tuple[str, str], float]
    ) -> None:
        frequent = Counter("".join([*source, *target])).most_common(MAX_LETTERS)
        letters = ["", *(letter for letter, _ in frequent)]
        self.numbers = {letter: number for number, letter in enumerate(letters)}
        letters.append("\0")
        matrix = array("d", [letter_cost(first, second, costs) for first in letters for second in letters])
        matrix[-1] = 1.0
        self.trie = WordTrie([self._numbered(word) for word in source], matrix, len(letters))

    def near(self, word: str, threshold: float) -> list[tuple[int, float]]:
        """The numbers of the source's words within the threshold, and their distances for each letter."""
        limit = min(threshold * len(word), MAX_DISTANCE) + 1e-9
        found = self.trie.near(self._numbered(word), limit) if word else []
        return [(number, distance / len(word)) for number, distance in found]

    def _numbered(self, word: str) -> "array[int]":
        return array("i", [self.numbers.get(letter, len(self.numbers)) for letter in word])


def letter_cost(first: str, second: str, costs: Mapping[tuple[str, str], float]) -> float:
    """Of changing one letter into another: by the pair's table, or else less if only the accent differs."""
    if first == second:
        return 0.0
    bare = {unicodedata.normalize("NFD", letter)[:1] for letter in (first, second)}
    return costs.get((first, second), costs.get((second, first), ACCENT_COST if len(bare) == 1 else 1.0))


def _spelled(word: str, letters: Mapping[str, str]) -> str:
    """Empty for what is no word."""
    word = plain(word).lower() if len(word) <= MAX_WORD_LENGTH else ""
    return transliterate(word, letters) if is_word(word) else ""
