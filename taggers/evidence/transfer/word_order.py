"""Source treebanks teach which tags follow which, each as far as that holds in the language's own text."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences
from morphfst.text.letters import is_plain_word
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.transfer.cognates import cognate_tags
from taggers.evidence.transfer.table import TransferTable
from taggers.evidence.transfer.treebanks import treebanks_of
from taggers.evidence.words import agreeing, counted, is_listed
from taggers.lattice import Lattice
from taggers.matrices import grouping

TOKENS_WORTH = 80_000  # a larger treebank is surer of its own language, not nearer to the target
NEARNESS_POWER = (
    5.0  # a source that predicts each pair of words a third worse than the nearest weighs a tenth
)
SAMPLE = 100_000  # tokens on which the sources are tried
COGNATE_WORDS = 30_000  # the commonest, which are nearly all tokens
COGNATE_TOKENS = 0.5  # that a word's cognates count as: less than a guess


class WordOrder(Evidence):
    """The nearest source's cognates also favour some of a word's readings."""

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
        translated = [treebank.as_target(marginal) for treebank in self.treebanks]
        sources = list(map(Lattice.annotated, translated))
        weights = nearness(sources, draft.lattice) if draft.has_text else [1.0] * len(sources)
        self._report(weights)
        draft = draft.with_treebanks(
            [
                (source, weight * min(1.0, TOKENS_WORTH / len(source.sets)))
                for source, weight in zip(sources, weights, strict=True)
                if weight
            ]
        )
        if self.job.analyzer and draft.has_text and any(weights):
            nearest = int(np.argmax(weights))
            return _with_cognates(
                draft, self.job.analyzer, translated[nearest], self.treebanks[nearest].table
            )
        return draft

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
    gains = []
    for source in sources:
        theirs = _class_weights(source, classes)
        counts = (theirs[:-1].T @ theirs[1:]).toarray() + len(classes) * shares / 10
        ratios = counts / counts.sum(axis=1, keepdims=True) / shares
        gains.append(np.log(((tokens[:-1] @ ratios) * tokens[1:]).sum(axis=1) + 1e-3).mean())
    return [float(np.exp(NEARNESS_POWER * (gain - max(gains)))) if gain > 0 else 0.0 for gain in gains]


def _class(tag: Tag) -> tuple[str, str]:
    return tag.upos, tag.get("Case") or ""


def _class_weights(lattice: Lattice, classes: list[tuple[str, str]]) -> csr_array:
    """A row for each token."""
    columns = np.array([classes.index(_class(tag)) for tag in lattice.tags])
    return csr_array(lattice.token_weights() @ grouping(columns, len(classes)).T.astype(np.float64))


def _with_cognates(draft: Draft, analyzer: Analyzer, source: Sentences, table: TransferTable) -> Draft:
    """Only for words that no person has listed, since a false friend must not overrule the linguist."""
    frequent = draft.text.word_counts().argsort(kind="stable")[::-1][:COGNATE_WORDS]
    words = [draft.text.words[number] for number in frequent.tolist()]
    words = [word for word in words if is_plain_word(word) and not is_listed(analyzer, word)]
    found = zip(words, cognate_tags(words, source, table), strict=True)
    weights = {word: agreeing(analyzer, word, tags, keeps_others=False) for word, tags in found if tags}
    if not any(weights.values()):
        return draft
    return replace(draft, counts=[*draft.counts, counted(weights, COGNATE_TOKENS)])
