"""Buys & Botha's hard constraints (section 3.1): a token's candidates are its permitted tags, all alike."""

import numpy as np
from scipy.sparse import csr_array

from morphfst.dictionaries.forms import Dictionary, look_up
from morphfst.tags import Tag
from taggers.bitext.votes import Votes
from taggers.lattice import Lattice
from taggers.matrices import grouping

TYPE_THRESHOLD = 0.3  # the paper's beta


def constrained(votes: Votes, method: str, dictionary: Dictionary) -> Lattice:
    """`method` is type, token, type-token or unambiguous. A dictionary's entry replaces the projected one."""
    text = votes.text
    tags, links = _counted_links(votes)
    projected = _type_constraints(grouping(text.tokens, len(text.words)) @ links, tags)
    types = [
        set(look_up(dictionary, word)) or entry for word, entry in zip(text.words, projected, strict=True)
    ]
    if method == "unambiguous":
        types = [entry if len(entry) == 1 else set() for entry in types]
    elif method == "token":
        types = [set() for _ in types]
    sets = text.tokens.copy()
    if method in ("token", "type-token"):
        tokens, columns = (part.tolist() for part in links.nonzero())
        for token, word, column in zip(tokens, text.tokens[tokens].tolist(), columns, strict=True):
            if not types[word] or tags[column] in types[word]:
                sets[token] = len(types) + column
        types += [{tag} for tag in tags]
    return Lattice.of(text, sets, [dict.fromkeys(sorted(entry), 1.0) for entry in types])


def _counted_links(votes: Votes) -> tuple[list[Tag], csr_array]:
    """Tokens by distinct tags. Every link counts once, whatever its probability and its source."""
    numbers = {tag: number for number, tag in enumerate(sorted(set(votes.tags)))}
    merging = grouping(np.array([numbers[tag] for tag in votes.tags]), len(numbers)).T
    return list(numbers), csr_array((votes.matrix > 0).astype(np.float32) @ merging)


def _type_constraints(counts: csr_array, tags: list[Tag]) -> list[set[Tag]]:
    entries = counts.tocoo()
    words, columns = entries.coords
    kept = entries.data > TYPE_THRESHOLD * counts.sum(axis=1, dtype=np.float64)[words]
    types: list[set[Tag]] = [set() for _ in range(counts.shape[0])]
    for word, column in zip(words[kept].tolist(), columns[kept].tolist(), strict=True):
        types[word].add(tags[column])
    return types
