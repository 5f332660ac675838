"""Writes the folder of a new grammar: the template, or a copy of a related language's tables."""

import json
import os
import re

from morphfst.errors import MorphError
from morphfst.grammar.folder import OPTIONS_FILE, table_paths
from morphfst.grammar.tables import read_table
from morphfst.text.files import read_bytes, read_text, write_bytes
from morphfst.workbench.spreadsheets import spreadsheet

TEMPLATE = os.path.join(os.path.dirname(__file__), "template")
SAMPLE_FILE = "sample.txt"
NOT_COPIED = ("acquired", "top", "from/")  # these belong to one language's texts and neighbours


def start_grammar(folder: str, suffix: str = "tsv", model: str = TEMPLATE, empty: bool = False) -> list[str]:
    """Returns the paths. Writes nothing if the folder holds part of a grammar. `empty` keeps only headers."""
    code = os.path.basename(os.path.abspath(folder))
    files = {OPTIONS_FILE: _options(os.path.join(model, OPTIONS_FILE), code)}
    for name, path in table_paths(model).items():
        if not name.startswith(NOT_COPIED):
            rows = _rows(name, path, empty)
            files[f"{name}.{suffix}"] = spreadsheet(rows, f".{suffix}")
    if model == TEMPLATE and not empty:
        files[SAMPLE_FILE] = read_bytes(os.path.join(model, SAMPLE_FILE))
    paths = [os.path.join(folder, name) for name in files]
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise MorphError(f"{folder} is a file; name a new folder")
    tables = table_paths(folder).values() if os.path.isdir(folder) else ()
    if taken := next(filter(os.path.lexists, [*paths, *tables]), None):
        raise MorphError(f"{taken} already exists, and nothing is overwritten; name a new folder")
    for path, data in zip(paths, files.values(), strict=True):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_bytes(path, data)
    return paths


def _rows(name: str, path: str, empty: bool) -> list[list[str]]:
    rows = read_table(path).cells
    while rows and not any(rows[-1]):
        rows.pop()
    if empty:
        return [["cell", "weight", "note"]] if name.startswith("paradigms/") else rows[:1]
    return rows


def _options(path: str, code: str) -> bytes:
    quoted = json.dumps(code, ensure_ascii=False)
    text = "".join(read_text(path))
    text = re.sub(r'(?m)^(name|code) *= *"[^"]*"', lambda match: f"{match[1]} = {quoted}", text)
    return text.encode(errors="replace")
