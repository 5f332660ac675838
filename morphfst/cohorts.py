"""The stream that vislcg3 reads: a cohort is a word on one line, and its readings indented below it."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import IO, TYPE_CHECKING

from morphfst.tags import Tag
from morphfst.text.terminal import harmless
from morphfst.text.wordlists import word_on

if TYPE_CHECKING:
    from morphfst import Analyzer

LEAST_PROBABILITY = 1e-9
UNKNOWN = Tag("?")  # as GiellaLT marks a word with no analysis
# What vislcg3 would take for an escape, for the end of a lemma, or for a word form in place of one.
_SPECIAL = re.compile(r'\\|"(?= )|^<(?=.*>$)')

Reading = tuple[Sequence[tuple[str, Tag]], str]  # the lemma and tag of each syntactic word, and further tags


def cohort(form: str, readings: Iterable[Reading]) -> str:
    """Words after the first are sub-readings, each indented once more."""
    lines = [f'"<{_escaped(form)}>"\n']
    for words, notes in readings:
        for depth, (lemma, tag) in enumerate(words, 1):
            tags = str(tag).replace("|", " ") + (notes if depth == 1 else "")
            lines.append("\t" * depth + f'"{_escaped(lemma)}" {tags}\n')
    return "".join(lines)


def weight_tag(probability: float) -> str:
    """A cost, as HFST writes it: lower is better."""
    return f" <W:{abs(math.log(max(probability, LEAST_PROBABILITY))):.3f}>"


def _escaped(text: str) -> str:
    return text if text.isalpha() else _SPECIAL.sub(r"\\\g<0>", harmless(text))


class CohortWriter:
    """Writes `morphfst analyze --format cg`."""

    def __init__(self, analyzer: "Analyzer", file: IO[bytes], best: int | None = None) -> None:
        self.analyzer, self.file, self.best = analyzer, file, best

    def write(self, text: str) -> None:
        """Analyzes lines of a word list, as `read_word_lines` gives them."""
        words = map(word_on, text.split("\n")[:-1])
        self.file.write(
            "".join(cohort(word, self._readings(word)) if word else "\n" for word in words).encode()
        )

    def _readings(self, word: str) -> list[Reading]:
        analyses = self.analyzer.analyze(word)[: self.best]
        if analyses[0].source == "none":
            return [([(word, UNKNOWN)], "")]
        return [
            (
                [(each.lemma, each.tag) for each in analysis.words or [analysis]],
                f" <{analysis.source}>{weight_tag(analysis.probability)}",
            )
            for analysis in analyses
        ]
