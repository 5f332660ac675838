"""How far two annotators agree: Cohen's kappa, plain and weighted, and the edits between their tags."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from morphfst.errors import MorphError
from morphfst.workbench.layout import percent
from taggers.evaluation.attributes import count_attributes
from taggers.evaluation.comparison import MEASURES, Comparison


class Disagreement(NamedTuple):
    """In words: as observed, and as expected if each annotator's labels were shuffled."""

    observed: int
    expected: float

    @classmethod
    def of(cls, labels: Iterable[tuple[Hashable, Hashable, int]]) -> "Disagreement":
        """From the first label, the second, and how many words have the two."""
        firsts, seconds, observed = Counter[Hashable](), Counter[Hashable](), 0
        for first, second, count in labels:
            firsts[first] += count
            seconds[second] += count
            observed += count * (first != second)
        words = firsts.total()
        return cls(observed, words - sum(count * seconds[label] for label, count in firsts.items()) / words)

    @property
    def kappa(self) -> float | None:
        """Undefined if both used one and the same label throughout."""
        return round(1 - self.observed / self.expected, 4) if self.expected else None


def agreement(comparison: Comparison) -> dict[str, Any]:
    """An edit adds, removes or changes one attribute. Weighted kappa counts a disagreement by its edits."""
    words = len(comparison.pairs)
    if not words:
        raise MorphError("the two annotations cut the text so differently that they have no word in common")
    measures = {
        name: Disagreement.of((key(first), key(second), 1) for first, second in comparison.pairs)
        for name, key in MEASURES.items()
        if name in comparison.measures
    }
    pairs = [(a.attributes, b.attributes, count) for (a, b), count in comparison.tag_pairs.items()]
    attributes = {
        name: Disagreement.of((first.get(name), second.get(name), count) for first, second, count in pairs)
        for name in count_attributes(comparison.tag_pairs)
    }
    # The weight is a sum over attributes, and so are its observed and expected totals.
    weighted = Disagreement(
        sum(each.observed for each in attributes.values()), sum(each.expected for each in attributes.values())
    )

    def scores(disagreement: Disagreement, unit: str) -> dict[str, float | None]:
        agreed = percent(words - disagreement.observed, words)
        return {"agreement": agreed, "kappa": disagreement.kappa, unit: disagreement.observed}

    segmentation = comparison.segmentation()
    return {
        "words": words,
        **({"segmentation": segmentation} if segmentation else {}),
        "weighted_kappa": weighted.kappa,
        "edits": weighted.observed,
        "overall": {name: scores(each, "differ") for name, each in measures.items()},
        "attributes": {name: scores(each, "edits") for name, each in attributes.items()},
    }
