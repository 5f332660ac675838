"""Training with no grammar and no annotation: on translations, a dictionary, or both."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from morphfst.errors import MorphError
from taggers import combined, lattices
from taggers.bitext import projection
from taggers.bitext.corpus import Split, with_links
from taggers.bitext.sources import read_sources
from taggers.bitext.votes import Votes
from taggers.evidence.dictionary import Dictionary, dictionary_lattice, read_entries, tag_weights
from taggers.features.distributional import Vectors, read_vectors
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models import wsabie
from taggers.models.counting import train_emissions
from taggers.models.estimation import train_trigrams
from taggers.models.lemmas import train_lemmas

if TYPE_CHECKING:
    from taggers.bitext.alignment import Key
    from taggers.training import Inputs, Settings

# Projected tags are noisy, and the context model learns the same noise as the transitions.
CONTEXT_WEIGHT = 0.3
CONTEXT = replace(wsabie.DEFAULT, max_examples=600_000)


def read_votes(
    inputs: "Inputs",
    settings: "Settings",
    report: Callable[[str], None],
    split_target: Split | None = None,
    target_key: "Key | None" = None,
) -> Votes:
    aligner = settings.aligner or projection.default_aligner(settings.method)
    return projection.project(
        read_sources(inputs.sources, inputs.encoding),
        with_links(inputs.bitexts, inputs.alignments),
        projection.Settings(settings.attributes, aligner, settings.tokenized, inputs.encoding),
        split_target,
        target_key,
        report,
    )


def train(inputs: "Inputs", settings: "Settings", raw: Text | None, report: Callable[[str], None]) -> Model:
    """With a bitext, `raw` serves only for word vectors and clusters. Without, it is the training text."""
    if settings.method and settings.method not in projection.PUBLISHED_METHODS:
        raise MorphError(f"--method {settings.method} does not learn from translations or a dictionary alone")
    entries = [entry for path in inputs.dictionaries for entry in read_entries(path, inputs.encoding)]
    dictionary = tag_weights(entries)
    vectors = read_vectors(inputs.vectors, inputs.encoding) if inputs.vectors else None
    if inputs.bitexts:
        votes = read_votes(inputs, settings, report)
        lattice = projection.projected_lattice(votes, settings.method, dictionary)
        del votes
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
