"""The white space around a token, as `SpacesAfter` and `SpacesBefore` record it in the MISC column."""

import re
from functools import lru_cache

# A longer gap before a sentence is not recorded, since the tokenizer does not keep all of it.
LONGEST_GAP = 500
REMEMBERED_GAPS = 64

_ESCAPES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n"}


class Spacing:
    """A sentence is written before all the space after it has arrived. So its last token has the space up to
    the line end that closed it, and the rest stands before the next sentence.
    """

    def __init__(self, line_ends: int) -> None:
        """So many `line_ends` close a sentence."""
        self.closing = re.compile(rf"(?:[^\S\n]*\n){{{line_ends}}}")
        self.note = lru_cache(REMEMBERED_GAPS)(self._note)

    def _note(self, before: str, after: str, opens_input: bool, is_last: bool) -> bytes:
        """For a token between these gaps. Only a sentence's first token is given one `before` it."""
        if is_last and (match := self.closing.match(after)):
            after = match[0]
        if not opens_input:
            match = self.closing.match(before)
            before = before[match.end() :] if match else ""
        notes = [] if after == " " else [f"SpacesAfter={_escaped(after)}" if after else "SpaceAfter=No"]
        return "|".join([*notes, f"SpacesBefore={_escaped(before)}"] if before else notes).encode()


def _escaped(space: str) -> str:
    return "".join([_ESCAPES.get(character) or f"\\u{ord(character):04X}" for character in space])
