"""Fitting a tagger to a draft: first its transitions, then what scores the wider context."""

from dataclasses import replace

import numpy as np

from morphfst.errors import MorphError
from morphfst.tokenizer import read_raw
from taggers.evidence.annotation import WEIGHT as ANNOTATION_WEIGHT
from taggers.evidence.draft import LEAST_TEXT, Draft, Job
from taggers.features.distributional import Vectors, read_vectors
from taggers.lattice import ANY_TAG, Lattice, Text
from taggers.model import Model
from taggers.models import inference
from taggers.models.estimation import frequent_words, train_factored, train_trigrams
from taggers.models.mending_training import with_biases
from taggers.models.tnt import AMPLE_ANNOTATION, held_out_candidates, tag_count
from taggers.training import context
from taggers.training.presets import Preset

OWN_TOKENS_WORTH = 350_000  # the self-tagged text counts as this many tokens of a source, however long it is


def fit(draft: Draft, job: Job, preset: Preset) -> Model:
    """The tagger that `job.settings` names."""
    if not draft.treebanks and not len(draft.text.tokens):
        raise MorphError("there is nothing to learn contexts from; give --source, --raw or --annotated")
    tagger, seed = job.settings.tagger, job.settings.seed
    # Projected words know only what the lattice told them, so tagging the text again would teach nothing.
    self_trains = preset.self_trains and job.knows_words and draft.has_unannotated_text
    is_projected = not job.knows_words and not job.inputs.encoder
    if is_projected:  # factored transitions would learn the source's tag for each frequent word
        preset = replace(preset, brants=True)
    model = self_trained(draft) if self_trains else _with_transitions(draft, preset)
    if self_trains or job.inputs.sources:  # or else the transitions know the annotated sentences by heart
        model = with_biases(model, draft.annotated)
    if tagger == "tnt":
        return model

    annotated_words = tag_count(draft.annotated)
    is_supervised = annotated_words >= AMPLE_ANNOTATION or 0 < annotated_words == len(draft.text.tokens)
    is_supervised &= (
        not job.inputs.encoder
    )  # which has learnt from the annotation, and taught it to more text
    if is_supervised:
        targets = Lattice.annotated(draft.annotated)
    elif not job.knows_words:
        targets = draft.lattice
    elif tagger == "combined" and not draft.has_text:
        job.report(f"With under {LEAST_TEXT:,} words of text, the model gets no context model.")
        return model
    elif len(draft.text.tokens):
        targets = inference.posteriors(model, draft.lattice)
    else:
        raise MorphError(f"--tagger {tagger} learns from the language's own text; give --raw or --bitext")

    if tagger == "hmm":
        alone = context.hmm_model(targets, _all_raw_text(job))
        # Its own emissions stand for the weights of the candidates, unless only annotation has taught them.
        return replace(alone, analyzer=model.analyzer, lemmas=model.lemmas, sharpness=float(is_supervised))
    if preset.published_wsabie and (tagger == "wsabie" or is_supervised):
        alone = context.wsabie_model(targets, True, seed, _all_raw_text(job), _vectors(job))
        return replace(alone, analyzer=model.analyzer, lemmas=model.lemmas)
    if tagger == "wsabie":
        model = replace(model, transitions=None)
    if is_supervised:
        return context.with_supervised_context(model, draft.annotated, seed, _vectors(job))
    if is_projected:
        return context.with_projected_context(model, draft.candidates, targets, seed, _vectors(job))
    if model.transitions and not draft.reweighted:
        # With nothing but the transitions' own verdicts to learn from, it must not see the word itself.
        return context.with_self_trained_context(model, draft.candidates, targets, seed, _vectors(job))
    examples = np.full_like(targets.sets, ANY_TAG)
    examples[draft.examples] = targets.sets[draft.examples]
    choices, targets = draft.candidates, replace(targets, sets=examples)
    if draft.annotated:
        choices = Lattice.joined([choices, held_out_candidates(draft.annotated, model)])
        targets = Lattice.joined([targets, Lattice.annotated(draft.annotated)])
    return context.with_taught_context(model, choices, targets, seed, _vectors(job))


def _with_transitions(draft: Draft, preset: Preset) -> Model:
    model = draft.model
    teachers = draft.treebanks or [(inference.with_rules(model, draft.lattice), 1.0)]
    if not preset.brants:
        own = Lattice.annotated(draft.annotated) if draft.annotated else draft.lattice
        return replace(model, transitions=train_factored(teachers, words=frequent_words(own)))
    marginal = None if model.sharpness else draft.lattice.marginal()
    return replace(
        model,
        transitions=train_trigrams(teachers, marginal, preset.attributes),
        voters=[train_trigrams(teachers, marginal, attributes) for attributes in preset.voters],
    )


def self_trained(draft: Draft) -> Model:
    """Transitions from the treebanks and the text as the first ones tag it. A second round gains little."""
    annotated = [(Lattice.annotated(draft.annotated), ANNOTATION_WEIGHT)] if draft.annotated else []
    own = draft.posteriors
    teachers = [*(draft.treebanks or annotated), (own, min(1.0, OWN_TOKENS_WORTH / len(own.sets)))]
    return replace(draft.model, transitions=train_factored(teachers, own.marginal(), frequent_words(own)))


def _all_raw_text(job: Job) -> Text | None:
    """For the clusters and vectors of Buys and Botha's taggers."""
    paths, encoding = job.inputs.raw, job.inputs.encoding
    job.used.update(paths)
    sentences = (words for path in paths for words in job.tokenizer.sentences(read_raw(path, encoding)))
    return Text.of(sentences) if paths else None


def _vectors(job: Job) -> Vectors | None:
    if job.inputs.vectors is None:
        return None
    job.used.add(job.inputs.vectors)
    return read_vectors(job.inputs.vectors, job.inputs.encoding)
