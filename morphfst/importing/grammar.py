"""From AT&T text and a table of its symbols to a compiled grammar."""

import os
from collections import Counter
from collections.abc import Callable

from morphfst.compiler.linking import link
from morphfst.errors import MorphError
from morphfst.grammar.alphabet import read_case
from morphfst.grammar.folder import OPTIONS_FILE, table_paths
from morphfst.grammar.reader import Sources, _read_options, read_grammar
from morphfst.grammar.tables import Mistakes, Table, format_table, read_table
from morphfst.importing.att import read_att
from morphfst.importing.lexicon import build_imported
from morphfst.importing.spelling import respelled
from morphfst.importing.symbols import SymbolMap, draft_table
from morphfst.text.files import FilePath, check_output
from morphfst.text.table_output import write_table

SHOWN_SYMBOLS = 30
FURTHER_TABLES = ("case", "shapes", "contractions", "context", "xpos", "from/")  # they need no paradigms


def import_analyzer(
    path: FilePath,
    table_path: FilePath | None = None,
    folder: str | None = None,
    encoding: str = "utf-8",
    report: Callable[[str], None] = lambda message: None,
) -> bytes:
    """A compiled grammar. If there is no file at `table_path`, a draft is written there and used.

    `folder` may hold a grammar.toml and the FURTHER_TABLES.
    """
    mistakes = Mistakes()
    further = _further_sources(folder, encoding, mistakes, report) if folder else Sources({}, {})
    table = read_table(table_path, encoding) if table_path and os.path.exists(table_path) else None
    if table is None:
        check_output(table_path)
    elif next(table.rows("symbols", "tag"), None) is None:
        raise MorphError(f"{table.name} has no rows; delete it, and a draft will be written")
    foreign = read_att(path, encoding)
    table = table or _drafted(table_path, foreign.tags, report)
    symbols = SymbolMap(table, foreign.tags)
    if symbols.unmapped:
        shown = ", ".join(f"{symbol} {count:,}" for symbol, count in symbols.unmapped[:SHOWN_SYMBOLS])
        more = ", ..." * (len(symbols.unmapped) > SHOWN_SYMBOLS)
        report(f"Symbols with no tag, which are ignored, and their numbers of arcs: {shown}{more}")

    name = os.path.basename(foreign.name)
    code = name.partition(".")[0]
    options = {"name": code, "code": code, "credit": f"Imported from {name}."} | further.options
    declared = further.options.get("features", {})
    features = {
        feature: sorted({*declared.get(feature, ()), *symbols.features.get(feature, ())})
        for feature in sorted({*declared, *symbols.features})
    }
    case = read_case(further.table("case"), options["code"], mistakes)
    arcs, tables = respelled(foreign.arcs, foreign.tags, case)
    if not tables["letters"].cells[1][1]:
        raise MorphError(f"{foreign.name}: it reads no letters")
    sources = Sources(options | {"features": features}, {**further.tables, **tables, "symbols": table})
    grammar = read_grammar(sources, mistakes)
    mistakes.raise_if_any()
    try:
        lexicon = build_imported(arcs, symbols, grammar.shapes)
    except MorphError as error:
        raise MorphError(f"{foreign.name}: {error}") from None
    return link(grammar, {"lexicon": lexicon}, {"imported": name})


def _drafted(path: FilePath | None, symbols: Counter[str], report: Callable[[str], None]) -> Table:
    table = Table(os.fspath(path or "symbols.tsv"), draft_table(symbols))
    if path:
        write_table(path, format_table(table.cells))
        report(f"Drafted {table.name}. Check it, and compile again if you change it.")
    return table


def _further_sources(
    folder: str, encoding: str, mistakes: Mistakes, report: Callable[[str], None]
) -> Sources:
    paths, options_path = table_paths(folder), os.path.join(folder, OPTIONS_FILE)
    if unused := sorted({name.partition("/")[0] for name in paths if not name.startswith(FURTHER_TABLES)}):
        report(f"{folder}: an imported analyzer has no use for {', '.join(unused)}.")
    options = {}
    with mistakes.at(options_path):
        options = _read_options(options_path, encoding, mistakes) if os.path.exists(options_path) else {}
    mistakes.raise_if_any()
    used = {
        name: read_table(path, encoding) for name, path in paths.items() if name.startswith(FURTHER_TABLES)
    }
    return Sources(options, used)
