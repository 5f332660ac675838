"""For export: turns the morphemes of a path into the symbols of its tag, with no list of tags.

Lookup puts a tag together in code, and another tool cannot. So a transducer follows the slots, and writes
each feature as soon as no later morpheme can change it: `ev+NOUN+Number=Plur+Case=Loc#i+AUX+Tense=Past`. Its
states remember only the features that are unsettled, or that a condition will look at.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pynini import Fst

from morphfst.analysis.marks import morpheme_mark
from morphfst.compiler.machines import Labels, Step, unfold
from morphfst.grammar.morphotactics import END, STEM, Base, Morpheme, Morphotactics, Pairs, Path
from morphfst.grammar.notation import NONE

FIRST_BASE, FIRST_SYMBOL = 0x1000000, 0x2000000  # past the labels of tags


class _BeforeBase(NamedTuple):
    """Among the prefixes or in the lemma, where it is not yet known whose they are."""

    bases: tuple[int, ...]  # that are still possible
    slot: int | None = None  # None before the first prefix
    own: Pairs = ()


class _AfterBase(NamedTuple):
    base: Base  # with only its restrictions
    slot: int
    features: Pairs
    written: frozenset[str] = frozenset()
    unwritten_word: str = ""  # the lemma of a word that has no letters yet


class TagSpeller:
    """Its machine reads FIRST_BASE + n at the end of the lemma of a stem with `bases[n]`."""

    def __init__(self, graph: Morphotactics, bases: Iterable[Base]) -> None:
        self.graph = graph
        self.bases = {base: number for number, base in enumerate(dict.fromkeys(bases))}
        self.symbols: dict[str, int] = {}
        self._listed = list(self.bases)
        self._unsettled, self._tested = cache(self._unsettled_at), cache(self._tested_at)

    def machine(self, copied: Sequence[int]) -> Fst:
        """It leaves the `copied` labels as they are: the letters of lemmas, and whole tags."""

        def steps(place: _BeforeBase | _AfterBase) -> Iterator[Step]:
            if isinstance(place, _AfterBase):
                yield from self._suffix_steps(place)
            else:
                yield from (((label,), (label,), 1, place) for label in copied)
                yield from self._prefix_steps(place)
                yield (), (), 1, None

        return unfold(_BeforeBase(tuple(self.bases.values())), steps).rmepsilon().arcsort("ilabel")

    def _prefix_steps(self, place: _BeforeBase) -> Iterator[Step]:
        taking: dict[int, list[int]] = {}
        shares: dict[int, float] = {}
        for number in place.bases:
            base = self._listed[number]
            slot = base.start if place.slot is None else place.slot
            for option, share in self.graph.options(Path(base, slot, own=dict(place.own))).items():
                if option != END and self.graph.morphemes[option].is_prefix:
                    taking.setdefault(option, []).append(number)
                    shares[option] = max(share, shares.get(option, 0))
            features = {**dict(base.shared), **dict(place.own), **dict(base.removed)}
            after = _AfterBase(base._replace(start=STEM, root=END, shared=()), base.root, _pairs(features))
            yield (FIRST_BASE + number,), (), 1, after
        for option, bases in taking.items():
            morpheme = self.graph.morphemes[option]
            own = dict(place.own + morpheme.features)
            needed = self._unsettled(morpheme.target) | self._tested(morpheme.target) | {"POS"}
            for base in map(self._listed.__getitem__, bases):
                needed |= self._unsettled(base.root) | self._tested(base.root) | _restricted(base)
            done = {name: value for name, value in own.items() if name not in needed and "*" not in needed}
            texts = [f"{text}+" for text in [*_derivation(morpheme), *_printed(done)]]
            after_prefix = _BeforeBase(tuple(bases), morpheme.target, _pairs(own | dict.fromkeys(done, NONE)))
            yield (self._mark(option),), self._labels(texts), shares[option], after_prefix

    def _suffix_steps(self, place: _AfterBase) -> Iterator[Step]:
        for option, share in self.graph.options(
            Path(place.base, place.slot, own=dict(place.features))
        ).items():
            morpheme = None if option == END else self.graph.morphemes[option]
            base, _, features, written, word = place
            texts: list[str] | None = []
            if morpheme is None or morpheme.word:
                texts = self._rest_of_word(place)
            if texts is None:
                continue
            if morpheme is None:
                yield (), self._labels(texts), share, None
                continue
            if morpheme.tag:
                base, features, written, word = Base(STEM, END, ()), morpheme.tag, frozenset(), morpheme.word
            if word and morpheme.affix.has_letters:
                texts, word = [*texts, f"#{word}"], ""
            after = _AfterBase(
                base, morpheme.target, _pairs(dict(features + morpheme.features)), written, word
            )
            settled, after = ([], after) if word else self._settle(after)
            texts += [f"+{text}" for text in [*_derivation(morpheme), *settled]]
            yield (self._mark(option),), self._labels(texts), share, after

    def _settle(self, place: _AfterBase) -> tuple[list[str], _AfterBase]:
        """The features that can be written now, and what is left to remember. The part of speech is first."""
        unsettled = self._unsettled(place.slot) | {"Bound"}
        if unsettled & {"POS", "*"}:
            return [], place
        features = dict(place.features) | dict(place.base.removed)
        done = {name: value for name, value in features.items() if name not in unsettled | place.written}
        needed = self._tested(place.slot) | _restricted(place.base) | unsettled | {"POS"}
        kept = {name: value for name, value in features.items() if name in needed}
        written = place.written.union(done).intersection(kept)
        return _printed(done), place._replace(features=_pairs(kept), written=written)

    def _rest_of_word(self, place: _AfterBase) -> list[str] | None:
        """None if the stem does not take these affixes."""
        if place.unwritten_word:
            return []
        tag = place.base.tag(dict(place.features))
        if tag is None or tag.get("Bound"):
            return None
        features = {
            name: value
            for name, value in {"POS": tag.upos, **tag.features}.items()
            if name not in place.written
        }
        return [f"+{text}" for text in _printed(features)]

    def _unsettled_at(self, slot: int) -> frozenset[str]:
        """The features that later morphemes of the word may set, and `*` if one may replace them all."""
        ahead = [self.graph.morphemes[number] for number in self.graph.reachable(slot, within_word=True)]
        return frozenset([*(name for m in ahead for name, _ in m.features), *("*" for m in ahead if m.tag)])

    def _tested_at(self, slot: int) -> frozenset[str]:
        conditions = (
            c for number in self.graph.reachable(slot) for c in self.graph.morphemes[number].conditions
        )
        return frozenset(
            name for condition in conditions for pattern in condition.patterns for name, _ in pattern
        )

    def _mark(self, number: int) -> int:
        return morpheme_mark(number, self.graph.morphemes[number].affix.has_letters)

    def _labels(self, texts: Iterable[str]) -> Labels:
        return tuple(self.symbols.setdefault(text, FIRST_SYMBOL + len(self.symbols)) for text in texts)


def _restricted(base: Base) -> set[str]:
    """The features by which an entry rules forms out."""
    return {name for pairs in (base.demanded, base.removed, *base.replaced) for name, _ in pairs}


def _derivation(morpheme: Morpheme) -> list[str]:
    """An exported lemma is always the entry's, so an affix that changes it is named after its slot."""
    return [f"Der/{'_'.join(morpheme.slot.split())}"] if morpheme.lemma_change else []


def _printed(features: dict[str, str]) -> list[str]:
    shown = {name: value for name, value in features.items() if value != NONE and not value.startswith("(")}
    return [*filter(None, [shown.pop("POS", "")]), *(f"{name}={shown[name]}" for name in sorted(shown))]


def _pairs(features: dict[str, str]) -> Pairs:
    return tuple(sorted(features.items()))
