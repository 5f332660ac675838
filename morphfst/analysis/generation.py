"""From a lemma to its forms, through the same transducers turned around."""

import os
from functools import cache
from typing import NamedTuple

from morphfst.analysis.cascade import Cascade
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.lookup import Analysis, new_analysis
from morphfst.analysis.weights import text_key
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text.spelling import lower

MAX_FORMS = 30_000
RIVAL_SHARE = 0.1  # an acquired entry of another part of speech is shown if it is this frequent


class Form(NamedTuple):
    text: str
    lemma: str
    tag: Tag
    reading: int
    kind: int
    lemma_weight: float


class Generator:
    def __init__(self, compiled: CompiledGrammar, cascade: Cascade) -> None:
        self.compiled = compiled
        self.cascade = cascade
        self.readings = compiled.readings
        self.inventory = Inventory(compiled.options.get("features"))
        self.lower_lemmas = compiled.lower_lemmas
        self._inverted = cache(compiled.generator)
        self._idle: list[Hits] = []

    def generate(self, lemma: str, features: str) -> list[Analysis]:
        """Forms from the first source that has some. A whole tag also gets those of any entry with it."""
        pattern = TagPattern.parse(features, self.inventory)
        spelling = self.compiled.spelling
        lemma = spelling.fold(spelling.clean(lemma.strip()))
        if not 0 < len(lemma) <= MAX_WORD_LENGTH:
            return []
        listed = next(
            filter(None, map(self._listed, dict.fromkeys([lemma, lower(lemma), lemma.title()]))), []
        )
        sources = [listed, *self._unlisted(lemma)]
        fitting = [[form for form in forms if pattern.matches(form.tag)] for forms in sources]
        shown = fitting[0] or _likeliest(fitting[1], RIVAL_SHARE) or _likeliest(fitting[2], 1.0)
        asked = pattern.allowed.keys() - {"POS"}
        if features:
            shown += [form for forms in fitting[1:] for form in forms if form.tag.features.keys() == asked]
        return self._analyses(shown)

    def _listed(self, lemma: str) -> list[Form]:
        forms = self._forms("lexicon", lemma, lemma, Casing.UPPER)
        forms = [form for form in forms if self.cascade.uses_lexicon or self._source(form) != Source.LEXICON]
        return [
            form
            for form in forms
            if self._source(form) != Source.ABBREVIATION
            or lower(form.text).rstrip(".") == lower(lemma).rstrip(".")
        ]

    def _unlisted(self, lemma: str) -> tuple[list[Form], list[Form]]:
        """Acquired and guessed forms. As in analysis, only what follows a hyphen or foreign sign inflects."""
        start = len(lemma)
        while start and lemma[start - 1].lower() in self.compiled.spelling.letters:
            start -= 1
        head, last = lemma[:start], lemma[start:]
        casing = Casing.CAPITAL if self.lower_lemmas else Casing.of(last if head.endswith("-") else lemma)
        acquired = self._listed(last) if head.endswith("-") else []
        if self.cascade.acquired is not None:
            acquired += self._forms("acquired", lower(last), last, casing)
        guessed = (
            self._forms("guesser", lower(last), last, casing) if self.cascade.guesser is not None else []
        )
        key = text_key(lower(last))
        guessed = [form for form in guessed if not self.cascade.is_claimed(key, form.reading)]

        def whole(forms: list[Form]) -> list[Form]:
            names = [form for form in forms if self.readings.casing(form.reading)]
            forms = names if names and not self.lower_lemmas else forms
            return [form._replace(text=head + form.text, lemma=head + form.lemma) for form in forms]

        return whole(acquired), whole(guessed)

    def _forms(self, part: str, key: str, lemma: str, casing: Casing) -> list[Form]:
        hits = self._idle.pop() if self._idle else Hits(MAX_FORMS)
        hits.clear()
        hits.read(key, key)
        self._inverted(part).look_up(hits)
        found = hits.found()
        self._idle.append(hits)
        forms = []
        for text, reading, weight in sorted(found, key=lambda hit: hit[1]):
            needed = self.readings.casing(reading)
            if self.readings.tags[reading] >= 0 and needed <= casing:
                tag = self.compiled.tags[self.readings.tags[reading]].printed
                if part == "guesser":
                    weight = self.cascade.weigh_lemma(key, reading, weight)
                own_lemma = lemma if needed or part == "lexicon" else key
                text = _with_capitals(text, lemma, needed)
                forms.append(Form(text, own_lemma, tag, reading, self.readings.kinds[reading], weight))
        return forms

    def _analyses(self, forms: list[Form]) -> list[Analysis]:
        merged: dict[tuple[str, Tag], tuple[Form, float]] = {}
        for form in forms:
            merged.setdefault(
                (form.text, form.tag), (form, form.lemma_weight * self.readings.shares[form.reading])
            )
        total = sum(weight for _, weight in merged.values()) or 1.0
        return [
            new_analysis(
                form.text, form.lemma, form.tag, weight / total, self._source(form).name.lower(), form.reading
            )
            for form, weight in merged.values()
        ]

    def _source(self, form: Form) -> Source:
        return Source(self.readings.source(form.reading))


def _likeliest(forms: list[Form], share: float) -> list[Form]:
    """The forms of the best entry of each part of speech, if it weighs this share of the very best."""
    best: dict[str, Form] = {}
    for form in sorted(forms, key=lambda form: -form.lemma_weight):
        best.setdefault(form.tag.upos, form)
    top = max((form.lemma_weight for form in forms), default=0.0)
    kinds = {form.kind for form in best.values() if form.lemma_weight >= share * top}
    return [form for form in forms if form.kind in kinds]


def _with_capitals(form: str, lemma: str, casing: int) -> str:
    if casing == Casing.LOWER:
        return form
    if casing == Casing.UPPER:
        return form.upper()
    shared = len(os.path.commonprefix([form, lower(lemma)]))
    restored = lemma[:shared] + form[shared:]
    return restored if restored != form else form[:1].upper() + form[1:]
