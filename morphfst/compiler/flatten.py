"""Puts a machine into the flat arrays that analysis/transducer.py describes."""

from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from morphfst.analysis.hits import signature
from morphfst.compiler.actions import Action, Separation
from morphfst.compiler.machines import ACCEPT, FIRST_LABEL, Arcs, Numbers
from morphfst.compiler.slots import choose_bases
from morphfst.errors import MorphError
from morphfst.limits import MAX_WORD_LENGTH
from morphfst.storage import Contents

EXITS = 1  # the symbol of the cell that holds a state's run of exits
AT_END = signature(0, 0)
LENGTHS = (1 << signature(0, MAX_WORD_LENGTH).bit_length() - 1) - 1
LONGEST = signature(0, MAX_WORD_LENGTH) & LENGTHS


def flatten(machine: Separation) -> Contents:
    arcs = machine.arcs
    state_count = int(arcs.sources.max(initial=0)) + 1
    steps = arcs.where((arcs.inputs > 0) & (arcs.inputs < FIRST_LABEL))
    exits = arcs.where(arcs.inputs >= FIRST_LABEL)
    letters, step_symbols = np.unique(steps.inputs, return_inverse=True)
    symbols = np.zeros(letters.max(initial=0) + 2, np.int32)
    symbols[letters] = np.arange(len(letters)) + EXITS + 1

    actions, arrays = _action_arrays(machine.actions)
    is_final = np.isin(exits.targets, arcs.sources[arcs.targets == ACCEPT])
    rows = np.column_stack(
        [
            _signatures(arcs, state_count)[exits.targets],
            actions[exits.inputs - FIRST_LABEL],
            np.where(is_final, ACCEPT, exits.targets),
        ]
    )
    leaving, state_runs, run_bounds, rows = _runs(exits.sources, rows)
    bases, cells = _cells(
        state_count,
        np.append(steps.sources, leaving),
        np.append(step_symbols + EXITS + 1, np.full(len(leaving), EXITS)),
        np.append(steps.targets, state_runs),
    )
    rows[:, -1] = np.append(bases, ACCEPT)[rows[:, -1]]
    run_signatures = np.zeros(len(run_bounds) - 1, np.int64)
    np.bitwise_or.at(
        run_signatures, np.repeat(np.arange(len(run_signatures)), np.diff(run_bounds)), rows[:, 0]
    )
    runs = np.column_stack([np.append(run_signatures, 0), run_bounds])
    arrays |= {"symbols": symbols, "cells": cells, "runs": _flat(runs), "exits": _flat(rows)}
    return arrays | {"start": int(bases[0])}


def _runs(sources: Numbers, rows: Numbers) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """The states that have exits, the run of each, the bounds of the runs, and their rows.

    States with the same exits share a run, and run 0 is empty. Exits that write the same lemma are neighbours.
    """
    order = np.lexsort((*rows.T[:0:-1], sources))
    states, starts = np.unique(sources[order], return_index=True)
    data, size = rows[order].tobytes(), rows.itemsize * rows.shape[1]
    numbers = {b"": 0}
    state_runs = [
        numbers.setdefault(data[start * size : end * size], len(numbers))
        for start, end in pairwise([*starts.tolist(), len(rows)])
    ]
    bounds = np.cumsum([0, *map(len, numbers)]) // size
    kept = np.frombuffer(bytearray().join(numbers), rows.dtype).reshape(-1, rows.shape[1])
    return states, np.array(state_runs, np.int64), bounds, kept


def _cells(
    state_count: int, sources: Numbers, symbols: Numbers, values: Numbers
) -> tuple[Numbers, NDArray[np.uint32]]:
    """Each state's base, and the cells. A value is a run if its symbol is EXITS, and otherwise a state."""
    width = int(symbols.max(initial=EXITS)) + 1
    order = np.lexsort((symbols, sources))
    bases = np.zeros(state_count, np.int64)
    choose_bases(np.searchsorted(sources[order], np.arange(state_count + 1)), symbols[order], width, bases)
    shift = width.bit_length()
    cells = np.full(bases.max() + width, (1 << shift) - 1, np.uint32)
    if len(cells) << shift > 1 << 32:
        raise MorphError(f"the grammar is too large to compile with {width - EXITS - 1:,} different letters")
    values = np.where(symbols == EXITS, values, bases[values * (symbols != EXITS)])
    cells[bases[sources] + symbols] = (values << shift) | symbols
    return bases, cells


def _action_arrays(actions: list[Action]) -> tuple[Numbers, Contents]:
    """Each action's edit, label and weight as numbers, and the arrays that they refer to."""
    edits = list(dict.fromkeys(action.edit for action in actions if action.edit))
    numbers = {edit: number for number, edit in enumerate([None, *edits])}
    weights, weight_numbers = np.unique([action.weight for action in actions], return_inverse=True)
    columns = [[numbers[action.edit] for action in actions], [action.label for action in actions]]
    ends = accumulate(len(edit.text) for edit in edits)
    rows = [(edit.cut, edit.ending, end - len(edit.text), end) for edit, end in zip(edits, ends, strict=True)]
    return np.array([*columns, weight_numbers], np.int64).T, {
        "edits": _flat(np.array([(0, 0, 0, 0), *rows])),
        "texts": np.array([code for edit in edits for code in edit.text], np.int32),
        "weights": weights,
    }


def _signatures(arcs: Arcs, state_count: int) -> Numbers:
    """For each state, the lengths and first letters of what it accepts. They spread back from ACCEPT."""
    is_letter = (arcs.inputs > 0) & (arcs.inputs < FIRST_LABEL)
    codes, places = np.unique(arcs.inputs * is_letter, return_inverse=True)
    letter_bits = np.array([signature(code, 0) & ~LENGTHS for code in codes.tolist()], np.int64)[places]
    signatures = np.zeros(state_count + 1, np.int64)
    signatures[ACCEPT] = AT_END
    changed = signatures > 0
    while len(live := np.flatnonzero(changed[arcs.targets])):
        after = signatures[arcs.targets[live]]
        longer = ((after << 1) & LENGTHS) | (after & LONGEST) | letter_bits[live]
        before = signatures.copy()
        np.bitwise_or.at(signatures, arcs.sources[live], np.where(is_letter[live], longer, after))
        changed = signatures != before
    return signatures


def _flat(table: Numbers) -> NDArray[np.int32]:
    return table.astype(np.int32).ravel()
