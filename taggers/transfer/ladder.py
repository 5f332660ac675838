"""Feldman and Hana's taggers. Each rung adds one thing to the one before; see docs/transfer.md."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.tags import CORE_FEATURES, Tag
from morphfst.text.conllu import Word
from morphfst.text.spelling import plain
from morphfst.tokenizer import Tokenizer
from taggers import lattices
from taggers.decoding.emissions import Emissions
from taggers.decoding.transliteration import transliterate
from taggers.evidence.raw import sample_sentences
from taggers.inputs import RUNGS, Inputs
from taggers.lattice import Text
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.estimation import train_trigrams
from taggers.models.preferences import Preferences, matching_features
from taggers.supervised import Sentences, gold_lattice
from taggers.transfer.cognates import cognate_tags
from taggers.transfer.sources import Treebank, read_treebanks
from taggers.transfer.table import TransferTable
from taggers.transfer.translation import translate

RAW_TOKENS = 1_000_000  # as in the paper


# The transitions see about as much of a tag as the paper's positional tags hold.
WHOLE_TAG = ("POS", *CORE_FEATURES, "Variant")
SUBTAGS = (
    ("POS", "VerbForm", "Case"),
    ("POS", "VerbForm", "Gender", "Number"),
    ("POS", "VerbForm", "Number", "Case"),
    ("POS", "VerbForm", "Gender", "Case"),
    ("POS", "VerbForm", "Number", "Person"),
    ("POS", "Gender", "Number", "Case"),
)


def train(inputs: Inputs, rung: str, analyzer: Analyzer | None) -> Model:
    if not (analyzer and inputs.sources and inputs.raw):
        raise MorphError(f"--method {rung} needs a grammar (-g), a --source treebank and --raw text")
    treebanks = read_treebanks(inputs.sources, inputs.encoding, analyzer)
    raw = Text.of(sample_sentences(inputs.raw, Tokenizer(analyzer), RAW_TOKENS, inputs.encoding))
    if not raw.words:
        raise MorphError(f"{', '.join(map(str, inputs.raw))}: there are no words")
    return train_rung(rung, analyzer, treebanks, raw)


def train_rung(rung: str, analyzer: Analyzer, sources: Sequence[Treebank], raw: Text) -> Model:
    def reaches(other: str) -> bool:
        return RUNGS.index(rung) >= RUNGS.index(other)

    even = Model([], analyzer, sharpness=0.0)
    marginal = lattices.candidates(even, raw).marginal()
    translated = []
    for source in sources:
        table = source.table
        rewrites = [rewrite for rewrite in table.rewrites if reaches("russified") or not rewrite.is_syntax]
        translated.append((table, translate(source.sentences, rewrites, marginal)))
    if not reaches("even"):
        return _direct(translated, marginal, improved=reaches("direct"))

    treebanks = [(gold_lattice(sentences), 1.0) for _, sentences in translated]
    subtags = SUBTAGS if reaches("subtags") else ()
    return replace(
        even,
        transitions=train_trigrams(treebanks, marginal, WHOLE_TAG),
        context=_preferences(raw.words, analyzer, translated) if reaches("cognates") else None,
        voters=[train_trigrams(treebanks, marginal, attributes) for attributes in subtags],
    )


def _direct(
    translated: Sequence[tuple[TransferTable, Sentences]], marginal: Mapping[Tag, float], improved: bool
) -> Model:
    """The source's own TnT, which reads each word in the script of the first source. It has no analyzer."""
    printed = {(tag.upos, name) for tag in marginal for name in tag.features}

    @cache
    def in_target_form(tag: Tag) -> Tag:
        shown = {name: value for name, value in tag.features.items() if (tag.upos, name) in printed}
        return Tag.of(tag.upos, shown, dict(tag.attributes.items() - shown.items() - {("POS", tag.upos)}))

    def respelled(word: Word, table: TransferTable) -> Word:
        return Word(
            transliterate(word.form, table.source_letters), None, word.tag and in_target_form(word.tag)
        )

    gold = gold_lattice(
        [[respelled(word, table) for word in words] for table, sentences in translated for words in sentences]
    )
    first = translated[0][0]
    letters = first.letters | first.better_letters if improved else first.letters
    transitions = train_trigrams([(gold, 1.0)], attributes=WHOLE_TAG)
    emissions = Emissions(train_emissions(gold).contents | {"letters": letters})
    return Model(gold.tags, None, emissions, transitions)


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
