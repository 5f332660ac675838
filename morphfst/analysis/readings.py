# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""What the number of a reading stands for: its tag, its share of the lemma's tokens, and its kind of word."""

from morphfst.analysis.kinds import Source
from morphfst.arrays import Floats, Ints, zeros
from morphfst.bounds import check_range
from morphfst.storage import Contents

LEXICON = Source.LEXICON


class Readings:
    def __init__(self, arrays: Contents, tag_count: int) -> None:
        self.tags: Ints = arrays["tags"]  # -1 for a cell that this kind of word lacks
        self.shares: Floats = arrays["shares"]
        self.kinds: Ints = arrays["kinds"]
        self.sources: Ints = arrays["sources"]
        self.casings: Ints = arrays["casings"]
        self.kind_classes: Ints = arrays["kind_classes"]  # the key of its paradigm and marks
        self.kind_categories: Ints = arrays["kind_categories"]  # the key of its paradigm's tag
        self.count = len(self.tags)
        if not self.count == len(self.shares) == len(self.kinds) == len(self.sources) == len(self.casings):
            raise ValueError("the arrays of readings differ in length")
        if len(self.kind_classes) != len(self.kind_categories):
            raise ValueError("the arrays of kinds differ in length")
        if bytes(arrays["sources"]).translate(None, bytes(list(Source))):
            raise ValueError("a reading has an unknown source")
        check_range(self.tags, -1, tag_count)
        check_range(self.kinds, 0, len(self.kind_classes))
        # For sifting hits: bit c if the reading needs casing c, or bit 3 + c if it is also of the lexicon.
        self.sorts: Ints = zeros("B", self.count)
        for reading in range(self.count):
            bit = min(self.casings[reading], 2) + 3 * (self.sources[reading] == LEXICON)
            self.sorts[reading] = (self.tags[reading] >= 0) << bit

    def source(self, reading: int) -> int:
        return self.sources[reading]

    def casing(self, reading: int) -> int:
        return self.casings[reading]

    def class_key(self, reading: int) -> int:
        return self.kind_classes[self.kinds[reading]]

    def category_key(self, reading: int) -> int:
        return self.kind_categories[self.kinds[reading]]
