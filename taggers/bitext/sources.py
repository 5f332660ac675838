"""Source languages: a treebank, and the tagger that it trains for the source side of a bitext."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from morphfst.tags import Tag
from morphfst.text.conllu import Sentences, read_treebanks
from morphfst.text.files import FilePath
from taggers.bitext.splitting import TreebankSplitter, multiword_tokens
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.counting import train_emissions
from taggers.models.estimation import frequent_words, train_factored
from taggers.models.inference import best, candidates
from taggers.models.tnt import held_out_candidates
from taggers.models.wsabie import train_wsabie


@dataclass(frozen=True)
class Source:
    sentences: Sentences
    treebank: Lattice
    splitter: TreebankSplitter

    @classmethod
    def of(cls, sentences: Sentences) -> "Source":
        treebank = Lattice.annotated(sentences)
        return cls(sentences, treebank, TreebankSplitter(treebank.text, multiword_tokens(sentences)))

    @cached_property
    def wsabie(self) -> Model:
        """Buys & Botha's kind of source tagger. It learns whole tags, so that one serves every target."""
        words = _word_model(self.treebank)
        choices = held_out_candidates(self.sentences, words)
        return replace(words, context=train_wsabie(self.treebank, choices=choices))


def by_language(treebanks: Iterable[tuple[str, FilePath]]) -> dict[str, list[FilePath]]:
    """The files of one language make one treebank."""
    paths: dict[str, list[FilePath]] = {}
    for language, path in treebanks:
        paths.setdefault(language, []).append(path)
    return paths


def read_sources(treebanks: Sequence[tuple[str, FilePath]], encoding: str = "utf-8") -> dict[str, Source]:
    """From pairs of a language and a file."""
    languages = by_language(treebanks)
    return {language: Source.of(read_treebanks(paths, encoding)) for language, paths in languages.items()}


def restricted(treebank: Lattice, attributes: Collection[str] | None) -> Lattice:
    """The treebank with no feature but the given ones."""
    if attributes is None:
        return treebank
    return treebank.coarsened(
        lambda tag: Tag.of(
            tag.upos, {name: value for name, value in tag.features.items() if name in attributes}
        )
    )


def trigram_tagger(treebank: Lattice) -> Model:
    """It is quick to train, which counts when many sources vote."""
    transitions = train_factored([(treebank, 1.0)], words=frequent_words(treebank))
    return replace(_word_model(treebank), transitions=transitions)


def tag_text(model: Model, text: Text) -> Lattice:
    """The text with one tag a token."""
    return best(model, candidates(model, text))


def _word_model(treebank: Lattice) -> Model:
    return Model(treebank.tags, emissions=train_emissions(treebank))
