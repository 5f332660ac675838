"""The forms of a lemma that has several words, or a foreign first part.

The last word inflects as it does alone. In `красная площадь`, `красная` is an adjective with the case, gender
and number of `площадь`, so it follows: `красной площади`. In `casa de campo` nothing shows which noun is the
head, so there are no forms.
"""

from collections.abc import Callable

from morphfst.analysis.lookup import Analysis, new_analysis
from morphfst.grammar.notation import TagPattern
from morphfst.tags import Tag
from morphfst.text.spelling import Spelling

LISTED = ("words", "abbreviation", "lexicon")
KNOWN = (*LISTED, "acquired")
MODIFIERS = ("ADJ", "DET", "NUM")
MOST_WORDS = 8

Generate = Callable[[str, str], list[Analysis]]


class Phrases:
    """`generate` and `analyze` are an analyzer's, for single words."""

    def __init__(
        self, generate: Generate, analyze: Callable[[str], list[Analysis]], spelling: Spelling
    ) -> None:
        self._generate, self._analyze, self.spelling = generate, analyze, spelling

    def generate(self, lemma: str, features: str) -> list[Analysis]:
        """The forms of any lemma. One that is listed whole keeps the forms that it is listed with."""
        forms = self._generate(lemma, features)
        if lemma.isalpha() and forms and forms[0].source in LISTED:
            return forms
        if forms and forms[0].source == "guesser" and self._is_listed(lemma):
            return self._despite_lexicon(lemma, features, forms)
        *others, last = lemma.split() or [""]
        if not others:
            return self._after_foreign_part(last, features, forms)
        if any(form.source in LISTED for form in self._generate(lemma, "")) and self._is_listed(lemma):
            return [form for form in forms if form.source in LISTED]
        return self._phrase(others, last, features) if len(others) < MOST_WORDS else []

    def _is_listed(self, word: str) -> bool:
        return self._analyze(word)[0].source in LISTED

    def _despite_lexicon(self, word: str, features: str, guesses: list[Analysis]) -> list[Analysis]:
        """A listed word is guessed at only for a whole tag, or for another part of speech."""
        asked = {name.lower() for name in TagPattern.parse(features).allowed}
        listed = {form.upos for form in self._generate(word, "") if form.source in LISTED}
        return [
            guess
            for guess in guesses
            if ("pos" in asked and guess.upos not in listed)
            or (asked and asked.issuperset(map(str.lower, guess.tag.features)))
        ]

    def _after_foreign_part(self, lemma: str, features: str, forms: list[Analysis]) -> list[Analysis]:
        """`3Dпринтер` and `USB–кабель` end in a known word, but `Müller` does not end in `ller`."""
        key, letters = self.spelling.key(lemma), self.spelling.letters
        head = key.rstrip(letters)
        if not head or len(key) != len(lemma) or any(form.source in LISTED for form in forms):
            return forms
        if head[-1].isalpha() and not set(head).isdisjoint(letters):
            return forms
        first, last = lemma[: len(head)], lemma[len(head) :]
        if not any(form.source in LISTED for form in self._generate(last, "")):
            return forms
        return [_joined(first, first, form) for form in self._known_forms(last, features)]

    def _phrase(self, others: list[str], last: str, features: str) -> list[Analysis]:
        table = self._known_forms(last, "")
        cited = [form.tag for form in table if self.spelling.key(form.form) == self.spelling.key(last)]
        followers = [self._follower(word, cited) for word in others]
        if not cited or None in followers:
            return []
        phrases = []
        for form in self._known_forms(last, features):
            words = [follower(form.tag) for follower in followers if follower]
            if all(words):
                phrases.append(_joined(" ".join(words) + " ", " ".join(others) + " ", form))
        return phrases

    def _known_forms(self, word: str, features: str) -> list[Analysis]:
        """From the first source that has the word, and with the capital that it is written with."""
        source = next((form.source for form in self._generate(word, "")), "")
        if source not in KNOWN and self._analyze(word)[0].source in LISTED:
            return []  # it is a form of another lemma
        sources = LISTED if source in LISTED else (source,)
        forms = [form for form in self._generate(word, features) if form.source in sources]
        return [
            new_analysis(
                self._like(word, f.form), self._like(word, f.lemma), f.tag, f.probability, f.source, f.reading
            )
            for f in forms
        ]

    def _follower(self, word: str, cited: list[Tag]) -> Callable[[Tag], str] | None:
        """What a word becomes beside each tag of the last one. None if it inflects, but does not agree."""
        analyses = [analysis for analysis in self._analyze(word) if analysis.source in KNOWN]
        for analysis in analyses:
            for tag in cited:
                shared = analysis.tag.features.keys() & tag.features.keys()
                if analysis.upos in MODIFIERS and shared and _agrees(analysis.tag, tag):
                    return self._agreeing(word, analysis, tag)
        forms = {form.form for each in analyses[:1] for form in self._generate(each.lemma, each.upos)}
        return None if len(forms) > 1 and analyses[0].source in LISTED else lambda _: word

    def _agreeing(self, word: str, own: Analysis, cited: Tag) -> Callable[[Tag], str]:
        kept = {name: value for name, value in own.tag.features.items() if name not in cited.features}
        forms = [form for form in self._generate(own.lemma, own.upos) if _agrees(form.tag, Tag.of("X", kept))]

        def beside(tag: Tag) -> str:
            """The form with the most features in common, and the fewest that neither word has."""
            wanted = {*kept, *tag.features}
            fitting = [form for form in forms if _agrees(form.tag, tag)]
            best = min(fitting, key=lambda form: len(wanted ^ form.tag.features.keys()), default=None)
            return self._like(word, best.form) if best else ""

        return beside

    def _like(self, written: str, form: str) -> str:
        return self.spelling.case.like(written, form) if written[:1].isupper() and form.islower() else form


def _agrees(tag: Tag, other: Tag) -> bool:
    """Whether no feature that both have differs."""
    return all(
        not set(value.split(",")).isdisjoint(other.features.get(name, value).split(","))
        for name, value in tag.features.items()
    )


def _joined(before_form: str, before_lemma: str, last: Analysis) -> Analysis:
    form, lemma = before_form + last.form, before_lemma + last.lemma
    return new_analysis(form, lemma, last.tag, last.probability, last.source, last.reading)
