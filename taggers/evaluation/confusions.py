"""What goes wrong: the commonest confusions, and the tags that inventories do not share."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from morphfst.tags import CORE_FEATURES, Tag
from taggers.evaluation.attributes import values_of
from taggers.evaluation.comparison import Annotation, Comparison, tag_of

CONTEXT_WORDS = 4
EXAMPLES = 3
SHOWN_LENGTH = 40


def confusions(comparison: Comparison, limit: int, core: bool = False) -> list[dict[str, Any]]:
    """Wrong tags grouped by how they differ from the right ones, with their commonest words in context.

    With `core`, only the core features count.
    """
    differences = {pair: _difference(*pair, core) for pair in comparison.tag_pairs}
    places = defaultdict(list)
    for (index, _), (gold, predicted) in zip(comparison.places, comparison.pairs, strict=True):
        if difference := differences.get((tag_of(gold), tag_of(predicted))):
            places[difference].append(index)
    commonest = sorted(places.items(), key=lambda item: -len(item[1]))[:limit]
    return [
        {
            "gold": gold,
            "predicted": predicted,
            "words": len(found),
            "contexts": _contexts(comparison.gold, found),
        }
        for (gold, predicted), found in commonest
    ]


def unshared(inventories: Mapping[str, Mapping[Tag, int]]) -> list[dict[str, Any]]:
    """For each two inventories, the feature values and whole tags that one has and the other lacks."""
    found = []
    for name, tags in inventories.items():
        for other_name, other_tags in inventories.items():
            missing = Counter({tag: count for tag, count in tags.items() if tag not in other_tags})
            other_values, values = values_of(other_tags), Counter[str]()
            for tag, count in missing.items():
                values.update({"=".join(value): count for value in sorted(values_of([tag]) - other_values)})
            if missing:
                whole_tags = {str(tag): count for tag, count in missing.most_common()}
                found.append(
                    {
                        "in": name,
                        "not_in": other_name,
                        "values": dict(values.most_common()),
                        "tags": whole_tags,
                    }
                )
    return found


def _difference(gold: Tag, predicted: Tag, core: bool) -> tuple[str, str] | None:
    """The parts of speech if they differ, for then features follow; otherwise the features that differ."""
    if gold.upos != predicted.upos:
        return gold.upos, predicted.upos
    names = sorted({name for name, _ in gold.features.items() ^ predicted.features.items()})
    names = [name for name in names if not core or name in CORE_FEATURES]
    if not names:
        return None
    first, second = (
        " ".join([tag.upos, *(f"{name}={tag.get(name) or 'none'}" for name in names)])
        for tag in (gold, predicted)
    )
    return first, second


def _contexts(annotation: Annotation, places: list[int]) -> list[str]:
    by_form = defaultdict(list)
    for index in places:
        by_form[annotation.words[index].form.lower()].append(index)
    commonest = sorted(by_form.values(), key=len, reverse=True)[:EXAMPLES]
    return [_context(annotation, indices[0]) for indices in commonest]


def _context(annotation: Annotation, index: int) -> str:
    sentence = bisect_right(annotation.sentences, index)
    start = max(annotation.sentences[sentence - 1], index - CONTEXT_WORDS)
    end = min(annotation.sentences[sentence], index + CONTEXT_WORDS + 1)
    forms = [word.form[:SHOWN_LENGTH] for word in annotation.words[start:end]]
    forms[index - start] = f"[{forms[index - start]}]"
    return " ".join(forms)
