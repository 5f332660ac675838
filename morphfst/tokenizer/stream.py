"""The tokenizer as its users see it: pieces of text in, batches of whole sentences out."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.files import UP_TO_LAST_SPACE, FilePath, display_name, read_text, recut
from morphfst.tokenizer.dictionary import Dictionary, NoGrammar
from morphfst.tokenizer.layout import REACH
from morphfst.tokenizer.scan import Scan, words_between
from morphfst.tokenizer.scanner import Scanner
from morphfst.tokenizer.vocabulary import Vocabulary

PIECE_LENGTH = 1 << 16
MAX_UNSPACED_LENGTH = 16_000_000
LONGEST_FIRST_LINE = 200_000  # pieces with no line end in this many characters are themselves lines

_BLANK_LINE = re.compile(r"^[^\S\n]*\n", re.MULTILINE)
_CONLLU_START = re.compile(r"\s*(?:#.*\n\s*)*1(?:-\d+)?(?:\t[^\t\n]+){9}$", re.MULTILINE)


class Batch(NamedTuple):
    """Whole sentences. `text` goes on after them unless the input ends there, and may begin before them.

    Only white space lies between tokens, and only a token that is `joined` has any inside.
    """

    text: str
    starts: "array[int]"  # token k is text[starts[k] : ends[k]]
    ends: "array[int]"
    sentences: "array[int]"  # sentence s has the tokens from sentences[s] up to sentences[s + 1]
    splits: dict[int, tuple[str, ...]]  # the words of each multiword token
    sizes: "array[int]"  # how many words each token has
    offset: int = 0  # how many characters of the input come before `text`
    joined: dict[int, str] = {}  # noqa: RUF012  the word of each token that is broken over lines
    paragraphs: frozenset[int] = frozenset()  # the sentences that begin one
    blank_lines: tuple[int, ...] = ()  # if asked for: how many of the sentences come before each

    def words(self, sentence: int, marked: bool = False) -> list[str]:
        """The words of a sentence, with contractions split and broken words joined.

        If `marked`, a multiword token's later words are `Joined`, which no kernel takes for a `str`.
        """
        first, last = self.sentences[sentence], self.sentences[sentence + 1]
        return words_between(self, first, last, marked)


class Tokenizer:
    """Cuts text by a grammar's conventions, or with no grammar by general ones."""

    def __init__(self, analyzer: Dictionary | None = None) -> None:
        self._vocabulary = Vocabulary(NoGrammar() if analyzer is None else analyzer)
        self._scanner = Scanner(self._vocabulary)

    def words(self, line: str, marked: bool = False) -> list[str]:
        """The words of one sentence."""
        batch = self._batch(self._scanner.scan(line, 0, True, True))
        return [
            word for sentence in range(len(batch.sentences) - 1) for word in batch.words(sentence, marked)
        ]

    def sentences(
        self, pieces: Iterable[str], lines: bool = False, marked: bool = False
    ) -> Iterator[list[str]]:
        """The words of each sentence. With `lines`, the pieces may also be lines without their ends."""
        for batch in self.batches(with_line_ends(pieces) if lines else pieces, lines):
            yield from map(batch.words, range(len(batch.sentences) - 1), repeat(marked))

    def batches(
        self, pieces: Iterable[str], lines: bool = False, blank_lines: bool = False
    ) -> Iterator[Batch]:
        """Each sentence comes as soon as its end is certain. With `lines`, each line is a sentence.

        With `blank_lines` too, those are reported as they come, if need be in a batch with no sentence.
        """
        kept, start, offset = "", 0, 0  # the unfinished sentence starts at kept[start]
        for text in _cut_at_spaces([pieces] if isinstance(pieces, str) else pieces):
            scan = self._scanner.scan(kept + text, start, lines, not text[-1:].isspace())
            blank = _blank_lines(scan, len(kept)) if blank_lines else ()
            if len(scan.sentences) > 1 or blank:
                yield self._batch(scan, offset, blank)
            dropped = max(0, scan.unfinished() - REACH - 1)
            kept, start, offset = scan.text[dropped:], scan.unfinished() - dropped, offset + dropped

    def _batch(self, scan: Scan, offset: int = 0, blank_lines: tuple[int, ...] = ()) -> Batch:
        count = scan.sentences[-1]
        batch = Batch(
            text=scan.text,
            starts=scan.starts(),
            ends=scan.ends(),
            sentences=array("i", scan.sentences),
            splits={},
            sizes=array("i", [1]) * count,
            offset=offset,
            joined={token: word for token, word in scan.joined.items() if token < count},
            paragraphs=frozenset(self._scanner.paragraphs(scan)),
            blank_lines=blank_lines,
        )
        batch.splits.update(self._scanner.syntactic_words(scan))
        fits = self._vocabulary.contractions.fits
        for token, (words, conditions) in self._scanner.contractions(scan).items():
            if not conditions.depends_on_neighbours or fits(conditions, *_neighbours(scan, token)):
                batch.splits[token] = words
        for token, words in batch.splits.items():
            batch.sizes[token] = len(words)
        return batch


def with_line_ends(pieces: Iterable[str]) -> Iterator[str]:
    """Pieces of a text that has a sentence a line. If they hold no line end, each is a line and gets one.

    Nothing is held back that could have been used, since no sentence is finished before the first line end.
    """
    rest, first, length = iter([pieces] if isinstance(pieces, str) else pieces), [], 0
    for piece in rest:
        first.append(piece)
        length += len(piece) + 1
        if "\n" in piece or length > LONGEST_FIRST_LINE:
            break
    are_lines = len(first) > 1 and "\n" not in first[-1] and max(map(len, first)) > 1
    for piece in chain(first, rest):
        yield piece + "\n" if are_lines and not piece.endswith("\n") else piece


def read_raw(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """A file of raw text in pieces. A treebank is refused, since its columns would pass for words."""
    pieces = read_text(path, encoding)
    first = next(pieces, "")
    if _CONLLU_START.match(first):
        raise MorphError(f"{display_name(path)} is CoNLL-U, not raw text; to tag it, use --input conllu")
    yield first
    yield from pieces


def _cut_at_spaces(pieces: Iterable[str]) -> Iterator[str]:
    """The text again in short pieces, of which all but the last end in white space."""
    short = (piece[at : at + PIECE_LENGTH] for piece in pieces for at in range(0, len(piece), PIECE_LENGTH))
    complaint = f"the text has over {MAX_UNSPACED_LENGTH:,} characters with no white space"
    return recut(short, UP_TO_LAST_SPACE, MAX_UNSPACED_LENGTH, complaint)


def _blank_lines(scan: Scan, start: int) -> tuple[int, ...]:
    """For each blank line that ends after `start`, how many sentences come before it."""
    starts = scan.starts()
    ends = [match.end() for match in _BLANK_LINE.finditer(scan.text) if match.end() > start]
    return tuple(bisect_right(scan.sentences, bisect_left(starts, end)) - 1 for end in ends)


def _neighbours(scan: Scan, token: int) -> tuple[str, str]:
    """The tokens before and after, or nothing at the edge of the sentence."""
    sentence = bisect_right(scan.sentences, token)
    inside = range(scan.sentences[sentence - 1], scan.sentences[sentence])
    before, after = (
        scan.token(other)[:MAX_WORD_LENGTH] if other in inside else "" for other in (token - 1, token + 1)
    )
    return before, after
