"""A pretrained encoder. It reweights the candidates of some raw text, from which the fast taggers then learn.

A first scorer learns from the treebanks. How far each of its attributes can be trusted in this language is
seen on the tokens that are already sure. A second scorer learns from the joined verdicts, so it knows the
language's own conventions, and carries what unambiguous words teach over to the ambiguous ones.
"""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from morphfst import MorphError
from morphfst.tokenizer import read_raw
from taggers.bitext.sources import restricted
from taggers.encoder.loading import load_encoder
from taggers.encoder.sampling import count_within, steady_sample
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.transfer.treebanks import treebanks_of
from taggers.evidence.trust import Matrix, likelihood_ratios
from taggers.evidence.words import is_listed
from taggers.lattice import ANY_TAG, Lattice
from taggers.matrices import entry_rows, grouping, normalized
from taggers.models import inference
from taggers.models.citation import citation_forms

if TYPE_CHECKING:
    from taggers.encoder.scorer import Values


# Encoding takes about a minute for each 80,000 words, and more of either teaches little more.
RAW_TOKENS, TREEBANK_TOKENS = 160_000, 100_000
OUTSIDE_WEIGHT = 0.01  # of a tag that the grammar did not guess, beside those that it did
OUTSIDE_TAGS = 4  # for one token
LEAST_TOKENS = 2  # of a word that is counted; the rarest show Wsabie what unseen words are like
CHUNK = 4096  # tokens whose scores for all tags are held at once


class EncoderVerdicts(Evidence):
    reads = ("encoder", "raw", "sources", "annotated")

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        inputs = job.inputs
        if not inputs.raw or not (inputs.sources or inputs.annotated or job.analyzer):
            raise MorphError("--encoder needs --raw text, and --source, --annotated or -g to learn tags from")
        self.encoder = load_encoder(str(inputs.encoder))
        self.treebanks = treebanks_of(job)
        texts = [job.tokenizer.sentences(read_raw(path, inputs.encoding), marked=True) for path in inputs.raw]
        self.sample = [words for _, words in steady_sample(texts, RAW_TOKENS)]
        if not self.sample:
            raise MorphError(f"{', '.join(map(str, inputs.raw))}: there are no words")
        name = os.path.basename(self.encoder.name) if os.path.isdir(self.encoder.name) else self.encoder.name
        job.notes["encoder"] = f"{name}, revision {self.encoder.revision[:8]}"
        job.used.update(inputs.raw, (path for _, path in inputs.sources))

    def sentences(self) -> Iterable[list[str]]:
        return self.sample

    def add_to(self, draft: Draft) -> Draft:
        from taggers.encoder.lessons import Lessons
        from taggers.encoder.part import EncoderPart
        from taggers.encoder.scorer import Values

        job, size = self.job, sum(map(len, self.sample))
        span = slice(self.first_token, self.first_token + size)
        annotated = draft.annotated[: count_within(draft.annotated, TREEBANK_TOKENS)]
        job.report(f"Reading the text and the treebanks with {self.encoder.name}.")
        lessons = Lessons(self.encoder, self.sample, annotated, self._sources(draft), job.settings.seed)
        has_candidates = job.knows_words or bool(draft.counts)
        lattice = (
            draft.lattice if has_candidates else Lattice.unconstrained(draft.text).with_tags(lessons.tags)
        )
        judge = _Judge(lattice, span, Values.of([*lattice.tags, *lessons.tags]), self._is_open(draft)[span])

        def in_context(lattice: Lattice) -> Lattice:
            return inference.posteriors(draft.with_transitions, lattice) if has_candidates else lattice

        if (said := lessons.from_treebanks(judge.values)) is not None:
            lattice = (
                judge.trusting(said, draft.posteriors) if has_candidates else _pooled(judge.reweighted(said))
            )
        scorer, said, trust = lessons.from_verdicts(judge.values, judge.values_of(in_context(lattice)))
        self._report(trust)
        weights = np.array([trust[name] for name, _ in judge.values.pairs], np.float32)
        lattice = judge.reweighted(said * weights if has_candidates else said)

        counts = _counted(in_context(lattice), span, judge.is_open, LEAST_TOKENS if has_candidates else 1)
        cited = [] if job.analyzer else citation_forms(counts, [each.sentences for each in self.treebanks])
        return replace(
            draft,
            verdicts=[*draft.verdicts, counts],
            listed=[*cited, *draft.listed],
            reweighted=lattice,
            examples=span,
            encoder=EncoderPart.of(self.encoder, scorer, weights) if job.settings.keep_encoder else None,
        )

    def _sources(self, draft: Draft) -> list[Lattice]:
        """In the grammar's conventions, if there is one."""
        job = self.job
        sentences = [
            each.with_own_words(draft.marginal) if job.knows_words else each.sentences
            for each in self.treebanks
        ]
        forms = ([[word.form for word in words] for words in each] for each in sentences)
        chosen = sorted(place for place, _ in steady_sample(forms, TREEBANK_TOKENS))
        parts = (
            [each[at] for which, at in chosen if which == number] for number, each in enumerate(sentences)
        )
        return [restricted(Lattice.annotated(part), job.settings.attributes) for part in parts]

    def _is_open(self, draft: Draft) -> NDArray[np.bool_]:
        """The tokens that may gain a reading: never a listed word, nor a sign or number of the grammar's."""
        analyzer = self.job.analyzer
        is_open = [
            not analyzer or (any(map(str.isalpha, word)) and not is_listed(analyzer, word))
            for word in draft.text.words
        ]
        return np.asarray(np.array(is_open, bool)[draft.text.tokens])

    def _report(self, trust: dict[str, float]) -> None:
        shown = ", ".join(f"{name} {share:.2f}" for name, share in trust.items() if share)
        self.job.report(
            f"Trust in the encoder: {shown}" if shown else "The encoder knows nothing of this text."
        )


class _Judge:
    """Applies scores for values to the lattice's tokens in the span."""

    def __init__(self, lattice: Lattice, span: slice, values: "Values", is_open: NDArray[np.bool_]) -> None:
        self.lattice, self.span, self.values, self.is_open = lattice, span, values, is_open

    def values_of(self, lattice: Lattice) -> csr_array:
        """The span's tokens by values."""
        return csr_array(lattice.candidates[lattice.sets[self.span]] @ self.values.marks(lattice.tags))

    def trusting(self, said: Matrix, posteriors: Lattice) -> Lattice:
        """Reweighted by what is said, as far as that has proved right on sure words that are not guesses."""
        believed = self.values_of(posteriors).toarray()
        if not self.is_open.all():
            believed[self.is_open] = 0
        ratios = [
            likelihood_ratios(np.exp(said[:, at]), believed[:, at]) for at in self.values.spans.values()
        ]
        return self.reweighted(np.log(np.hstack(ratios)).astype(np.float32))

    def reweighted(self, scores: Matrix) -> Lattice:
        """A tag gains the scores of its values. An open token also gets the best tags that it lacks."""
        weights, marks = self.lattice.token_weights(), self.values.marks(self.lattice.tags)
        parts = [weights[: self.span.start]]
        for start in range(0, len(scores), CHUNK):
            gains = scores[start : start + CHUNK] @ marks.T
            rows = weights[self.span.start + start : self.span.start + start + len(gains)]
            tokens = np.flatnonzero(self.is_open[start : start + CHUNK])
            best = np.argpartition(-gains[tokens], min(OUTSIDE_TAGS, gains.shape[1]) - 1)[:, :OUTSIDE_TAGS]
            places = np.repeat(tokens, best.shape[1]), best.ravel()
            rows = rows.maximum(
                csr_array((np.full(best.size, OUTSIDE_WEIGHT, np.float32), places), rows.shape)
            )
            gains -= gains.max(axis=1, keepdims=True)
            rows.data *= np.exp(np.maximum(gains[entry_rows(rows), rows.indices], -60))
            parts.append(rows)
        return self.lattice.with_token_weights(csr_array(vstack([*parts, weights[self.span.stop :]])))


def _pooled(lattice: Lattice) -> Lattice:
    """With no grammar to say so, a word's other tokens show which tags it can have."""
    weights, text = lattice.token_weights(), lattice.text.keyed(str.casefold)
    shares = normalized(grouping(text.tokens, len(text.words)) @ weights)
    weights.data *= shares[text.tokens[entry_rows(weights)], weights.indices]
    return lattice.with_token_weights(weights)


def _counted(verdicts: Lattice, span: slice, is_open: NDArray[np.bool_], least_tokens: int) -> Lattice:
    """The verdicts on open words, which then count as annotated tokens of them."""
    tokens = verdicts.text.tokens[span]
    sets = np.full_like(verdicts.sets, ANY_TAG)
    sets[span] = np.where(
        is_open & (np.bincount(tokens)[tokens] >= least_tokens), verdicts.sets[span], ANY_TAG
    )
    return replace(verdicts, sets=sets)
