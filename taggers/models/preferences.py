"""Feldman and Hana's emissions: even among the analyzer's tags, plus the shares that cognates have."""

import math

from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.spelling import plain
from taggers.decoding.parts import Context, Scorer
from taggers.decoding.trellis import Trellis


def matching_features(tag: Tag) -> str:
    """What cognates must share: the core tag, but for the gender of nouns, which belongs to the word."""
    core = Tag.of(tag.upos, {name: value for name, value in tag.features.items() if name != "Gender"})
    return " ".join(filter(None, (core if tag.upos in ("NOUN", "PROPN") else tag).core))


class Preferences(Context):
    """`shares` divides the tokens of each lower-case word's cognates by their `matching_features`."""

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self.shares: dict[str, dict[str, float]] = contents["shares"]
        if not all(0 <= share <= 1 for row in self.shares.values() for share in row.values()):
            raise ValueError("a share is out of range")

    def scorer(self) -> Scorer:
        return PreferenceScorer(self.shares)


class PreferenceScorer(Scorer):
    """Raises the weight of each of n even candidates from 1/n to 1/n + its share."""

    def __init__(self, shares: dict[str, dict[str, float]]) -> None:
        self.shares = shares
        self.features: list[str] = []
        self.gains: list[dict[int, float]] = []

    def add_tag(self, tag: Tag) -> None:
        self.features.append(matching_features(tag))

    def add_word(self, form: str, tags: list[int], probabilities: list[float]) -> None:
        row = self.shares.get(plain(form).lower(), {})
        shares = {tag: row[self.features[tag]] for tag in tags if self.features[tag] in row}
        self.gains.append({tag: math.log1p(len(tags) * share) for tag, share in shares.items()})

    def forget_words(self) -> None:
        self.gains = []

    def score(self, trellis: Trellis, weight: float) -> None:
        for token in range(trellis.size):
            if gains := self.gains[trellis.words[token]]:
                for candidate in range(trellis.starts[token], trellis.starts[token + 1]):
                    trellis.scores[candidate] += weight * gains.get(trellis.tags[candidate], 0.0)
