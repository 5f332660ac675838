"""Annotation that mixes conventions, as treebanks joined from several sources do.

A tagger that learns two conventions picks between them word by word, and is right in neither. The grammar
says which one the user wants.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord
from morphfst.text.letters import is_plain_word
from taggers.lattice import Lattice
from taggers.models import inference
from taggers.models.tnt import tag_count, train_tnt

STRETCH = 1000  # words
FOREIGN_RATIO, FOREIGN_MARGIN = 3, 10  # this many times the usual conflicts, and this many more
PLAUSIBLE = 0.2  # the posterior from which a tag of a foreign stretch is kept
LISTED = ("words", "lexicon")


def harmonized(sentences: Sentences, analyzer: Analyzer) -> tuple[Sentences, int]:
    """The sentences in one convention, and the number of words that lost their tag.

    A stretch is foreign if it contradicts the grammar's listed words far more often than the best quarter of
    the stretches do. It loses its lemmas, and the tags that a tagger trained on the others finds unlikely.
    """
    stretches = list(_stretches(sentences))
    is_foreign = _are_foreign(stretches, analyzer)
    if not any(is_foreign):
        return sentences, 0
    native = [*chain(*(part for part, odd in zip(stretches, is_foreign, strict=True) if not odd))]
    foreign = [*chain(*(part for part, odd in zip(stretches, is_foreign, strict=True) if odd))]
    model, gold = train_tnt(native, analyzer), Lattice.annotated(foreign)
    believed = inference.posteriors(model, inference.candidates(model, gold.text))
    gold = gold.with_tags(believed.tags)
    beliefs = iter(believed.candidates[believed.sets].multiply(gold.candidates[gold.sets]).sum(axis=1))
    kept = [
        [TreebankWord(word.form, None, word.tag if next(beliefs) >= PLAUSIBLE else None) for word in words]
        for words in foreign
    ]
    return [*native, *kept], tag_count(foreign) - tag_count(kept)


def _stretches(sentences: Sentences) -> Iterator[Sentences]:
    start = size = 0
    for end, words in enumerate(sentences, 1):
        size += len(words)
        if size >= STRETCH or end == len(sentences):
            yield sentences[start:end]
            start, size = end, 0


def _are_foreign(stretches: Sequence[Sentences], analyzer: Analyzer) -> list[bool]:
    @cache
    def conflict(form: str, tag: Tag | None) -> bool | None:
        """None where the grammar may be the one that is wrong."""
        readings = analyzer.candidates(form, False) if tag and is_plain_word(form) else []
        if not (tag and readings and readings[0].source in LISTED):
            return None
        return all(reading.tag.core != tag.core for reading in readings)

    verdicts = [[conflict(word.form, word.tag) for word in chain(*part)] for part in stretches]
    conflicts = np.array([part.count(True) for part in verdicts])
    checks = conflicts + [part.count(False) for part in verdicts]
    if not checks.any():
        return [False] * len(stretches)
    usual_rate = np.quantile(conflicts[checks > 0] / checks[checks > 0], 0.25)
    return list(conflicts > FOREIGN_RATIO * usual_rate * checks + FOREIGN_MARGIN)
