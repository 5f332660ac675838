"""Puts a machine into the flat arrays that analysis/transducer.py describes."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.compiler.actions import Actions, Separated
from morphfst.compiler.machines import ACCEPT, FIRST_LABEL, Arcs, Numbers
from morphfst.compiler.signatures import spread_signatures
from morphfst.compiler.slots import choose_bases
from morphfst.errors import MorphError
from morphfst.storage import Contents

EXITS, ENDS, FIRST_LETTER = 1, 2, 3  # symbols
HEADING = -1  # in place of an edit


class Runs(NamedTuple):
    """The exits of each state under a heading. States with the same exits share them."""

    states: Numbers
    headings: Numbers  # the row of each state's
    rows: Numbers  # edit, label, any other columns, and last the number of the weight

    @classmethod
    def of(cls, sources: Numbers, rows: Numbers) -> "Runs":
        order = np.lexsort((*rows.T[::-1], sources))
        states, starts = np.unique(sources[order], return_index=True)
        data, size = rows[order].tobytes(), rows.itemsize * rows.shape[1]
        runs = [data[start * size : end * size] for start, end in pairwise([*starts.tolist(), len(rows)])]
        distinct = dict.fromkeys([b"", *runs])
        first_rows = accumulate((1 + len(run) // size for run in distinct), initial=0)
        places = dict(zip(distinct, first_rows, strict=False))
        heading = np.array([HEADING] + [0] * (rows.shape[1] - 1), rows.dtype).tobytes()
        table = np.frombuffer(bytearray(heading).join([b"", *distinct, b""]), rows.dtype)
        headings = np.array([places[run] for run in runs], np.int64)
        return cls(states, headings, table.reshape(-1, rows.shape[1]))


def flatten(machine: Separated) -> Contents:
    """The arrays that lookup walks."""
    arcs = machine.arcs
    state_count = int(arcs.sources.max(initial=0)) + 1
    actions, weights, arrays = _number_actions(machine.actions)
    is_action = arcs.inputs >= FIRST_LABEL
    is_final = np.isin(arcs.targets, arcs.sources[arcs.targets == ACCEPT])

    steps = arcs.where((arcs.inputs > 0) & ~is_action)
    letters, places = np.unique(steps.inputs, return_inverse=True)
    symbols = np.zeros(letters.max(initial=0) + 2, np.int32)
    symbols[letters] = FIRST_LETTER + np.arange(len(letters))

    accepting, leaving = arcs.where(is_action & is_final), arcs.where(is_action & ~is_final)
    ends = Runs.of(accepting.sources, actions[accepting.inputs - FIRST_LABEL])
    edits, labels, weight_numbers = actions[leaving.inputs - FIRST_LABEL].T
    signatures = _signatures(arcs, state_count)[leaving.targets]
    exits = Runs.of(
        leaving.sources, np.column_stack([edits, labels, leaving.targets, signatures, weight_numbers])
    )

    bases, cells = _cells(state_count, steps, FIRST_LETTER + places, exits, ends)
    headings = np.flatnonzero(exits.rows[:, 0] == HEADING)
    exits.rows[:, 2] = bases[exits.rows[:, 2]]
    exits.rows[headings, 3] = np.bitwise_or.reduceat(exits.rows[:, 3], headings)
    return arrays | {
        "symbols": symbols,
        "cells": cells,
        "exits": _flat(exits.rows[:, :-1]),
        "exit_weights": weights[exits.rows[:, -1]],
        "ends": _flat(ends.rows[:, :-1]),
        "end_weights": weights[ends.rows[:, -1]],
        "start": int(bases[0]),
    }


def _cells(
    state_count: int, steps: Arcs, step_symbols: Numbers, exits: Runs, ends: Runs
) -> tuple[Numbers, NDArray[np.uint32]]:
    """The place of each state, and the cells."""
    sources = np.concatenate([steps.sources, exits.states, ends.states])
    symbols = np.concatenate(
        [step_symbols, np.full_like(exits.states, EXITS), np.full_like(ends.states, ENDS)]
    )
    width = int(symbols.max(initial=ENDS)) + 1
    order = np.lexsort((symbols, sources))
    bases = np.zeros(state_count, np.int64)
    choose_bases(np.searchsorted(sources[order], np.arange(state_count + 1)), symbols[order], width, bases)
    values, shift = np.concatenate([bases[steps.targets], exits.headings, ends.headings]), width.bit_length()
    if values.max(initial=0) << shift >= 1 << 32:
        raise MorphError(
            f"the grammar is too large to compile with {width - FIRST_LETTER:,} different letters"
        )
    cells = np.full(bases.max() + width, (1 << shift) - 1, np.uint32)
    cells[bases[sources] + symbols] = (values << shift) | symbols
    return bases, cells


def _number_actions(actions: Actions) -> tuple[Numbers, NDArray[np.float64], Contents]:
    """Each action's edit, label and weight as numbers; the weights; and the arrays of the edits."""
    edits = actions.edit_list
    weights, places = np.unique(np.append(1.0, actions.weights), return_inverse=True)
    ends = accumulate(len(edit.text) for edit in edits)
    rows = [(edit.cut, edit.ending, end - len(edit.text), end) for edit, end in zip(edits, ends, strict=True)]
    arrays = {
        "edits": _flat(np.array([(0, 0, 0, 0), *rows])),
        "mark_bounds": np.cumsum([0, 0, *(len(edit.marks) for edit in edits)], dtype=np.int32),
        "marks": np.array([mark for edit in edits for mark in edit.marks], np.int32).ravel(),
        "texts": np.array([code for edit in edits for code in edit.text], np.int32),
    }
    return np.column_stack([actions.edits, actions.labels, places[1:]]), weights, arrays


def _signatures(arcs: Arcs, state_count: int) -> Numbers:
    signatures = np.zeros(state_count, np.int64)
    columns = arcs.sources, arcs.inputs * (arcs.inputs < FIRST_LABEL), arcs.targets
    sources, letters, targets = (np.ascontiguousarray(column, np.int64) for column in columns)
    spread_signatures(sources, letters, targets, signatures)
    return signatures


def _flat(table: Numbers) -> NDArray[np.int32]:
    return table.astype(np.int32).ravel()
