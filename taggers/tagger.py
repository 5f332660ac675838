"""Tagging from Python.

>>> for sentence in Tagger.load("cs").tag("Kočka spí."):
...     for word in sentence:
...         print(word.form, word.lemma, word.tag)
"""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from morphfst.text.files import FilePath
from morphfst.tokenizer import Tokenizer, with_line_ends
from taggers.decoding.annotator import Annotator
from taggers.decoding.session import Session
from taggers.decoding.words import Word
from taggers.model import Model

if TYPE_CHECKING:
    from morphfst import Analyzer


class Tagger:
    """Threads can share a tagger, and it can be pickled for worker processes.

    With `confidence` the words have one, and with `rejected` their other readings.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._local = threading.local()

    @classmethod
    def load(cls, model: FilePath, grammar: "FilePath | Analyzer | None" = None) -> "Tagger":
        """From a bundled code or a file. A `grammar` takes the place of the model's own."""
        return cls(Model.load(model, grammar))

    def tag(
        self, text: str, *, lines: bool = False, confidence: bool = False, rejected: bool = False
    ) -> list[list[Word]]:
        """The sentences of a text. With `lines`, each line is one."""
        return list(self.stream([text], lines=lines, confidence=confidence, rejected=rejected))

    def stream(
        self, pieces: Iterable[str], *, lines: bool = False, confidence: bool = False, rejected: bool = False
    ) -> Iterator[list[Word]]:
        """Like `tag`, for a text of any length that comes in pieces, such as an open file's lines."""
        for batch in self.tokenizer.batches(with_line_ends(pieces) if lines else pieces, lines):
            yield from self._annotator(confidence, rejected).tag_batch(batch)

    def tag_words(
        self, words: Iterable[str], *, confidence: bool = False, rejected: bool = False
    ) -> list[Word]:
        """One sentence that is already split into words."""
        if isinstance(words, str):
            raise TypeError("tag_words takes a list of words; for text, use tag")
        return self._annotator(confidence, rejected).tag_words(list(words))

    def tag_sentences(
        self, sentences: Iterable[Iterable[str]], *, confidence: bool = False, rejected: bool = False
    ) -> Iterator[list[Word]]:
        """`tag_words` for each sentence, as they come."""
        return (self.tag_words(words, confidence=confidence, rejected=rejected) for words in sentences)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.model.analyzer)

    def _annotator(self, confidence: bool, rejected: bool) -> Annotator:
        if not hasattr(self._local, "annotator"):
            self._local.annotator = Annotator(Session(self.model))
        annotator: Annotator = self._local.annotator
        annotator.ask_for(confidence, rejected)
        return annotator

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self.model,)
