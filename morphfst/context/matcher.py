# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Applying the rules to one sentence: `begin`, `add` each word's cohort, `apply`, then ask for the gains.

In `Yo no sabía`, the context `"yo" ADV* _` is walked leftward from `sabía`. `no` is an adverb 98 times in
100 and `yo` is `"yo"`, so it holds with a strength of 0.98, and the first person gains 0.98 of the rule's
weight, as a logarithm.
"""

from typing import NamedTuple

from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.context.agreement import Agreements
from morphfst.context.cohorts import Cohorts
from morphfst.context.rules import LEAST_STRENGTH, REPEATS, Effect, RuleSet, Sides, Step
from morphfst.context.screen import Screen

ONCE, REPEATED, JOINT = REPEATS[""], REPEATS["*"], REPEATS["+"]
REACH = 20  # how many words a context sees on either side
ONE = 1  # of 64 bits, in C
BIT_PRIME = 67  # each of 64 bits leaves another remainder, which finds its context without a search
WINDOW_BITS = 4  # shares are remembered for 16 words at a time


class Firing(NamedTuple):
    rule: int
    token: int
    gains: list[float]  # of the token's readings


class Matcher:
    """Set `firings` to a list to have them recorded, and `muted` to a rule's number to leave it out."""

    def __init__(self, rules: RuleSet, cohorts: Cohorts) -> None:
        self.effects: list[Effect] = rules.effects
        numbers = {effect: number for number, effect in enumerate(rules.effects)}
        self.owners: Ints = zeros("i", rules.width * BIT_PRIME)  # the effect of each context
        self.wanted: Ints = zeros("Q", rules.width)  # the bits of the contexts, without the exceptions
        for effect, sides in rules.contexts:
            self.own(sides.bit, numbers[effect])
        self.screen = Screen(rules, cohorts)
        self.cohorts, self.table = cohorts, cohorts.table
        most_steps = max([effect.agrees for effect in rules.effects], default=0)
        self.agreements = Agreements(cohorts, (REACH + 1) * most_steps)
        self.firings: list[Firing] | None = None
        self.muted = -1
        self.size = self.used = self.touched = 0
        self.words: Ints = zeros("i", 64)
        self.joined: Ints = zeros("i", 64)
        self.starts: Ints = zeros("i", 64)  # of each token's gains, or -1
        self.gains: Floats = zeros("d", 256)
        self.strengths: Floats = zeros("d", 256)  # of one rule, for each reading of one token
        self.matched: Ints = zeros("i", 256)  # the places of the readings that a rule was matched for
        self.passed = 2  # more than the words of the earlier sentences, so that each has a number of its own
        self.asked: Ints = zeros("q", len(rules.descriptions) + 1 << WINDOW_BITS)
        self.answers: Floats = zeros("d", len(self.asked))
        self.reached: Floats = zeros("d", REACH + 2)

    def own(self, bit: int, effect: int) -> None:
        self.owners[bit // 64 * BIT_PRIME + (ONE << bit % 64) % BIT_PRIME] = effect
        self.wanted[bit // 64] |= ONE << bit % 64

    def begin(self) -> None:
        """Starts a sentence."""
        self.passed += self.size + 1
        self.size = 0

    def add(self, cohort: int, joined: bool) -> None:
        """`joined` says that the word is in the same token as the one before."""
        if self.size == len(self.words):
            self.words, self.joined = grown(self.words, 2 * self.size), grown(self.joined, 2 * self.size)
            self.starts = grown(self.starts, 2 * self.size)
        if self.count(cohort) > len(self.strengths):
            self.strengths, self.matched = (
                zeros("d", 2 * self.count(cohort)),
                zeros("i", 2 * self.count(cohort)),
            )
        self.words[self.size], self.joined[self.size] = cohort, joined
        self.size += 1

    def apply(self) -> None:
        """An effect is tried once, with all of its contexts that pass the screen."""
        screen, self.used = self.screen, 0
        screen.run(self.words, self.size)
        self.fetch()
        for token in range(self.size):
            self.starts[token] = tried = -1
            for part in range(screen.width):
                contexts = screen.roles[token * screen.row + part] & self.wanted[part]
                while contexts:
                    rest = contexts & (contexts - 1)
                    owner, contexts = self.owners[part * BIT_PRIME + (contexts ^ rest) % BIT_PRIME], rest
                    if owner != tried:
                        self.try_effect(self.effects[owner], token)
                    tried = owner

    def fetch(self) -> None:
        """Brings the readings into the processor's cache. It waits for many at once only in such a loop."""
        cohorts, touched = self.cohorts, 0
        for token in range(self.size):
            first = cohorts.starts[self.words[token]]
            touched += cohorts.kinds[first] + (cohorts.shares[first] > 0)
        self.touched = touched

    def is_changed(self, token: int) -> bool:
        """Whether any rule applied to it."""
        return self.starts[token] >= 0

    def gain(self, token: int, place: int) -> float:
        """What the rules add to the log weight of one of the token's readings."""
        return self.gains[self.starts[token] + place] if self.starts[token] >= 0 else 0.0

    def try_effect(self, effect: Effect, token: int) -> None:
        word = self.words[token]
        first, count = self.cohorts.starts[word], self.count(word)
        own, step = 1.0, effect.word
        while step is not None:
            own, step = own * self.share(step, token, 0), step.following
        if own < LEAST_STRENGTH or effect.rule == self.muted:
            return
        if effect.agrees:
            self.match_each(effect, token, own)
        elif strength := self.strength(effect, token, 0, own):
            for place in range(count):
                self.strengths[place] = strength * self.fits(first + place, effect.target)
        else:
            return
        differ = False
        for place in range(count):
            differ |= self.strengths[place] != self.strengths[0]
        if differ:
            self.fire(effect, token, count)

    def match_each(self, effect: Effect, token: int, own: float) -> None:
        """Fills in `strengths` for an effect that asks for agreement."""
        word, matched = self.words[token], 0
        self.agreements.open(word)
        for place in range(self.count(word)):
            if not self.fits(self.cohorts.starts[word] + place, effect.target):
                self.strengths[place] = 0.0
            elif (alike := self.agreements.first_alike(place, self.matched, matched)) >= 0:
                self.strengths[place] = self.strengths[alike]
            else:
                self.strengths[place], self.matched[matched] = self.strength(effect, token, place, own), place
                matched += 1

    def fire(self, effect: Effect, token: int, count: int) -> None:
        if self.starts[token] < 0:
            if self.used + count > len(self.gains):
                self.gains = grown(self.gains, 2 * (self.used + count))
            self.starts[token] = self.used
            for place in range(count):
                self.gains[self.used + place] = 0.0
            self.used += count
        for place in range(count):
            self.gains[self.starts[token] + place] += effect.gain * self.strengths[place]
        if self.firings is not None:
            gains = [effect.gain * self.strengths[place] for place in range(count)]
            self.firings.append(Firing(effect.rule, token, gains))

    def strength(self, effect: Effect, token: int, reading: int, own: float) -> float:
        """The `reading`, a place in the token's cohort, matters only to agreement."""
        strength = own * self.best_context(effect.contexts, token, reading)
        if strength >= LEAST_STRENGTH:
            strength *= 1.0 - self.best_context(effect.unless, token, reading)
        return strength if strength >= LEAST_STRENGTH else 0.0

    def best_context(self, sides: Sides | None, token: int, reading: int) -> float:
        best = 0.0
        while sides is not None:
            may_hold = self.screen.allows(token, sides.bit)
            left = self.walk(sides.left, token, -1, reading) if may_hold else 0.0
            if left > best:
                best = max(best, left * self.walk(sides.right, token, 1, reading))
            sides = sides.following
        return best if best >= LEAST_STRENGTH else 0.0

    def walk(self, step: Step | None, token: int, direction: int, reading: int) -> float:
        """The strength of the best match. `reached[n]` is that of the steps so far over n words."""
        far, strength = 0, 1.0
        while step is not None and step.repeat == ONCE:  # so far there is only one way to match
            far += 1
            strength *= self.share(step, token + direction * far, reading)
            if strength < LEAST_STRENGTH or far > REACH:
                return 0.0
            self.reached[far - 1], step = 0.0, step.following
        if step is None:
            return strength
        self.reached[far] = strength
        while step is not None and far >= 0:
            far = self.take(step, token, direction, reading, far)
            step = step.following
        best = 0.0
        for distance in range(far + 1):
            best = max(best, self.reached[distance])
        return best

    def take(self, step: Step, token: int, direction: int, reading: int, far: int) -> int:
        """Moves `reached` on by a step. Returns the farthest distance that is still reached, or -1."""
        self.reached[far + 1] = 0.0
        if step.repeat == JOINT:
            for distance in range(far + 1):
                later = token + direction * distance + (direction > 0)
                if not (0 < later < self.size and self.joined[later]):
                    self.reached[distance] = 0.0
        elif step.repeat == REPEATED:
            distance = 0
            while distance <= far:
                if (
                    self.advance(step, token + direction * (distance + 1), reading, distance)
                    and distance == far
                ):
                    far += 1
                    self.reached[far + 1] = 0.0
                distance += 1
        else:
            for distance in range(far, -1, -1):
                self.advance(step, token + direction * (distance + 1), reading, distance)
                if step.repeat == ONCE:
                    self.reached[distance] = 0.0
            far += 1
        while far >= 0 and self.reached[far] == 0:
            far -= 1
        return far

    def advance(self, step: Step, place: int, reading: int, distance: int) -> bool:
        """Carries the match over the word at `place`, and says whether it could."""
        is_inside = 0 <= place < self.size
        if self.reached[distance] == 0 or distance == REACH or (step.repeat == REPEATED and not is_inside):
            return False
        strength = self.reached[distance] * self.share(step, place, reading)
        if strength < LEAST_STRENGTH:
            return False
        self.reached[distance + 1] = max(self.reached[distance + 1], strength)
        return True

    def share(self, step: Step, token: int, reading: int) -> float:
        """How far a word is what the step describes. Outside the sentence stands its edge."""
        token = token if 0 <= token < self.size else -1
        share = self.plain_share(step.description, token)
        if step.choice is not None and share > 0:
            share = self.agreements.share(step, self.words[token] if token >= 0 else 0, reading)
        share = 1.0 if step.possible and share > 0 else min(share, 1.0)
        return 1.0 - share if step.negated else share

    def plain_share(self, description: int, token: int) -> float:
        """Of the readings that fit, whether or not they agree. Many rules ask the same of the same word."""
        slot = (description << WINDOW_BITS) + (token & (1 << WINDOW_BITS) - 1)
        if self.asked[slot] != self.passed + token:
            word, share = self.words[token] if token >= 0 else 0, 0.0
            for other in range(self.cohorts.starts[word], self.cohorts.starts[word + 1]):
                share += self.cohorts.shares[other] * self.fits(other, description)
            self.asked[slot], self.answers[slot] = self.passed + token, share
        return self.answers[slot]

    def fits(self, reading: int, description: int) -> bool:
        table = self.table
        return (
            table.fits[self.cohorts.kinds[reading] * table.fits_width + (description >> 6)]
            >> (description & 63)
            & 1
            != 0
        )

    def count(self, word: int) -> int:
        return self.cohorts.starts[word + 1] - self.cohorts.starts[word]
