"""The tokenizer as its users see it: pieces of text in, batches of whole sentences out."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from morphfst.errors import MorphError
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.files import UP_TO_LAST_SPACE, FilePath, display_name, read_text, recut
from morphfst.tokenizer.dictionary import Dictionary, NoGrammar
from morphfst.tokenizer.scanner import Scan, Scanner
from morphfst.tokenizer.vocabulary import Vocabulary

PIECE_LENGTH = 1 << 16
MAX_UNSPACED_LENGTH = 16_000_000

_CONLLU_START = re.compile(r"\s*(?:#.*\n\s*)*1(?:-\d+)?(?:\t[^\t\n]+){9}$", re.MULTILINE)


class Batch(NamedTuple):
    """Whole sentences. Only white space lies between tokens, and it or the end of input follows the last."""

    text: str
    starts: "array[int]"  # token k is text[starts[k] : ends[k]]
    ends: "array[int]"
    sentences: "array[int]"  # sentence s has the tokens from sentences[s] up to sentences[s + 1]
    splits: dict[int, tuple[str, ...]]  # the words of each multiword token
    sizes: "array[int]"  # how many words each token has
    offset: int = 0  # how many characters of the input come before `text`

    def words(self, sentence: int) -> list[str]:
        first, last = self.sentences[sentence], self.sentences[sentence + 1]
        text = self.text
        words = [
            text[start:end] for start, end in zip(self.starts[first:last], self.ends[first:last], strict=True)
        ]
        if self.splits:
            for token in range(last - 1, first - 1, -1):
                if token in self.splits:
                    words[token - first : token - first + 1] = self.splits[token]
        return words


class Tokenizer:
    def __init__(self, analyzer: Dictionary | None = None) -> None:
        self._vocabulary = Vocabulary(NoGrammar() if analyzer is None else analyzer)
        self._scanner = Scanner(self._vocabulary)

    def words(self, line: str) -> list[str]:
        """The words of one sentence."""
        batch = self._batch(self._scanner.scan(line, True, True))
        return [word for sentence in range(len(batch.sentences) - 1) for word in batch.words(sentence)]

    def sentences(self, pieces: Iterable[str], lines: bool = False) -> Iterator[list[str]]:
        """The words of each sentence."""
        for batch in self.batches(pieces, lines):
            yield from map(batch.words, range(len(batch.sentences) - 1))

    def batches(self, pieces: Iterable[str], lines: bool = False) -> Iterator[Batch]:
        """Each sentence comes as soon as its end is certain. With `lines`, each line is a sentence."""
        rest, offset = "", 0
        for text in _cut_at_spaces([pieces] if isinstance(pieces, str) else pieces):
            scan = self._scanner.scan(rest + text, lines, not text[-1:].isspace())
            rest = scan.rest()
            if len(scan.sentences) > 1:
                yield self._batch(scan, offset)
            offset += len(scan.text) - len(rest)

    def _batch(self, scan: Scan, offset: int = 0) -> Batch:
        sizes = array("i", [1]) * scan.sentences[-1]
        batch = Batch(scan.text, scan.starts(), scan.ends(), array("i", scan.sentences), {}, sizes, offset)
        fits = self._vocabulary.contractions.fits
        for token, (words, conditions) in self._scanner.contractions(scan).items():
            if not conditions.depends_on_neighbours or fits(conditions, *_neighbours(batch, token)):
                batch.splits[token] = words
                sizes[token] = len(words)
        return batch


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


def _neighbours(batch: Batch, token: int) -> tuple[str, str]:
    """The tokens before and after, or nothing at the edge of the sentence."""
    sentence = bisect_right(batch.sentences, token)
    inside = range(batch.sentences[sentence - 1], batch.sentences[sentence])
    before, after = (
        batch.text[batch.starts[other] : batch.ends[other]][:MAX_WORD_LENGTH] if other in inside else ""
        for other in (token - 1, token + 1)
    )
    return before, after
