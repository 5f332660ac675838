# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Tagging: `add` some sentences to the `passage`, `decode` one, then ask about each of its tokens."""

import math
from typing import Any

from morphfst.context.cohorts import Cohorts
from morphfst.context.matcher import Matcher
from morphfst.context.rules import RuleSet, rules_of
from morphfst.text.output import Output
from taggers.decoding.decoder import BEAM, Decoder
from taggers.decoding.parts import Scorer, Transitions
from taggers.decoding.passage import Passage
from taggers.decoding.proposer import Proposer
from taggers.decoding.subtaggers import Election
from taggers.decoding.tagset import Tagset
from taggers.decoding.trellis import Trellis
from taggers.decoding.vocabulary import Vocabulary

TIE = 1e-4  # scores that are closer differ only by rounding

ENCODER_TEMPERATURE = 1.5  # a kept encoder repeats much that it has taught, which would count twice


class Session:
    """A model's caches and scratch space, for one thread. What the caches hold never changes an answer.

    Without `rules`, the grammar's context rules are left out.
    """

    def __init__(self, model: Any, rules: bool = True) -> None:
        self.scorer: Scorer = model.context.scorer() if model.context else Scorer()
        self.context_weight: float = model.context_weight
        self.temperature: float = model.temperature * (ENCODER_TEMPERATURE if model.encoder else 1.0)
        self.coverage: float = model.coverage
        self.tagset = Tagset(model.tags if model.context else (), self.scorer)
        self.tags, self.cores = self.tagset.tags, self.tagset.cores
        self.rules: RuleSet | None = None
        self.matcher: Matcher | None = None
        cohorts = None
        if rules and model.analyzer is not None and (written := rules_of(model.analyzer)):
            self.rules = RuleSet(written, model.analyzer.spelling)
            cohorts = Cohorts(self.rules, self.tags)
            self.matcher = Matcher(self.rules, cohorts)
        transitions = model.transitions or Transitions({})
        proposer = Proposer(model, self.tagset, cohorts is not None)
        self.vocabulary = Vocabulary(self.tagset, proposer, transitions, self.scorer, cohorts)
        has_syntactic_words = getattr(model.analyzer, "has_syntactic_words", False)
        self.passage = Passage(self.vocabulary, has_syntactic_words, is_even=not model.sharpness)
        self.decoder = Decoder(transitions, BEAM)
        self.election = Election(model.voters, self.tagset) if model.voters else None
        encoder = getattr(model, "encoder", None)
        self.encoder: Any = encoder and encoder.scorer(self.tags)
        self.trellis = Trellis()
        self.first = 0  # the place in the passage of the trellis's first token

    def decode(self, sentence: int, weigh: bool) -> None:
        """With `weigh`, also gives every candidate its posterior."""
        self.lay_out(sentence)
        self.search(weigh)

    def lay_out(self, sentence: int) -> None:
        """Fills the trellis with a sentence's candidates, as the context rules weigh them."""
        passage, matcher = self.passage, self.matcher
        self.first, end = passage.sentences[sentence], passage.sentences[sentence + 1]
        self.vocabulary.fetch(passage.words, self.first, end)
        if matcher is not None:
            matcher.begin()
            for place in range(self.first, end):
                matcher.add(passage.words[place] + 1, passage.joined[place] != 0)
            matcher.apply()
        self.trellis.clear()
        for token in range(end - self.first):
            self.vocabulary.add_token(self.trellis, passage.words[self.first + token])
            if matcher is not None and matcher.is_changed(token):
                self.add_gains(matcher, token)

    def add_gains(self, matcher: Matcher, token: int) -> None:
        """A reading of the reserve comes in if it gains more than the word's first does.

        It takes the place of a candidate with its tag, and so another lemma, only if it now scores higher.
        """
        trellis, vocabulary = self.trellis, self.vocabulary
        word, first = trellis.words[token], trellis.starts[token]
        start, count = vocabulary.starts[word], vocabulary.counts[word]
        for place in range(count):
            trellis.scores[first + place] += matcher.gain(token, place)
        for reading in range(start + count, vocabulary.starts[word + 1]):
            gain, tag = matcher.gain(token, reading - start), vocabulary.tags[reading]
            candidate, end = first, trellis.starts[token + 1]
            while candidate < end and trellis.tags[candidate] != tag:
                candidate += 1
            if candidate == end and gain > matcher.gain(token, 0):
                trellis.add_candidates(1)
                trellis.tags[candidate], trellis.states[candidate] = tag, vocabulary.state(word, tag)
            elif candidate == end or vocabulary.scores[reading] + gain <= trellis.scores[candidate] + TIE:
                continue
            trellis.readings[candidate], trellis.scores[candidate] = (
                reading,
                vocabulary.scores[reading] + gain,
            )

    def search(self, weigh: bool) -> None:
        """Adds the context model's scores to the trellis, and finds the best path through it."""
        self.scorer.score(self.trellis, self.context_weight)
        if self.encoder is not None:
            if self.passage.is_new:
                self.encoder.read(self.passage.forms())
                self.passage.is_new = False
            self.encoder.score(self.trellis, self.first)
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
        return self.vocabulary.is_guessed(self.trellis.words[token])

    def lemma(self, token: int, candidate: int) -> str:
        trellis, long_forms = self.trellis, self.passage.long_forms
        if long_forms and self.first + token in long_forms:
            return long_forms[self.first + token]
        return self.vocabulary.lemma(
            trellis.words[token], trellis.readings[candidate], trellis.tags[candidate]
        )

    def write_lemma(self, token: int, output: Output) -> None:
        """Of the chosen candidate."""
        trellis, chosen = self.trellis, self.trellis.chosen[token]
        if self.passage.long_forms:
            lemma = self.lemma(token, chosen)
            output.add_text(lemma, 0, len(lemma))
        else:
            self.vocabulary.write_lemma(
                trellis.words[token], trellis.readings[chosen], trellis.tags[chosen], output
            )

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
