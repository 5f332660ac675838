# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Turns sorted strings into trees of states, in which equal branches are stored once."""

from morphfst import numbering
from morphfst.analysis.weights import mix
from morphfst.arrays import Ints, grown, zeros
from morphfst.numbering import Numbering

KEY_BITS = numbering.KEY_BITS


class Tries:
    """String n begins at `codes[starts[n]]` and ends with a 0. An arc with `symbols[n]` then leaves for
    `targets[n]`. The `count` arcs so far are in `arcs`, each as its source, symbol and target.
    """

    def __init__(self, codes: Ints, starts: Ints, symbols: Ints, targets: Ints, roots: int) -> None:
        """The states below `roots` are the caller's."""
        self.codes, self.starts, self.symbols, self.targets = codes, starts, symbols, targets
        self.roots, self.branches = roots, Numbering()
        self.branches.make_room(len(starts))
        self.arcs: Ints = zeros("q", 0)
        self.waiting: Ints = zeros("q", 2 * len(starts))  # symbols and targets, of unfinished states
        self.count = self.top = 0

    def add_tree(self, root: int, first: int, end: int) -> None:
        """Of the strings from `first` to `end`."""
        self._gather(first, end, 0)
        self._store(root, 0)
        self.top = 0

    def _gather(self, first: int, end: int, depth: int) -> None:
        """Leaves waiting the arcs of the state where these strings are after `depth` letters."""
        while first < end:
            code, after = self.codes[self.starts[first] + depth], first + 1
            symbol, target = self.symbols[first], self.targets[first]
            if code:
                while after < end and self.codes[self.starts[after] + depth] == code:
                    after += 1
                symbol, target = code, self._branch(first, after, depth + 1)
            self.waiting[self.top], self.waiting[self.top + 1] = symbol, target
            self.top += 2
            first = after

    def _branch(self, first: int, end: int, depth: int) -> int:
        bottom, key = self.top, 0
        self._gather(first, end, depth)
        for place in range(bottom, self.top):
            key = mix(mix(key, 1), self.waiting[place])
        known = self.branches.size
        number = self.branches.number(key & KEY_BITS)
        if number == known:
            self._store(self.roots + number, bottom)
        self.top = bottom
        return self.roots + number

    def _store(self, state: int, bottom: int) -> None:
        if len(self.arcs) < 3 * (self.count + self.top):
            self.arcs = grown(self.arcs, 6 * (self.count + len(self.waiting)))
        for place in range(bottom, self.top, 2):
            arc = 3 * self.count
            self.arcs[arc], self.arcs[arc + 1] = state, self.waiting[place]
            self.arcs[arc + 2] = self.waiting[place + 1]
            self.count += 1
