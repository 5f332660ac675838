"""Reading text and writing files. A path may end in .gz, .bz2 or .xz, and `-` is standard input or output."""

import codecs
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from itertools import chain
from typing import IO, cast

from morphfst.errors import MorphError
from morphfst.limits import MAX_FILE_BYTES

FilePath = str | os.PathLike[str]

CHUNK_BYTES = 1 << 16
MAX_LINE_LENGTH = 1 << 26
UP_TO_LAST_LINE_END = re.compile(r".*\n", re.DOTALL)
UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)

COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
# Real text packs to a third or a twentieth of its size. A small result is harmless whatever its ratio.
MAX_PACKING_RATIO, HARMLESS_BYTES = 300, 100_000_000
# How the files begin that are most often given in place of text.
NOT_TEXT = {
    b"PK\x03\x04": "a Word document, a workbook or another zip archive",
    b"\xd0\xcf\x11\xe0": "an old Word document or workbook",
    b"%PDF-": "a PDF document",
    b"{\\rtf1": "an RTF document",
    b"\x1f\x8b": "packed with gzip, though its name does not end in .gz",
    b"\xfd7zXZ": "packed with xz, though its name does not end in .xz",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard",
}


class EncodingError(MorphError):
    """Bytes that are not text in the encoding that was expected."""

    def __init__(self, finding: str) -> None:
        super().__init__(finding)
        self.finding = finding

    def __str__(self) -> str:
        return f"{self.finding}; save it as UTF-8, or name its encoding with --encoding"


def display_name(path: FilePath) -> str:
    """How a message names a file."""
    return "standard input" if path == "-" else os.fspath(path)


def unpacked_name(path: FilePath) -> str:
    """Without .gz or the like."""
    name, suffix = os.path.splitext(path)
    return name if suffix.lower() in COMPRESSORS else name + suffix


def suffix_of(path: FilePath | None) -> str:
    """The suffix that names a file's format: `.csv` for `A.CSV.gz`."""
    return os.path.splitext(unpacked_name(path or ""))[1].lower()


def check_size(path: FilePath, limit: int) -> None:
    """Raises if a file has more bytes than `limit`."""
    if os.path.isfile(path) and os.path.getsize(path) > limit:
        raise _too_large(path, limit)


def _too_large(path: FilePath, limit: int) -> MorphError:
    return MorphError(f"{display_name(path)}: such a file may have at most {limit:,} bytes")


def read_bytes(path: FilePath, limit: int = MAX_FILE_BYTES) -> bytes:
    """A whole file, unpacked if it is compressed."""
    check_size(path, limit)
    if os.path.isfile(path) and not _compressor(path):
        with _reporting(path), open(path, "rb") as file:
            return file.read()
    return b"".join(_read_chunks(path, limit))


def read_text(
    path: FilePath, encoding: str = "utf-8", *, keep_line_ends: bool = False, limit: int | None = None
) -> Iterator[str]:
    """The text in pieces, each as soon as it arrives, with `\\n` line ends. The `limit` is in bytes.

    A byte order mark outranks the `encoding`, and is dropped.
    """
    chunks = _read_chunks(path, limit)
    first = next(chunks, b"")
    for signature, kind in NOT_TEXT.items():
        if first.startswith(signature):
            raise MorphError(f"{display_name(path)} is not plain text, but {kind}; save or unpack it as text")
    if first.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        from json import detect_encoding

        encoding = detect_encoding(first).removesuffix("-sig")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), not keep_line_ends)
    lines_read, at_start = 0, True
    for data in chain([first], chunks, [b""]):
        try:
            if at_start and encoding == "utf-8" and _is_utf16(data):
                raise UnicodeError
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            line = lines_read + data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise EncodingError(f"{display_name(path)}, line {line}: this is not {encoding} text") from None
        if at_start and text:
            text, at_start = text.removeprefix("\ufeff"), False
        if text:
            lines_read += text.count("\n")
            yield text


def _is_utf16(data: bytes) -> bool:
    """With no byte order mark it can pass for UTF-8, though nearly every other byte is a control code."""
    shares = [
        len(half.translate(None, bytes(range(9)))) / (len(half) or 1) for half in (data[::2], data[1::2])
    ]
    return len(data) >= 8 and min(shares) < 0.1 and max(shares) > 0.5


def read_blocks(path: FilePath, encoding: str = "utf-8", *, keep_line_ends: bool = False) -> Iterator[str]:
    """Like `read_text`, in pieces that hold whole lines. Only the last may lack a line end."""
    pieces = read_text(path, encoding, keep_line_ends=keep_line_ends)
    complaint = f"{display_name(path)} has a line of over {MAX_LINE_LENGTH:,} characters"
    return filter(None, recut(pieces, UP_TO_LAST_LINE_END, MAX_LINE_LENGTH, complaint))


def recut(pieces: Iterable[str], whole: re.Pattern[str], limit: int, complaint: str) -> Iterator[str]:
    """The text again, in pieces that end where the pattern does, and last the rest, which may be empty."""
    pending: list[str] = []
    length = 0
    for piece in pieces:
        if match := whole.match(piece):
            yield "".join([*pending, match[0]])
            pending, length, piece = [], 0, piece[match.end() :]
        pending.append(piece)
        length += len(piece)
        if length > limit:
            raise MorphError(complaint)
    yield "".join(pending)


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """The lines, without their ends."""
    for block in read_blocks(path, encoding):
        yield from block.removesuffix("\n").split("\n")


@contextmanager
def open_output(path: FilePath | None, inputs: Iterable[FilePath] = ()) -> Iterator[IO[bytes]]:
    """A file that replaces `path` only once it is whole. It may not be one of the `inputs`."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    from morphfst.text.interruption import unwinding_when_ended

    refuse_to_overwrite(path, inputs)
    with unwinding_when_ended(), _reporting(path), _replacing(path) as file:
        if (compressor := _compressor(path)) == "gzip":
            import gzip

            with gzip.GzipFile("", "wb", 6, file, mtime=0) as compressed:  # with no name or date, to repeat
                yield cast(IO[bytes], compressed)
        elif compressor:
            with import_module(compressor).open(file, "wb") as packed:
                yield packed
        else:
            yield file


def write_bytes(path: FilePath | None, data: bytes, inputs: Iterable[FilePath] = ()) -> None:
    """Writes a whole file, or to standard output. It may not replace one of the `inputs`."""
    with open_output(path, inputs) as file:
        file.write(data)


def check_output(path: FilePath | None, inputs: Iterable[FilePath] = ()) -> None:
    """Raises now what `open_output` would raise when the work is done."""
    if path is None or path == "-":
        return
    refuse_to_overwrite(path, inputs)
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path):
        raise MorphError(f"{os.fspath(path)}: Is a directory")
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        return
    if not os.path.isdir(folder):
        raise MorphError(f"{os.fspath(path)}: No such file or directory")
    if not os.access(folder, os.W_OK):
        raise MorphError(f"{os.fspath(path)}: Permission denied")


def refuse_to_overwrite(path: FilePath, inputs: Iterable[FilePath]) -> None:
    """Raises if the file is one of the inputs, under whatever name."""
    if not os.path.isfile(path):
        return
    output = os.stat(path)
    sources: list[FilePath | int] = [*inputs, 0]  # the last is standard input
    if any(os.path.samestat(output, os.stat(source)) for source in sources if os.path.exists(source)):
        raise MorphError(f"{os.fspath(path)} is also an input; choose another name for the output")


@contextmanager
def _replacing(path: FilePath) -> Iterator[IO[bytes]]:
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def _compressor(path: FilePath) -> str | None:
    return COMPRESSORS.get(os.path.splitext(path)[1].lower())


def _read_chunks(path: FilePath, limit: int | None) -> Iterator[bytes]:
    """The bytes as they arrive, unpacked if the name says that they are packed."""
    with _reporting(path), ExitStack() as stack:
        packed = file = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        if compressor := _compressor(path):
            file = stack.enter_context(import_module(compressor).open(packed))
        size = 0
        while data := _read_some(cast(io.BufferedIOBase, file), compressor):
            size += len(data)
            if limit is not None and size > limit:
                raise _too_large(path, limit)
            is_large_archive = compressor and size > HARMLESS_BYTES and packed.seekable()
            if is_large_archive and size > MAX_PACKING_RATIO * packed.tell():
                raise MorphError(
                    f"{display_name(path)} unpacks to over {MAX_PACKING_RATIO} times its size, "
                    "as no real text does; if you trust it, unpack it first"
                )
            yield data


def _read_some(file: io.BufferedIOBase, compressor: str | None) -> bytes:
    """An archive is read in whole chunks, so that the first is long enough to tell what it holds."""
    damage = (import_module("lzma").LZMAError,) if compressor == "lzma" else ()
    try:
        return file.read(CHUNK_BYTES) if compressor else file.read1(CHUNK_BYTES)
    except damage as error:
        raise OSError(error) from None


@contextmanager
def _reporting(path: FilePath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, EOFError, zlib.error) as error:
        raise MorphError(f"{display_name(path)}: {getattr(error, 'strerror', None) or error}") from None
