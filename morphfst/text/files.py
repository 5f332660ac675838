"""Reading text and writing files. A path may end in .gz, and `-` is standard input or output."""

import codecs
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import IO, cast

from morphfst.errors import MorphError
from morphfst.limits import MAX_FILE_BYTES

FilePath = str | os.PathLike[str]

CHUNK_BYTES = 1 << 16
MAX_LINE_LENGTH = 1 << 26
UP_TO_LAST_LINE_END = re.compile(r".*\n", re.DOTALL)
UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)


def display_name(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def check_size(path: FilePath, limit: int) -> None:
    if os.path.isfile(path) and os.path.getsize(path) > limit:
        raise MorphError(f"{os.fspath(path)}: such a file may have at most {limit:,} bytes")


def read_bytes(path: FilePath, limit: int = MAX_FILE_BYTES) -> bytes:
    check_size(path, limit)
    with _reporting(path), _open_bytes(path) as file:
        return file.read()


def read_text(path: FilePath, encoding: str = "utf-8", *, keep_line_ends: bool = False) -> Iterator[str]:
    """The text in pieces, each as soon as it arrives, without a byte order mark and with `\\n` line ends."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), not keep_line_ends)
    lines_read, at_start = 0, True
    with _reporting(path), _open_bytes(path) as file:
        while True:
            data = file.read1(CHUNK_BYTES)
            try:
                if at_start and encoding == "utf-8" and _is_utf16(data):
                    raise UnicodeError
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                line = lines_read + data.count(b"\n", 0, getattr(error, "start", 0)) + 1
                raise MorphError(
                    f"{display_name(path)}, line {line}: this is not {encoding} text; "
                    "save it as UTF-8, or name its encoding with --encoding"
                ) from None
            if at_start and text:
                text, at_start = text.removeprefix("\ufeff"), False
            if text:
                lines_read += text.count("\n")
                yield text
            if not data:
                return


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
    from morphfst.text.interruption import unwinding_on_sigterm

    refuse_to_overwrite(path, inputs)
    with unwinding_on_sigterm(), _reporting(path), _replacing(path) as file:
        if os.fspath(path).endswith(".gz"):
            import gzip

            with gzip.GzipFile("", "wb", 6, file, mtime=0) as compressed:
                yield cast(IO[bytes], compressed)
        else:
            yield file


def write_bytes(path: FilePath | None, data: bytes, inputs: Iterable[FilePath] = ()) -> None:
    with open_output(path, inputs) as file:
        file.write(data)


def refuse_to_overwrite(path: FilePath, inputs: Iterable[FilePath]) -> None:
    sources = filter(os.path.exists, [*inputs, "/dev/stdin"])
    if os.path.isfile(path) and any(os.path.samefile(path, source) for source in sources):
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


def _open_bytes(path: FilePath) -> AbstractContextManager[io.BufferedIOBase]:
    if path == "-":
        return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))
    if os.fspath(path).endswith(".gz"):
        import gzip

        return gzip.open(path)
    return open(path, "rb")


@contextmanager
def _reporting(path: FilePath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, EOFError, zlib.error) as error:
        raise MorphError(f"{display_name(path)}: {getattr(error, 'strerror', None) or error}") from None
