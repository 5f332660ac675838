"""What dictionaries and cognates share: tags for a word out of context, which count as its tokens."""

from collections.abc import Mapping
from dataclasses import replace

from morphfst import Analyzer
from morphfst.tags import Tag
from taggers.lattice import Lattice, Text


def is_listed(analyzer: Analyzer, form: str) -> bool:
    """Whether a person has put the word in the grammar."""
    return analyzer.analyze(form)[0].source not in ("acquired", "guesser", "shape", "none")


def agreeing(
    analyzer: Analyzer | None, form: str, tags: Mapping[Tag, float], keeps_others: bool
) -> dict[Tag, float]:
    """The weights of the tags, passed on to the grammar's readings that agree with them."""
    analyses = analyzer.candidates(form) if analyzer else []
    weights: dict[Tag, float] = {}
    for tag, weight in tags.items():
        readings = [analysis for analysis in analyses if _agree(analysis.tag, tag)]
        for analysis in readings:
            weights[analysis.tag] = weights.get(analysis.tag, 0) + weight * analysis.probability**0.5
        if keeps_others and not readings:
            weights[tag] = weights.get(tag, 0) + weight
    return weights


def counted(words: Mapping[str, Mapping[Tag, float]], tokens: float) -> Lattice:
    """A lattice with one token of each word, whose weights add up to `tokens`."""
    text = Text.of([words])
    lattice = Lattice.of(text, text.tokens, list(words.values()))
    return replace(lattice, candidates=lattice.candidates * tokens)


def _agree(first: Tag, second: Tag) -> bool:
    """The same part of speech, and no feature that both have and that differs."""
    theirs = second.features
    return first.upos == second.upos and all(
        not set(value.split(",")).isdisjoint(theirs.get(name, value).split(","))
        for name, value in first.features.items()
    )
