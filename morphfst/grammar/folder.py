"""Where grammars are, and which files of a folder belong to one."""

import os
import zlib
from collections.abc import Iterable, Iterator

from morphfst.errors import GrammarError, MorphError
from morphfst.limits import MAX_TABLE_BYTES
from morphfst.text.files import FilePath, read_bytes

OPTIONS_FILE = "grammar.toml"
LABELS_FILE = "labels.tsv"  # of a dictionary; acquisition reads it, and the compiler does not
BUILD_FOLDER = ".build"
TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")
SPREADSHEET_SUFFIXES = (*TABLE_SUFFIXES, ".xls", ".ods", ".numbers")
COMMENT_HINT = "; a column of comments is called note"  # ends a warning that needs no repeating
TABLE_FOLDERS = ("paradigms", "from")
TEXT_SUFFIX = ".txt"  # of a table that Excel has saved as Unicode Text, but also of word lists and notes
# The columns by which the header of each kind of table is found.
HEADERS = {
    "paradigms": ("cell",),
    "from": ("kind", "from", "to"),
    "letters": ("class", "letters"),
    "case": ("small",),
    "rules": ("from", "to"),
    "spelling": ("written", "read as"),
    "words": ("form", "tag"),
    "top": ("form", "tag"),
    "lexicon": ("lemma", "paradigm"),
    "acquired": ("lemma", "paradigm"),
    "shapes": ("pattern", "tag"),
    "compounds": ("first", "last"),
    "contractions": ("form", "words"),
    "context": ("rule",),
    "derivations": ("paradigm", "suffix", "derived"),
    "tests": ("lemma", "cells", "forms"),
    "xpos": ("tag", "position", "letters"),
}
TABLE_NAMES = tuple(name for name in HEADERS if name not in TABLE_FOLDERS)

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# A wheel carries the grammars inside the package; in a checkout they stand beside it.
_HOME = _PACKAGE if os.path.isdir(f"{_PACKAGE}/grammars") else os.path.dirname(_PACKAGE)
BUNDLED = f"{_HOME}/grammars"


def bundled_codes() -> list[str]:
    """The languages whose grammars ship with the package."""
    return sorted(name for name in os.listdir(BUNDLED) if os.path.isfile(f"{BUNDLED}/{name}/{OPTIONS_FILE}"))


def locate(grammar: FilePath) -> str:
    """The folder or compiled file that a user means. A bundled code wins; `./cs` is the user's own."""
    name = os.fspath(grammar)
    if name.lower() in bundled_codes():
        return f"{BUNDLED}/{name.lower()}"
    if os.path.isdir(name) and not os.path.isfile(f"{name}/{OPTIONS_FILE}"):
        raise MorphError(f"{name} has no {OPTIONS_FILE}, so it is not a grammar; `morphfst new` starts one")
    if not os.path.exists(name):
        raise MorphError(
            f"no grammar '{name}': give a folder, a compiled file or one of {', '.join(bundled_codes())}"
        )
    return name


def table_paths(folder: str) -> dict[str, str]:
    """The tables by their names: `rules`, `paradigms/nouns`."""
    paths: dict[str, str] = {}
    texts: dict[str, str] = {}
    inner = [name for name in sorted(os.listdir(folder)) if name.lower() in TABLE_FOLDERS]
    for parent in ["", *inner]:
        for file in sorted(os.listdir(os.path.join(folder, parent))):
            name, suffix = os.path.splitext(file.lower())
            # Spreadsheets leave lock files that begin with ~$ or a dot.
            if file[0] in "~." or not (parent or name in TABLE_NAMES):
                continue
            key, path = f"{parent.lower()}/{name}".lstrip("/"), os.path.join(folder, parent, file)
            if suffix == TEXT_SUFFIX:
                texts[key] = path
            elif suffix in TABLE_SUFFIXES:
                if key in paths:
                    raise GrammarError(f"{paths[key]} and {path} are the same table; keep only one")
                paths[key] = path
    return paths | {key: path for key, path in texts.items() if key not in paths and _has_header(key, path)}


def _has_header(key: str, path: str) -> bool:
    from morphfst.grammar.tables import read_table

    try:
        read_table(path).header(*HEADERS[key.partition("/")[0]])
    except MorphError:
        return False
    return True


def ignored_files(folder: str, strays: bool = True) -> Iterator[str]:
    """Warnings about what looks like a table and is not read. `strays` are named like none of the tables."""
    read = set(table_paths(folder).values())
    for name in sorted(os.listdir(folder)):
        path, stem = os.path.join(folder, name), name.lower().partition(".")[0]
        if name[0] in "~." or path in read or name == LABELS_FILE:
            continue
        if not os.path.isdir(path):
            if name.lower().endswith(SPREADSHEET_SUFFIXES) or stem in TABLE_NAMES:
                hint = hint_at(stem, TABLE_NAMES, 0.6 if strays else 0.8)
                if hint or strays:
                    yield _ignored(path, hint or "; paradigms belong in paradigms/")
        elif name.lower() in TABLE_FOLDERS:
            inner = [os.path.join(path, file) for file in sorted(os.listdir(path)) if file[0] not in "~."]
            yield from (_ignored(file, "") for file in inner if file not in read)
        elif hint := hint_at(name.lower(), TABLE_FOLDERS):
            yield f"{path}: this folder is ignored{hint}"


def _ignored(path: str, hint: str) -> str:
    is_readable = path.lower().endswith(TABLE_SUFFIXES)
    return f"{path}: this file is ignored{hint if is_readable else '; save tables as .tsv, .csv or .xlsx'}"


def hint_at(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The end of a message, which suggests the nearest known name if there is one."""
    from difflib import get_close_matches

    near = get_close_matches(name, list(known), 1, likeness)
    return f"; did you mean '{near[0]}'?" if near else ""


def checksums(folder: str) -> dict[str, int]:
    """Of each source file. Dates would not do: installing and cloning change them."""
    paths = {OPTIONS_FILE: os.path.join(folder, OPTIONS_FILE), **table_paths(folder)}
    return {name: zlib.crc32(read_bytes(path, MAX_TABLE_BYTES)) for name, path in paths.items()}


def compiler_checksum() -> int:
    """Of the code that reads and compiles grammars, so that no cache outlives a change to it."""
    checksum = 0
    for package in ("text", "grammar", "compiler", "analysis"):
        for name in sorted(os.listdir(f"{_PACKAGE}/{package}")):
            if name.endswith(".py"):
                checksum = zlib.crc32(read_bytes(f"{_PACKAGE}/{package}/{name}"), checksum)
    return checksum
