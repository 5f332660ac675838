# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Wsabie when tagging: a tag's score is the product of its vector with the token's.

A tag's vector is the sum of its traits' vectors. A token's is the sum over its slots of a vector that depends
only on the properties that the slot sees of its word. That vector is cached under a hash of those properties,
its signature, which most rare words share with others. All are whole numbers, which add up many at a time.
"""

from morphfst.arrays import GROWTH, Ints, blank, grown, zeros
from morphfst.numbering import Numbering
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.decoding.parts import Context, Scorer
from taggers.decoding.trellis import Trellis
from taggers.features.properties import MAX_PROPERTIES, NO_WORD, Describer
from taggers.features.slots import Slots
from taggers.features.traits import Traits

MAX_SLOTS, MAX_WIDTH = 24, 512
CACHED_VECTORS = 1 << 17  # a power of two
HEADER, LINE = (
    4,
    32,
)  # the room of a signature, and of a line of the processor's cache, in numbers of a vector
SURE_LEAD = 9.0  # times the model's weight: a candidate that leads by this much is not put to it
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
        self.stride = (self.width + HEADER + LINE - 1) // LINE * LINE
        rows = blank(2 * CACHED_VECTORS * self.stride)  # each holds a signature, and then its vector
        self.cache: Ints = rows.cast("h")
        self.cached: Ints = rows.cast("q")
        self.cache_mask = CACHED_VECTORS - 1
        self.open_tokens: Ints = zeros("i", 0)  # of the present sentence, like the next three
        self.token_roles: Ints = zeros("i", 0)
        self.fillers: Ints = zeros("i", 0)
        self.keys: Ints = zeros("q", 0)
        self.rows: Ints = zeros("q", MAX_PROPERTIES + 1)  # of the vectors that make up one word's
        self.touched = 0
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
            self.first, self.roles = grown(self.first, GROWTH * word), grown(self.roles, GROWTH * word)
            self.signatures = grown(self.signatures, GROWTH * word * self.slot_count)
        end = self.first[word]
        if end + describer.count > len(self.properties):
            self.properties = grown(self.properties, GROWTH * (end + describer.count))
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
        count = self._fill_slots(trellis, weight * SURE_LEAD)
        self._fetch(count)
        for number in range(count):
            token = self.open_tokens[number]
            self._embed_token(token)
            for at in range(trellis.starts[token], trellis.starts[token + 1]):
                tag = trellis.tags[at]
                if not self.tag_ready[tag]:
                    self._embed_tag(tag)
                trellis.scores[at] += unit * _dot(self.token_vector, self.tag_vectors, tag * width, width)

    def _fill_slots(self, trellis: Trellis, lead: float) -> int:
        """Of the tokens that are in doubt, which it lists in `open_tokens` and counts."""
        size, slots, count = trellis.size, self.model.slots, 0
        if size > len(self.open_tokens):
            self.open_tokens, self.token_roles = zeros("i", 2 * size), zeros("i", 2 * size)
            self.fillers, self.keys = zeros("i", 2 * size * slots.count), zeros("q", 2 * size * slots.count)
        for token in range(size):
            self.token_roles[token] = self.roles[trellis.words[token]]
        slots.search(self.token_roles, size, self.fillers, 0)
        for token in range(size):
            if _is_open(trellis, token, lead):
                slots.fill(trellis.words, self.token_roles, size, token, self.fillers, 0)
                self.open_tokens[count] = token
                count += 1
        return count

    def _fetch(self, count: int) -> None:
        """Finds the slots' signatures, and brings their rows into the processor's cache.

        It can wait for many reads from memory at once only in loops as plain as these.
        """
        slots, touched = self.slot_count, 0
        for number in range(count):
            start = self.open_tokens[number] * slots
            for slot in range(slots):
                self.keys[start + slot] = self.signatures[(self.fillers[start + slot] + 1) * slots + slot]
        for number in range(count):
            start = self.open_tokens[number] * slots
            for slot in range(slots):
                row = (self.keys[start + slot] & self.cache_mask) * self.stride
                touched += self.cache[row] + self.cache[row + self.stride - 1]
        self.touched = touched

    def _embed_token(self, token: int) -> None:
        _clear(self.token_vector, 0, self.width)
        for slot in range(self.slot_count):
            key = self.keys[token * self.slot_count + slot]
            row = (key & self.cache_mask) * self.stride
            if self.cached[row >> 2] != key:
                self.cached[row >> 2] = key
                self._embed_word(self.fillers[token * self.slot_count + slot] + 1, slot, row + HEADER)
            _add_sum(self.token_vector, self.cache, row + HEADER, self.width)

    def _embed_word(self, word: int, slot: int, start: int) -> None:
        """Writes the vector of a word in a slot to the cache."""
        model, width, count, touched = self.model, self.width, 0, 0
        for at in range(self.first[word], self.first[word + 1]):
            self.rows[count] = self.properties[at]
            count += model.masks[self.properties[at]] >> slot & 1
        for at in range(count):  # it reads ahead, as `_fetch` does
            number = self.rows[at]
            self.rows[at] = model.first[number] + _bit_count(model.masks[number] & (1 << slot) - 1)
            touched += model.vectors[self.rows[at] * width] + model.vectors[(self.rows[at] + 1) * width - 1]
        self.touched = touched
        _clear(self.cache, start, width)
        for at in range(count):
            _add_row(self.cache, start, model.vectors, self.rows[at] * width, width)

    def _embed_tag(self, tag: int) -> None:
        for name in self.model.seen.of(self.tags[tag]):
            row = self.model.traits.get(name, -1)
            if row >= 0:
                _add_row(
                    self.tag_vectors, tag * self.width, self.model.trait_vectors, row * self.width, self.width
                )
        self.tag_ready[tag] = 1


def _is_open(trellis: Trellis, token: int, lead: float) -> bool:
    """Whether a second candidate is within the `lead` of the best."""
    best = trellis.scores[trellis.starts[token]]
    second = best - 2 * lead - 1
    for at in range(trellis.starts[token] + 1, trellis.starts[token + 1]):
        second = max(second, min(best, trellis.scores[at]))
        best = max(best, trellis.scores[at])
    return best - second <= lead


def _scattered(number: int) -> int:
    """So that different sets of numbers have different sums."""
    code = (number + 1) * SCATTER & LOW_BITS
    code = (code ^ code >> 29) * SCATTER & LOW_BITS
    return code ^ code >> 29


def _bit_count(bits: int) -> int:
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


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
