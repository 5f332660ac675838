"""Words that a typesetter broke at the end of a line.

`schvá-` and `lila` are `schválila`, which the lexicon knows. `guarda-` and `chuva` keep their hyphen, since
the lexicon knows them with it.
"""

import re

from morphfst.grammar.conventions import APOSTROPHES, HYPHENS
from morphfst.tokenizer.vocabulary import Vocabulary

SOFT_HYPHEN = "\xad"
COMPOUND_PART_LENGTH = 4  # shorter words are often syllables by chance

_JOINT = re.compile(f"[{re.escape(HYPHENS + APOSTROPHES)}]")


def rejoined(vocabulary: Vocabulary, head: str, tail: str) -> str | None:
    """The word whose `head` ends a line, hyphen and all, and whose `tail` begins the next; or None."""
    if head[-1] == SOFT_HYPHEN or tail[0] in HYPHENS:  # some languages repeat a real hyphen on the next line
        return head[:-1] + tail
    solid, hyphenated = head[:-1] + tail, head + tail
    left, right = _JOINT.split(head[:-1])[-1], _JOINT.split(tail)[0]
    if left[-1:].isdigit() or right[:1].isdigit():
        return None if left[-1:].isdigit() and right[:1].isdigit() else hyphenated
    frequency = vocabulary.dictionary.frequency
    as_compound = max(frequency(hyphenated), frequency(f"{left}-{right}"))
    if max(frequency(solid), frequency(left + right)) > as_compound:
        return solid
    if as_compound or (right[:1].isupper() != left[-1:].isupper() and len(left) > 1):
        return hyphenated
    if vocabulary.stays_whole(hyphenated) or (frequency(left) and vocabulary.ends_in_clitic(hyphenated)):
        return hyphenated
    if vocabulary.contraction(solid):
        return solid
    if (tag := vocabulary.best_tag(tail)) and tag.upos == "CCONJ" and frequency(tail):
        return None  # as in "pre- and post-war"
    is_compound = all(len(part) >= COMPOUND_PART_LENGTH and frequency(part) for part in (left, right))
    return hyphenated if is_compound else solid


def spans(written: str, parts: list[str]) -> list[tuple[int, int]]:
    """Where the parts of a rejoined word stand in what was written, among its hyphens and white space."""
    found, at = [], 0
    for part in parts:
        start = at = len(written) - len(written[at:].lstrip())
        for letter in part:
            at = written.index(letter, at) + 1
        found.append((start, at))
    return found
