# cython: infer_types=True, annotation_typing=False
"""Lemmas, found once the tag is chosen: as training had them, else the analyzer's, else by a learned edit."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

from morphfst.storage import Contents
from morphfst.tags import Tag
from morphfst.text.spelling import lower, plain
from taggers.decoding.parts import Part

MAX_SUFFIX = 6
MAX_PREFIX = 5
RARE = 10  # unseen words are like those seen no more often than this


class Edit(NamedTuple):
    """`Nejmladšího` becomes `mladý` by Edit(True, "nej", "šího", "ý")."""

    lowers: bool
    prefix: str
    suffix: str
    ending: str

    @classmethod
    def between(cls, form: str, lemma: str) -> "Edit":
        lowered = lower(form)
        cuts = range(min(MAX_PREFIX, len(form) - 1) + 1)
        cut = max(cuts, key=lambda cut: len(commonprefix([lowered[cut:], lower(lemma)])))
        shared = len(commonprefix([lowered[cut:], lower(lemma)]))
        return cls(lemma == lower(lemma), lowered[:cut], lowered[cut + shared :], lower(lemma)[shared:])

    def apply(self, form: str) -> str | None:
        lowered, end = lower(form), len(form) - len(self.suffix)
        if end <= len(self.prefix) or not (lowered.startswith(self.prefix) and lowered.endswith(self.suffix)):
            return None
        return (lowered if self.lowers else form)[len(self.prefix) : end] + self.ending


class Lemmas(Part):
    """`seen` is keyed by form and part of speech, and by form and tag where that gives another lemma.

    `rules` gives the number of an edit for a tag or a part of speech, and a suffix. A suffix is left out
    if the next shorter one has the same edit.
    """

    def __init__(self, contents: Contents) -> None:
        Part.__init__(self, contents)
        self.seen: dict[str, str] = contents["seen"]
        self.edits = [Edit(bool(row[0]), *map(str.__str__, row[1:])) for row in contents["edits"]]
        self.rules: dict[str, dict[str, int]] = contents["rules"]
        numbers = {number for rules in self.rules.values() for number in rules.values()}
        if set(map(type, self.seen.values())) - {str} or not all(map(self.edits.__getitem__, numbers)):
            raise ValueError("a lemma or an edit is malformed")

    def lemma(self, form: str, tag: Tag, proposed: str | None) -> str:
        word = plain(form)
        key = f"{word}\t{tag.upos}"
        if word[:1].isupper() and key not in self.seen:
            key = f"{lower(word)}\t{tag.upos}"
        if key in self.seen:
            return self.seen.get(f"{key} {tag.feats}") or self.seen[key]
        return proposed or self._edited(word, tag) or word

    def _edited(self, word: str, tag: Tag) -> str | None:
        ending = lower(word[-MAX_SUFFIX:])
        for key in _keys(tag):
            rules = self.rules.get(key, {})
            for start in range(len(ending) + 1):
                number = rules.get(ending[start:])
                if number is not None and (lemma := self.edits[number].apply(word)):
                    return lemma
        return None


def _keys(tag: Tag) -> tuple[str, str]:
    return f"{tag.upos} {tag.feats}", tag.upos


def train_lemmas(words: Iterable[tuple[str, Tag, str]]) -> Lemmas:
    """From the form, tag and lemma of each token."""
    counts = Counter((plain(form), tag.printed, plain(lemma)) for form, tag, lemma in words if form)
    general: defaultdict[str, Counter[str]] = defaultdict(Counter)
    special: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    votes: defaultdict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
    for (form, tag, lemma), count in counts.items():
        key = f"{lower(form) if lemma == lower(lemma) else form}\t{tag.upos}"
        general[key][lemma] += count
        special[key, tag.feats][lemma] += count
        if count <= RARE:
            edit, ending = Edit.between(form, lemma), lower(form[-MAX_SUFFIX:])
            for tag_key in _keys(tag):
                for start in range(len(ending) - len(edit.suffix) + 1):
                    votes[tag_key, ending[start:]][edit] += 1
    seen = {key: lemmas.most_common(1)[0][0] for key, lemmas in general.items()}
    for (key, feats), lemmas in special.items():
        if lemmas[seen[key]] < max(lemmas.values()):
            seen[f"{key} {feats}"] = lemmas.most_common(1)[0][0]
    winners = {key: edits.most_common(1)[0][0] for key, edits in votes.items()}
    numbers: dict[Edit, int] = {}
    rules: dict[str, dict[str, int]] = {}
    for (key, suffix), edit in winners.items():
        if not suffix or winners.get((key, suffix[1:])) != edit:
            rules.setdefault(key, {})[suffix] = numbers.setdefault(edit, len(numbers))
    return Lemmas({"seen": seen, "edits": list(numbers), "rules": rules})
