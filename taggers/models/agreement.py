"""Which features a word's neighbours bear on. They are learnt from the text, so no language is built in.

Czech words agree in gender and animacy, Arabic ones in definiteness, Swahili ones in noun class.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.tags import Tag
from taggers.features.traits import USUAL
from taggers.lattice import Lattice
from taggers.matrices import Numbers
from taggers.models.factored import CLASS_ATTRIBUTES, VALUE_BITS, Field
from taggers.models.ngrams import Keys, Weights
from taggers.models.trigrams import view

SELECTION_WEIGHT = 0.15  # the word itself tells most of what its neighbours' classes do
LEAST_INFORMATION = 0.003  # nats a word; a feature that neighbours say less about only slows the decoder
CHANCE = 1.0  # nats for each combination that was seen, which is twice what chance gives
LARGEST_SET = 6  # values; a feature with more is numbered, and `Fem,Neut` then agrees only with itself


class Pairs:
    """`tags[first[i]]` stands before `tags[second[i]]` `counts[i]` times."""

    def __init__(self, tags: Sequence[Tag], bigrams: csr_array) -> None:
        entries = bigrams.tocoo()
        self.tags, self.counts = tags, entries.data.astype(np.float64)
        self.first, self.second = entries.coords
        self.total = max(float(self.counts.sum()), 1.0)
        self.classes = Numbers[str]().of(view(tag, CLASS_ATTRIBUTES) for tag in tags).astype(np.int64)

    @classmethod
    def of(cls, lattice: Lattice) -> "Pairs":
        weights = lattice.token_weights()
        return cls(lattice.tags, csr_array(weights[:-1].T @ weights[1:]))

    def values(self, name: str) -> Keys:
        """Each tag's as a number, which is 0 for none."""
        return Numbers[str | None]({None: 0}).of(tag.get(name) for tag in self.tags).astype(np.int64)


def dependent_fields(pairs: Pairs) -> list[Field]:
    """The features that neighbours say most about, and the usual ones, as far as a state has room."""
    information = {
        name: _agreement(pairs, name) + SELECTION_WEIGHT * _selection(pairs, name)
        for name in _features(pairs)
    }
    fields, room = [], VALUE_BITS
    for name in sorted(information, key=information.__getitem__, reverse=True):
        field = _field(name, pairs.tags)
        if (information[name] > LEAST_INFORMATION or name in USUAL.agreeing) and field.width <= room:
            fields.append(field)
            room -= field.width
    return fields


def agreeing_features(pairs: Pairs) -> list[str]:
    """Those in which neighbours agree."""
    return [name for name in _features(pairs) if _agreement(pairs, name) > LEAST_INFORMATION]


def _features(pairs: Pairs) -> list[str]:
    return sorted({name for tag in pairs.tags for name in tag.attributes} - set(CLASS_ATTRIBUTES))


def _agreement(pairs: Pairs, name: str) -> float:
    """What a word's value tells of the next word's, beyond what their classes do."""
    values, classes = pairs.values(name), pairs.classes
    both = (values[pairs.first] > 0) & (values[pairs.second] > 0)
    left, right = pairs.first[both], pairs.second[both]
    given = classes[left] << 16 | classes[right]
    return _information(values[left], values[right], given, pairs.counts[both]) / pairs.total


def _selection(pairs: Pairs, name: str) -> float:
    """What the classes of a word's neighbours tell of its value, as a genitive tells of a possessor."""
    values, classes = pairs.values(name), pairs.classes
    sides = (pairs.first, pairs.second), (pairs.second, pairs.first)
    nats = sum(_information(values[own], classes[other], classes[own], pairs.counts) for own, other in sides)
    return nats / pairs.total


def _field(name: str, tags: Sequence[Tag]) -> Field:
    written = sorted({value for tag in tags if (value := tag.get(name))})
    values = sorted({part for value in written for part in value.split(",")})
    if len(values) <= LARGEST_SET:
        return Field(name, len(values), True, {value: 1 << bit for bit, value in enumerate(values)})
    return Field(name, len(written).bit_length(), False, {v: code for code, v in enumerate(written, 1)})


def _information(first: Keys, second: Keys, given: Keys, counts: Weights) -> float:
    """The mutual information of two columns where a third is known, summed over the tokens, less chance."""

    def totals(*columns: Keys) -> NDArray[np.float64]:
        keys = given
        for column in columns:
            keys = keys << 12 | column
        groups = np.unique(keys, return_inverse=True)[1]
        return np.asarray(np.bincount(groups, counts)[groups], np.float64)

    joint, lefts, rights, whole = totals(first, second), totals(first), totals(second), totals()
    cells, rows, columns, tables = (
        np.sum(counts / np.maximum(each, 1)) for each in (joint, lefts, rights, whole)
    )
    freedom = max(cells - rows - columns + tables, 0)
    return max(float(counts @ np.log(joint * whole / (lefts * rights))) - CHANCE * freedom, 0.0)
