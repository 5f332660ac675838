# cython: infer_types=True, annotation_typing=False
"""Lemmas, found once the tag is chosen: as training had them, else the analyzer's, else by a learned edit."""

from collections.abc import Callable
from typing import NamedTuple

from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text import case
from morphfst.text.letters import is_word
from morphfst.text.shapes import PUNCTUATION, SYMBOL, default_shape
from morphfst.text.spelling import plain
from taggers.decoding.parts import Part
from taggers.decoding.texts import Texts

MAX_SUFFIX = 6

Lower = Callable[[str], str]  # as the language puts a word in small letters


class Edit(NamedTuple):
    """`Nejmladšího` becomes `mladý` by Edit(True, "nej", "šího", "ý")."""

    lowers: bool
    prefix: str
    suffix: str
    ending: str

    def apply(self, form: str, lower: Lower = case.lower) -> str | None:
        lowered = lower(form)
        form = lowered if self.lowers or len(lowered) != len(form) else form
        end = len(form) - len(self.suffix)
        if end <= len(self.prefix) or not (lowered.startswith(self.prefix) and lowered.endswith(self.suffix)):
            return None
        return form[len(self.prefix) : end] + self.ending


class Lemmas(Part):
    """The keys of `seen_lemmas` are `seen`: form and part of speech, or form and tag if the lemma differs.

    `rules` gives the number of an edit for a tag or a part of speech, and a suffix. A suffix is left out
    if the next shorter one has the same edit.
    """

    def __init__(self, contents: Contents) -> None:
        Part.__init__(self, contents)
        self.seen, self.seen_lemmas = Texts(contents["seen"]), Texts(contents["seen_lemmas"])
        self.edits = [Edit(bool(row[0]), *map(str.__str__, row[1:])) for row in contents["edits"]]
        self.rules: dict[str, dict[str, int]] = contents["rules"]
        numbers = {number for rules in self.rules.values() for number in rules.values()}
        if self.seen.count != self.seen_lemmas.count or not all(map(self.edits.__getitem__, numbers)):
            raise ValueError("a lemma or an edit is malformed")

    def lemma(self, form: str, tag: Tag, proposed: str | None, lower: Lower = case.lower) -> str:
        """`proposed` is the analyzer's guess, if it has one."""
        word = plain(form)
        return self._seen(word, tag, lower) or proposed or self._edited(word, tag, lower) or word

    def seen_lemma(self, form: str, tag: Tag, lower: Lower) -> str | None:
        """The lemma that training gave this form with this tag, or else with its part of speech."""
        return self._seen(plain(form), tag, lower)

    def _seen(self, word: str, tag: Tag, lower: Lower) -> str | None:
        key = f"{word}\t{tag.upos}"
        if (general := self.seen.find(key)) < 0 and not word.islower():
            key = f"{lower(word)}\t{tag.upos}"
            general = self.seen.find(key)
        if general < 0:
            return None
        special = self.seen.find(f"{key} {tag.feats}")
        lemma = self.seen_lemmas.text(general if special < 0 else special)
        is_placeholder = (
            not word.isalpha() and default_shape(word) in (PUNCTUATION, SYMBOL) and any(map(is_word, lemma))
        )
        return word if is_placeholder else lemma  # a treebank may write `&amount;` for the `#` that hides one

    def _edited(self, word: str, tag: Tag, lower: Lower) -> str | None:
        ending = lower(word[-MAX_SUFFIX:])
        for key in rule_keys(tag):
            rules = self.rules.get(key, {})
            for start in range(len(ending) + 1):
                number = rules.get(ending[start:])
                if number is not None and (lemma := self.edits[number].apply(word, lower)):
                    return lemma
        return None


def rule_keys(tag: Tag) -> tuple[str, str]:
    """What a lemma's edit is filed under: the whole tag, and failing that its part of speech."""
    return f"{tag.upos} {tag.feats}", tag.upos
