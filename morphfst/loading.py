"""Opens the grammar that a user names, compiling its folder first if the tables have changed."""

import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from morphfst import storage
from morphfst.analysis.compiled import CompiledGrammar
from morphfst.errors import MorphError
from morphfst.grammar.folder import (
    BUILD_FOLDER,
    COMMENT_HINT,
    OPTIONS_FILE,
    bundled_codes,
    checksums,
    compiler_checksum,
    ignored_files,
    locate,
    table_paths,
)
from morphfst.text.files import FilePath, read_bytes, write_bytes

if TYPE_CHECKING:
    from morphfst.grammar.reader import Sources

COMPILED_FILE = "grammar.mfst"
IGNORED_FILE = "ignored.txt"  # beside it: the warnings about columns and sheets that were not read


def open_grammar(grammar: FilePath) -> CompiledGrammar:
    """From a bundled code, a folder, a compiled file or a model. It warns of what a folder leaves unread."""
    path = locate(grammar)
    if not os.path.isdir(path):
        return _open_file(path)
    for warning in ignored_files(path, strays=False):
        warnings.warn(warning, stacklevel=2)
    compiled = _current_build(path) or _build(path, "utf-8", None)[0]
    for warning in _ignored_parts(path):
        if not warning.endswith(COMMENT_HINT):
            warnings.warn(warning, stacklevel=2)
    return compiled


def _open_file(path: str) -> CompiledGrammar:
    """A compiled grammar, or a tagger's model, which carries one or names a bundled one."""
    data = read_bytes(path)
    if not data.startswith(b"morphfst model".ljust(16)) or len(data) < storage.HEADER.size:
        return CompiledGrammar.open(data, path)
    # Every format of model keeps its grammar in this place.
    grammar = storage.unpack(
        "model", storage.format_of(data), data, path, lambda contents: contents["grammar"]
    )
    if isinstance(grammar, memoryview):
        return CompiledGrammar.open(grammar, f"the grammar in {path}")
    if grammar not in bundled_codes():
        raise MorphError(f"{path} is a model that has no grammar")
    return open_grammar(grammar)


def _ignored_parts(folder: str) -> list[str]:
    path = os.path.join(folder, BUILD_FOLDER, IGNORED_FILE)
    return read_bytes(path).decode(errors="replace").splitlines() if os.path.isfile(path) else []


def compile_folder(
    folder: str, encoding: str = "utf-8", report: Callable[[str], None] | None = None
) -> CompiledGrammar:
    """Builds whatever is stale, and keeps the result in the folder if that can be written.

    `report` is told what is worth knowing but is no mistake.
    """

    def warn(found: Iterable[str]) -> None:
        if report:
            for warning in found:
                report(f"Warning: {warning}")

    warn(ignored_files(folder))
    current = _current_build(folder)
    if current and current.provenance.get("compiler") == [compiler_checksum(), encoding]:
        warn(_ignored_parts(folder))
        return current
    compiled, ignored = _build(folder, encoding, report)
    warn(ignored)
    return compiled


def _build(
    folder: str, encoding: str, report: Callable[[str], None] | None
) -> tuple[CompiledGrammar, list[str]]:
    """The grammar, and the warnings about what was not read."""
    require_compiler()
    from morphfst.compiler.build import Build
    from morphfst.grammar.ignored import ignored_columns, ignored_sheets

    build = Build(folder, encoding, report)
    data = build.compile()
    ignored = [*ignored_sheets(build.grammar.sources.tables.values()), *ignored_columns(build.grammar)]
    path = compiled_path(folder)
    with suppress(MorphError, OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_bytes(
            os.path.join(folder, BUILD_FOLDER, IGNORED_FILE), "\n".join(ignored).encode(errors="replace")
        )
        write_bytes(path, data)
    return CompiledGrammar.open(data, path), ignored


def open_sources(grammar: FilePath, encoding: str = "utf-8") -> "Sources":
    """The tables of a folder or of a compiled file, without the acquired lexicon."""
    from morphfst.grammar.reader import read_sources

    path = locate(grammar)
    if os.path.isdir(path):
        return read_sources(path, encoding, skip=["acquired"])
    return sources_of(open_grammar(path))


def sources_of(compiled: CompiledGrammar) -> "Sources":
    """The tables that a compiled grammar carries."""
    from morphfst.grammar.reader import Sources

    return Sources(
        compiled.options, {name: table for name in compiled.table_names if (table := compiled.table(name))}
    )


def grammar_files(grammar: FilePath) -> list[str]:
    """The files that no command's output may replace."""
    path = locate(grammar)
    return [os.path.join(path, OPTIONS_FILE), *table_paths(path).values()] if os.path.isdir(path) else [path]


def compiled_path(folder: str) -> str:
    """Where a folder keeps its compiled grammar."""
    return os.path.join(folder, BUILD_FOLDER, COMPILED_FILE)


def require_compiler() -> None:
    """Raises with advice if pynini is not installed."""
    if find_spec("pynini") is None:
        raise MorphError(
            "compiling a grammar needs pynini: `pip install pynini` on Linux x86_64, "
            "or `conda install -c conda-forge pynini`"
        )


def _current_build(folder: str) -> CompiledGrammar | None:
    sources = checksums(folder)
    with suppress(MorphError):
        compiled = CompiledGrammar.open(read_bytes(compiled_path(folder)), compiled_path(folder))
        if compiled.provenance.get("sources") == sources:
            return compiled
    return None
