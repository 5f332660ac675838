"""What tags share. A model learns about traits, so it can score a tag that it never saw."""

from collections.abc import Sequence
from typing import NamedTuple

from morphfst.tags import CORE_FEATURES, Tag

# The roles that a word can play for its neighbours, as bits.
ANY_WORD, PHRASE_END, VERB, ADPOSITION, NOMINAL, SUBJECT, OBJECT, CLAUSE_EDGE = (1 << bit for bit in range(8))
ROLE_COUNT = 8

MODIFIERS = ("ADJ", "ADV", "DET", "NUM", "PART")
ROLES = {
    "ADP": ADPOSITION,
    **dict.fromkeys(("VERB", "AUX"), VERB),
    **dict.fromkeys(("NOUN", "PROPN", "PRON"), NOMINAL),
    **dict.fromkeys(("PUNCT", "SCONJ", "CCONJ"), CLAUSE_EDGE),
}


class Traits(NamedTuple):
    """What one model sees of tags. The defaults are those of models that do not say."""

    agreeing: Sequence[str] = ("Case", "Number", "Gender", "Person")
    subject_case: str = "Nom"
    object_case: str = "Acc"

    def roles(self, tag: Tag) -> int:
        role = ROLES.get(tag.upos, 0)
        if role == NOMINAL:
            role |= {self.subject_case: SUBJECT, self.object_case: OBJECT}.get(tag.get("Case") or "", 0)
        return role | ANY_WORD | (0 if tag.upos in MODIFIERS else PHRASE_END)

    def values(self, tag: Tag) -> list[str]:
        """The part of speech, and the core and agreeing features, printed or hidden: `Case=Gen`."""
        attributes, names = tag.attributes, dict.fromkeys(["POS", *CORE_FEATURES, *self.agreeing])
        return [f"{name}={attributes[name]}" for name in names if name in attributes]

    def agreement(self, tag: Tag) -> str:
        """The values in which words agree with one another, as one trait."""
        attributes = tag.attributes
        return "agrees " + " ".join([attributes.get(name, "-") for name in self.agreeing])

    def syntactic(self, tag: Tag) -> Tag:
        """The part of a tag that its context can tell."""
        names = (*self.agreeing, "VerbForm", "Tense", "Mood")
        return Tag.of(tag.upos, {name: value for name in names if (value := tag.get(name))})

    def shared(self, tag: Tag) -> list[str]:
        """Its syntactic part, its agreeing values, and each attribute alone and with the part of speech."""
        values = [f"{name}={value}" for name, value in tag.attributes.items()]
        pairs = [f"{tag.upos} {value}" for value in values[1:]]
        return [f"like {self.syntactic(tag)}", self.agreement(tag), *values, *pairs]

    def of(self, tag: Tag) -> list[str]:
        """All of a tag's traits."""
        return [whole(tag), *self.shared(tag)]


USUAL = Traits()


def whole(tag: Tag) -> str:
    """The trait that only this tag has."""
    return " ".join(tag)


class NearestTag:
    """Numbers any tag as the known one that is most like it, with its part of speech if possible."""

    def __init__(self, known: list[list[str]]) -> None:
        self.numbers = {Tag(*map(str, fields)): number for number, fields in enumerate(known)}
        if not known:
            raise ValueError("there are no tags")

    def number(self, tag: Tag) -> int:
        if tag in self.numbers:
            return self.numbers[tag]
        values = tag.attributes.items()
        rivals = [known for known in self.numbers if known.upos == tag.upos] or self.numbers
        return self.numbers[min(rivals, key=lambda known: len(known.attributes.items() ^ values))]
