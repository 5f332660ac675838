"""Cuts a form into its stem and affixes, as the tables write them: `nejmladšího` is `nej~mlad+š+ího`."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from io import BytesIO
from itertools import accumulate
from typing import IO, NamedTuple

from morphfst import Analysis, Analyzer, storage
from morphfst.analysis.compiled import OLDEST_FORMAT
from morphfst.analysis.dividing import places_in_form
from morphfst.analysis.lines import LineWriter
from morphfst.analysis.paths import Span, spans
from morphfst.grammar.acquired import stored_glosses
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.morphotactics import Morpheme
from morphfst.grammar.paradigms import Cell, Paradigm
from morphfst.grammar.tables import format_table
from morphfst.text.spelling import HYPHEN
from morphfst.text.wordlists import word_on
from morphfst.workbench.bench import Workbench
from morphfst.workbench.interlinear.labels import affix_label


class Morph(NamedTuple):
    """A piece of a form, in the form's own characters."""

    text: str
    gloss: str
    role: str  # prefix, stem or suffix
    starts_word: bool = False  # whether it begins a syntactic word after the first
    # The features of its word that no letters stand for. None if the word has no morphemes to tell by.
    unspoken: frozenset[str] | None = None


class Segmenter:
    def __init__(self, analyzer: Analyzer) -> None:
        self.bench = Workbench(analyzer)
        self.acquired_glosses = stored_glosses((analyzer.compiled.contents["acquired"] or {}).get("glosses"))
        self.listed_glosses: dict[tuple[str, str], str] = defaultdict(str)
        for word in self.bench.grammar.words:
            key = self.bench.key(word.lemma), word.tag.upos
            self.listed_glosses[key] = self.listed_glosses[key] or word.gloss

    def morphs(self, analysis: Analysis) -> list[Morph]:
        """The pieces that its path cuts the form into. A stem with no gloss is glossed by its lemma."""
        origin, form = self.bench.compiled.origin(analysis.reading), analysis.form
        stem_gloss = ".".join(self.gloss(analysis).split()) or analysis.entry_lemma
        if origin is None or analysis.stem_end < 0:
            return [Morph(form, stem_gloss, "stem")]
        cell, cuts = self.bench.cell(origin), list(analysis.cuts)
        if storage.format_of(self.bench.compiled.data) == OLDEST_FORMAT:
            cuts = self._inferred_cuts(analysis, self.bench.paradigm(origin), cell)
        places = places_in_form(form, self.bench.key)
        bounds = [0, *(places[min(cut, len(places) - 1)] for cut in cuts), len(form)]
        prefixes, suffixes = spans(cell.morphemes)
        stem = len(bounds) + suffixes[0][0] - 1
        glosses, word_starts = {stem: stem_gloss}, set()
        unspoken = [set[str]()]  # for each syntactic word
        for morpheme, *own_spans in zip(cell.morphemes, prefixes, suffixes, strict=True):
            pieces = [piece for piece in _pieces(own_spans, len(bounds)) if bounds[piece] < bounds[piece + 1]]
            glosses |= dict.fromkeys(pieces, _gloss(morpheme))
            if morpheme.word:
                word_starts.add(len(bounds) + own_spans[1][0])
                unspoken.append(set())
            names = {name for name, _ in morpheme.features}
            unspoken[-1] = unspoken[-1] - names if pieces else unspoken[-1] | names
        return [
            Morph(
                text,
                glosses.get(piece) or text,
                _role(piece, stem),
                piece in word_starts,
                frozenset(unspoken[sum(start <= piece for start in word_starts)]),
            )
            for piece in range(len(bounds) - 1)
            if (text := form[bounds[piece] : bounds[piece + 1]])
        ]

    def segments(self, analysis: Analysis) -> str:
        """The form's own characters, with `~` after each prefix and `+` before each suffix."""
        signs = {"prefix": "{}~", "stem": "{}", "suffix": "+{}"}
        return "".join(signs[morph.role].format(morph.text) for morph in self.morphs(analysis)).removeprefix(
            "+"
        )

    def glosses(self, analysis: Analysis) -> str:
        """Such as `house-PL-LOC=PST`, where `=` stands before a syntactic word."""
        return "".join("-="[morph.starts_word] + morph.gloss for morph in self.morphs(analysis))[1:]

    def gloss(self, analysis: Analysis) -> str:
        lexeme = self.bench.lexeme(analysis)
        if lexeme is None:
            return self.listed_glosses.get((self.bench.key(analysis.lemma), analysis.upos), "")
        own = lexeme.entry.row.get("gloss") if lexeme.entry else ""
        return own or self.acquired_glosses.get((self.bench.key(lexeme.lemma), lexeme.paradigm.name), "")

    def _inferred_cuts(self, analysis: Analysis, paradigm: Paradigm, cell: Cell) -> list[int]:
        """A file of format 3 has no boundaries on its paths, so the affixes are matched with the form."""
        spell, key = self.bench.grammar.alphabet.spell, self.bench.key(analysis.form)
        prefixes = list(map(spell, cell.affix.prefix.split(PREFIX_BOUNDARY))) if cell.affix.prefix else []
        suffixes = list(map(spell, cell.affix.suffix.split(SUFFIX_BOUNDARY)))
        stem = self.bench.key(analysis.lemma).removeprefix(spell(paradigm.lemma.prefix))
        stem = stem[: max(len(stem) - len(spell(paradigm.lemma.suffix)), 0)]
        # The first part of a compound stands before any prefix.
        start = (
            key.rfind(HYPHEN) + 1 if prefixes and HYPHEN not in cell.affix.prefix and HYPHEN in stem else 0
        )
        stem = stem.rpartition(HYPHEN)[2] if start else stem
        return [start + cut for cut in _cuts(key[start:], [*prefixes, stem, *suffixes])]


class SegmentWriter:
    """Writes the lines of `morphfst analyze` with two more columns: the pieces and the gloss.

    That is the gloss of the stem, or with `by_morpheme` those of all pieces.
    """

    def __init__(
        self, analyzer: Analyzer, file: IO[bytes], best: int | None = None, by_morpheme: bool = False
    ) -> None:
        self.analyzer, self.file = analyzer, file
        self.segmenter = Segmenter(analyzer)
        self.gloss = self.segmenter.glosses if by_morpheme else self.segmenter.gloss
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
                gloss = " ".join(self.gloss(analysis).split()) or "_"
                self.file.write(b"\t".join([line, pieces, format_table([[gloss]])]))


def _pieces(own_spans: Sequence[Span], bound_count: int) -> list[int]:
    return [place % bound_count for start, end in own_spans for place in range(start, end)]


def _role(piece: int, stem: int) -> str:
    return "stem" if piece == stem else "prefix" if piece < stem else "suffix"


def _gloss(morpheme: Morpheme) -> str:
    """Its own, or else that of its features, such as `1SG.POSS`."""
    return ".".join(morpheme.gloss.split()) or affix_label(dict(morpheme.features))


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
