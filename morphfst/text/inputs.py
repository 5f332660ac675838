"""The files that a command is given. A folder stands for its files, and a bad file need not stop the rest."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from morphfst.errors import MorphError
from morphfst.text.files import FilePath, read_text, suffix_of

# What Windows and macOS put into folders, beside hidden files and the lock files of office programs.
CLUTTER = ("thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r")
TREEBANK_SUFFIXES = (".conllu", ".conllup")

Item = TypeVar("Item")


def expand(paths: Iterable[FilePath], preferred: Sequence[str] = ()) -> list[str]:
    """The paths, each of which must exist, with a folder's files in its place.

    If a folder has files with a `preferred` suffix, it stands only for those.
    """
    return [file for path in paths for file in files_of(path, preferred)]


def files_of(path: FilePath, preferred: Sequence[str] = (), skipped: FilePath | None = None) -> list[str]:
    """A file itself, or those of a folder and of its subfolders but `skipped`, in order of name."""
    path = os.fspath(path)
    if not os.path.isdir(path):
        if path != "-" and not os.path.exists(path):
            raise MorphError(f"{path}: No such file or directory")
        return [path]
    found: list[str] = []
    skipped = skipped and os.path.realpath(skipped)
    for folder, folders, files in os.walk(path, onerror=_refuse):
        inner = filter(_is_content, folders)
        folders[:] = [name for name in inner if os.path.realpath(os.path.join(folder, name)) != skipped]
        found += [os.path.join(folder, name) for name in files if _is_content(name)]
    if not found:
        raise MorphError(f"there are no files in {path}")
    found.sort(key=lambda file: file.replace(os.sep, "/"))
    return [file for file in found if suffix_of(file) in preferred] or found


def _is_content(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in CLUTTER


def _refuse(error: OSError) -> None:
    raise MorphError(f"{error.filename}: {error.strerror}")


class Unreadable(MorphError):
    """The fault is in one input, not in the grammar, the model or the output."""


def reading(items: Iterable[Item]) -> Iterator[Item]:
    """What is read from one input, with its errors marked for `Failures`."""
    try:
        yield from items
    except MorphError as error:
        raise Unreadable(str(error)) from None


class Failures:
    """The inputs that could not be read, which are reported when the others are done."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.messages: list[str] = []

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Goes on after an `Unreadable` in the block. If every input has failed, there is nothing to keep."""
        try:
            yield
        except Unreadable as error:
            self.messages.append(str(error))
            if len(self.messages) == self.count:
                self.raise_if_any()

    def readable(self, paths: Sequence[str], encoding: str) -> Iterator[str]:
        """Those that are text to their end, so that an output of several holds no half of one."""
        for path in paths:
            failed = len(self.messages)
            if len(paths) > 1 and os.path.isfile(path):
                with self.noting():
                    sum(map(len, reading(read_text(path, encoding))))
            if failed == len(self.messages):
                yield path

    def raise_if_any(self) -> None:
        if self.messages:
            heading = [f"{len(self.messages)} of {self.count} files could not be read:"] * (self.count > 1)
            raise MorphError("\n".join([*heading, *self.messages]))
