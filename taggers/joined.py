"""Training on all the evidence at once.

The grammar proposes each word's candidates, and annotation, a dictionary and cognates shift their weights.
Transitions from related languages choose among them in raw text; translations, where there are some, have
their say; and from what comes out the target's own transitions and context model are learnt.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.tokenizer import Tokenizer
from taggers import combined, lattices, supervised
from taggers.bitext import projection
from taggers.bitext.corpus import with_links
from taggers.bitext.votes import Votes
from taggers.evidence import translations
from taggers.evidence.raw import sample_sentences
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models import wsabie
from taggers.models.estimation import frequent_words, train_factored
from taggers.transfer.sources import Treebank, nearness, read_treebanks, token_weight

if TYPE_CHECKING:
    from taggers.training import Inputs, Settings

RAW_TOKENS = 600_000
ROUNDS = 2
OWN_TOKENS_WORTH = 350_000  # the self-tagged text counts as this many tokens of a source, however long it is
LEAST_TEXT = 2_000  # with fewer tokens, raw text would only teach its own accidents
ANNOTATION_WEIGHT = 4.0


@dataclass
class Evidence:
    """`choices` and `posteriors` are over one text: the translated sentences, then raw ones."""

    model: Model
    choices: Lattice
    posteriors: Lattice
    votes: Votes | None

    def informed(self, choices: Lattice) -> Lattice:
        return translations.reweighted(choices, self.posteriors, self.votes) if self.votes else choices


def marginal(lattice: Lattice) -> dict[Tag, float]:
    return dict(zip(lattice.tags, lattice.tag_counts().tolist(), strict=True))


def gather(
    base: Model,
    annotated: supervised.Sentences,
    inputs: "Inputs",
    settings: "Settings",
    report: Callable[[str], None],
) -> Evidence:
    """`base` proposes the candidates. The model that comes back also has transitions."""
    tokenizer = Tokenizer(base.analyzer)
    treebanks = read_treebanks(inputs.sources, inputs.encoding, base.analyzer)
    raw = sample_sentences(inputs.raw, tokenizer, RAW_TOKENS, inputs.encoding)
    raw += [[word.form for word in words] for words in annotated]
    votes = _project(base, treebanks, inputs, settings, report) if inputs.bitexts else None
    text = Text.of(chain(votes.text.sentences() if votes else (), raw))
    choices = lattices.candidates(base, text)
    has_text = len(text.tokens) >= LEAST_TEXT
    expected = marginal(choices) if has_text else _known_tags(base)
    report(f"Learning from {len(text.tokens):,} words of the language's own text.")

    sources = [treebank.as_target(expected) for treebank in treebanks]
    weights = nearness(sources, choices) if has_text else [1.0] * len(sources)
    if len(sources) > 1:
        shown = (f"{treebank.language} {weight:.2f}" for treebank, weight in zip(treebanks, weights, strict=True))
        report(f"Weights of the sources' transitions: {', '.join(shown)}")
    teachers = [(source, weight * token_weight(source)) for source, weight in zip(sources, weights, strict=True)]
    if annotated:
        teachers.append((supervised.gold_lattice(annotated), ANNOTATION_WEIGHT))
    if not teachers and not len(text.tokens):
        raise MorphError("there is nothing to learn contexts from; give --source, --raw or --annotated")

    model = replace(base, transitions=train_factored(teachers or [(choices, 1.0)], FIRST and expected if has_text else None))
    evidence = Evidence(model, choices, lattices.posteriors(model, choices), votes)
    for _ in range(ROUNDS if has_text else 0):
        own = evidence.posteriors = lattices.posteriors(evidence.model, evidence.informed(choices))
        own_weight = min(1.0, OWN_TOKENS_WORTH / len(text.tokens))
        transitions = train_factored([*teachers, (own, own_weight)], marginal(own), frequent_words(own))
        evidence.model = replace(base, transitions=transitions)
    return evidence

FIRST = 1

def finish(evidence: Evidence, annotated: supervised.Sentences, settings: "Settings") -> Model:
    """The tagger that was asked for."""
    model, choices = evidence.model, evidence.choices
    if settings.tagger == "tnt":
        return model
    posteriors = lattices.posteriors(model, evidence.informed(choices))
    if settings.tagger == "wsabie":
        context = wsabie.train_wsabie(posteriors, wsabie.DEFAULT, settings.seed, choices)
        return replace(model, transitions=None, context=context)
    return combined.with_self_trained_context(model, choices, posteriors, settings.seed)


def _known_tags(base: Model) -> dict[Tag, float]:
    return dict.fromkeys([*base.tags, *(base.analyzer.tags if base.analyzer else ())], 1.0)


def _project(
    base: Model, treebanks: list[Treebank], inputs: "Inputs", settings: "Settings", report: Callable[[str], None]
) -> Votes:
    languages = {language for language, _, _ in inputs.bitexts}
    tags = _known_tags(base)
    return projection.project(
        {treebank.language: treebank.as_bitext_source(tags) for treebank in treebanks if treebank.language in languages},
        with_links(inputs.bitexts, inputs.alignments),
        projection.Settings(settings.attributes, settings.aligner or "hmm", settings.tokenized, inputs.encoding),
        None if settings.tokenized else Tokenizer(base.analyzer).words,
        _lemma_key(base.analyzer) if base.analyzer else None,
        report,
    )


def _lemma_key(analyzer: Analyzer) -> Callable[[str], str]:
    """Words are aligned by their likeliest lemma, so that all the forms of one learn together."""

    def key(word: str) -> str:
        analyses = analyzer.candidates(word)
        return (analyses[0].lemma if analyses else word).lower()

    return key
