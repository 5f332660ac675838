"""Turns the arrays of a part whose stems are listed back into a machine, for export."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from morphfst.analysis.marks import CUT
from morphfst.compiler.flatten import ENDS, EXITS, FIRST_LETTER, HEADING
from morphfst.compiler.machines import ACCEPT, FIRST_LABEL, Arcs, Builder, list_arcs, minimized
from morphfst.storage import Contents


def unflatten(arrays: Contents) -> Arcs:
    """A path writes the marks of its prefixes, its lemma, its first label, and then those of its endings."""
    flat, builder = _Flat(arrays), Builder()
    states = {arrays["start"]: builder.start, ACCEPT: builder.state(final=True)}
    waiting = [arrays["start"]]
    for root in waiting:
        for reads, edit, label, target, weight in flat.segments(root, ""):
            if target not in states:
                states[target] = builder.state()
                waiting.append(target)
            cut, text, marks = flat.edits[edit]
            lemma = reads[: max(len(reads) - cut, 0)] + text if edit else ""
            state = builder.path(builder.path(states[root], reads, lemma), "", marks)
            builder.arc(state, 0, FIRST_LABEL + label if lemma or label else 0, states[target], weight)
    return list_arcs(minimized(builder.fst))


class _Flat:
    def __init__(self, arrays: Contents) -> None:
        symbols, cells = np.asarray(arrays["symbols"]), np.asarray(arrays["cells"])
        letters = {int(symbols[code]): chr(code) for code in np.flatnonzero(symbols).tolist()}
        shift = (FIRST_LETTER + len(letters)).bit_length()
        self.steps = defaultdict(list)
        self.headings: dict[tuple[int, int], int] = {}
        for place, cell in enumerate(cells.tolist()):
            value, symbol = divmod(cell, 1 << shift)
            if symbol in letters:
                self.steps[place - symbol].append((letters[symbol], value))
            elif symbol in (EXITS, ENDS):
                self.headings[place - symbol, symbol] = value
        exits, ends = np.reshape(arrays["exits"], (-1, 4)), np.reshape(arrays["ends"], (-1, 2))
        self.rows: dict[int, list[tuple[int, int, int, float]]] = {
            EXITS: list(zip(*exits.T[:3].tolist(), arrays["exit_weights"], strict=True)),
            ENDS: list(zip(*ends.T.tolist(), [ACCEPT] * len(ends), arrays["end_weights"], strict=True)),
        }
        texts, marks, bounds = arrays["texts"], arrays["marks"][::2], arrays["mark_bounds"]
        self.edits = [
            (
                cut,
                "".join(map(chr, texts[start:end])),
                "".join(chr(mark) for mark in marks[bounds[edit] : bounds[edit + 1]] if mark != CUT),
            )
            for edit, (cut, _, start, end) in enumerate(np.reshape(arrays["edits"], (-1, 4)).tolist())
        ]

    def segments(self, state: int, reads: str) -> Iterator[tuple[str, int, int, int, float]]:
        """What is read up to each action, with its edit, label, target and weight."""
        for symbol, rows in self.rows.items():
            row = self.headings.get((state, symbol), 0) + 1
            while rows[row][0] != HEADING:
                yield reads, *rows[row]
                row += 1
        for letter, target in self.steps[state]:
            yield from self.segments(target, reads + letter)
