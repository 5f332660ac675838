"""Annotated sentences of the language itself. They teach words, lemmas and transitions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from morphfst import Analyzer
from morphfst.grammar.tag_checker import TagChecker
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord, read_treebanks
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.government import Government
from taggers.evidence.harmonizing import harmonized
from taggers.formats.corrections import is_table_of_corrections, read_corrections
from taggers.lattice import ANY_TAG, Lattice
from taggers.models import inference
from taggers.models.tnt import AMPLE_ANNOTATION, tag_count

WEIGHT = 4.0  # of an annotated token, beside one of a source treebank or of self-tagged text
FEW_CHECKED = 0.5  # with a smaller share, too few tagged words are neighbours to teach transitions alone


class Annotation(Evidence):
    reads = ("annotated",)

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        analyzer, is_trusted = job.analyzer, job.settings.as_annotated
        sentences = _read(job)
        job.report(f"Read {tag_count(sentences):,} annotated words in {len(sentences):,} sentences.")
        self.annotated = with_hidden_features(sentences, analyzer) if analyzer else sentences
        if analyzer and not is_trusted:
            self.annotated, lost = harmonized(self.annotated, analyzer)
            if lost:
                job.report(
                    f"Ignored {lost:,} tags in parts with other conventions; --as-annotated keeps them."
                )
        job.used.update(job.inputs.annotated)

    def sentences(self) -> Iterable[list[str]]:
        return ([word.marked_form for word in words] for words in self.annotated)

    def add_to(self, draft: Draft) -> Draft:
        draft = replace(draft, annotated=self.annotated)
        gold, is_little = Lattice.annotated(self.annotated), tag_count(self.annotated) < AMPLE_ANNOTATION
        if is_little and self.job.analyzer and draft.has_unannotated_text and not self.job.inputs.sources:
            return draft  # the raw text gives better first transitions; self-training adds these sentences
        if draft.has_unannotated_text or self.job.inputs.sources:
            return draft.with_treebanks([(gold, WEIGHT)])
        if tag_count(self.annotated) < FEW_CHECKED * len(gold.sets):
            gold = _filled_in(gold, inference.candidates(draft.model, gold.text))
        return draft.with_treebanks([(gold, 1.0)])


def _filled_in(gold: Lattice, candidates: Lattice) -> Lattice:
    """The words that nobody has checked get their candidates."""
    both, size = Lattice.joined([gold, candidates]), len(gold.sets)
    sets = np.where(gold.sets == ANY_TAG, both.sets[size:], both.sets[:size])
    return replace(both, text=gold.text, sets=sets)


def _read(job: Job) -> Sentences:
    """Treebanks, and the tables of `tag -o FILE.xlsx`."""
    paths, encoding, checks = job.inputs.annotated, job.inputs.encoding, not job.settings.as_annotated
    declared = job.analyzer.options.get("features") if job.analyzer else None
    tables = [path for path in paths if is_table_of_corrections(path, encoding)]
    treebanks = [path for path in paths if path not in tables]
    return [
        *(read_treebanks(treebanks, encoding, TagChecker(declared) if checks else None) if treebanks else ()),
        *(words for path in tables for words in read_corrections(path, encoding, declared, checks)),
    ]


def with_hidden_features(sentences: Sentences, analyzer: Analyzer) -> Sentences:
    """Brings the treebank's tags nearer to the grammar's, so that the two support each other.

    A tag gains the hidden features of the grammar's reading, such as an adposition's case. It also becomes
    that reading if the reading only says more, in a way that the treebank itself does elsewhere.
    """
    counts = Counter(word.tag for word in chain(*sentences) if word.tag)
    usual = {pair for tag, count in counts.items() if count > 1 for pair in _values(tag)}
    government = Government(sentences)

    @cache
    def options(form: str, tag: Tag) -> list[Tag]:
        readings = [analysis.tag for analysis in analyzer.candidates(form, False)]
        tags = [reading for reading in readings if reading.printed == tag]
        tags = tags or [
            reading for reading in readings if _refines(reading, tag) and _values(reading) <= usual
        ]
        tags = tags or [
            tag._replace(hidden=reading.hidden) for reading in readings if reading.core == tag.core
        ]
        return list(dict.fromkeys(tags)) or [tag]

    def completed(words: Sequence[TreebankWord], place: int) -> TreebankWord:
        word = words[place]
        if word.tag is None:
            return word
        tags = options(word.form, word.tag)
        cases = government.cases(words, place) if len(tags) > 1 else ()
        return word._replace(tag=next((t for case in cases for t in tags if t.get("Case") == case), tags[0]))

    return [[completed(words, place) for place in range(len(words))] for words in sentences]


def _values(tag: Tag) -> set[tuple[str, str, str]]:
    return {(tag.upos, name, value) for name, value in tag.features.items()}


def _refines(reading: Tag, tag: Tag) -> bool:
    """`Gender=Fem Aspect=Imp` refines `Gender=Fem,Neut`."""
    features = reading.features
    return reading.upos == tag.upos and all(
        features.get(name) in (values, *values.split(",")) for name, values in tag.features.items()
    )
