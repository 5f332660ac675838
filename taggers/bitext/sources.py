"""Source languages: a treebank, and the tagger that it trains for the source side of a bitext."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, read_treebanks
from morphfst.text.files import FilePath
from taggers.bitext.splitting import TreebankSplitter, multiword_tokens
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.estimation import frequent_words, train_factored
from taggers.models.inference import best, candidates


class Source(NamedTuple):
    treebank: Lattice
    splitter: TreebankSplitter

    @classmethod
    def of(cls, sentences: Sentences) -> "Source":
        treebank = Lattice.annotated(sentences)
        return cls(treebank, TreebankSplitter(treebank.text, multiword_tokens(sentences)))


def by_language(treebanks: Iterable[tuple[str, FilePath]]) -> dict[str, list[FilePath]]:
    """The files of one language make one treebank."""
    paths: dict[str, list[FilePath]] = {}
    for language, path in treebanks:
        paths.setdefault(language, []).append(path)
    return paths


def read_sources(treebanks: Sequence[tuple[str, FilePath]], encoding: str = "utf-8") -> dict[str, Source]:
    """From pairs of a language and a file."""
    languages = by_language(treebanks)
    return {language: Source.of(read_treebanks(paths, encoding)) for language, paths in languages.items()}


def restricted(treebank: Lattice, attributes: Collection[str] | None) -> Lattice:
    """The treebank with no feature but the given ones."""
    if attributes is None:
        return treebank
    return treebank.coarsened(
        lambda tag: Tag.of(
            tag.upos, {name: value for name, value in tag.features.items() if name in attributes}
        )
    )


def tag_text(treebank: Lattice, text: Text) -> tuple[list[Tag], NDArray[np.int32]]:
    """Trains a tagger on the treebank. Returns its tags, and the number of each token's."""
    transitions = train_factored([(treebank, 1.0)], words=frequent_words(treebank))
    model = Model(treebank.tags, emissions=train_emissions(treebank), transitions=transitions)
    tagged = best(model, candidates(model, text))
    return tagged.tags, tagged.token_weights().indices
