# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""The cascade over the transducers: the lexicon, then acquired entries, then the guesser.

`Orla` may be a form of a name or of a common word, and a source may know one and not the other. So the two
groups go down the cascade side by side, and each stops at the first source that is sure of it. Weights are
occurrences in 10,000 words, which lets the sources and the groups be mixed.
"""

from array import array

from morphfst.analysis import kinds
from morphfst.analysis.hits import Hits
from morphfst.analysis.kinds import Casing, Source
from morphfst.analysis.readings import Readings
from morphfst.analysis.stems import StemModel
from morphfst.analysis.transducer import Transducer
from morphfst.analysis.weights import WeightTable, mix
from morphfst.arrays import Floats, Ints

COMMON, NAME = kinds.COMMON, kinds.NAME
LOWER, CAPITAL, ANY_CASE, LEXICON = Casing.LOWER, Casing.CAPITAL, kinds.ANY_CASE, Source.LEXICON

CAPITAL_ANYWHERE = kinds.CAPITAL_ANYWHERE
CAPITAL_INSIDE = 0.004  # how often a common word has a capital inside a sentence
LONGEST = 300  # a longer lemma weighs no less
TABLE_TRUST = kinds.TABLE_TRUST
GUESS_SHARE = 0.05  # the weight of all guesses, against a word seen once
PRUNING = kinds.PRUNING


class Cascade:
    """Fills `Hits`. It keeps nothing of a word, so threads can share it."""

    def __init__(
        self, readings: Readings, lexicon: Transducer, claims: WeightTable, name_odds: float
    ) -> None:
        """`claims` holds the lemmas, with their categories, that are too well known to be guessed."""
        self.readings = readings
        self.lexicon = lexicon
        self.claims = claims
        self.name_odds = name_odds
        self.uses_lexicon = True
        self.longest_ending = False
        self.guesser: Transducer | None = None
        self.acquired: Transducer | None = None
        self.lemma_weights: WeightTable | None = None  # for a lexicon whose paths have none of their own
        self.rarity = 0.002
        self.length_odds: Floats = array("d", [kinds.LETTER_ODDS**length for length in range(LONGEST + 1)])

    def use_acquired(
        self, acquired: Transducer, credits: WeightTable, stems: StemModel, rarity: float
    ) -> None:
        """`credits` has each attested form's weight in each entry. `rarity` is that of a word seen once."""
        self.acquired = acquired
        self.credits = credits
        self.stems = stems
        self.rarity = rarity

    def consult(self, hits: Hits, spellings: list[str] | None, casing: int, inside_sentence: bool) -> int:
        """Adds what the lexicons know of the word, and returns the groups that are still worth a guess.

        If the word may stand for several `spellings`, each is looked up, and their frequencies compete.
        """
        if spellings is None:
            wanted = self._consult_lexicons(hits, casing)
        else:
            wanted = COMMON if casing == LOWER else COMMON | NAME
            for spelling in spellings:
                hits.read(hits.written, spelling)
                wanted &= self._consult_lexicons(hits, casing)
        if casing != LOWER:
            self._scale(hits, 0, COMMON, _capital_rate(casing, inside_sentence))
            if wanted == COMMON or (wanted == NAME and not inside_sentence):
                return 0  # one group explains the capital, so the other is not worth a guess
        return wanted

    def guess(
        self, hits: Hits, spellings: list[str] | None, casing: int, inside_sentence: bool, groups: int
    ) -> None:
        """Adds guesses of these groups. Together, over all `spellings`, they weigh as a very rare word."""
        if self.guesser is None:
            return
        first = hits.count
        mass = GUESS_SHARE * self.rarity
        if groups == NAME:
            mass = max(mass, self.name_odds * self._open_class_total(hits))
        if spellings is None:
            self._add_guesses(hits, casing, groups)
        else:
            for spelling in spellings:
                hits.read(hits.written, spelling)
                self._add_guesses(hits, casing, groups)
        if casing != LOWER:
            self._scale(hits, first, COMMON, _capital_rate(casing, inside_sentence))
        total = hits.total(first)
        if total > 0:
            self._scale(hits, first, groups, mass / total)
        if self.acquired is not None:
            for group in range(COMMON, NAME + 1):
                if groups & group:
                    self._prune(hits, first, group)
        hits.drop_weightless(first)

    def gather(self, transducer: Transducer, hits: Hits, casing: int, groups: int) -> None:
        """Adds the transducer's hits that are of these groups, and fit the word's capitals."""
        first = kept = hits.count
        hits.least_casing = LOWER if groups & COMMON else CAPITAL
        hits.most_casing = casing if groups & NAME else LOWER
        transducer.look_up(hits)
        if hits.count == first:
            return
        readings = self.readings
        readings.resolve(hits, first)
        if readings.has_bound_forms and not hits.is_part:
            for hit in range(first, hits.count):
                hits.weights[hit] *= not readings.is_bound(hits.readings[hit])
        if hits.ending_start:
            self._keep_endings(hits, first, transducer is self.guesser)
        for hit in range(first, hits.count):
            reading = hits.readings[hit]
            weight = hits.weights[hit] * readings.shares[reading]
            if weight > 0 and readings.tags[reading] >= 0:
                hits.readings[kept], hits.lemmas[kept], hits.weights[kept] = reading, hits.lemmas[hit], weight
                kept += 1
        hits.count = kept
        if transducer is self.lexicon and self.lemma_weights is not None:
            for hit in range(first, kept):
                key = mix(hits.lemma_keys[hits.lemmas[hit]], readings.category_key(hits.readings[hit]))
                hits.weights[hit] *= self.lemma_weights.get(key) or 1.0
        if transducer is self.lexicon and not self.uses_lexicon:
            self._drop_open_classes(hits, first)
        hits.drop_repeats(first)
        if self.longest_ending:
            self._keep_longest_ending(hits, first)

    def weigh_entries(self, hits: Hits) -> None:
        """For generation: how likely the word is as a new lemma of each hit's paradigm, up to a factor."""
        kind, weight, factor = -1, 0.0, 0.0
        for hit in range(hits.count):
            reading = hits.readings[hit]
            hits.weights[hit] *= self.length_odds[min(hits.length, LONGEST)]
            if self.readings.kinds[reading] != kind or hits.weights[hit] != weight:
                kind, weight = self.readings.kinds[reading], hits.weights[hit]
                if self.is_claimed(hits.word_key(), reading):
                    factor = 0.0
                else:
                    factor = self._learned_factor(hits.word, 0, hits.length, reading, weight)
            hits.weights[hit] *= factor
        hits.drop_weightless(0)

    def is_claimed(self, lemma_key: int, reading: int) -> bool:
        """Whether the lexicons have this lemma, in the reading's category, so that it is not guessed."""
        return self.uses_lexicon and self.claims.get(mix(lemma_key, self.readings.category_key(reading))) > 0

    def _consult_lexicons(self, hits: Hits, casing: int) -> int:
        """Returns the groups of which neither the lexicon nor an acquired entry is sure."""
        first = hits.count
        wanted = COMMON if casing == LOWER else COMMON | NAME
        self.gather(self.lexicon, hits, casing, wanted)
        for hit in range(first, hits.count):
            wanted &= ~self._group(hits, hit)
        if wanted and self.acquired is not None:
            first = hits.count
            self.gather(self.acquired, hits, casing, wanted)
            for group in range(COMMON, NAME + 1):
                if wanted & group and hits.count > first:
                    wanted &= ~self._credit(hits, first, group)
            hits.drop_weightless(first)
        return wanted

    def _keep_endings(self, hits: Hits, first: int, is_guessed: bool) -> None:
        """A sign in the word showed where a suffix begins. All of an unknown word before it is the stem."""
        for hit in range(first, hits.count):
            lemma = hits.lemmas[hit]
            if is_guessed or hits.stem_ends[lemma] >= hits.ending_start:
                hits.weights[hit] *= hits.stem_ends[lemma] == hits.ending_start
            else:
                hits.weights[hit] *= hits.ending_start in hits.cuts(lemma)

    def _drop_open_classes(self, hits: Hits, first: int) -> None:
        for hit in range(first, hits.count):
            if self.readings.sources[hits.readings[hit]] == LEXICON:
                hits.weights[hit] = 0
        hits.drop_weightless(first)

    def _credit(self, hits: Hits, first: int, group: int) -> int:
        """Gives an attested form the weights that its entries won. Returns the group if no doubt is left."""
        word_key = hits.word_key()
        attested = expected = 0.0
        for hit in range(first, hits.count):
            if self._group(hits, hit) == group:
                credit = self.credits.get(mix(word_key, self._entry_key(hits, hit)))
                hits.spare[hit] = credit and credit * hits.weights[hit] / self._entry_total(hits, first, hit)
                attested += hits.spare[hit]
                expected += hits.weights[hit]
        if attested > 0:
            for hit in range(first, hits.count):
                if self._group(hits, hit) == group:
                    hits.weights[hit] = hits.spare[hit]
        self._prune(hits, first, group)
        return group if attested > 0 or expected > self.rarity else 0

    def _add_guesses(self, hits: Hits, casing: int, groups: int) -> None:
        """Each weighs the probability of its lemma, paradigm and cell, so spellings can be compared."""
        assert self.guesser is not None
        first = hits.count
        self.gather(self.guesser, hits, casing, groups)
        for hit in range(first, hits.count):
            lemma = hits.lemmas[hit]
            hits.weights[hit] *= self.length_odds[min(hits.bounds[lemma + 1] - hits.bounds[lemma], LONGEST)]
        if self.uses_lexicon:
            self._judge_lemmas(hits, first)

    def _judge_lemmas(self, hits: Hits, first: int) -> None:
        """Drops the guesses that the lexicons have, and weighs the rest by the lemmas that they do have."""
        lemma, kind, factor = -1, -1, 0.0
        for hit in range(first, hits.count):
            reading = hits.readings[hit]
            if hits.lemmas[hit] != lemma or self.readings.kinds[reading] != kind:
                lemma, kind = hits.lemmas[hit], self.readings.kinds[reading]  # its cells come together
                start, end = hits.bounds[lemma], hits.bounds[lemma + 1]
                if self.is_claimed(hits.lemma_keys[lemma], reading):
                    factor = 0.0
                else:
                    by_tables = hits.weights[hit] / self.readings.shares[reading]
                    factor = self._learned_factor(hits.letters, start, end, reading, by_tables)
            hits.weights[hit] *= factor

    def _learned_factor(self, letters: Ints, start: int, end: int, reading: int, by_tables: float) -> float:
        """How far the stem model moves a lemma's weight from what the tables give it."""
        if self.acquired is None:
            return 1.0
        learned = self.stems.probability(self.readings.class_key(reading), letters, start, end)
        return (learned / by_tables) ** (1 - TABLE_TRUST) if learned > 0 and by_tables > 0 else 1.0

    def _group(self, hits: Hits, hit: int) -> int:
        return COMMON if self.readings.casings[hits.readings[hit]] == LOWER else NAME

    def _entry_key(self, hits: Hits, hit: int) -> int:
        return mix(hits.lemma_keys[hits.lemmas[hit]], self.readings.class_key(hits.readings[hit]))

    def _entry_total(self, hits: Hits, first: int, hit: int) -> float:
        kind = self.readings.kinds[hits.readings[hit]]
        total = 0.0
        for other in range(first, hits.count):
            if (
                hits.lemma_keys[hits.lemmas[other]] == hits.lemma_keys[hits.lemmas[hit]]
                and self.readings.kinds[hits.readings[other]] == kind
            ):
                total += hits.weights[other]
        return total

    def _open_class_total(self, hits: Hits) -> float:
        total = 0.0
        for hit in range(hits.count):
            if self.readings.sources[hits.readings[hit]] >= LEXICON:
                total += hits.weights[hit]
        return total

    def _scale(self, hits: Hits, first: int, groups: int, factor: float) -> None:
        for hit in range(first, hits.count):
            if self._group(hits, hit) & groups:
                hits.weights[hit] *= factor

    def _prune(self, hits: Hits, first: int, group: int) -> None:
        best = 0.0
        for hit in range(first, hits.count):
            if self._group(hits, hit) == group:
                best = max(best, hits.weights[hit])
        for hit in range(first, hits.count):
            if hits.weights[hit] < PRUNING * best and self._group(hits, hit) == group:
                hits.weights[hit] = 0

    def _keep_longest_ending(self, hits: Hits, first: int) -> None:
        shortest_stem = hits.length
        for hit in range(first, hits.count):
            shortest_stem = min(shortest_stem, hits.stem_ends[hits.lemmas[hit]])
        for hit in range(first, hits.count):
            if (
                hits.stem_ends[hits.lemmas[hit]] > shortest_stem
                and self.readings.sources[hits.readings[hit]] >= LEXICON
            ):
                hits.weights[hit] = 0
        hits.drop_weightless(first)


def _capital_rate(casing: int, inside_sentence: bool) -> float:
    """How often a common word has a capital."""
    if casing == ANY_CASE:
        return 1.0
    return CAPITAL_INSIDE if inside_sentence else CAPITAL_ANYWHERE
