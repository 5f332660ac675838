"""Each word's morphemes and their glosses as interlinear text."""

from collections.abc import Sequence
from typing import Any

from morphfst.tokenizer import Batch
from morphfst.workbench.interlinear import layout
from morphfst.workbench.interlinear.glosser import REMEMBERED_TOKENS, Glosser, Piece
from morphfst.workbench.interlinear.layout import Column
from taggers.decoding.words import Word
from taggers.formats.morphemes import glossed_tokens
from taggers.formats.options import Options
from taggers.formats.others import WordWriter


class InterlinearWriter(WordWriter):
    set_out = staticmethod(layout.as_text)

    def __init__(self, model: Any, options: Options) -> None:
        super().__init__(model, options)
        self.glosser = Glosser(model.analyzer)
        self.columns: dict[tuple[Any, ...], Column] = {}

    def open(self, batch: Batch, name: str) -> None:
        super().open(batch, name)
        self.batch = batch

    def add_sentence(self, sentence: int, number: int) -> None:
        text, columns, joins_next, previous_end = "", list[Column](), False, None
        for words, pieces in glossed_tokens(self.annotator.words(sentence), self.glosser):
            token = self._token(words)
            touches, previous_end = words[0].start == previous_end, words[0].end
            text += token if touches else f" {token}"
            column = self._column(token, pieces)
            if touches and (joins_next or not column.gloss):  # punctuation has no column of its own
                before = columns.pop()
                column = Column(before.text + column.text, before.gloss + column.gloss)
            columns.append(column)
            joins_next = not column.gloss
        result = self.set_out(number, text.strip(), columns)
        self.output.add_text(result, 0, len(result))

    def _column(self, token: str, pieces: Sequence[Sequence[Piece]]) -> Column:
        key = token, *map(tuple, pieces)
        if (column := self.columns.get(key)) is None:
            if len(self.columns) == REMEMBERED_TOKENS:
                self.columns.clear()
            column = self.columns[key] = Column.of(token, pieces)
        return column

    def _token(self, words: Sequence[Word]) -> str:
        start, end = ((place or 0) - self.batch.offset for place in (words[0].start, words[0].end))
        token = self.batch.text[start:end]
        return "".join(token.split()) if "\n" in token else token


class LatexWriter(InterlinearWriter):
    set_out = staticmethod(layout.as_latex)

    @staticmethod
    def head(options: Options) -> bytes:
        return layout.LATEX_OPENING.encode()

    @staticmethod
    def foot(options: Options) -> bytes:
        return layout.LATEX_CLOSING.encode()


class HtmlWriter(InterlinearWriter):
    set_out = staticmethod(layout.as_html)

    @staticmethod
    def head(options: Options) -> bytes:
        return layout.HTML_OPENING.encode()

    @staticmethod
    def foot(options: Options) -> bytes:
        return layout.HTML_CLOSING.encode()
