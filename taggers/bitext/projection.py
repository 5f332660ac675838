"""From bitexts and source treebanks to a lattice: read, align, tag the sources, and carry the tags across."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from morphfst.dictionaries.forms import Dictionary
from morphfst.errors import MorphError
from morphfst.progress import progress
from morphfst.tokenizer import Tokenizer
from taggers.bitext.alignment import ALIGNERS, Key, Links, align
from taggers.bitext.constraints import constrained
from taggers.bitext.corpus import Bitext, Split, Translation, read_bitexts
from taggers.bitext.election import voted_lattice
from taggers.bitext.kinship import kinship
from taggers.bitext.parallelism import check_lines, check_sides
from taggers.bitext.pharaoh import read_links
from taggers.bitext.sources import Source, restricted, tag_text, trigram_tagger
from taggers.bitext.votes import VALUE_POWER, Votes
from taggers.inputs import PROJECTION_METHODS, Report
from taggers.lattice import Lattice, Text


class Settings(NamedTuple):
    attributes: Collection[str] | None = None  # the target's features; None keeps all that the sources have
    aligner: str = "hmm"
    tokenized: bool = False
    encoding: str = "utf-8"
    published: bool = False  # whether Wsabie tags the sources, and not a trigram model


def default_aligner(method: str | None) -> str:
    """A published method keeps its paper's aligner."""
    return "fast-align" if method in PROJECTION_METHODS else "hmm"


def project(
    sources: Mapping[str, Source],
    bitexts: Sequence[Bitext],
    settings: Settings,
    split_target: Split | None = None,
    target_key: Key | None = None,
    report: Report = lambda line: None,
) -> Votes:
    """The votes of all the bitexts. `report` is told what became of each one's lines."""
    splits = {bitext.language: _source_split(sources, bitext, settings) for bitext in bitexts}
    split_target = str.split if settings.tokenized else split_target or Tokenizer(None).words
    text, translations = read_bitexts(bitexts, splits, split_target, settings.encoding)
    for translation in translations:
        for tally in translation.tallies:
            check_lines(tally)
        check_sides(translation, sources[translation.language].splitter.knows)
    parts = []
    for translation in progress(translations, "Projecting", "source"):
        for tally in translation.tallies:
            report(str(tally))
        links = _links(translation, settings, target_key)
        parts.append(_votes(text, translation, links, sources[translation.language], settings))
    votes = Votes.joined(parts)
    if len(parts) > 1:
        weights = zip(votes.languages, votes.weights("POS", VALUE_POWER).tolist(), strict=True)
        shown = (f"{language} {weight:.2f}" for language, weight in weights)
        report(f"Weights of the sources: {', '.join(shown)}")
    if missing := sorted(set(settings.attributes or ()) - votes.values.keys()):
        report(f"No source has these attributes, so they are not projected: {', '.join(missing)}")
    return votes


def projected_lattice(
    votes: Votes, method: str | None = None, dictionary: Dictionary | None = None
) -> Lattice:
    """The constraints of a published method, or by default the soft votes."""
    if method in PROJECTION_METHODS:
        return constrained(votes, method, dictionary or {})
    return voted_lattice(votes, dictionary or {})


def _source_split(sources: Mapping[str, Source], bitext: Bitext, settings: Settings) -> Split:
    if bitext.language not in sources:
        raise MorphError(f"the bitext from '{bitext.language}' needs --source {bitext.language} TREEBANK")
    if settings.tokenized:
        return str.split
    # Links from a file count the words that `morphtag align` sees, and it has no treebank.
    return Tokenizer(None).words if bitext.links else sources[bitext.language].splitter.words


def _links(translation: Translation, settings: Settings, target_key: Key | None) -> Links:
    if any(tally.bitext.links for tally in translation.tallies):
        return read_links(translation, settings.encoding)
    return align(translation.source, translation.target, ALIGNERS[settings.aligner], target_key=target_key)


def _votes(text: Text, translation: Translation, links: Links, source: Source, settings: Settings) -> Votes:
    """Those of one source, whose treebank trains the tagger for its side."""
    treebank = restricted(source.treebank, settings.attributes)
    tagger = source.wsabie if settings.published else trigram_tagger(treebank)
    tagged = restricted(tag_text(tagger, translation.source), settings.attributes)
    tags, token_tags = tagged.tags, tagged.token_weights().indices
    counts = treebank.marginal()
    return Votes(
        text,
        languages=[translation.language],
        kinships=[kinship(translation.source, translation.target, links)],
        sources=np.zeros(len(tags), np.intp),
        tags=tags,
        treebank_counts=np.array([counts.get(tag, 0.0) for tag in tags]),
        matrix=csr_array(
            (links.probability, (translation.places[links.target], token_tags[links.source])),
            shape=(len(text.tokens), len(tags)),
        ),
    )
