# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""From a lemma to its forms, through the same transducers turned around.

Here a hit's "lemma" is a form, and its weight is that of the whole entry.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from morphfst.analysis.cascade import Cascade
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import SOURCE_NAMES, Casing, Source
from morphfst.analysis.lookup import Analysis, new_analysis
from morphfst.analysis.readings import Readings
from morphfst.arrays import Ints
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text.case import small_spellings
from morphfst.text.output import Output
from morphfst.text.spelling import HYPHEN

LOWER, CAPITAL, UPPER = Casing
ABBREVIATION, LEXICON = Source.ABBREVIATION, Source.LEXICON
UNKNOWN, UNFIT, FITS, IS_ASKED_FOR = range(4)
MAX_FORMS = 30_000
RIVAL_SHARE = 0.1  # an acquired entry of another part of speech is shown if it is this frequent


class Request:
    """The features that were asked for, and how each tag fits them."""

    def __init__(self, features: str, inventory: Inventory, tags: list[Tag]) -> None:
        self.pattern, self.tags = TagPattern.parse(features, inventory), tags
        self.has_features = bool(features)
        self.known = bytearray([UNKNOWN if features else FITS]) * len(tags)

    def fit(self, number: int) -> int:
        if self.known[number] == UNKNOWN:
            tag = self.tags[number]
            if not self.pattern.matches(tag):
                self.known[number] = UNFIT
            elif tag.features.keys() == self.pattern.allowed.keys() - {"POS"}:
                self.known[number] = IS_ASKED_FOR
            else:
                self.known[number] = FITS
        return self.known[number]


class Generators:
    """Lends each call a Generator of its own, so that threads share no buffers."""

    def __init__(self, compiled: Any, cascade: Cascade) -> None:
        inventory = Inventory(compiled.options.get("features"))
        self._request = lru_cache(1024)(lambda features: Request(features, inventory, compiled.tags))
        self._arguments = compiled, cascade, cache(compiled.generator)
        self._idle: list[Generator] = []

    def generate(self, lemma: str, features: str) -> list[Analysis]:
        try:
            generator = self._idle.pop()
        except IndexError:
            generator = Generator(*self._arguments)
        forms = generator.generate(lemma, self._request(features))
        self._idle.append(generator)
        return forms


class Generator:
    def __init__(self, compiled: Any, cascade: Cascade, inverted: Any) -> None:
        """`inverted` gives the transducer of a part."""
        self.cascade, self.inverted = cascade, inverted
        self.spelling, self.tags, self.lower_lemmas = compiled.spelling, compiled.tags, compiled.lower_lemmas
        self.case = compiled.spelling.case
        self.readings: Readings = compiled.readings
        self.printed_tags: Ints = compiled.printed_tags
        self.hits, self.output = Hits(MAX_FORMS), Output()
        self.shown: dict[int, Analysis] = {}  # by a hash of the form and the tag

    def generate(self, lemma: str, request: Request) -> list[Analysis]:
        """Forms from the first source that has some. A whole tag also gets those of any entry with it."""
        lemma = self.spelling.fold(self.spelling.clean(lemma.strip()))
        self.request, self.shown = request, {}
        if not 0 < len(lemma) <= MAX_WORD_LENGTH:
            return []
        for spelled in self._spellings(lemma):
            if self._find_listed(spelled):
                self._show("", spelled, spelled, FITS)
                break
        if self._wants_more():
            self._show_unlisted(lemma)
        forms, total = list(self.shown.values()), 1e-300
        for form in forms:
            total += form.probability
        for form in forms:
            form.probability /= total
        return forms

    def _spellings(self, lemma: str) -> Iterator[str]:
        """The lemma as it is written, and then with the other capitals that it may be listed with."""
        yield lemma
        lowered = self.case.lower(lemma)
        for small in small_spellings(lowered, self.spelling.hidden_letters if lemma.isupper() else ()):
            yield small
            yield HYPHEN.join(map(self.case.capitalized, small.split(HYPHEN)))

    def _wants_more(self) -> bool:
        return self.request.has_features or not self.shown

    def _show_unlisted(self, lemma: str) -> None:
        """As in analysis, only what follows a hyphen or foreign sign inflects."""
        start, letters = len(lemma), self.spelling.letters
        lowered = self.case.lower(lemma)
        while start and lowered[start - 1] in letters:
            start -= 1
        head, last, key = lemma[:start], lemma[start:], lowered[start:]
        if len(lowered) != len(lemma):
            head, last = lowered[:start], self.case.capitalized(key)
        casing = CAPITAL if self.lower_lemmas else Casing.of(last if head.endswith(HYPHEN) else lemma)
        if head.endswith(HYPHEN) and self._find_listed(last):
            self._show_likeliest(head, last, last, RIVAL_SHARE)
        if self._wants_more() and self.cascade.acquired is not None:
            self._find("acquired", key, casing)
            self._show_likeliest(head, last, key, RIVAL_SHARE)
        if self._wants_more() and self.cascade.guesser is not None:
            self._find("guesser", key, casing)
            self.cascade.weigh_entries(self.hits)
            self._show_likeliest(head, last, key, 1.0)

    def _find(self, part: str, key: str, casing: int) -> None:
        hits = self.hits
        hits.clear()
        hits.read(key, key)
        self.inverted(part).look_up(hits)
        for hit in range(hits.count):
            reading = hits.readings[hit]
            if self.readings.tags[reading] < 0 or self.readings.casings[reading] > casing:
                hits.weights[hit] = 0
        hits.drop_weightless(0)

    def _find_listed(self, lemma: str) -> bool:
        """An abbreviation is no form of the word that it stands for."""
        hits = self.hits
        self._find("lexicon", lemma, UPPER)
        for hit in range(hits.count):
            source = self.readings.sources[hits.readings[hit]]
            if source == ABBREVIATION:
                hits.weights[hit] *= self._text(hit).rstrip(".") == self.case.lower(lemma).rstrip(".")
            elif source == LEXICON:
                hits.weights[hit] *= self.cascade.uses_lexicon
        hits.drop_weightless(0)
        return hits.count > 0

    def _show_likeliest(self, head: str, name: str, common: str, share: float) -> None:
        """If nothing is shown yet: the best entry of each part of speech, with `share` of the very best."""
        hits = self.hits
        self._prefer_names()
        if not self.shown:
            top, best = 0.0, dict[str, tuple[float, int]]()
            for hit in range(hits.count):
                if hits.weights[hit] > top and self._fit(hit) >= FITS:
                    top = hits.weights[hit]
            for hit in range(hits.count):
                if hits.weights[hit] >= share * top and self._fit(hit) >= FITS:
                    reading = hits.readings[hit]
                    tag, kind = self.readings.tags[reading], self.readings.kinds[reading]
                    upos, rank = self.tags[tag].upos, (-hits.weights[hit], kind)
                    best[upos] = min(best.get(upos, rank), rank)
            self._show(head, name, common, FITS, {kind for _, kind in best.values()})
        if self.request.has_features:
            self._show(head, name, common, IS_ASKED_FOR)

    def _prefer_names(self) -> None:
        """A lemma with a capital is a name if it can be one."""
        hits, has_name = self.hits, False
        for hit in range(hits.count):
            has_name |= self.readings.casings[hits.readings[hit]] != LOWER
        if has_name and not self.lower_lemmas:
            for hit in range(hits.count):
                hits.weights[hit] *= self.readings.casings[hits.readings[hit]] != LOWER
            hits.drop_weightless(0)

    def _show(self, head: str, name: str, common: str, least_fit: int, kinds: set[int] | None = None) -> None:
        """Adds hits in the order of their cells. The lemma is `head` and then `name` or `common`."""
        hits, places, kind, is_chosen = self.hits, [], -1, True
        for hit in range(hits.count):
            reading = hits.readings[hit]
            if kinds is not None and self.readings.kinds[reading] != kind:  # its cells come together
                kind = self.readings.kinds[reading]
                is_chosen = kind in kinds
            if is_chosen and self._fit(hit) >= least_fit:
                places.append(reading * hits.count + hit)
        places.sort()
        name_lemma, common_lemma = head + name, head + common
        for place in places:
            hit = place % hits.count
            reading = hits.readings[hit]
            casing, tag = self.readings.casings[reading], self.printed_tags[self.readings.tags[reading]]
            text, lemma = self._text(hit), common_lemma
            if casing != LOWER:
                text = self.case.upper(text) if casing == UPPER else self.case.like(name, text)
                lemma = name_lemma
            weight = hits.weights[hit] * self.readings.shares[reading]
            source = SOURCE_NAMES[self.readings.sources[reading]]
            form = new_analysis(head + text, lemma, self.tags[tag], weight, source, reading)
            self.shown.setdefault(hash(form.form) ^ tag, form)

    def _fit(self, hit: int) -> int:
        return self.request.fit(self.printed_tags[self.readings.tags[self.hits.readings[hit]]])

    def _text(self, hit: int) -> str:
        hits = self.hits
        self.output.add_codes(hits.letters, hits.bounds[hits.lemmas[hit]], hits.bounds[hits.lemmas[hit] + 1])
        return self.output.take_text()
