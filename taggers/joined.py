"""Training on all the evidence at once.

The grammar proposes each word's candidates, and annotation, a dictionary and cognates shift their weights.
Transitions from related languages choose among them in raw text; translations, where there are some, have
their say; and from what comes out the target's own transitions and context model are learnt.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.grammar.acquired import format_acquired
from morphfst.text.files import refuse_to_overwrite, write_bytes
from morphfst.tokenizer import Tokenizer
from taggers import combined, lattices, supervised
from taggers.bitext.trust import weighed_by_trust
from taggers.evidence import feedback
from taggers.evidence.dictionary import Dictionary, read_all_entries
from taggers.evidence.raw import sample_sentences
from taggers.evidence.words import word_model
from taggers.features.distributional import Vectors
from taggers.inputs import Inputs, Report, Settings
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models import wsabie
from taggers.models.estimation import Sources, frequent_words, train_factored
from taggers.projected import read_votes
from taggers.supervised import Sentences
from taggers.transfer.cognates import cognate_tags
from taggers.transfer.sources import Treebank, nearness, read_treebanks, token_weight

RAW_TOKENS = 1_000_000
LEAST_TEXT = 2_000  # with fewer tokens, raw text would only teach its own accidents
ROUNDS = 2
OWN_TOKENS_WORTH = 350_000  # the self-tagged text counts as this many tokens of a source, however long it is
ANNOTATION_WEIGHT = 4.0
AMPLE_ANNOTATION = 20_000  # from here on, a context model learns more from the annotation than from raw text
CONTEXT_WEIGHT = 0.4  # under 1, because the transitions have learnt from the same text
COGNATE_WORDS = 30_000
# With no annotation to fit them on, confidences are flattened as is usual for transfer.
TEMPERATURE, COVERAGE = 1.8, 0.96


def train(
    analyzer: Analyzer | None,
    annotated: Sentences,
    vectors: Vectors | None,
    inputs: Inputs,
    settings: Settings,
    report: Report,
) -> Model:
    refuse_to_overwrite(settings.write_lexicon or "-", inputs.paths)
    evidence = Evidence(analyzer, annotated, inputs, settings, report)
    model = replace(evidence.with_transitions(), temperature=TEMPERATURE, coverage=COVERAGE)
    if settings.tagger != "tnt":
        model = evidence.with_context(model, settings.tagger, settings.seed, vectors)
    if settings.write_lexicon:
        entries = feedback.refined_lexicon(
            model, evidence.text, evidence.informed, inputs.raw, inputs.encoding
        )
        write_bytes(settings.write_lexicon, format_acquired(entries), inputs.paths)
        report(f"Wrote {len(entries):,} entries to {settings.write_lexicon}.")
    return model


class Evidence:
    """`text` is the translated sentences, then raw and annotated ones. `choices` are its candidates."""

    def __init__(
        self,
        analyzer: Analyzer | None,
        annotated: Sentences,
        inputs: Inputs,
        settings: Settings,
        report: Report,
    ) -> None:
        self.annotated, self.report = annotated, report
        entries = read_all_entries(inputs.dictionaries, inputs.encoding)
        treebanks = read_treebanks(inputs.sources, inputs.encoding, analyzer)
        self.words = word_model(analyzer, annotated, entries)
        every_tag = dict.fromkeys([*self.words.tags, *(analyzer.tags if analyzer else ())], 1.0)
        self.votes = None
        if inputs.bitexts:
            languages = {language for language, _, _ in inputs.bitexts}
            translating = (each for each in treebanks if each.language in languages)
            sources = {each.language: each.as_bitext_source(every_tag) for each in translating}
            self.votes = read_votes(sources, inputs, settings, report, analyzer)
        raw = sample_sentences(inputs.raw, Tokenizer(analyzer), RAW_TOKENS, inputs.encoding)
        forms = ([word.form for word in words] for words in annotated)
        self.text = Text.of(chain(self.votes.text.sentences() if self.votes else (), raw, forms))
        report(f"Learning from {len(self.text.tokens):,} words of the language's own text.")
        self.has_text = len(self.text.tokens) >= LEAST_TEXT
        self.choices = lattices.candidates(self.words, self.text)
        expected = self.choices.marginal() if self.has_text else every_tag
        translated = [treebank.as_target(expected) for treebank in treebanks]
        self.teachers = self._teachers(treebanks, translated)
        if analyzer and (cognates := self._cognates(treebanks, translated)):
            self.words = word_model(analyzer, annotated, entries, cognates)
            self.choices = lattices.candidates(self.words, self.text)
        self.posteriors = self.choices

    def informed(self, choices: Lattice) -> Lattice:
        return weighed_by_trust(choices, self.posteriors, self.votes) if self.votes else choices

    def with_transitions(self) -> Model:
        """First those of the sources alone; then, round by round, with those of the text as they tag it."""
        if not self.teachers and not len(self.text.tokens):
            raise MorphError("there is nothing to learn contexts from; give --source, --raw or --annotated")
        model = replace(self.words, transitions=train_factored(self.teachers or [(self.choices, 1.0)]))
        self.posteriors = lattices.posteriors(model, self.choices)
        for _ in range(ROUNDS if self.has_text else 0):
            own = self.posteriors = lattices.posteriors(model, self.informed(self.choices))
            teachers = [*self.teachers, (own, min(1.0, OWN_TOKENS_WORTH / len(own.sets)))]
            model = replace(model, transitions=train_factored(teachers, own.marginal(), frequent_words(own)))
        return model

    def with_context(self, model: Model, tagger: str, seed: int, vectors: Vectors | None) -> Model:
        if tagger != "hmm" and sum(map(len, self.annotated)) >= AMPLE_ANNOTATION:
            model = replace(model, transitions=None) if tagger == "wsabie" else model
            return combined.with_supervised_context(model, self.annotated, seed, vectors)
        if tagger == "combined" and not self.has_text:
            self.report(f"With under {LEAST_TEXT:,} words of text, the model gets no context model.")
            return model
        if not len(self.text.tokens):
            raise MorphError(f"--tagger {tagger} learns from the language's own text; give --raw or --bitext")
        posteriors = lattices.posteriors(model, self.informed(self.choices))
        if tagger == "hmm":
            alone = combined.hmm_model(posteriors)
            return replace(alone, analyzer=model.analyzer, lemmas=model.lemmas, sharpness=0.0)
        if tagger == "combined" and not self.votes:
            # With nothing but the transitions' own verdicts to learn from, it must not see the word itself.
            model = combined.with_self_trained_context(model, self.choices, posteriors, seed, vectors)
            return replace(model, context_weight=CONTEXT_WEIGHT)
        context = wsabie.train_wsabie(posteriors, wsabie.DEFAULT, seed, self.choices, vectors=vectors)
        if tagger == "wsabie":
            return replace(model, transitions=None, context=context)
        return replace(model, context=context, context_weight=CONTEXT_WEIGHT)

    def _teachers(self, treebanks: Sequence[Treebank], translated: Sequence[Sentences]) -> Sources:
        sources = list(map(supervised.gold_lattice, translated))
        weights = nearness(sources, self.choices) if self.has_text else [1.0] * len(sources)
        if len(sources) > 1:
            shown = (f"{each.language} {weight:.2f}" for each, weight in zip(treebanks, weights, strict=True))
            self.report(f"Weights of the sources' transitions: {', '.join(shown)}")
        teachers = [
            (source, weight * token_weight(source)) for source, weight in zip(sources, weights, strict=True)
        ]
        if self.annotated:
            teachers.append((supervised.gold_lattice(self.annotated), ANNOTATION_WEIGHT))
        return teachers

    def _cognates(self, treebanks: Sequence[Treebank], translated: Sequence[Sentences]) -> Dictionary:
        """Of the most frequent words, in the nearest source."""
        if not treebanks or not self.has_text:
            return {}
        nearest = max(range(len(treebanks)), key=lambda number: self.teachers[number][1])
        frequent = self.text.word_counts().argsort(kind="stable")[::-1][:COGNATE_WORDS]
        words = [word for number in frequent.tolist() if (word := self.text.words[number]).islower()]
        found = cognate_tags(words, translated[nearest], treebanks[nearest].table)
        return {word: tags for word, tags in zip(words, found, strict=True) if tags}
