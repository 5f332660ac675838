"""Universal Dependencies tags: a part of speech with features."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

OPEN_CLASSES = ("ADJ", "ADV", "INTJ", "NOUN", "PROPN", "VERB")
CLOSED_CLASSES = ("ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ")
PARTS_OF_SPEECH = (*OPEN_CLASSES, *CLOSED_CLASSES, "PUNCT", "SYM", "X")

# With the part of speech, these make the "core" tag that accuracy and ambiguity are measured on.
CORE_FEATURES = ("Case", "Number", "Gender", "Person", "Tense", "Mood", "VerbForm", "Degree")


class Tag(NamedTuple):
    """`feats` is CoNLL-U's FEATS column. `hidden`, in the same form, guides taggers and is not printed."""

    upos: str
    feats: str = "_"
    hidden: str = "_"

    @classmethod
    def of(cls, upos: str, features: Mapping[str, str], hidden: Mapping[str, str] | None = None) -> "Tag":
        """From the values by feature, in any order."""
        return cls(upos, join_features(features), join_features(hidden or {}))

    @property
    def features(self) -> Mapping[str, str]:
        """The printed features."""
        return split_features(self.feats)

    @property
    def attributes(self) -> dict[str, str]:
        """Everything a tagger may use: `POS`, and the printed and hidden features."""
        return {"POS": self.upos, **split_features(self.hidden), **split_features(self.feats)}

    @property
    def printed(self) -> "Tag":
        """Without the hidden features."""
        return Tag(self.upos, self.feats)

    @property
    def core(self) -> tuple[str | None, ...]:
        """The part of speech and the value, or None, of each of the CORE_FEATURES."""
        return (self.upos, *map(self.features.get, CORE_FEATURES))

    @property
    def is_standard(self) -> bool:
        """Whether it marks neither a style nor a misspelling."""
        return not (self.get("Style") or self.get("Typo"))

    def get(self, feature: str) -> str | None:
        """The value of a feature, printed or hidden."""
        return split_features(self.feats).get(feature) or split_features(self.hidden).get(feature)

    def __str__(self) -> str:
        return self.upos if self.feats == "_" else f"{self.upos} {self.feats}"


@lru_cache(maxsize=1 << 15)
def split_features(feats: str) -> Mapping[str, str]:
    """The values by feature, from `Case=Ins|Number=Sing`."""
    return dict(pair.split("=", 1) for pair in feats.split("|") if "=" in pair)


def join_features(features: Mapping[str, str]) -> str:
    """UD orders features by name, ignoring case."""
    return "|".join(sorted((f"{name}={value}" for name, value in features.items()), key=str.lower)) or "_"
