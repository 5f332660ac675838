"""top.tsv: the most frequent forms of a treebank or a table, with all their analyses."""

import os
from collections import Counter

from morphfst.errors import MorphError
from morphfst.grammar.notation import Inventory
from morphfst.grammar.reader import Grammar
from morphfst.grammar.tables import Mistakes, Table, read_table
from morphfst.grammar.words import checked_word, read_words
from morphfst.tags import Tag
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath


def top_forms(grammar: Grammar, path: FilePath, count: int, encoding: str = "utf-8") -> Table:
    """`path` is a CoNLL-U file, or a table with the columns of words.tsv."""
    spelling = grammar.alphabet.spelling
    weights: Counter[tuple[str, str, Tag]] = Counter()
    if ".conll" in os.path.basename(path).lower():
        words = [word for sentence in read_treebank(path, encoding) for word in sentence]
        for word in words:
            if word.tag and word.form.isalpha() and _is_listable(word.form + (word.lemma or ""), grammar):
                form = word.form if word.tag.upos == "PROPN" else word.form.lower()
                weights[form, word.lemma or form, _declared(word.tag, grammar.inventory)] += 1
        unit = 10_000 / max(len(words), 1)
    else:
        mistakes = Mistakes()
        for listed in read_words(read_table(path, encoding), spelling, grammar.inventory, mistakes):
            weights[listed.form, listed.lemma, listed.tag] += round(listed.weight * 1e6)
        mistakes.raise_if_any()
        unit = 1e-6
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


def _is_listable(word: str, grammar: Grammar) -> bool:
    try:
        return bool(checked_word(word, grammar.alphabet.spelling))
    except MorphError:
        return False


def _declared(tag: Tag, inventory: Inventory) -> Tag:
    """Without the features that the grammar does not know."""
    known = {n: v for n, v in tag.features.items() if set(v.split(",")) <= set(inventory.values.get(n, ()))}
    return Tag.of(tag.upos, known)
