"""What every reader gives: headwords, each with the dictionary's own label, its gloss and its forms."""

from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

from morphfst.tags import Tag


class Inflection(NamedTuple):
    """A form as a change to its headword, so that words which inflect alike have the same ones."""

    cut: int  # letters from the end
    suffix: str
    tag: Tag | None = None
    front_cut: int = 0
    prefix: str = ""

    @classmethod
    def between(cls, headword: str, form: str, tag: Tag | None = None) -> "Inflection":
        """`žena` becomes `ženy` by cutting one letter and adding `y`."""
        shared = len(commonprefix([headword, form]))
        return cls(len(headword) - shared, form[shared:], tag)

    def of(self, headword: str) -> str:
        """The form itself."""
        return self.prefix + (headword[: len(headword) - self.cut] + self.suffix)[self.front_cut :]


class Headword(NamedTuple):
    lemma: str
    label: str = ""  # its part of speech and gender, in the dictionary's own words
    gloss: str = ""
    inflections: tuple[Inflection, ...] = ()

    @classmethod
    def of(cls, lemma: str, label: str = "", gloss: str = "", forms: Iterable[str] = ()) -> "Headword":
        """From the texts as a file has them, with any spaces and line breaks."""
        lemma, label, gloss, *spelled = (" ".join(text.split()) for text in (lemma, label, gloss, *forms))
        inflections = (Inflection.between(lemma, form) for form in dict.fromkeys(spelled) if form)
        return cls(lemma, label, gloss, tuple(inflections))

    @property
    def forms(self) -> list[str]:
        """Those that the dictionary gives."""
        return [inflection.of(self.lemma) for inflection in self.inflections]


def by_label(lemma: str, senses: Iterable[tuple[str, str]], forms: Iterable[str]) -> list[Headword]:
    """A headword for each label among the senses, with the first gloss that is given under it."""
    glosses: dict[str, str] = {}
    for label, gloss in senses:
        glosses[label] = glosses.get(label) or gloss
    forms = list(forms)
    return [Headword.of(lemma, label, gloss, forms) for label, gloss in (glosses or {"": ""}).items()]
