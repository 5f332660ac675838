"""An analyzer against a treebank: how often the right tag is not offered, among how many, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from morphfst import Analysis, Analyzer, MorphError, Tag
from morphfst.tags import CLOSED_CLASSES, CORE_FEATURES
from morphfst.text.conllu import TreebankWord
from morphfst.workbench.layout import Section, Value, listing, percent
from morphfst.workbench.proposals import Proposer

GROUPS = {"noun": "NOUN", "adj": "ADJ", "verb": "VERB"}
CAUSES = {
    "beyond best": "it is offered, but not among the best",
    "joined values": "the treebank joins values, as in Gender=Fem,Neut, and one of them is offered",
    "no such tag": "no paradigm or listed word has this tag",
    "no analysis": "the word has no analysis at all",
    "shape": "the token is known only by its shape: see shapes.tsv and letters.tsv",
    "capital": "the reading needs a capital",
    "hidden by words": "a listed word answered first: put the regular word in lexicon.tsv",
    "hidden by lexicon": "a lexicon entry answered first: mend it, or add this word",
    "hidden by acquired": "acquisition chose another entry: write the right one in lexicon.tsv",
    "pruned": "the guess was dropped as too unlikely: see prior and tails",
    "other features": "the lemma and part of speech are right",
    "other part of speech": "the lemma is right",
    "unlisted": "a closed-class word that words.tsv lacks",
    "no paradigm": "no guessed paradigm gives this form: see its cells, tails and rules",
}


@dataclass
class Tally:
    words: int = 0
    missed: int = 0
    offered: int = 0
    missed_lemmas: int = 0

    @property
    def error(self) -> float:
        """Per cent of words whose core tag is not offered."""
        return percent(self.missed, self.words)

    @property
    def ambiguity(self) -> float:
        """Distinct core tags for each running word."""
        return round(self.offered / max(self.words, 1), 2)

    @property
    def lemma_error(self) -> float:
        return percent(self.missed_lemmas, self.words)


class Miss(NamedTuple):
    tokens: int
    form: str
    lemma: str
    tag: str  # core features only
    cause: str
    offered: str  # the best analysis


@dataclass
class Evaluation:
    total: Tally = field(default_factory=Tally)
    by_upos: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_source: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    misses: list[Miss] = field(default_factory=list)  # most frequent first

    @property
    def scores(self) -> dict[str, float]:
        """`error_all`, `ambiguity_all`, and the same for `noun`, `adj` and `verb`."""
        groups = {"all": self.total} | {name: self.by_upos.get(u, Tally()) for name, u in GROUPS.items()}
        return {
            f"{measure}_{name}": value
            for name, tally in groups.items()
            for measure, value in (("error", tally.error), ("ambiguity", tally.ambiguity))
        }

    def sections(self, top: int) -> list[Section]:
        measures = ["words", "recall error %", "tags a word", "lemma error %"]
        by_cause: Counter[str] = Counter()
        forms: dict[str, dict[str, None]] = defaultdict(dict)
        for miss in self.misses:
            by_cause[miss.cause] += miss.tokens
            forms[miss.cause][miss.form] = None
        causes: list[list[Value]] = [
            [cause, count, percent(count, self.total.words), CAUSES[cause], listing(forms[cause], 3)]
            for cause, count in by_cause.most_common()
        ]
        return [
            Section("By part of speech", ["upos", *measures], _rows({"all": self.total, **self.by_upos})),
            Section("By the source of the best analysis", ["source", *measures], _rows(self.by_source)),
            Section("Causes", ["cause", "words", "%", "meaning", "such as"], causes),
            Section("Missed analyses", Miss._fields, self.misses[:top]),
        ]


def evaluate(
    analyzer: Analyzer, sentences: Iterable[Iterable[TreebankWord]], best: int | None = None
) -> Evaluation:
    """Only the `best` likeliest analyses count, if that is given. Words with no gold tag are skipped."""
    gold = Counter((w.form, w.lemma, w.tag) for sentence in sentences for w in sentence if w.tag)
    if not gold:
        raise MorphError("the treebank has no tagged words")
    result, judge = Evaluation(), _Judge(analyzer)
    misses: Counter[tuple[str, str, str, str, str]] = Counter()
    for (form, lemma, tag), count in gold.items():
        analyses = analyzer.analyze(form)
        kept = [analysis for analysis in analyses[:best] if analysis.source != "none"]
        cores = {analysis.tag.core for analysis in kept}
        has_lemma = any(judge.agree(lemma, analysis.lemma) for analysis in kept)
        for tally in (result.total, result.by_upos[tag.upos], result.by_source[analyses[0].source]):
            tally.words += count
            tally.offered += count * len(cores)
            tally.missed += 0 if tag.core in cores else count
            tally.missed_lemmas += 0 if has_lemma else count
        if tag.core not in cores:
            offered = f"{analyses[0].lemma} {_core(analyses[0].tag)}" if kept else ""
            misses[form, lemma or "_", _core(tag), judge.cause(lemma, tag, analyses), offered] += count
    result.misses = [Miss(count, *miss) for miss, count in misses.most_common()]
    return result


class _Judge:
    def __init__(self, analyzer: Analyzer) -> None:
        self.spelling = analyzer.compiled.spelling
        self.proposer = Proposer(analyzer.compiled)
        self.cores = {tag.core for tag in analyzer.tags}

    def agree(self, gold: str | None, lemma: str) -> bool:
        return gold is None or self.spelling.key(gold) == self.spelling.key(lemma)

    def cause(self, lemma: str | None, tag: Tag, analyses: list[Analysis]) -> str:
        """The first of CAUSES that holds."""
        source = analyses[0].source
        if any(analysis.tag.core == tag.core for analysis in analyses):
            return "beyond best"
        if any(_is_within(analysis.tag, tag) for analysis in analyses):
            return "joined values"
        if tag.core not in self.cores:
            return "no such tag"
        if source in ("none", "shape", "number"):
            return "no analysis" if source == "none" else "shape"
        lost = [
            proposal
            for proposal in self.proposer.proposals(analyses[0].form)
            if proposal.tag.core == tag.core and self.agree(lemma, proposal.lemma)
        ]
        if lost:
            if all(proposal.lacks_capitals for proposal in lost):
                return "capital"
            return {"guesser": "pruned", "abbreviation": "hidden by words"}.get(source, f"hidden by {source}")
        if same_lemma := {analysis.upos for analysis in analyses if self.agree(lemma, analysis.lemma)}:
            return "other features" if tag.upos in same_lemma else "other part of speech"
        return "unlisted" if tag.upos in CLOSED_CLASSES else "no paradigm"


def _is_within(tag: Tag, gold: Tag) -> bool:
    pairs = zip(tag.core, gold.core, strict=True)
    return all(value == values or value in (values or "").split(",") for value, values in pairs)


def _core(tag: Tag) -> str:
    return str(Tag.of(tag.upos, {name: v for name, v in tag.features.items() if name in CORE_FEATURES}))


def _rows(tallies: dict[str, Tally]) -> list[tuple[str, int, float, float, float]]:
    rows = [(name, t.words, t.error, t.ambiguity, t.lemma_error) for name, t in tallies.items()]
    return sorted(rows, key=lambda row: -row[1])
