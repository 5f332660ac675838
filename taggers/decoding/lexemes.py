"""What a little annotation says of whole words.

Raw text made `коту` a form of a feminine `кота`, and a person has marked it as `кот`. Then `котом` and `коте`
are forms of `кот` too, wherever a paradigm allows it, though nobody has marked them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from morphfst.analysis.lookup import Analysis
from morphfst.tags import Tag
from taggers.decoding.tagset import UNRELATED, distance, lexeme_class

# How many annotated tokens the grammar's own opinion of a word is worth, by where it comes from.
WORTH = {"guesser": 0.3, "acquired": 0.7, "lexicon": 4.0}
LISTED_WORTH = 12.0  # of every other source
GUESSING = ("acquired", "guesser")
LISTED_STRANGER = 0.01  # what a token counts for against a listed lemma that it never contradicted
BEGINNING = 3  # letters, which a form must share with a lemma or an annotated form to be worth a guess

Weights = dict[tuple[str, Tag], float]  # of a word's readings, each a lemma and a tag


class Lexeme(NamedTuple):
    lemma: str
    kind: str  # its `lexeme_class`
    tokens: float
    forms: Sequence[str]  # as annotated, in small letters
    displaced: Sequence[str]  # the lemmas that the grammar preferred for those tokens


class OddForm(NamedTuple):
    """A reading that neither the lexicons nor any paradigm gives."""

    form: str  # in small letters
    lemma: str
    tag: Tag
    tokens: float


class Lexemes:
    def __init__(self, stored: Any, key: Callable[[str], str]) -> None:
        """It checks what a model file holds. `key` puts a word in the grammar's small letters."""
        text = str.__str__
        lexemes = [
            Lexeme(text(lemma), text(kind), _count(tokens), [*map(text, forms)], [*map(text, displaced)])
            for lemma, kind, tokens, forms, displaced in stored["lexemes"]
        ]
        self.lexemes = {(each.lemma, each.kind): each for each in lexemes}
        self.lemmas = {each.lemma for each in lexemes}
        self.beginnings = {key(word)[:BEGINNING] for each in lexemes for word in (each.lemma, *each.forms)}
        self.odd_forms: dict[str, list[OddForm]] = defaultdict(list)
        for form, lemma, tag, tokens in stored["odd_forms"]:
            self.odd_forms[form].append(
                OddForm(text(form), text(lemma), Tag(*map(text, tag)), _count(tokens))
            )

    def may_have(self, key: str) -> bool:
        """Whether a paradigm might make this form of an annotated lexeme."""
        return any(key[:length] in self.beginnings for length in range(1, BEGINNING + 1))

    def add(self, weights: Weights, key: str, analyses: list[Analysis], guesses: list[Analysis]) -> None:
        """Adds the annotated tokens to weights that sum to 1. Perhaps only `guesses` have their lexemes."""
        worth = WORTH.get(analyses[0].source, LISTED_WORTH)
        for name, found in (self._readings(guesses) | self._readings(analyses)).items():
            lexeme, total = self.lexemes[name], sum(each.probability for each in found) + 1e-300
            tokens = lexeme.tokens * sum(each.probability * _say(lexeme, each) for each in analyses)
            for each in found:
                reading = each.lemma, each.tag
                weights[reading] = weights.get(reading, 0) + tokens / worth * each.probability / total
        for odd in self.odd_forms.get(key, ()):
            if odd.lemma[:1].isupper() <= analyses[0].form[:1].isupper():
                tags = _more_exact(odd.tag, analyses) or [odd.tag]
                for tag in tags:
                    weights[odd.lemma, tag] = weights.get((odd.lemma, tag), 0) + odd.tokens / worth / len(
                        tags
                    )

    def _readings(self, analyses: list[Analysis]) -> dict[tuple[str, str], list[Analysis]]:
        """Those of the annotated lexemes."""
        readings: dict[tuple[str, str], list[Analysis]] = {}
        for each in analyses:
            if each.lemma in self.lemmas and (name := (each.lemma, lexeme_class(each.tag))) in self.lexemes:
                readings.setdefault(name, []).append(each)
        return readings


def _more_exact(tag: Tag, analyses: list[Analysis]) -> list[Tag]:
    """The grammar's tags that a vague one stands for, as `Number=Plur,Sing` does for `Number=Sing`."""
    return [
        each.tag for each in analyses if each.tag.core != tag.core and distance(tag, each.tag) < UNRELATED
    ]


def _say(lexeme: Lexeme, analysis: Analysis) -> float:
    """How far the lexeme's tokens bear on a form that the grammar analyses so."""
    is_concerned = analysis.lemma == lexeme.lemma or analysis.lemma in lexeme.displaced
    return 1.0 if is_concerned or analysis.source in GUESSING else LISTED_STRANGER


def _count(tokens: float) -> float:
    if not 0 < tokens < 1e9:
        raise ValueError("a count is out of range")
    return tokens
