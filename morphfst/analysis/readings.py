# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""What the number of a reading stands for: its tag, its share of the lemma's tokens, and its kind of word.

A compiled grammar stores the readings of its listed cells. A kind whose paradigm is a graph has only one, its
root, and gains another whenever lookup first meets a sequence of its morphemes.
"""

from threading import RLock
from typing import Any

from morphfst import numbering
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.transducer import path_key
from morphfst.analysis.weights import mix
from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.bounds import check_range
from morphfst.numbering import Numbering
from morphfst.storage import Contents
from morphfst.tags import Tag

LOWER, ACQUIRED, GUESSER = Casing.LOWER, Source.ACQUIRED, Source.GUESSER
KEY_BITS = numbering.KEY_BITS

Follower = tuple[str, int]  # the lemma and tag number of a syntactic word after the first


class Detail:
    """What a reading that lookup has added has beside its tags."""

    def __init__(self, root: int, morphemes: tuple[int, ...], word_starts: tuple[int, ...]) -> None:
        self.root, self.morphemes = root, morphemes
        self.word_starts = word_starts  # among a word's bounds, of each syntactic word after the first


class Readings:
    """Columns, with a row for each reading. Threads may share it.

    A reading's *tagging* is all that it says beside the first word's lemma: twice the number of its tag, or
    an odd number if it is several words. Its *class* is twice its tagging, plus 1 if its lemma takes
    capitals. Hits with one lemma and class are one analysis.
    """

    def __init__(self, arrays: Contents, tags: list[Tag], printed_tags: Ints, lower_lemmas: bool) -> None:
        """`printed_tags[t]` is the number of tag t without its hidden features. `tags` will grow."""
        self.tags: Ints = arrays["tags"]  # -1 for a root, and for a cell that this kind of word lacks
        self.shares: Floats = arrays["shares"]
        self.kinds: Ints = arrays["kinds"]
        self.sources: Ints = arrays["sources"]
        self.casings: Ints = arrays["casings"]
        self.kind_classes: Ints = arrays["kind_classes"]
        self.kind_categories: Ints = arrays["kind_categories"]
        self.tag_list, self.printed_tags, self.lower_lemmas = tags, printed_tags, lower_lemmas
        self.count = self.stored = len(self.tags)
        if not self.count == len(self.shares) == len(self.kinds) == len(self.sources) == len(self.casings):
            raise ValueError("the arrays of readings differ in length")
        if len(self.kind_classes) != len(self.kind_categories):
            raise ValueError("the arrays of kinds differ in length")
        if bytes(arrays["sources"]).translate(None, bytes(list(Source))):
            raise ValueError("a reading has an unknown source")
        check_range(self.tags, -1, len(tags))
        check_range(self.kinds, 0, len(self.kind_classes))
        self.whole_classes: Ints = zeros("i", self.count)
        self.printed_classes: Ints = zeros("i", self.count)
        for reading in range(self.count):
            tag = max(self.tags[reading], 0)
            self._classify(reading, 2 * tag, 2 * self.printed_tags[tag])
        self.has_bound_forms = False
        self.read_path: Any = None  # given a root and morphemes, adds their reading and returns it, or -1
        self.details: list[Any] = []  # what `add` was told of each reading after the stored ones
        self.recipes: list[tuple[Any, ...]] = []  # likewise; apart, since every hit asks for its own
        self.chains: list[
            tuple[int, tuple[Follower, ...]]
        ] = []  # of tagging 2n + 1: the first tag, and the rest
        self.lock = RLock()
        self._tag_numbers: dict[Tag, int] = {}
        self._chain_numbers: dict[tuple[int, tuple[Follower, ...]], int] = {}
        self._paths = Numbering()
        self._path_readings: Ints = zeros("i", 16)

    def source(self, reading: int) -> int:
        """The `Source` that it comes from."""
        return self.sources[reading]

    def casing(self, reading: int) -> int:
        """The least `Casing` that a word needs to have it."""
        return self.casings[reading]

    def class_key(self, reading: int) -> int:
        """Stands for its paradigm and marks."""
        return self.kind_classes[self.kinds[reading]]

    def category_key(self, reading: int) -> int:
        """Stands for the tag that all cells of its paradigm share."""
        return self.kind_categories[self.kinds[reading]]

    def takes_capitals(self, reading: int) -> bool:
        """Whether the lemma is a name that only the form can show the capitals of."""
        is_unlisted = ACQUIRED <= self.sources[reading] <= GUESSER
        return is_unlisted and self.casings[reading] != LOWER and not self.lower_lemmas

    def tag_number(self, reading: int, shows_hidden: bool) -> int:
        """The place of its first word's tag in `tag_list`."""
        tag = max(self.tags[reading], 0)
        return tag if shows_hidden else self.printed_tags[tag]

    def printed_tagging(self, reading: int) -> int:
        """Its tagging without hidden features."""
        return self.printed_classes[reading] // 2

    def is_several_words(self, reading: int) -> bool:
        """Whether syntactic words follow the first."""
        return self.printed_tagging(reading) % 2 == 1

    def is_bound(self, reading: int) -> bool:
        """Whether it occurs only inside compounds."""
        return self.has_bound_forms and self.tag_list[self.tag_number(reading, True)].get("Bound") is not None

    def followers(self, reading: int, shows_hidden: bool) -> tuple[Follower, ...]:
        """Its syntactic words after the first."""
        tagging = (self.whole_classes[reading] if shows_hidden else self.printed_classes[reading]) // 2
        return self.chains[tagging // 2][1] if tagging % 2 else ()

    def detail(self, reading: int) -> Any:
        """What `add` was told of it; None for a stored one."""
        return self.details[reading - self.stored] if self.stored <= reading < self.count else None

    def recipe(self, reading: int) -> tuple[Any, ...]:
        """The `paths.Recipe` of an added reading's lemma; empty if that is the entry's."""
        return self.recipes[reading - self.stored]

    def resolve(self, hits: Hits, first: int) -> int:
        """Gives each hit that is still at a root the reading of its morphemes, or else no weight."""
        for hit in range(first, hits.count):
            lemma = hits.lemmas[hit]
            if hits.path_keys[lemma]:
                key = mix(hits.path_keys[lemma], hits.readings[hit]) & KEY_BITS
                place = self._paths.find(key)
                if place < 0:
                    place = self._add_path(key, hits.readings[hit], hits.morphemes(lemma))
                if self._path_readings[place] < 0:
                    hits.weights[hit] = 0
                else:
                    hits.readings[hit] = self._path_readings[place]
        return 0

    def of_path(self, root: int, morphemes: tuple[int, ...]) -> int:
        """The reading that `resolve` gives these morphemes, or -1."""
        so_far = 0
        for number in morphemes:
            so_far = path_key(so_far, number)
        key = mix(so_far, root) & KEY_BITS
        place = self._paths.find(key)
        if place < 0:
            place = self._add_path(key, root, morphemes)
        return self._path_readings[place]

    def _add_path(self, key: int, root: int, morphemes: tuple[int, ...]) -> int:
        with self.lock:
            if self._paths.find(key) < 0:
                reading = self.read_path(root, morphemes) if self.read_path else -1
                if self._paths.size == len(self._path_readings):
                    self._path_readings = grown(self._path_readings, 2 * self._paths.size)
                self._path_readings[self._paths.size] = reading
                self._paths.add(key)
        return self._paths.find(key)

    def add(
        self,
        like: int,
        tag: int,
        followers: list[Follower],
        share: float,
        detail: Detail,
        recipe: tuple[Any, ...] = (),
    ) -> int:
        """A new reading of the same kind as another. The caller holds `lock`."""
        reading = self.count
        if reading == len(self.whole_classes):
            self._make_room(2 * reading)
        self._tags[reading], self._shares[reading], self._kinds[reading] = tag, share, self.kinds[like]
        self.set_source(reading, self.sources[like], self.casings[like])
        printed = [(lemma, self.printed_tags[number]) for lemma, number in followers]
        self._classify(reading, self._tagging(tag, followers), self._tagging(self.printed_tags[tag], printed))
        self.details.append(detail)
        self.recipes.append(recipe)
        self.count += 1
        return reading

    def set_source(self, reading: int, source: int, casing: int) -> None:
        """Of an added reading, before any other is made from it."""
        self._sources[reading], self._casings[reading] = source, casing

    def number(self, tag: Tag) -> int:
        """Its place in `tag_list`, where it is added if it is new. The caller holds `lock`."""
        if not self._tag_numbers:
            self._tag_numbers = {known: number for number, known in enumerate(self.tag_list)}
        if tag not in self._tag_numbers:
            printed = len(self.tag_list) if tag.hidden == "_" else self.number(tag.printed)
            if len(self.tag_list) == len(self.printed_tags):
                self._printed_tags: Ints = grown(self.printed_tags, 2 * len(self.tag_list))
                self.printed_tags = self._printed_tags
            self._printed_tags[len(self.tag_list)] = printed
            self._tag_numbers[tag] = len(self.tag_list)
            self.tag_list.append(tag)
        return self._tag_numbers[tag]

    def _tagging(self, tag: int, followers: list[Follower]) -> int:
        if not followers:
            return 2 * tag
        chain = tag, tuple(followers)
        if chain not in self._chain_numbers:
            self._chain_numbers[chain] = len(self.chains)
            self.chains.append(chain)
        return 2 * self._chain_numbers[chain] + 1

    def _classify(self, reading: int, whole_tagging: int, printed_tagging: int) -> None:
        self.whole_classes[reading] = 2 * whole_tagging + self.takes_capitals(reading)
        self.printed_classes[reading] = 2 * printed_tagging + self.takes_capitals(reading)

    def _make_room(self, size: int) -> None:
        """The stored columns cannot be written to, so they are copied before the first reading is added."""
        self._tags: Ints = grown(self.tags, size)
        self._shares: Floats = grown(self.shares, size)
        self._kinds: Ints = grown(self.kinds, size)
        self._sources: Ints = grown(self.sources, size)
        self._casings: Ints = grown(self.casings, size)
        self.tags, self.shares, self.kinds = self._tags, self._shares, self._kinds
        self.sources, self.casings = self._sources, self._casings
        self.printed_classes = grown(self.printed_classes, size)
        self.whole_classes = grown(self.whole_classes, size)
