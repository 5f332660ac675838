"""The data of the projection experiments."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from benchmarks.projection_release import in_old_conventions
from benchmarks.treebanks import ud_treebank
from morphfst import storage
from morphfst.tags import CLOSED_CLASSES, Tag
from morphfst.text.conllu import read_treebanks
from morphfst.text.files import read_bytes, read_lines, write_bytes
from taggers.bitext.corpus import Bitext
from taggers.bitext.sources import Source
from taggers.bitext.splitting import TreebankSplitter, multiword_tokens
from taggers.bitext.votes import Votes
from taggers.evaluation.comparison import Annotation
from taggers.features.distributional import DIMENSION, Vectors
from taggers.lattice import Text

PIVOT = "en"  # the paper's main source, and the one that fixes which attributes are scored
# Everyday modern prose comes first, so that a cap on tokens drops the narrow and the archaic.
CORPORA = (
    *("ntrex", "flores200", "europarl", "wesnoth", "wmt", "tatoeba"),
    *("debian-handbook", "libreoffice-help", "bible"),
)
TOKENS_A_WORD = 1.17  # punctuation, which the tokenizer cuts off the words between spaces


class Words(NamedTuple):
    """What a target's text says about its words, whatever the source."""

    vectors: Vectors
    clusters: dict[str, int]


class Data:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.targets = sorted(path.parent.name for path in folder.glob("ud-1.2/*/dev.conllu.gz"))
        self.source = cache(lambda language: Source.of(read_treebanks([self.treebank(language)])))
        self.annotation = cache(lambda language: Annotation.of(language, self.source(language).sentences))
        self._lines = lru_cache(16)(lambda path: list(read_lines(path)) if path.exists() else [])

    def treebank(self, language: str) -> Path:
        return self.folder / "ud-1.2" / language / f"{'train' if language == PIVOT else 'dev'}.conllu.gz"

    @cached_property
    def whole_pivot(self) -> Source:
        """The pivot's treebank with its training set, which the paper's source tagger had."""
        old = self.source(PIVOT).sentences
        train, dev = (read_treebanks([ud_treebank(self.folder, PIVOT, part)]) for part in ("train", "dev"))
        return Source.of([*in_old_conventions(train, dev, old), *old])

    def splitter(self, target: str) -> TreebankSplitter:
        """Cuts `dell'anno` as the target's treebank does. It is told only the function words."""
        sentences = self.source(target).sentences
        forms = {
            word.form.lower() for word in chain(*sentences) if word.tag and word.tag.upos in CLOSED_CLASSES
        }
        tokens = [word.form for word in chain(*sentences) if word.form.lower() in forms]
        contractions = [(token, words) for token, words in multiword_tokens(sentences) if forms >= set(words)]
        return TreebankSplitter(Text.of([tokens]), contractions)

    def sources_for(self, target: str) -> list[str]:
        return [language for language in (PIVOT, *self.targets) if language != target]

    def attributes(self, language: str) -> set[str]:
        return {name for tag in self.source(language).treebank.tags for name in tag.features}

    def write_bitexts(self, target: str, sources: list[str], tokens: int, folder: Path) -> list[Bitext]:
        """About so many tokens of the target, each line with whichever of the sources have it."""
        rows, size = [], 0.0
        for row in self._rows(target, sources):
            rows.append(row)
            size += TOKENS_A_WORD * len(row[0].split())
            if size >= tokens:
                break
        bitexts = []
        for language, lines in zip([target, *sources], zip(*rows, strict=True), strict=True):
            write_bytes(folder / language, "".join(f"{line}\n" for line in lines).encode())
            if language != target and any(lines):
                bitexts.append(Bitext(language, folder / language, folder / target))
        return bitexts

    def _rows(self, target: str, sources: list[str]) -> Iterator[list[str]]:
        for corpus in CORPORA:
            folder = self.folder / "bitext" / corpus
            sides = [self._lines(folder / f"{language}.txt.gz") for language in sources]
            for number, line in enumerate(self._lines(folder / f"{target}.txt.gz")):
                translations = [side[number] if side else "" for side in sides]
                if line and any(translations):
                    yield [line, *translations]


def pack_words(words: Words) -> bytes:
    (listed, matrix), clusters = words
    return storage.pack("words", 1, {"words": listed, "matrix": matrix.ravel(), "clusters": clusters})


def load_words(path: Path) -> Words:
    def build(contents: dict[str, Any]) -> Words:
        matrix = np.array(contents["matrix"]).reshape(-1, DIMENSION)
        return Words(Vectors(contents["words"], matrix), contents["clusters"])

    return storage.unpack("words", 1, read_bytes(path), str(path), build)


def pack_votes(votes: Votes) -> bytes:
    contents = {
        "text": [votes.text.words, votes.text.tokens, votes.text.starts],
        "sources": [votes.languages, votes.kinships],
        "columns": [votes.sources.tolist(), votes.tags, votes.treebank_counts.tolist()],
        "matrix": [votes.matrix.data, votes.matrix.indices, votes.matrix.indptr],
    }
    return storage.pack("votes", 1, contents)


def load_votes(path: Path) -> Votes:
    def build(contents: dict[str, Any]) -> Votes:
        words, tokens, starts = contents["text"]
        languages, kinships = contents["sources"]
        sources, tags, counts = contents["columns"]
        data, indices, offsets = map(np.array, contents["matrix"])
        return Votes(
            Text(words, np.array(tokens), np.array(starts)),
            languages,
            kinships,
            np.array(sources),
            [Tag(*tag) for tag in tags],
            np.array(counts),
            csr_array((data, indices, offsets), shape=(len(tokens), len(tags))),
        )

    return storage.unpack("votes", 1, read_bytes(path), str(path), build)
