# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Trigram transitions between classes of tags, scored as log P(class | two before) / P(class).

In Brants' model a class is a whole tag, with or without a capital. It may also keep only some attributes.
A tag whose class training never saw takes the nearest one.
"""

from collections.abc import Collection, Sequence

from morphfst.arrays import Floats, zeros
from morphfst.numbering import Numbering
from morphfst.storage import Contents
from morphfst.tags import CORE_FEATURES, Tag, join_features, split_features
from taggers.decoding.parts import Transitions

PLAIN, CAPITALISED = 0, 1  # word classes
MOST_TABULATED = 1 << 20  # trigrams


def view(tag: Tag, attributes: Collection[str] | None) -> str:
    """These attributes of a tag, or all of them, written like FEATS."""
    kept = {name: value for name, value in tag.attributes.items() if attributes is None or name in attributes}
    return join_features(kept)


def capital_class(form: str) -> int:
    """Brants' transitions tell a word with a capital from one without."""
    return CAPITALISED if form[:1].isupper() else PLAIN


class Classes:
    """Numbers from 1 the pairs of a `view` and a word class; 0 is the edge of a sentence."""

    def __init__(self, contents: Contents) -> None:
        self.attributes: Sequence[str] | None = contents["attributes"] and tuple(contents["attributes"])
        self.numbers: dict[str, dict[int, int]] = {}
        for number, (name, word_class) in enumerate(contents["classes"], 1):
            self.numbers.setdefault(str(name), {})[word_class] = number
        self.size = len(contents["classes"]) + 1

    def nearest_view(self, tag: Tag) -> str:
        name = view(tag, self.attributes)
        if name in self.numbers:
            return name
        related = [known for known in self.numbers if f"POS={tag.upos}" in known]
        return min(related or self.numbers, key=lambda known: _distance(name, known))

    def find(self, tag: Tag, word_class: int) -> int:
        numbers = self.numbers[self.nearest_view(tag)]
        return numbers.get(word_class) or numbers[min(numbers)]


def _distance(first: str, second: str) -> int:
    differences = split_features(first).items() ^ split_features(second).items()
    return sum([10 if name == "Case" else 4 if name in CORE_FEATURES else 1 for name, _ in differences])


class Trigrams(Transitions):
    """Backs off like an ARPA file. A history is the number of a pair of classes that training saw."""

    def __init__(self, contents: Contents) -> None:
        Transitions.__init__(self, contents)
        self.classes = Classes(contents)
        self.size = self.classes.size
        self.unigram_scores: Floats = contents["unigram_scores"]
        self.unigram_backoffs: Floats = contents["unigram_backoffs"]
        self.bigrams = Numbering(contents["bigrams"])
        self.bigram_scores: Floats = contents["bigram_scores"]
        self.bigram_backoffs: Floats = contents["bigram_backoffs"]
        self.trigrams = Numbering(contents["trigrams"])
        self.trigram_gains: Floats = contents["trigram_gains"]  # over the bigram's score
        if not (
            1 < self.size == len(self.unigram_scores) == len(self.unigram_backoffs) <= 0xFFFF
            and self.bigrams.size == len(self.bigram_scores) == len(self.bigram_backoffs)
            and self.trigrams.size == len(self.trigram_gains)
        ):
            raise ValueError("the n-gram tables do not fit together")
        self.table: Floats = zeros("f", 0)
        if self.bigrams.size * self.size <= MOST_TABULATED:
            self.tabulate()

    def tabulate(self) -> None:
        """With few classes there is room for every answer of `triple`, which spares a search."""
        self.table = zeros("f", self.bigrams.size * self.size)
        for history in range(self.bigrams.size):
            for key in range(history * self.size, (history + 1) * self.size):
                self.table[key] = self.bigram_backoffs[history]
        for trigram in range(self.trigrams.size):
            if 0 <= self.trigrams.keys[trigram] < len(self.table):
                self.table[self.trigrams.keys[trigram]] = self.trigram_gains[trigram]

    def word_class(self, form: str) -> int:
        return capital_class(form)

    def state(self, tag: Tag, word_class: int) -> int:
        """The class stands in the low 16 bits."""
        return self.classes.find(tag, word_class)

    def pair(self, previous: int, state: int) -> float:
        bigram = self.bigrams.find((previous & 0xFFFF) * self.size + (state & 0xFFFF))
        if bigram >= 0:
            return self.bigram_scores[bigram]
        return self.unigram_backoffs[previous & 0xFFFF] + self.unigram_scores[state & 0xFFFF]

    def history(self, previous: int, state: int) -> int:
        return self.bigrams.find((previous & 0xFFFF) * self.size + (state & 0xFFFF))

    def triple(self, history: int, state: int) -> float:
        key = history * self.size + (state & 0xFFFF)
        if key < len(self.table):
            return self.table[key]
        trigram = self.trigrams.find(key)
        return self.trigram_gains[trigram] if trigram >= 0 else self.bigram_backoffs[history]
