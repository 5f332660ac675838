"""The forms of an added lemma, as if its row stood in lexicon.tsv."""

from collections.abc import Iterator
from functools import cache, cached_property, partial

from morphfst.additions.rewriting import Inflection
from morphfst.additions.slotted import SlottedLemma
from morphfst.additions.tables import InflectedWord, changed
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.generation import Generators
from morphfst.analysis.kinds import Casing
from morphfst.errors import MorphError
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Sources, read_grammar
from morphfst.grammar.tables import Mistakes, Row
from morphfst.grammar.words import ListedWord
from morphfst.tags import Tag

INFLECTION_TABLES = ("letters", "case", "spelling", "rules", "paradigms/")
ENTRY_COLUMNS = ("paradigm", "marks", "features")


class Lemmas:
    """Turns rows of lexicon.tsv into forms."""

    def __init__(self, compiled: CompiledGrammar) -> None:
        self.compiled, self.spelling = compiled, compiled.spelling
        self.generators = Generators(compiled, compiled.cascade())
        names = [name for name in self.compiled.table_names if name.startswith(INFLECTION_TABLES)]
        tables = {name: table for name in names if (table := self.compiled.table(name))}
        self.grammar = read_grammar(Sources(self.compiled.options, tables), Mistakes())
        self.inflection = cache(partial(Inflection, self.grammar.alphabet, self.grammar.rules))
        self.slotted: list[SlottedLemma] = []  # of the rows so far

    def read(self, row: Row, mistakes: Mistakes) -> Iterator[ListedWord]:
        """The forms that a row gives."""
        for own_row in self._with_paradigm(row):
            for entry in self.grammar.entry_reader.entries(own_row, mistakes):
                yield from self._words(entry)

    def likeliest_row(self, row: Row, word: ListedWord) -> Row | None:
        """A row of lexicon.tsv for a lemma that has only a tag, if a paradigm with that tag fits it."""
        wanted = " ".join([word.tag.upos, word.tag.feats])
        for form in self.generators.generate(word.lemma, wanted)[:1]:
            if origin := self.compiled.origin(form.reading):
                return changed(row, paradigm=origin.paradigm, marks=" ".join(origin.marks), features=wanted)
        return None

    def _with_paradigm(self, row: Row) -> list[Row]:
        """A row may name any word of the lexicon, to take its paradigm, marks and features."""
        name = row.get("paradigm") or row.get("like")
        is_paradigm = name.lower() in self.grammar.paradigms
        models = [] if is_paradigm else [own for own in self._listed if own.get("lemma") == name]
        if not models:
            return [changed(row, paradigm=name)]
        return [
            changed(row, **{c: model.get(c) for c in ENTRY_COLUMNS if c == "paradigm" or not row.get(c)})
            for model in models
        ]

    def _words(self, entry: Entry) -> Iterator[ListedWord]:
        lemma = (
            self.spelling.small(entry.lemma)
            if self.compiled.lower_lemmas
            else self.spelling.fold(entry.lemma)
        )
        weight = 1.0 if entry.weight is None else entry.weight
        for text, tag, share in [*self._regular_forms(entry, lemma), *entry.irregular_forms()]:
            form = self._cased(self.spelling.small(text), entry)
            yield InflectedWord(form, lemma, tag, weight * share, entry.row.get("gloss"))

    def _cased(self, form: str, entry: Entry) -> str:
        lemma, casing, case = self.spelling.fold(entry.lemma), Casing.of(entry.lemma), self.spelling.case
        if casing == Casing.UPPER:
            return case.upper(form)
        return case.like(lemma, form) if casing == Casing.CAPITAL or entry.paradigm.capital else form

    def _regular_forms(self, entry: Entry, lemma: str) -> list[tuple[str, Tag, float]]:
        """Each with its share of the tokens. A lemma of a graph has none here, and joins `slotted`."""
        paradigm, inflection = entry.paradigm, self.inflection(entry.paradigm, entry.marks)
        stem = inflection.stem(self.spelling.small(entry.lemma)) if entry.stem is None else entry.stem
        if stem is None:
            raise MorphError(
                f"no stem gives '{entry.lemma}' in the paradigm '{paradigm.name}'; "
                "check the paradigm and marks, or fill in 'stem'"
            )
        if not paradigm.is_listed:
            self.slotted.append(SlottedLemma(self.compiled, entry, lemma, stem, inflection))
            return []
        tags = paradigm.cell_tags(entry.base)
        return [
            (text, tag, cell.weight * probability)
            for tag, cell, forms in zip(
                tags, paradigm.cells, inflection.forms(stem, entry.stems), strict=True
            )
            if tag and not tag.get("Bound")
            for text, probability in forms.items()
        ]

    @cached_property
    def _listed(self) -> list[Row]:
        table = self.compiled.table("lexicon")
        return list(table.rows("lemma", "paradigm")) if table else []
