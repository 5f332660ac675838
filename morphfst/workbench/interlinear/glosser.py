"""Cuts a tagged token into morphemes, and glosses each: `evlerdeydi` is `ev-ler-de=ydi`, `ev-PL-LOC=PST`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from morphfst import Analysis, Analyzer
from morphfst.tags import Tag
from morphfst.workbench.interlinear.labels import labels_of
from morphfst.workbench.segments import Morph, Segmenter

REMEMBERED_TOKENS = 1 << 16
UNGLOSSED = ("PUNCT",)


class Chosen(NamedTuple):
    """A syntactic word, with the reading that a tagger chose."""

    form: str
    lemma: str
    tag: Tag


class Piece(NamedTuple):
    """A morpheme. Its gloss is a `meaning` in ordinary letters, and then `labels` for small capitals."""

    text: str
    meaning: str
    labels: str

    @property
    def gloss(self) -> str:
        return self.meaning + self.labels


class Glosser:
    """With no grammar, or none that knows the reading, a word stays whole."""

    def __init__(self, analyzer: Analyzer | None) -> None:
        self.analyzer = analyzer
        self.segmenter = analyzer and Segmenter(analyzer)
        self.pieces = lru_cache(REMEMBERED_TOKENS)(self._pieces)

    def _pieces(self, words: tuple[Chosen, ...]) -> list[list[Piece]]:
        """The morphemes of each word of one token. Punctuation has none."""
        if len(words) > 1 and self.segmenter and (analysis := self._analysis(words)):
            groups: list[list[Morph]] = [[]]
            for morph in self.segmenter.morphs(analysis):
                if morph.starts_word:
                    groups.append([])
                groups[-1].append(morph)
            if len(groups) == len(words) and all(groups):
                return list(map(_glossed, groups, words))
        return list(map(self._word, words))

    def _word(self, word: Chosen) -> list[Piece]:
        if word.tag.upos in UNGLOSSED:
            return []
        if self.segmenter and (analysis := self._analysis([word])):
            return _glossed(self.segmenter.morphs(analysis), word)
        return _glossed([Morph(word.form, word.lemma, "stem")], word)

    def _analysis(self, words: Sequence[Chosen]) -> Analysis | None:
        """The likeliest that has the words' tags and the first one's lemma."""
        assert self.analyzer
        key, tags = self.analyzer.spelling.key, [word.tag for word in words]
        token, lemma = "".join(word.form for word in words), key(words[0].lemma)
        for analysis in self.analyzer.analyze(token):
            if [word.tag for word in analysis.words or [analysis]] == tags and key(analysis.lemma) == lemma:
                return analysis
        # Context may have found a name, or a word without its diacritics.
        others = (
            self.analyzer.candidates(token, inside_sentence=True, unmarked=True) if len(words) == 1 else []
        )
        return next((a for a in others if a.tag.printed == tags[0] and key(a.lemma) == lemma), None)


@lru_cache(1 << 13)
def _labels(tag: Tag, names: frozenset[str] | None) -> str:
    """Of these features of a tag, or of all."""
    features = {name: value for name, value in tag.features.items() if names is None or name in names}
    return labels_of(features, tag.upos)


def _glossed(morphs: Sequence[Morph], word: Chosen) -> list[Piece]:
    """What has no letters is in brackets (rule 6); what cannot be cut off follows a stop (rule 4)."""
    pieces = [
        Piece(morph.text, ".".join(morph.gloss.split()), "")
        if morph.role == "stem"
        else Piece(morph.text, "", morph.gloss)
        for morph in morphs
    ]
    unspoken = morphs[-1].unspoken
    if labels := _labels(word.tag, None if unspoken is None else frozenset(unspoken)):
        rest = f".{labels}" if unspoken is None else f"[{labels}]"
        pieces[-1] = pieces[-1]._replace(labels=pieces[-1].labels + rest)
    return pieces
