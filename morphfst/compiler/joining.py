"""Joins the segments of all classes in one network, in which they share their prefixes and endings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.compiler.machines import ACCEPT, Numbers
from morphfst.compiler.segments import Inflected, Segment, Segments

START = 0  # the first group
NO_ENTRY = -1
MULTIPLIER = 0x9E3779B97F4A7C15  # 2 ** 64 over the golden ratio
PROBE = -2  # in place of a target: for generation only, from a lemma to its kind, if that has no listed cells


class Entries(NamedTuple):
    """The entries of a class, with a value for each."""

    forms: Inflected
    first_readings: Numbers
    weights: NDArray[np.float64]
    numbers: Numbers  # by which they can be left out later


class Network(NamedTuple):
    """Columns, with a row for each segment."""

    text_list: list[str]
    sources: Numbers
    texts: Numbers  # places in that list
    labels: Numbers
    weights: NDArray[np.float64]
    targets: Numbers
    entries: Numbers


def numbered(items: Sequence[str], distinct: Iterable[str]) -> Numbers:
    """The place of each item among the distinct ones."""
    numbers = {item: number for number, item in enumerate(distinct)}
    return np.fromiter(map(numbers.__getitem__, items), np.int64, len(items))


def join(classes: Sequence[Entries], whole: Sequence[Segment], whole_entries: Sequence[int]) -> Network:
    """`whole` are the segments that lead from START to the end of a word."""
    prefixes, ports, group_count = _prefixes([each.forms for each in classes])
    no_ending = Segments.of([(0, "", 0, 1.0, ACCEPT)])
    endings, ending_groups = _endings([*(each.forms.endings for each in classes), no_ending], group_count)
    tables = [Segments.of([*whole, *prefixes]), endings]
    # As a stem with no ending, a listed word is found before an entry's form with the same analysis.
    tables[0].targets[tables[0].targets == ACCEPT] = ending_groups[-1][0]
    entries = [np.array(whole_entries, np.int64), np.full(len(prefixes) + len(endings.texts), NO_ENTRY)]
    for group, number, port in ports:
        own, stems = classes[number], classes[number].forms.stems
        rows = slice(*np.searchsorted(stems.sources, [port, port + 1]))
        places = stems.labels[rows]
        weights, targets = (
            stems.weights[rows] * own.weights[places],
            ending_groups[number][stems.targets[rows]],
        )
        sources = np.full_like(places, group)
        tables.append(Segments(sources, stems.texts[rows], own.first_readings[places], weights, targets))
        entries.append(own.numbers[places])
    sources, texts, labels, weights, targets = Segments.joined(tables)
    distinct = list(dict.fromkeys(texts))
    return Network(
        distinct, sources, numbered(texts, distinct), labels, weights, targets, np.concatenate(entries)
    )


def _prefixes(classes: Sequence[Inflected]) -> tuple[list[Segment], list[tuple[int, int, int]], int]:
    """Their segments; each port with its group and its class; and how many groups there are."""
    waiting = [tuple((number, place) for number, each in enumerate(classes) for place in each.start)]
    groups: dict[tuple[tuple[int, int], ...], int] = {}
    rows, ports = [], []
    for group, members in enumerate(waiting):
        runs: dict[tuple[str, float], set[tuple[int, int]]] = defaultdict(set)
        for number, place in members:
            if place < 0:
                ports.append((group, number, ~place))
            for text, _, weight, targets in classes[number].prefixes[place]:
                runs[text, weight].update((number, target) for target in targets)
        for (text, weight), places in runs.items():
            if (key := tuple(sorted(places))) not in groups:
                groups[key] = len(waiting)
                waiting.append(key)
            rows.append((group, text + "\t", 0, weight, groups[key]))
    return rows, ports, len(waiting)


def _endings(tables: Sequence[Segments], first_group: int) -> tuple[Segments, list[Numbers]]:
    """One of each set of groups that are alike; and for each table, the new numbers of its groups."""
    bounds = np.cumsum([0, *(table.sources.max(initial=-1) + 1 for table in tables)])
    shifts = np.repeat(bounds[:-1], [len(table.texts) for table in tables])
    sources, texts, labels, weights, targets = Segments.joined(tables)
    sources, targets = sources + shifts, np.where(targets == ACCEPT, ACCEPT, targets + shifts)
    keys = _mixed(_mixed(numbered(texts, dict.fromkeys(texts)), labels), weights.view(np.int64))
    models = _first_alike(sources, keys, targets)
    kept, numbers = np.unique(models, return_inverse=True)
    numbers = np.append(first_group + numbers, ACCEPT)
    rows = np.flatnonzero(np.isin(sources, kept))
    texts = [texts[row] for row in rows.tolist()]
    endings = Segments(numbers[sources[rows]], texts, labels[rows], weights[rows], numbers[targets[rows]])
    return endings, [numbers[start:end] for start, end in pairwise(bounds)]


def _first_alike(sources: Numbers, keys: Numbers, targets: Numbers) -> Numbers:
    """For each group, the first that no word tells from it. Groups are split until none needs to be."""
    starts = np.flatnonzero(np.diff(sources, prepend=-1))
    models = np.zeros_like(starts)
    while len(starts):
        sums = np.add.reduceat(_mixed(keys, np.append(models, ACCEPT)[targets]), starts)
        _, firsts, places = np.unique(_mixed(sums, models), return_index=True, return_inverse=True)
        if np.array_equal(models, models := firsts[places]):
            break
    return models


def _mixed(keys: Numbers, values: Numbers) -> Numbers:
    """A hash of each pair."""
    mixed = keys.view(np.uint64)
    for addend in (1, values.view(np.uint64), 1):
        mixed = (mixed + addend) * np.uint64(MULTIPLIER)
        mixed ^= mixed >> 29
    return mixed.view(np.int64)
