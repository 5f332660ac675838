"""A part whose stems are listed: the lexicon, the acquired lexicon, or the stems that shapes sound like."""

from collections.abc import Collection, Sequence

import numpy as np

from morphfst.compiler.arranging import Sorted, arrange, sort_segments
from morphfst.compiler.joining import NO_ENTRY, PROBE, START, Entries, join
from morphfst.compiler.machines import ACCEPT
from morphfst.compiler.part_builder import ReadingTable, compressed, rounded
from morphfst.compiler.segments import Inflected, Segment
from morphfst.grammar.paradigms import Paradigm
from morphfst.storage import Contents


class StemList(ReadingTable):
    def __init__(self) -> None:
        super().__init__()
        self._classes: list[Entries] = []
        self._whole: list[Segment] = []
        self._whole_entries: list[int] = []

    def add_word(self, form: str, lemma: str, reading: int, weight: float) -> None:
        self._whole.append((START, f"{form}\t{lemma}", reading, rounded(weight), ACCEPT))
        self._whole_entries.append(NO_ENTRY)

    def add_class(
        self,
        paradigm: Paradigm,
        forms: Inflected,
        lemmas: Sequence[str],
        first_readings: Sequence[int],
        weights: Sequence[float],
        numbers: Sequence[int] | None = None,
    ) -> None:
        """The sequences have a value for each entry. By its number an entry can be left out later."""
        numbers = [NO_ENTRY] * len(lemmas) if numbers is None else numbers
        own = list(map({weight: rounded(weight) for weight in set(weights)}.__getitem__, weights))
        self._classes.append(Entries(forms, np.array(first_readings), np.array(own), np.array(numbers)))
        if not paradigm.is_listed:
            for n in sorted(set(range(len(lemmas))).difference(forms.stemless)):
                self._whole.append((START, f"{lemmas[n]}\t{lemmas[n]}", first_readings[n], own[n], PROBE))
                self._whole_entries.append(numbers[n])

    def sorted_segments(self) -> list[Sorted]:
        """For analysis, and for generation."""
        network = join(self._classes, self._whole, self._whole_entries)
        return [sort_segments(network, generates) for generates in (False, True)]

    def contents(self) -> Contents:
        return self.columns() | transducers(self.sorted_segments())


def transducers(segments: Sequence[Sorted], left_out: Collection[int] = ()) -> Contents:
    """A part's transducers in both directions. It needs no arcs, since `unflatten` gives them back."""
    analysis, generation = (arrange(Sorted._make(map(np.asarray, each)), left_out) for each in segments)
    return {"transducer": analysis, "generator": compressed(generation), "arcs": b""}
