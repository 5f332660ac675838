"""Cuts a form into its stem and affixes, as the tables write them: `nejmladšího` is `nej~mlad+š+ího`."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from io import BytesIO
from itertools import accumulate, pairwise
from typing import IO

from morphfst import Analysis, Analyzer
from morphfst.analysis.lines import LineWriter
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.tables import format_table
from morphfst.text.spelling import HYPHEN
from morphfst.text.wordlists import word_on
from morphfst.workbench.bench import Workbench


class Segmenter:
    def __init__(self, analyzer: Analyzer) -> None:
        self.bench = Workbench(analyzer)
        self.listed_glosses: dict[tuple[str, str], str] = defaultdict(str)
        for word in self.bench.grammar.words:
            key = self.bench.key(word.lemma), word.tag.upos
            self.listed_glosses[key] = self.listed_glosses[key] or word.gloss

    def segments(self, analysis: Analysis) -> str:
        """The form's own characters, with `~` after each prefix and `+` before each suffix."""
        origin, form = self.bench.compiled.origin(analysis.reading), analysis.form
        if origin is None:
            return form
        spell, key = self.bench.grammar.alphabet.spell, self.bench.key(form)
        paradigm = self.bench.paradigm(origin)
        affix = paradigm.cells[origin.cell].affix
        prefixes = list(map(spell, affix.prefix.split(PREFIX_BOUNDARY)))
        suffixes = list(map(spell, affix.suffix.split(SUFFIX_BOUNDARY)))
        stem = self.bench.key(analysis.lemma).removeprefix(spell(paradigm.lemma.prefix))
        stem = stem[: max(len(stem) - len(spell(paradigm.lemma.suffix)), 0)]
        # The first part of a compound stands before any prefix.
        start = key.rfind(HYPHEN) + 1 if affix.prefix and HYPHEN not in affix.prefix and HYPHEN in stem else 0
        stem = stem.rpartition(HYPHEN)[2] if start else stem
        cuts = [start + cut for cut in _cuts(key[start:], [*prefixes, stem, *suffixes])]
        places = self._places(form, key)
        pieces = [form[a:b] for a, b in pairwise([0, *(places[cut] for cut in cuts), len(form)])]
        before, after = filter(None, pieces[: len(prefixes)]), filter(None, pieces[len(prefixes) :])
        return "~".join([*before, "+".join(after)])

    def gloss(self, analysis: Analysis) -> str:
        lexeme = self.bench.lexeme(analysis)
        if lexeme and lexeme.entry:
            return lexeme.entry.row.get("gloss")
        return "" if lexeme else self.listed_glosses.get((self.bench.key(analysis.lemma), analysis.upos), "")

    def _places(self, form: str, key: str) -> Sequence[int]:
        """Where each character of the key begins in the form, which may have stress marks or be in NFD."""
        if len(form) == len(key):
            return range(len(form) + 1)
        ends = {len(self.bench.key(form[:end])): end for end in range(len(form) + 1)}
        return list(accumulate((ends.get(length, 0) for length in range(len(key) + 1)), max))


class SegmentWriter:
    """Writes the lines of `morphfst analyze`, each with two more columns: the pieces and the gloss."""

    def __init__(self, analyzer: Analyzer, file: IO[bytes], best: int | None = None) -> None:
        self.analyzer, self.file = analyzer, file
        self.segmenter = Segmenter(analyzer)
        self.plain = BytesIO()
        self.writer = LineWriter(analyzer.new_lookup(), self.plain, best)

    def write(self, text: str) -> None:
        for word in filter(None, map(word_on, text.split("\n"))):
            self.plain.truncate(self.plain.seek(0))
            self.writer.add(word)
            self.writer.flush()
            lines = self.plain.getvalue().split(b"\n")[:-1]
            for line, analysis in zip(lines, self.analyzer.analyze(word), strict=False):
                pieces = self.segmenter.segments(analysis).encode()
                gloss = " ".join(self.segmenter.gloss(analysis).split()) or "_"
                self.file.write(b"\t".join([line, pieces, format_table([[gloss]])]))


def _cuts(text: str, morphs: Sequence[str]) -> list[int]:
    """Where the morphs meet in the text that the rules made of them. Inserted letters go to the right."""
    joined = "".join(morphs)
    borders = list(accumulate(map(len, morphs)))[:-1]
    if joined == text:
        return borders
    # Places are counted from the end, and an ending that the rules left alone stays whole.
    opcodes = SequenceMatcher(None, joined[::-1], text[::-1], autojunk=False).get_opcodes()
    places = [0] * (len(joined) + 1)
    for _, start, end, text_start, text_end in opcodes:
        for place in range(start, end + 1):
            places[place] = text_end if place == end else min(text_start + place - start, text_end)
    places[0] = 0  # an empty ending stays empty
    tails = [joined[border:] for border in borders]
    return [len(text) - max(places[len(tail)], len(tail) * text.endswith(tail)) for tail in tails]
