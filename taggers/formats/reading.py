"""The four kinds of input, each read into batches of whole sentences as soon as they have arrived."""

import re
from array import array
from collections.abc import Iterable, Iterator

from morphfst.limits import MAX_SENTENCE_LENGTH
from morphfst.text.files import MAX_LINE_LENGTH, UP_TO_LAST_SPACE, FilePath, display_name, read_blocks, recut
from morphfst.tokenizer import Batch, Tokenizer, read_raw
from taggers.formats.rows import count_columns, find_words

_UP_TO_LAST_BLANK_LINE = re.compile(r".*^[ \t\r]*\n", re.DOTALL | re.MULTILINE)
_TOKEN_OR_LINE_END = re.compile(r"\S+|\n")


def read_batches(
    path: FilePath, kind: str, encoding: str, tokenizer: Tokenizer, is_conversation: bool = False
) -> Iterator[Batch]:
    """In a conversation, each blank line of `lines` gets a reply."""
    if kind == "conllu":
        return _read_conllu(path, encoding)
    if kind == "tokens":
        return _read_tokens(read_raw(path, encoding), display_name(path))
    lines = kind == "lines"
    return tokenizer.batches(read_raw(path, encoding), lines, blank_lines=lines and is_conversation)


def _read_conllu(path: FilePath, encoding: str) -> Iterator[Batch]:
    name, line, offset, columns = display_name(path), 1, 0, 0
    for text in _cut(read_blocks(path, encoding, keep_line_ends=True), _UP_TO_LAST_BLANK_LINE, name):
        if line == 1 and "\n" not in text:  # the whole file, whose lines may end in a lone CR
            text = text.replace("\r", "\n")
        columns = columns or count_columns(text, name)
        yield find_words(text, offset, name, line, columns)
        line, offset = line + text.count("\n"), offset + len(text)


def _cut(pieces: Iterable[str], whole: re.Pattern[str], name: str) -> Iterator[str]:
    complaint = f"{name} has a sentence of over {MAX_LINE_LENGTH:,} characters"
    return recut(pieces, whole, MAX_LINE_LENGTH, complaint)


def _read_tokens(pieces: Iterable[str], name: str) -> Iterator[Batch]:
    """A line of several tokens is a sentence. Lines of one token each make a sentence up to a blank line,
    unless most lines so far were sentences."""
    splitter = _Splitter()
    for text in _cut(pieces, UP_TO_LAST_SPACE, name):
        if batch := splitter.read(text):
            yield batch
    if batch := splitter.read("\n\n"):
        yield batch


class _Splitter:
    def __init__(self) -> None:
        self.text, self.offset = "", 0  # the text from the first token of the unfinished sentence
        self.spans: list[tuple[int, int]] = []  # of that sentence's tokens
        self.on_line = 0
        self.lead = 0  # of lines with several tokens over those with one

    def read(self, text: str) -> Batch | None:
        spans, ends, resume = self.spans, [0], len(self.text)
        self.text += text
        for match in _TOKEN_OR_LINE_END.finditer(self.text, resume):
            if match[0] != "\n":
                self.on_line += 1
                if self.on_line == 2 and len(spans) - 1 > ends[-1]:
                    ends.append(len(spans) - 1)
                if len(spans) - ends[-1] == MAX_SENTENCE_LENGTH:
                    ends.append(len(spans))
                spans.append(match.span())
                continue
            if (self.on_line != 1 or self.lead > 0) and len(spans) > ends[-1]:
                ends.append(len(spans))
            self.lead += (self.on_line > 1) - (self.on_line == 1)
            self.on_line = 0
        done, rest = spans[: ends[-1]], spans[ends[-1] :]
        starts, stops = (array("i", [span[side] for span in done]) for side in (0, 1))
        batch = Batch(
            self.text, starts, stops, array("i", ends), {}, array("i", [1]) * len(done), self.offset
        )
        cut = rest[0][0] if rest else len(self.text)
        self.text, self.offset = self.text[cut:], self.offset + cut
        self.spans = [(start - cut, end - cut) for start, end in rest]
        return batch if done else None
