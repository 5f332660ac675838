"""The likeliest paths through the slots, for generation. A paradigm may have millions, or endlessly many."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice
from typing import Protocol

from morphfst.grammar.morphotactics import END, STEM, Base, Morphotactics, Path, SyntacticWord
from morphfst.grammar.notation import NONE, TagPattern
from morphfst.tags import Tag

ANY_TAG = TagPattern({})
MAX_REPEATS = 2  # of a morpheme in one word, so that a loop ends
SAMPLED = 200  # paths of each paradigm, whose tags a compiled grammar lists
MAX_TRIED = 500_000  # unfinished paths, which takes a few seconds


class Tagged(Protocol):
    @property
    def tag(self) -> Tag: ...


def likeliest_paths(
    graph: Morphotactics,
    base: Base,
    patterns: Sequence[TagPattern] | None,
    most_tried: int = MAX_TRIED,
    barred: Container[int] = (),
) -> Iterator[tuple[Path, tuple[SyntacticWord, ...]]]:
    """The paths that have a word for each pattern, or any words with no `patterns`; the likeliest first.

    They have none of the `barred` morphemes.
    """

    @cache
    def settled(slot: int, word: int) -> list[tuple[str, frozenset[str]]]:
        """What is asked of the word that no morpheme from this slot on could still give it."""
        assert patterns is not None
        starts = (slot, base.root) if slot == STEM or slot in before_stem else (slot,)
        ahead = [graph.morphemes[number] for number in graph.reachable(*starts, within_word=True)]
        if any(morpheme.tag for morpheme in ahead):
            return []
        offered = {pair for morpheme in ahead for pair in morpheme.features}
        return [
            (name, values)
            for name, values in patterns[word].allowed.items()
            if not any(own == name and _fits(value, values) for own, value in offered)
        ]

    def may_fit(path: Path) -> bool:
        if patterns is None:
            return True
        if not all(pattern.matches(word.tag) for pattern, word in zip(patterns, path.words, strict=False)):
            return False
        if len(path.words) >= len(patterns):  # one word too many, unless it stays empty
            return not path.is_word
        known = {**dict(path.base.shared), **path.own, **dict(path.base.removed)}
        return all(
            _fits(known.get(name, NONE), values) for name, values in settled(path.slot, len(path.words))
        )

    before_stem = {base.start, *(graph.morphemes[number].target for number in graph.reachable(base.start))}
    order = count()  # ties go by the tables, and paths are never compared
    waiting: list[tuple[float, int, Path, int]] = []

    def branch(path: Path) -> None:
        for number, share in graph.options(path).items():
            if path.morphemes.count(number) < MAX_REPEATS and number not in barred:
                heappush(waiting, (-path.share * share, next(order), path, number))

    branch(Path(base, base.start))
    for _ in range(most_tried):
        if not waiting:
            return
        _, _, path, number = heappop(waiting)
        if number != END:
            if (longer := graph.advance(path, number)) and may_fit(longer):
                branch(longer)
        elif (words := graph.words(path)) and (patterns is None or words_fit(words, patterns)):
            yield graph.finish(path) or path, words


def sample_tags(graph: Morphotactics, bases: Sequence[Base]) -> list[Tag]:
    """The likeliest tags of these stems, and enough others to show each value of each feature."""
    words = (found for base in bases for _, found in islice(likeliest_paths(graph, base, None), SAMPLED))
    tags = dict.fromkeys(word.tag for found in words for word in found)
    shown = {pair for tag in tags for pair in tag.attributes.items()}
    starts = [Base(STEM, m.target, m.tag + m.features) for m in graph.morphemes if m.word]
    for base in [*bases, *starts]:
        for number in graph.reachable(base.start, base.root, within_word=True):
            for name, value in graph.morphemes[number].features:
                if (name, value) not in shown and value != NONE and not value.startswith("("):
                    pattern = TagPattern({name: frozenset([value])})
                    for _, found in islice(likeliest_paths(graph, base, [pattern], SAMPLED * 10), 1):
                        tags[found[0].tag] = None
                        shown.update(found[0].tag.attributes.items())
    return list(tags)


def words_fit(words: Sequence[Tagged], patterns: Sequence[TagPattern]) -> bool:
    """Whether there is a pattern for each syntactic word, and the word matches it."""
    return len(words) == len(patterns) and all(
        pattern.matches(word.tag) for pattern, word in zip(patterns, words, strict=True)
    )


def _fits(value: str, allowed: frozenset[str]) -> bool:
    value = value.strip("()")
    return value in allowed or not allowed.isdisjoint(value.split(","))
