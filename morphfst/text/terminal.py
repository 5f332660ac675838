"""Users' text in a terminal."""

import io
import re
import unicodedata
from functools import lru_cache
from typing import IO, Any, TextIO

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
_ACTING = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")  # all but tabs and line ends


def harmless(text: str) -> str:
    """With control characters spelled out, since they would act instead of showing."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def for_people(stream: TextIO) -> TextIO:
    """A standard stream that writes UTF-8 on any system and, to a terminal, spells out control characters."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not stream.isatty() or isinstance(stream.buffer, _Terminal):
        return stream
    return io.TextIOWrapper(_Terminal(stream.buffer), "utf-8", "backslashreplace", write_through=True)


class _Terminal(io.RawIOBase):
    name = "terminal"

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def write(self, data: Any) -> int:
        self.file.write(_ACTING.sub(lambda match: harmless(match[0].decode()).encode(), data))
        self.file.flush()
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.file.fileno()


def width(text: str) -> int:
    """Accents take no room, and Chinese characters take two places."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


@lru_cache(1 << 14)
def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
