"""Whether words tagged with `Confidence=0.9` are right nine times in ten."""

from typing import Any

from morphfst.errors import MorphError
from morphfst.workbench.layout import percent
from taggers.evaluation.comparison import Annotation, Comparison

BINS = 10


def calibration(comparison: Comparison) -> dict[str, Any] | None:
    """The expected calibration error of the core tag, in points, and its bins. None with no confidences."""
    words, confidence, right = [0] * BINS, [0.0] * BINS, [0] * BINS
    hits, confidences = comparison.hits("core"), stated_confidences(comparison.predicted)
    for gold_index, index in comparison.places:
        stated = confidences[index]
        if stated is not None:
            at = min(int(stated * BINS), BINS - 1)
            words[at] += 1
            confidence[at] += stated
            right[at] += hits[gold_index]
    if not any(words):
        return None
    bins = {
        f"{at / BINS:.1f} to {(at + 1) / BINS:.1f}": {
            "words": count,
            "confidence": percent(confidence[at], count),
            "accuracy": percent(right[at], count),
        }
        for at, count in enumerate(words)
        if count
    }
    return {
        "error": percent(sum(abs(confidence[at] - right[at]) for at in range(BINS)), sum(words)),
        "bins": bins,
    }


def stated_confidences(annotation: Annotation) -> list[float | None]:
    """What each word's MISC column says, if anything."""
    return [_confidence(annotation, index) for index in range(len(annotation.words))]


def _confidence(annotation: Annotation, index: int) -> float | None:
    for item in annotation.words[index].misc.split("|"):
        if item.startswith("Confidence="):
            try:
                value = float(item.removeprefix("Confidence="))
            except ValueError:
                value = -1.0
            if not 0 <= value <= 1:
                raise MorphError(f"{annotation.describe(index)} with {item[:40]}, which is not from 0 to 1")
            return value
    return None
