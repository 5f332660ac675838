"""Writes tagged sentences as an .xlsx workbook in which a person corrects them, a word a row."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import IO, Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import DEFAULT_FONT, Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from morphfst.errors import MorphError
from morphfst.text.files import FilePath, display_name, open_output
from morphfst.tokenizer import Batch
from taggers.decoding.words import Word
from taggers.formats.corrections import CONFIRMATIONS, TAGGED, format_reading, format_tag, has_corrections
from taggers.formats.doubts import Doubt, doubt_about, worths
from taggers.formats.options import Options
from taggers.formats.others import WordWriter

MAX_WORDS = 500_000  # a sheet has 1,048,576 rows, and half as many already take minutes to open
DOUBTFUL = 0.25  # a word that is more likely to be wrong is marked
LONGEST = 30_000  # characters of a form or lemma
READINGS = 12  # in a drop-down list; a rarer one can be typed
CONTEXT_WORDS, CONTEXT_LENGTH = 8, 200  # shown on each side of a word, and the most characters of them

SHOWN = {
    "sentence": 9,
    "number": 8,
    "before": 40,
    "word": 18,
    "after": 40,
    "lemma": 18,
    "tag": 50,
    "correction": 60,
    "confidence": 11,
    "worth": 9,
}  # with their widths
# A list that is written out may have only 255 characters and no commas, so each row's list is in its cells.
CHOICES = ["confirm", TAGGED, *(f"reading {number}" for number in range(2, READINGS + 1))]
HEADER = [*SHOWN, "joined", *CHOICES]

_SHEET = "xl/worksheets/sheet1.xml"
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Line(NamedTuple):
    """A word on its way from a worker to the workbook."""

    form: str
    lemma: str
    tag: str
    confidence: float
    is_joined: bool  # whether it continues a multiword token
    readings: list[str]
    doubt: Doubt


class WorkbookWriter(WordWriter):
    """Gives a line of JSON for each sentence, for `workbook` to collect."""

    def __init__(self, model: Any, options: Options) -> None:
        super().__init__(model, options._replace(confidence=True, rejected=True))

    def open(self, batch: Batch, name: str) -> None:
        super().open(batch, name)
        self.batch = batch

    def add_sentence(self, sentence: int, number: int) -> None:
        """In CoNLL-U, a word that continues a token has the size 0."""
        sizes = self.batch.sizes[self.batch.sentences[sentence] : self.batch.sentences[sentence + 1]]
        self.joined = [place > 0 or not size for size in sizes for place in range(max(size, 1))]
        super().add_sentence(sentence, number)

    def format(self, words: list[Word], number: int) -> str:
        return json.dumps([number, *map(_line, words, self.joined)]) + "\n"

    def empty_sentence(self) -> bytes:
        return b""


def _line(word: Word, is_joined: bool) -> Line:
    """A cell holds 32,767 characters, so a giant token is cut short, alike in each column."""
    readings = [(word.lemma, word.tag), *(each[:2] for each in word.rejected[: READINGS - 1])]
    return Line(
        word.form.replace("\n", "")[:LONGEST],
        word.lemma[:LONGEST],
        format_tag(word.tag),
        round(word.confidence or 0, 2),
        is_joined,
        [format_reading(lemma[:LONGEST], tag) for lemma, tag in readings],
        doubt_about(word),
    )


class _Collector(io.BytesIO):
    def __init__(self) -> None:
        super().__init__()
        self.doubts: list[Doubt] = []

    def write(self, data: Any) -> int:
        self.doubts += [line.doubt for _, lines in _sentences(data.splitlines()) for line in lines]
        if len(self.doubts) > MAX_WORDS:
            raise MorphError(
                f"a workbook can hold {MAX_WORDS:,} words; choose sentences with --least-certain N, "
                "or write CoNLL-U"
            )
        return super().write(data)


def _sentences(written: Iterable[bytes]) -> Iterator[tuple[int, list[Line]]]:
    for number, *words in map(json.loads, written):
        yield number, [Line(*word) for word in words]


@contextmanager
def open_workbook(path: FilePath | None) -> Iterator[IO[bytes]]:
    """Collects what a `WorkbookWriter` gives, and at the end writes it as a workbook."""
    if path and os.path.isfile(path) and has_corrections(path):
        raise MorphError(f"{display_name(path)} holds corrections; choose another name for the output")
    with open_output(path) as file:
        collected = _Collector()
        yield collected
        file.write(_workbook(collected))


def _workbook(collected: _Collector) -> bytes:
    """openpyxl writes all but the rows, with which it would make the whole run four times as long."""
    collected.seek(0)
    book, empty, data = Workbook(write_only=True), io.BytesIO(), io.BytesIO()
    sheet = book.create_sheet("words")
    _lay_out(sheet, 1 + len(collected.doubts))
    rows, worth = _Rows(sheet), iter(worths(collected.doubts))
    book.save(empty)
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            if name != _SHEET:
                target.writestr(name, source.read(name))
        opening, closing = re.split(rb"<sheetData\s*(?:/>|></sheetData>)", source.read(_SHEET))
        with target.open(_SHEET, "w") as file:
            file.write(opening + b"<sheetData>" + rows.header())
            for number, lines in _sentences(collected):
                file.write(rows.sentence(number, lines, worth))
            file.write(b"</sheetData>" + closing)
    return data.getvalue()


def _lay_out(sheet: Any, rows: int) -> None:
    letters = {name: get_column_letter(place) for place, name in enumerate(HEADER, 1)}
    for name, letter in letters.items():
        column = sheet.column_dimensions[letter]
        column.width, column.hidden = SHOWN.get(name, 10), name not in SHOWN
        column.number_format = "@"  # so that nothing typed there becomes a date or a formula
    sheet.freeze_panes = "A2"
    # The filter spans the hidden columns too, so that sorting keeps each row whole.
    sheet.auto_filter.ref = f"A1:{letters[HEADER[-1]]}{rows}"
    choices = DataValidation("list", f"${letters[CHOICES[0]]}2:${letters[CHOICES[-1]]}2", allow_blank=True)
    choices.add(f"{letters['correction']}2:{letters['correction']}{max(rows, 2)}")
    sheet.data_validations.append(choices)


class _Rows:
    """Writes the sheet's rows, in order, as XML. Text stays text, whatever it looks like."""

    def __init__(self, sheet: Any) -> None:
        self.count = 0
        self.letters = list(map(get_column_letter, range(1, len(HEADER) + 1)))
        bold = Font(name=DEFAULT_FONT.name, sz=DEFAULT_FONT.sz, bold=True)
        looks: dict[str, dict[str, Any]] = {
            "text": {},
            "header": {"font": bold},
            "word": {"font": bold},
            "doubtful": {"font": bold, "fill": PatternFill("solid", fgColor="FFFFE699")},
            "before": {"alignment": Alignment(horizontal="right")},
        }
        self.styles = {"": 0}
        for name, look in looks.items():
            cell = WriteOnlyCell(sheet)
            cell.style = NamedStyle(f"tagged {name}", number_format="@", **{"font": DEFAULT_FONT, **look})
            self.styles[name] = cell.style_id

    def header(self) -> bytes:
        return self._row([_text(name, self.styles["header"]) for name in HEADER]).encode()

    def sentence(self, number: int, lines: list[Line], worth: Iterator[float]) -> bytes:
        forms, styles, rows = [line.form[:CONTEXT_LENGTH] for line in lines], self.styles, []
        for place, line in enumerate(lines):
            before = forms[max(place - CONTEXT_WORDS, 0) : place]
            after = forms[place + 1 : place + 1 + CONTEXT_WORDS]
            cells = [
                _number(number),
                _number(place + 1),
                _text(" ".join(before)[-CONTEXT_LENGTH:], styles["before"]),
                _text(line.form, styles["doubtful" if line.doubt[1] > DOUBTFUL else "word"]),
                self._plain(" ".join(after)[:CONTEXT_LENGTH]),
                _text(line.lemma, styles["text"]),
                self._plain(line.tag),
                "",
                _number(line.confidence),
                _number(round(next(worth), 2)),
                self._plain("yes" if line.is_joined else ""),
                *map(self._plain, (CONFIRMATIONS[0], *line.readings)),
            ]
            rows.append(self._row(cells))
        return "".join(rows).encode()

    def _plain(self, text: str) -> str:
        """What looks like a formula or an error value would become one when it is edited."""
        return _text(text, self.styles["text" if text.startswith(("=", "#")) else ""])

    def _row(self, cells: list[str]) -> str:
        self.count += 1
        row = str(self.count)
        written = [
            f'<c r="{letter}{row}"{cell}</c>'
            for letter, cell in zip(self.letters, cells, strict=False)
            if cell
        ]
        return f'<row r="{row}">{"".join(written)}</row>'


def _text(text: str, style: int) -> str:
    """What follows a cell's address; nothing for an empty cell."""
    safe = escape(text if text.isprintable() else _NOT_XML.sub("\ufffd", text), quote=False)
    return text and f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{safe}</t></is>'


def _number(number: float) -> str:
    return f"><v>{number}</v>"
