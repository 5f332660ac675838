# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""Ranked analyses with probabilities: as objects for Python, or as the lines that `analyze` prints."""

from array import array

from morphfst import limits
from morphfst.analysis.finder import Finder
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing, Source
from morphfst.arrays import Ints
from morphfst.tags import Tag
from morphfst.text.output import Output

LOWER, ACQUIRED, GUESSER = Casing.LOWER, Source.ACQUIRED, Source.GUESSER
SOURCE_NAMES = [source.name.lower() for source in Source]
NO_TAG = Tag("_")


class Analysis:
    """One reading of a word. `source` names the module that gave it."""

    form: str
    lemma: str
    tag: Tag
    probability: float
    source: str
    tag_number: int  # the place of the tag in `Analyzer.tags`, or -1
    reading: int  # for `CompiledGrammar.origin`, or -1
    stem_end: int  # in the form

    @property
    def upos(self) -> str:
        return self.tag.upos

    @property
    def feats(self) -> str:
        return self.tag.feats

    def _identity(self) -> tuple[str, str, Tag, float, str]:
        return self.form, self.lemma, self.tag, self.probability, self.source

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Analysis {self.form!r}: {self.lemma!r} {self.tag}, {self.probability:.3g} by {self.source}>"


def new_analysis(form: str, lemma: str, tag: Tag, probability: float, source: str, reading: int) -> Analysis:
    analysis = Analysis.__new__(Analysis)
    analysis.form, analysis.lemma, analysis.tag = form, lemma, tag
    analysis.probability, analysis.source, analysis.reading = probability, source, reading
    analysis.tag_number = analysis.stem_end = -1
    return analysis


class Lookups:
    """Lends each call a Lookup of its own, so that threads share no buffers."""

    def __init__(self, finder: Finder, tags: list[Tag], printed_tags: Ints, lower_lemmas: bool) -> None:
        self._arguments = finder, tags, printed_tags, lower_lemmas
        self._idle = [Lookup(finder, tags, printed_tags, lower_lemmas)]

    def analyze(self, word: str) -> list[Analysis]:
        """The analyses of a word, best first. With none, there is one whose source is `none`."""
        lookup = self._borrow()
        analyses = lookup.analyses(word, False, False)
        self._idle.append(lookup)
        return analyses or [new_analysis(word, "_", NO_TAG, 1.0, "none", -1)]

    def candidates(self, word: str, inside_sentence: bool = False) -> list[Analysis]:
        """For taggers: tags keep their hidden features, and a capital inside a sentence favours names."""
        lookup = self._borrow()
        analyses = lookup.analyses(word, inside_sentence, True)
        self._idle.append(lookup)
        return analyses

    def frequency(self, word: str) -> float:
        """Occurrences in 10,000 words, by the word list and the lexicons; 0 if it is only guessed."""
        lookup = self._borrow()
        frequency = lookup.frequency(word)
        self._idle.append(lookup)
        return frequency

    def _lines(self, words: list[str], best: int) -> bytes:
        lookup = self._borrow()
        lines = lookup.lines(words, best)
        self._idle.append(lookup)
        return lines

    def _borrow(self) -> "Lookup":
        try:
            return self._idle.pop()
        except IndexError:
            return Lookup(*self._arguments)


class Lookup:
    """Holds the buffers of a lookup, so it serves one thread at a time."""

    def __init__(self, finder: Finder, tags: list[Tag], printed_tags: Ints, lower_lemmas: bool) -> None:
        """`printed_tags[t]` is the number of tag t without its hidden features."""
        self.finder = finder
        self.readings = finder.cascade.readings
        self.tags = tags
        self.printed_tags = printed_tags
        self.lower_lemmas = lower_lemmas
        self.hits = Hits(limits.MAX_ANALYSES)
        self.output = Output()
        self.line_starts: Ints = array("q", [0]) * limits.MAX_ANALYSES  # of each place's form and lemma
        self.line_ends: Ints = array("q", [0]) * limits.MAX_ANALYSES
        self.tag_columns: list[bytes | None] = [None] * len(tags)
        self.source_columns = [f"\t{name}\n".encode() for name in SOURCE_NAMES]

    def analyses(self, word: str, inside_sentence: bool, shows_hidden: bool) -> list[Analysis]:
        total = self._find(word, inside_sentence, shows_hidden)
        hits = self.hits
        analyses = []
        lemma = ""
        for place in range(hits.count):
            hit = hits.ranking[place]
            if place == 0 or self._lemma_key(hit) != self._lemma_key(hits.ranking[place - 1]):
                self._write_lemma(hit, word)
                lemma = self.output.take_text()
            tag, reading = self._tag(hit, shows_hidden), hits.readings[hit]
            source = SOURCE_NAMES[self.readings.sources[reading]]
            analysis = new_analysis(word, lemma, self.tags[tag], hits.weights[hit] / total, source, reading)
            analysis.tag_number, analysis.stem_end = tag, hits.stem_ends[hit]
            analyses.append(analysis)
        return analyses

    def frequency(self, word: str) -> float:
        self.finder.find(self.hits, word, False)
        total = 0.0
        for hit in range(self.hits.count):
            if self.readings.sources[self.hits.readings[hit]] < GUESSER:
                total += self.hits.weights[hit]
        return 0.0 if self.hits.offset else total

    def lines(self, words: list[str], best: int) -> bytes:
        for word in words:
            self._write_lines(word, best)
        return self.output.take()

    def _write_lines(self, word: str, best: int) -> None:
        total = self._find(word, False, False)
        hits, output = self.hits, self.output
        form_start = output.size
        output.add_text(word, 0, len(word))
        output.add_character(ord("\t"))
        form_end = output.size
        if hits.count == 0:
            output.add_bytes(b"_\t_\t_\t1.0000\tnone\n")
        for place in range(min(hits.count, best)):
            hit = hits.ranking[place]
            earliest = hits.first_with(self._lemma_key(hit), 0, place)
            if earliest < place:
                output.repeat(self.line_starts[earliest], self.line_ends[earliest])
            else:
                self.line_starts[place] = output.size if place else form_start
                if place:
                    output.repeat(form_start, form_end)
                self._write_lemma(hit, word)
                self.line_ends[place] = output.size
            output.add_bytes(self._tag_columns(self._tag(hit, False)))
            output.add_probability(hits.weights[hit] / total)
            output.add_bytes(self.source_columns[self.readings.sources[hits.readings[hit]]])

    def _find(self, word: str, inside_sentence: bool, shows_hidden: bool) -> float:
        """Ranks the analyses, with those of one lemma and tag as one. Returns their total weight."""
        hits = self.hits
        self.finder.find(hits, word, inside_sentence)
        for hit in range(hits.count):
            earliest = hits.first_with(self._lemma_key(hit) ^ (self._tag(hit, shows_hidden) << 1), 0, hit)
            if earliest != hit:
                hits.weights[earliest] += hits.weights[hit]
                hits.weights[hit] = 0
        hits.drop_weightless(0)
        hits.rank()
        return hits.total(0)

    def _tag(self, hit: int, shows_hidden: bool) -> int:
        tag = max(self.readings.tags[self.hits.readings[hit]], 0)
        return tag if shows_hidden else self.printed_tags[tag]

    def _tag_columns(self, number: int) -> bytes:
        columns = self.tag_columns[number]
        if columns is None:
            tag = self.tags[number]
            columns = self.tag_columns[number] = f"\t{tag.upos}\t{tag.feats}\t".encode()
        return columns

    def _lemma_key(self, hit: int) -> int:
        return self.hits.lemma_keys[hit] ^ self._takes_capitals(hit)

    def _takes_capitals(self, hit: int) -> bool:
        """Whether the lemma is a name that only the form can show the capitals of."""
        reading = self.hits.readings[hit]
        is_unlisted = ACQUIRED <= self.readings.sources[reading] <= GUESSER
        return is_unlisted and self.readings.casings[reading] != LOWER and not self.lower_lemmas

    def _write_lemma(self, hit: int, word: str) -> None:
        hits = self.hits
        start, end = hits.starts[hit], hits.ends[hit]
        if start == end:
            self.output.add_text(word, 0, len(word))
            return
        if hits.offset:
            self._write_first_part(self.readings.casings[hits.readings[hit]] != LOWER)
        if self._takes_capitals(hit):
            start += self._write_capitals(start, end)
        self.output.add_codes(hits.letters, start, end)

    def _write_first_part(self, is_name: bool) -> None:
        """What stands before the part that was looked up. A capital that only opens the word is dropped."""
        part = self.hits.written[: self.hits.offset]
        if self.lower_lemmas or not (is_name or part[1:] != part[1:].lower() or len(part) == 2):
            part = part.lower()
        self.output.add_text(part, 0, len(part))

    def _write_capitals(self, start: int, end: int) -> int:
        """Writes as much of a name as the form shares with it, as the form has it. Returns how much."""
        hits = self.hits
        shared, most = 0, min(end - start, hits.length - hits.offset)
        while shared < most and hits.letters[start + shared] == hits.word[hits.offset + shared]:
            shared += 1
        is_whole_word = shared == end - start == hits.length - hits.offset
        if not is_whole_word and hits.written.isupper():
            shared = min(shared, 1)  # PRAZE is a form of Praha, but NATO is itself
        if shared == 0:  # a rule or a prefix has changed the first letter
            capital = chr(hits.letters[start]).upper()
            self.output.add_text(capital, 0, len(capital))
            return 1
        self.output.add_text(hits.written, hits.offset, hits.offset + shared)
        return shared
