# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""What training knows of words out of context: the tags of seen words, and Brants' suffix model."""

from morphfst.arrays import Floats, Ints, zeros
from morphfst.bounds import check_offsets, check_range
from morphfst.storage import Contents
from morphfst.tags import Tag
from taggers.decoding.parts import Part
from taggers.decoding.texts import Texts, joined

MAX_SUFFIX = 10
LOWER, UPPER = "a", "A"  # a suffix's key begins with one of these; a shape's is its part of speech after `#`


def read_tags(rows: list[list[str]]) -> list[Tag]:
    """Tags from the rows of strings that a model stores."""
    return [Tag(*map(str.__str__, row)) for row in rows]


class Rows:
    """For each key, some tags with weights."""

    def __init__(self, contents: Contents, tag_count: int) -> None:
        self.keys = Texts(contents["keys"])
        self.starts: Ints = contents["starts"]
        self.tags: Ints = contents["tags"]
        self.weights: Floats = contents["weights"]
        self.guessed: Ints = contents.get("guessed", zeros("i", 0))  # for each key, if any is a guess
        check_offsets(self.starts, self.keys.count, len(self.tags))
        check_range(self.tags, 0, tag_count)
        if len(self.weights) != len(self.tags) or len(self.guessed) not in (0, self.keys.count):
            raise ValueError("the columns differ in length")

    def is_guessed(self, row: int) -> bool:
        return len(self.guessed) > 0 and self.guessed[row] != 0

    def find(self, key: str) -> int:
        return self.keys.find(key)

    def total(self, row: int) -> float:
        total = 0.0
        for item in range(self.starts[row], self.starts[row + 1]):
            total += self.weights[item]
        return total


class Emissions(Part):
    """`words` holds counts. A row of `suffixes` sums to under 1, and leaves the rest to the shorter suffix.

    The analyzer, or else the suffix model, counts as `novelty` more tokens of each word. `lemmas` are those
    of training, each with its `lexeme_classes`, joined by `|`; a guess that leads to one of them is favoured.
    With `letters`, words are transliterated before they are looked up. For `mending`, see `mending.py`.
    """

    def __init__(self, contents: Contents) -> None:
        Part.__init__(self, contents)
        self.tags = read_tags(contents["tags"])
        self.words = Rows(contents["words"], len(self.tags))
        self.suffixes = Rows(contents["suffixes"], len(self.tags))
        self.novelty = float(contents["novelty"])
        self.lemmas, self.lexeme_classes = Texts(contents["lemmas"]), Texts(contents["lexeme_classes"])
        if self.lemmas.count != self.lexeme_classes.count:
            raise ValueError("lemmas and their classes differ in number")
        if not 0 < self.novelty < 1e9:
            raise ValueError("the novelty is out of range")
        if not all(isinstance(letter, str) for letter in contents.get("letters", {}).values()):
            raise ValueError("the transliteration is malformed")
        if "mending" in contents:
            from taggers.decoding.mending import check_mending

            check_mending(contents["mending"])

    def classes_of(self, lemma: str) -> str | None:
        """None for a lemma that training did not see."""
        number = self.lemmas.find(lemma)
        return None if number < 0 else self.lexeme_classes.text(number)


def no_emissions() -> Emissions:
    """Those of a model that has seen no annotated word."""
    rows = {"keys": joined([]), "starts": zeros("i", 1), "tags": zeros("i", 0), "weights": zeros("f", 0)}
    lexemes = {"lemmas": joined([]), "lexeme_classes": joined([])}
    return Emissions({"tags": [], "words": rows, "suffixes": rows, "novelty": 1, **lexemes})
