"""F1 for each attribute, and its macro averages as Buys & Botha (2016, section 5.3) define them."""

from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

from morphfst.tags import Tag
from morphfst.workbench.layout import percent
from taggers.evaluation.comparison import NO_TAG, TagPairs

Value = tuple[str, str]  # an attribute, which may be POS, and its value

# What a predicted part of speech counts as when the target treebank does not have it.
NEAREST_POS = {"PROPN": ("NOUN",), "INTJ": ("X", "PUNCT"), "SYM": ("X", "PUNCT"), "X": ("PUNCT",)}


class Counts(NamedTuple):
    """How many words have an attribute in the gold, in the prediction, and with one value in both."""

    gold: int
    predicted: int
    right: int

    @property
    def f1(self) -> float:
        return 200 * self.right / (self.gold + self.predicted)


def values_of(tags: Iterable[Tag]) -> set[Value]:
    """Each attribute with each of its printed values in these tags."""
    return {value for tag in tags if tag != NO_TAG for value in tag.printed.attributes.items()}


def count_attributes(pairs: TagPairs, counted: Callable[[Value], bool] = bool) -> dict[str, Counts]:
    """By attribute, the most frequent first, over the values that are `counted`."""
    in_gold, in_predicted, in_both = Counter[str](), Counter[str](), Counter[str]()
    for (gold_tag, predicted_tag), count in pairs.items():
        gold, predicted = values_of([gold_tag]), values_of([predicted_tag])
        for totals, values in (in_gold, gold), (in_predicted, predicted), (in_both, gold & predicted):
            for name, _ in filter(counted, values):
                totals[name] += count
    names = sorted(in_gold.keys() | in_predicted.keys(), key=lambda name: (-in_gold[name], name))
    return {name: Counts(in_gold[name], in_predicted[name], in_both[name]) for name in names}


def attribute_scores(pairs: TagPairs) -> dict[str, dict[str, float]]:
    """For each attribute its counts, precision, recall and F1."""
    return {
        name: {
            "gold": counts.gold,
            "predicted": counts.predicted,
            "precision": percent(counts.right, counts.predicted),
            "recall": percent(counts.right, counts.gold),
            "f1": round(counts.f1, 2),
        }
        for name, counts in count_attributes(pairs).items()
    }


def paper_scores(pairs: TagPairs, source_tags: Iterable[Tag]) -> dict[str, float]:
    """STANDARD, INTERSECTED and POS. The target language's inventory is that of the gold words."""
    source, target = values_of(source_tags), values_of(gold for gold, _ in pairs)
    mended: TagPairs = Counter()
    for (gold, predicted), count in pairs.items():
        choices = (predicted.upos, *NEAREST_POS.get(predicted.upos, ()))
        upos = next((upos for upos in choices if ("POS", upos) in target), predicted.upos)
        mended[gold, predicted._replace(upos=upos)] += count
    shared_names = {name for name, _ in source} & {name for name, _ in target}
    right_pos = sum(count for (gold, predicted), count in mended.items() if gold.upos == predicted.upos)
    return {
        "standard": _macro_f1(count_attributes(mended, lambda value: value[0] in shared_names)),
        "intersected": _macro_f1(count_attributes(mended, (source & target).__contains__)),
        "pos": percent(right_pos, mended.total()),
    }


def _macro_f1(attributes: dict[str, Counts]) -> float:
    return round(fmean([counts.f1 for counts in attributes.values() if counts.gold] or [0]), 2)
