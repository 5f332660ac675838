# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""What the number of a reading stands for: its tag, its share of the lemma's tokens, and its kind of word."""

from morphfst.analysis.kinds import Source
from morphfst.arrays import Floats, Ints
from morphfst.bounds import check_range
from morphfst.storage import Contents


class Readings:
    """Columns, with a row for each reading."""

    def __init__(self, arrays: Contents, tag_count: int) -> None:
        self.tags: Ints = arrays["tags"]  # -1 for a cell that this kind of word lacks
        self.shares: Floats = arrays["shares"]
        self.kinds: Ints = arrays["kinds"]
        self.sources: Ints = arrays["sources"]
        self.casings: Ints = arrays["casings"]
        self.kind_classes: Ints = arrays["kind_classes"]
        self.kind_categories: Ints = arrays["kind_categories"]
        self.count = len(self.tags)
        if not self.count == len(self.shares) == len(self.kinds) == len(self.sources) == len(self.casings):
            raise ValueError("the arrays of readings differ in length")
        if len(self.kind_classes) != len(self.kind_categories):
            raise ValueError("the arrays of kinds differ in length")
        if bytes(arrays["sources"]).translate(None, bytes(list(Source))):
            raise ValueError("a reading has an unknown source")
        check_range(self.tags, -1, tag_count)
        check_range(self.kinds, 0, len(self.kind_classes))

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
