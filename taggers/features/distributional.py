"""What raw text says about its frequent words: clusters and vectors. Words are `folded`."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from morphfst.errors import MorphError
from morphfst.progress import progress
from morphfst.text.files import FilePath, display_name, read_lines
from taggers.features.exchange import Exchange
from taggers.features.properties import folded
from taggers.lattice import Text

MAX_WORDS = 50_000
MIN_COUNT = 3
EXCHANGE_SWEEPS = 8
DIMENSION = 64  # of the vectors that are trained here


class Vectors(NamedTuple):
    words: list[str]
    matrix: NDArray[np.float32]  # a row of length 1 for each word

    @classmethod
    def of(cls, words: list[str], matrix: NDArray[np.float32]) -> "Vectors":
        return cls(
            [folded(word) for word in words],
            matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-20),
        )

    def rows(self, words: list[str]) -> NDArray[np.float32]:
        """The vectors of some words, with zeros for those that have none."""
        numbers = {word: number for number, word in enumerate(self.words)}
        padded = np.vstack([self.matrix, np.zeros((1, self.matrix.shape[1]), np.float32)])
        return padded[np.array([numbers.get(folded(word), -1) for word in words], np.intp)]


def cluster_words(text: Text, count: int = 256) -> dict[str, int]:
    """Exchange clusters. All rare words move as one, and are left out of the result."""
    words, tokens = _frequent_words(text)
    size = len(words) + 1
    pairs = coo_array((np.ones(len(tokens[1:]), np.int32), (tokens[1:], tokens[:-1])), (size, size)).tocsr()
    numbers = np.arange(len(tokens) + 1)
    clusters = np.arange(size, dtype=np.int32) % count
    exchange = Exchange(
        pairs.indptr, pairs.indices, pairs.data, numbers * np.log(numbers.clip(1)), clusters, count
    )
    for _ in progress(range(EXCHANGE_SWEEPS), "Clustering words", "sweep"):
        if not exchange.sweep():
            break
    return dict(zip(words, clusters[:-1].tolist(), strict=True))


def train_vectors(text: Text, seed: int = 0) -> Vectors:
    """word2vec, on one thread so that a seed always gives the same vectors."""
    from gensim.models import Word2Vec

    words, _ = _frequent_words(text)
    if not words:
        return Vectors([], np.zeros((0, DIMENSION), np.float32))
    model = Word2Vec(
        _Folded(text),
        vector_size=DIMENSION,
        window=2,  # a narrow window groups words by syntax more than by topic
        min_count=MIN_COUNT,
        workers=1,
        seed=seed % 2**32,
        hashfxn=lambda word: zlib.crc32(word.encode()),
    )
    matrix = model.wv[words]
    return Vectors.of(words, matrix - matrix.mean(axis=0))


def read_vectors(path: FilePath, encoding: str = "utf-8") -> Vectors:
    """The first MAX_WORDS words of a file in the text format of word2vec, fastText or GloVe."""
    rows: dict[str, NDArray[np.float32]] = {}
    dimension = 0
    for number, line in enumerate(read_lines(path, encoding), 1):
        word, *values = line.replace("\t", " ").strip(" ").split(" ")
        if not word or (number == 1 and len(values) == 1 and word.isdigit()):
            continue
        row = _numbers([value for value in values if value])
        dimension = dimension or len(row)
        if not dimension or len(row) != dimension:
            raise MorphError(
                f"{display_name(path)}, line {number}: expected a word and {dimension or 'its'} numbers, "
                "as in word2vec's text format"
            )
        rows.setdefault(folded(word), row)
        if len(rows) == MAX_WORDS:
            break
    if not rows:
        raise MorphError(f"{display_name(path)} has no word vectors")
    return Vectors.of(list(rows), np.array(list(rows.values())))


def _numbers(values: list[str]) -> NDArray[np.float32]:
    """None at all, unless each is a number of a sane size."""
    try:
        row = np.array(values, np.float64)
    except ValueError:
        return np.zeros(0, np.float32)
    return row.astype(np.float32) if (np.abs(row) < 1e15).all() else np.zeros(0, np.float32)


def _frequent_words(text: Text) -> tuple[list[str], NDArray[np.int32]]:
    """The words, commonest first, and each token's place among them; rare words share the place after."""
    text = text.keyed(folded)
    counts = text.word_counts()
    kept = np.argsort(-counts, kind="stable")[: min(MAX_WORDS, int((counts >= MIN_COUNT).sum()))]
    places = np.full(len(text.words), len(kept), np.int32)
    places[kept] = np.arange(len(kept))
    return [text.words[number] for number in kept], places[text.tokens]


class _Folded:
    """gensim reads its corpus once an epoch."""

    def __init__(self, text: Text) -> None:
        self.text = text.keyed(folded)

    def __iter__(self) -> Iterator[list[str]]:
        return self.text.sentences()
