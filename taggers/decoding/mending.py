"""Mends the grammar's analyses of a word by a little annotation, before the tagger weighs them.

First come biases, which hold for all words: that guessed nouns in `-lı` are often adjectives, say. Then
come the annotated lexemes themselves.
"""

import math
from functools import lru_cache
from typing import Any

from morphfst import Analyzer
from morphfst.analysis.lookup import Analysis, new_analysis
from morphfst.tags import Tag
from taggers.decoding.lexemes import Lexemes, Weights

OPEN_SOURCES = ("lexicon", "acquired", "guesser")  # whose words may also be what a paradigm makes of them
HIDDEN_SHARE = 0.03  # of such a word, for the guesses that its entries hide
LEAST_GAIN = 0.5  # the bias by which a hidden guess must lead the best analysis to come in
MAX_BIAS = 50.0  # far beyond any that is learnt, and the sum of a word's cannot overflow
ENDINGS = (2, 3)  # the lengths of those that have biases


def conditions(key: str, best: Analysis, inside_sentence: bool) -> list[str]:
    """What is known of a word. Each condition has a bias for some parts of speech and core tags."""
    capital = f"capital {inside_sentence}" if best.form[:1].isupper() else "small"
    endings = [f"-{key[-length:]}" for length in ENDINGS if len(key) > length]
    return [f"{best.source} {best.upos}", capital, *endings]


def core_conditions(best: Analysis) -> list[str]:
    """The conditions that hold of a word by the core tag of its best analysis."""
    return ["any", f"for {core_name(best.tag)}"]


@lru_cache(maxsize=1 << 14)
def core_name(tag: Tag) -> str:
    """A core tag as one string."""
    return ",".join(value or "" for value in tag.core)


def guesser_of(analyzer: Analyzer) -> Analyzer:
    """It offers what every paradigm allows, whatever the lexicons say."""
    return Analyzer(analyzer.compiled, lexicon=False)


def check_mending(stored: Any) -> None:
    """Raises for what a damaged model file holds."""
    Lexemes(stored, str)
    if not all(abs(bias) <= MAX_BIAS for row in stored["biases"].values() for bias in row.values()):
        raise ValueError("a bias is out of range")


class Mender:
    def __init__(self, stored: Any, analyzer: Analyzer) -> None:
        self.guesser, self.key = guesser_of(analyzer), analyzer.spelling.key
        self.lexemes = Lexemes(stored, self.key)
        self.biases: dict[str, dict[str, float]] = stored["biases"]

    def mended(self, form: str, analyses: list[Analysis], inside_sentence: bool) -> list[Analysis]:
        """The analyses, likeliest first."""
        if not analyses:
            return analyses
        key, best = self.key(form), analyses[0]
        biases: dict[str, float] = {}
        for condition in conditions(key, best, inside_sentence):
            for upos, bias in self.biases.get(condition, {}).items():
                biases[upos] = biases.get(upos, 0.0) + bias
        usual, own = (self.biases.get(condition, {}) for condition in core_conditions(best))

        def gain(tag: Tag) -> float:
            core = core_name(tag)
            return biases.get(tag.upos, 0.0) + usual.get(core, 0.0) + own.get(core, 0.0)

        weights: Weights = {(a.lemma, a.tag): a.probability * math.exp(gain(a.tag)) for a in analyses}
        is_open = best.source in OPEN_SOURCES
        guesses = (
            self.guesser.candidates(form, inside_sentence) if is_open or self.lexemes.may_have(key) else []
        )
        least = gain(best.tag) + LEAST_GAIN
        for guess in guesses if is_open else ():
            if (bias := gain(guess.tag)) > least:
                weights.setdefault(
                    (guess.lemma, guess.tag), HIDDEN_SHARE * guess.probability * math.exp(bias)
                )
        total = sum(weights.values()) + 1e-300
        weights = {reading: weight / total for reading, weight in weights.items()}
        self.lexemes.add(weights, key, analyses, guesses)
        sources = {(each.lemma, each.tag): each.source for each in analyses}
        total = sum(weights.values()) + 1e-300
        return [
            new_analysis(form, *reading, weight / total, sources.get(reading, "acquired"), -1)
            for reading, weight in sorted(weights.items(), key=lambda item: -item[1])
        ]
