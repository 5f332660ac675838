# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Adding up what training, the grammar and the suffix model say of one word's tags.

A treebank and a grammar seldom write a reading quite alike: one has `NOUN Case=Gen Polarity=Pos`, the other
`NOUN Case=Gen`. Such tags are kin, and support each other. But two tags of the grammar are two readings,
however little they differ, and so are two tags of training.
"""

import math

from morphfst.arrays import Floats, Ints, grown, zeros
from morphfst.numbering import Numbering
from taggers.decoding.tagset import UNRELATED, Tagset, distance

SEVERAL_TOKENS = 1.5  # one token alone may be a slip of the annotation
SEEN, ANALYZED, GUESSED = 1, 2, 4  # what spoke for a tag, as bits
FAR = UNRELATED


class Tally:
    """After `rank`, the first `size` of `tags`, `weights` and `lemmas` are the candidates, best first.

    From there to `end` is the reserve, which only a context rule can bring in: the grammar's rare readings,
    and the other lemmas of a tag. Weights times `portions` are shares of the word, in which the lemmas of
    one tag divide its weight. A lemma is the analyzer's, or None; a `firm` one is from the linguist's lists.
    """

    def __init__(self, tagset: Tagset, least_share: float, keeps_reserve: bool) -> None:
        self.tagset, self.least_share, self.keeps_reserve = tagset, least_share, keeps_reserve
        self.size = self.end = 0
        self.tags: Ints = zeros("i", 256)
        self.weights: Floats = zeros("d", 256)
        self.portions: Floats = zeros("d", 256)
        self.strongest: Floats = zeros("d", 256)  # the weight of the lemma, or of the guess that is written
        self.sources: Ints = zeros("i", 256)
        self.firm: Ints = zeros("i", 256)
        self.lemmas: list[str | None] = [None] * 256
        self.rivals: list[tuple[int, str, float, bool]] = []  # place, lemma, weight, firm
        self.places: Ints = zeros("i", 256)  # of each tag, plus 1
        self.cores: Ints = zeros("i", 256)  # of each tag, or 0 until it is known
        self.core_numbers: dict[tuple[str | None, ...], int] = {}
        self.pairs = Numbering()
        self.distances: Ints = zeros("i", 256)

    def clear(self) -> None:
        self.size = self.end = 0
        if self.rivals:
            self.rivals = []

    def add_seen(self, tag: int, count: float) -> None:
        place = self.place_of(tag)
        self.weights[place] += count
        self.sources[place] |= SEEN

    def limit(self, most: float) -> None:
        """Scales down what has been added so far, so that it weighs less than this."""
        total = most
        for place in range(self.size):
            total += self.weights[place]
        for place in range(self.size):
            self.weights[place] *= most / total

    def add_analysis(self, tag: int, weight: float, lemma: str, firm: bool) -> None:
        place = self.place_of(tag)
        self.weights[place] += weight
        self.sources[place] |= ANALYZED
        rival = self.lemmas[place]
        if rival is not None and rival == lemma:
            self.strongest[place] += weight
        elif rival is not None and weight <= self.strongest[place]:
            self.rivals.append((place, lemma, weight, firm))
        else:
            if rival is not None:
                self.rivals.append((place, rival, self.strongest[place], self.firm[place] != 0))
            self.lemmas[place], self.strongest[place], self.firm[place] = lemma, weight, firm

    def add_guess(self, tag: int, weight: float) -> None:
        """A tag of the suffix model supports its nearest kin. Among guesses, the strongest is written."""
        place = self.places[tag] - 1 if tag < len(self.places) else -1
        if place < 0 or self.sources[place] == 0:
            place = self.nearest(tag, SEEN | ANALYZED | GUESSED)
        if place < 0:
            place = self.place_of(tag)
        self.weights[place] += weight
        self.sources[place] |= GUESSED
        if self.sources[place] == GUESSED and weight > self.strongest[place]:
            self.strongest[place] = weight
            self.rewrite(place, tag)

    def rewrite(self, place: int, tag: int) -> None:
        if tag >= len(self.places):
            self.places = grown(self.places, 2 * tag)
        self.places[self.tags[place]] = 0
        self.tags[place], self.places[tag] = tag, place + 1

    def reconcile(self, seen: int) -> None:
        """Joins each of the first `seen` tags, those of training, with its nearest kin in the grammar.

        The candidate is written as training wrote it, unless that is vaguer or one token stands against a
        listed word. A tag that cannot choose between the grammar's readings is shared among them.
        """
        for place in range(seen):
            nearest = -1 if self.sources[place] & ANALYZED else self.nearest(self.tags[place], ANALYZED)
            if nearest >= 0 and not self.share_out(place, nearest):
                self.lemmas[place], self.firm[place] = self.lemmas[nearest], self.firm[nearest]
                is_vaguer = self.core(self.tags[place]) != self.core(self.tags[nearest])
                if is_vaguer or (self.firm[nearest] and self.weights[place] < SEVERAL_TOKENS):
                    self.merge(place, nearest)
                elif not self.sources[nearest] & SEEN:
                    tag = self.tags[place]
                    self.merge(place, nearest)
                    self.rewrite(place, self.tags[nearest])
                    self.tags[nearest], self.places[tag] = tag, nearest + 1

    def merge(self, place: int, other: int) -> None:
        self.weights[other] += self.weights[place]
        self.sources[other] |= SEEN
        self.weights[place], self.sources[place] = 0.0, 0

    def share_out(self, place: int, nearest: int) -> bool:
        """If other analyses are as near to this tag as the `nearest`."""
        tag, total = self.tags[place], 0.0
        least = self.distance(tag, self.tags[nearest])
        for other in range(self.size):
            if self.sources[other] & ANALYZED and self.distance(tag, self.tags[other]) == least:
                total += self.weights[other]
        if total <= self.weights[nearest]:
            return False
        for other in range(self.size):
            if self.sources[other] & ANALYZED and self.distance(tag, self.tags[other]) == least:
                self.weights[other] *= 1.0 + self.weights[place] / total
        self.weights[place], self.sources[place] = 0.0, 0
        return True

    def nearest(self, tag: int, sources: int) -> int:
        """The place of a tag's nearest kin from these sources, the heaviest of several; or -1."""
        nearest, least, core = -1, FAR, self.core(tag)
        for place in range(self.size):
            may_refine = core < 0 and self.sources[place] & ANALYZED != 0
            if (may_refine or self.cores[self.tags[place]] == core) and self.sources[place] & sources:
                far = self.distance(tag, self.tags[place])
                if far < least or (far == least < FAR and self.weights[place] > self.weights[nearest]):
                    nearest, least = place, far
        return nearest

    def distance(self, tag: int, other: int) -> int:
        if 0 < self.core(tag) != self.core(other):
            return FAR
        key = tag * 0x1_0000_0000 + other
        pair = self.pairs.find(key)
        if pair < 0:
            pair = self.pairs.add(key)
            if pair == len(self.distances):
                self.distances = grown(self.distances, 2 * pair)
            self.distances[pair] = distance(self.tagset.tags[tag], self.tagset.tags[other])
        return self.distances[pair]

    def core(self, tag: int) -> int:
        """A number for the tag's core, which is negative if that is vague. Other kin have the same."""
        if tag >= len(self.cores):
            self.cores = grown(self.cores, 2 * tag)
        if self.cores[tag] == 0:
            core = self.tagset.cores[tag]
            number = self.core_numbers.setdefault(core, len(self.core_numbers)) + 1
            self.cores[tag] = -number if "," in "".join(filter(None, core)) else number
        return self.cores[tag]

    def place_of(self, tag: int) -> int:
        if tag >= len(self.places):
            self.places = grown(self.places, 2 * tag)
        if self.places[tag] == 0:
            self.core(tag)
            self.write(self.size, tag, 0.0, None, False)
            self.size += 1
            self.places[tag] = self.size
        return self.places[tag] - 1

    def write(self, place: int, tag: int, weight: float, lemma: str | None, firm: bool) -> None:
        if place == len(self.tags):
            self.tags, self.weights = grown(self.tags, 2 * place), grown(self.weights, 2 * place)
            self.portions, self.sources = grown(self.portions, 2 * place), grown(self.sources, 2 * place)
            self.firm, self.lemmas = grown(self.firm, 2 * place), self.lemmas * 2
            self.strongest = grown(self.strongest, 2 * place)
        self.tags[place], self.weights[place], self.lemmas[place], self.firm[place] = tag, weight, lemma, firm
        self.portions[place], self.strongest[place], self.sources[place] = 1.0, 0.0, 0

    def prefer_lemma(self, rival: int) -> None:
        """Makes one of the `rivals` its tag's first lemma."""
        place, lemma, weight, firm = self.rivals[rival]
        self.rivals[rival] = place, self.lemmas[place] or "", weight, self.firm[place] != 0
        self.lemmas[place], self.firm[place] = lemma, firm

    def rank(self, sharpness: float, most: int) -> None:
        """Brings at `most` so many of the best candidates to the front, and makes their weights sum to 1."""
        for place in range(self.size):
            self.places[self.tags[place]] = 0
        rivals = self.firm_rivals()
        count, self.size, total = self.size, 0, 0.0
        while self.size < min(count, most):
            best = self.size
            for place in range(self.size + 1, count):
                if self.weights[place] > self.weights[best]:
                    best = place
            if self.size > 0 and self.weights[best] <= self.least_share * self.weights[0]:
                break
            self.swap(self.size, best)
            self.size += 1
        self.end = self.size
        for place in range(self.size, count if self.keeps_reserve else 0):
            if self.firm[place] and self.sources[place] & ANALYZED:
                self.weights[place] = max(self.weights[place], self.least_share * self.weights[0])
                self.swap(self.end, place)
                self.end += 1
        for place in range(self.end):
            self.weights[place] = math.pow(max(self.weights[place], 1e-30), sharpness)
            total += self.weights[place] if place < self.size else 0.0
        for place in range(self.end):
            self.weights[place] /= total
        for tag, lemma, odds in rivals:
            self.add_rival(tag, lemma, odds)

    def firm_rivals(self) -> list[tuple[int, str, float]]:
        """The tag and lemma of each firm rival, with its odds against the tag's first lemma."""
        rivals = []
        for place, lemma, weight, firm in self.rivals if self.keeps_reserve else ():
            if firm:
                rivals.append(
                    (
                        self.tags[place],
                        lemma,
                        max(weight / (self.strongest[place] + 1e-300), self.least_share),
                    )
                )
        return rivals

    def add_rival(self, tag: int, lemma: str, odds: float) -> None:
        first = 0
        while first < self.end and self.tags[first] != tag:
            first += 1
        if first < self.end:
            self.write(self.end, tag, odds * self.weights[first], lemma, True)
            self.end += 1
            portion = self.portions[first] / (1.0 + odds * self.portions[first])
            for place in range(first, self.end):
                if self.tags[place] == tag:
                    self.portions[place] = portion

    def swap(self, place: int, other: int) -> None:
        self.tags[place], self.tags[other] = self.tags[other], self.tags[place]
        self.weights[place], self.weights[other] = self.weights[other], self.weights[place]
        self.lemmas[place], self.lemmas[other] = self.lemmas[other], self.lemmas[place]
        self.firm[place], self.firm[other] = self.firm[other], self.firm[place]
        self.sources[place], self.sources[other] = self.sources[other], self.sources[place]
