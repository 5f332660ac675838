"""The morphemes of a sentence's chosen readings, and their notes in CoNLL-U."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from morphfst.workbench.interlinear.glosser import Chosen, Glosser, Piece
from taggers.decoding.words import Word

_ESCAPES = str.maketrans({character: f"%{ord(character):02X}" for character in "%|=- "})


class MorphemeNotes:
    """Gives `MSeg=žen-ou|MGloss=žena-SG.INS` for each word of a sentence, or nothing for punctuation."""

    def __init__(self, model: Any) -> None:
        self.glosser = Glosser(model.analyzer)

    def __call__(self, sentence: list[Word]) -> list[str]:
        return [_notes(word) for _, pieces in glossed_tokens(sentence, self.glosser) for word in pieces]


def glossed_tokens(sentence: list[Word], glosser: Glosser) -> Iterator[tuple[list[Word], list[list[Piece]]]]:
    """Each token's words, and the pieces of each word."""
    for _, group in groupby(sentence, attrgetter("start")):
        words = list(group)
        forms = ("".join(word.form.split()) if "\n" in word.form else word.form for word in words)
        yield (
            words,
            glosser.pieces(tuple(Chosen(f, w.lemma, w.tag) for f, w in zip(forms, words, strict=True))),
        )


def _notes(pieces: Sequence[Piece]) -> str:
    segments = "-".join(piece.text.translate(_ESCAPES) for piece in pieces)
    glosses = "-".join(piece.gloss.translate(_ESCAPES) for piece in pieces)
    return f"MSeg={segments}|MGloss={glosses}" if pieces else ""
