"""The source treebank as Feldman and Hana (2010) use it; see docs/transfer.md."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, TreebankWord
from morphfst.text.spelling import plain
from taggers.decoding.emissions import Emissions
from taggers.decoding.transliteration import transliterate
from taggers.evidence.draft import Draft, Evidence, Job
from taggers.evidence.transfer.cognates import cognate_tags
from taggers.evidence.transfer.table import TransferTable
from taggers.evidence.transfer.treebanks import treebanks_of
from taggers.lattice import Lattice
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.preferences import Preferences, matching_features


class SourceTransitions(Evidence):
    """Every source counts in full, whether it fits or not."""

    reads = ("sources",)
    with_syntax = False  # whether the table's syntax rows apply

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.treebanks = treebanks_of(job)
        job.used.update(path for _, path in job.inputs.sources)

    def add_to(self, draft: Draft) -> Draft:
        return draft.with_treebanks([(Lattice.annotated(each), 1.0) for _, each in self._translated(draft)])

    def _translated(self, draft: Draft) -> list[tuple[TransferTable, Sentences]]:
        marginal = draft.lattice.marginal()
        return [(each.table, each.as_target(marginal, self.with_syntax)) for each in self.treebanks]


class CognateShares(SourceTransitions):
    """Beside the transitions, the tags of a word's cognates gain among its even candidates."""

    def add_to(self, draft: Draft) -> Draft:
        assert self.job.analyzer
        preferences = _preferences(draft.text.words, self.job.analyzer, self._translated(draft))
        return replace(super().add_to(draft), start=replace(draft.start, context=preferences))


class Russified(CognateShares):
    with_syntax = True


class SourceWords(SourceTransitions):
    """The source's own TnT, which reads each word in the script of the first source. It has no analyzer."""

    def letters(self, table: TransferTable) -> Mapping[str, str]:
        return table.letters

    def add_to(self, draft: Draft) -> Draft:
        printed = {(tag.upos, name) for tag in draft.lattice.tags for name in tag.features}

        @cache
        def in_target_form(tag: Tag) -> Tag:
            shown = {name: value for name, value in tag.features.items() if (tag.upos, name) in printed}
            return Tag.of(tag.upos, shown, dict(tag.attributes.items() - shown.items() - {("POS", tag.upos)}))

        def respelled(word: TreebankWord, table: TransferTable) -> TreebankWord:
            form = transliterate(word.form, table.source_letters)
            return TreebankWord(form, None, word.tag and in_target_form(word.tag))

        translated = self._translated(draft)
        gold = Lattice.annotated(
            [[respelled(word, table) for word in words] for table, each in translated for words in each]
        )
        emissions = Emissions(train_emissions(gold).contents | {"letters": self.letters(translated[0][0])})
        return replace(draft, start=Model(gold.tags, None, emissions), treebanks=[(gold, 1.0)])


class BetterSpelledSourceWords(SourceWords):
    def letters(self, table: TransferTable) -> Mapping[str, str]:
        return table.letters | table.better_letters


def _preferences(
    words: list[str], analyzer: Analyzer, translated: Sequence[tuple[TransferTable, Sentences]]
) -> Preferences:
    """Of a cognate's tokens, only those count whose features the analyzer offers for our word."""
    features = cache(matching_features)
    words = sorted({plain(word).lower() for word in words})
    matches: dict[str, Counter[str]] = defaultdict(Counter)
    for table, sentences in translated:
        for word, counts in zip(words, cognate_tags(words, sentences, table), strict=True):
            analyses = analyzer.candidates(word.capitalize(), False) if counts else []
            offered = {features(analysis.tag) for analysis in analyses}
            for tag, count in counts.items():
                if len(offered) > 1 and features(tag) in offered:
                    matches[word][features(tag)] += count
    shares = {
        word: {name: round(count / row.total(), 3) for name, count in row.items()}
        for word, row in matches.items()
    }
    return Preferences({"shares": shares})
