"""Looks a word up among the added forms, and ranks those with what the grammar says of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from morphfst.additions.tables import InflectedWord
from morphfst.analysis.kinds import CAPITAL_ANYWHERE, Casing
from morphfst.analysis.lookup import NO_TAG, Analysis, new_analysis
from morphfst.analysis.restoring import bare
from morphfst.grammar.notation import Inventory, TagPattern
from morphfst.grammar.tables import Table
from morphfst.grammar.words import ListedWord
from morphfst.phrases import LISTED
from morphfst.tags import CLOSED_CLASSES, Tag
from morphfst.text.case import small_spellings
from morphfst.text.spelling import HYPHEN, Spelling


class AddedWords:
    """By itself, the analyzer of a model that has no grammar: it knows these words and no others."""

    options: Mapping[str, Any] = {}
    tags: Sequence[Tag] = ()

    def __init__(self, words: Iterable[ListedWord], spelling: Spelling, inventory: Inventory) -> None:
        self.words, self.spelling, self.case, self.inventory = list(words), spelling, spelling.case, inventory
        self.by_form: dict[str, list[ListedWord]] = defaultdict(list)
        for word in self.words:
            self.by_form[spelling.key(word.form)].append(word)
        stopped = [word for word in self.words if word.has_full_stop]
        for word in stopped:  # a tokenizer may split the stop off
            self.by_form[spelling.key(word.form[:-1])].append(word._replace(lemma=word.lemma_without_stop))
        self.abbreviations = frozenset(spelling.case.lower(word.form) for word in stopped)

    def found(self, word: str, caseless: bool = False, unmarked: bool = False) -> list[ListedWord]:
        """The added words that a token may be, by its letters and its capitals."""
        folded = self.spelling.fold(self.spelling.clean(word))
        key = self.case.lower(folded)
        keys = [key]
        if unmarked:
            keys = self._by_bare_form.get(_bare(key), keys)
        elif folded.isupper() and self.spelling.hidden_letters:
            keys = small_spellings(key, self.spelling.hidden_letters)
        words = [listed for key in keys for listed in self.by_form.get(key, ())]
        if caseless or not words:
            return words
        casing = Casing.UPPER if folded.isupper() else Casing.of(folded)
        odds = CAPITAL_ANYWHERE if casing else 1
        return [
            listed if Casing.of(listed.form) else listed._replace(weight=odds * listed.weight)
            for listed in words
            if Casing.of(listed.form) <= casing
        ]

    def last_part(self, word: str, caseless: bool = False, unmarked: bool = False) -> list[ListedWord]:
        """The same for what follows a word's last hyphen, with the rest before each lemma."""
        first, hyphen, last = word.rpartition(HYPHEN)
        if not first:
            return []
        first = first if first[1:] != first[1:].lower() or last[:1].isupper() else self.case.lower(first)
        return [
            each._replace(lemma=first + hyphen + each.lemma) for each in self.found(last, caseless, unmarked)
        ]

    def analyze(self, word: str) -> list[Analysis]:
        """As `Analyzer.analyze`."""
        return ranked(word, printed(self.found(word))) or [new_analysis(word, "_", NO_TAG, 1.0, "none", -1)]

    def candidates(
        self, word: str, inside_sentence: bool = False, caseless: bool = False, unmarked: bool = False
    ) -> list[Analysis]:
        """As `Analyzer.candidates`."""
        return ranked(word, self.found(word, caseless, unmarked))

    def frequency(self, word: str) -> float:
        """As `Analyzer.frequency`."""
        return sum(listed.weight for listed in self.found(word))

    def generate(self, lemma: str, features: str = "") -> list[Analysis]:
        """As `Analyzer.generate`, with each form's weight for its probability."""
        pattern, words = TagPattern.parse(features, self.inventory), self.forms_of(lemma)
        distinct = {(w.form, w.lemma, w.tag): w for w in printed(words) if pattern.matches(w.tag)}.values()
        return [new_analysis(w.form, w.lemma, w.tag, w.weight, _source(w), -1) for w in distinct]

    def forms_of(self, lemma: str) -> list[ListedWord]:
        """Those of the lemma as it is written, or else with other capitals. An abbreviation is no form."""
        words = self._by_lemma.get(self.spelling.key(lemma.strip()), [])
        return [word for word in words if word.lemma == lemma] or words

    def marked_spellings(self, word: str) -> list[str]:
        """As `Analyzer.marked_spellings`."""
        return self._by_bare_form.get(_bare(self.spelling.key(word)), [])

    def table(self, name: str) -> Table | None:
        """There is no grammar, so there are no tables."""
        return None

    @cached_property
    def _by_lemma(self) -> dict[str, list[ListedWord]]:
        by_lemma = defaultdict(list)
        for word in self.words:
            if not word.has_full_stop or word.form == word.lemma:
                by_lemma[self.spelling.key(word.lemma)].append(word)
        return by_lemma

    @cached_property
    def _by_bare_form(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for key in self.by_form:
            keys[_bare(key)].append(key)
        return keys


def printed(words: Iterable[ListedWord]) -> list[ListedWord]:
    """The words without their hidden features."""
    return [word._replace(tag=word.tag.printed) for word in words]


def ranked(
    form: str, added: Iterable[ListedWord], others: Iterable[Analysis] = (), frequency: float = 0.0
) -> list[Analysis]:
    """Added words compete by weight with the listed ones among `others`, and replace the rest.

    `frequency` is the weight of all the others together.
    """
    weights: dict[tuple[str, Tag], float] = defaultdict(float)
    sources: dict[tuple[str, Tag], str] = {}
    originals = {(other.lemma, other.tag): other for other in others if other.source in LISTED}
    for word in added:
        weights[word.lemma, word.tag] += word.weight
        sources.setdefault((word.lemma, word.tag), _source(word))
    for key, other in originals.items():
        weights[key] += other.probability * frequency
        sources[key] = other.source
    total, analyses = sum(weights.values()), []
    for key in sorted(filter(weights.get, weights), key=weights.__getitem__, reverse=True):
        reading = originals[key].reading if key in originals else -1
        analyses.append(new_analysis(form, *key, weights[key] / total, sources[key], reading))
    return analyses


def _source(word: ListedWord) -> str:
    if isinstance(word, InflectedWord):
        return "words" if word.tag.upos in CLOSED_CLASSES else "lexicon"
    return "abbreviation" if word.has_full_stop or word.tag.get("Abbr") else "words"


def _bare(key: str) -> str:
    return key if key.isascii() else "".join(map(bare, key))
