"""Subtaggers: transitions over parts of the tag, which vote on each attribute as in Feldman and Hana."""

from collections import Counter
from collections.abc import Sequence

from taggers.decoding.decoder import Decoder
from taggers.decoding.parts import Transitions
from taggers.decoding.tagset import Tagset
from taggers.decoding.trellis import Trellis
from taggers.decoding.vocabulary import States

TIE_BREAK = 1e-6
Attributes = Sequence[str] | None  # that a tagger sees; None for all


class Voter:
    def __init__(self, transitions: Transitions, tagset: Tagset) -> None:
        self.transitions = transitions
        self.attributes: Attributes = transitions.contents.get("attributes")
        self.states = States(transitions, tagset)
        self.decoder = Decoder(transitions)

    def choose(self, trellis: Trellis, forms: list[str]) -> list[int]:
        for token, form in enumerate(forms):
            word_class = self.transitions.word_class(form)
            for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
                trellis.states[candidate] = self.states.find(trellis.tags[candidate], word_class)
        self.decoder.choose(trellis)
        return _chosen(trellis)


class Election:
    """For each attribute, a candidate gains the share of that attribute's voters who agree with it."""

    def __init__(self, voters: Sequence[Transitions], tagset: Tagset) -> None:
        self.tags = tagset.tags
        self.voters = [Voter(transitions, tagset) for transitions in voters]
        self.views: list[Attributes] = [None, *(voter.attributes for voter in self.voters)]

    def decide(self, trellis: Trellis, forms: list[str]) -> None:
        """The choice that the trellis holds votes on every attribute, and wins a tie."""
        ballots = [_chosen(trellis), *(voter.choose(trellis, forms) for voter in self.voters)]
        for token, choices in enumerate(zip(*ballots, strict=True)):
            candidates = range(trellis.starts[token], trellis.starts[token + 1])
            is_unanimous = len(set(choices)) == 1
            trellis.chosen[token] = choices[0] if is_unanimous else self._winner(trellis, candidates, choices)

    def _winner(self, trellis: Trellis, candidates: range, choices: Sequence[int]) -> int:
        attributes = {candidate: self.tags[trellis.tags[candidate]].attributes for candidate in candidates}
        values = dict.fromkeys([choices[0], *candidates], 0.0)
        main = attributes[choices[0]]
        for name in sorted({name for each in attributes.values() for name in each}):
            votes = Counter(
                attributes[choice].get(name)
                for choice, view in zip(choices, self.views, strict=True)
                if view is None or name in view
            )
            for candidate in candidates:
                value = attributes[candidate].get(name)
                values[candidate] += votes[value] / votes.total() + TIE_BREAK * (value == main.get(name))
        return max(values, key=lambda candidate: round(values[candidate], 9))


def _chosen(trellis: Trellis) -> list[int]:
    return [trellis.chosen[token] for token in range(trellis.size)]
