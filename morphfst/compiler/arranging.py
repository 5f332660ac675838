"""Arranges a network for lookup in one direction: the segments of each group become a tree of letters."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.analysis.marks import FIRST_MARK
from morphfst.compiler.actions import Actions, Edit
from morphfst.compiler.edits import read_and_edit
from morphfst.compiler.flatten import flatten
from morphfst.compiler.joining import PROBE, Network, numbered
from morphfst.compiler.machines import ACCEPT, FIRST_LABEL, Arcs, Numbers
from morphfst.compiler.tries import Tries
from morphfst.storage import Contents


class Sorted(NamedTuple):
    """The segments in the order of their groups and of what they read. All are arrays, to be cached."""

    codes: NDArray[np.uint32]  # what they read, each followed by a 0
    edit_list: NDArray[np.uint8]  # likewise, in UTF-8
    sources: Numbers
    starts: Numbers  # in `codes`
    actions: Numbers
    targets: Numbers
    entries: Numbers
    edits: Numbers  # this and the rest are of each action
    labels: Numbers
    weights: NDArray[np.float64]


class _Machine(NamedTuple):
    arcs: Arcs
    actions: Actions


def sort_segments(network: Network, generates: bool) -> Sorted:
    """For analysis, or for generation."""
    rows = np.flatnonzero(generates | (network.targets != PROBE))
    columns: list[Any] = [np.asarray(column)[rows] for column in network[1:]]
    sources, texts, labels, weights, targets, entries = columns
    reads, edits = read_and_edit(network.text_list, generates)
    read_list, edit_list = sorted(dict.fromkeys(reads)), sorted({"", *edits})
    codes = np.frombuffer("\0".join([*read_list, ""]).encode("utf-32-le"), np.uint32)
    starts = np.append(0, np.flatnonzero(codes == 0) + 1)[numbered(reads, read_list)[texts]]
    edit_numbers = numbered(edits, edit_list)[texts]
    actions, examples = _distinct(edit_numbers, labels, np.unique(weights, return_inverse=True)[1])
    targets = np.maximum(targets, ACCEPT)
    _, order = _distinct(sources, starts, actions, targets - ACCEPT)
    arrays: list[Any] = [column[order] for column in (sources, starts, actions, targets, entries)]
    arrays += [column[examples] for column in (edit_numbers, labels, weights)]
    return Sorted(
        codes,
        np.frombuffer("\0".join(edit_list).encode(), np.uint8),
        *arrays,
    )


def arrange(segments: Sorted, left_out: Collection[int] = ()) -> Contents:
    """The arrays of a transducer that has all but the entries with these numbers."""
    rows = np.flatnonzero(~np.isin(segments.entries, list(left_out)))
    final = int(max(segments.sources.max(initial=0), segments.targets.max(initial=0))) + 1
    targets = np.where(segments.targets == ACCEPT, final, segments.targets)[rows]
    tries = Tries(
        segments.codes, segments.starts[rows], FIRST_LABEL + segments.actions[rows], targets, final + 1
    )
    bounds = np.searchsorted(segments.sources[rows], np.arange(final + 1)).tolist()
    for group in range(final):
        tries.add_tree(group, bounds[group], bounds[group + 1])
    columns = np.asarray(tries.arcs)[: 3 * tries.count].reshape(-1, 3).T
    sources, inputs, targets = np.column_stack([columns, (final, 0, ACCEPT)])
    edits = list(map(_edit, segments.edit_list.tobytes().decode().split("\0")[1:]))
    actions = Actions(edits, segments.edits, segments.labels, segments.weights)
    return flatten(_Machine(Arcs(sources, inputs, inputs, targets, np.ones(len(inputs))), actions))


def _distinct(*columns: Numbers) -> tuple[Numbers, Numbers]:
    """The rank of each row among the distinct ones, and a row of each rank. No value is negative."""
    keys = np.zeros_like(columns[0])
    for column in columns:
        width = int(column.max(initial=0)) + 1
        if int(keys.max(initial=0)) * width >= 1 << 62:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * width + column
    distinct, ranks = np.unique(keys, return_inverse=True)
    examples = np.zeros_like(distinct)
    examples[ranks] = np.arange(len(ranks))
    return ranks, examples


def _edit(text: str) -> Edit:
    cut, *codes = map(ord, text)
    if max(codes, default=0) < FIRST_MARK:
        return Edit(cut - 1, tuple(codes), 0, ())
    end = next(place for place, code in enumerate(codes) if code >= FIRST_MARK)
    marks = zip(codes[end::2], (ago - 1 for ago in codes[end + 1 :: 2]), strict=True)
    return Edit(cut - 1, tuple(codes[:end]), 0, tuple(marks))
