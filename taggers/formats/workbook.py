"""Writes tagged sentences as an .xlsx workbook in which a person corrects them, a word a row."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
    collected.seek(0)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("words")
    _lay_out(sheet, 1 + len(collected.doubts))
    cells, worth = _Cells(sheet), iter(worths(collected.doubts))
    sheet.append([cells.text(name, "header") for name in HEADER])
    for number, lines in _sentences(collected):
        for row in _rows(cells, number, lines, worth):
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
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


def _rows(cells: "_Cells", number: int, lines: list[Line], worth: Iterator[float]) -> Iterator[list[Any]]:
    forms = [line.form[:CONTEXT_LENGTH] for line in lines]
    for place, line in enumerate(lines):
        before = forms[max(place - CONTEXT_WORDS, 0) : place]
        after = forms[place + 1 : place + 1 + CONTEXT_WORDS]
        yield [
            number,
            place + 1,
            cells.text(" ".join(before)[-CONTEXT_LENGTH:], "before"),
            cells.text(line.form, "doubtful" if line.doubt[1] > DOUBTFUL else "word"),
            cells.text(" ".join(after)[:CONTEXT_LENGTH]),
            cells.text(line.lemma, "text"),
            line.tag,
            None,
            line.confidence,
            round(next(worth), 2),
            "yes" if line.is_joined else None,
            CONFIRMATIONS[0],
            *map(cells.text, line.readings),
        ]


class _Cells:
    """Cells that hold text, whatever it looks like."""

    def __init__(self, sheet: Any) -> None:
        self.sheet = sheet
        bold = Font(name=DEFAULT_FONT.name, sz=DEFAULT_FONT.sz, bold=True)
        looks: dict[str, dict[str, Any]] = {
            "text": {},
            "header": {"font": bold},
            "word": {"font": bold},
            "doubtful": {"font": bold, "fill": PatternFill("solid", fgColor="FFFFE699")},
            "before": {"alignment": Alignment(horizontal="right")},
        }
        self.styles = {}
        for name, look in looks.items():
            style = NamedStyle(f"tagged {name}", number_format="@", **{"font": DEFAULT_FONT, **look})
            sheet.parent.add_named_style(style)
            self.styles[name] = style.name

    def text(self, text: str, look: str = "") -> Any:
        text = _NOT_XML.sub("\ufffd", text)
        if not text or not (look or text.startswith(("=", "#"))):  # else a formula or an error value
            return text or None
        cell = WriteOnlyCell(self.sheet, text)
        cell.data_type, cell.style = "s", self.styles[look or "text"]
        return cell
