"""Transducers for other tools: `ženou` is read, and `žena+NOUN+Case=Ins+Gender=Fem+Number=Sing` written.

Each character is a symbol, and so is each whole tag; or each feature, if that is asked for or tags are too
many to list.
"""

import re
from collections.abc import Container
from itertools import product

import numpy as np
import pynini
from pynini import Fst

from morphfst.analysis.compiled import CompiledGrammar
from morphfst.compiler.machines import ACCEPT, Arcs, Builder, Numbers, list_arcs, minimized
from morphfst.compiler.standalone import Standalone
from morphfst.errors import MorphError
from morphfst.tags import Tag

NAMES = {
    "att": {"": "@0@", " ": "@_SPACE_@"},
    "foma": {"": "@0@"},  # HFST cannot read a plain space, and foma knows no name for one
    "openfst": {"": "<epsilon>", " ": "<space>"},
}
BLOCK = 10_000  # lines that are put together at a time
# foma takes these for a part of the character before them, and looks the two up as one symbol.
COMBINING = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")


def export(
    compiled: CompiledGrammar, part: str, file_format: str, *, weights: bool = True, features: bool = False
) -> bytes:
    """`part` is `lexicon` or `guesser`, and `file_format` is `att`, `foma` or `openfst`.

    Weights are costs, the negative logarithms of ours; foma has none. `features` get a symbol each.
    """
    if part not in compiled.transducers:
        raise MorphError(f"{compiled.name} has no {part}")
    standalone = Standalone(compiled, weights and file_format != "foma")
    machine = standalone.guesser() if part == "guesser" else standalone.lexicon()
    if not machine.num_states():
        raise MorphError(f"the {part} of {compiled.name} has no words to export")
    symbols = {0: ""} | standalone.symbols | {code: chr(code) for code in standalone.characters}
    tags = {
        label: tag_symbol(tag)
        for label, tag in zip(standalone.tag_labels, compiled.tags, strict=False)
        if tag == tag.printed
    }
    if features:
        machine = _with_features(machine, tags, symbols)
    else:
        symbols |= tags
    if file_format == "openfst":
        return _openfst(machine, symbols)
    ignored = {mark for mark, read_as in compiled.spelling.changes.items() if not read_as}
    characters = list(map(chr, standalone.characters))
    # A stress mark may follow any letter, which triples the arcs, so only foma's own format pays for that.
    marks = [c for c in characters if COMBINING.match(c) and (file_format == "foma" or c not in ignored)]
    if marks:
        machine = _with_clusters(machine, characters, marks, ignored, symbols)
    return _att(machine, {label: NAMES[file_format].get(text, text) for label, text in symbols.items()})


def tag_symbol(tag: Tag) -> str:
    """A whole tag as one symbol: `+NOUN+Case=Ins`."""
    return "".join(f"+{item}" for item in [tag.upos, *tag.feats.split("|")] if item != "_")


def _with_features(machine: Fst, tags: dict[int, str], symbols: dict[int, str]) -> Fst:
    """Writes each tag as a row of symbols, which are added to `symbols`."""
    builder = Builder()
    for label in filter(None, symbols):
        builder.arc(builder.start, label, label, builder.start)
    labels = {text: label for label, text in symbols.items()}
    first_free = max([*symbols, *tags]) + 1
    for label, tag in tags.items():
        state = builder.start
        row = [labels.setdefault(f"+{item}", first_free + len(labels)) for item in tag[1:].split("+")]
        for place, own in enumerate(row, 1):
            target = builder.start if place == len(row) else builder.state()
            builder.arc(state, label if place == 1 else 0, own, target)
            state = target
    symbols |= {label: text for text, label in labels.items()}
    return minimized(pynini.compose(machine, builder.fst.set_final(builder.start).arcsort()))


def _with_clusters(
    machine: Fst, characters: list[str], marks: list[str], ignored: Container[str], symbols: dict[int, str]
) -> Fst:
    """Also reads a letter with one or two marks as one symbol, which is added to `symbols`."""
    builder = Builder()
    builder.copy(builder.start, characters, builder.start)
    own = [mark for mark in marks if mark not in ignored]
    clusters = product(filter(str.isalpha, characters), [*marks, *map("".join, product(own, own))])
    for label, (letter, following) in enumerate(clusters, max(symbols) + 1):
        symbols[label] = letter + following
        builder.arc(builder.start, label, ord(letter), state := builder.state())
        builder.arc(builder.path(state, "", following[:-1]), 0, ord(following[-1]), builder.start)
    return minimized(pynini.compose(builder.fst.set_final(builder.start), machine.arcsort()))


def _att(machine: Fst, names: dict[int, str]) -> bytes:
    arcs = list_arcs(machine, in_order=False)
    order = np.argsort(arcs.sources, kind="stable")
    sources, inputs, outputs, targets, weights = Arcs._make(column[order] for column in arcs)
    distinct, costs = np.unique(weights, return_inverse=True)
    ends = [f"\t{cost:g}\n" if cost else "\n" for cost in np.round(-np.log(distinct), 3).tolist()]
    # A line is five of these pieces. That of a final state has empty ones in the middle.
    states, labels = range(int(sources.max()) + 1), np.zeros(max(names) + 1, np.int32)
    labels[list(names)] = np.arange(len(names)) + 2 * len(states)
    texts = [*map(str, states), *(f"\t{text}" for text in (*states, *names.values())), *ends, ""]
    pieces: Numbers = np.column_stack(
        [
            sources,
            targets + len(states),
            labels[inputs],
            labels[outputs],
            costs + 2 * len(states) + len(names),
        ]
    )
    pieces[targets == ACCEPT, 1:4] = -1
    lines = np.array(texts, object)
    blocks = (pieces[start : start + BLOCK].ravel() for start in range(0, len(pieces), BLOCK))
    return b"".join("".join(lines[block].tolist()).encode() for block in blocks)


def _openfst(machine: Fst, symbols: dict[int, str]) -> bytes:
    table = pynini.SymbolTable()
    for label, symbol in symbols.items():
        if (known := table.add_symbol(NAMES["openfst"].get(symbol, symbol), label)) != label:
            machine.relabel_pairs(opairs=[(label, known)])  # `+ADV` is a feature's symbol, and a whole tag's
    return bytes(
        machine.arcsort("ilabel").set_input_symbols(table).set_output_symbols(table).write_to_string()
    )
