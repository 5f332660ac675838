"""The features of a whole text as sparse matrices, for training."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from taggers.features.layout import Slot
from taggers.features.properties import CLUSTER, KIND_MASK, NO_WORD, Describer, folded, key
from taggers.features.slots import Slots
from taggers.features.traits import USUAL, Traits
from taggers.lattice import Lattice
from taggers.matrices import numbered, row_entries


@dataclass(frozen=True)
class Types:
    """The distinct pairs of word and candidate set in a lattice. A last type stands for no word at all."""

    tokens: NDArray[np.int32]
    words: NDArray[np.int32]
    sets: NDArray[np.int32]

    @classmethod
    def of(cls, choices: Lattice) -> "Types":
        pairs = choices.text.tokens.astype(np.int64) << 32 | choices.sets
        _, first, tokens = np.unique(pairs, return_index=True, return_inverse=True)
        return cls(tokens.astype(np.int32), choices.text.tokens[first], choices.sets[first])


@dataclass(frozen=True)
class Properties:
    """`matrix` has a row for each of `types` and a column for each of `keys`."""

    types: Types
    keys: NDArray[np.int64]
    matrix: csr_array
    roles: NDArray[np.int32]

    @classmethod
    def of(cls, choices: Lattice, clusters: Mapping[str, int], traits: Traits = USUAL) -> "Properties":
        types, describer = Types.of(choices), Describer(choices.tags, traits)
        keys, offsets, roles = array("q"), [0], []
        for word, row in zip(types.words.tolist(), types.sets.tolist(), strict=True):
            form = choices.text.words[word]
            describer.describe(form, *row_entries(choices.candidates, row))
            keys.extend(describer.found())
            if folded(form) in clusters:
                keys.append(key(CLUSTER, clusters[folded(form)]))
            offsets.append(len(keys))
            roles.append(describer.roles)
        keys.append(NO_WORD)
        distinct, columns = np.unique(np.array(keys, np.int64), return_inverse=True)
        matrix = _ones(columns, np.array([*offsets, len(keys)]), len(distinct))
        return cls(types, distinct, matrix, np.array(roles, np.int32))

    def of_kinds(self, kinds: Sequence[int]) -> NDArray[np.bool_]:
        return np.isin(self.keys & KIND_MASK, kinds)


@dataclass(frozen=True)
class Features:
    """Feature f is the property `keys[f]` in slot `slots[f]`."""

    types: Types
    keys: NDArray[np.int64]
    slots: NDArray[np.intp]
    counts: NDArray[np.float64]
    fillers: NDArray[np.int32]  # for each token and slot, the type found there
    matrix: csr_array  # the features of each type in the first slot, then in the second, and so on

    @classmethod
    def of(
        cls,
        choices: Lattice,
        layout: Sequence[Slot],
        clusters: Mapping[str, int],
        min_count: int,
        traits: Traits = USUAL,
    ) -> "Features":
        """A feature of a neighbour must occur `min_count` times."""
        properties = Properties.of(choices, clusters, traits)
        types, type_count = properties.types, properties.matrix.shape[0]
        fillers = np.empty((len(types.tokens), len(layout)), np.int32)
        Slots(searches(layout)).fill_all(types.tokens, properties.roles, choices.text.starts, fillers.ravel())
        fillers[fillers < 0] = type_count - 1
        kept, counts = [], []
        for number, slot in enumerate(layout):
            count = np.bincount(fillers[:, number], minlength=type_count) @ properties.matrix
            frequent = count >= (min_count if slot.offset else 1)
            kept.append(np.flatnonzero(properties.of_kinds([*slot.kinds, NO_WORD]) & frequent))
            counts.append(count[kept[-1]])
        slots = np.repeat(np.arange(len(layout)), [len(columns) for columns in kept])
        blocks = []
        for number, columns in enumerate(kept):
            block = properties.matrix[:, columns]
            shifted = block.indices + int(np.searchsorted(slots, number))
            blocks.append(csr_array((block.data, shifted, block.indptr), shape=(type_count, len(slots))))
        keys = properties.keys[np.concatenate(kept)]
        return cls(types, keys, slots, np.concatenate(counts), fillers, csr_array(vstack(blocks)))

    def of_tokens(self, tokens: NDArray[np.intp]) -> csr_array:
        """A row for each of the tokens, with ones for its features."""
        slot_count = self.fillers.shape[1]
        rows = self.fillers[tokens] + np.arange(slot_count) * (self.matrix.shape[0] // slot_count)
        parts = self.matrix[rows.ravel()]
        offsets = np.ascontiguousarray(parts.indptr[::slot_count])
        return csr_array((parts.data, parts.indices, offsets), shape=(len(tokens), len(self.keys)))


def searches(layout: Sequence[Slot]) -> list[list[int]]:
    """How each slot finds its word, as rows of numbers."""
    return [[slot.offset, slot.wanted, slot.barrier] for slot in layout]


def trait_matrix(items: Sequence[Sequence[str]]) -> tuple[list[str], csr_array]:
    """The distinct traits of some items, and a matrix with ones where an item has a trait."""
    names, columns = numbered(name for item in items for name in item)
    return names, _ones(columns, np.cumsum([0, *map(len, items)]), len(names))


def _ones(columns: NDArray[np.integer], offsets: NDArray[np.integer], width: int) -> csr_array:
    """Row i has ones in `columns[offsets[i] : offsets[i + 1]]`."""
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, columns.astype(np.int32), offsets.astype(np.int32)), (len(offsets) - 1, width))
