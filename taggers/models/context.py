# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Wsabie when tagging: a tag's score is the product of its vector with the token's.

A tag's vector is the sum of its traits' vectors. A token's is the sum over its slots of a vector that depends
only on the properties that the slot sees of its word. That vector is cached under a hash of those properties,
its signature, which most rare words share with others. All are whole numbers, which add up many at a time.
"""

from morphfst.arrays import Ints, blank, grown, zeros
from morphfst.numbering import Numbering
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.decoding.parts import Context, Scorer
from taggers.decoding.trellis import Trellis
from taggers.features.properties import NO_WORD, Describer
from taggers.features.slots import Slots
from taggers.features.traits import Traits

MAX_SLOTS, MAX_WIDTH = 24, 512
CACHED_VECTORS = 1 << 16  # a power of two
SCATTER, LOW_BITS = 0x2545F4914F6CDD1D, (1 << 56) - 1


class Wsabie(Context):
    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self.weights = Weights(contents)

    def scorer(self) -> Scorer:
        return WsabieScorer(self.weights)


class Weights:
    """Property p, with `keys[p]`, has a vector for each slot whose bit is set in `masks[p]`.

    `unit` turns a product into a score.
    """

    def __init__(self, contents: Contents) -> None:
        self.slots, self.index = Slots(contents["slots"]), Numbering(contents["keys"])
        self.width, self.unit = int(contents["width"]), float(contents["unit"])
        self.masks: Ints = contents["masks"]
        self.vectors: Ints = contents["vectors"]
        self.trait_vectors: Ints = contents["trait_vectors"]
        agreeing, subject_case, object_case = contents.get("seen", Traits())
        self.seen = Traits(tuple(map(str, agreeing)), str(subject_case), str(object_case))
        self.traits = {name: row for row, name in enumerate(contents["traits"])}
        self.first: Ints = zeros("q", len(self.masks) + 1)
        for number in range(len(self.masks)):
            self.first[number + 1] = self.first[number] + _bit_count(self.masks[number])
        if not (
            0 < self.slots.count <= MAX_SLOTS
            and 0 < self.width <= MAX_WIDTH
            and 0 <= self.unit <= 1e6
            and len(self.masks) == len(contents["keys"])
            and len(self.vectors) == self.first[len(self.masks)] * self.width
            and len(self.trait_vectors) == len(contents["traits"]) * self.width
        ):
            raise ValueError("the sizes of the context model do not fit")


class WsabieScorer(Scorer):
    """Within this class words are numbered from 1, and word 0 fills an empty slot."""

    def __init__(self, model: Weights) -> None:
        self.model = model
        self.width, self.slot_count = self.model.width, self.model.slots.count
        self.tags: list[Tag] = []
        self.describer = Describer(self.tags, self.model.seen)
        self.tag_vectors: Ints = zeros("h", 0)
        self.tag_ready: Ints = zeros("b", 0)
        self.first: Ints = zeros("i", 256)  # where each word's run of `properties` begins
        self.properties: Ints = zeros("i", 256)
        self.roles: Ints = zeros("i", 256)
        self.signatures: Ints = zeros("q", 256 * self.slot_count)  # of each word in each slot
        self.cached: Ints = blank(8 * CACHED_VECTORS).cast("q")  # the signature of each vector
        self.cache: Ints = blank(2 * CACHED_VECTORS * self.width).cast("h")
        self.cache_mask = CACHED_VECTORS - 1
        self.fillers: Ints = zeros("i", 256)
        self.token_vector: Ints = zeros("h", self.width)
        self.forget_words()

    def add_tag(self, tag: Tag) -> None:
        self.tags.append(tag)
        if len(self.tags) > len(self.tag_ready):
            self.tag_ready = grown(self.tag_ready, 2 * len(self.tags))
            self.tag_vectors = grown(self.tag_vectors, 2 * len(self.tags) * self.width)

    def add_word(self, form: str, tags: list[int], probabilities: list[float]) -> None:
        describer = self.describer
        describer.describe(form, tags, probabilities)
        self.word_count += 1
        word = self.word_count
        if word + 2 > len(self.first):
            self.first, self.roles = grown(self.first, 2 * word), grown(self.roles, 2 * word)
            self.signatures = grown(self.signatures, 2 * word * self.slot_count)
        end = self.first[word]
        if end + describer.count > len(self.properties):
            self.properties = grown(self.properties, 2 * (end + describer.count))
        for at in range(describer.count):
            self.properties[end] = self.model.index.find(describer.keys[at])
            end += self.properties[end] >= 0
        self.first[word + 1] = end
        self.roles[word - 1] = describer.roles
        self._sign(word)

    def forget_words(self) -> None:
        self.word_count = 0
        self.properties[0] = self.model.index.find(NO_WORD)
        self.first[1] = int(self.properties[0] >= 0)
        self._sign(0)

    def _sign(self, word: int) -> None:
        start, count = word * self.slot_count, self.slot_count
        for slot in range(count):
            self.signatures[start + slot] = slot + 1
        for at in range(self.first[word], self.first[word + 1]):
            mask, code = self.model.masks[self.properties[at]], _scattered(self.properties[at])
            for slot in range(count):
                self.signatures[start + slot] += code * (mask >> slot & 1)

    def score(self, trellis: Trellis, weight: float) -> None:
        unit, width = weight * self.model.unit, self.width
        if trellis.size * self.slot_count > len(self.fillers):
            self.fillers = zeros("i", 2 * trellis.size * self.slot_count)
        self.model.slots.fill(trellis.words, self.roles, 0, trellis.size, self.fillers)
        for token in range(trellis.size):
            if trellis.starts[token + 1] - trellis.starts[token] > 1:
                self._embed_token(token)
                for at in range(trellis.starts[token], trellis.starts[token + 1]):
                    tag = trellis.tags[at]
                    if not self.tag_ready[tag]:
                        self._embed_tag(tag)
                    trellis.scores[at] += unit * _dot(self.token_vector, self.tag_vectors, tag * width, width)

    def _embed_token(self, token: int) -> None:
        _clear(self.token_vector, 0, self.width)
        for slot in range(self.slot_count):
            word = self.fillers[token * self.slot_count + slot] + 1
            key = self.signatures[word * self.slot_count + slot]
            row = key & self.cache_mask
            if self.cached[row] != key:
                self.cached[row] = key
                self._embed_word(word, slot, row * self.width)
            _add_sum(self.token_vector, self.cache, row * self.width, self.width)

    def _embed_word(self, word: int, slot: int, start: int) -> None:
        """Writes the vector of a word in a slot to the cache."""
        model, bit = self.model, 1 << slot
        _clear(self.cache, start, self.width)
        for at in range(self.first[word], self.first[word + 1]):
            number = self.properties[at]
            if model.masks[number] & bit:
                row = model.first[number] + _bit_count(model.masks[number] & (bit - 1))
                _add_row(self.cache, start, model.vectors, row * self.width, self.width)

    def _embed_tag(self, tag: int) -> None:
        for name in self.model.seen.of(self.tags[tag]):
            row = self.model.traits.get(name, -1)
            if row >= 0:
                _add_row(
                    self.tag_vectors, tag * self.width, self.model.trait_vectors, row * self.width, self.width
                )
        self.tag_ready[tag] = 1


def _scattered(number: int) -> int:
    """So that different sets of numbers have different sums."""
    code = (number + 1) * SCATTER & LOW_BITS
    code = (code ^ code >> 29) * SCATTER & LOW_BITS
    return code ^ code >> 29


def _bit_count(bits: int) -> int:
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) % 255


def _clear(target: Ints, at: int, count: int) -> None:
    for index in range(count):
        target[at + index] = 0


def _add_row(target: Ints, at: int, source: Ints, start: int, count: int) -> None:
    for index in range(count):
        target[at + index] += source[start + index]


def _add_sum(target: Ints, source: Ints, start: int, count: int) -> None:
    for index in range(count):
        target[index] += source[start + index]


def _dot(vector: Ints, rows: Ints, start: int, count: int) -> int:
    total = 0
    for index in range(count):
        total += vector[index] * rows[start + index]
    return total
