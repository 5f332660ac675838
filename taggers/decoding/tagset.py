"""The tags that one session has met, numbered in the order in which they came."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from morphfst.tags import CORE_FEATURES, Tag
from taggers.decoding.parts import Scorer

Key = TypeVar("Key")
Value = TypeVar("Value")

UNRELATED = 1000


def distance(tag: Tag, other: Tag) -> int:
    """How many features only one of two tags has, or has more vaguely: `Gender=Fem,Neut` for `Gender=Fem`.

    They are `UNRELATED` if they contradict each other, differ in what they hide, or one lacks a core feature.
    """
    ours, theirs = tag.features, other.features
    if tag.upos != other.upos or not (ours.keys() ^ theirs.keys()).isdisjoint(CORE_FEATURES):
        return UNRELATED
    differing = {name for name, _ in ours.items() ^ theirs.items()}
    for name in differing & ours.keys() & theirs.keys():
        if set(ours[name].split(",")).isdisjoint(theirs[name].split(",")):
            return UNRELATED
    return len(differing) if tag.hidden == other.hidden else UNRELATED


def is_of_class(tag: Tag, classes: str) -> bool:
    """Whether a tag has all the values of one of these lexeme classes, such as `NOUN Fem|VERB Perf`.

    Models of format 2 write `None` for a value that a noun lacks.
    """
    values = {*tag.attributes.values(), "None"}
    return any(values.issuperset(each.split()) for each in classes.split("|"))


def lexeme_class(tag: Tag) -> str:
    """What all forms of one lemma share."""
    is_noun = tag.upos in ("NOUN", "PROPN")
    return f"{tag.upos} {tag.get('Gender')} {tag.get('Animacy')}" if is_noun else tag.upos


class Tagset:
    def __init__(self, tags: Iterable[Tag], scorer: Scorer) -> None:
        self.tags: list[Tag] = []
        self.numbers: dict[Tag, int] = {}
        self.scorer = scorer
        self.printed: Memo[int, Tag] = Memo(lambda number: self.tags[number].printed)
        self.cores: Memo[int, tuple[str | None, ...]] = Memo(lambda number: self.tags[number].core)
        self.members: Memo[str, Memo[int, bool]] = Memo(self._members)  # of some lexeme classes
        for tag in tags:
            self.number(tag)
        self.own_count = len(self.tags)  # the model's own tags, which "any tag" stands for

    def number(self, tag: Tag) -> int:
        """A new tag gets the next."""
        number = self.numbers.get(tag)
        if number is None:
            number = self.numbers[tag] = len(self.tags)
            self.tags.append(tag)
            self.scorer.add_tag(tag)
        return number

    def _members(self, classes: str) -> "Memo[int, bool]":
        return Memo(lambda number: is_of_class(self.tags[number], classes))


class Memo(dict[Key, Value]):
    """Computes each value when it is first asked for."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self.compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self.compute(key)
        return value
