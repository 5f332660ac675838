"""From AT&T text and a table of its symbols to a compiled grammar."""

import os
from collections.abc import Callable

from morphfst.compiler.linking import link
from morphfst.errors import MorphError
from morphfst.grammar.reader import Sources, read_grammar
from morphfst.grammar.tables import Mistakes, Table, format_table, read_table
from morphfst.importing.att import read_att
from morphfst.importing.lexicon import build_imported
from morphfst.importing.spelling import respelled
from morphfst.importing.symbols import SymbolMap, draft_table
from morphfst.text.case import LetterCase
from morphfst.text.files import FilePath, check_output
from morphfst.text.table_output import write_table

SHOWN_SYMBOLS = 30


def import_analyzer(
    path: FilePath,
    table_path: FilePath | None = None,
    encoding: str = "utf-8",
    report: Callable[[str], None] = lambda message: None,
) -> bytes:
    """A compiled grammar. If there is no file at `table_path`, a draft is written there and used."""
    is_drafted = table_path is None or not os.path.exists(table_path)
    table = None if table_path is None or is_drafted else read_table(table_path, encoding)
    if is_drafted:
        check_output(table_path)
    foreign = read_att(path, encoding)
    if table is None:
        table = Table(os.fspath(table_path or "symbols.tsv"), draft_table(foreign.tags))
        if table_path:
            write_table(table_path, format_table(table.cells))
            report(f"Drafted {table.name}. Check it, and compile again if you change it.")
    symbols = SymbolMap(table, foreign.tags)
    if symbols.unmapped:
        shown = ", ".join(f"{symbol} {count:,}" for symbol, count in symbols.unmapped[:SHOWN_SYMBOLS])
        more = ", ..." * (len(symbols.unmapped) > SHOWN_SYMBOLS)
        report(f"Symbols with no tag, which are ignored, and their numbers of arcs: {shown}{more}")
    name = os.path.basename(foreign.name)
    code = name.partition(".")[0]
    arcs, tables = respelled(foreign.arcs, foreign.tags, LetterCase(code))
    if not tables["letters"].cells[1][1]:
        raise MorphError(f"{foreign.name}: it reads no letters")
    options = {"name": code, "code": code, "credit": f"Imported from {name}.", "features": symbols.features}
    mistakes = Mistakes()
    grammar = read_grammar(Sources(options, tables | {"symbols": table}), mistakes)
    mistakes.raise_if_any()
    try:
        lexicon = build_imported(arcs, symbols)
    except MorphError as error:
        raise MorphError(f"{foreign.name}: {error}") from None
    return link(grammar, {"lexicon": lexicon}, {"imported": name})
