# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Tagging one sentence after another: `begin`, `add` each word, `decode`, then ask about each token."""

import math
from typing import Any

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.output import Output
from morphfst.text.shapes import default_shape
from taggers.decoding.decoder import BEAM, Decoder
from taggers.decoding.emissions import no_emissions
from taggers.decoding.parts import Scorer, Transitions
from taggers.decoding.proposer import Proposer
from taggers.decoding.tagset import Tagset
from taggers.decoding.trellis import Trellis
from taggers.decoding.vocabulary import Vocabulary
from taggers.decoding.voting import Election


class Session:
    """A model's caches and scratch space, for one thread. What the caches hold never changes an answer."""

    def __init__(self, model: Any) -> None:
        self.scorer: Scorer = model.context.scorer() if model.context else Scorer()
        self.context_weight: float = model.context_weight
        self.temperature: float = model.temperature
        self.coverage: float = model.coverage
        self.tagset = Tagset(model.tags if model.context else (), self.scorer)
        self.tags, self.cores = self.tagset.tags, self.tagset.cores
        transitions = model.transitions or Transitions({})
        proposer = Proposer(self.tagset, model.emissions or no_emissions(), model.analyzer, model.sharpness)
        self.vocabulary = Vocabulary(self.tagset, proposer, transitions, self.scorer, model.lemmas)
        self.decoder = Decoder(transitions, BEAM)
        self.election = Election(model.voters, self.tagset) if model.voters else None
        self.trellis = Trellis()
        self.inside_sentence = False
        self.long_forms: dict[int, str] = {}
        self.longest: int = MAX_WORD_LENGTH

    def begin(self) -> None:
        if self.vocabulary.is_full():
            self.vocabulary.clear()
        if self.long_forms:
            self.long_forms = {}
        self.trellis.clear()
        self.inside_sentence = False

    def find(self, text: str, start: int, end: int) -> int:
        """The vocabulary's number for the next word. Of an overlong one it keeps no more than the shape."""
        if end - start > self.longest:
            form = self.long_forms[self.trellis.size] = text[start:end]
            end = start + self.longest if default_shape(form) else start
        word = self.vocabulary.find(text, start, end, self.inside_sentence)
        self.inside_sentence = self.vocabulary.continues[word] != 0
        return word

    def add(self, text: str, start: int, end: int) -> None:
        self.vocabulary.add_token(self.trellis, self.find(text, start, end))

    def decode(self, weigh: bool) -> None:
        """With `weigh`, also gives every candidate its posterior."""
        self.scorer.score(self.trellis, self.context_weight)
        if weigh:
            self.decoder.weigh(self.trellis)
        else:
            self.decoder.choose(self.trellis)
        if self.election is not None:
            words = [self.trellis.words[token] for token in range(self.trellis.size)]
            self.election.decide(self.trellis, [self.vocabulary.form(word) for word in words])

    def tag(self, token: int) -> int:
        return self.trellis.tags[self.trellis.chosen[token]]

    def is_guessed(self, token: int) -> bool:
        return self.vocabulary.guessed[self.trellis.words[token]] != 0

    def lemma(self, token: int, tag: int) -> str:
        if self.long_forms and token in self.long_forms:
            return self.long_forms[token]
        return self.vocabulary.lemma(self.trellis.words[token], tag)

    def write_lemma(self, token: int, tag: int, output: Output) -> None:
        if self.long_forms and token in self.long_forms:
            output.add_text(self.long_forms[token], 0, len(self.long_forms[token]))
        else:
            self.vocabulary.write_lemma(self.trellis.words[token], tag, output)

    def probability(self, token: int, candidate: int) -> float:
        """The posterior, calibrated: flattened by the temperature, and scaled by the candidates' coverage."""
        total = 1e-300
        for rival in range(self.trellis.starts[token], self.trellis.starts[token + 1]):
            total += self.flattened(rival)
        return self.coverage * self.flattened(candidate) / total

    def confidence(self, token: int) -> float:
        """The probability that the chosen core tag is right, whatever its other features."""
        trellis, chosen = self.trellis, self.trellis.chosen[token]
        agreeing, total = 0.0, 1e-300
        for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
            weight = self.flattened(candidate)
            total += weight
            if candidate == chosen or (weight > 0 and self.same_core(candidate, chosen)):
                agreeing += weight
        return self.coverage * agreeing / total

    def same_core(self, candidate: int, other: int) -> bool:
        return self.cores[self.trellis.tags[candidate]] == self.cores[self.trellis.tags[other]]

    def flattened(self, candidate: int) -> float:
        posterior = self.trellis.posteriors[candidate]
        return math.pow(posterior, 1 / self.temperature) if posterior > 0 else 0.0
