# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""A word's analyses, merged and ranked, with their probabilities and the capitals of their lemmas."""

from collections.abc import Callable

from morphfst import limits
from morphfst.analysis import kinds
from morphfst.analysis.finder import Finder
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.ranking import Ranking
from morphfst.arrays import Ints, zeros
from morphfst.tags import Tag
from morphfst.text.output import Output

LOWER, ACQUIRED, GUESSER = Casing.LOWER, Source.ACQUIRED, Source.GUESSER
INSIDE_SENTENCE, CASELESS, UNMARKED = kinds.INSIDE_SENTENCE, kinds.CASELESS, kinds.UNMARKED
SOURCE_NAMES = kinds.SOURCE_NAMES
NO_TAG = Tag("_")


class Analysis:
    """One way to take a word: its lemma and tag. `source` names the module that gave it."""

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
    """An analysis with no tag number and no stem end yet."""
    analysis = Analysis.__new__(Analysis)
    analysis.form, analysis.lemma, analysis.tag = form, lemma, tag
    analysis.probability, analysis.source, analysis.reading = probability, source, reading
    analysis.tag_number = analysis.stem_end = -1
    return analysis


class Lookups:
    """Lends each call a Lookup of its own, so that threads share no buffers."""

    def __init__(self, new_lookup: Callable[[], "Lookup"]) -> None:
        self.new_lookup = new_lookup
        self._idle: list[Lookup] = []

    def analyze(self, word: str) -> list[Analysis]:
        """The analyses of a word, best first. With none, there is one whose source is `none`."""
        lookup = self._borrow()
        analyses = lookup.analyses(word, 0, False)
        self._idle.append(lookup)
        return analyses or [new_analysis(word, "_", NO_TAG, 1.0, "none", -1)]

    def candidates(
        self, word: str, inside_sentence: bool = False, caseless: bool = False, unmarked: bool = False
    ) -> list[Analysis]:
        """For taggers: tags keep their hidden features, and a capital inside a sentence favours names.

        If the text is `caseless`, the word's capitals say nothing, so common words, names and acronyms
        compete by their frequencies. If it is `unmarked`, the word may lack its diacritics.
        """
        setting = CASELESS if caseless else INSIDE_SENTENCE if inside_sentence else 0
        lookup = self._borrow()
        analyses = lookup.analyses(word, setting | UNMARKED if unmarked else setting, True)
        self._idle.append(lookup)
        return analyses

    def frequency(self, word: str) -> float:
        """Occurrences in 10,000 words, by the word list and the lexicons; 0 if it is only guessed."""
        lookup = self._borrow()
        frequency = lookup.frequency(word)
        self._idle.append(lookup)
        return frequency

    def _borrow(self) -> "Lookup":
        try:
            return self._idle.pop()
        except IndexError:
            return self.new_lookup()


class Lookup:
    """Holds the buffers of a lookup, so it serves one thread at a time."""

    def __init__(self, finder: Finder, tags: list[Tag], printed_tags: Ints, lower_lemmas: bool) -> None:
        """`printed_tags[t]` is the number of tag t without its hidden features."""
        self.finder = finder
        self.readings = finder.cascade.readings
        self.case = finder.spelling.case
        self.tags = tags
        self.lower_lemmas = lower_lemmas
        self._classify(printed_tags)
        self.hits = Hits(limits.MAX_ANALYSES)
        self.ranking = Ranking(limits.MAX_ANALYSES)
        self.output = Output()

    def _classify(self, printed_tags: Ints) -> None:
        """A reading's class is its tag's number, plus `len(tags)` if its lemma takes capitals."""
        readings = self.readings
        self.printed_tags = printed_tags
        self.whole_classes: Ints = zeros("i", readings.count)
        self.printed_classes: Ints = zeros("i", readings.count)
        for reading in range(readings.count):
            tag = max(readings.tags[reading], 0)
            first_class = len(self.tags) if self.takes_capitals(reading) else 0
            self.whole_classes[reading] = first_class + tag
            self.printed_classes[reading] = first_class + printed_tags[tag]

    def analyses(self, word: str, setting: int, shows_hidden: bool) -> list[Analysis]:
        """Best first. `setting` is that of `Finder.find`."""
        hits = self.hits
        self.find(word, setting, shows_hidden)
        analyses = []
        lemma, last_key, took_capitals = "", 0, False
        for place in range(hits.count):
            hit = self.ranking.order[place]
            reading, number = hits.readings[hit], hits.lemmas[hit]
            key, takes_capitals = hits.lemma_keys[number], self.takes_capitals(reading)
            if place == 0 or key != last_key or takes_capitals != took_capitals:
                self.write_lemma(self.output, hit)
                lemma, last_key, took_capitals = self.output.take_text(), key, takes_capitals
            tag = self.tag_number(reading, shows_hidden)
            source = SOURCE_NAMES[self.readings.sources[reading]]
            probability = self.ranking.probabilities[hit]
            analysis = new_analysis(word, lemma, self.tags[tag], probability, source, reading)
            analysis.tag_number, analysis.stem_end = tag, hits.stem_ends[number]
            analyses.append(analysis)
        return analyses

    def frequency(self, word: str) -> float:
        """See `Lookups.frequency`."""
        self.finder.find(self.hits, word, 0)
        total = 0.0
        for hit in range(self.hits.count):
            if self.readings.sources[self.hits.readings[hit]] < GUESSER:
                total += self.hits.weights[hit]
        return 0.0 if self.hits.offset else total

    def find(self, word: str, setting: int, shows_hidden: bool) -> None:
        """Leaves the word's analyses in `hits`, and their order in `ranking`."""
        self.finder.find(self.hits, word, setting)
        self.rank(shows_hidden)

    def rank(self, shows_hidden: bool) -> None:
        """Analyses with one lemma and tag count as one."""
        if self.hits.count > 1 and shows_hidden:
            self.hits.merge(self.whole_classes)
        elif self.hits.count > 1:
            self.hits.merge(self.printed_classes)
        self.ranking.rank(self.hits)

    def tag_number(self, reading: int, shows_hidden: bool) -> int:
        """The place of the reading's tag in `tags`."""
        tag = max(self.readings.tags[reading], 0)
        return tag if shows_hidden else self.printed_tags[tag]

    def takes_capitals(self, reading: int) -> bool:
        """Whether the lemma is a name that only the form can show the capitals of."""
        is_unlisted = ACQUIRED <= self.readings.sources[reading] <= GUESSER
        return is_unlisted and self.readings.casings[reading] != LOWER and not self.lower_lemmas

    def write_form(self, output: Output, word: str | None) -> None:
        """With no `word`, it was a plain line."""
        if word is None:
            output.add_codes(self.hits.word, 0, self.hits.length)
        else:
            output.add_text(word, 0, len(word))

    def write_lemma(self, output: Output, hit: int) -> None:
        """A shape's blank lemma stands for the token."""
        hits = self.hits
        reading, lemma = hits.readings[hit], hits.lemmas[hit]
        start, end = hits.bounds[lemma], hits.bounds[lemma + 1]
        if start == end:
            self.write_form(output, hits.token or None)
        else:
            if hits.offset:
                self._write_first_part(output, self.readings.casings[reading] != LOWER)
            if self.takes_capitals(reading):
                start += self._write_capitals(output, start, end)
            output.add_codes(hits.letters, start, end)

    def _write_first_part(self, output: Output, is_name: bool) -> None:
        """What stands before the part that was looked up. A capital that only opens the word is dropped."""
        part = self.hits.written[: self.hits.offset]
        if self.lower_lemmas or not (is_name or part[1:] != part[1:].lower() or len(part) == 2):
            part = self.case.lower(part)
        output.add_text(part, 0, len(part))

    def _write_capitals(self, output: Output, start: int, end: int) -> int:
        """Writes as much of a name as the form shares with it, as the form has it. Returns how much."""
        hits = self.hits
        shared, most = 0, min(end - start, len(hits.written) - hits.offset)
        while shared < most and hits.letters[start + shared] == hits.word[hits.offset + shared]:
            shared += 1
        is_whole_word = shared == end - start == hits.length - hits.offset
        if not is_whole_word and hits.written.isupper():
            shared = min(shared, 1)  # PRAZE is a form of Praha, but NATO is itself
        if shared == 0:  # a rule or a prefix has changed the first letter
            capital = self.case.capitalized(chr(hits.letters[start]))
            output.add_text(capital, 0, len(capital))
            return 1
        output.add_text(hits.written, hits.offset, hits.offset + shared)
        return shared
