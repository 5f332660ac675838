"""Reading bitexts: pairs of files in which line n of one translates line n of the other."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.errors import MorphError
from morphfst.progress import progress
from morphfst.text.files import FilePath, display_name, read_lines
from morphfst.text.spelling import plain
from taggers.bitext.direction import MAX_WORDS
from taggers.lattice import Text, TextBuilder

Split = Callable[[str], list[str]]  # from a line to its words


class Bitext(NamedTuple):
    language: str  # of the source
    source: FilePath
    target: FilePath
    links: FilePath | None = None  # a Pharaoh file, which stands in for the aligner


def with_links(bitexts: Iterable[tuple[str, FilePath, FilePath]], links: Sequence[FilePath]) -> list[Bitext]:
    """`links` is empty, or holds a Pharaoh file for each bitext."""
    return [Bitext(*files, links[index] if links else None) for index, files in enumerate(bitexts)]


class Tally(NamedTuple):
    """What became of the lines of one bitext."""

    bitext: Bitext
    kept: Sequence[int]  # line numbers, from 0
    empty: int
    too_long: int
    lengths: Sequence[int] = ()  # of the source and the target of each line in turn, in characters

    @property
    def line_count(self) -> int:
        return len(self.kept) + self.empty + self.too_long

    def __str__(self) -> str:
        return (
            f"{display_name(self.bitext.source)} and {display_name(self.bitext.target)}: "
            f"{len(self.kept):,} pairs; skipped {self.empty:,} with an empty side "
            f"and {self.too_long:,} over {MAX_WORDS} words"
        )


@dataclass(frozen=True)
class Translation:
    """All the bitexts of one source language, end to end, with sentences paired by number."""

    language: str
    source: Text
    target: Text
    places: NDArray[np.intp]  # of `target`'s tokens in the text that all source languages share
    tallies: list[Tally]


def read_bitexts(
    bitexts: Sequence[Bitext],
    split_sources: Mapping[str, Split],
    split_target: Split,
    encoding: str = "utf-8",
) -> tuple[Text, list[Translation]]:
    """The target text and its translations. A target line that several bitexts hold stands in it once."""
    shared = _SharedText(split_target)
    sides = []
    for language in dict.fromkeys(bitext.language for bitext in bitexts):
        side = _Side(split_sources[language], shared)
        for bitext in bitexts:
            if bitext.language == language:
                side.read(bitext, encoding)
        sides.append((language, side))
    text = _plain_text(shared.sentences)
    return text, [side.translation(language, text) for language, side in sides]


def _parallel_lines(bitext: Bitext, encoding: str) -> Iterator[tuple[str, str]]:
    """Blank lines at the end of one file need no partner."""
    counts, unmatched = [0, 0], False
    for source, target in zip_longest(
        read_lines(bitext.source, encoding), read_lines(bitext.target, encoding)
    ):
        counts[0] += source is not None
        counts[1] += target is not None
        if source is None or target is None:
            unmatched |= bool((source or target or "").strip())
        else:
            yield source, target
    if unmatched:
        raise MorphError(
            f"{display_name(bitext.source)} has {counts[0]} lines but {display_name(bitext.target)} has "
            f"{counts[1]}; each line of one must translate the same line of the other"
        )


def _plain_text(builder: TextBuilder) -> Text:
    """Spellings that differ only in how they are encoded are one word."""
    return builder.text().keyed(lambda word: plain(word) or word)


class _SharedText:
    """The target sentences of all the bitexts."""

    def __init__(self, split: Split) -> None:
        self.split = split
        self.sentences = TextBuilder()
        self.numbers: dict[tuple[str, int], int] = {}

    def sentence(self, line: str, repeat: int) -> int | None:
        """The sentence for a line that its file has held `repeat` times before; None if it is too long."""
        if (line, repeat) not in self.numbers:
            words = self.split(line)
            if not 0 < len(words) <= MAX_WORDS:
                return None
            self.numbers[line, repeat] = self.sentences.add(words)
        return self.numbers[line, repeat]


class _Side:
    """One source language's sentences. `partners` numbers the translation of each in the shared text."""

    def __init__(self, split: Split, shared: _SharedText) -> None:
        self.split, self.shared = split, shared
        self.sentences = TextBuilder()
        self.partners = array("i")
        self.tallies: list[Tally] = []

    def read(self, bitext: Bitext, encoding: str) -> None:
        kept, lengths, empty, too_long = array("i"), array("i"), 0, 0
        repeats: Counter[str] = Counter()
        lines = progress(_parallel_lines(bitext, encoding), f"Reading {display_name(bitext.source)}", "line")
        for number, (source, target) in enumerate(lines):
            target = target.strip()
            lengths.extend((len(source.strip()), len(target)))
            words = self.split(source) if target else []
            if not words:
                empty += 1
            elif len(words) > MAX_WORDS or (partner := self.shared.sentence(target, repeats[target])) is None:
                too_long += 1
            else:
                repeats[target] += 1
                self.sentences.add(words)
                self.partners.append(partner)
                kept.append(number)
        self.tallies.append(Tally(bitext, kept, empty, too_long, lengths))

    def translation(self, language: str, shared: Text) -> Translation:
        if not self.partners:
            raise MorphError("no pair of lines can be used. " + "; ".join(map(str, self.tallies)))
        sentences = np.array(self.partners)
        starts = np.concatenate([[0], np.cumsum(np.diff(shared.starts)[sentences])]).astype(np.int32)
        places = np.repeat(shared.starts[sentences] - starts[:-1], np.diff(starts)) + np.arange(starts[-1])
        target = Text(shared.words, shared.tokens[places], starts)
        return Translation(language, _plain_text(self.sentences), target, places, self.tallies)
