"""Respelling a word by a table of letters, as `Щука` becomes `Ščuka`."""

from collections.abc import Mapping


def transliterate(word: str, letters: Mapping[str, str]) -> str:
    """`letters` is in lower case, and its longest match wins. The word keeps its capitals."""
    lowered, pieces, start = word.lower(), [], 0
    longest = max([1, *map(len, letters)])
    while start < len(lowered):
        end = min(start + longest, len(lowered))
        while end > start + 1 and lowered[start:end] not in letters:
            end -= 1
        pieces.append(letters.get(lowered[start:end], lowered[start]))
        start = end
    result = "".join(pieces)
    if word[:1].isupper():
        return result.upper() if len(word) > 1 and word.isupper() else result.capitalize()
    return result
