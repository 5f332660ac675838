"""Feeds context back into the lexicon: an entry gains if its tags fit the places where its forms stand.

Endings alone may not tell whether a noun is masculine or feminine; the adjectives before it do.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from morphfst import Analyzer
from morphfst.acquisition.acquire import Acquirer
from morphfst.acquisition.hypotheses import Hypotheses, Numbers, Weights
from morphfst.grammar.acquired import format_acquired
from morphfst.loading import sources_of
from morphfst.text.files import write_bytes
from morphfst.text.spelling import continues_sentence
from taggers.evidence.draft import Draft, Job
from taggers.lattice import Text
from taggers.model import Model
from taggers.models import inference

FLATNESS = 0.4  # the exponent on the guesser's probabilities, so that context is what decides
MAX_TOKENS = 20  # of a form; later ones mostly repeat the first
CONTENDER = 1e-5  # the least share of a form with which an entry is worth judging
DOUBT = 0.05  # that a context says anything
TRUST = 0.5  # the tokens of one form are not independent


def write_lexicon(model: Model, draft: Draft, job: Job) -> None:
    """The words of all the raw files are counted; contexts come from the draft's text."""
    assert model.analyzer and job.settings.write_lexicon
    inputs, path = job.inputs, job.settings.write_lexicon
    acquirer = Acquirer(sources_of(model.analyzer.compiled))
    judge = partial(_judge_entries, model, draft, acquirer.analyzer)
    entries = acquirer.acquire(acquirer.count(inputs.raw, inputs.encoding), judge=judge)
    write_bytes(path, format_acquired(entries, model.analyzer.case), inputs.paths)
    job.report(f"Wrote {len(entries):,} entries to {path}.")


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
    return TRUST * scores.astype(np.float64)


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
