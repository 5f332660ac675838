"""The grammars and taggers of the transfer experiments. Each is built once and kept in the cache."""

import functools
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.cache import Cache
from benchmarks.treebanks import compare, tag_forms, ud_treebank
from morphfst import Analyzer
from morphfst.acquisition.acquire import Acquirer, AcquisitionSettings
from morphfst.acquisition.counts import WordCounts, count_words
from morphfst.acquisition.coverage import Coverage
from morphfst.acquisition.top_forms import is_treebank, top_entries, top_forms, with_other_readings
from morphfst.grammar.acquired import format_acquired
from morphfst.grammar.folder import checksums, locate
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.reader import read_grammar
from morphfst.grammar.tables import Mistakes, format_table
from morphfst.loading import compile_folder, open_sources
from morphfst.tags import CLOSED_CLASSES
from morphfst.text.conllu import read_treebank
from morphfst.text.files import read_lines
from morphfst.tokenizer import Tokenizer
from morphfst.workbench.evaluation import evaluate
from taggers import Inputs, Settings, train
from taggers.evidence.raw import sample_sentences

Scores = dict[str, float | None]

COVERAGE = Coverage(min_tokens=3)  # rarer entries tie with dozens of rivals, and only repeat the guesser


class Variant(NamedTuple):
    """A bundled grammar, changed."""

    language: str
    lexicon: str = "small"  # only the closed-class and irregular rows of lexicon.tsv; or `full`
    acquired: str = "none"  # `coverage` or `soft`, from the capped text; or `shipped`
    top: int = 0
    derive: bool = False

    def file_name(self, name: str) -> str:
        return f"{self.language}-{self.lexicon}-{self.acquired}-{self.top}-{name}"


class Runs:
    """`annotated` are the languages whose top forms come from their treebank."""

    def __init__(self, data: Path, cache: Cache, tokens: int, annotated: set[str]) -> None:
        self.data, self.cache, self.tokens, self.annotated = data, cache, tokens, annotated
        self.grammar = functools.cache(lambda language: read_grammar(open_sources(language), Mistakes()))
        self._counts = functools.cache(self._count)

    def analyzer_scores(self, variant: Variant, longest_ending: bool = False) -> Scores:
        def score() -> Scores:
            analyzer = Analyzer.load(self.compiled(variant), longest_ending=longest_ending)
            return dict(
                evaluate(analyzer, read_treebank(ud_treebank(self.data, variant.language, "dev"))).scores
            )

        return self._scores(variant, "analyzer", longest_ending, score)

    def tagger_scores(self, variant: Variant, source: str, method: str | None) -> Scores:
        """The measures of `morphtag evaluate`, and `upos_noun` and so on."""

        def score() -> Scores:
            sources = [(source, ud_treebank(self.data, source, "train"))]
            inputs = Inputs(self.compiled(variant), [self.raw(variant.language)], sources)
            gold = list(read_treebank(ud_treebank(self.data, variant.language, "dev")))
            run = compare(gold, tag_forms(train(inputs, Settings(method=method, keep_lexicon=True)), gold))
            return run.accuracy() | run.accuracy_by_group("upos")

        return self._scores(variant, method or "default", source, score)

    def raw(self, language: str) -> Path:
        """A sample of all the language's raw files, a sentence a paragraph."""

        def sample() -> bytes:
            paths = sorted(self.data.glob(f"raw/{language}.*"))
            sentences = sample_sentences(paths, Tokenizer(Analyzer.load(language)), self.tokens)
            return "".join(f"{' '.join(words)}\n\n" for words in sentences).encode()

        return self.cache.file(f"{language}.txt", self.tokens, sample)

    def compiled(self, variant: Variant) -> Path:
        return self._cached(variant, "grammar", None, lambda: self._compile(variant))

    def small_lexicon(self, language: str) -> list[list[str]]:
        """The header of lexicon.tsv, and the rows that no guesser could stand in for."""
        grammar = self.grammar(language)
        rows = {entry.row.number: entry.row.cells for entry in grammar.entries if _is_unguessable(entry)}
        return [grammar.sources.table("lexicon").header("lemma", "paradigm").cells, *rows.values()]

    def _compile(self, variant: Variant) -> bytes:
        language = variant.language
        if variant.acquired == "shipped":
            return bytes(Analyzer.load(language).data)
        listed = self._listed_forms(language) if variant.top else ""  # may compile in the folder itself
        folder = self.cache.folder / language  # one for all variants, which share its compiled parts
        skipped = shutil.ignore_patterns("acquired.*", "top.*", ".build")
        shutil.copytree(locate(language), folder, ignore=skipped, dirs_exist_ok=True)
        for name in ("acquired.tsv", "top.tsv"):
            (folder / name).unlink(missing_ok=True)
        if variant.lexicon == "small":
            (folder / "lexicon.tsv").write_bytes(format_table(self.small_lexicon(language)))
        if variant.acquired != "none":
            fits_top = variant.acquired == "soft" and is_treebank(listed)
            acquired = self._acquired(variant if fits_top else variant._replace(top=0), folder)
            shutil.copy(acquired, folder / "acquired.tsv")
        if variant.top:
            table = top_forms(self.grammar(language), listed, variant.top)
            if is_treebank(listed):
                table = with_other_readings(table, Analyzer(compile_folder(str(folder))))
            (folder / table.name).write_bytes(format_table(table.cells))
        return bytes(compile_folder(str(folder)).data)

    def _acquired(self, variant: Variant, folder: Path) -> Path:
        def table() -> bytes:
            settings = AcquisitionSettings(
                COVERAGE if variant.acquired == "coverage" else None, variant.derive
            )
            counts = self._counts(variant.language)
            acquirer, listed = Acquirer(open_sources(folder)), []
            if variant.top:
                top = top_forms(acquirer.grammar, self._listed_forms(variant.language), variant.top)
                listed = top_entries(top, acquirer)
            return format_acquired(acquirer.acquire(counts, settings, listed))

        return self._cached(variant, "acquired.tsv", COVERAGE, table)

    def _count(self, language: str) -> WordCounts:
        return count_words(
            map(str.split, read_lines(self.raw(language))), self.grammar(language).alphabet.spelling
        )

    def _listed_forms(self, language: str) -> Path:
        """A treebank, or else the raw text's forms with the analyses that the full lexicon.tsv gives them."""
        if language in self.annotated:
            return ud_treebank(self.data, language, "train")
        full = Variant(language, "full")

        def table() -> bytes:
            rows = _analysed_forms(Analyzer.load(self.compiled(full)), self._counts(language))
            return format_table([["form", "lemma", "tag", "weight"], *rows])

        return self._cached(full, "forms.tsv", None, table)

    def _scores(self, variant: Variant, name: str, settings: object, score: Callable[[], Scores]) -> Scores:
        return self.cache.value(variant.file_name(f"{name}.json"), self._key(variant, settings), score)

    def _cached(self, variant: Variant, name: str, settings: object, make: Callable[[], bytes]) -> Path:
        return self.cache.file(variant.file_name(name), self._key(variant, settings), make)

    def _key(self, variant: Variant, settings: object) -> object:
        """An edit of the grammar's tables makes its results stale."""
        return variant, settings, self.tokens, checksums(locate(variant.language))


def _is_unguessable(entry: Entry) -> bool:
    is_closed = any(tag and tag.upos in CLOSED_CLASSES for tag in entry.cell_tags()[:1])
    return bool(is_closed or entry.exceptions or entry.stem is not None or not entry.paradigm.prior)


def _analysed_forms(analyzer: Analyzer, counts: WordCounts) -> Iterator[list[str]]:
    names = Counter({word.capitalize(): count for word, count in counts.capital_inside.items()})
    for form, count in (counts.small + names).most_common():
        for analysis in analyzer.analyze(form):
            if analysis.source == "lexicon" and analysis.lemma[:1].isupper() == form[:1].isupper():
                weight = 10_000 * analysis.probability * count / counts.tokens
                yield [form, analysis.lemma, str(analysis.tag), f"{weight:.3g}"]
