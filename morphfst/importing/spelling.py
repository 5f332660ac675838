"""Finds an analyzer's alphabet, and takes out of its arcs what lookup does for any grammar.

Analyzers spell out capitals, optional stress marks and variants such as `ё` for `е` as further arcs. Left in,
they would give each lemma thousands of forms.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container

from morphfst.grammar.tables import Table
from morphfst.importing.att import FLAG, Arc
from morphfst.text import letters
from morphfst.text.case import LetterCase

VARIANT_SHARE = 0.9  # of two letters' arcs that must run side by side, if one is a way to write the other
LEAST_ARCS = 20  # fewer may run side by side by chance
MOST_MARKS = 2  # on one letter, as in Vietnamese


def respelled(arcs: list[Arc], tags: Container[str], case: LetterCase) -> tuple[set[Arc], dict[str, Table]]:
    """Arcs that read small, composed letters, and the tables `letters` and `spelling` that go with them."""
    smalls = {
        symbol: symbol if FLAG.fullmatch(symbol) else case.lower(symbol) for symbol in {a[2] for a in arcs}
    }
    ignored = {
        reads
        for source, target, reads, writes, _ in arcs
        if source == target and not writes and len(reads) == 1 and unicodedata.category(reads) in ("Mn", "Cf")
    }
    smalls |= dict.fromkeys(ignored, "")
    kept = {(source, target, smalls[reads], writes, cost) for source, target, reads, writes, cost in arcs}
    for _ in range(MOST_MARKS):
        kept |= _composed(kept, tags)
    variants = _variants(kept)
    kept -= {arc for arc in kept if arc[2] in variants and (*arc[:2], variants[arc[2]], *arc[3:]) in kept}
    read = {c for symbol in {arc[2] for arc in kept} if not FLAG.fullmatch(symbol) for c in symbol}
    alphabet = sorted(c for c in read - variants.keys() if letters.is_word(f"a{c}") and c == case.lower(c))
    changes = [*([f"U+{ord(mark):04X}", "0"] for mark in sorted(ignored)), *map(list, variants.items())]
    return kept, {
        "letters": Table("letters.tsv", [["class", "letters"], ["Letter", " ".join(alphabet)]]),
        "spelling": Table("spelling.tsv", [["written", "read as"], *changes]),
    }


def _composed(arcs: set[Arc], tags: Container[str]) -> set[Arc]:
    """One arc for a letter and the combining mark after it, since words are looked up in NFC."""
    marks = {symbol for symbol in {arc[2] for arc in arcs} if symbol and unicodedata.combining(symbol[0])}
    following = defaultdict(list)
    for arc in arcs if marks else ():
        if arc[2] in marks:
            following[arc[0]].append(arc)
    composed = set()
    for source, between, letter, first, cost in arcs if marks else ():
        for _, target, mark, second, more in following.get(between, ()):
            reads = unicodedata.normalize("NFC", letter + mark)
            if letter and len(reads) == 1 and not (first and second and (first in tags or second in tags)):
                composed.add(
                    (source, target, reads, unicodedata.normalize("NFC", first + second), cost + more)
                )
    return composed


def _variants(arcs: set[Arc]) -> dict[str, str]:
    """Each letter that is read wherever another is, with that other, which the lemmas have."""
    read = Counter(arc[2] for arc in arcs)
    written = Counter(arc[3] for arc in arcs)
    pairs = Counter(
        (reads, writes)
        for source, target, reads, writes, cost in arcs
        if reads != writes and (source, target, writes, writes, cost) in arcs
    )
    copied = Counter(arc[2] for arc in arcs if arc[2] == arc[3])
    return {
        variant: letter
        for (variant, letter), count in sorted(pairs.items())
        if len(variant) == len(letter) == 1
        and (variant + letter).isalpha()
        and count >= max(LEAST_ARCS, VARIANT_SHARE * copied[letter])
        and written[variant] < (1 - VARIANT_SHARE) * read[variant]
    }
