# cython: infer_types=True, annotation_typing=False
"""Makes a reading of a sequence of morphemes, once for each sequence that lookup or generation meets.

The transducer finds that `evdeydi` is the stem `ev` with four morphemes. Here they become a noun in the
locative, and an auxiliary that begins with the last piece of the word.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice, pairwise
from typing import Any

from morphfst.analysis.marks import morpheme_mark
from morphfst.analysis.readings import Detail, Readings
from morphfst.analysis.stages import Stage, Stages
from morphfst.analysis.weights import mix
from morphfst.arrays import Ints
from morphfst.errors import MorphError
from morphfst.grammar import morphotactics
from morphfst.grammar.affixes import Affix
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.morphotactics import (
    AS_WRITTEN,
    Allowed,
    Base,
    Morpheme,
    Morphotactics,
    allowed_by,
    frozen,
    pattern_of,
)
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.searching import likeliest_paths

END = morphotactics.END
REMEMBERED_SEARCHES = 128

# A word's bounds are its start, each boundary between two pieces, and its end. A span is two places in that
# list. They count from its end wherever a separable prefix may stand before them.
Span = tuple[int, int]
LEAST_SHARE = 1e-30  # of a very long path, which would otherwise be rounded to nothing
ENTRY = None  # in a recipe, the lemma of the entry
Recipe = tuple[str | Span | None, ...]


class PathReader:
    def __init__(self, name: str, readings: Readings, graph: Any, bases: Sequence[Any]) -> None:
        """`graph` and `bases` are as a compiled grammar stores them. Each base comes with its root."""
        self.name, self.readings = name, readings
        self.graph = Morphotactics.of(graph)
        self.stages = Stages(self.graph, readings)
        self.bases: dict[int, Base] = {root: Base(*base) for root, base in frozen(bases)}
        morphemes = self.graph.morphemes
        self.changing = {number: m.lemma_change for number, m in enumerate(morphemes) if m.lemma_change}
        self._marks = [chr(morpheme_mark(number, m.affix.has_letters)) for number, m in enumerate(morphemes)]
        # Morphemes with one outline cut a word and change its lemma alike. An empty, plain one has 0.
        outlines = {_outline(Morpheme("", Affix(), (), 1.0, END)): 0}
        self._outlines: Ints = array(
            "i", [outlines.setdefault(_outline(m), len(outlines)) for m in morphemes]
        )
        self._layouts: dict[int, tuple[tuple[int, ...], Recipe]] = {}
        self._firsts: dict[int, Stage] = {}
        self._found = lru_cache(REMEMBERED_SEARCHES)(self._search)

    def reading(self, root: int, morphemes: tuple[int, ...]) -> int:
        """Or -1, if the morphemes' conditions fail or the entry rules them out."""
        return self.readings.of_path(root, morphemes)

    def new_reading(self, root: int, morphemes: tuple[int, ...]) -> int:
        """For `Readings`, which holds its lock meanwhile, and remembers the answer."""
        try:
            return self._new_reading(root, morphemes)
        except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
            raise MorphError(f"{self.name} is damaged; build it again") from None

    def _new_reading(self, root: int, morphemes: tuple[int, ...]) -> int:
        if root not in self._firsts:
            self._firsts[root] = self.stages.first(self.bases[root])
        stage, share, outline, words = self._firsts[root], 1.0, 0, []
        for place in range(len(morphemes) + 1):
            number = morphemes[place] if place < len(morphemes) else END
            step = self.stages.step(stage, number)
            if step.share == 0:
                return -1
            stage, share = step.target, share * step.share
            if step.closed is not None:
                words.append(step.closed)
            if number != END and self._outlines[number]:
                outline = mix(outline, self._outlines[number])
        layout = self._layouts.get(outline)
        if layout is None:
            layout = self._layouts[outline] = _layout([self.graph.morphemes[each] for each in morphemes])
        detail = Detail(root, morphemes, layout[0])
        return self.readings.add(root, words[0][1], words[1:], max(share, LEAST_SHARE), detail, layout[1])

    def add_root(self, like: int, base: Base, source: int, casing: int) -> int:
        """For an entry that was not compiled. It is otherwise of the kind of `like`."""
        with self.readings.lock:
            root = self.readings.add(like, 0, [], 1.0, Detail(like, (), ()))
            self.readings.set_source(root, source, casing)
            self.bases[root] = base
        return root

    def likeliest(self, root: int, patterns: Sequence[TagPattern], changes: tuple[str, ...]) -> Iterator[int]:
        """The readings of a root that have a word for each pattern, and make these `changes` to the lemma."""
        found, search = self._found(self.bases[root], tuple(map(allowed_by, patterns)), changes)
        for place in count():
            with self.readings.lock:
                if place == len(found):
                    found.extend(islice(search, 1))
            if place == len(found):
                return
            yield self.reading(root, found[place])

    def _search(
        self, base: Base, allowed: tuple[Allowed, ...], changes: tuple[str, ...]
    ) -> tuple[list[tuple[int, ...]], Iterator[tuple[int, ...]]]:
        """The paths that have been found, and those to come. All lemmas with this base have the same."""
        barred = {number for number, change in self.changing.items() if change not in changes}
        paths = likeliest_paths(self.graph, base, [pattern_of(each) for each in allowed], barred=barred)
        return [], (
            path.morphemes for path, _ in paths if not changes or self._changes(path.morphemes) == changes
        )

    def changes(self, reading: int) -> tuple[str, ...]:
        """The same for the readings of an entry that have one lemma."""
        return self._changes(self.readings.detail(reading).morphemes)

    def _changes(self, numbers: Sequence[int]) -> tuple[str, ...]:
        """A derived lemma has all the affixes before it."""
        changes, letters = [], ""
        for morpheme in map(self.graph.morphemes.__getitem__, numbers):
            changes += [letters] * (morpheme.new_lemma is not None) + [morpheme.lemma_change]
            letters += "".join(morpheme.affix)
        return tuple(filter(None, changes))

    def request(self, lemma: str, reading: int) -> str:
        """What a generator reads to give the form: the lemma between the marks of its morphemes."""
        before = after = ""
        for number in self.readings.detail(reading).morphemes:
            if self.graph.morphemes[number].is_prefix:
                before += self._marks[number]
            else:
                after += self._marks[number]
        return before + lemma + after


def _outline(morpheme: Morpheme) -> tuple[object, ...]:
    affix = morpheme.affix
    pieces = _pieces(affix.prefix, PREFIX_BOUNDARY), _pieces(affix.suffix, SUFFIX_BOUNDARY)
    is_prefix = morpheme.is_prefix and affix.has_letters
    return pieces, affix.has_letters, is_prefix, bool(morpheme.word), morpheme.in_lemma, morpheme.new_lemma


def _layout(morphemes: Sequence[Morpheme]) -> tuple[tuple[int, ...], Recipe]:
    """The `word_starts` of a `Detail`, and the lemma's recipe. A word with no letters is left out."""
    prefixes, suffixes = spans(morphemes)
    firsts = [place for place, morpheme in enumerate(morphemes) if morpheme.word]
    own = morphemes[: firsts[0]] if firsts else morphemes
    word_starts = [
        suffixes[first][0]
        for first, end in pairwise([*firsts, len(morphemes)])
        if any(morpheme.affix.has_letters for morpheme in morphemes[first:end])
    ]
    recipe = _recipe(own, suffixes, prefixes)
    return tuple(word_starts), () if recipe == (ENTRY,) else recipe


def spans(morphemes: Sequence[Morpheme]) -> tuple[list[Span], list[Span]]:
    """Where the prefix and the suffix of each morpheme lie among the bounds of a word."""
    sizes = [_pieces(m.affix.suffix, SUFFIX_BOUNDARY) for m in morphemes]
    place = -1 - max(sum(sizes), 1)  # the end of the stem; a bare stem has one empty piece after it
    suffixes, prefixes = list[Span](), list[Span]()
    leftmost, innermost = 0, place - 1
    for morpheme, size in zip(morphemes, sizes, strict=True):
        suffixes.append((place, place + size))
        place += size
        size = _pieces(morpheme.affix.prefix, PREFIX_BOUNDARY)
        if morpheme.is_prefix:
            prefixes.append((leftmost, leftmost + size))
            leftmost += size
        else:
            prefixes.append((innermost - size, innermost))
            innermost -= size
    return prefixes, suffixes


def _pieces(affix: str, boundary: str) -> int:
    return affix.count(boundary) + 1 if affix else 0


def _recipe(morphemes: Sequence[Morpheme], suffixes: Sequence[Span], prefixes: Sequence[Span]) -> Recipe:
    """For `nedirbasi`: the first piece, the entry's lemma, and `s`."""
    front: list[str | Span | None] = []
    rest: list[str | Span | None] = [ENTRY]
    for morpheme, suffix, prefix in zip(morphemes, suffixes, prefixes, strict=False):
        if morpheme.new_lemma is not None:
            front, rest = [], [(0, suffix[0]), morpheme.new_lemma]
        if morpheme.in_lemma and morpheme.affix.prefix:
            part = prefix if morpheme.in_lemma == AS_WRITTEN else morpheme.in_lemma
            front.insert(len(front) if morpheme.is_prefix else 0, part)
        elif morpheme.in_lemma:
            rest.append(suffix if morpheme.in_lemma == AS_WRITTEN else morpheme.in_lemma)
    return (*front, *rest)
