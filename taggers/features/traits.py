"""What tags share. A model learns about traits, so it can score a tag that it never saw."""

from morphfst.tags import CORE_FEATURES, Tag

# The roles that a word can play for its neighbours, as bits.
ANY_WORD, PHRASE_END, VERB, PREPOSITION, NOMINAL, SUBJECT, OBJECT, CLAUSE_EDGE = (
    1 << bit for bit in range(8)
)
ROLE_COUNT = 8

MODIFIERS = ("ADJ", "ADV", "DET", "NUM", "PART")
ROLES = {
    "ADP": PREPOSITION,
    **dict.fromkeys(("VERB", "AUX"), VERB),
    **dict.fromkeys(("NOUN", "PROPN", "PRON"), NOMINAL),
    **dict.fromkeys(("PUNCT", "SCONJ", "CCONJ"), CLAUSE_EDGE),
}
CASE_ROLES: dict[str | None, int] = {"Nom": SUBJECT, "Acc": OBJECT}
AGREEING = ("Case", "Number", "Gender", "Person")
SYNTACTIC = (*AGREEING, "VerbForm", "Tense", "Mood")


def roles(tag: Tag) -> int:
    role = ROLES.get(tag.upos, 0)
    if role == NOMINAL:
        role |= CASE_ROLES.get(tag.get("Case"), 0)
    return role | ANY_WORD | (0 if tag.upos in MODIFIERS else PHRASE_END)


def core_values(tag: Tag) -> list[str]:
    """The part of speech and core features, printed or hidden: `POS=NOUN`, `Case=Gen`."""
    attributes = tag.attributes
    return [f"{name}={attributes[name]}" for name in ("POS", *CORE_FEATURES) if name in attributes]


def agreement(tag: Tag) -> str:
    """The values in which words agree with one another, as one trait."""
    attributes = tag.attributes
    return "agrees " + " ".join([attributes.get(name, "-") for name in AGREEING])


def syntactic(tag: Tag) -> Tag:
    """The part of a tag that its context can tell."""
    return Tag.of(tag.upos, {name: value for name in SYNTACTIC if (value := tag.get(name))})


def whole(tag: Tag) -> str:
    return " ".join(tag)


def traits(tag: Tag) -> list[str]:
    return [whole(tag), *shared_traits(tag)]


def shared_traits(tag: Tag) -> list[str]:
    """Its syntactic part, its agreeing values, and each attribute alone and with the part of speech."""
    values = [f"{name}={value}" for name, value in tag.attributes.items()]
    pairs = [f"{tag.upos} {value}" for value in values[1:]]
    return [f"like {syntactic(tag)}", agreement(tag), *values, *pairs]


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
