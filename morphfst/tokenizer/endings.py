# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""A quick test that rules most tokens out as contractions, before any string is made of them.

Forms are read backwards into a trie. An arc is a node with a letter, and leads to the node of its number.
"""

from collections.abc import Collection

from morphfst.grammar.contractions import HOST
from morphfst.numbering import Numbering
from morphfst.tokenizer.characters import Characters

ROOT = -1


class Endings:
    def __init__(self, characters: Characters, forms: Collection[str]) -> None:
        self.characters = characters
        self.arcs = Numbering()
        most_nodes = sum(map(len, forms)) + 1
        self.is_form = bytearray(most_nodes)
        self.is_ending = bytearray(most_nodes)
        for form in forms:
            node = self._add(form.removeprefix(HOST))
            if form.startswith(HOST):
                self.is_ending[node] = 1
            else:
                self.is_form[node] = 1

    def may_match(self, text: str, start: int, end: int) -> bool:
        node = ROOT
        for at in range(end - 1, start - 1, -1):
            if self.characters.kind(text, at) == "^":  # only normalization can tell
                return True
            node = self.arcs.find(self._arc(node, text, at))
            if node < 0:
                return False
            if self.is_ending[node] and at > start:
                return True
        return self.is_form[node] == 1

    def _add(self, letters: str) -> int:
        node = ROOT
        for at in range(len(letters) - 1, -1, -1):
            arc = self._arc(node, letters, at)
            node = self.arcs.find(arc)
            if node < 0:
                node = self.arcs.add(arc)
        return node

    def _arc(self, node: int, text: str, at: int) -> int:
        return 256 * node + self.characters.folded(text, at)
