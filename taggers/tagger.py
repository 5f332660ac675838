"""Tagging from Python.

>>> for sentence in Tagger.load("cs").tag("Kočka spí."):
...     for word in sentence:
...         print(word.form, word.lemma, word.tag)
"""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from morphfst.text.files import FilePath
from morphfst.tokenizer import Tokenizer, with_line_ends
from taggers.decoding.annotator import Annotator
from taggers.decoding.session import Session
from taggers.decoding.words import Word
from taggers.model import Model

if TYPE_CHECKING:
    from morphfst import Analyzer

ENCODED_TOGETHER = 64  # sentences

Paths = FilePath | Iterable[FilePath]


class Tagger:
    """Threads can share a tagger, and it can be pickled for worker processes.

    With `confidence` the words have one, and with `rejected` their other readings.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._local = threading.local()

    @classmethod
    def load(cls, model: FilePath, grammar: "FilePath | Analyzer | None" = None, add: Paths = ()) -> "Tagger":
        """From a bundled code or a file. A `grammar` takes the place of the model's own.

        `add` names one or more tables of your own words, with rows as in lexicon.tsv or words.tsv.
        """
        return cls(with_words(Model.load(model, grammar), add))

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
        return self._annotator(confidence, rejected).tag_sentences([_listed(words)])[0]

    def tag_sentences(
        self, sentences: Iterable[Iterable[str]], *, confidence: bool = False, rejected: bool = False
    ) -> Iterator[list[Word]]:
        """`tag_words` for each sentence, as they come. A model with an encoder waits for several."""
        rest, count = map(_listed, sentences), ENCODED_TOGETHER if getattr(self.model, "encoder", None) else 1
        while some := list(islice(rest, count)):
            yield from self._annotator(confidence, rejected).tag_sentences(some)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """The one that cuts text for this tagger."""
        return Tokenizer(self.model.analyzer)

    def _annotator(self, confidence: bool, rejected: bool) -> Annotator:
        if not hasattr(self._local, "annotator"):
            self._local.annotator = Annotator(Session(self.model))
        annotator: Annotator = self._local.annotator
        annotator.ask_for(confidence, rejected)
        return annotator

    def __reduce__(self) -> tuple[Any, ...]:
        from morphfst.sharing import reduce

        return reduce(self)


def with_words(model: Model, tables: Paths, encoding: str = "utf-8") -> Model:
    """The model with a user's own words on top of its grammar, or in place of one."""
    if not tables:
        return model
    if model.analyzer is not None:
        return replace(model, analyzer=model.analyzer.adding(tables, encoding))
    from morphfst.additions.extension import without_grammar

    words: Any = without_grammar(tables, encoding=encoding)
    return replace(model, analyzer=words)


def _listed(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise TypeError("a sentence is a list of words here; for text, use tag")
    return list(map(str.__str__, words))  # kernels take no subclass, such as numpy's strings
