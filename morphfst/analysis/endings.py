"""Endings that a sign sets apart, as in `Ankara'da`, and the shapes that take them, as in `2002'de`."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from morphfst.text.shapes import DEFAULT_SHAPES, REMEMBERED_TOKENS, Shapes

StandIn = tuple[tuple[str, ...], int, str]  # the stems whose endings a token takes, their kind, and its lemma


class Endings:
    def __init__(self, signs: Sequence[str], rows: Sequence[Any], place: Callable[[str], str]) -> None:
        """Each row has a pattern, a lemma, the stems that it sounds like, and their kind."""
        self.signs = tuple(signs)
        self.sounds = [(tuple(map(str, stems)), int(kind)) for _, _, stems, kind in rows]
        self.shapes = Shapes([row[:2] for row in rows], 0, len(DEFAULT_SHAPES) + len(rows), place)
        self.stand_ins = lru_cache(REMEMBERED_TOKENS)(self._stand_ins)

    def divide(self, word: str) -> tuple[str, str]:
        """What stands before the last sign and after it; both blank if there is no ending."""
        for sign in self.signs:
            base, _, ending = word.rpartition(sign)
            if base and ending.isalpha():
                return base, ending
        return "", ""

    def with_sign(self, form: str, lemma: str) -> str:
        """The form of a name, with the sign that the grammar puts before its endings."""
        has_ending = self.signs and form.startswith(lemma) and form != lemma
        return f"{lemma}{self.signs[0]}{form[len(lemma) :]}" if has_ending else form

    def _stand_ins(self, base: str) -> list[StandIn]:
        """For each row whose pattern matches."""
        first = len(DEFAULT_SHAPES)
        matches = self.shapes.match(base, base)
        return [(*self.sounds[number - first], lemma or base) for number, lemma in matches if number >= first]
