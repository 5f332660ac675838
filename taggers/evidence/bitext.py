"""Translations. They reweight the candidates that words have, or else give them some."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst import Analyzer, MorphError
from morphfst.dictionaries.forms import read_dictionary
from morphfst.tags import CORE_FEATURES, Tag
from taggers.bitext import projection
from taggers.bitext.corpus import with_links
from taggers.bitext.sources import Source, read_sources
from taggers.bitext.votes import Votes
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.transfer.treebanks import treebanks_of
from taggers.evidence.trust import Matrix, likelihood_ratios
from taggers.inputs import PROJECTION_METHODS
from taggers.lattice import Lattice
from taggers.matrices import entry_rows

DOUBT = 0.1  # that a link is right, beyond what its probability says


class Translations(Evidence):
    """They add no candidate. Words are aligned by lemma, so that all the forms of one learn together."""

    reads = ("bitexts", "sources")

    @classmethod
    def applies(cls, job: Job) -> bool:
        return bool(job.inputs.bitexts) and job.knows_words

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        languages = {language for language, _, _ in job.inputs.bitexts}
        translating = [each for each in treebanks_of(job) if each.language in languages]
        every_tag = dict.fromkeys(job.analyzer.tags, 1.0) if job.analyzer else None
        self.votes = _read_votes(
            job, {each.language: Source.of(each.with_own_words(every_tag)) for each in translating}
        )

    def sentences(self) -> Iterable[list[str]]:
        return self.votes.text.sentences()

    def add_to(self, draft: Draft) -> Draft:
        return draft.with_lattice(
            weighed_by_trust(draft.lattice, draft.posteriors, self.votes, self.first_token)
        )


class Projection(Evidence):
    """Where nothing else gives the words their tags. A dictionary's tags replace the projected ones."""

    reads = ("bitexts", "sources", "dictionaries")

    @classmethod
    def applies(cls, job: Job) -> bool:
        return bool(job.inputs.bitexts) and not job.knows_words

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        inputs = job.inputs
        dictionary = read_dictionary(inputs.dictionaries, inputs.encoding)
        votes = _read_votes(job, read_sources(inputs.sources, inputs.encoding))
        self.lattice = projection.projected_lattice(votes, job.settings.method, dictionary)
        job.used.update(inputs.dictionaries)

    def sentences(self) -> Iterable[list[str]]:
        return self.lattice.text.sentences()

    def add_to(self, draft: Draft) -> Draft:
        lattice = self.lattice
        if not lattice.sets.any():
            raise MorphError(
                "no word of the text got a tag; give more text, or check that its lines are parallel"
            )
        self.job.report(
            f"{np.count_nonzero(lattice.sets):,} of {len(lattice.sets):,} words have candidates, "
            f"among {len(lattice.used_tags()):,} tags."
        )
        return replace(draft, text=lattice.text, counts=[*draft.counts, lattice], reweighted=lattice)


def _read_votes(job: Job, sources: Mapping[str, Source]) -> Votes:
    inputs, settings = job.inputs, job.settings
    aligner = settings.aligner or projection.default_aligner(settings.method)
    is_published = settings.method in PROJECTION_METHODS
    votes = projection.project(
        sources,
        with_links(inputs.bitexts, inputs.alignments),
        projection.Settings(settings.attributes, aligner, settings.tokenized, inputs.encoding, is_published),
        partial(job.tokenizer.words, marked=True),
        partial(_likeliest_lemma, job.analyzer) if job.analyzer else None,
        job.report,
    )
    job.used.update(inputs.alignments, (path for _, *paths in inputs.bitexts for path in paths))
    job.used.update(path for language, path in inputs.sources if language in votes.languages)
    return votes


def _likeliest_lemma(analyzer: Analyzer, word: str) -> str:
    analyses = analyzer.candidates(word)
    return (analyses[0].lemma if analyses else word).casefold()


def weighed_by_trust(choices: Lattice, posteriors: Lattice, votes: Votes, first: int = 0) -> Lattice:
    """`choices` times the likelihood of the votes, whose text begins at the lattices' token `first`."""
    voted = votes.matrix.shape[0]
    rows = choices.token_weights()
    beliefs = posteriors.with_tags(choices.tags).token_weights(first + np.arange(voted))
    candidates = slice(rows.indptr[first], rows.indptr[first + voted])
    tokens, tags = entry_rows(rows)[candidates] - first, rows.indices[candidates]
    scores, witnesses = np.zeros(len(tokens), np.float32), np.zeros(voted, np.float32)
    for source in range(len(votes.languages)):
        columns = np.flatnonzero(votes.sources == source)
        links = csr_array(votes.matrix[:, columns])
        strength = links.sum(axis=1)
        linked = np.flatnonzero(strength)
        witnesses += np.minimum(strength, 1)
        places = np.full(voted, len(linked))  # among the linked tokens; the others share one place after them
        places[linked] = np.arange(len(linked))
        links = csr_array(links[linked].multiply((1 - DOUBT) / np.maximum(strength[linked, None], 1)))
        for attribute in ("POS", *CORE_FEATURES):
            said, _ = _marks([votes.tags[column] for column in columns], attribute)
            meant, values = _marks(choices.tags, attribute)
            if said.shape[1] > 1 and meant.shape[1] > 1:
                ratios = likelihood_ratios(links @ said, beliefs[linked] @ meant)
                log_ratios = np.log(np.vstack([ratios, np.ones(meant.shape[1], np.float32)]))
                scores += log_ratios[places[tokens], values[tags]]
    # Sources err together, so several count for less than their number.
    rows.data[candidates] *= np.exp(scores / np.sqrt(np.maximum(witnesses, 1))[tokens])
    return choices.with_token_weights(rows)


def _marks(tags: list[Tag], attribute: str) -> tuple[Matrix, NDArray[np.intp]]:
    """Tags by values, and each tag's value. Value 0 is the lack of one."""
    _, values = np.unique(["", *(tag.attributes.get(attribute, "") for tag in tags)], return_inverse=True)
    return np.eye(values.max() + 1, dtype=np.float32)[values[1:]], values[1:]
