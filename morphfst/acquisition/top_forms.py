"""top.tsv: the most frequent forms of a treebank or a table, with all their analyses."""

import os
from collections import Counter

from morphfst.acquisition.acquire import Acquirer
from morphfst.analyzer import Analyzer
from morphfst.dictionaries.form_tables import Entry
from morphfst.dictionaries.labels import read_labels
from morphfst.dictionaries.reading import DictionaryFile
from morphfst.errors import MorphError
from morphfst.grammar.acquired import AcquiredEntry
from morphfst.grammar.alphabet import checked_word
from morphfst.grammar.notation import Inventory
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes, Table, read_table
from morphfst.grammar.words import WEIGHT_UNIT, read_words
from morphfst.tags import Tag
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath
from morphfst.text.letters import is_word

Listing = tuple[str, str, Tag]  # a form with its lemma and tag
TABLE_UNIT = 1e-6  # a table's weights are counted in whole millionths, so that equal sums tie


def top_forms(grammar: Grammar, path: FilePath, count: int, encoding: str = "utf-8") -> Table:
    """`path` is a CoNLL-U file, or a table with the columns of words.tsv."""
    read = _count_treebank if is_treebank(path) else _count_table
    weights, unit = read(grammar, path, encoding)
    totals: Counter[str] = Counter()
    for (form, _, _), weight in weights.items():
        totals[form] += weight
    kept = {form for form, _ in totals.most_common(count)}
    rows = [
        [form, lemma, str(tag), f"{n * unit:.3g}"]
        for (form, lemma, tag), n in weights.most_common()
        if form in kept
    ]
    return Table("top.tsv", [["form", "lemma", "tag", "weight"], *rows])


def is_treebank(path: FilePath) -> bool:
    """Judged by the name, since any other file is a table of forms."""
    return ".conll" in os.path.basename(path).lower()


def top_entries(table: Table, acquirer: Acquirer) -> list[AcquiredEntry]:
    """The lemmas of the top forms, fitted as a dictionary's are, so that their other forms gain too."""
    forms = [Entry(form, lemma, Tag(*tag.split(" ", 1))) for form, lemma, tag, _ in table.cells[1:]]
    headwords = DictionaryFile(table.name, [], forms).as_headwords()
    return acquirer.fit_headwords(headwords, read_labels(None, headwords)).entries


def with_other_readings(table: Table, analyzer: Analyzer) -> Table:
    """Adds what the analyzer would say of each form, since a treebank shows only some of its analyses.

    Together they weigh as one token. The lexicon's need no row, as a listed word never hides them.
    """
    header, *rows = table.cells
    token = min((float(weight) for *_, weight in rows), default=0.0)
    listed = {(form, lemma, tag): float(weight) for form, lemma, tag, weight in rows}
    for form in dict.fromkeys(form for form, *_ in rows):
        for analysis in analyzer.analyze(form):
            is_own_case = analysis.lemma[:1].isupper() == form[:1].isupper()
            if analysis.source in ("acquired", "guesser") and is_own_case and "+" not in analysis.upos:
                key = form, analysis.lemma, str(analysis.tag.printed)
                listed[key] = listed.get(key, 0.0) + token * analysis.probability
    return Table(table.name, [header, *([*key, f"{weight:.3g}"] for key, weight in listed.items())])


def _count_treebank(grammar: Grammar, path: FilePath, encoding: str) -> tuple[Counter[Listing], float]:
    """The counts, and the weight of one token."""
    counts: Counter[Listing] = Counter()
    tokens = 0
    for sentence in read_treebank(path, encoding):
        tokens += len(sentence)
        for word in sentence:
            if word.tag and is_word(word.form) and _is_listable(word.form + (word.lemma or ""), grammar):
                form = (
                    word.form if word.tag.upos == "PROPN" else grammar.alphabet.spelling.case.lower(word.form)
                )
                counts[form, word.lemma or form, _declared(word.tag, grammar.inventory)] += 1
    return counts, WEIGHT_UNIT / max(tokens, 1)


def _count_table(grammar: Grammar, path: FilePath, encoding: str) -> tuple[Counter[Listing], float]:
    counts: Counter[Listing] = Counter()
    mistakes = Mistakes()
    for word in read_words(
        read_table(path, encoding), grammar.alphabet.spelling, grammar.inventory, mistakes
    ):
        counts[word.form, word.lemma, word.tag] += round(word.weight / TABLE_UNIT)
    mistakes.raise_if_any()
    return counts, TABLE_UNIT


def _is_listable(word: str, grammar: Grammar) -> bool:
    try:
        return bool(checked_word(word, grammar.alphabet.spelling))
    except MorphError:
        return False


def _declared(tag: Tag, inventory: Inventory) -> Tag:
    """Without the features that the grammar does not know."""
    known = {n: v for n, v in tag.features.items() if set(v.split(",")) <= set(inventory.values.get(n, ()))}
    return Tag.of(tag.upos, known)
