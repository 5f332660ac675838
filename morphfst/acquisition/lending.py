"""A model carries the lexicon that training acquired, and lends it to the edited folder of its grammar."""

import os
import zlib
from contextlib import suppress
from importlib.util import find_spec

from morphfst.analyzer import Analyzer
from morphfst.errors import MorphError
from morphfst.grammar.folder import BUILD_FOLDER, locate
from morphfst.text.files import FilePath, read_bytes, write_bytes

LENT_FILE = "lent.mfst"


def with_lexicon_of(lender: Analyzer, analyzer: Analyzer, grammar: FilePath) -> Analyzer:
    """`analyzer` is that of `grammar`, and stays as it is if that has an acquired lexicon of its own."""
    folder, compiled = locate(grammar), analyzer.compiled
    if (
        compiled.contents["acquired"]
        or "acquired" not in lender.compiled.table_names
        or not os.path.isdir(folder)
    ):
        return analyzer
    path = os.path.join(folder, BUILD_FOLDER, LENT_FILE)
    provenance = compiled.provenance | {"lender": zlib.crc32(lender.data)}
    with suppress(MorphError):
        kept = Analyzer.from_bytes(read_bytes(path), path)
        if kept.compiled.provenance == provenance:
            return kept
    if find_spec("pynini") is None:
        return analyzer
    from morphfst.acquisition.compiling import LexiconCompiler
    from morphfst.grammar.acquired import read_acquired
    from morphfst.grammar.reader import read_grammar
    from morphfst.grammar.tables import Mistakes
    from morphfst.loading import sources_of

    compiler = LexiconCompiler(read_grammar(sources_of(compiled), Mistakes()), Mistakes())
    entries, _ = read_acquired(sources_of(lender.compiled).table("acquired"), compiler.grammar, Mistakes())
    data = compiler.with_acquired(entries, provenance)
    with suppress(MorphError):  # a folder that cannot be written only loses its cache
        write_bytes(path, data)
    return Analyzer.from_bytes(data, path)
