"""Training with no grammar and no annotation: on translations, a dictionary, or both."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.tokenizer import Tokenizer
from taggers import combined, lattices
from taggers.bitext import projection
from taggers.bitext.corpus import with_links
from taggers.bitext.sources import Source, read_sources
from taggers.bitext.votes import Votes
from taggers.evidence.dictionary import Dictionary, dictionary_lattice, read_all_entries, tag_weights
from taggers.features.distributional import Vectors
from taggers.inputs import Inputs, Report, Settings
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models import wsabie
from taggers.models.counting import train_emissions
from taggers.models.estimation import train_trigrams
from taggers.models.lemma_training import train_lemmas

# Projected tags are noisy, and the context model learns the same noise as the transitions.
CONTEXT_WEIGHT = 0.3
CONTEXT = replace(wsabie.DEFAULT, max_examples=600_000)


def read_votes(
    sources: Mapping[str, Source],
    inputs: Inputs,
    settings: Settings,
    report: Report,
    analyzer: Analyzer | None = None,
) -> Votes:
    """With an analyzer, words are aligned by lemma, so that all the forms of one learn together."""
    aligner = settings.aligner or projection.default_aligner(settings.method)
    return projection.project(
        sources,
        with_links(inputs.bitexts, inputs.alignments),
        projection.Settings(settings.attributes, aligner, settings.tokenized, inputs.encoding),
        Tokenizer(analyzer).words,
        partial(_likeliest_lemma, analyzer) if analyzer else None,
        report,
    )


def _likeliest_lemma(analyzer: Analyzer, word: str) -> str:
    analyses = analyzer.candidates(word)
    return (analyses[0].lemma if analyses else word).lower()


def bitext_lattice(dictionary: Dictionary, inputs: Inputs, settings: Settings, report: Report) -> Lattice:
    """The target side of the bitexts, with the candidates that the method gives it."""
    votes = read_votes(read_sources(inputs.sources, inputs.encoding), inputs, settings, report)
    return projection.projected_lattice(votes, settings.method, dictionary)


def train(
    raw: Text | None, vectors: Vectors | None, inputs: Inputs, settings: Settings, report: Report
) -> Model:
    """With a bitext, `raw` serves only for word vectors and clusters. Without, it is the training text."""
    entries = read_all_entries(inputs.dictionaries, inputs.encoding)
    dictionary = tag_weights(entries)
    if inputs.bitexts:
        lattice = bitext_lattice(dictionary, inputs, settings, report)
    elif raw:
        lattice = dictionary_lattice(raw, dictionary)
    else:
        raise MorphError("a dictionary needs some text to learn contexts from; give --raw or --bitext")
    if not lattice.sets.any():
        raise MorphError(
            "no word of the text got a tag; give more text, or check that its lines are parallel"
        )
    report(
        f"{np.count_nonzero(lattice.sets):,} of {len(lattice.sets):,} words have candidates, "
        f"among {len(lattice.used_tags()):,} tags."
    )
    published = settings.method is not None
    model = learn(lattice, settings.tagger, published, settings.seed, raw, vectors, dictionary)
    lemmas = [(entry.form, entry.tag, entry.lemma) for entry in entries if entry.lemma]
    return replace(model, lemmas=train_lemmas(lemmas)) if lemmas else model


def learn(
    lattice: Lattice,
    tagger: str,
    published: bool,
    seed: int = 0,
    raw: Text | None = None,
    vectors: Vectors | None = None,
    dictionary: Dictionary | None = None,
) -> Model:
    """Every tagger but the paper's two also learns the words of the `dictionary` that the text lacks."""
    if tagger == "hmm":
        return combined.hmm_model(lattice, raw)
    if tagger == "wsabie" and published:
        return combined.wsabie_model(lattice, True, seed, raw, vectors)
    words = _with_unseen_words(lattice, dictionary) if dictionary else lattice
    model = Model(words.used_tags(), emissions=train_emissions(words))
    if tagger != "wsabie":
        model = replace(model, transitions=train_trigrams([(lattice, 1.0)]))
    if tagger == "tnt":
        return model
    choices = lattices.candidates(model, lattice.text)
    context = wsabie.train_wsabie(lattice, CONTEXT, seed, choices, vectors=vectors)
    return replace(model, context=context, context_weight=CONTEXT_WEIGHT if model.transitions else 1.0)


def _with_unseen_words(lattice: Lattice, dictionary: Dictionary) -> Lattice:
    """Adds a last sentence with the dictionary's forms that the text lacks."""
    text = lattice.text
    unseen = Text.of([sorted(dictionary.keys() - set(text.words))])
    return Lattice.joined([lattice, dictionary_lattice(unseen, dictionary)]) if unseen.words else lattice
