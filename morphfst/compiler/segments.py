"""The forms of a class of entries as *segments*: the pieces of a word between two of lookup's actions.

`nemouše` would be a prefix, a stem and an ending. A segment leads from one *group* to the next, so that all
stems which take the same endings share them. edits.py describes a segment's text.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphfst.compiler.affixes import Affixes, Run, States
from morphfst.compiler.inflection import Inflector
from morphfst.compiler.machines import ACCEPT, Numbers
from morphfst.compiler.underlying import stem_ends
from morphfst.grammar.paradigms import Marks, Paradigm
from morphfst.storage import Contents

Segment = tuple[int, str, int, float, int]


class Segments(NamedTuple):
    """Columns, with a row for each segment."""

    sources: Numbers
    texts: Sequence[str]
    labels: Numbers
    weights: NDArray[np.float64]
    targets: Numbers

    @classmethod
    def of(cls, rows: Sequence[Segment]) -> "Segments":
        columns: Any = zip(*rows, strict=True) if rows else [()] * 5
        return cls.of_columns(*columns)

    @classmethod
    def of_columns(
        cls, sources: Any, texts: Sequence[str], labels: Any, weights: Any, targets: Any
    ) -> "Segments":
        sources, labels, targets = (np.asarray(column, np.int64) for column in (sources, labels, targets))
        return cls(sources, texts, labels, np.asarray(weights, np.float64), targets)

    @classmethod
    def joined(cls, tables: Sequence["Segments"]) -> "Segments":
        sources, texts, *rest = zip(cls.of([]), *tables, strict=True)
        return cls(np.concatenate(sources), [t for own in texts for t in own], *map(np.concatenate, rest))


class Lemmas(NamedTuple):
    """The entries of a paradigm with the same marks."""

    keys: Sequence[str]  # in small letters
    printed: Sequence[str]
    listed: Mapping[int, tuple[str | None, Mapping[str, str]]] = {}  # the stem and named stems, where given


class Inflected(NamedTuple):
    """The forms of some `Lemmas`, whatever their weights and readings."""

    start: States  # the places before the stem; see `Affixes`
    prefixes: Mapping[int, Sequence[Run]]
    stems: Segments  # from a port, in their order, to a group of endings. Each label is an entry's place
    endings: Segments  # in the order of their groups
    stemless: list[int]  # the entries whose lemma no stem gives

    def stored(self) -> Contents:
        tables = {
            name: table._replace(texts="\n".join([*table.texts, ""]).encode())  # type: ignore[arg-type]
            for name, table in (("stems", self.stems), ("endings", self.endings))
        }
        return self._asdict() | tables | {"prefixes": list(self.prefixes.items())}

    @classmethod
    def restored(cls, stored: Contents) -> "Inflected":
        stems, endings = (
            Segments.of_columns(sources, str(texts, "utf-8").split("\n")[:-1], *rest)
            for sources, texts, *rest in (stored["stems"], stored["endings"])
        )
        return cls(stored["start"], dict(stored["prefixes"]), stems, endings, stored["stemless"])


def inflect(inflector: Inflector, paradigm: Paradigm, marks: Marks, lemmas: Lemmas) -> Inflected:
    """Spells each entry's stems as the rules leave them before each group of endings."""
    found, affixes = inflector.stems(paradigm, marks, lemmas.keys), inflector.affixes(paradigm, marks)
    stems, stemless = [], []
    for place, key in enumerate(lemmas.keys):
        given, named = lemmas.listed.get(place) or (None, None)
        if (stem := found.get(key) if given is None else given) is None:
            stemless.append(place)
        else:
            lemma = "\t" + lemmas.printed[place]
            stems += [(place, text, lemma) for text in stem_ends(paradigm, stem, named)]
    groups: dict[States, int] = {}
    rows = [
        (port, form + lemma, place, weight, groups.setdefault(targets, len(groups)))
        for port in sorted(affixes.ports)
        for place, text, lemma in stems
        for (form, weight), targets in affixes.stems.walk(port, text, True).items()
    ]
    return Inflected(affixes.start, affixes.prefixes, Segments.of(rows), _endings(affixes, groups), stemless)


def _endings(affixes: Affixes, groups: dict[States, int]) -> Segments:
    """Those of the groups, and of all that follow them."""
    rows, waiting = [], list(groups)
    for source, states in enumerate(waiting):
        for text, label, weight, targets in affixes.runs(states):
            if targets and targets not in groups:
                groups[targets] = len(waiting)
                waiting.append(targets)
            rows.append((source, text, label, weight, groups[targets] if targets else ACCEPT))
    return Segments.of(rows)
