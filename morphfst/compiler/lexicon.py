"""The lexicon part: listed words, the entries of lexicon.tsv with their exceptions, and the shapes."""

from array import array
from collections.abc import Iterable, Mapping, Sequence

from morphfst.analysis.kinds import Casing, Source
from morphfst.compiler.caching import ClassCache
from morphfst.compiler.part_builder import Kind, claim_keys
from morphfst.compiler.segments import Lemmas
from morphfst.compiler.shapes import shape_source
from morphfst.compiler.stem_lists import StemList
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes
from morphfst.grammar.words import ListedWord, Shape
from morphfst.storage import Contents
from morphfst.tags import CLOSED_CLASSES, Tag
from morphfst.text.shapes import DEFAULT_SHAPES


def build_lexicon(
    grammar: Grammar,
    classes: ClassCache,
    words: Iterable[ListedWord],
    entries: Iterable[Entry],
    counted: Mapping[tuple[str, Paradigm], float],
    mistakes: Mistakes,
) -> Contents:
    """`counted` has weights from raw text, for entries that state none."""
    part = _LexiconBuilder(grammar, classes, mistakes)
    part.add_shapes(grammar.shapes)
    part.add_words(words)
    part.add_entries(entries, counted)
    return part.contents() | {"claims": part.claims}


class _LexiconBuilder(StemList):
    def __init__(self, grammar: Grammar, classes: ClassCache, mistakes: Mistakes) -> None:
        super().__init__()
        self.alphabet = grammar.alphabet
        self.spelling = grammar.alphabet.spelling
        self.small_letters = self.alphabet.plain_letters
        self.lower_lemmas = grammar.sources.options.get("lemma_case") == "lower"
        self.splits_stops = grammar.sources.options.get("tokenizer", {}).get("abbreviation_stop") == "split"
        self.cache = classes
        self.mistakes = mistakes
        self.claims = array("Q")

    def add_shapes(self, shapes: Iterable[Shape]) -> None:
        """These come first, so that their readings are numbered from 0."""
        for tag, weight in [*((tag, 1.0) for tag in DEFAULT_SHAPES), *((s.tag, s.weight) for s in shapes)]:
            self.add_kind(Kind(shape_source(tag), Casing.LOWER), [tag], [weight])

    def add_words(self, words: Iterable[ListedWord]) -> None:
        words = list(words)
        # Where the tokenizer leaves the stop on, `в` is the preposition and not the abbreviation `в.` too.
        taken = set() if self.splits_stops else {word.form for word in words}
        for word in words:
            is_abbreviation = word.has_full_stop or word.tag.get("Abbr")
            source = Source.ABBREVIATION if is_abbreviation else Source.WORDS
            self._add_form(word.form, word.lemma, word.tag, word.weight, source, Casing.of(word.form))
            if word.has_full_stop and word.form[:-1] not in taken:
                lemma = word.lemma_without_stop
                self._add_form(word.form[:-1], lemma, word.tag, word.weight, source, Casing.of(word.form))

    def add_entries(self, entries: Iterable[Entry], counted: Mapping[tuple[str, Paradigm], float]) -> None:
        classes: dict[tuple[Paradigm, Marks], list[Entry]] = {}
        for entry in entries:
            classes.setdefault((entry.paradigm, entry.marks), []).append(entry)
        for (paradigm, marks), members in classes.items():
            with self.mistakes.at(paradigm.place):
                self._add_class(paradigm, marks, members, counted)

    def _add_class(
        self,
        paradigm: Paradigm,
        marks: Marks,
        entries: Sequence[Entry],
        counted: Mapping[tuple[str, Paradigm], float],
    ) -> None:
        written = [entry.lemma for entry in entries]
        is_small = self.small_letters.issuperset
        keys = [lemma if is_small(lemma) else self.spelling.small(lemma) for lemma in written]
        printed = [lemma if is_small(lemma) else self._lemma(lemma) for lemma in written]
        listed = {n: (e.stem, e.stems) for n, e in enumerate(entries) if e.stem is not None or e.stems}
        self.claims.extend(claim_keys(keys, paradigm))
        forms = self.cache.inflect(paradigm, marks, Lemmas(keys, printed, listed))
        for place in forms.stemless:
            self.mistakes.add(
                entries[place].row.place("lemma"),
                f"no stem gives '{written[place]}' in the paradigm '{paradigm.name}', whose lemmas are "
                f"{paradigm.lemma.shown(self.alphabet.show)}; "
                "check the paradigm and marks, or fill in 'stem'",
            )
        weights = [
            counted.get((key, paradigm), 1.0) if entry.weight is None else entry.weight
            for entry, key in zip(entries, keys, strict=True)
        ]
        least = Casing.CAPITAL if paradigm.capital else Casing.LOWER
        first_readings, regular = [], dict[tuple[int, Casing], int]()
        for entry, weight in zip(entries, weights, strict=True):
            casing = least if is_small(entry.lemma) else max(Casing.of(entry.lemma), least)
            key = id(entry.features), casing  # the reader gives rows with the same cell one object
            if entry.exceptions:
                first_readings.append(self._first_reading(entry, weight, casing))
                continue
            if key not in regular:
                regular[key] = self._first_reading(entry, weight, casing)
            first_readings.append(regular[key])
        self.add_class(paradigm, forms, printed, first_readings, weights)

    def _first_reading(self, entry: Entry, weight: float, casing: Casing) -> int:
        """Lists the entry's exceptions, and finds the kind that has its other cells."""
        paradigm = entry.paradigm
        is_closed = entry.features.get("POS", paradigm.tag["POS"]) in CLOSED_CLASSES
        source = Source.WORDS if is_closed else Source.LEXICON
        with self.mistakes.at(entry.row.place("exceptions")):
            for form, tag, share in entry.irregular_forms():
                self._add_form(self.spelling.fold(form), entry.lemma, tag, weight * share, source, casing)
        kind, base = Kind(source, casing, paradigm, entry.marks), entry.base
        if (kind, base) not in self.first_readings:
            self.first_readings[kind, base] = self.add_inflecting(kind, base, self.cache.cells)
        return self.first_readings[kind, base]

    def _add_form(
        self, form: str, lemma: str, tag: Tag, weight: float, source: Source, casing: Casing
    ) -> None:
        key = tag, source, casing
        if key not in self.first_readings:
            self.first_readings[key] = self.add_kind(Kind(source, casing), [tag], [1.0])
        for spelled in dict.fromkeys([form, self.spelling.fold(form)]):
            self.add_word(
                self.spelling.case.lower(spelled), self._lemma(lemma), self.first_readings[key], weight
            )

    def _lemma(self, lemma: str) -> str:
        folded = self.spelling.fold(lemma) if any(map(str.isalpha, lemma)) else lemma
        return self.spelling.case.lower(folded) if self.lower_lemmas else folded
