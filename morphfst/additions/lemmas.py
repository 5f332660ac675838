"""The forms of an added lemma, from the transducers that a grammar already has.

The guesser inflects most lemmas in the paradigm that their row names. But it has only the paradigms and stems
that are worth a guess. Any other lemma follows the listed one of its paradigm that ends most like it:
`přemlít` is `semlít` with `pře` in place of `se`.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.generation import Generators
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing
from morphfst.errors import MorphError
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import Sources, read_grammar
from morphfst.grammar.tables import Mistakes, Row
from morphfst.grammar.words import ListedWord

INFLECTION_TABLES = ("letters", "case", "spelling", "rules", "paradigms/")
MAX_FORMS = 30_000  # of one lemma, in all the paradigms that it could have
MODELS_TRIED = 30  # of the listed lemmas that end most like the added one
ENTRY_COLUMNS = ("paradigm", "marks", "features")


class Form(NamedTuple):
    """A form in small letters, with the place of its cell in the paradigm, and its share of the tokens."""

    text: str
    cell: int
    share: float


class OpenEntry(NamedTuple):
    """A lemma whose other forms are the guesser's analyses with this key, paradigm and marks."""

    lemma: str
    key: str
    paradigm: str
    marks: tuple[str, ...]
    weight: float
    start: str  # what all its listed forms begin with


class Lemmas:
    """Turns rows of lexicon.tsv into forms."""

    def __init__(self, compiled: CompiledGrammar) -> None:
        self.compiled, self.spelling = compiled, compiled.spelling
        self.generators = Generators(compiled, compiled.cascade())
        names = [name for name in self.compiled.table_names if name.startswith(INFLECTION_TABLES)]
        tables = {name: table for name in names if (table := self.compiled.table(name))}
        self.grammar = read_grammar(Sources(self.compiled.options, tables), Mistakes())
        self.hits = Hits(MAX_FORMS)
        self.generator = cache(self.compiled.generator)

    def read(self, row: Row, mistakes: Mistakes) -> tuple[list[ListedWord], list[OpenEntry]]:
        """The row's forms, and its entries if they have more."""
        words: list[ListedWord] = []
        open_entries: list[OpenEntry] = []
        for own_row in self._with_paradigm(row):
            for entry in self.grammar.entry_reader.entries(own_row, mistakes):
                words += self._words(entry)
        return words, open_entries

    def likeliest_row(self, row: Row, word: ListedWord) -> Row | None:
        """A row of lexicon.tsv for a lemma that has only a tag, if a paradigm with that tag fits it."""
        wanted = " ".join([word.tag.upos, word.tag.feats])
        for form in self.generators.generate(word.lemma, wanted)[:1]:
            if origin := self.compiled.origin(form.reading):
                return _changed(row, paradigm=origin.paradigm, marks=" ".join(origin.marks), features=wanted)
        return None

    def _with_paradigm(self, row: Row) -> list[Row]:
        """A row may name any word of the lexicon, to take its paradigm, marks and features."""
        name = row.get("paradigm") or row.get("like")
        is_paradigm = name.lower() in self.grammar.paradigms
        models = [] if is_paradigm else [own for own in self._listed if own.get("lemma") == name]
        if not models:
            return [_changed(row, paradigm=name)]
        return [
            _changed(row, **{c: model.get(c) for c in ENTRY_COLUMNS if c == "paradigm" or not row.get(c)})
            for model in models
        ]

    def _words(self, entry: Entry) -> Iterator[ListedWord]:
        tags, weight = entry.cell_tags(), 1.0 if entry.weight is None else entry.weight
        forms = self._forms(entry)
        for exception in entry.exceptions:
            cells = [cell for cell, tag in enumerate(tags) if tag and exception.cells.matches(tag)]
            if not cells:
                raise MorphError(f"no cell of '{entry.paradigm.name}' has the features of an exception")
            forms = [form for form in forms if form.cell not in cells]
            for cell in [cell for cell in cells if (tag := tags[cell]) and tag.is_standard] or cells:
                share = entry.paradigm.cells[cell].weight / max(len(exception.forms), 1)
                forms += [Form(self.spelling.small(text), cell, share) for text in exception.forms]
        lemma = self.spelling.fold(entry.lemma)
        for form in sorted(forms, key=lambda form: form.cell):
            if tag := tags[form.cell]:
                yield ListedWord(self._cased(form.text, lemma, entry), lemma, tag, weight * form.share)

    def _cased(self, form: str, lemma: str, entry: Entry) -> str:
        casing, case = Casing.of(lemma), self.spelling.case
        if casing == Casing.UPPER:
            return case.upper(form)
        return case.like(lemma, form) if casing == Casing.CAPITAL or entry.paradigm.capital else form

    def _forms(self, entry: Entry) -> list[Form]:
        key = self.spelling.small(entry.lemma)
        if entry.row.get("stem") or entry.row.get("stems"):
            raise MorphError("a row with its own stem must be compiled; or give its forms as exceptions")
        head, hyphen, last = key.rpartition("-")
        forms = self._generated("guesser", last, entry) if "guesser" in self.compiled.transducers else []
        forms = [form._replace(text=head + hyphen + form.text) for form in forms] or self._by_model(
            key, entry
        )
        if not forms:
            raise MorphError(
                f"'{entry.lemma}' does not end like any word of the paradigm '{entry.paradigm.name}'; "
                "check the paradigm and marks, or give its forms"
            )
        return forms

    def _generated(self, part: str, lemma: str, entry: Entry) -> list[Form]:
        """The lemma's forms in a part of the grammar, with the entry's paradigm and marks."""
        self.hits.clear()
        self.hits.read(lemma, lemma)
        self.generator(part).look_up(self.hits)
        weights: dict[tuple[str, int], float] = {}
        for text, reading, weight in self.hits.found():
            origin = self.compiled.origin(reading)
            if origin and (origin.paradigm, origin.marks) == (entry.paradigm.name, entry.marks):
                weights[text, origin.cell] = max(weight, weights.get((text, origin.cell), 0))
        most = max(weights.values(), default=1)
        cells = entry.paradigm.cells
        return [Form(text, cell, cells[cell].weight * w / most) for (text, cell), w in weights.items()]

    def _by_model(self, key: str, entry: Entry) -> list[Form]:
        """A model serves only if all that changes in it is in the ending that the two have in common."""

        def shared(model: str) -> int:
            return len(os.path.commonprefix([key[::-1], self.spelling.small(model)[::-1]]))

        models = sorted(self._models[entry.paradigm.name.lower(), entry.marks], key=shared, reverse=True)
        for model in models[:MODELS_TRIED]:
            ending, small = shared(model), self.spelling.small(model)
            old, new = small[: len(small) - ending], key[: len(key) - ending]
            listed = small if self.compiled.lower_lemmas else self.spelling.fold(model)
            forms = self._generated("lexicon", listed, entry)
            prefixes = [
                self.grammar.alphabet.spell(entry.paradigm.cells[form.cell].affix.prefix) for form in forms
            ]
            if (
                ending
                and forms
                and all(f.text.startswith(p + old) for f, p in zip(forms, prefixes, strict=True))
            ):
                return [
                    form._replace(text=prefix + new + form.text[len(prefix + old) :])
                    for form, prefix in zip(forms, prefixes, strict=True)
                ]
        return []

    @cached_property
    def _listed(self) -> list[Row]:
        table = self.compiled.table("lexicon")
        return list(table.rows("lemma", "paradigm")) if table else []

    @cached_property
    def _models(self) -> dict[tuple[str, tuple[str, ...]], list[str]]:
        """The listed lemmas that have no stem of their own, by paradigm and marks."""
        models, parse = defaultdict(list), cache(self.grammar.entry_reader.known_marks.parse)
        for row in self._listed:
            if not (row.get("stem") or row.get("stems")):
                models[row.get("paradigm").lower(), parse(row.get("marks"))].append(row.get("lemma"))
        return models


def _changed(row: Row, **cells: str) -> Row:
    """The row with other values in some columns, which it need not have."""
    columns = row.columns | {name: len(row.cells) + place for place, name in enumerate(cells)}
    kept = {name: place for name, place in columns.items() if name in cells or place < len(row.cells)}
    return Row(row.file, row.number, kept, [*row.cells, *cells.values()])
