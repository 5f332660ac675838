"""How much of a raw text a grammar knows, and where a person's next hour is best spent."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from morphfst import Analysis, Analyzer, MorphError
from morphfst.analysis.kinds import Source
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.progress import progress
from morphfst.text.files import FilePath
from morphfst.text.spelling import HYPHEN, lower
from morphfst.tokenizer import Tokenizer, read_raw
from morphfst.workbench.bench import Workbench
from morphfst.workbench.doubts import Doubt, find_doubts
from morphfst.workbench.layout import Section, Value, percent

INFLECTING_CLASSES = frozenset(["NOUN", "PROPN", "ADJ", "VERB", "ADV"])

MARKUP = re.compile(r"<[/!?]?[A-Za-z][^<>]{0,500}>|&#?\w{1,8};|\\[a-z]+")  # HTML's tags and entities, and TeX

Lemma = tuple[str, str]  # with its part of speech


class Unknown(NamedTuple):
    """A word that no list has, with the best guess."""

    tokens: int
    word: str
    lemma: str = ""
    paradigm: str = ""
    marks: str = ""
    tag: str = ""


@dataclass
class Coverage:
    """Each word counts for its best analysis."""

    tokens: Counter[str] = field(default_factory=Counter)  # by source
    types: Counter[str] = field(default_factory=Counter)
    lemmas: Counter[Lemma] = field(default_factory=Counter)
    listed: set[Lemma] = field(default_factory=set)
    acquired: set[Lemma] = field(default_factory=set)
    unknown: list[Unknown] = field(default_factory=list)  # most frequent first
    doubts: list[Doubt] = field(default_factory=list)

    def sections(self, top: int, other: "Coverage | None" = None) -> list[Section]:
        """With the coverage of an `other` text, the deciles also say how many lemmas it lacks."""
        tokens, types = self.tokens.total(), self.types.total()
        sources: list[list[Value]] = [
            [name, count, percent(count, tokens), self.types[name], percent(self.types[name], types)]
            for name in (source.name.lower() for source in Source)
            if (count := self.tokens[name])
        ]
        sources.append(["all", tokens, 100.0, types, 100.0])
        return [
            Section(
                "Tokens and types by source", ["source", "tokens", "tokens %", "types", "types %"], sources
            ),
            Section("Most frequent unknown words", Unknown._fields, self.unknown[:top]),
            self._deciles(other),
            Section("Doubtful acquired entries", Doubt._fields, self.doubts[:top]),
        ]

    def _deciles(self, other: "Coverage | None") -> Section:
        """Feldman and Hana's table: the lemmas in ten equal groups. The 10th is the most frequent."""
        header = ["decile", "lemmas", "tokens", "coverage %", "cumulative %", "in lexicon %", "acquired %"]
        ranked = [lemma for lemma, _ in self.lemmas.most_common()]
        total, cumulative = self.lemmas.total(), 0
        cuts = [ceil(len(ranked) * step / 10) for step in range(11)]
        rows: list[list[Value]] = []
        for decile, (start, end) in zip(range(10, 0, -1), pairwise(cuts), strict=True):
            if group := set(ranked[start:end]):
                tokens = sum(self.lemmas[lemma] for lemma in group)
                cumulative += tokens
                parts = [group & self.listed, (group & self.acquired) - self.listed]
                if other:
                    parts.append(group - other.lemmas.keys())
                of_tokens = percent(tokens, total), percent(cumulative, total)
                of_lemmas = (percent(len(part), len(group)) for part in parts)
                rows.append([decile, len(group), tokens, *of_tokens, *of_lemmas])
        if other:
            header.append("not in other text %")
        return Section("Coverage by lemma frequency", header, rows)


def count_tokens(analyzer: Analyzer, paths: Iterable[FilePath], encoding: str = "utf-8") -> Counter[str]:
    """Stress marks and the like make no type of their own, nor does a capital that changes nothing."""
    tokenizer = Tokenizer(analyzer)
    written: Counter[str] = Counter()
    for path in paths:
        text = (MARKUP.sub(" ", piece) for piece in read_raw(path, encoding))
        for words in progress(tokenizer.sentences(text), "Counting", "sentences"):
            written.update(words)
    counts: Counter[str] = Counter()
    for word, count in written.items():
        counts[analyzer.compiled.spelling.clean(word)] += count
    if not counts:
        raise MorphError("the text has no words")
    for word in [word for word in counts if word != lower(word) and lower(word) in counts]:
        capital, small = analyzer.analyze(word)[0], analyzer.analyze(lower(word))[0]
        if capital.lemma == small.lemma or capital.source == small.source == "guesser":
            counts[lower(word)] += counts.pop(word)
    return counts


def measure_coverage(
    bench: Workbench, counts: Counter[str], classes: Set[str] = INFLECTING_CLASSES
) -> Coverage:
    """`classes` are the parts of speech whose lemmas are counted."""
    coverage = Coverage()
    acquired = {}
    for word, count in counts.most_common():
        best = bench.analyzer.analyze(word)[0]
        coverage.tokens[best.source] += count
        coverage.types[best.source] += 1
        if best.upos in classes and best.source not in ("number", "shape"):
            coverage.lemmas[best.lemma, best.upos] += count
            if best.source != "guesser":
                known = coverage.acquired if best.source == "acquired" else coverage.listed
                known.add((best.lemma, best.upos))
        if best.source == "acquired":
            acquired[word] = count
        elif best.source in ("guesser", "none") and is_own_word(bench, word):
            coverage.unknown.append(_unknown(bench, best, count))
    coverage.doubts = find_doubts(bench, acquired)
    return coverage


def is_own_word(bench: Workbench, word: str) -> bool:
    """Whether it is written in the grammar's letters. No row of a table would mend any other."""
    spelling = bench.compiled.spelling
    letters = set(spelling.key(word)) - {HYPHEN}
    return (
        len(word) <= MAX_WORD_LENGTH and any(map(str.isalpha, letters)) and letters <= set(spelling.letters)
    )


def _unknown(bench: Workbench, best: Analysis, count: int) -> Unknown:
    origin = bench.compiled.origin(best.reading)
    if origin is None:
        return Unknown(count, best.form)
    return Unknown(count, best.form, best.entry_lemma, origin.paradigm, " ".join(origin.marks), str(best.tag))
