"""Single projection experiments. Each trains one tagger, and caches its tags for the target's treebank."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks.cache import Cache
from benchmarks.projection_data import PIVOT, Data, Words, load_votes, load_words, pack_votes, pack_words
from benchmarks.treebanks import Tagged, tag_forms
from morphfst.dictionaries.forms import Entry, look_up, tag_weights
from morphfst.text.conllu import Sentences
from taggers import inputs
from taggers.bitext.projection import Settings, default_aligner, project, projected_lattice
from taggers.bitext.votes import Votes
from taggers.evaluation.comparison import Annotation
from taggers.evaluation.report import Report, evaluate
from taggers.evidence.draft import Draft, Job
from taggers.features.distributional import cluster_words, train_vectors
from taggers.lattice import Lattice, Text
from taggers.model import Model
from taggers.models.wsabie import PUBLISHED, train_wsabie
from taggers.training.context import hmm_model
from taggers.training.fit import fit
from taggers.training.presets import DEFAULT

FEW_TOKENS = 1000


class Caps(NamedTuple):
    """In tokens of the target language."""

    bitext: int = 2_000_000  # aligned with one source, for the published constraints, vectors and clusters
    training: int = 1_000_000  # of those, what the published taggers are trained on
    voting: int = 800_000  # aligned with all the other languages, and all trained on, for the default
    parser: int = 20_000  # what the parser is trained on


class Runs:
    def __init__(self, data: Data, cache: Cache, caps: Caps) -> None:
        self.data, self.cache, self.caps = data, cache, caps
        self._votes, self._words = lru_cache(1)(load_votes), lru_cache(1)(load_words)

    def published(
        self, target: str, source: str = PIVOT, tagger: str = "wsabie", method: str = "type", seed: int = 0
    ) -> Path:
        def model() -> Model:
            return self.published_model(target, source, tagger, method, seed)

        name = f"{source}-{target}-{tagger}-{method}-{seed}"
        return self._tagged(
            name, (self.caps.bitext, self.caps.training), lambda: tag_forms(model(), self._gold(target))
        )

    def default(self, target: str) -> Path:
        def tagged() -> Tagged:
            lattice = projected_lattice(self.all_votes(target))
            draft = Draft(lattice.text, Model([]), counts=[lattice], reweighted=lattice)
            model = fit(draft, Job(inputs.Inputs(), inputs.Settings(), None, print), DEFAULT)
            return tag_forms(model, self._gold(target))

        return self._tagged(f"all-{target}", self.caps.voting, tagged)

    def few_annotated(self, target: str) -> Path:
        def model(known: Sentences) -> Model:
            return self._wsabie(target, _head(Lattice.annotated(known), FEW_TOKENS))

        return self._cross_validated(f"{target}-annotated", target, model)

    def oracle_dictionary(self, target: str) -> Path:
        def model(known: Sentences) -> Model:
            entries = (Entry(word.form, None, word.tag) for words in known for word in words if word.tag)
            text = self.single_votes(target).text
            dictionary = tag_weights(entries)
            lattice = Lattice.of(text, text.tokens, [look_up(dictionary, word) for word in text.words])
            return self._wsabie(target, _head(lattice, self.caps.training))

        return self._cross_validated(f"{target}-dictionary", target, model)

    def published_model(
        self, target: str, source: str = PIVOT, tagger: str = "wsabie", method: str = "type", seed: int = 0
    ) -> Model:
        votes = self.single_votes(target, source)
        lattice = _head(projected_lattice(votes, method), self.caps.training)
        return hmm_model(lattice, votes.text) if tagger == "hmm" else self._wsabie(target, lattice, seed)

    def single_votes(self, target: str, source: str = PIVOT) -> Votes:
        return self._projected(target, [source], self.caps.bitext, "type")

    def all_votes(self, target: str) -> Votes:
        return self._projected(target, self.data.sources_for(target), self.caps.voting, None)

    def score(self, target: str, predicted: Path, source: str = PIVOT) -> Report:
        """`source` fixes the attributes that count."""

        def report() -> Report:
            gold, inventory = map(self.data.annotation, (target, source))
            return evaluate(gold, Annotation.read(predicted), source=inventory)

        return self.cache.value(f"{source}-{target}.json", predicted.name, report)

    def _wsabie(self, target: str, lattice: Lattice, seed: int = 0) -> Model:
        def words() -> bytes:
            text = self.single_votes(target).text
            return pack_words(Words(train_vectors(text), cluster_words(text)))

        vectors, clusters = self._words(self.cache.file(f"{target}.words", self.caps.bitext, words))
        context = train_wsabie(lattice, PUBLISHED, seed, vectors=vectors, clusters=clusters)
        return Model(lattice.used_tags(), context=context)

    def _projected(self, target: str, sources: list[str], tokens: int, method: str | None) -> Votes:
        data, published = self.data, method is not None

        def make() -> bytes:
            treebanks = {
                language: data.whole_pivot if published and language == PIVOT else data.source(language)
                for language in sources
            }
            settings = Settings(data.attributes(target), default_aligner(method), published=published)
            split = data.splitter(target).words if published else None
            with TemporaryDirectory() as folder:
                bitexts = data.write_bitexts(target, sources, tokens, Path(folder))
                return pack_votes(project(treebanks, bitexts, settings, split))

        return self._votes(self.cache.file(f"{target}.votes", (sources, tokens, method), make))

    def _gold(self, target: str) -> Sentences:
        return self.data.source(target).sentences

    def _cross_validated(self, name: str, target: str, train: Callable[[Sentences], Model]) -> Path:
        def tagged() -> Tagged:
            gold = self._gold(target)
            first, second = gold[: len(gold) // 2], gold[len(gold) // 2 :]
            return [*tag_forms(train(second), first), *tag_forms(train(first), second)]

        return self._tagged(name, (self.caps.bitext, self.caps.training), tagged)

    def _tagged(self, name: str, caps: object, tag: Callable[[], Tagged]) -> Path:
        return self.cache.file(f"{name}.conllu", caps, lambda: _conllu(tag()))


def _head(lattice: Lattice, tokens: int) -> Lattice:
    """The first sentences, up to the one that reaches so many tokens."""
    text = lattice.text
    starts = text.starts[: np.searchsorted(text.starts, tokens) + 1]
    used, numbers = np.unique(text.tokens[: starts[-1]], return_inverse=True)
    shorter = Text([text.words[word] for word in used.tolist()], numbers.astype(np.int32), starts)
    return replace(lattice, text=shorter, sets=lattice.sets[: starts[-1]])


def _conllu(sentences: Tagged) -> bytes:
    lines = []
    for words in sentences:
        for number, word in enumerate(words, 1):
            lines.append(f"{number}\t{word.form}\t_\t{word.tag.upos}\t_\t{word.tag.feats}\t_\t_\t_\t_\n")
        lines.append("\n")
    return "".join(lines).encode()
