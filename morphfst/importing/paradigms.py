"""Reads paradigms off an imported analyzer's words, and writes them as a linguist's tables.

`kot, kota, kotem` and `chłop, chłopa, chłopem` leave the same endings when their stems are taken away, so
they are one paradigm. With such tables the usual guesser is compiled, and the usual acquisition runs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import NamedTuple

from morphfst.acquisition.hypotheses import Weights
from morphfst.grammar.tables import Table
from morphfst.importing.weighing import Lexeme
from morphfst.tags import Tag, split_features
from morphfst.text.spelling import Spelling

GUESSED = ("ADJ", "ADV", "NOUN", "PROPN", "VERB")
HEAD = 2  # letters: the least stem, by which it is also found behind a prefix
LEAST_LEMMAS = 4  # fewer that inflect alike are exceptions, unless no others have their part of speech
LENT = 3  # one noun in so many also counts as a name
MOST_CELLS = 20_000  # in all paradigms together, which bounds the time to compile them
MOST_PARADIGM_CELLS = 300  # the likeliest, where a word has thousands of forms

Cell = tuple[int, str, str]  # a tag's number, a prefix and a suffix


class Pattern(NamedTuple):
    upos: str
    has_capital: bool
    lemma_suffix: str
    cells: frozenset[Cell]


class Induced(NamedTuple):
    name: str
    table: Table
    lemmas: list[str]


def induce_paradigms(
    lexemes: Iterable[Lexeme], tags: Sequence[Tag], shares: Weights, spelling: Spelling
) -> list[Induced]:
    """A table for each of the commonest patterns of inflection."""
    stems: dict[Pattern, list[str]] = defaultdict(list)
    letters, weights = frozenset(spelling.letters), shares.tolist()
    for lexeme in lexemes:
        lemma = spelling.small(lexeme.lemma)
        if lexeme.upos in GUESSED and len(lemma) > HEAD and letters.issuperset(lemma):
            stem, cells = _cut(lemma, lexeme, letters)
            if len(cells) > MOST_PARADIGM_CELLS:
                cells = set(sorted(cells, key=lambda cell: (-weights[cell[0]], cell))[:MOST_PARADIGM_CELLS])
            has_capital = lexeme.upos == "PROPN" or lexeme.lemma[0].isupper()
            if cells and not lexeme.lemma.isupper():
                stems[Pattern(lexeme.upos, has_capital, lemma[len(stem) :], frozenset(cells))].append(stem)
    _lend_to_names(stems)
    tables, parts_of_speech, size = dict[str, Induced](), set[str](), 0
    for pattern, own in sorted(stems.items(), key=lambda item: (-len(item[1]), min(item[1]))):
        is_first = pattern.upos not in parts_of_speech
        if is_first or (len(own) >= LEAST_LEMMAS and size + len(pattern.cells) <= MOST_CELLS):
            name = f"{min(own)}{pattern.lemma_suffix}-{pattern.upos.lower()}" + "-name" * pattern.has_capital
            name += f"-{len(tables)}" * (name in tables)
            rows = [["cell", "weight", name], *_settings(pattern, own, is_first)]
            table = Table(f"{name}.tsv", rows + _cell_rows(pattern, tags, weights))
            tables[name] = Induced(name, table, [stem + pattern.lemma_suffix for stem in own])
            parts_of_speech.add(pattern.upos)
            size += len(pattern.cells)
    return list(tables.values())


def _lend_to_names(stems: dict[Pattern, list[str]]) -> None:
    """Analyzers list few names, and those of few kinds, but names mostly inflect as nouns do.

    Unless most nouns have a capital, as in German, an unknown one that has it is taken for a name.
    """
    sizes: Counter[tuple[str, bool]] = Counter()
    for pattern, own in stems.items():
        sizes[pattern.upos, pattern.has_capital] += len(own)
    has_capital = sizes["NOUN", True] > sizes["NOUN", False]
    for pattern in [pattern for pattern in stems if pattern.upos == "NOUN" and sizes["PROPN", True]]:
        own = stems[pattern] if pattern.has_capital == has_capital else stems.pop(pattern)
        if lent := own[LENT - 1 :: LENT]:
            stems[pattern._replace(upos="PROPN", has_capital=True)] += lent


def _cut(lemma: str, lexeme: Lexeme, letters: frozenset[str]) -> tuple[str, set[Cell]]:
    """The stem, and the affixes around it. Suppletive forms are left out."""
    starts = {form: form.find(lemma[:HEAD]) for form in set(lexeme.forms) if letters.issuperset(form)}
    starts = {form: max(form.find(lemma[:-HEAD]), start) for form, start in starts.items() if start >= 0}
    stem = commonprefix([lemma, *(form[start:] for form, start in starts.items())])
    affixes = {form: (form[:start], form[start + len(stem) :]) for form, start in starts.items()}
    pairs = zip(lexeme.forms, lexeme.tags, strict=True)
    return stem, {(tag, *affixes[form]) for form, tag in pairs if form in affixes and len(stem) >= HEAD}


def _settings(pattern: Pattern, stems: list[str], takes_any_stem: bool) -> list[list[str]]:
    """A new stem must end as a known one does, but the commonest paradigm of its kind takes any."""
    lasts = Counter(stem[-1] for stem in stems)
    tails = [f"{letter} {1 + count}" for letter, count in sorted(lasts.items())]
    settings = {
        "tag": pattern.upos,
        "lemma": pattern.lemma_suffix or "0",
        "capital": "yes" if pattern.has_capital else "no",
        "prior": str(len(stems)),
        "tails": "; ".join(tails + ["Letter"] * takes_any_stem),
    }
    return [[setting, "", value] for setting, value in settings.items()]


def _cell_rows(pattern: Pattern, tags: Sequence[Tag], weights: list[float]) -> list[list[str]]:
    variants = defaultdict(list)
    for number, prefix, suffix in sorted(pattern.cells):
        variants[number].append(f"{prefix}~{suffix or 0}")
    rows = []
    for number, affixes in variants.items():
        hidden = [f"({name}={value})" for name, value in split_features(tags[number].hidden).items()]
        features = " ".join([*tags[number].feats.strip("_").split("|"), *hidden]).strip()
        rows.append([features or "(empty)", f"{weights[number]:.3g}", "; ".join(affixes)])
    return rows
