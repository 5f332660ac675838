"""Source treebanks in the target's tags, each weighted by how like the target its word order is."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.files import FilePath
from taggers.annotation import by_language, read_annotation
from taggers.bitext.sources import Source
from taggers.lattice import Lattice
from taggers.matrices import grouping
from taggers.supervised import Sentences
from taggers.transfer.table import TransferTable, read_transfer_table
from taggers.transfer.translation import translate, with_cases_of_roles

TOKENS_WORTH = 80_000  # a larger treebank is surer of its own language, not nearer to the target
NEARNESS_POWER = 5.0


class Treebank:
    def __init__(
        self, language: str, paths: Sequence[FilePath], encoding: str, analyzer: Analyzer | None
    ) -> None:
        self.language, self.paths, self.encoding = language, paths, encoding
        self.sentences = read_annotation(paths, encoding)
        self.table = read_transfer_table(analyzer, language) if analyzer else TransferTable()

    def as_target(self, marginal: Mapping[Tag, float]) -> Sentences:
        """For transitions: in the target's tags, and as near to its syntax as the table can bring it."""
        return translate(self.sentences, self.table.rewrites, marginal)

    def as_bitext_source(self, marginal: Mapping[Tag, float]) -> Source:
        """For tagging the source's own text: in the target's tags, with the words as they are."""
        rewrites = [
            rewrite._replace(form="", inserted=None)
            for rewrite in self.table.rewrites
            if rewrite.changes is not None and not rewrite.is_syntax
        ]
        sentences = translate(list(map(with_cases_of_roles, self.sentences)), rewrites, marginal)
        return Source.of(sentences, self.paths, self.encoding)


def read_treebanks(
    sources: Sequence[tuple[str, FilePath]], encoding: str, analyzer: Analyzer | None
) -> list[Treebank]:
    """The files of one language make one treebank."""
    return [Treebank(language, paths, encoding, analyzer) for language, paths in by_language(sources).items()]


def nearness(sources: Sequence[Lattice], target: Lattice) -> list[float]:
    """1 for the source that best predicts the target's pairs of part of speech and case; less for others."""
    classes = sorted({_class(tag) for lattice in (*sources, target) for tag in lattice.tags})
    wanted = _pair_counts(target, classes)
    fits = []
    for source in sources:
        counts = _pair_counts(source, classes) + 0.1
        following = counts / counts.sum(axis=1, keepdims=True)
        fits.append((wanted * np.log(following)).sum() / max(wanted.sum(), 1))
    return [float(np.exp(NEARNESS_POWER * (fit - max(fits)))) for fit in fits]


def token_weight(source: Lattice) -> float:
    return min(1.0, TOKENS_WORTH / len(source.sets))


def _class(tag: Tag) -> tuple[str, str]:
    return tag.upos, tag.get("Case") or ""


def _pair_counts(lattice: Lattice, classes: list[tuple[str, str]]) -> NDArray[np.float64]:
    columns = np.array([classes.index(_class(tag)) for tag in lattice.tags])
    tokens = lattice.token_weights() @ grouping(columns, len(classes)).T.astype(np.float64)
    return np.asarray((tokens[:-1].T @ tokens[1:]).toarray())
