# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""A word's analyses, merged and ranked, with their probabilities and the capitals of their lemmas."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import attrgetter
from warnings import warn

from morphfst import limits
from morphfst.analysis import kinds
from morphfst.analysis.dividing import likeliest_division, places_in_form
from morphfst.analysis.finder import Finder
from morphfst.analysis.hits import Hits, bound_index
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.ranking import Ranking
from morphfst.tags import Tag
from morphfst.text.output import Output

LOWER, WORDS, GUESSER = Casing.LOWER, Source.WORDS, Source.GUESSER
INSIDE_SENTENCE, CASELESS, UNMARKED = kinds.INSIDE_SENTENCE, kinds.CASELESS, kinds.UNMARKED
SOURCE_NAMES = kinds.SOURCE_NAMES
STAND_IN_SOURCES = ("number", "abbreviation", "shape")  # their paths have the lemma of another word
NO_TAG = Tag("_")


class Analysis:
    """One way to take a word: its lemma and tag. `source` names the module that gave it.

    If the token is several syntactic words, `words` has an analysis of each, and the lemma and tag are the
    first's.
    """

    form: str
    lemma: str
    tag: Tag
    probability: float
    source: str
    tag_number: int  # the place of the tag in `Analyzer.tags`, or -1
    reading: int  # for `CompiledGrammar.origin`, or -1
    stem_end: int  # in the form
    inner_cuts: tuple[int, ...]  # where its pieces meet, if that is not only at `stem_end`
    entry_lemma: str  # the lemma without what affixes add to it
    words: tuple["Analysis", ...]

    @property
    def cuts(self) -> tuple[int, ...]:
        """Where the stem and the affixes meet, in the form as the grammar spells it."""
        return self.inner_cuts or (self.stem_end,)

    @property
    def upos(self) -> str:
        return self.tag.upos

    @property
    def feats(self) -> str:
        return self.tag.feats

    def _identity(self) -> tuple[object, ...]:
        return self.form, self.lemma, self.tag, self.probability, self.source, self.words

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        words = " + ".join([f"{word.lemma!r} {word.tag}" for word in self.words or [self]])
        return f"<Analysis {self.form!r}: {words}, {self.probability:.3g} by {self.source}>"


def new_analysis(form: str, lemma: str, tag: Tag, probability: float, source: str, reading: int) -> Analysis:
    """An analysis with no tag number and no stem end yet."""
    analysis = Analysis.__new__(Analysis)
    analysis.form, analysis.lemma, analysis.tag = form, lemma, tag
    analysis.probability, analysis.source, analysis.reading = probability, source, reading
    analysis.tag_number = analysis.stem_end = -1
    analysis.entry_lemma, analysis.inner_cuts, analysis.words = lemma, (), ()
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
        lookup = self._borrow()
        analyses = lookup.single_words(word, _setting(inside_sentence, caseless, unmarked))
        self._idle.append(lookup)
        return analyses

    def split(
        self, token: str, inside_sentence: bool = False, caseless: bool = False, unmarked: bool = False
    ) -> tuple[str, ...]:
        """The syntactic words that the grammar's morphemes most probably make of a token."""
        lookup = self._borrow()
        words = lookup.division(token, _setting(inside_sentence, caseless, unmarked))
        self._idle.append(lookup)
        return words

    def candidates_within(
        self,
        words: Sequence[str],
        inside_sentence: bool = False,
        caseless: bool = False,
        unmarked: bool = False,
    ) -> list[list[Analysis]]:
        """The `candidates` of each word of one token, from the analyses that divide the token so.

        A word that none of them cuts out in its place has the candidates that it has alone.
        """
        lookup = self._borrow()
        found = lookup.analyses("".join(words), _setting(inside_sentence, caseless, unmarked), True)
        self._idle.append(lookup)
        forms = list(words)
        fitting = [analysis for analysis in found if [word.form for word in analysis.words] == forms]
        return [
            _words_at(fitting or found, "".join(forms[:place]), form)
            or self.candidates(form, inside_sentence or place > 0, caseless, unmarked)
            for place, form in enumerate(forms)
        ]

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


def _setting(inside_sentence: bool, caseless: bool, unmarked: bool) -> int:
    setting = CASELESS if caseless else INSIDE_SENTENCE if inside_sentence else 0
    return setting | UNMARKED if unmarked else setting


def _words_at(analyses: list[Analysis], before: str, form: str) -> list[Analysis]:
    """What the analyses of a token say of the word that follows these letters, merged and best first."""
    merged: dict[tuple[str, Tag], Analysis] = {}
    total = 0.0
    for analysis in analyses:
        letters = 0
        for word in analysis.words:
            if letters == len(before) and word.form == form:
                first = merged.setdefault((word.lemma, word.tag), word)
                first.probability += 0.0 if first is word else analysis.probability
                total += analysis.probability
            letters += len(word.form)
    for word in merged.values():
        word.probability /= total
    return sorted(merged.values(), key=attrgetter("probability"), reverse=True)


class Lookup:
    """Holds the buffers of a lookup, so it serves one thread at a time."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self.readings = finder.cascade.readings
        self.case = finder.spelling.case
        self.tags = self.readings.tag_list
        self.lower_lemmas = self.readings.lower_lemmas
        self.hits = Hits(limits.MAX_ANALYSES)
        self.ranking = Ranking(limits.MAX_ANALYSES)
        self.output = Output()

    def analyses(self, word: str, setting: int, shows_hidden: bool) -> list[Analysis]:
        """Best first. `setting` is that of `Finder.find`."""
        self.find(word, setting, shows_hidden)
        return self._ranked(word, shows_hidden, True)

    def analyses_of_part(self, form: str, setting: int, may_guess: bool) -> list[Analysis]:
        """Of a part of a compound, with their hidden features."""
        self.hits.is_part = True
        analyses = self.analyses(form, setting if may_guess else setting | kinds.NO_GUESS, True)
        self.hits.is_part = False
        return analyses

    def total_weight(self) -> float:
        """Of the analyses that were last found, in occurrences in 10,000 words."""
        return self.hits.total(0)

    def single_words(self, word: str, setting: int) -> list[Analysis]:
        """The analyses of a token as one word. If it has none, those of its first word serve."""
        hits = self.hits
        self.finder.find(hits, word, setting)
        has_single = False
        for hit in range(hits.count):
            has_single |= not self.readings.is_several_words(hits.readings[hit])
        if has_single:
            for hit in range(hits.count):
                if self.readings.is_several_words(hits.readings[hit]):
                    hits.weights[hit] = 0
            hits.drop_weightless(0)
        self.rank(True)
        analyses = self._ranked(word, True, False)
        if has_single:
            return analyses
        for analysis in analyses:
            analysis.words = (analysis,)
        merged = _words_at(analyses, "", word)
        for analysis in analyses:
            analysis.words = ()
        return merged

    def division(self, token: str, setting: int) -> tuple[str, ...]:
        """See `Lookups.split`."""
        hits = self.hits
        self.finder.find(hits, token, setting)
        several = 0.0
        for hit in range(hits.count):
            if self.readings.is_several_words(hits.readings[hit]):
                several += hits.weights[hit]
        if 2 * several <= hits.total(0):
            return (token,)
        return likeliest_division([(self._forms(token, hit), hits.weights[hit]) for hit in range(hits.count)])

    def _ranked(self, word: str, shows_hidden: bool, shows_words: bool) -> list[Analysis]:
        hits, readings = self.hits, self.readings
        analyses = []
        lemma, last_key, took_capitals = "", 0, False
        for place in range(hits.count):
            hit = self.ranking.order[place]
            reading, number = hits.readings[hit], hits.lemmas[hit]
            key, takes_capitals = hits.lemma_keys[number], readings.takes_capitals(reading)
            if place == 0 or key != last_key or takes_capitals != took_capitals:
                self.write_lemma(self.output, hit)
                lemma, last_key, took_capitals = self.output.take_text(), key, takes_capitals
            tag = readings.tag_number(reading, shows_hidden)
            source = SOURCE_NAMES[readings.sources[reading]]
            probability = self.ranking.probabilities[hit]
            analysis = new_analysis(word, lemma, self.tags[tag], probability, source, reading)
            analysis.tag_number, analysis.stem_end = tag, hits.stem_ends[number]
            entry = hits.entries[number]
            if hits.mark_bounds[entry] < hits.mark_bounds[entry + 1]:
                analysis.inner_cuts = tuple(self._cuts(entry))
            if entry != number and source not in STAND_IN_SOURCES:
                analysis.entry_lemma = hits.text(entry)
            if shows_words and readings.is_several_words(reading):
                analysis.words = self._words(analysis, hit, shows_hidden)
            analyses.append(analysis)
        return analyses

    def _cuts(self, entry: int) -> list[int]:
        """In the token, where a sign before an ending is part of that ending."""
        cuts, sign = self.hits.cuts(entry), self.hits.ending_start
        return [cut + (cut > sign) for cut in cuts] if sign else cuts

    def _forms(self, token: str, hit: int) -> tuple[str, ...]:
        """The hit's syntactic words, in the token's own characters."""
        reading = self.hits.readings[hit]
        if not self.readings.is_several_words(reading):
            return (token,)
        places = places_in_form(token, self.finder.spelling.key)
        bounds = [0, *self._cuts(self.hits.entries[self.hits.lemmas[hit]]), len(places) - 1]
        starts = [
            places[min(bounds[bound_index(at, len(bounds))], len(places) - 1)]
            for at in self.readings.detail(reading).word_starts
        ]
        return tuple([token[start:end] for start, end in pairwise([0, *starts, len(token)])])

    def _words(self, analysis: Analysis, hit: int, shows_hidden: bool) -> tuple[Analysis, ...]:
        forms = self._forms(analysis.form, hit)
        followers = self.readings.followers(analysis.reading, shows_hidden)
        words: list[Analysis] = []
        for form, (lemma, tag) in zip(
            forms, [(analysis.lemma, analysis.tag_number), *followers], strict=True
        ):
            source = SOURCE_NAMES[WORDS] if words else analysis.source
            word = new_analysis(form, lemma, self.tags[tag], analysis.probability, source, -1)
            word.tag_number = tag
            if not words:
                word.reading, word.stem_end = analysis.reading, analysis.stem_end
                word.entry_lemma = analysis.entry_lemma
            words.append(word)
        return tuple(words)

    def frequency(self, word: str) -> float:
        """See `Lookups.frequency`."""
        self.finder.find(self.hits, word, kinds.NO_GUESS | kinds.NO_COMPOUND)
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
        if self.hits.is_cut_short:
            word = self.hits.token or self.hits.letters_read()
            warn(f"the search for '{word}' stopped at a limit; some analyses are missing", stacklevel=2)
        for hit in range(self.hits.count):
            reading = self.hits.readings[hit]
            if reading >= self.readings.stored and (recipe := self.readings.recipe(reading)):
                self.hits.rebuild_lemma(hit, recipe)
        if self.hits.count > 1 and shows_hidden:
            self.hits.merge(self.readings.whole_classes)
        elif self.hits.count > 1:
            self.hits.merge(self.readings.printed_classes)
        self.ranking.rank(self.hits)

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
            if self.readings.takes_capitals(reading):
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
