"""Alignments and projections, written out for people to read."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from morphfst.grammar.tables import format_table
from morphfst.tags import Tag
from taggers.bitext.alignment import Aligner, align
from taggers.bitext.corpus import Translation
from taggers.bitext.pharaoh import format_links, links_by_sentence
from taggers.lattice import Lattice
from taggers.matrices import grouping, normalized, row_entries

ANY = Tag("_")  # shown for a token that may take any tag


def alignment_lines(translation: Translation, aligner: Aligner, layout: str) -> list[str]:
    """A line for each line of the translation's one bitext, empty where the pair was skipped."""
    [tally] = translation.tallies
    lines = [""] * tally.line_count
    for number, line in zip(tally.kept, _sentence_lines(translation, aligner, layout), strict=True):
        lines[number] = line
    return lines


def _sentence_lines(translation: Translation, aligner: Aligner, layout: str) -> Iterable[str]:
    pairs = zip(translation.source.sentences(), translation.target.sentences(), strict=True)
    if layout == "tokens":
        return (" ".join([*source, "|||", *target]) for source, target in pairs)
    sentences = links_by_sentence(translation, align(translation.source, translation.target, aligner))
    if layout == "words":
        return (
            " ".join(f"{source[i]}→{target[j]}" for i, j, _ in links)
            for (source, target), links in zip(pairs, sentences, strict=True)
        )
    return (format_links(links, layout == "probabilities") for links in sentences)


def token_table(lattice: Lattice) -> Iterator[bytes]:
    """A row for each candidate of each token, the likeliest first."""
    yield format_table([("sentence", "word", "form", "upos", "feats", "weight")])
    for sentence, words in enumerate(_sentences(lattice), 1):
        yield format_table(
            (sentence, number, form, tag.upos, tag.feats, f"{weight:.3f}")
            for number, (form, candidates) in enumerate(words, 1)
            for tag, weight in candidates
        )


def type_table(lattice: Lattice) -> Iterator[bytes]:
    """A row for each tag of each word, with its share of the word's tokens. Frequent words come first."""
    text, counts = lattice.text, lattice.text.word_counts()
    shares = normalized(grouping(text.tokens, len(text.words)) @ lattice.token_weights())
    yield format_table([("form", "upos", "feats", "weight", "tokens")])
    yield format_table(
        (text.words[word], tag.upos, tag.feats, f"{share:.3f}", counts[word])
        for word in np.argsort(-counts, kind="stable").tolist()
        for tag, share in _ranked(shares, word, lattice.tags)
    )


def best_tags(lattice: Lattice) -> Iterator[bytes]:
    """CoNLL-U, with each token's likeliest tag and its weight."""
    for sentence, words in enumerate(_sentences(lattice), 1):
        lines = [f"# sent_id = {sentence}", "# text = " + " ".join(form for form, _ in words)]
        for number, (form, [(tag, weight), *_]) in enumerate(words, 1):
            lines.append(f"{number}\t{form}\t_\t{tag.upos}\t_\t{tag.feats}\t_\t_\t_\tWeight={weight:.3f}")
        yield "\n".join([*lines, "", ""]).encode()


LAYOUTS = {"tokens": token_table, "types": type_table, "conllu": best_tags}


def _sentences(lattice: Lattice) -> Iterator[list[tuple[str, list[tuple[Tag, float]]]]]:
    rows = iter(lattice.sets.tolist())
    for words in lattice.text.sentences():
        yield [
            (word, _ranked(lattice.candidates, next(rows), lattice.tags) or [(ANY, 0.0)]) for word in words
        ]


def _ranked(weights: csr_array, row: int, tags: list[Tag]) -> list[tuple[Tag, float]]:
    pairs = zip(*row_entries(weights, row), strict=True)
    return [(tags[column], weight) for column, weight in sorted(pairs, key=lambda pair: -pair[1])]
