"""The lattice: for each token of a text, its candidate tags with weights.

Every kind of evidence proposes or reweights candidates, and every tagger trains on a lattice. A gold
treebank is a lattice with one candidate a token. Tokens point to shared candidate sets, so a million
tokens of one word cost one set.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import Joined, Sentences
from taggers.matrices import Numbers, normalized, numbered

ANY_TAG = 0  # the number of the empty set, which permits every tag
SURE = 0.9  # the weight from which a candidate is taken for the truth


@dataclass(frozen=True)
class Text:
    """Sentences as numbers: token i is `words[tokens[i]]`, and sentence s begins at token `starts[s]`."""

    words: list[str]
    tokens: NDArray[np.int32]
    starts: NDArray[np.int32]  # with a last entry for the end of the text
    joined: frozenset[int] = frozenset()  # the tokens that continue a multiword token

    @classmethod
    def of(cls, sentences: Iterable[Iterable[str]]) -> "Text":
        builder = TextBuilder()
        for sentence in sentences:
            builder.add(sentence)
        return builder.text()

    @property
    def sentence_count(self) -> int:
        return len(self.starts) - 1

    def sentences(self) -> Iterator[list[str]]:
        for start, end in zip(self.starts[:-1].tolist(), self.starts[1:].tolist(), strict=True):
            words = [self.words[token] for token in self.tokens[start:end].tolist()]
            for token in self.joined.intersection(range(start, end)):
                words[token - start] = Joined(words[token - start])
            yield words

    def is_joined(self) -> NDArray[np.bool_]:
        """For each token."""
        return np.isin(np.arange(len(self.tokens)), list(self.joined))

    def word_counts(self) -> NDArray[np.intp]:
        return np.bincount(self.tokens, minlength=len(self.words))

    def lower_case_counts(self) -> Counter[str]:
        lowered = self.keyed(str.lower)
        return Counter(dict(zip(lowered.words, lowered.word_counts().tolist(), strict=True)))

    def keyed(self, key: Callable[[str], str]) -> "Text":
        """The text with each word's key in its place."""
        keys, numbers = numbered(map(key, self.words))
        return replace(self, words=keys, tokens=numbers[self.tokens])


class TextBuilder:
    def __init__(self) -> None:
        self.numbers = Numbers[str]()
        self.tokens, self.starts = array("i"), array("i", [0])
        self.joined: list[int] = []

    def add(self, words: Iterable[str]) -> int:
        """Returns the sentence's number."""
        words = list(words)
        if Joined in map(type, words):
            self.joined += [at for at, word in enumerate(words, len(self.tokens)) if type(word) is Joined]
            words = list(map(str, words))
        self.tokens.extend(map(self.numbers.__getitem__, words))
        self.starts.append(len(self.tokens))
        return len(self.starts) - 2

    def text(self) -> Text:
        tokens, starts = np.array(self.tokens, np.int32), np.array(self.starts, np.int32)
        return Text(list(self.numbers), tokens, starts, frozenset(self.joined))


@dataclass(frozen=True)
class Lattice:
    """Token i has the candidates in row `sets[i]` of `candidates`, whose columns are `tags`.

    A row's weights are P(tag | token) and sum to 1. Row ANY_TAG is empty.
    """

    text: Text
    tags: list[Tag]
    sets: NDArray[np.int32]
    candidates: csr_array  # float32

    @classmethod
    def of(cls, text: Text, sets: NDArray[np.int32], weights: Sequence[Mapping[Tag, float]]) -> "Lattice":
        """Token i has the candidates `weights[sets[i]]`; where those are empty, any tag."""
        tags = sorted({tag for row in weights for tag in row})
        columns = {tag: column for column, tag in enumerate(tags)}
        sizes = np.array([0, *map(len, weights)], np.int32)
        candidates = csr_array(
            (
                np.array([weight for row in weights for weight in row.values()], np.float32),
                np.array([columns[tag] for row in weights for tag in row], np.int32),
                np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32),
            ),
            shape=(len(sizes), len(tags)),
        )
        return cls(text, tags, np.where(sizes[sets + 1] > 0, sets + 1, ANY_TAG), normalized(candidates))

    @classmethod
    def gold(cls, text: Text, token_tags: Iterable[Tag | None]) -> "Lattice":
        """One candidate a token; any tag where it is None."""
        tags, sets = numbered(token_tags)
        return cls.of(text, sets, [{tag: 1.0} if tag else {} for tag in tags])

    @classmethod
    def annotated(cls, sentences: Sentences) -> "Lattice":
        """A treebank's words with their own tags."""
        text = Text.of([word.marked_form for word in words] for words in sentences)
        return cls.gold(text, (word.tag for words in sentences for word in words))

    @classmethod
    def unconstrained(cls, text: Text) -> "Lattice":
        """Any tag for every token."""
        return cls.of(text, np.zeros(len(text.tokens), np.int32), [{}])

    @classmethod
    def joined(cls, parts: Sequence["Lattice"]) -> "Lattice":
        """One text after another. The weights stay as they are."""
        text = Text.of(words for part in parts for words in part.text.sentences())
        tags = sorted({tag for part in parts for tag in part.tags})
        columns = {tag: column for column, tag in enumerate(tags)}
        sets, blocks, first = [], [], 0
        for part in parts:
            rows, moved = part.candidates, np.array([columns[tag] for tag in part.tags], np.int32)
            blocks.append(
                csr_array((rows.data, moved[rows.indices], rows.indptr), (rows.shape[0], len(tags)))
            )
            sets.append(np.where(part.sets == ANY_TAG, ANY_TAG, part.sets + first))
            first += rows.shape[0]
        return cls(text, tags, np.concatenate(sets).astype(np.int32), csr_array(vstack(blocks, format="csr")))

    def token_weights(self, tokens: NDArray[np.integer] | None = None) -> csr_array:
        """A new matrix with a row for each of the tokens, by default all, and a column for each tag."""
        return self.candidates[self.sets if tokens is None else self.sets[tokens]]

    def with_token_weights(self, weights: csr_array) -> "Lattice":
        """Each token gets a candidate set of its own, from a matrix like that of `token_weights`."""
        starts = np.append(0, weights.indptr).astype(np.int32)  # row ANY_TAG comes first
        rows = csr_array((weights.data, weights.indices, starts), (len(self.sets) + 1, len(self.tags)))
        return self._with_rows(self.tags, np.arange(1, len(self.sets) + 1, dtype=np.int32), rows)

    def marginal(self) -> dict[Tag, float]:
        return dict(zip(self.tags, self.tag_counts().tolist(), strict=True))

    def with_tags(self, tags: list[Tag]) -> "Lattice":
        """The same lattice over another list of tags; candidates that are not in it are dropped."""
        columns = {tag: column for column, tag in enumerate(tags)}
        known = [number for number, tag in enumerate(self.tags) if tag in columns]
        places = np.array([known, [columns[self.tags[number]] for number in known]], np.int32)
        moves = csr_array((np.ones(len(known), np.float32), tuple(places)), shape=(len(self.tags), len(tags)))
        return self._with_rows(tags, self.sets, csr_array(self.candidates @ moves))

    def coarsened(self, coarse: Callable[[Tag], Tag]) -> "Lattice":
        """Each tag becomes `coarse(tag)`. Candidates that become equal add up."""
        tags = list(map(coarse, self.tags))
        return replace(self, tags=tags).with_tags(sorted(set(tags)))

    def used_tags(self) -> list[Tag]:
        return [self.tags[number] for number in np.flatnonzero(self.tag_counts())]

    def tag_counts(self) -> NDArray[np.float64]:
        """The expected number of tokens of each tag."""
        uses = np.bincount(self.sets, minlength=self.candidates.shape[0]).astype(np.float64)
        return np.asarray(uses @ self.candidates, np.float64)

    def check_not_empty(self) -> None:
        if (self.sets == ANY_TAG).all():
            raise MorphError("no word of the training text has a tag to learn from")

    def _with_rows(self, tags: list[Tag], sets: NDArray[np.int32], weights: csr_array) -> "Lattice":
        """A token whose row is empty may take any tag."""
        candidates = normalized(weights)
        is_constrained = np.diff(candidates.indptr)[sets] > 0
        return Lattice(self.text, tags, np.where(is_constrained, sets, ANY_TAG), candidates)
