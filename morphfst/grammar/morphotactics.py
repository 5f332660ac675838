"""Slots as a graph, and the tags that its paths stand for.

As in lexc, a slot is a state and a morpheme an arc. Turkish `evlerdeydi` is a path of three morphemes from
the root of the paradigm ev: the plural, the locative, and the past copula, which starts a word of its own.
Following it puts two tags together, checks each morpheme's conditions, and multiplies their shares.

The tables are read into this graph, and a compiled grammar carries it, so nothing here reads a table.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from morphfst.grammar.affixes import Affix
from morphfst.grammar.notation import NONE, UNIVERSAL_FEATURES, Features, TagPattern, make_tag
from morphfst.tags import Tag

END = -1  # in place of a slot or a morpheme: the word stops
STEM = -2  # in place of a slot: the prefixes are over
AS_WRITTEN = "~"  # for `in_lemma`

Pairs = tuple[tuple[str, str], ...]  # features, in a form that can be hashed and stored
Allowed = tuple[tuple[str, tuple[str, ...]], ...]  # a TagPattern, likewise


def allowed_by(pattern: TagPattern) -> Allowed:
    """A pattern as tuples, which can be hashed and stored."""
    return tuple((name, tuple(sorted(values))) for name, values in pattern.allowed.items())


def pattern_of(allowed: Allowed) -> TagPattern:
    """The reverse of `allowed_by`."""
    return TagPattern({name: frozenset(values) for name, values in allowed})


def matches(allowed: Allowed, tag: Tag) -> bool:
    """Whether a tag fits a stored pattern."""
    return pattern_of(allowed).matches(tag)


class Condition(NamedTuple):
    """Holds if the tag so far matches one of the patterns; or none of them, if it is not `wanted`."""

    patterns: tuple[Allowed, ...]
    wanted: bool

    def holds(self, tag: Tag) -> bool:
        return any(matches(pattern, tag) for pattern in self.patterns) == self.wanted


class Morpheme(NamedTuple):
    slot: str  # its name; blank for the paradigm's own column
    affix: Affix
    features: Pairs
    weight: float
    target: int  # the slot that follows
    gloss: str = ""
    conditions: tuple[Condition, ...] = ()
    is_prefix: bool = False  # of a slot that `before` names
    word: str = ""  # the lemma of the syntactic word that it starts
    in_lemma: str = ""  # what it adds to the lemma
    new_lemma: str | None = None  # the ending of the lemma that it derives
    tag: Pairs = ()  # with which a word or a derived lemma starts

    @property
    def is_plain(self) -> bool:
        """Whether letters and features are all that it adds, whatever stands before it."""
        return not (self.conditions or self.is_prefix or self.in_lemma or self.tag)

    @property
    def lemma_change(self) -> str:
        """The same for morphemes that change the lemma alike; blank for one that leaves it."""
        added = "".join(self.affix) if self.in_lemma == AS_WRITTEN else self.in_lemma
        return added if self.new_lemma is None else f">{self.new_lemma} {added}"


class Slot(NamedTuple):
    """Either morphemes, or a choice among other slots."""

    morphemes: tuple[int, ...] = ()
    choices: tuple[tuple[int, float], ...] = ()


class Base(NamedTuple):
    """What a stem brings to its affixes: its paradigm's slots and tag, and what its entry says."""

    start: int  # the first slot of prefixes, or STEM
    root: int  # the first slot after the stem
    shared: Pairs
    demanded: Pairs = ()  # affixes that say otherwise are ruled out
    removed: Pairs = ()
    replaced: tuple[Allowed, ...] = ()  # the tags that its exceptions stand in for

    def tag(self, own: Features, unprinted: frozenset[str] = frozenset()) -> Tag | None:
        """The tag with the features of some affixes; None if the stem does not take those."""
        for name, value in self.demanded:
            if own.get(name, NONE).strip("()") not in (NONE, value):
                return None
        features = {**dict(self.shared), **own, **dict(self.removed)}
        for name in unprinted:
            if features.get(name, "").startswith("("):
                del features[name]
        tag = make_tag(features)
        return None if any(matches(pattern, tag) for pattern in self.replaced) else tag


class SyntacticWord(NamedTuple):
    """A syntactic word. The lemma of a path's first word is blank, since that is the stem's."""

    lemma: str
    tag: Tag


class Path(NamedTuple):
    """The way through the slots so far."""

    base: Base  # of the present word
    slot: int
    share: float = 1.0
    morphemes: tuple[int, ...] = ()
    own: Features = {}  # what the affixes of the present word say
    lemma: str = ""
    is_word: bool = True  # false while a word after the first has no letters
    words: tuple[SyntacticWord, ...] = ()  # before the present one


class Morphotactics:
    def __init__(self, slots: Sequence[Slot], morphemes: Sequence[Morpheme]) -> None:
        self.slots = slots
        self.morphemes = morphemes
        # A hidden feature of the grammar's own that conditions look at only steers affixes.
        self.steering = tested_by(morphemes).difference(UNIVERSAL_FEATURES)
        self._tested_next = cache(self._tested_next_of)
        self._options: dict[object, Mapping[int, float]] = {}

    @classmethod
    def of(cls, stored: Any) -> "Morphotactics":
        """From `[slots, morphemes]`, as JSON gives them back."""
        slots, morphemes = frozen(stored)
        return cls(
            [Slot(*slot) for slot in slots],
            [
                m._replace(affix=Affix(*m.affix), conditions=tuple(Condition(*c) for c in m.conditions))
                for m in map(Morpheme._make, morphemes)
            ],
        )

    def options(self, path: Path) -> Mapping[int, float]:
        """The morphemes that may come next, or END, each with its share."""
        base, values = path.base, tuple[str, ...]()
        if tested := self._tested_next(path.slot, base.root):
            known = path.own
            if base.shared or base.demanded or base.removed:
                known = {**dict(base.shared), **dict(base.demanded), **dict(base.removed), **known}
            values = tuple([known.get(name, NONE) for name in tested])
        key = path.slot, base.root, values
        if key not in self._options:
            names = zip(self._tested_next(path.slot, base.root), values, strict=True)
            tag = make_tag({"POS": "X"} | {name: value for name, value in names if value != NONE})
            self._options[key] = self._permitted(path.slot, base.root, tag)
        return self._options[key]

    def _tested_next_of(self, slot: int, root: int) -> tuple[str, ...]:
        """The features that the conditions of the very next morphemes look at."""
        if slot < 0:
            return self._tested_next(root, root) if slot == STEM else ()
        morphemes, choices = self.slots[slot]
        later = (name for choice, _ in choices for name in self._tested_next(choice, root))
        return tuple({*later, *tested_by(self.morphemes[number] for number in morphemes)})

    def _permitted(self, slot: int, root: int, tag: Tag) -> dict[int, float]:
        if slot == END:
            return {END: 1.0}
        if slot == STEM:
            return self._permitted(root, root, tag)
        morphemes, choices = self.slots[slot]
        weights = {
            number: self.morphemes[number].weight * morphemes.count(number)
            for number in morphemes
            if all(condition.holds(tag) for condition in self.morphemes[number].conditions)
        }
        for choice, weight in choices:
            for number, share in self._permitted(choice, root, tag).items():
                weights[number] = weights.get(number, 0.0) + weight * share
        total = sum(weights.values())
        return {number: weights[number] / total for number in sorted(weights, key=END.__ne__)}

    def advance(self, path: Path, number: int) -> Path | None:
        """The path with one more morpheme; None if that may not come next."""
        share = self.options(path).get(number)
        if share is None:
            return None
        words = self.words(path) if self.morphemes[number].word else path.words
        return None if words is None else self.extended(path, number, share, words)

    def extended(
        self, path: Path, number: int, share: float = 1.0, words: tuple[SyntacticWord, ...] = ()
    ) -> Path:
        """With a morpheme that is known to fit, and the `words` that are then over."""
        morpheme = self.morphemes[number]
        base, _, so_far, morphemes, own, lemma, is_word, _ = path
        if morpheme.word:
            lemma, is_word = morpheme.word, False
        if morpheme.tag:
            base, own = Base(STEM, END, morpheme.tag), {}
        if morpheme.features:
            own = {**own, **dict(morpheme.features)}
        is_word = is_word or morpheme.affix.has_letters
        return Path(base, morpheme.target, so_far * share, (*morphemes, number), own, lemma, is_word, words)

    def first_tag(self, base: Base, morphemes: Sequence[int]) -> Tag | None:
        """Of the first word that these morphemes make; None if they make none of this stem."""
        path: Path | None = Path(base, base.start)
        for number in morphemes:
            path = path and self.advance(path, number)
        words = self.words(path) if path and self.finish(path) else None
        return words[0].tag if words else None

    def finish(self, path: Path) -> Path | None:
        """The path with its last share; None if the word may not stop here."""
        share = self.options(path).get(END)
        return None if share is None else path._replace(slot=END, share=path.share * share)

    def words(self, path: Path) -> tuple[SyntacticWord, ...] | None:
        """The words so far; None if the stem does not take these affixes. One with no letters is left out."""
        if not path.is_word:
            return path.words
        tag = path.base.tag(path.own, self.steering)
        return tag and (*path.words, SyntacticWord(path.lemma, tag))

    def every_path(self, path: Path) -> Iterator[Path]:
        """The ways on from a path that take no morpheme twice, in the order of the tables."""
        for number in self.options(path):
            if number == END:
                yield self.finish(path) or path
            elif number not in path.morphemes and (longer := self.advance(path, number)):
                yield from self.every_path(longer)

    def successors(self, slot: int) -> list[int]:
        morphemes, choices = self.slots[slot] if slot >= 0 else Slot()
        return [*(self.morphemes[number].target for number in morphemes), *(choice for choice, _ in choices)]

    def reachable(self, *starts: int, within_word: bool = False) -> list[int]:
        """The morphemes that can come at or after these slots, whatever their conditions."""
        slots, found = list(dict.fromkeys(starts)), dict[int, None]()
        seen = set(slots)
        for slot in slots:
            morphemes, choices = self.slots[slot] if slot >= 0 else Slot()
            taken = [number for number in morphemes if not (within_word and self.morphemes[number].word)]
            found |= dict.fromkeys(taken)
            for target in [*(self.morphemes[number].target for number in taken), *dict(choices)]:
                if target not in seen:
                    seen.add(target)
                    slots.append(target)
        return list(found)


def tested_by(morphemes: Iterable[Morpheme]) -> frozenset[str]:
    """The features that their conditions look at."""
    patterns = (pattern for m in morphemes for condition in m.conditions for pattern in condition.patterns)
    return frozenset(name for pattern in patterns for name, _ in pattern)


def joined_affix(morphemes: Sequence[Morpheme]) -> Affix:
    """The affixes of a path as one."""
    affix = Affix()
    for morpheme in [
        *(m for m in morphemes if not m.is_prefix),
        *(m for m in morphemes[::-1] if m.is_prefix),
    ]:
        affix = affix.inside(morpheme.affix) if any(affix) else morpheme.affix
    return affix


def frozen(stored: Any) -> Any:
    """With tuples for the lists that JSON made of them."""
    return tuple(map(frozen, stored)) if isinstance(stored, list) else stored
