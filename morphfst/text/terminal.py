"""Users' text in a terminal."""

import unicodedata

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}


def harmless(text: str) -> str:
    """With control characters spelled out, since they would act instead of showing."""
    return text.translate(_CONTROLS)


def width(text: str) -> int:
    """Accents take no room, and Chinese characters take two places."""
    if text.isascii():
        return len(text)
    visible = [character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf")]
    return len(visible) + sum(unicodedata.east_asian_width(character) in "WF" for character in visible)
