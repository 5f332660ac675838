# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""A quick test that rules most tokens out as contractions, before any string is made of them.

Forms are read backwards into a trie whose nodes are slots of a hash table. Slots can collide, so the test
may err, but only towards yes.
"""

from collections.abc import Iterable

from morphfst.grammar.contractions import HOST
from morphfst.tokenizer.characters import Characters


class Endings:
    def __init__(self, characters: Characters, forms: Iterable[str]) -> None:
        self.characters = characters
        self.on_path = bytearray(1 << 16)
        self.is_form = bytearray(1 << 16)
        self.is_ending = bytearray(1 << 16)
        for form in forms:
            self._add(form.removeprefix(HOST), form.startswith(HOST))

    def may_match(self, text: str, start: int, end: int) -> bool:
        slot = 0
        for at in range(end - 1, start - 1, -1):
            if self.characters.kind(text, at) == "^":  # only normalization can tell
                return True
            slot = _next_slot(slot, self.characters.folded(text, at))
            if not self.on_path[slot]:
                return False
            if self.is_ending[slot]:
                return True
        return self.is_form[slot] == 1

    def _add(self, letters: str, has_host: bool) -> None:
        slot = 0
        for at in range(len(letters) - 1, -1, -1):
            slot = _next_slot(slot, self.characters.folded(letters, at))
            self.on_path[slot] = 1
        if has_host:
            self.is_ending[slot] = 1
        else:
            self.is_form[slot] = 1


def _next_slot(slot: int, letter: int) -> int:
    return (slot * 263 + letter + 1) & 0xFFFF
