"""Reading treebanks for training, and fitting their tags to a grammar's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from morphfst import Analyzer
from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import Word, read_treebank
from morphfst.text.files import FilePath, display_name
from taggers.supervised import Sentences

REACH = 5  # how far ahead a hidden feature looks for the printed one that it governs


def read_annotation(paths: Sequence[FilePath], encoding: str) -> Sentences:
    """The sentences of all the files, which make one treebank."""
    sentences = [words for path in paths for words in read_treebank(path, encoding)]
    if not any(word.tag for word in chain(*sentences)):
        raise MorphError(f"{', '.join(map(display_name, paths))}: no word has a part of speech")
    return sentences


def by_language(treebanks: Iterable[tuple[str, FilePath]]) -> dict[str, list[FilePath]]:
    paths: dict[str, list[FilePath]] = {}
    for language, path in treebanks:
        paths.setdefault(language, []).append(path)
    return paths


def with_hidden_features(sentences: Sentences, analyzer: Analyzer | None) -> Sentences:
    """Brings the treebank's tags nearer to the grammar's, so that the two support each other.

    A tag gains the hidden features of the grammar's reading, such as a preposition's case. It also becomes
    that reading if the reading only says more, in a way that the treebank itself does elsewhere.
    """
    if analyzer is None:
        return sentences
    counts = Counter(word.tag for word in chain(*sentences) if word.tag)
    usual = {pair for tag, count in counts.items() if count > 1 for pair in _marks(tag)}

    @cache
    def options(form: str, tag: Tag) -> list[Tag]:
        readings = [analysis.tag for analysis in analyzer.candidates(form, False)]
        tags = [reading for reading in readings if reading.printed == tag]
        tags = tags or [
            reading for reading in readings if _refines(reading, tag) and _marks(reading) <= usual
        ]
        tags = tags or [
            tag._replace(hidden=reading.hidden) for reading in readings if reading.core == tag.core
        ]
        return list(dict.fromkeys(tags)) or [tag]

    def completed(word: Word, following: Sequence[Word]) -> Word:
        tags = options(word.form, word.tag) if word.tag else [None]
        ahead = [other.tag.features.items() for other in following if other.tag] if len(tags) > 1 else []
        governing = (tag for features in ahead for tag in tags if tag and features & _hidden(tag))
        return word._replace(tag=next(governing, tags[0]))

    return [
        [completed(word, words[place : place + REACH]) for place, word in enumerate(words, 1)]
        for words in sentences
    ]


def _marks(tag: Tag) -> set[tuple[str, str, str]]:
    return {(tag.upos, name, value) for name, value in tag.features.items()}


def _refines(reading: Tag, tag: Tag) -> bool:
    """`Gender=Fem Aspect=Imp` refines `Gender=Fem,Neut`."""
    features = reading.features
    return reading.upos == tag.upos and all(
        features.get(name) in (values, *values.split(",")) for name, values in tag.features.items()
    )


def _hidden(tag: Tag) -> set[tuple[str, str]]:
    return set(tag.attributes.items() - tag.features.items())
