"""The headwords that no paradigm fits, grouped by ending, since these show what the grammar lacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morphfst.dictionaries.headwords import Headword
from morphfst.grammar.tables import format_table

ENDING_LETTERS = 3
SHOWN_GROUPS, SHOWN_WORDS, SHOWN_FORMS = 10, 3, 6


class Group(NamedTuple):
    ending: str
    label: str
    headwords: list[Headword]


def by_ending(headwords: Sequence[Headword]) -> list[Group]:
    """The largest group first."""
    groups = defaultdict(list)
    for headword in headwords:
        groups[headword.lemma[-ENDING_LETTERS:].lower(), headword.label].append(headword)
    return sorted((Group(*key, words) for key, words in groups.items()), key=lambda g: -len(g.headwords))


def summary(groups: Sequence[Group]) -> Iterator[str]:
    """A line for each of the largest groups, with the forms of its first word."""
    for ending, label, headwords in groups[:SHOWN_GROUPS]:
        first, *others = headwords[:SHOWN_WORDS]
        forms = f" ({_some_forms(first)})" if first.inflections else ""
        examples = ", ".join([first.lemma + forms, *(headword.lemma for headword in others)])
        line = f"{len(headwords):7,}  {f'-{ending} {label}'.strip()}: {examples}"
        yield "".join(filter(str.isprintable, line))


def format_unfit(groups: Sequence[Group]) -> bytes:
    """A row for each word."""
    rows = (
        [ending, len(headwords), word.lemma, label, word.gloss, _some_forms(word)]
        for ending, label, headwords in groups
        for word in headwords
    )
    return format_table([["ending", "words", "lemma", "label", "gloss", "forms"], *rows])


def _some_forms(headword: Headword) -> str:
    return ", ".join([form for form in dict.fromkeys(headword.forms) if form != headword.lemma][:SHOWN_FORMS])
