"""A spaCy pipeline component that sets `pos`, `morph` and `lemma`. It needs the extra `morphfst[spacy]`.

>>> nlp = spacy.blank("cs")
>>> nlp.add_pipe("morphtag", config={"model": "cs"})
"""

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from taggers.model import Model
from taggers.tagger import Tagger

FILE_NAME = "tagger.model"


class Component:
    """Tags spaCy's own tokens, a sentence at a time if an earlier component has found the sentences."""

    def __init__(self, model: str, grammar: str | None = None) -> None:
        self.source = model, grammar
        self._tagger: Tagger | None = None

    @property
    def tagger(self) -> Tagger:
        """Loaded on first use, since a saved pipeline brings its own copy."""
        if self._tagger is None:
            self._tagger = Tagger.load(*self.source)
        return self._tagger

    def __call__(self, doc: Doc) -> Doc:
        for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc]:
            tokens = [token for token in sentence if not token.is_space]
            words = self.tagger.tag_words(token.text for token in tokens)
            for token, word in zip(tokens, words, strict=True):
                token.pos_ = word.tag.upos if word.tag.upos in IDS else "X"
                token.set_morph(word.tag.feats)
                token.lemma_ = word.lemma
        for token in doc:
            if token.is_space:
                token.pos_, token.lemma_ = "SPACE", token.text
        return doc

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        path.mkdir(exist_ok=True)
        self.tagger.model.save(path / FILE_NAME)

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> "Component":
        self._tagger = Tagger(Model.load(path / FILE_NAME))
        return self


def make_component(nlp: Language, name: str, model: str | None, grammar: str | None) -> Component:
    """With no `model`, it is the bundled one for the pipeline's language."""
    return Component(model or str(nlp.lang), grammar)


Language.factory(
    "morphtag",
    default_config={"model": None, "grammar": None},
    assigns=["token.pos", "token.morph", "token.lemma"],
    func=make_component,
)
