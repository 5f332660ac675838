"""Acquires a lexicon for training, and feeds context back into it: an entry gains if its tags fit the places
where its forms stand.

Endings alone may not tell whether a noun is masculine or feminine; the adjectives before it do.
"""

import os
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
from scipy.sparse import csr_array

from morphfst import Analyzer
from morphfst.acquisition.acquire import Acquirer, Acquisition, AcquisitionSettings
from morphfst.acquisition.counts import WordCounts
from morphfst.acquisition.hypotheses import Hypotheses, Numbers, Weights
from morphfst.dictionaries.labels import labels_of, read_labels
from morphfst.dictionaries.reading import DictionaryFile
from morphfst.grammar.acquired import AcquiredEntry, format_acquired, read_acquired
from morphfst.grammar.folder import locate, table_paths
from morphfst.grammar.tables import Mistakes, read_table
from morphfst.loading import require_compiler, sources_of
from morphfst.text.files import FilePath
from morphfst.text.spelling import continues_sentence
from morphfst.text.table_output import write_table
from taggers.evidence.dictionary import dictionaries_of
from taggers.evidence.draft import LEAST_TEXT, Draft, Job
from taggers.inputs import Inputs
from taggers.lattice import Text
from taggers.model import Model
from taggers.models import inference
from taggers.training.fit import self_trained

FLATNESS = 0.4  # the exponent on the guesser's probabilities, so that context is what decides
MAX_TOKENS = 20  # of a form; later ones mostly repeat the first
CONTENDER = 1e-5  # the least share of a form with which an entry is worth judging
DOUBT = 0.05  # that a context says anything


def acquires(job: Job) -> bool:
    """Whether training finds a lexicon of its own for the grammar."""
    inputs, settings, analyzer = job.inputs, job.settings, job.analyzer
    if not (analyzer and inputs.grammar) or settings.method or settings.keep_lexicon:
        return False
    if analyzer.compiled.provenance.get("imported"):  # it has no paradigms
        return False
    if settings.write_lexicon:
        require_compiler()
        return True
    # A compiled file has no acquired.tsv to build on, and a bundled one rests on far more text.
    is_final = analyzer.compiled.contents["acquired"] and (
        analyzer.bundled or not os.path.isdir(inputs.grammar)
    )
    has_headwords = any(dictionary.headwords for dictionary in dictionaries_of(job))
    if is_final and not (analyzer.bundled and has_headwords) or not (_texts(inputs) or inputs.dictionaries):
        return False
    if find_spec("pynini") is None:
        job.report("Without pynini no lexicon can be acquired, so the grammar is used as it is.")
        return False
    return True


class Lexicon:
    """All the raw text and translations are counted, and what the grammar's acquired.tsv knows is kept."""

    def __init__(self, job: Job) -> None:
        assert job.analyzer and job.inputs.grammar
        self.job = job
        self.provenance = job.analyzer.compiled.provenance
        self.acquirer = acquirer = Acquirer(sources_of(job.analyzer.compiled))
        path = locate(job.inputs.grammar)
        path = table_paths(path).get("acquired", "") if os.path.isdir(path) else ""
        earlier = read_acquired(read_table(path), acquirer.grammar, Mistakes())[0] if path else []
        listed = self._fitted(dictionaries_of(job), labels_of(job.inputs.grammar))
        lemmas = {entry.lemma for entry in listed}
        listed += (entry for entry in earlier if (entry.listed or entry.gloss) and entry.lemma not in lemmas)
        counts = acquirer.count(_texts(job.inputs), job.inputs.encoding)
        self.acquisition: Acquisition | None = None
        self.entries: list[AcquiredEntry] = []
        if counts.small and (counts.tokens >= LEAST_TEXT or job.settings.write_lexicon or lemmas):
            counts.include(earlier)
        else:
            counts = WordCounts()
            counts.include(earlier if lemmas else [])
        if counts.tokens:
            self.acquisition = Acquisition(acquirer, counts, AcquisitionSettings(), listed)
            self.entries = self.acquisition.entries()
        elif lemmas:
            self.entries = acquirer.acquire(counts, listed=listed)

    def first_analyzer(self) -> Analyzer | None:
        """For tagging the text, which needs no entry that it lacks. None if nothing was acquired."""
        if self.acquisition:
            return self._analyzer([entry for entry in self.entries if entry.forms], is_final=False)
        return self._analyzer(self.entries) if self.entries else None

    def refined(self, draft: Draft) -> Draft:
        """The draft with a lexicon that its contexts, translations and encoder have judged."""
        job, acquisition = self.job, self.acquisition
        if acquisition:
            if len(draft.text.tokens):
                scores = _judge_entries(
                    self_trained(draft),
                    draft,
                    self.acquirer.analyzer,
                    acquisition.guessed,
                    acquisition.shares,
                )
                acquisition.add_context(scores)
            self.entries, self.acquisition = acquisition.entries(), None
            job.analyzer = self._analyzer(self.entries)
            before, draft = (
                draft,
                replace(draft, start=replace(draft.start, analyzer=job.analyzer), reweighted=None),
            )
            if before.reweighted:
                draft = draft.with_lattice(before.informed(draft.candidates))
        if self.entries:
            job.report(f"Acquired a lexicon of {len(self.entries):,} entries, which the model carries.")
            job.notes["acquired entries"] = f"{len(self.entries):,}"
        if path := job.settings.write_lexicon:
            write_table(path, format_acquired(self.entries, self.acquirer.analyzer.case), job.inputs.paths)
            job.report(f"Wrote {len(self.entries):,} entries to {path}.")
        return draft

    def _fitted(self, dictionaries: list[DictionaryFile], labels_path: str | None) -> list[AcquiredEntry]:
        """A treebank or a table that gives no lemmas has no headwords."""
        lemmatized = [each for each in dictionaries if each.headwords or any(e.lemma for e in each.entries)]
        headwords = [word for dictionary in lemmatized for word in dictionary.as_headwords()]
        if not headwords:
            return []
        fits = self.acquirer.fit_headwords(headwords, read_labels(labels_path, headwords))
        self.job.used.update(each.path for each in lemmatized)
        if fits.unfit:
            self.job.report(f"{len(fits.unfit):,} headwords fit no paradigm; `morphfst acquire` shows them.")
        return fits.entries

    def _analyzer(self, entries: list[AcquiredEntry], is_final: bool = True) -> Analyzer:
        """The final one keeps its table, which `morphtag tag -g` lends to the edited grammar."""
        return Analyzer.from_bytes(self.acquirer.compiler.with_acquired(entries, self.provenance, is_final))


def _texts(inputs: Inputs) -> list[FilePath]:
    """The files in the language. A pipe can be read only once, and that is left to the tagger."""
    paths = dict.fromkeys([*inputs.raw, *(target for *_, target in inputs.bitexts)])
    return [path for path in paths if os.path.isfile(path)]


def _judge_entries(
    model: Model, draft: Draft, guesser: Analyzer, hypotheses: Hypotheses, shares: Weights
) -> Weights:
    """For each entry, the log likelihood of its tokens' contexts, against that of the present winners."""
    text = draft.text
    flat = replace(model, analyzer=guesser, emissions=None, sharpness=FLATNESS)
    choices = inference.candidates(flat, text)
    posteriors = inference.posteriors(flat, draft.informed(choices))
    type_count = len(hypotheses.types.words)
    tokens, types = _sampled_tokens(
        text, hypotheses, np.bincount(hypotheses.pair_types, shares, type_count) > 0
    )

    tags = hypotheses.compiled.tags
    priors = choices.with_tags(tags).token_weights(tokens)
    priors.data = 1 / priors.data
    fits = csr_array(priors.multiply(posteriors.with_tags(tags).token_weights(tokens)))

    # Each sampled token meets each contending pair of its type.
    contenders = np.flatnonzero(shares > CONTENDER)
    of_type = csr_array(
        (np.ones(len(contenders)), (hypotheses.pair_types[contenders], contenders)), (type_count, len(shares))
    )
    samples, pairs = of_type[types].nonzero()
    likelihoods = DOUBT + (1 - DOUBT) * fits[samples].multiply(hypotheses.pair_tags()[pairs]).sum(axis=1)
    usual = np.bincount(samples, shares[pairs] * likelihoods) / np.bincount(samples, shares[pairs])
    scores = np.bincount(
        hypotheses.pair_entries[pairs], np.log(likelihoods / usual[samples]), hypotheses.entry_count
    )
    return scores.astype(np.float64)


def _sampled_tokens(text: Text, hypotheses: Hypotheses, is_open: np.ndarray) -> tuple[Numbers, Numbers]:
    """The first few tokens of each type that acquisition has to explain, with their types."""
    keys = zip(hypotheses.types.words, hypotheses.types.is_name.tolist(), strict=True)
    numbers = {key: number for number, key in enumerate(keys) if is_open[number]}
    spelling = hypotheses.compiled.spelling
    folded = [spelling.fold(spelling.clean(word)) for word in text.words]
    word_types = np.array(
        [numbers.get((spelling.case.lower(word), word != word.lower()), -1) for word in folded], np.int64
    )
    types = word_types[text.tokens]
    is_inside = np.roll(np.array([continues_sentence(word) for word in text.words], bool)[text.tokens], 1)
    tokens = np.flatnonzero((types >= 0) & (is_inside | ~hypotheses.types.is_name[types]))
    tokens = tokens[np.argsort(types[tokens], kind="stable")]
    earlier = np.arange(len(tokens)) - np.searchsorted(types[tokens], types[tokens])
    tokens = tokens[earlier < MAX_TOKENS]
    return tokens, types[tokens]
