"""Two annotations side by side, and the measures by which a word is right."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate, zip_longest
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import Word, read_treebank
from morphfst.text.files import FilePath, display_name
from morphfst.workbench.layout import percent

NO_TAG = Tag("_")
ACCURACY_GROUPS = ("NOUN", "ADJ", "VERB")

TagPairs = Counter[tuple[Tag, Tag]]


def tag_of(word: Word) -> Tag:
    return word.tag.printed if word.tag else NO_TAG


def lemma_of(word: Word) -> str:
    """Treebanks differ among themselves in capitals and in the optional dots of ё, so neither counts."""
    return (word.lemma or "_").lower().replace("ё", "е")


# Two words agree by a measure if it gives the same for both.
MEASURES: dict[str, Callable[[Word], Hashable]] = {
    "upos": lambda word: tag_of(word).upos,
    "core": lambda word: tag_of(word).core,
    "full": tag_of,
    "lemma": lemma_of,
}


class Annotation(NamedTuple):
    name: str
    words: list[Word]
    sentences: list[int]  # where each begins, and where the last ends

    @classmethod
    def of(cls, name: str, sentences: Iterable[Iterable[Word]]) -> "Annotation":
        listed = list(map(list, sentences))
        words = [word for sentence in listed for word in sentence]
        return cls(name, words, [0, *accumulate(map(len, listed))])

    @classmethod
    def read(cls, path: FilePath, encoding: str = "utf-8") -> "Annotation":
        annotation = cls.of(display_name(path), read_treebank(path, encoding))
        if not annotation.words:
            raise MorphError(f"{annotation.name} holds no words")
        return annotation

    @property
    def tags(self) -> Counter[Tag]:
        return Counter(tag_of(word) for word in self.words if word.tag)

    def describe(self, index: int) -> str:
        """A word and its place, for a message."""
        if index >= len(self.words):
            return f"{self.name} ends"
        sentence = sum(start <= index for start in self.sentences)
        place = f"sentence {sentence}, word {index - self.sentences[sentence - 1] + 1}"
        return f"{self.name} has '{self.words[index].form[:40]}' ({place})"


class Comparison:
    """Two annotations of the same words. Where sentences matter, they are those of the first."""

    def __init__(self, gold: Annotation, predicted: Annotation) -> None:
        for index, (first, second) in enumerate(zip_longest(gold.words, predicted.words)):
            if first is None or second is None or first.form != second.form:
                raise MorphError(
                    f"the files must hold the same words, but where {gold.describe(index)}, "
                    f"{predicted.describe(index)}; `morphtag tag --input conllu` keeps a treebank's words"
                )
        self.gold = gold
        self.predicted = predicted
        self.pairs = list(zip(gold.words, predicted.words, strict=True))
        self.tag_pairs: TagPairs = Counter((tag_of(first), tag_of(second)) for first, second in self.pairs)
        has_lemmas = any(word.lemma and word.lemma != "_" for word in gold.words)
        self.measures = [name for name in MEASURES if has_lemmas or name != "lemma"]
        self._hits: dict[str, list[bool]] = {}

    def hits(self, measure: str) -> list[bool]:
        """Whether each word is right."""
        if measure not in self._hits:
            key = MEASURES[measure]
            self._hits[measure] = [key(first) == key(second) for first, second in self.pairs]
        return self._hits[measure]

    def accuracy(self) -> dict[str, float | None]:
        """Per cent of words right by each measure; None where the gold words give nothing to score."""
        scores = {name: share(self.hits(name)) if name in self.measures else None for name in MEASURES}
        return scores | self.accuracy_by_group("core")

    def accuracy_by_group(self, measure: str) -> dict[str, float | None]:
        """On the gold nouns, adjectives and verbs, under names such as `core_noun`."""
        hits = list(zip(self.gold.words, self.hits(measure), strict=True))
        return {
            f"{measure}_{upos.lower()}": share([hit for word, hit in hits if tag_of(word).upos == upos])
            for upos in ACCURACY_GROUPS
        }


def share(hits: list[bool]) -> float | None:
    return percent(sum(hits), len(hits)) if hits else None
