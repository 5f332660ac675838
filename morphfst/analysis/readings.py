# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""What the number of a reading stands for: its tag, its share of the lemma's tokens, and its kind of word."""

from morphfst.analysis.kinds import Source
from morphfst.arrays import Floats, Ints
from morphfst.bounds import check_range
from morphfst.storage import Contents


class Readings:
    def __init__(self, arrays: Contents, tag_count: int) -> None:
        self.tags: Ints = arrays["tags"]  # -1 for a cell that this kind of word lacks
        self.shares: Floats = arrays["shares"]
        self.kinds: Ints = arrays["kinds"]
        self.kind_sources: Ints = arrays["kind_sources"]
        self.kind_casings: Ints = arrays["kind_casings"]
        self.kind_classes: Ints = arrays["kind_classes"]  # the key of its paradigm and marks
        self.kind_categories: Ints = arrays["kind_categories"]  # the key of its paradigm's tag
        self.count = len(self.tags)
        kind_count = len(self.kind_sources)
        if not self.count == len(self.shares) == len(self.kinds):
            raise ValueError("the arrays of readings differ in length")
        if not kind_count == len(self.kind_casings) == len(self.kind_classes) == len(self.kind_categories):
            raise ValueError("the arrays of kinds differ in length")
        check_range(self.tags, -1, tag_count)
        check_range(self.kinds, 0, kind_count)
        check_range(self.kind_sources, 0, len(Source))

    def source(self, reading: int) -> int:
        return self.kind_sources[self.kinds[reading]]

    def casing(self, reading: int) -> int:
        return self.kind_casings[self.kinds[reading]]

    def class_key(self, reading: int) -> int:
        return self.kind_classes[self.kinds[reading]]

    def category_key(self, reading: int) -> int:
        return self.kind_categories[self.kinds[reading]]
