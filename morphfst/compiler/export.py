"""Transducers for other tools: `ženou` is read, and `žena+NOUN+Case=Ins+Gender=Fem+Number=Sing` written.

Each character is a symbol, and so is each whole tag; or each feature, where tags are too many to list.
"""

import pynini
from pynini import Fst

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.compiler.machines import ACCEPT, list_arcs
from morphfst.compiler.standalone import Standalone
from morphfst.errors import MorphError
from morphfst.tags import Tag

ATT_NAMES = {"": "@0@", " ": "@_SPACE_@"}
OPENFST_NAMES = {"": "<epsilon>", " ": "<space>"}


def export(compiled: CompiledGrammar, part: str, file_format: str) -> bytes:
    """`part` is `lexicon` or `guesser`, and `file_format` is `att` or `openfst`."""
    if part not in compiled.transducers:
        raise MorphError(f"{compiled.name} has no {part}")
    standalone = Standalone(compiled)
    machine = standalone.guesser() if part == "guesser" else standalone.lexicon()
    if not machine.num_states():
        raise MorphError(f"the {part} of {compiled.name} has no words to export")
    symbols = {0: ""} | standalone.symbols | {code: chr(code) for code in standalone.characters}
    symbols |= {
        label: tag_symbol(tag)
        for label, tag in zip(standalone.tag_labels, compiled.tags, strict=False)
        if tag == tag.printed
    }
    return _att(machine, symbols) if file_format == "att" else _openfst(machine, symbols)


def tag_symbol(tag: Tag) -> str:
    return "".join(f"+{item}" for item in [tag.upos, *tag.feats.split("|")] if item != "_")


def _att(machine: Fst, symbols: dict[int, str]) -> bytes:
    names = {label: ATT_NAMES.get(symbol, symbol) for label, symbol in symbols.items()}
    rows = sorted(zip(*(column.tolist() for column in list_arcs(machine)[:4]), strict=True))
    return "".join(
        f"{source}\n" if target == ACCEPT else f"{source}\t{target}\t{names[reads]}\t{names[writes]}\n"
        for source, reads, writes, target in rows
    ).encode()


def _openfst(machine: Fst, symbols: dict[int, str]) -> bytes:
    table = pynini.SymbolTable()
    for label, symbol in symbols.items():
        if (known := table.add_symbol(OPENFST_NAMES.get(symbol, symbol), label)) != label:
            machine.relabel_pairs(opairs=[(label, known)])  # `+ADV` is a feature's symbol, and a whole tag's
    return bytes(
        machine.arcsort("ilabel").set_input_symbols(table).set_output_symbols(table).write_to_string()
    )
