# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Tagging a batch and writing it as CoNLL-U: anew from text, or into the rows that were read."""

import unicodedata
from collections import Counter
from typing import Any

from morphfst.tags import Tag
from morphfst.text.output import Output
from morphfst.text.spacing import LONGEST_GAP, Spacing
from morphfst.text.terminal import harmless
from morphfst.tokenizer import Batch
from taggers.decoding.annotator import Annotator
from taggers.decoding.session import Session
from taggers.decoding.words import Reading
from taggers.formats.doubts import Doubt, doubt_about
from taggers.formats.options import Options

OWN_NOTES = ("Confidence=", "Guessed=", "Rejected=")
MORPHEME_NOTES = ("MSeg=", "MGloss=")
_ESCAPES = str.maketrans({character: f"%{ord(character):02X}" for character in "%|=/; "})


def rejected_note(readings: tuple[Reading, ...]) -> str:
    """`lemma/UPOS/Name:Value+Name:Value/probability`, joined by `;`, without what MISC reserves."""
    cells = []
    for lemma, tag, probability in readings:
        feats = tag.feats.replace("=", ":").replace("|", "+")
        cells.append(f"{lemma.translate(_ESCAPES)}/{tag.upos}/{feats}/{probability:.4f}")
    return ";".join(cells)


class Writer:
    """A format adds each sentence to `output` when it has just been decoded."""

    def __init__(self, model: Any, options: Options) -> None:
        self.session = Session(model)
        self.annotator = Annotator(self.session)
        self.confidence, self.rejected = options.confidence, options.rejected
        self.annotator.ask_for(options.confidence or options.least_certain > 0, options.rejected)
        self.output = Output()
        self.name = ""

    @staticmethod
    def head(options: Options) -> bytes:
        """What an output begins with."""
        return b""

    @staticmethod
    def foot(options: Options) -> bytes:
        """What it ends with."""
        return b""

    @staticmethod
    def document(name: str, is_alone: bool) -> tuple[bytes, bytes]:
        """What stands before and after the sentences of one input, which may be alone in its output."""
        return b"", b""

    def write(self, batch: Batch, name: str, first_number: int) -> bytes:
        self.open(batch, name)
        blank_lines = Counter(batch.blank_lines)
        for sentence in range(len(batch.sentences)):
            if blank_lines:
                self.output.add_bytes(self.empty_sentence() * blank_lines[sentence])
            if sentence + 1 < len(batch.sentences):
                self.annotator.decode(sentence)
                if sentence in batch.paragraphs:
                    self.add_paragraph()
                self.add_sentence(sentence, first_number + sentence)
        self.close()
        return self.take()

    def write_doubts(self, batch: Batch, name: str, first_number: int) -> list[tuple[list[Doubt], bytes]]:
        """Each sentence by itself, after the doubts about its words."""
        self.open(batch, name)
        sentences = []
        for sentence in range(len(batch.sentences) - 1):
            self.annotator.decode(sentence)
            self.add_sentence(sentence, first_number + sentence)
            sentences.append((list(map(doubt_about, self.annotator.words(sentence))), self.take()))
        return sentences

    def open(self, batch: Batch, name: str) -> None:
        self.annotator.open(batch)
        self.name = name

    def add_sentence(self, sentence: int, number: int) -> None:
        raise NotImplementedError

    def add_paragraph(self) -> None:
        """Marks that the next sentence begins one."""

    def empty_sentence(self) -> bytes:
        """The reply to a blank line."""
        return b"\n"

    def close(self) -> None:
        """Ends a batch."""

    def take(self) -> bytes:
        return self.output.take()


class ConlluWriter(Writer):
    def __init__(self, model: Any, options: Options) -> None:
        Writer.__init__(self, model, options)
        self.columns: list[bytes | None] = []
        self.spacing: Any = (
            None if options.input == "tokens" else Spacing(1 if options.input == "lines" else 2)
        )
        self.is_composed = True
        self.xpos: Any = None
        if options.xpos:
            from taggers.formats.xpos import PositionalTags

            self.xpos = PositionalTags.of(model.analyzer)
        self.morphemes: Any = None
        self.morpheme_notes: list[str] = []  # of the present sentence's words
        if options.gloss:
            from taggers.formats.morphemes import MorphemeNotes

            self.morphemes = MorphemeNotes(model)

    def gloss(self, sentence: int) -> None:
        if self.morphemes is not None:
            self.morpheme_notes = self.morphemes(self.annotator.words(sentence))

    @staticmethod
    def document(name: str, is_alone: bool) -> tuple[bytes, bytes]:
        comment = f"# newdoc id = {'_'.join(harmless(name).split())}\n"
        return b"" if is_alone else unicodedata.normalize("NFC", comment).encode(), b""

    def open(self, batch: Batch, name: str) -> None:
        Writer.open(self, batch, name)
        self.is_composed = unicodedata.is_normalized("NFC", batch.text)

    def take(self) -> bytes:
        """CoNLL-U must be in NFC."""
        if self.is_composed:
            return self.output.take()
        return unicodedata.normalize("NFC", self.output.take_text()).encode(errors="surrogatepass")

    def add_paragraph(self) -> None:
        self.output.add_bytes(b"# newpar\n")

    def add_sentence(self, sentence: int, number: int) -> None:
        self.gloss(sentence)
        output, batch = self.output, self.annotator
        first, last = batch.sentences[sentence], batch.sentences[sentence + 1]
        output.add_bytes(b"# sent_id = ")
        output.add_number(number)
        output.add_bytes(b"\n# text = ")
        for token in range(first, last):
            if token > first and batch.starts[token] > batch.ends[token - 1]:
                output.add_character(ord(" "))
            self.add_token(token)
        output.add_character(ord("\n"))
        place = 0
        for token in range(first, last):
            spacing = self.spacing_note(token, token == first, token == last - 1)
            if batch.sizes[token] == 1:
                self.add_id(place)
                self.add_token(token)
                self.add_word(place, spacing)
                place += 1
                continue
            output.add_number(place + 1)
            output.add_character(ord("-"))
            output.add_number(place + batch.sizes[token])
            output.add_character(ord("\t"))
            self.add_token(token)
            output.add_bytes(b"\t_" * 7 + b"\t" + (spacing or b"_") + b"\n")
            for form in batch.splits[token]:
                self.add_id(place)
                output.add_text(form, 0, len(form))
                self.add_word(place, b"")
                place += 1
        output.add_character(ord("\n"))

    def spacing_note(self, token: int, is_first: bool, is_last: bool) -> bytes:
        """For MISC; empty where one space follows, as it mostly does."""
        batch, text = self.annotator, self.annotator.text
        start, end = batch.starts[token], batch.ends[token]
        is_joined = end < len(text) and not _is_space(text, end)
        is_plain = end == len(text) or (
            text[end] == " " and end + 1 < len(text) and not _is_space(text, end + 1)
        )
        has_gap = is_first and not (start > 1 and text[start - 1] == " " and not _is_space(text, start - 2))
        if self.spacing is None or (not has_gap and (is_joined or is_plain)):
            return b"SpaceAfter=No" if is_joined else b""
        first, last, reach = start, end, LONGEST_GAP
        while has_gap and first > max(start - reach, 0) and _is_space(text, first - 1):
            first -= 1
        while last < len(text) and _is_space(text, last):
            last += 1
        before, after = (
            "" if start - first == reach else text[first:start],
            " " if is_plain else text[end:last],
        )
        note: bytes = self.spacing.note(before, after, batch.offset + first == 0, is_last)
        return note

    def add_token(self, token: int) -> None:
        """As it was written, less the line break in a hyphenated word, which no cell may hold."""
        batch = self.annotator
        if batch.joined and token in batch.joined:
            form = "".join(batch.text[batch.starts[token] : batch.ends[token]].split())
            self.output.add_text(form, 0, len(form))
        else:
            self.output.add_text(batch.text, batch.starts[token], batch.ends[token])

    def add_id(self, place: int) -> None:
        self.output.add_number(place + 1)
        self.output.add_character(ord("\t"))

    def add_word(self, place: int, spacing: bytes) -> None:
        """The rest of a row, after its form."""
        output, tag = self.output, self.session.tag(place)
        self.add_lemma(place)
        if tag >= len(self.columns):
            self.columns += [None] * (tag + 1 - len(self.columns))
        if self.columns[tag] is None or self.xpos is not None:
            self.columns[tag] = _columns(self.session.tags[tag], self.positional_tag(place))
        output.add_bytes(self.columns[tag] or b"")
        if not self.add_notes(place):
            output.add_bytes(spacing or b"_")
        elif spacing:
            output.add_bytes(b"|" + spacing)
        output.add_character(ord("\n"))

    def positional_tag(self, place: int) -> str:
        if not self.xpos:
            return "_"
        lemma = self.session.lemma(place, self.session.trellis.chosen[place])
        return str(self.xpos(self.session.tags[self.session.tag(place)], lemma))

    def add_lemma(self, place: int) -> None:
        self.output.add_character(ord("\t"))
        self.session.write_lemma(place, self.output)

    def add_notes(self, place: int) -> bool:
        """Adds to MISC what was asked for, and says whether there was anything."""
        output, start = self.output, self.output.size
        if self.confidence:
            output.add_bytes(b"Confidence=")
            output.add_probability(max(self.session.confidence(place), 0.001))
            if self.session.is_guessed(place):
                output.add_bytes(b"|Guessed=Yes")
        if self.rejected:
            note = rejected_note(self.annotator.other_readings(place))
            if note:
                output.add_bytes(b"|Rejected=" if output.size > start else b"Rejected=")
                output.add_text(note, 0, len(note))
        if self.morphemes is not None and self.morpheme_notes[place]:
            note = ("|" if output.size > start else "") + self.morpheme_notes[place]
            output.add_text(note, 0, len(note))
        return output.size > start


class RowFiller(ConlluWriter):
    """Fills LEMMA, UPOS and FEATS. The text up to `copied` has been written."""

    @staticmethod
    def document(name: str, is_alone: bool) -> tuple[bytes, bytes]:
        return b"", b""

    def open(self, batch: Batch, name: str) -> None:
        Writer.open(self, batch, name)
        self.copied = 0

    def add_sentence(self, sentence: int, number: int) -> None:
        self.gloss(sentence)
        batch = self.annotator
        first = batch.sentences[sentence]
        for place in range(batch.sentences[sentence + 1] - first):
            tag = self.session.tag(place)
            self.copy(batch.ends[first + place])
            self.add_lemma(place)
            self.skip_cell()
            self.replace_cell(self.session.tags[tag][0])
            if self.xpos is None:
                self.copy(self.cell_end())
            else:
                self.replace_cell(self.positional_tag(place))
            self.replace_cell(self.session.tags[tag][1])
            if self.confidence or self.rejected or self.morphemes is not None:
                self.fill_notes(place)
        self.copy_rest_of_sentence(sentence)

    def fill_notes(self, place: int) -> None:
        for _ in range(3):
            self.copy(self.cell_end())
        self.copy(self.copied + 1)
        start, self.copied = self.copied, self.copied - 1
        self.skip_cell()
        kept = [note for note in self.annotator.text[start : self.copied].split("|") if note not in ("", "_")]
        replaced = OWN_NOTES if self.morphemes is None else OWN_NOTES + MORPHEME_NOTES
        old = "|".join([note for note in kept if not note.startswith(replaced)])
        has_notes = self.add_notes(place)
        rest = ("|" + old if old else "") if has_notes else old or "_"
        self.output.add_text(rest, 0, len(rest))

    def copy_rest_of_sentence(self, sentence: int) -> None:
        """Up to the blank line, unless the next sentence's first word comes before one."""
        batch, text = self.annotator, self.annotator.text
        is_last = sentence + 2 == len(batch.sentences)
        limit = len(text) if is_last else batch.starts[batch.sentences[sentence + 1]]
        end, is_blank = self.copied, False
        for index in range(self.copied, limit):
            if text[index] == "\n":
                end = index + 1
                if is_blank:
                    break
            is_blank = text[index] == "\n" or (is_blank and text[index] in " \t\r")
        self.copy(len(text) if is_last and not is_blank else end)

    def close(self) -> None:
        self.copy(len(self.annotator.text))

    def cell_end(self) -> int:
        """Of the cell that follows the tab at `copied`."""
        text, end = self.annotator.text, self.copied + 1
        while end < len(text) and text[end] != "\t" and text[end] != "\n":
            end += 1
        is_crlf = end < len(text) and text[end] == "\n" and text[end - 1] == "\r"
        return min(end - 1 if is_crlf else end, len(text))

    def skip_cell(self) -> None:
        self.copied = self.cell_end()

    def replace_cell(self, value: str) -> None:
        self.output.add_character(ord("\t"))
        self.output.add_text(value, 0, len(value))
        self.skip_cell()

    def copy(self, end: int) -> None:
        if end > self.copied:
            self.output.add_text(self.annotator.text, self.copied, end)
            self.copied = end


def _is_space(text: str, place: int) -> bool:
    code = ord(text[place])
    return not 0xA0 < code < 0x1680 and text[place].isspace()  # the range spares most alphabets a call


def _columns(tag: Tag, xpos: str) -> bytes:
    return f"\t{tag.upos}\t{xpos}\t{tag.feats}\t_\t_\t_\t".encode()
