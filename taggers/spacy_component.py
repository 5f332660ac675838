"""A spaCy pipeline component that sets `pos`, `morph` and `lemma`. It needs the extra `morphfst[spacy]`.

>>> nlp = spacy.blank("cs")
>>> nlp.add_pipe("morphtag", config={"model": "cs"})
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path

from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Token

from morphfst.text.files import FilePath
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
            forms = self._forms(tokens)
            words = self.tagger.tag_words(chain.from_iterable(forms))
            for token, first in zip(tokens, accumulate(map(len, forms), initial=0), strict=False):
                word = words[first]
                token.pos_ = word.tag.upos if word.tag.upos in IDS else "X"
                token.set_morph(word.tag.feats)
                token.lemma_ = word.lemma
        for token in doc:
            if token.is_space:
                token.pos_, token.lemma_ = "SPACE", token.text
        return doc

    def _forms(self, tokens: list[Token]) -> list[Sequence[str]]:
        """The words that each token stands for.

        spaCy cuts Catalan `del` into `d` and `el`, our `de` and `el`, and leaves Spanish `del` whole.
        """
        forms: list[Sequence[str]] = [[token.text] for token in tokens]
        starts = {token.idx: number for number, token in enumerate(tokens)}
        ends = {token.idx + len(token): number + 1 for number, token in enumerate(tokens)}
        text = tokens[0].doc[tokens[0].i : tokens[-1].i + 1].text if tokens else ""
        for batch in self.tagger.tokenizer.batches([text]):
            shift = batch.offset + tokens[0].idx
            for token, words in batch.splits.items():
                first, last = starts.get(batch.starts[token] + shift), ends.get(batch.ends[token] + shift)
                if first is not None and last is not None and last - first in (1, len(words)):
                    forms[first:last] = [words] if last - first == 1 else [[word] for word in words]
        return forms

    def to_bytes(self, exclude: Iterable[str] = ()) -> bytes:
        """For `nlp.to_bytes`."""
        return self.tagger.model.to_bytes()

    def from_bytes(self, data: bytes, exclude: Iterable[str] = ()) -> "Component":
        """For `nlp.from_bytes`."""
        self._tagger = Tagger(Model.from_bytes(data, "the pipeline's model"))
        return self

    def to_disk(self, path: FilePath, exclude: Iterable[str] = ()) -> None:
        """For `nlp.to_disk`."""
        Path(path).mkdir(parents=True, exist_ok=True)
        self.tagger.model.save(Path(path, FILE_NAME))

    def from_disk(self, path: FilePath, exclude: Iterable[str] = ()) -> "Component":
        """For `spacy.load`."""
        self._tagger = Tagger(Model.load(Path(path, FILE_NAME)))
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
