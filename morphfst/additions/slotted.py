"""Added lemmas whose paradigm is a graph, so that their forms cannot be listed.

For a word that may hold such a stem, the guesser proposes sequences of morphemes, to which the likeliest ones
of the paradigm are added. Each that gives the word, when the rules are applied in Python, becomes a hit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from morphfst.additions.rewriting import Inflection
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.lookup import Analysis, new_analysis
from morphfst.analysis.paths import spans
from morphfst.errors import MorphError
from morphfst.grammar.alphabet import PREFIX_BOUNDARY, SUFFIX_BOUNDARY
from morphfst.grammar.lexicon import Entry
from morphfst.grammar.morphotactics import joined_affix
from morphfst.grammar.notation import TagPattern
from morphfst.grammar.paradigms import LIKELY_CELLS
from morphfst.grammar.searching import ANY_TAG
from morphfst.limits import MAX_ANALYSES

CLUE_LETTERS = 3  # of a stem's beginning, which a form is expected to have unchanged
REMEMBERED_WORDS = 4096

Hit = tuple[int, float, str, list[int], int]  # a reading, its weight, the lemma, the cuts and the stem's end


class SlottedLemma:
    def __init__(
        self, compiled: CompiledGrammar, entry: Entry, lemma: str, stem: str, inflection: Inflection
    ) -> None:
        self.compiled, self.entry, self.lemma, self.stem, self.inflection = (
            compiled,
            entry,
            lemma,
            stem,
            inflection,
        )
        paradigm = entry.paradigm
        if not compiled.has_graph or compiled.paths.graph.morphemes != paradigm.graph.morphemes:
            raise MorphError(
                f"{compiled.name} lacks the slots of '{paradigm.name}'; put this row in lexicon.tsv"
            )
        self.paths = compiled.paths
        self.casing = max(Casing.of(entry.lemma), Casing.CAPITAL if paradigm.capital else Casing.LOWER)
        origins = ((root, compiled.origin(root)) for root in list(self.paths.bases))
        like = next((root for root, origin in origins if origin and origin.paradigm == paradigm.name), 0)
        self.root = self.paths.add_root(like, entry.base, Source.LEXICON, self.casing)
        self.weight = 1.0 if entry.weight is None else entry.weight

    @property
    def clues(self) -> set[str]:
        """Each of its forms holds one of these."""
        if any(
            m.affix.pattern or m.affix.prefix != self.inflection.alphabet.spell(m.affix.prefix)
            for m in self.entry.paradigm.morphemes
        ):
            return {""}  # the stem may be broken up
        stems = (stem.rpartition(PREFIX_BOUNDARY)[2] for stem in [self.stem, *self.entry.stems.values()])
        return {self.inflection.alphabet.spell(stem)[:-2][:CLUE_LETTERS] for stem in stems}

    def hits(self, word: str, proposed: Iterable[tuple[int, ...]]) -> Iterator[Hit]:
        """Of the `proposed` sequences of morphemes and its likeliest ones, those that give the word."""
        for morphemes in dict.fromkeys([*proposed, *self._likely.get(word, ())]):
            if (reading := self.paths.reading(self.root, morphemes)) >= 0:
                for text, probability, cuts in self._forms(morphemes):
                    if text == word:
                        own = [self.paths.graph.morphemes[number] for number in morphemes]
                        stem_end = cuts[max(spans(own)[1][0][0] + 1, -len(cuts))] if cuts else len(word)
                        weight = self.weight * probability * self.compiled.readings.shares[reading]
                        yield reading, weight, self.lemma, cuts, stem_end

    def generate(self, patterns: Sequence[TagPattern]) -> Iterator[Analysis]:
        """Its likeliest forms that fit, with their weights for probabilities."""
        readings, case = self.compiled.readings, self.compiled.spelling.case
        for reading in islice(self.paths.likeliest(self.root, patterns, ()), LIKELY_CELLS):
            tag = self.compiled.tags[readings.tag_number(reading, False)]
            for text, probability, _ in self._forms(readings.detail(reading).morphemes):
                form = case.like(self.entry.lemma, text) if self.casing else text
                if self.casing and tag.upos == "PROPN":
                    form = self.compiled.endings.with_sign(form, self.entry.lemma)
                weight = self.weight * probability * readings.shares[reading]
                yield new_analysis(form, self.lemma, tag, weight, "lexicon", reading)

    @cached_property
    def _likely(self) -> dict[str, list[tuple[int, ...]]]:
        by_form = defaultdict(list)
        for _, cell in self.entry.paradigm.matching(self.entry.features, ANY_TAG):
            for text, _, _ in self._forms(cell.path):
                by_form[text].append(cell.path)
        return by_form

    def _forms(self, morphemes: Sequence[int]) -> list[tuple[str, float, list[int]]]:
        affix = joined_affix([self.paths.graph.morphemes[number] for number in morphemes])
        underlying = self.entry.paradigm.underlying(self.stem, self.entry.stems, affix)
        # What a named stem adds has a boundary before it for the rules, but is a part of the stem.
        first = underlying.count(PREFIX_BOUNDARY)
        inner = max(underlying.count(SUFFIX_BOUNDARY) - affix.suffix.count(SUFFIX_BOUNDARY) - 1, 0)
        forms = self.inflection.cut_forms(underlying)
        return [(text, odds, cuts[:first] + cuts[first + inner :]) for text, odds, cuts in forms]


class SlottedLemmas:
    """Threads may share it."""

    def __init__(self, compiled: CompiledGrammar, lemmas: Sequence[SlottedLemma]) -> None:
        self.guesser = compiled.transducers.get("guesser")
        self.by_clue: dict[str, list[SlottedLemma]] = defaultdict(list)
        for lemma in lemmas:
            for clue in lemma.clues:
                self.by_clue[clue].append(lemma)
        self.hits = lru_cache(REMEMBERED_WORDS)(self._hits)
        self._idle: list[Hits] = []

    def _hits(self, word: str) -> list[Hit]:
        """Of a word in small letters."""
        pieces = dict.fromkeys(
            word[at : at + size] for size in range(CLUE_LETTERS + 1) for at in range(len(word))
        )
        lemmas = dict.fromkeys(lemma for piece in pieces for lemma in self.by_clue.get(piece, ()))
        proposed = self._proposed(word) if lemmas else []
        return [hit for lemma in lemmas for hit in lemma.hits(word, proposed)]

    def _proposed(self, word: str) -> list[tuple[int, ...]]:
        if self.guesser is None:
            return []
        try:
            hits = self._idle.pop()
        except IndexError:
            hits = Hits(MAX_ANALYSES)
        hits.clear()
        hits.read(word, word)
        self.guesser.look_up(hits)
        sequences = [hits.morphemes(lemma) for lemma in range(hits.lemma_count)]
        self._idle.append(hits)
        return list(filter(None, sequences))
