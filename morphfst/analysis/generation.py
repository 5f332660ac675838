# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""From a lemma to its forms, through the same transducers turned around.

Here a hit's "lemma" is a form, and its weight is that of the whole entry.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any
from warnings import warn

from morphfst.analysis.cascade import Cascade
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import SOURCE_NAMES, Casing, Source
from morphfst.analysis.lookup import Analysis, new_analysis
from morphfst.analysis.readings import Readings
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.limits import MAX_ANALYSES, MAX_WORD_LENGTH
from morphfst.tags import Tag
from morphfst.text.case import small_spellings
from morphfst.text.output import Output
from morphfst.text.spelling import HYPHEN

LOWER, CAPITAL, UPPER = Casing
ABBREVIATION, LEXICON = Source.ABBREVIATION, Source.LEXICON
UNKNOWN, UNFIT, FITS, IS_ASKED_FOR = range(4)
MAX_FORMS = 30_000
LIKELY_FORMS = 1000  # of a paradigm that is a graph, when no features narrow it down
FEW_FORMS = 50  # likeliest paths, among which one with no other features than those asked for is sought
RIVAL_SHARE = 0.1  # an acquired entry of another part of speech is shown if it is this frequent


class Request:
    """The features that were asked for, and how each tag fits them."""

    def __init__(self, features: str, inventory: Inventory, tags: list[Tag]) -> None:
        self.patterns = [TagPattern.parse(word, inventory) for word in features.split("+")]
        self.pattern, self.tags = self.patterns[0], tags
        self.has_features = bool(features)
        self.known = bytearray()

    def fit(self, number: int) -> int:
        if not self.has_features:
            return FITS
        if number >= len(self.known):
            self.known.extend(bytes([UNKNOWN]) * (len(self.tags) - len(self.known)))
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

    def generate(self, lemma: str, features: str, most: int | None = None) -> list[Analysis]:
        try:
            generator = self._idle.pop()
        except IndexError:
            generator = Generator(*self._arguments)
        request, most = self._request(features), most or (MAX_FORMS if features else LIKELY_FORMS)
        forms = generator.generate(lemma, request, most)
        if generator.compounds:
            forms = self._with_compounds(generator, lemma, request, forms)
        self._idle.append(generator)
        return forms

    def _with_compounds(
        self, generator: "Generator", lemma: str, request: Request, forms: list[Analysis]
    ) -> list[Analysis]:
        """An unlisted lemma may be a compound, and any other may have doubled forms."""

        def every_form(part: str) -> list[Analysis]:
            return generator.generate(part, self._request(""), LIKELY_FORMS)

        compounds = generator.compounds
        if len(request.patterns) > 1:
            return forms
        if not generator.is_listed and not any(
            form.source == "acquired" and HYPHEN not in lemma for form in forms
        ):
            forms = compounds.forms(lemma, request.patterns, every_form) or forms
        if compounds.has_copies:
            forms += compounds.doubled(every_form(lemma), request.patterns)
        return _normalized(forms)


def _warn_of_limit(lemma: str) -> None:
    warn(f"generation of '{lemma}' stopped at a limit; the rarest forms are missing", stacklevel=2)


def _normalized(forms: list[Analysis]) -> list[Analysis]:
    total = 1e-300
    for form in forms:
        total += form.probability
    for form in forms:
        form.probability /= total
    return forms


class Generator:
    def __init__(self, compiled: Any, cascade: Cascade, inverted: Any) -> None:
        """`inverted` gives the transducer of a part."""
        self.cascade, self.inverted = cascade, inverted
        self.spelling, self.tags, self.lower_lemmas = compiled.spelling, compiled.tags, compiled.lower_lemmas
        self.case = compiled.spelling.case
        self.readings: Readings = compiled.readings
        self.paths: Any = compiled.paths if compiled.has_graph else None
        self.endings = compiled.endings
        self.lookup = (
            compiled.lookup(cascade, with_compounds=False) if self.paths and self.paths.changing else None
        )
        self.compounds: Any = compiled.compounds(cascade) if compiled.compound_joints else None
        self.is_listed = False  # the last lemma
        self.changes: tuple[str, ...] = ()  # that affixes must make to the lemma
        self.form_hits = Hits(MAX_ANALYSES)  # of one path
        self.hits, self.output = Hits(MAX_FORMS), Output()
        self.shown: dict[int, Analysis] = {}  # by a hash of the form and the tag

    def generate(self, lemma: str, request: Request, most: int) -> list[Analysis]:
        """Forms from the first source that has some. A whole tag also gets those of any entry with it."""
        lemma = self.spelling.fold(self.spelling.clean(lemma.strip()))
        self.request, self.most, self.shown = request, most, {}
        if not 0 < len(lemma) <= MAX_WORD_LENGTH:
            return []
        for spelled in self._spellings(lemma):
            if self._find_listed(spelled):
                self._show("", spelled, spelled, FITS)
                break
        is_settled = not self.shown and (self._show_stand_ins(lemma) or self._show_changed(lemma))
        self.is_listed = bool(self.shown)
        if not is_settled and self._wants_more():
            self._show_unlisted(lemma)
        return _normalized(list(self.shown.values()))

    def _spellings(self, lemma: str) -> Iterator[str]:
        """The lemma as it is written, and then with the other capitals that it may be listed with."""
        yield lemma
        lowered = self.case.lower(lemma)
        for small in small_spellings(lowered, self.spelling.hidden_letters if lemma.isupper() else ()):
            yield small
            yield HYPHEN.join(map(self.case.capitalized, small.split(HYPHEN)))

    def _wants_more(self) -> bool:
        return self.request.has_features or not self.shown

    def _show_stand_ins(self, lemma: str) -> bool:
        """A number or an acronym takes the endings of the stems that it sounds like. False for any other."""
        if not self.endings.signs or (lemma.isalpha() and not lemma.isupper()):
            return False
        forms: dict[int, Analysis] = {}
        for stem, kind in [
            (stem, kind) for stems, kind, _ in self.endings.stand_ins(lemma) for stem in stems
        ]:
            self._find("shapes", stem, LOWER)
            self._show("", stem, stem, FITS, {kind})
            for form in self.shown.values():
                if form.form.startswith(stem):
                    form.form = self.endings.with_sign(lemma + form.form[len(stem) :], lemma)
                    form.lemma = form.entry_lemma = lemma
                    forms.setdefault(hash(form.form) ^ self.readings.printed_tagging(form.reading), form)
            self.shown = {}
        self.shown = forms
        return bool(forms)

    def _show_changed(self, lemma: str) -> bool:
        """A lemma that affixes make of an entry's, such as `nedirbti`, is found as a form of itself."""
        entries = {
            (
                found.entry_lemma,
                self.paths.changes(found.reading),
                self.readings.kinds[found.reading],
                found.source,
            )
            for found in (self.lookup.analyses(lemma, 0, False) if self.lookup else ())
            if found.lemma == lemma != found.entry_lemma and found.source in ("lexicon", "words", "acquired")
        }
        for entry_lemma, self.changes, kind, source in sorted(entries):
            self._find("acquired" if source == "acquired" else "lexicon", entry_lemma, UPPER)
            self._show("", lemma, lemma, FITS, {kind})
        self.changes = ()
        return bool(self.shown)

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
        self.part, self.key = part, key
        self.inverted(part).look_up(hits)
        if hits.is_cut_short:
            _warn_of_limit(key)
        for hit in range(hits.count):
            reading = hits.readings[hit]
            if self.paths is not None and reading in self.paths.bases:
                # The likeliest path stands for the root until the entry has been chosen.
                reading = hits.readings[hit] = next(
                    self.paths.likeliest(reading, self.request.patterns, self.changes), reading
                )
            elif len(self.request.patterns) > 1:
                hits.weights[hit] = 0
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
                hits.weights[hit] *= self._text(hits, hit).rstrip(".") == self.case.lower(lemma).rstrip(".")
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
            if is_chosen and reading >= self.readings.stored:
                places.append(self.readings.detail(reading).root * hits.count + hit)
            elif is_chosen and self._fit(hit) >= least_fit:
                places.append(reading * hits.count + hit)
        places.sort()
        for place in places:
            hit = place % hits.count
            reading = hits.readings[hit]
            if reading < self.readings.stored:
                self._add_form(head, name, common, self._text(hits, hit), reading, hits.weights[hit])
            else:
                self._show_paths(head, name, common, least_fit, self.readings.detail(reading).root)

    def _show_paths(self, head: str, name: str, common: str, least_fit: int, root: int) -> None:
        """The transducer gives the form of each path, when it has read the lemma and the path's morphemes."""
        hits, transducer = self.form_hits, self.inverted(self.part)
        paths = self.paths.likeliest(root, self.request.patterns, self.changes)
        for reading in islice(paths, self.most if least_fit == FITS else min(self.most, FEW_FORMS)):
            if self.request.fit(self.readings.tag_number(reading, False)) >= least_fit:
                hits.clear()
                hits.read("", self.paths.request(self.key, reading))
                transducer.look_up(hits)
                for hit in range(hits.count):
                    if hits.readings[hit] == root:
                        self._add_form(head, name, common, self._text(hits, hit), reading, hits.weights[hit])
        if least_fit == FITS and self.most == MAX_FORMS and next(paths, None) is not None:
            _warn_of_limit(self.key)

    def _add_form(self, head: str, name: str, common: str, text: str, reading: int, weight: float) -> None:
        if self.readings.is_bound(reading):
            return
        casing, tag = self.readings.casings[reading], self.tags[self.readings.tag_number(reading, False)]
        lemma = common
        if casing != LOWER:
            has_sign = self.endings.signs and (casing == UPPER or tag.upos == "PROPN")
            text = self.case.upper(text) if casing == UPPER and not has_sign else self.case.like(name, text)
            text, lemma = self.endings.with_sign(text, name) if has_sign else text, name
        source = SOURCE_NAMES[self.readings.sources[reading]]
        form = new_analysis(
            head + text, head + lemma, tag, weight * self.readings.shares[reading], source, reading
        )
        self.shown.setdefault(hash(form.form) ^ self.readings.printed_tagging(reading), form)

    def _fit(self, hit: int) -> int:
        return self.request.fit(self.readings.tag_number(self.hits.readings[hit], False))

    def _text(self, hits: Hits, hit: int) -> str:
        self.output.add_codes(hits.letters, hits.bounds[hits.lemmas[hit]], hits.bounds[hits.lemmas[hit] + 1])
        return self.output.take_text()
