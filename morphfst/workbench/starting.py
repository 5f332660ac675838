"""Writes the folder of a new grammar: the template, or a copy of a related language's tables."""

import json
import os
import re

from morphfst.errors import MorphError
from morphfst.grammar.alphabet import CHARACTER_CODE, read_case
from morphfst.grammar.folder import HEADERS, OPTIONS_FILE, table_paths
from morphfst.grammar.reader import read_sources
from morphfst.grammar.tables import NOTE_COLUMNS, Mistakes, Row, Table, column_key, read_table
from morphfst.text.case import LetterCase
from morphfst.text.files import read_bytes, read_text, write_bytes
from morphfst.workbench.respelling import Respeller
from morphfst.workbench.spreadsheets import spreadsheet

TEMPLATE = os.path.join(os.path.dirname(__file__), "template")
SAMPLE_FILE = "sample.txt"
NOT_COPIED = ("acquired", "top", "from/")  # these belong to one language's texts and neighbours
TABLES_OF_WORDS = ("lexicon", "words", "tests", "contractions")
EXAMPLES = ("example", "counterexample")

Cells = list[list[str]]


def start_grammar(
    folder: str,
    suffix: str = "tsv",
    model: str = TEMPLATE,
    empty: bool = False,
    words: bool = True,
    respeller: Respeller | None = None,
) -> list[str]:
    """Returns the paths. Writes nothing if the folder holds part of a grammar.

    `empty` keeps only the headers, and without `words` only the model's structure is copied.
    """
    code = os.path.basename(os.path.abspath(folder))
    options = _options(os.path.join(model, OPTIONS_FILE), code)
    case = _letter_case(model)
    respeller = respeller and Respeller(respeller.letters, case)
    files = {OPTIONS_FILE: (respeller.options(options) if respeller else options).encode(errors="replace")}
    tables = {
        name: read_table(path) for name, path in table_paths(model).items() if not name.startswith(NOT_COPIED)
    }
    tables = tables if words else {name: _without_words(name, table) for name, table in tables.items()}
    tables = _respelled(tables, respeller) if respeller else tables
    if pairs := [list(pair) for pair in case.pairs if not (respeller and respeller.changes(pair.small))]:
        tables["case"] = Table("case", [["small", "capital", "all capitals"], *pairs])
    else:
        tables.pop("case", None)
    if words and "context" in tables and "acquired" in table_paths(model):
        tables["context"] = _with_examples_as_notes(tables["context"])
    for name, table in tables.items():
        files[f"{name}.{suffix}"] = spreadsheet(_rows(name, table.cells, empty), f".{suffix}")
    if model == TEMPLATE and words and not (empty or respeller):
        files[SAMPLE_FILE] = read_bytes(os.path.join(model, SAMPLE_FILE))
    paths = [os.path.join(folder, name) for name in files]
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise MorphError(f"{folder} is a file; name a new folder")
    present = table_paths(folder).values() if os.path.isdir(folder) else ()
    if taken := next(filter(os.path.lexists, [*paths, *present]), None):
        raise MorphError(f"{taken} already exists, and nothing is overwritten; name a new folder")
    for path, data in zip(paths, files.values(), strict=True):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_bytes(path, data)
    return paths


def _rows(name: str, rows: Cells, empty: bool) -> Cells:
    while rows and not any(rows[-1]):
        rows.pop()
    if empty:
        return [["cell", "weight", "note"]] if name.startswith("paradigms/") else rows[:1]
    return rows


def _options(path: str, code: str) -> str:
    quoted = json.dumps(code, ensure_ascii=False)
    text = "".join(read_text(path))
    return re.sub(r'(?m)^(name|code) *= *"[^"]*"', lambda match: f"{match[1]} = {quoted}", text)


def _letter_case(model: str) -> LetterCase:
    """Part of it may come with the model's code, which the copy does not have."""
    sources = read_sources(model, skip=table_paths(model).keys() - {"letters", "case"})
    return read_case(sources.table("case"), sources.options["code"], Mistakes())


def _with_rows(name: str, table: Table, rows: Cells) -> Table:
    """Whatever stands above the header stays."""
    top = 0 if table.is_empty else table.header(*HEADERS[name]).number
    return Table(table.name, [*table.cells[:top], *rows])


def _without_words(name: str, table: Table) -> Table:
    if name == "context":
        return _with_rows(name, table, _wordless_rules(table))
    return _with_rows(name, table, []) if name in TABLES_OF_WORDS else table


def _wordless_rules(table: Table) -> Cells:
    """The context rules that name no word, even through a class. Their examples are words too."""
    kept, dropped = [], set[str]()
    for row in table.rows("rule"):
        text = " ".join(row.get(key) for key in row.columns if key not in ("rule", *EXAMPLES, *NOTE_COLUMNS))
        if re.search('["“„<]', text) or dropped.intersection(re.findall(r"(?<![\w=/])\w+(?![\w=])", text)):
            dropped |= {row.get("rule")} if row.get("stands for") else set()
        else:
            blanked = {row.columns.get(key) for key in EXAMPLES}
            kept.append(["" if place in blanked else cell for place, cell in enumerate(row.cells)])
    return kept


def _with_examples_as_notes(table: Table) -> Table:
    """The examples of context rules lean on the model's acquired lexicon, and would fail without it."""
    if table.is_empty:
        return table
    header = table.header("rule")
    names = ["comment" if column_key(name) in EXAMPLES else name for name in header.cells]
    return Table(table.name, [*table.cells[: header.number - 1], names, *table.cells[header.number :]])


def _respelled(tables: dict[str, Table], respeller: Respeller) -> dict[str, Table]:
    """A tolerated spelling goes if it is now a letter, as the Latin `o` that stood for a Cyrillic one."""
    tables = {name: Table(table.name, respeller.table(name, table)) for name, table in tables.items()}
    if "spelling" in tables and "letters" in tables:
        classes = tables["letters"].rows("class", "letters")
        letters = set(
            "".join(
                item
                for row in classes
                for item in row.get("letters").split()
                if item[0] != "{" and not item[0].isupper()
            )
        )

        def is_needed(row: Row) -> bool:
            written = CHARACTER_CODE.sub(lambda code: chr(int(code[1], 16)), row.get("written"))
            return written.lower() not in {*letters, row.get("read as").lower()}

        rows = tables["spelling"].rows("written", "read as")
        tables["spelling"] = _with_rows(
            "spelling", tables["spelling"], [r.cells for r in rows if is_needed(r)]
        )
    return tables
