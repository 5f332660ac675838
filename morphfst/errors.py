"""The errors that users see. A command prints one and exits with status 1."""

from collections.abc import Iterable


class MorphError(Exception):
    """Something is wrong with the user's data; the message says what and where."""


class GrammarError(MorphError):
    """All the mistakes in a grammar's tables, one a line."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


def unknown(kind: str, name: str, known: Iterable[str]) -> MorphError:
    """The error for a name that does not exist, with the nearest one that does."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    near = get_close_matches(name.lower(), by_lower_case, n=1)
    hint = f"; did you mean '{by_lower_case[near[0]]}'?" if near else ""
    return MorphError(f"unknown {kind} '{name}'{hint}")
