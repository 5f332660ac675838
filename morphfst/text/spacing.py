"""The white space around a token, as `SpacesAfter` and `SpacesBefore` record it in the MISC column."""

import re

# A longer gap before a sentence is not recorded, since the tokenizer does not keep all of it.
LONGEST_GAP = 500

_ESCAPES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n"}
_GAP = re.compile(r"\s*")


class Spacing:
    """A sentence is written before all the space after it has arrived. So its last token has the space up to
    the line end that closed it, and the rest stands before the next sentence.
    """

    def __init__(self, line_ends: int) -> None:
        """So many `line_ends` close a sentence."""
        self.closing = re.compile(rf"(?:[^\S\n]*\n){{{line_ends}}}")

    def after(self, text: str, end: int, is_last: bool) -> str:
        """The note for a token that white space follows; empty if that is one space."""
        match = (self.closing.match(text, end) if is_last else None) or _GAP.match(text, end)
        return f"SpacesAfter={_escaped(match[0])}" if match and match[0] != " " else ""

    def before(self, text: str, start: int, offset: int) -> str:
        """The note for a sentence's first token. `offset` characters of the input come before the text."""
        near = text[max(0, start - LONGEST_GAP) : start]
        gap = near[len(near.rstrip()) :]
        if len(gap) == LONGEST_GAP:
            return ""
        if offset + start > len(gap):
            match = self.closing.match(gap)
            gap = gap[match.end() :] if match else ""
        return f"SpacesBefore={_escaped(gap)}" if gap else ""


def _escaped(space: str) -> str:
    return "".join([_ESCAPES.get(character) or f"\\u{ord(character):04X}" for character in space])
