"""Words made of two others: `Haustür`, `диване-кровати`, `buku-bukunya`.

The word is cut at each joint that a row of compounds.tsv allows, and its parts are looked up as words. The
analyses of the head that fit the row become those of the whole, with a longer lemma.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from morphfst.analysis.kinds import CASELESS, INSIDE_SENTENCE, Casing
from morphfst.analysis.lookup import Analysis, Lookup, new_analysis
from morphfst.analysis.readings import Detail, Readings
from morphfst.grammar.compounds import Compounding
from morphfst.grammar.morphotactics import END, STEM, Base, frozen, matches
from morphfst.grammar.notation import TagPattern
from morphfst.tags import Tag
from morphfst.text.spelling import HYPHEN, Spelling

SHORTEST_PART = 3  # where no hyphen shows it; shorter words are found by chance inside most others
MOST_PARTS = 4
WHOLE_WORD_ODDS = 0.05  # of the analyses that the word has as no compound, beside a row of weight 1
# A guess fits almost any condition, and raw text makes entries of first parts that are no words.
FIRST_PART_ODDS = {"guesser": 0.01, "acquired": 0.1}
LONGER_ODDS = 0.1  # for each part beyond two
COMMON_PART = 10  # times as frequent as a word seen once; a rarer part is that much less likely
KNOWN = ("words", "lexicon", "acquired")


class Compound(NamedTuple):
    lemma: str
    tag: Tag
    weight: float
    head: Analysis
    start: int  # of the head in the word, if it ends the word; otherwise -1
    way: Compounding | None = None
    other: "Compound | None" = None  # the part that is not the head, unless it is a copy
    other_form: str = ""


class Compounds:
    """It has lookups of its own, so it serves one thread at a time."""

    def __init__(
        self, rows: Any, lookup: Lookup, readings: Readings, spelling: Spelling, rarity: float
    ) -> None:
        """`lookup` knows no compounds. `rarity` is the weight of a word seen once."""
        self.ways = [Compounding(*row) for row in frozen(rows)]
        self.lookup, self.readings, self.case, self.rarity = lookup, readings, spelling.case, rarity
        self.has_copies = not all(all(way.parts) for way in self.ways)
        self._fits = cache(self._fits_of)
        self._tag = cache(self._tag_of)
        self._agreement = cache(lambda names, tag: tuple(map(tag.get, names)))
        self._reading = cache(self._reading_of)
        self._parts: dict[tuple[str, int, int], list[Compound]] = {}

    def hits(self, word: str, setting: int) -> list[tuple[int, float, str, str, list[int], int]]:
        """The reading, weight, lemma, entry's lemma, cuts and stem end of each; none if it is no compound."""
        found = self.compounds(word, setting)
        if not found:
            return []
        for whole in self.lookup.analyses(word, setting, True):
            found.append(Compound(whole.lemma, whole.tag, WHOLE_WORD_ODDS * whole.probability, whole, 0))
        unit = self.rarity / sum([compound.weight for compound in found])
        hits = []
        for lemma, tag, weight, head, start, *_ in found:
            stem_end = start + head.stem_end if start >= 0 and head.stem_end >= 0 else -1
            cuts = [start + cut for cut in head.inner_cuts] if stem_end >= 0 else []
            reading = (
                self._reading(head.reading, tag)
                if tag != head.tag or head.reading >= self.readings.stored
                else head.reading
            )
            hits.append((reading, weight * unit, lemma, head.entry_lemma, cuts, stem_end))
        return hits

    def compounds(self, word: str, setting: int) -> list[Compound]:
        """Each way in which the word is one."""
        self._parts = {}
        return list(self._divided(word, setting, MOST_PARTS))

    def _divided(self, word: str, setting: int, most_parts: int) -> Iterator[Compound]:
        small = self.case.lower(word)
        for way in self.ways if len(small) == len(word) else ():
            shortest = 1 if HYPHEN in way.joint else SHORTEST_PART
            at = small.find(way.joint, shortest)
            while 0 < at <= len(word) - len(way.joint) - shortest:
                if HYPHEN not in word[at + len(way.joint) :]:
                    yield from self._joined(word, at, way, setting, most_parts)
                at = small.find(way.joint, at + 1)

    def _joined(
        self, word: str, at: int, way: Compounding, setting: int, most_parts: int
    ) -> Iterator[Compound]:
        forms = word[:at], word[at + len(way.joint) :]
        is_closed = HYPHEN not in way.joint
        settings = (CASELESS, CASELESS) if is_closed else (setting, setting & ~INSIDE_SENTENCE)

        def fitting(side: int) -> list[Compound]:
            parts = self._part(forms[side], settings[side], 1 if side else most_parts - 1, is_closed)
            return [
                part for part in parts if self._fits(way, side, part.tag) and (side or not part.head.words)
            ]

        lasts = fitting(1) if way.parts[1] else []
        firsts = fitting(0) if way.parts[0] and (lasts or not way.parts[1]) else []
        heads, others = (lasts, firsts) if way.head else (firsts, lasts)
        other_form = forms[1 - way.head]
        agreeing: dict[tuple[str | None, ...], list[Compound]] = {}
        for other in others:
            agreeing.setdefault(self._agreement(way.agree, other.tag), []).append(other)
        for head in heads:
            if self.readings.casing(head.head.reading) != Casing.LOWER and is_closed and word.islower():
                continue
            tag = self._tag(way, head.tag)
            start = len(word) - len(forms[1]) + head.start if way.head else -1
            if tag is None:
                continue
            if not way.parts[1 - way.head]:
                if self.case.lower(other_form) in map(self.case.lower, (head.lemma, forms[way.head])):
                    yield Compound(head.lemma, tag, way.weight * head.weight, head.head, start, way)
                continue
            for other in agreeing.get(self._agreement(way.agree, head.tag), ()):
                lemma = self._lemma(way, head.lemma, other.lemma if way.agree else other_form)
                source = (other if way.head else head).head.source
                odds = FIRST_PART_ODDS.get(source, 1.0) if source == "guesser" or way.agree else 1.0
                weight = way.weight * head.weight * other.weight * odds
                yield Compound(lemma, tag, weight, head.head, start, way, other, other_form)

    def _part(self, form: str, setting: int, most_parts: int, is_closed: bool) -> list[Compound]:
        """Its analyses as one word, or else as a compound. Inside a word, only known words are sought."""
        key = form, setting, most_parts
        if key not in self._parts:
            analyses = self.lookup.analyses_of_part(form, setting, not is_closed)
            odds = min(self.lookup.total_weight() / self.rarity / COMMON_PART, 1.0) if is_closed else 1.0
            known = [a for a in analyses if a.source in KNOWN]
            parts = [
                Compound(a.lemma, a.tag, odds * a.probability, a, 0)
                for a in (known if is_closed else analyses)
            ]
            if most_parts > 1 and (not known or HYPHEN in form):
                longer = self._divided(form, setting, most_parts)
                parts += [part._replace(weight=LONGER_ODDS * part.weight) for part in longer]
            self._parts[key] = list(
                {(p.lemma, p.tag): p for p in sorted(parts, key=lambda p: p.weight)}.values()
            )
        return self._parts[key]

    def _lemma(self, way: Compounding, head: str, other: str) -> str:
        """The whole has a capital if its head has one."""
        lower = self.case.lower
        if HYPHEN not in way.joint:
            lemma = lower(way.joint.join([other, head] if way.head else [head, other]))
            return lemma if head == lower(head) else self.case.capitalized(lemma)
        if head == lower(head) and not way.agree and other[1:] == lower(other[1:]) and way.head:
            other = lower(other)
        return way.joint.join([other, head] if way.head else [head, other])

    def _fits_of(self, way: Compounding, side: int, tag: Tag) -> bool:
        """A form that occurs only inside compounds must be asked for."""
        return any(
            matches(allowed, tag) and (not tag.get("Bound") or "Bound" in dict(allowed))
            for allowed in way.parts[side]
        )

    def _tag_of(self, way: Compounding, tag: Tag) -> Tag | None:
        hidden = {name: f"({value})" for name, value in tag.attributes.items() if name not in tag.features}
        shared = {**hidden, **tag.features, "POS": tag.upos}
        return Base(STEM, END, tuple(shared.items())).tag(dict(way.features))

    def _reading_of(self, reading: int, tag: Tag) -> int:
        """Like the head's, but with this tag, and with a lemma that is already whole."""
        readings = self.readings
        detail = readings.detail(reading) or Detail(reading, (), ())
        with readings.lock:
            followers = list(readings.followers(reading, True))
            whole = Detail(detail.root, detail.morphemes, detail.word_starts)
            return readings.add(reading, readings.number(tag), followers, 1.0, whole)

    def forms(
        self, lemma: str, patterns: Sequence[TagPattern], generate: Callable[[str], list[Analysis]]
    ) -> list[Analysis]:
        """The forms of a lemma that is a compound, given a way to `generate` all those of its parts."""
        found = [
            compound for compound in self.compounds(lemma, 0) if compound.lemma == lemma and compound.other
        ]
        best = max(found, key=lambda compound: compound.weight, default=None)
        if best is None or best.way is None or best.other is None or best.weight < WHOLE_WORD_ODDS:
            return []
        way, forms = best.way, []
        others = [f for f in generate(best.other.lemma) if f.upos == best.other.tag.upos] if way.agree else []
        for head in generate(best.head.lemma):
            tag = self._tag(way, head.tag)
            if tag and self._fits(way, way.head, head.tag) and patterns[0].matches(tag):
                agreeing = (f.form for f in others if all(f.tag.get(n) == head.tag.get(n) for n in way.agree))
                for other in dict.fromkeys(agreeing) if way.agree else [best.other_form]:
                    text = self._lemma(way, head.form, other)
                    forms.append(new_analysis(text, lemma, tag.printed, head.probability, head.source, -1))
        return forms

    def doubled(self, forms: Sequence[Analysis], patterns: Sequence[TagPattern]) -> Iterator[Analysis]:
        """What the rows with `copy` make of the forms of a lemma."""
        for way in self.ways:
            for form in forms if not way.parts[1 - way.head] else ():
                tag = self._tag(way, form.tag)
                if tag and self._fits(way, way.head, form.tag) and patterns[0].matches(tag):
                    text = way.joint.join([form.lemma, form.form] if way.head else [form.form, form.lemma])
                    weight = WHOLE_WORD_ODDS * form.probability
                    yield new_analysis(text, form.lemma, tag.printed, weight, form.source, -1)
