"""The one file format, for compiled grammars and models: JSON that may hold flat arrays, under a checksum.

    16 bytes   the kind of file, "morphfst grammar" or "morphfst model", padded with spaces
     4 bytes   format number
     4 bytes   CRC-32 of all that follows
     8 bytes   length of the JSON
               the JSON, in which an array is {"$array": [type code, offset, bytes]}
               the arrays, little-endian, each at a multiple of 8 bytes

Loading runs no code and copies no array.
"""

import json
import struct
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

from morphfst.errors import MorphError

HEADER = struct.Struct("<16sIIQ")
ALIGNMENT = 8
# A C long has 4 bytes on Windows and 8 elsewhere, so a file names another type. In older files it has 8.
LONGS: dict[tuple[str, int], Any] = {("l", 4): "i", ("L", 4): "I", ("l", 8): "q", ("L", 8): "Q"}

Contents = dict[str, Any]
Loaded = TypeVar("Loaded")


def pack(kind: str, format_number: int, contents: Contents) -> bytes:
    """Arrays (bytes, `array`, numpy) may stand anywhere in `contents`. They come back as memory views."""
    arrays = bytearray()

    def place(array: Any) -> Contents:
        view = memoryview(array)
        reference = {
            "$array": [LONGS.get((view.format, view.itemsize), view.format), len(arrays), view.nbytes]
        }
        arrays.extend(view.tobytes())
        arrays.extend(bytes(-len(arrays) % ALIGNMENT))
        return reference

    outline = json.dumps(contents, default=place, separators=(",", ":")).encode()
    outline += b" " * (-len(outline) % ALIGNMENT)
    checksum = zlib.crc32(arrays, zlib.crc32(outline))
    return HEADER.pack(_signature(kind), format_number, checksum, len(outline)) + outline + arrays


def unpack(
    kind: str,
    format_number: int,
    data: bytes | memoryview,
    name: str,
    build: Callable[[Contents], Loaded],
    *,
    oldest: int | None = None,
) -> Loaded:
    """Calls `build` on what `pack` was given. If it finds the contents malformed, the file is damaged.

    Earlier formats are opened from `oldest` on, and `build` must then know them too.
    """
    view = memoryview(data)
    if len(view) < HEADER.size or view[:16] != _signature(kind):
        raise MorphError(f"{name} is not a morphfst {kind}")
    _, found_format, checksum, outline_size = HEADER.unpack_from(view)
    if found_format > format_number:
        raise MorphError(f"{name} is a {kind} of format {found_format}, which needs a newer morphfst")
    if found_format < (oldest or format_number):
        raise MorphError(f"{name} is a {kind} of the unreleased format {found_format}; build it again")
    body = view[HEADER.size :]
    damaged = MorphError(f"{name} is damaged or incomplete; copy or build it again")
    if zlib.crc32(body) != checksum:
        raise damaged
    arrays = body[outline_size:]

    def resolve(node: Contents) -> Any:
        if "$array" not in node:
            return node
        code, offset, size = node["$array"]
        if offset % ALIGNMENT or not 0 <= offset <= offset + size <= len(arrays):
            raise damaged
        return arrays[offset : offset + size].cast(LONGS.get((code, 8), code))

    try:
        return build(json.loads(bytes(body[:outline_size]), object_hook=resolve))
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise damaged from error


def format_of(data: bytes | memoryview) -> int:
    """The format number of a file that `unpack` accepts."""
    return int(HEADER.unpack_from(data)[1])


def _signature(kind: str) -> bytes:
    return f"morphfst {kind}".encode().ljust(16)
