"""Source languages: a treebank, and the tagger that it trains for the source side of a bitext."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.tags import Tag
from morphfst.text.files import FilePath
from taggers.annotation import by_language, read_annotation
from taggers.bitext.splitting import TreebankSplitter, read_multiword_tokens
from taggers.lattice import Lattice, Text
from taggers.lattices import best, candidates
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.estimation import frequent_words, train_factored
from taggers.supervised import Sentences, gold_lattice


class Source(NamedTuple):
    treebank: Lattice
    splitter: TreebankSplitter

    @classmethod
    def read(cls, paths: Sequence[FilePath], encoding: str = "utf-8") -> "Source":
        return cls.of(read_annotation(paths, encoding), paths, encoding)

    @classmethod
    def of(cls, sentences: Sentences, paths: Sequence[FilePath], encoding: str) -> "Source":
        """From sentences that are already read. Their files still give the contractions."""
        treebank = gold_lattice(sentences)
        contractions = [item for path in paths for item in read_multiword_tokens(path, encoding)]
        return cls(treebank, TreebankSplitter(treebank.text, contractions))


def read_sources(treebanks: Sequence[tuple[str, FilePath]], encoding: str = "utf-8") -> dict[str, Source]:
    """From pairs of a language and a file. The files of one language make one treebank."""
    return {language: Source.read(paths, encoding) for language, paths in by_language(treebanks).items()}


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
