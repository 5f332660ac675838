"""The formats beside CoNLL-U: a table to read, JSON Lines, rows, and the vertical text of corpus managers."""

import json
from html import escape
from typing import Any

from morphfst.text.cells import format_table
from morphfst.text.terminal import harmless, width
from taggers.decoding.words import Word
from taggers.formats.options import Options
from taggers.formats.writer import Writer, rejected_note

MAX_COLUMN_WIDTH = 40


class WordWriter(Writer):
    def add_sentence(self, sentence: int, number: int) -> None:
        text = self.format(self.annotator.words(sentence), number)
        self.output.add_text(text, 0, len(text))

    def format(self, words: list[Word], number: int) -> str:
        raise NotImplementedError

    def cells(self, word: Word) -> list[str]:
        cells = [_on_one_line(word.form), word.lemma, word.tag.upos, word.tag.feats]
        if self.confidence:
            cells += [f"{word.confidence:.4f}", "guessed" if word.guessed else "known"]
        if self.rejected:
            cells.append(rejected_note(word.rejected) or "_")
        return cells


class TableWriter(WordWriter):
    def format(self, words: list[Word], number: int) -> str:
        rows = []
        for word in words:
            certainty = [f"{word.confidence:.2f}{'?' * word.guessed}"] if self.confidence else []
            rows.append([_on_one_line(word.form), word.lemma, word.tag.upos, *certainty, word.tag.feats])
            for lemma, tag, probability in word.rejected:
                certainty = [f"{probability:.2f}"] if self.confidence else []
                rows.append(["  or", lemma, tag.upos, *certainty, tag.feats])
        rows = [[harmless(cell) for cell in row] for row in rows]
        widths = [min(max(map(width, column)), MAX_COLUMN_WIDTH) for column in zip(*rows, strict=True)]
        lines = []
        for *cells, feats in rows:
            padded = [cell + " " * (room - width(cell)) for cell, room in zip(cells, widths, strict=False)]
            lines.append("  ".join([*padded, "" if feats == "_" else feats.replace("|", " ")]).rstrip())
        return "\n".join(lines) + "\n\n"


class JsonWriter(WordWriter):
    def format(self, words: list[Word], number: int) -> str:
        sentence = {"id": number, "file": self.name, "start": words[0].start, "end": words[-1].end}
        line = json.dumps(sentence | {"words": list(map(self.fields, words))}, ensure_ascii=False)
        return line + "\n"

    def empty_sentence(self) -> bytes:
        return (json.dumps({"file": self.name, "words": []}, ensure_ascii=False) + "\n").encode()

    def fields(self, word: Word) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "form": word.form,
            "lemma": word.lemma,
            "upos": word.tag.upos,
            "feats": word.tag.features,
            "start": word.start,
            "end": word.end,
        }
        if self.confidence:
            fields |= {"confidence": round(word.confidence or 0, 4), "guessed": word.guessed}
        if self.rejected:
            fields["rejected"] = [
                {"lemma": lemma, "upos": tag.upos, "feats": tag.features, "probability": round(weight, 4)}
                for lemma, tag, weight in word.rejected
            ]
        return fields


class RowWriter(WordWriter):
    """A row for each word, for a spreadsheet."""

    @staticmethod
    def head(options: Options) -> bytes:
        optional = ["confidence", "guessed"] * options.confidence + ["rejected"] * options.rejected
        return format_table([["sentence", "word", "form", "lemma", "upos", "feats", *optional, "file"]])

    def format(self, words: list[Word], number: int) -> str:
        rows = [[number, place, *self.cells(word), self.name] for place, word in enumerate(words, 1)]
        return format_table(rows).decode()


class VerticalWriter(WordWriter):
    @staticmethod
    def document(name: str, is_alone: bool) -> tuple[bytes, bytes]:
        return f'<doc id="{harmless(escape(name))}">\n'.encode(), b"</doc>\n"

    def format(self, words: list[Word], number: int) -> str:
        lines, previous_end = [f'<s id="{number}">'], None
        for word in words:
            if word.start == previous_end:
                lines.append("<g/>")
            lines.append("\t".join([harmless(escape(cell, quote=False)) for cell in self.cells(word)]))
            previous_end = word.end
        return "\n".join(lines) + "\n</s>\n"


def _on_one_line(form: str) -> str:
    return "".join(form.split()) if "\n" in form else form
