"""Source treebanks teach which tags follow which, each as far as that holds in the language's own text."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from morphfst.tags import Tag
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.transfer.treebanks import treebanks_of
from taggers.lattice import Lattice
from taggers.matrices import grouping

TOKENS_WORTH = 80_000  # a larger treebank is surer of its own language, not nearer to the target
NEARNESS_POWER = (
    5.0  # a source that predicts each pair of words a third worse than the nearest weighs a tenth
)
SAMPLE = 100_000  # tokens on which the sources are tried


class WordOrder(Evidence):
    reads = ("sources",)

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.treebanks = treebanks_of(job)

    @classmethod
    def applies(cls, job: Job) -> bool:
        """Where translations or an encoder give the words their tags, they bring word order already."""
        return bool(job.inputs.sources) and job.knows_words

    def add_to(self, draft: Draft) -> Draft:
        marginal = draft.marginal
        sources = [Lattice.annotated(treebank.as_target(marginal)) for treebank in self.treebanks]
        weights = nearness(sources, draft.lattice) if draft.has_text else [1.0] * len(sources)
        self._report(weights)
        return draft.with_treebanks(
            [
                (source, weight * min(1.0, TOKENS_WORTH / len(source.sets)))
                for source, weight in zip(sources, weights, strict=True)
                if weight
            ]
        )

    def _report(self, weights: Sequence[float]) -> None:
        shown = []
        for treebank, weight in zip(self.treebanks, weights, strict=True):
            if weight:
                self.job.used.update(treebank.paths)
                shown.append(f"{treebank.language} {weight:.2f}")
            else:
                self.job.report(
                    f"The word order of the {treebank.language} treebank does not fit the text, "
                    "so it gets no weight."
                )
        if len(shown) > 1:
            self.job.report(f"Weights of the sources' transitions: {', '.join(shown)}")


def nearness(sources: Sequence[Lattice], target: Lattice) -> list[float]:
    """1 for the source that best predicts the target's pairs of part of speech and case, and less for others.

    A source gets 0 if a word's class is better guessed with no look at the word before it.
    """
    classes = sorted({_class(tag) for lattice in (*sources, target) for tag in lattice.tags})
    tokens = _class_weights(target, classes)[::1][:SAMPLE].toarray()
    shares = tokens.mean(axis=0) + 1e-9
    marks = tokens[:, [upos == "PUNCT" for upos, _ in classes]].sum(axis=1)
    pairs = (1 - marks[:-1]) * (1 - marks[1:]) + 1e-9  # punctuation tells the genre, not the language
    gains = []
    for source in sources:
        theirs = _class_weights(source, classes)
        counts = (theirs[:-1].T @ theirs[1:]).toarray() + len(classes) * shares / 10
        ratios = counts / counts.sum(axis=1, keepdims=True) / shares
        gains.append(np.average(np.log(((tokens[:-1] @ ratios) * tokens[1:]).sum(1) + 1e-3), weights=pairs))
    return [float(np.exp(NEARNESS_POWER * (gain - max(gains)))) if gain > 0 else 0.0 for gain in gains]


def _class(tag: Tag) -> tuple[str, str]:
    return tag.upos, tag.get("Case") or ""


def _class_weights(lattice: Lattice, classes: list[tuple[str, str]]) -> csr_array:
    """A row for each token."""
    columns = np.array([classes.index(_class(tag)) for tag in lattice.tags])
    return csr_array(lattice.token_weights() @ grouping(columns, len(classes)).T.astype(np.float64))
