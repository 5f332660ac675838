"""Turns columns and their `then`, `before` and `>` into the graph of morphotactics.py.

A `>` leads into a slot and comes back for the `then` of its own column. So a state of the graph is a column
together with what is still waiting after it.
"""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from morphfst.errors import GrammarError, unknown
from morphfst.grammar.affixes import Affix
from morphfst.grammar.alphabet import PREFIX_BOUNDARY
from morphfst.grammar.columns import Column, Link, Route, Variant
from morphfst.grammar.morphotactics import END, STEM, Morpheme, Morphotactics, Slot
from morphfst.grammar.tables import Mistakes

MAX_DEPTH = 50
MAX_MORPHEMES = 200_000

Continuation = tuple[Route, ...]
Waiting = tuple[Continuation, ...]  # what comes next, and after that
NO_AFFIX = Variant(Affix(), 1.0, {}, None)


class GraphBuilder:
    def __init__(self, columns: Mapping[str, Column], mistakes: Mistakes) -> None:
        """`columns` have already inherited from those that they are like."""
        self.columns = columns
        self.mistakes = mistakes
        self.slots: list[Slot] = []
        self.morphemes: dict[Morpheme, int] = {}
        self.entered: dict[int, Column] = {}  # the column of each slot that is one
        self._numbers: dict[tuple[Waiting, bool], int] = {}
        self._unfilled: list[tuple[int, Waiting, bool]] = []

    def add_paradigm(self, column: Column) -> tuple[int, int]:
        """The slot of its first prefix, or STEM, and that of its own cells."""
        root = len(self.slots)
        self.slots.append(Slot())
        self.slots[root] = self._column_slot(column, "", (), False)
        start = self._slot((self._continuation(column.before),), True)
        while self._unfilled:
            number, waiting, is_prefix = self._unfilled.pop()
            self.slots[number] = self._filled(number, waiting, is_prefix)
        return start, root

    def graph(self) -> Morphotactics:
        graph = Morphotactics(self.slots, list(self.morphemes))
        self._refuse_silent_loops(graph)
        self._refuse_endless_words(graph)
        return graph

    def _slot(self, waiting: Waiting, is_prefix: bool) -> int:
        waiting = tuple(filter(None, waiting))
        if not waiting:
            return STEM if is_prefix else END
        if (waiting, is_prefix) not in self._numbers:
            self._numbers[waiting, is_prefix] = len(self.slots)
            self._unfilled.append((len(self.slots), waiting, is_prefix))
            self.slots.append(Slot())
        return self._numbers[waiting, is_prefix]

    def _filled(self, number: int, waiting: Waiting, is_prefix: bool) -> Slot:
        routes, later = waiting[0], waiting[1:]
        if len(routes) == 1 and len(routes[0].names) == 1:
            column = self.entered[number] = self.columns[routes[0].names[0]]
            return self._column_slot(column, column.name, later, is_prefix)
        choices = [
            (self._slot((*((Route((name,), 1.0),) for name in names), *later), is_prefix), weight)
            for names, weight in routes
        ]
        return Slot(choices=tuple(choices))

    def _column_slot(self, column: Column, name: str, later: Waiting, is_prefix: bool) -> Slot:
        if len(later) > MAX_DEPTH or len(self.morphemes) > MAX_MORPHEMES:
            raise GrammarError(
                f"{column.place}: '{column.name}' continues into itself, or too deeply, while a 'then' "
                "is waiting; write the loop in a 'then' row, or leave that blank and use '>' in each cell"
            )
        then = self._continuation(column.then)
        starts_anew = bool(name) and (bool(column.word) or column.new_lemma is not None)
        numbers = []
        for key, variants in (column.cells or ({frozenset(): (NO_AFFIX,)} if then else {})).items():
            for variant in variants:
                affix = _as_prefix(variant.affix) if is_prefix else variant.affix
                morpheme = Morpheme(
                    slot=name,
                    affix=affix,
                    features=tuple(sorted((dict(key) | dict(variant.features)).items())),
                    weight=column.weights.get(key, 1.0) * variant.weight,
                    target=self._slot((self._continuation(variant.continuation), then, *later), is_prefix),
                    gloss=variant.gloss,
                    conditions=(*(column.requires or ()), *(column.forbids or ()), *variant.conditions),
                    is_prefix=is_prefix,
                    word=(column.word or "") if starts_anew else "",
                    in_lemma=(column.in_lemma or "") if affix.has_letters else "",
                    new_lemma=column.new_lemma if starts_anew else None,
                    tag=tuple((column.tag or {}).items()) if starts_anew else (),
                )
                self._check(column, morpheme, starts_anew)
                if morpheme.weight:
                    numbers.append(self.morphemes.setdefault(morpheme, len(self.morphemes)))
        return Slot(tuple(numbers))

    def _check(self, column: Column, morpheme: Morpheme, starts_anew: bool) -> None:
        if starts_anew and "POS" not in dict(morpheme.tag):
            self.mistakes.add(column.place, "a slot that starts a word needs a part of speech in its 'tag'")
        if morpheme.is_prefix and (starts_anew or morpheme.affix.pattern or morpheme.affix.stem):
            self.mistakes.add(column.place, "a slot of prefixes can neither start a word nor choose its stem")

    def _continuation(self, link: Link | None) -> Continuation:
        """Without the routes through a slot that does not exist, which are reported."""
        if link is None:
            return ()
        routes = []
        with self.mistakes.at(link.place):
            for route in link.routes(self.columns):
                for name in route.names:
                    if name not in self.columns:
                        raise unknown("paradigm", name, (column.name for column in self.columns.values()))
                if route.weight:
                    routes.append(route)
        return tuple(routes) if any(route.names for route in routes) else ()

    def _refuse_silent_loops(self, graph: Morphotactics) -> None:
        silent = {
            number: [
                *(
                    m.target
                    for m in map(graph.morphemes.__getitem__, slot.morphemes)
                    if not m.affix.suffix and not (m.is_prefix and m.affix.prefix)
                ),
                *dict(slot.choices),
            ]
            for number, slot in enumerate(graph.slots)
        }
        try:
            TopologicalSorter(silent).prepare()
        except CycleError as error:
            raise self._loop_error(error.args[1][::-1], "and may add no letter on the way") from None

    def _refuse_endless_words(self, graph: Morphotactics) -> None:
        ways = {number: graph.successors(number) for number in range(len(graph.slots))}
        trapped = {number for number, targets in ways.items() if targets}
        while freed := {number for number in trapped if not trapped.issuperset(ways[number])}:
            trapped -= freed
        try:
            TopologicalSorter({number: ways[number] for number in trapped}).prepare()
        except CycleError as error:
            raise self._loop_error(error.args[1][::-1], "with no 'end' to stop at") from None

    def _loop_error(self, circle: Iterable[int], fault: str) -> GrammarError:
        columns = [self.entered[slot] for slot in list(circle)[:-1] if slot in self.entered]
        names = " > ".join(column.name for column in [*columns, columns[0]])
        return GrammarError(f"{columns[0].place}: '{columns[0].name}' continues into itself {fault}: {names}")


def _as_prefix(affix: Affix) -> Affix:
    """In a slot of prefixes, `ni` and `ni~` are the same."""
    return affix._replace(prefix=PREFIX_BOUNDARY.join(filter(None, [affix.prefix, affix.suffix])), suffix="")
