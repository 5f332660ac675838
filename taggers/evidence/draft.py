"""The shape of all evidence: it adds to a draft, which is a lattice with what has weighted it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar

from scipy.sparse import csr_array

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord
from morphfst.text.files import FilePath
from morphfst.tokenizer import Tokenizer
from taggers.decoding.parts import Part
from taggers.inputs import Inputs, Report, Settings
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models import inference
from taggers.models.estimation import WeightedLattices, train_factored
from taggers.models.tnt import word_model

LEAST_TEXT = 2_000  # with fewer tokens, a text would only teach its own accidents


@dataclass
class Job:
    """What one run of training was given. Evidence notes in `used` the files that had a say."""

    inputs: Inputs
    settings: Settings
    analyzer: Analyzer | None
    report: Report
    used: set[FilePath] = field(default_factory=set)
    notes: dict[str, str] = field(default_factory=dict)  # for the model's card
    shared: dict[type, Any] = field(default_factory=dict)  # what several kinds of evidence read

    @property
    def knows_words(self) -> bool:
        """Whether words have candidates that do not come from translations or an encoder."""
        inputs = self.inputs
        return bool(
            self.analyzer
            or inputs.annotated
            or (inputs.dictionaries and not (inputs.bitexts or inputs.encoder))
        )

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.analyzer)


@dataclass(frozen=True)
class Draft:
    """All that is known so far. Each lattice is worked out when it is first needed."""

    text: Text  # in the language: translated, raw and annotated sentences
    start: Model  # with the grammar, and any part that evidence supplies whole
    annotated: Sentences = ()
    counts: Sequence[Lattice] = ()  # words with tags, which count as annotated tokens do
    verdicts: Sequence[Lattice] = ()  # the same, but of a machine, so their words remain guesses
    listed: Sequence[TreebankWord] = ()  # further words with lemmas
    treebanks: WeightedLattices = ()  # tagged text that teaches transitions: annotation, and other languages
    reweighted: Lattice | None = None  # once evidence has spoken of single tokens
    examples: slice = field(default_factory=lambda: slice(None))  # the tokens of which it has said most
    encoder: Part | None = None  # a part for the model to keep

    @cached_property
    def model(self) -> Model:
        """It proposes candidates and finds lemmas, but has no transitions yet."""
        if not (self.annotated or self.counts or self.verdicts):
            return self.start
        return word_model(self.start.analyzer, self.annotated, self.counts, self.listed, self.verdicts)

    @cached_property
    def candidates(self) -> Lattice:
        """P(tag | word) for the text."""
        return inference.candidates(self.model, self.text)

    @property
    def lattice(self) -> Lattice:
        """The candidates as all the evidence has weighted them."""
        return self.reweighted or self.candidates

    @cached_property
    def with_transitions(self) -> Model:
        """The model with the first transitions: those of the treebanks, or else of the lattice as it is."""
        teachers = self.treebanks or [(inference.with_rules(self.model, self.lattice), 1.0)]
        return replace(self.model, transitions=train_factored(teachers))

    @cached_property
    def posteriors(self) -> Lattice:
        """The lattice in context, as far as the grammar's rules and the first transitions can tell."""
        return inference.posteriors(self.with_transitions, self.lattice)

    @property
    def has_text(self) -> bool:
        return len(self.text.tokens) >= LEAST_TEXT

    @property
    def has_unannotated_text(self) -> bool:
        return len(self.text.tokens) - sum(map(len, self.annotated)) >= LEAST_TEXT

    @property
    def marginal(self) -> Mapping[Tag, float]:
        """How frequent each tag is in the language. With little text, all count alike."""
        if self.has_text:
            return self.lattice.marginal()
        return dict.fromkeys(
            [*self.model.tags, *(self.start.analyzer.tags if self.start.analyzer else ())], 1
        )

    def informed(self, other: Lattice) -> Lattice:
        """Other candidates for the same text, with what evidence has said of single tokens."""
        if self.reweighted is None:
            return other
        before, after = (
            each.with_tags(other.tags).token_weights() for each in (self.candidates, self.reweighted)
        )
        before.data = 1 / before.data
        weights = other.token_weights()
        changes = after.multiply(before) - before.astype(bool)
        return other.with_token_weights(csr_array(weights + weights.multiply(changes)))

    def with_treebanks(self, treebanks: WeightedLattices) -> "Draft":
        """Treebanks change no word's candidates, so those are kept."""
        return self._keeping_candidates(replace(self, treebanks=[*self.treebanks, *treebanks]))

    def with_lattice(self, lattice: Lattice) -> "Draft":
        return self._keeping_candidates(replace(self, reweighted=lattice))

    def _keeping_candidates(self, other: "Draft") -> "Draft":
        vars(other).update({name: vars(self)[name] for name in ("model", "candidates") if name in vars(self)})
        return other


class Evidence:
    """One kind. Its constructor reads its files, so that all mistakes in them show before any long work."""

    reads: ClassVar[tuple[str, ...]] = ()  # fields of `Inputs`
    first_token = 0  # of its sentences in the draft's text

    def __init__(self, job: Job) -> None:
        self.job = job

    @classmethod
    def applies(cls, job: Job) -> bool:
        """By default, whenever its files were given."""
        return bool(getattr(job.inputs, cls.reads[0]))

    def sentences(self) -> Iterable[list[str]]:
        """The text in the language that it brings."""
        return ()

    def add_to(self, draft: Draft) -> Draft:
        """Evidence about words comes before that about tokens, which reweights their candidates."""
        return draft
