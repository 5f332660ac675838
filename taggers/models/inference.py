"""Applying a model to a whole text or lattice, as training does."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from morphfst.tags import Tag
from taggers.decoding.batches import Candidates, LatticeDecoder, propose
from taggers.decoding.session import Session
from taggers.lattice import Lattice, Text
from taggers.matrices import normalized
from taggers.model import Model

LEAST_POSTERIOR = 1e-4


def candidates(model: Model, text: Text) -> Lattice:
    """P(tag | word), as the model proposes it before it looks at the context."""
    session = Session(replace(model, transitions=None, voters=()))
    sets = np.zeros(len(text.tokens), np.int32)
    rows = propose(session, text.words, _ints(text.tokens), _ints(text.starts), _ints(text.is_joined()), sets)
    return _lattice(text, session.tags, sets, rows)


def posteriors(model: Model, lattice: Lattice) -> Lattice:
    """The lattice's weights, taken as P(tag | word), after the model's transitions and context."""
    return _decode(model, lattice, weigh=True)


def with_rules(model: Model, lattice: Lattice) -> Lattice:
    """The lattice after the grammar's context rules alone."""
    if not _has_rules(model):
        return lattice
    return posteriors(replace(model, transitions=None, context=None, voters=()), lattice)


def best(model: Model, lattice: Lattice) -> Lattice:
    """The best path through the lattice, with one candidate a token."""
    return _decode(model, lattice, weigh=False)


def _has_rules(model: Model) -> bool:
    return bool(model.analyzer and model.analyzer.table("context"))


def _decode(model: Model, lattice: Lattice, weigh: bool) -> Lattice:
    session = Session(
        model if model.context or _has_rules(model) else replace(model, analyzer=None, emissions=None)
    )
    text, rows = lattice.text, lattice.candidates
    # An empty row stands for any tag, which becomes one more row: the tags as frequent as in the lattice.
    any_tags = lattice.tags or model.tags
    any_weights = lattice.tag_counts() + 0.01 if lattice.tags else np.ones(len(any_tags))
    numbers = np.array([session.tagset.number(tag) for tag in any_tags], np.int32)
    weights = np.concatenate([rows.data, any_weights / any_weights.sum()])
    decoder = LatticeDecoder(
        text.words,
        _ints(text.tokens),
        _ints(np.where(np.diff(rows.indptr)[lattice.sets] > 0, lattice.sets, rows.shape[0])),
        _ints(np.append(rows.indptr, len(weights))),
        _ints(np.concatenate([numbers[rows.indices], numbers])),
        np.log(np.maximum(weights, 1e-30)).astype(np.float32),
        _ints(text.is_joined()),
    )
    decoded = decoder.decode(session, _ints(text.starts), weigh, LEAST_POSTERIOR)
    decoded.starts.insert(0, 0)
    return _lattice(text, session.tags, np.arange(1, len(text.tokens) + 1, dtype=np.int32), decoded)


def _lattice(text: Text, tags: list[Tag], sets: NDArray[np.int32], rows: Candidates) -> Lattice:
    """Its tags are those that occur, sorted."""
    numbers = np.array(rows.tags, np.int32)
    used = sorted(np.unique(numbers).tolist(), key=tags.__getitem__)
    columns = np.zeros(len(tags), np.int32)
    columns[used] = np.arange(len(used))
    weights = csr_array(
        (np.array(rows.weights, np.float32), columns[numbers], np.array(rows.starts, np.int32)),
        shape=(len(rows.starts) - 1, len(used)),
    )
    return Lattice(text, [tags[number] for number in used], sets, normalized(weights))


def _ints(values: NDArray[np.integer | np.bool_]) -> memoryview:
    """An uncompiled kernel then reads Python's integers, which do not overflow."""
    return np.ascontiguousarray(values, np.int32).data
