"""Makes a reading of a sequence of morphemes, once for each sequence that lookup or generation meets.

The transducer finds that `evdeydi` is the stem `ev` with four morphemes. Here they become a noun in the
locative, and an auxiliary that begins with the last piece of the word.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from morphfst.analysis.marks import morpheme_mark
from morphfst.analysis.readings import Follower, Readings
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.morphotactics import AS_WRITTEN, Base, Morpheme, Morphotactics, Path, frozen
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.searching import likeliest_paths

# A word's bounds are its start, each boundary between two pieces, and its end. A span is two places in that
# list. They count from its end wherever a separable prefix may stand before them.
Span = tuple[int, int]
LEAST_SHARE = 1e-30  # of a very long path, which would otherwise be rounded to nothing
ENTRY = None  # in a recipe, the lemma of the entry
Recipe = tuple[str | Span | None, ...]


class Detail(NamedTuple):
    """What a reading has beside its tags."""

    root: int
    morphemes: tuple[int, ...]
    word_starts: tuple[int, ...]  # among the bounds, of each word after the first
    lemma: Recipe  # the parts of the lemma; none if it is the entry's


class _Shared(NamedTuple):
    """The same for each kind of word with one base."""

    tag: int
    followers: list[Follower]
    share: float
    word_starts: tuple[int, ...]
    lemma: Recipe


class PathReader:
    def __init__(self, readings: Readings, graph: Any, bases: Sequence[Any]) -> None:
        """`graph` and `bases` are as a compiled grammar stores them. Each base comes with its root."""
        self.readings = readings
        self.graph = Morphotactics.of(graph)
        self.bases: dict[int, Base] = {root: Base(*base) for root, base in frozen(bases)}
        numbers = {base: number for number, base in enumerate(self.bases.values())}
        self._base_numbers = {root: numbers[base] for root, base in self.bases.items()}
        self.changing = {n: m.lemma_change for n, m in enumerate(self.graph.morphemes) if m.lemma_change}
        self._unfinished: dict[tuple[int, tuple[int, ...]], Path | None] = {}
        self._shared: dict[tuple[int, tuple[int, ...]], _Shared | None] = {}
        self._known: dict[tuple[int, tuple[int, ...]], int] = {}

    def reading(self, root: int, morphemes: tuple[int, ...]) -> int:
        """Or -1, if the morphemes' conditions fail or the entry rules them out."""
        with self.readings.lock:
            reading = self._known.get((root, morphemes))
            if reading is None:
                reading = self._known[root, morphemes] = self._new_reading(root, morphemes)
        return reading

    def add_root(self, like: int, base: Base, source: int, casing: int) -> int:
        """For an entry that was not compiled. It is otherwise of the kind of `like`."""
        with self.readings.lock:
            root = self.readings.add(like, 0, (), 1.0, Detail(like, (), (), ()))
            self.readings.set_source(root, source, casing)
            self.bases[root], self._base_numbers[root] = base, -root
        return root

    def likeliest(self, root: int, patterns: Sequence[TagPattern], changes: tuple[str, ...]) -> Iterator[int]:
        """The readings of a root that have a word for each pattern, and make these `changes` to the lemma."""
        barred = {number for number, change in self.changing.items() if change not in changes}
        for path, _ in likeliest_paths(self.graph, self.bases[root], patterns, barred=barred):
            if not changes or self._changes(path.morphemes) == changes:
                yield self.reading(root, path.morphemes)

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
        sides = ["", ""]
        for number in self.readings.detail(reading).morphemes:
            morpheme = self.graph.morphemes[number]
            sides[not morpheme.is_prefix] += chr(morpheme_mark(number, morpheme.affix.has_letters))
        return lemma.join(sides)

    def _new_reading(self, root: int, morphemes: tuple[int, ...]) -> int:
        key = self._base_numbers[root], morphemes
        if key not in self._shared:
            self._shared[key] = self._read(self._path(root, morphemes))
        if (shared := self._shared[key]) is None:
            return -1
        detail = Detail(root, morphemes, shared.word_starts, shared.lemma)
        return self.readings.add(root, shared.tag, shared.followers, shared.share, detail)

    def _path(self, root: int, morphemes: tuple[int, ...]) -> Path | None:
        """Words share the beginnings of their paths, so each is followed only once."""
        key = self._base_numbers[root], morphemes
        if not morphemes:
            return Path(self.bases[root], self.bases[root].start)
        if key not in self._unfinished:
            shorter = self._path(root, morphemes[:-1])
            self._unfinished[key] = shorter and self.graph.advance(shorter, morphemes[-1])
        return self._unfinished[key]

    def _read(self, unfinished: Path | None) -> _Shared | None:
        path = unfinished and self.graph.finish(unfinished)
        words = path and self.graph.words(path)
        if not path or not words:
            return None
        morphemes = [self.graph.morphemes[number] for number in path.morphemes]
        own = morphemes[: words[1].start] if len(words) > 1 else morphemes
        changes_lemma = not self.changing.keys().isdisjoint(path.morphemes[: len(own)])
        starts = spans(morphemes)[1] if changes_lemma or len(words) > 1 else []
        return _Shared(
            self.readings.number(words[0].tag),
            [(word.lemma, self.readings.number(word.tag)) for word in words[1:]],
            max(path.share, LEAST_SHARE),
            tuple([starts[word.start][0] for word in words[1:]]),
            _recipe(own, starts, spans(morphemes)[0]) if changes_lemma else (),
        )


def spans(morphemes: Sequence[Morpheme]) -> tuple[list[Span], list[Span]]:
    """Where the prefix and the suffix of each morpheme lie among the bounds of a word."""
    counts = [_pieces(m.affix.suffix, SUFFIX_BOUNDARY) for m in morphemes]
    place = -1 - max(sum(counts), 1)  # the end of the stem; a bare stem has one empty piece after it
    suffixes, prefixes = list[Span](), list[Span]()
    leftmost, innermost = 0, place - 1
    for morpheme, count in zip(morphemes, counts, strict=True):
        suffixes.append((place, place := place + count))
        count = _pieces(morpheme.affix.prefix, PREFIX_BOUNDARY)
        if morpheme.is_prefix:
            prefixes.append((leftmost, leftmost := leftmost + count))
        else:
            prefixes.append((innermost - count, innermost))
            innermost -= count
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
