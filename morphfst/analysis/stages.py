# cython: infer_types=True, annotation_typing=False
"""Follows sequences of morphemes through the slots, and remembers each step.

Most sequences are new, but few of their steps are. What may follow a morpheme depends only on its slot and on
the features so far, so paths that agree in these share one *stage*, and each step from it is worked out once.
"""

from morphfst.analysis.readings import Follower, Readings
from morphfst.grammar.morphotactics import END, STEM, Base, Morphotactics, Path
from morphfst.numbering import Numbering


class Step:
    """What a morpheme, or the end of the token, does at a stage. With a share of 0, it may not come there."""

    def __init__(self, share: float, target: "Stage", closed: Follower | None) -> None:
        """`closed` is the syntactic word that ends before it, if one does."""
        self.share, self.target, self.closed = share, target, closed


class Stage:
    def __init__(self, number: int, path: Path) -> None:
        """`path` stands for all that lead here."""
        self.number, self.path = number, path


class Stages:
    """Its user holds the lock of `readings`."""

    def __init__(self, graph: Morphotactics, readings: Readings) -> None:
        self.graph, self.readings = graph, readings
        self._stages: dict[object, Stage] = {}
        self._steps: list[Step] = []
        self._step_places = Numbering()  # by a stage and a morpheme
        self._restrictions: dict[Base, Base] = {}
        self._tag_numbers: dict[object, int] = {}

    def first(self, base: Base) -> Stage:
        """Where the paths of a stem begin."""
        return self._stage(Path(base, base.start), True)

    def step(self, stage: Stage, number: int) -> Step:
        """For a morpheme, or END."""
        key = (stage.number << 32) + number
        place = self._step_places.find(key)
        if place < 0:
            self._steps.append(self._new_step(stage, number))
            place = self._step_places.add(key)
        return self._steps[place]

    def _new_step(self, stage: Stage, number: int) -> Step:
        path, closed = stage.path, None
        share = self.graph.options(path).get(number, 0.0)
        ends_word = number == END or self.graph.morphemes[number].word
        if share and ends_word and path.is_word:
            tag = self._tag_number(path)
            share, closed = share * (tag >= 0), (path.lemma, tag)
        if not share or number == END:
            return Step(share, stage, closed)
        return Step(
            share,
            self._stage(self.graph.extended(path, number), self.graph.morphemes[number].is_prefix),
            closed,
        )

    def _stage(self, path: Path, is_before_stem: bool) -> Stage:
        """What the stem says becomes part of what the affixes say, so that stems of many kinds can meet."""
        base, features = path.base, path.own
        if base.shared or (base.root != END and not is_before_stem):
            features = {**dict(base.shared), **features, **dict(base.removed)}
            base = Base(
                STEM, base.root if is_before_stem else END, (), base.demanded, base.removed, base.replaced
            )
            base = self._restrictions.setdefault(base, base)
        key = id(base), path.slot, frozenset(features.items()), path.lemma, path.is_word
        stage = self._stages.get(key)
        if stage is None:
            stage = self._stages[key] = Stage(
                len(self._stages), Path(base, path.slot, 1.0, (), features, path.lemma, path.is_word)
            )
        return stage

    def _tag_number(self, path: Path) -> int:
        """Of the present word; -1 if its stem does not take these affixes."""
        key = id(path.base), frozenset(path.own.items())
        if key not in self._tag_numbers:
            tag = path.base.tag(path.own, self.graph.steering)
            self._tag_numbers[key] = -1 if tag is None else self.readings.number(tag)
        return self._tag_numbers[key]
