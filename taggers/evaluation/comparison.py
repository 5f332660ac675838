"""Two annotations side by side, and the measures by which a word is right."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import accumulate, pairwise
from os.path import commonprefix
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.alignment import Layout, align
from morphfst.text.conllu import TreebankWord, read_treebank
from morphfst.text.files import FilePath, display_name
from morphfst.text.inputs import TREEBANK_SUFFIXES, files_of
from morphfst.workbench.layout import percent

NO_TAG = Tag("_")
ACCURACY_GROUPS = ("NOUN", "ADJ", "VERB")
# The features that UD's script scores.
UNIVERSAL_FEATURES = (
    *("PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr", "Gender", "Animacy", "Number", "Case"),
    *("Definite", "Degree", "VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident", "Polarity", "Person"),
    "Polite",
)

TagPairs = Counter[tuple[Tag, Tag]]


def tag_of(word: TreebankWord) -> Tag:
    """What is printed of a word's tag."""
    return word.tag.printed if word.tag else NO_TAG


def lemma_of(word: TreebankWord) -> str:
    """Treebanks differ among themselves in capitals and in the optional dots of ё, so neither counts."""
    return (word.lemma or "_").lower().replace("ё", "е")


# Two words agree by a measure if it gives the same for both.
MEASURES: dict[str, Callable[[TreebankWord], Hashable]] = {
    "upos": lambda word: tag_of(word).upos,
    "core": lambda word: tag_of(word).core,
    "full": tag_of,
    "lemma": lemma_of,
}


class Annotation(NamedTuple):
    name: str
    words: list[TreebankWord]
    sentences: list[int]  # where each begins, and where the last ends

    @classmethod
    def of(cls, name: str, sentences: Iterable[Iterable[TreebankWord]]) -> "Annotation":
        listed = list(map(list, sentences))
        words = [word for sentence in listed for word in sentence]
        return cls(name, words, [0, *accumulate(map(len, listed))])

    @classmethod
    def read(cls, path: FilePath, encoding: str = "utf-8") -> "Annotation":
        """From a file or a folder."""
        files = files_of(path, TREEBANK_SUFFIXES)
        annotation = cls.of(
            display_name(path), (each for file in files for each in read_treebank(file, encoding))
        )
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
    """Two annotations of one text, which they may cut differently. `pairs` are the words that both have.

    Where sentences matter, they are those of the first.
    """

    def __init__(self, gold: Annotation, predicted: Annotation) -> None:
        self.gold = gold
        self.predicted = predicted
        self.places = self._align()  # of each pair, in both
        self.pairs = [(gold.words[first], predicted.words[second]) for first, second in self.places]
        self.tag_pairs: TagPairs = Counter((tag_of(first), tag_of(second)) for first, second in self.pairs)
        has_lemmas = any(word.lemma and word.lemma != "_" for word in gold.words)
        self.measures = [name for name in MEASURES if has_lemmas or name != "lemma"]
        self._hits: dict[str, list[bool]] = {}

    @cached_property
    def layouts(self) -> tuple[Layout, Layout]:
        return Layout.of(self.gold.words), Layout.of(self.predicted.words)

    def _align(self) -> list[tuple[int, int]]:
        if [word.form for word in self.gold.words] == [word.form for word in self.predicted.words]:
            return [(index, index) for index in range(len(self.gold.words))]
        first, second = self.layouts
        if first.text != second.text:
            at = len(commonprefix([first.text, second.text]))
            raise MorphError(
                f"the files must hold the same text, but where {self.gold.describe(first.word_at(at))}, "
                f"{self.predicted.describe(second.word_at(at))}"
            )
        return list(align(first.spans, second.spans))

    def hits(self, measure: str) -> list[bool]:
        """Whether each gold word is right. One that the other annotation lacks is not."""
        if measure not in self._hits:
            key, hits = MEASURES[measure], [False] * len(self.gold.words)
            for (index, _), (first, second) in zip(self.places, self.pairs, strict=True):
                hits[index] = key(first) == key(second)
            self._hits[measure] = hits
        return self._hits[measure]

    def f1(self, right: int) -> float:
        """If both have the same words, this is the share of them that are right."""
        return percent(2 * right, len(self.gold.words) + len(self.predicted.words))

    def accuracy(self) -> dict[str, float | None]:
        """Per cent of words right by each measure; None where the gold words give nothing to score."""
        scores = {name: self.f1(sum(self.hits(name))) if name in self.measures else None for name in MEASURES}
        return scores | self._as_ud_scores() | self.accuracy_by_group("core")

    def _as_ud_scores(self) -> dict[str, float | None]:
        """Its script takes any lemma for right where the gold has none."""
        lemmas = sum(first.lemma in (None, "_", second.lemma) for first, second in self.pairs)
        features = sum(
            count
            for (first, second), count in self.tag_pairs.items()
            if all(first.get(name) == second.get(name) for name in UNIVERSAL_FEATURES)
        )
        return {
            "lemma_exact": self.f1(lemmas) if "lemma" in self.measures else None,
            "ufeats": self.f1(features),
        }

    def all_tag_pairs(self) -> TagPairs:
        """With the words that only one annotation has, each against `NO_TAG`."""
        gold, predicted = (Counter(map(tag_of, each.words)) for each in (self.gold, self.predicted))
        for (first, second), count in self.tag_pairs.items():
            gold[first] -= count
            predicted[second] -= count
        missed = Counter({(tag, NO_TAG): count for tag, count in gold.items()})
        return self.tag_pairs + missed + Counter({(NO_TAG, tag): count for tag, count in predicted.items()})

    def segmentation(self) -> dict[str, dict[str, float]]:
        """How well tokens, sentences and words were found. Empty if they are all the same."""
        first, second = self.layouts
        if first.text != second.text:  # the same words, of which only one side gives the tokens
            return {}
        tokens = [{span[:2] for span in layout.spans} for layout in self.layouts]
        sentences = [
            {
                (spans[start].start, spans[end - 1].end)
                for start, end in pairwise(annotation.sentences)
                if end > start
            }
            for annotation, spans in ((self.gold, first.spans), (self.predicted, second.spans))
        ]
        counts = {
            "tokens": (len(tokens[0] & tokens[1]), *map(len, tokens)),
            "sentences": (len(sentences[0] & sentences[1]), *map(len, sentences)),
            "words": (len(self.pairs), len(first.spans), len(second.spans)),
        }
        scores = {
            name: {
                "precision": percent(right, found),
                "recall": percent(right, wanted),
                "f1": percent(2 * right, wanted + found),
            }
            for name, (right, wanted, found) in counts.items()
        }
        return scores if any(len(set(each)) > 1 for each in counts.values()) else {}

    def accuracy_by_group(self, measure: str) -> dict[str, float | None]:
        """On the gold nouns, adjectives and verbs, under names such as `core_noun`."""
        hits = list(zip(self.gold.words, self.hits(measure), strict=True))
        return {
            f"{measure}_{upos.lower()}": share([hit for word, hit in hits if tag_of(word).upos == upos])
            for upos in ACCURACY_GROUPS
        }


def share(hits: list[bool]) -> float | None:
    """Per cent right; None if there is nothing to score."""
    return percent(sum(hits), len(hits)) if hits else None
