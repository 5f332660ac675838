"""Opens the grammar that a user names, compiling its folder first if the tables have changed."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.errors import MorphError
from morphfst.grammar.folder import (
    BUILD_FOLDER,
    OPTIONS_FILE,
    checksums,
    compiler_checksum,
    locate,
    table_paths,
)
from morphfst.text.files import FilePath, read_bytes, write_bytes

if TYPE_CHECKING:
    from morphfst.grammar.reader import Sources

COMPILED_FILE = "grammar.mfst"


def open_grammar(grammar: FilePath) -> CompiledGrammar:
    path = locate(grammar)
    if not os.path.isdir(path):
        return CompiledGrammar.open(read_bytes(path), path)
    return _current_build(path) or compile_folder(path)


def compile_folder(
    folder: str, encoding: str = "utf-8", report: Callable[[str], None] | None = None
) -> CompiledGrammar:
    """Builds whatever is stale, and keeps the result in the folder if that can be written."""
    current = _current_build(folder)
    if current and current.provenance.get("compiler") == [compiler_checksum(), encoding]:
        return current
    require_compiler()
    from morphfst.compiler.build import Build

    data = Build(folder, encoding, report).compile()
    path = compiled_path(folder)
    with suppress(MorphError, OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_bytes(path, data)
    return CompiledGrammar.open(data, path)


def open_sources(grammar: FilePath, encoding: str = "utf-8") -> "Sources":
    """The tables of a folder or of a compiled file, without the acquired lexicon."""
    from morphfst.grammar.reader import read_sources

    path = locate(grammar)
    if os.path.isdir(path):
        return read_sources(path, encoding, skip=["acquired"])
    return sources_of(open_grammar(path))


def sources_of(compiled: CompiledGrammar) -> "Sources":
    from morphfst.grammar.reader import Sources

    return Sources(
        compiled.options, {name: table for name in compiled.table_names if (table := compiled.table(name))}
    )


def grammar_files(grammar: FilePath) -> list[str]:
    """The files that no command's output may replace."""
    path = locate(grammar)
    return [os.path.join(path, OPTIONS_FILE), *table_paths(path).values()] if os.path.isdir(path) else [path]


def compiled_path(folder: str) -> str:
    return os.path.join(folder, BUILD_FOLDER, COMPILED_FILE)


def require_compiler() -> None:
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
