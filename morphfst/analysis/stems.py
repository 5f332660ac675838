# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""How likely a new lemma is in a paradigm, judged by the lemmas that are known.

The lemma is read backwards. Its last letters are predicted from the paradigm and all the letters after them,
for as long as that tail is a known one; the rest from the two letters after, whatever the paradigm.
"""

from morphfst.analysis.weights import WeightTable, mix
from morphfst.arrays import Floats, Ints
from morphfst.bounds import check_range
from morphfst.storage import Contents

ESCAPE = 1  # in place of a letter: the share that a tail leaves for letters not seen before it


class StemModel:
    def __init__(self, tails: WeightTable, letter_numbers: Ints, trigrams: Floats, width: int) -> None:
        """`trigrams` is a cube, `width` wide, over `letter_numbers[code]`; 0 is the edge of the word."""
        check_range(letter_numbers, 0, width)
        if not 0 < width < 1000 or len(trigrams) != width * width * width:
            raise ValueError("the letter trigrams are not a cube")
        self.tails = tails
        self.letter_numbers = letter_numbers
        self.trigrams = trigrams
        self.width = width

    @classmethod
    def of(cls, contents: Contents) -> "StemModel":
        tails = WeightTable(contents["tails"])
        return cls(tails, contents["letter_numbers"], contents["trigrams"], contents["width"])

    def probability(self, class_key: int, letters: Ints, start: int, end: int) -> float:
        """Of a paradigm with its marks, and the lemma `letters[start:end]`. 0 for an unknown paradigm."""
        probability = self.tails.get(class_key)
        tail, is_known = class_key, True
        context = 0
        for index in range(end - 1, start - 2, -1):
            code = letters[index] if index >= start else 0
            number = self.letter_numbers[code] if code < len(self.letter_numbers) else 0
            step = self.trigrams[context * self.width + number]
            if is_known:
                longer = mix(tail, code)
                seen = self.tails.get(longer)
                is_known = seen > 0
                step = seen if is_known else step * (self.tails.get(mix(tail, ESCAPE)) or 1.0)
                tail = longer
            probability *= step
            context = context % self.width * self.width + number
        return probability
