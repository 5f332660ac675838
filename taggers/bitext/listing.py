"""Alignments and projections, written out for people to read."""

from collections.abc import Iterable, Iterator

from taggers.bitext.alignment import Aligner, align
from taggers.bitext.corpus import Translation
from taggers.bitext.pharaoh import format_links, links_by_sentence


def alignment_lines(translation: Translation, aligner: Aligner, layout: str) -> list[str]:
    """A line for each line of the translation's one bitext, empty where the pair was skipped."""
    [reading] = translation.readings
    lines = [""] * reading.line_count
    for number, line in zip(reading.kept, _sentence_lines(translation, aligner, layout), strict=True):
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
