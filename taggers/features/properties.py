# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The properties of a word type, each as a hashed key whose low bits tell its kind.

`ženou` has its spelling, the endings -u, -ou, -nou, the prefixes ž-, že-, žen-, and from its candidate tags
such properties as "likely a noun", "may be a verb" and "likely instrumental singular feminine".
"""

from morphfst.arrays import Floats, Ints, zeros
from morphfst.tags import Tag
from taggers.features import traits
from taggers.features.traits import USUAL, Traits

BIAS, WORD, SHAPE, ENDING, LONG_ENDING, PREFIX, STEM, CLUSTER, CLASS, BEST, VALUE, AGREEMENT = range(12)
KIND_MASK = 15
NO_WORD = 12  # both the kind and the only key of a slot that no word fills
MAX_PROPERTIES = 64

SURE, LIKELY, PLAUSIBLE, POSSIBLE = 0.95, 0.5, 0.1, 0.005
SURE_ROLES = traits.SUBJECT | traits.OBJECT  # for the others it is enough to be likely
HASH_START, HASH_FACTOR, HASH_MASK = 0x9CE484222325, 0x100000001B3, (1 << 56) - 1
DIGITS_ALIKE = str.maketrans("123456789", "000000000")


class Describer:
    """Leaves the properties of the last word described in `keys`, and its roles in `roles`."""

    def __init__(self, tags: list[Tag], seen: Traits = USUAL) -> None:
        self.tags = tags  # may grow
        self.seen = seen
        self.summaries: dict[int, _Summary] = {}
        self.traits: dict[str, _Trait] = {}
        self.keys: Ints = zeros("q", MAX_PROPERTIES)
        self.role_mass: Floats = zeros("d", traits.ROLE_COUNT)
        self.count = 0
        self.roles = 0

    def describe(self, form: str, tags: list[int], probabilities: list[float]) -> None:
        self.count = 0
        self._add(BIAS, 0)
        self._add(SHAPE, _shape(form))
        self._add_letters(form.lower())
        self.roles = 1
        if tags:
            self._add_candidates(tags, probabilities)

    def found(self) -> list[int]:
        return [self.keys[index] for index in range(self.count)]

    def _add_letters(self, word: str) -> None:
        length = len(word)
        self._add(WORD, text_hash(word, 0, length))
        for size in range(1, min(length, 5) + 1):
            self._add(ENDING if size <= 3 else LONG_ENDING, text_hash(word, length - size, length))
            if size != 4:
                self._add(PREFIX if size <= 3 else STEM, text_hash(word, 0, size))

    def _add_candidates(self, tags: list[int], probabilities: list[float]) -> None:
        touched: list[_Trait] = []
        best, best_probability, class_hash = 0, 0.0, 0
        for role in range(len(self.role_mass)):
            self.role_mass[role] = 0
        for at in range(min(len(tags), len(probabilities))):
            probability = probabilities[at]
            if probability > best_probability:
                best, best_probability = at, probability
            if probability >= POSSIBLE:
                summary = self._summary(tags[at])
                class_hash ^= summary.hash
                for role in range(len(self.role_mass)):
                    self.role_mass[role] += probability * (summary.roles >> role & 1)
                for trait in summary.traits:
                    if trait.mass == 0:
                        touched.append(trait)
                    trait.mass += probability
        self._add(CLASS, class_hash)
        self._add(BEST, self._summary(tags[best]).hash)
        for trait in touched:
            self._add(trait.kind, trait.hash + _certainty(trait.mass, trait.kind))
            trait.mass = 0
        for role in range(len(self.role_mass)):
            if self.role_mass[role] > (SURE if 1 << role & SURE_ROLES else LIKELY):
                self.roles |= 1 << role

    def _summary(self, number: int) -> "_Summary":
        summary = self.summaries.get(number)
        if summary is None:
            tag = self.tags[number]
            shared = [self._trait(VALUE, value) for value in self.seen.values(tag)]
            shared.append(self._trait(AGREEMENT, self.seen.agreement(tag)))
            summary = self.summaries[number] = _Summary(tag, self.seen.roles(tag), shared)
        return summary

    def _trait(self, kind: int, name: str) -> "_Trait":
        if name not in self.traits:
            self.traits[name] = _Trait(kind, name)
        return self.traits[name]

    def _add(self, kind: int, value: int) -> None:
        if self.count < len(self.keys):
            self.keys[self.count] = key(kind, value)
            self.count += 1


class _Trait:
    def __init__(self, kind: int, name: str) -> None:
        self.kind = kind
        self.hash = text_hash(name, 0, len(name))
        self.mass = 0.0  # its probability in the word being described


class _Summary:
    def __init__(self, tag: Tag, roles: int, shared: list[_Trait]) -> None:
        name = traits.whole(tag)
        self.hash = text_hash(name, 0, len(name))
        self.roles = roles
        self.traits = shared


def key(kind: int, value: int) -> int:
    """One number for a kind of property and its value."""
    return value << 4 | kind


def folded(word: str) -> str:
    """One spelling for all the words that share a `word_key`."""
    return word.lower().translate(DIGITS_ALIKE)


def word_key(word: str) -> int:
    """The key of the word itself as a property, whatever its letter case."""
    word = word.lower()
    return key(WORD, text_hash(word, 0, len(word)))


def text_hash(text: str, start: int, end: int) -> int:
    """56 bits of FNV, with all digits alike."""
    value = HASH_START
    for index in range(start, end):
        code = ord(text[index])
        value ^= ord("0") if ord("0") <= code <= ord("9") else code
        value = (value * HASH_FACTOR) & HASH_MASK
    return value


def _certainty(mass: float, kind: int) -> int:
    if kind == AGREEMENT:
        return 1 if mass >= LIKELY else 0
    return 3 if mass >= SURE else 2 if mass >= LIKELY else 1 if mass >= PLAUSIBLE else 0


def _shape(form: str) -> int:
    """Bits for a capital first, a capital later, a small letter, a digit, a hyphen and anything else."""
    shape = 0
    for index in range(len(form)):
        letter = form[index]
        if letter.isupper():
            shape |= 2 if index else 1
        else:
            shape |= 4 if letter.isalpha() else 8 if letter.isdigit() else 16 if letter == "-" else 32
    return shape
