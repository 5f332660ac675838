"""Pharaoh files: for each line of a bitext, its links as `i-j`, source word first, counted from 0."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from morphfst.errors import MorphError
from morphfst.text.files import display_name, read_lines
from taggers.bitext.alignment import Links
from taggers.bitext.corpus import Tally, Translation

LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})(?::(0(?:\.[0-9]*)?|1(?:\.0*)?))?")

Link = tuple[int, int, float]  # source word, target word, probability


def links_by_sentence(translation: Translation, links: Links) -> Iterator[list[Link]]:
    """Each sentence's links, with its words counted from its own start."""
    source_starts, target_starts = translation.source.starts, translation.target.starts
    sizes = np.diff(np.searchsorted(links.target, target_starts))
    rows = zip(
        (links.source - np.repeat(source_starts[:-1], sizes)).tolist(),
        (links.target - np.repeat(target_starts[:-1], sizes)).tolist(),
        links.probability.tolist(),
        strict=True,
    )
    for size in sizes.tolist():
        yield list(islice(rows, size))


def format_links(links: list[Link], probabilities: bool = False) -> str:
    """One line: `0-0 1-2`, or with probabilities `0-0:0.981`."""
    if probabilities:
        return " ".join([f"{i}-{j}:{probability:.3f}" for i, j, probability in sorted(links)])
    return " ".join([f"{i}-{j}" for i, j, _ in sorted(links)])


def read_links(translation: Translation, encoding: str = "utf-8") -> Links:
    """The links in the files that the translation's bitexts name. One with no probability is certain."""
    source_starts, target_starts = translation.source.starts.tolist(), translation.target.starts.tolist()
    lines = (line for tally in translation.tallies for line in _kept_lines(tally, encoding))
    found: dict[tuple[int, int], float] = {}
    for sentence, (place, line) in enumerate(lines):
        source_start, source_end = source_starts[sentence : sentence + 2]
        target_start, target_end = target_starts[sentence : sentence + 2]
        for item in line.split():
            if not (match := LINK.fullmatch(item)):
                raise MorphError(f"{place}: '{item[:40]}' is not a link such as 2-3 or 2-3:0.95")
            source, target = source_start + int(match[1]), target_start + int(match[2])
            if source >= source_end or target >= target_end:
                raise MorphError(
                    f"{place}: link {item} lies outside a pair of {source_end - source_start} and "
                    f"{target_end - target_start} words; links count from 0, source first, "
                    "and --tokenized splits the texts at spaces only"
                )
            found[target, source] = float(match[3] or 1)
    pairs = sorted(pair for pair, probability in found.items() if probability)
    targets, sources = np.array(pairs, np.int32).reshape(-1, 2).T
    return Links(sources, targets, np.array([found[pair] for pair in pairs], np.float32))


def _kept_lines(tally: Tally, encoding: str) -> Iterator[tuple[str, str]]:
    path = tally.bitext.links
    if path is None:
        raise MorphError(f"give alignments for every bitext of '{tally.bitext.language}', or for none")
    lines = list(read_lines(path, encoding))
    if len(lines) < tally.line_count or any(map(str.strip, lines[tally.line_count :])):
        raise MorphError(
            f"{display_name(path)} has {len(lines)} lines but {display_name(tally.bitext.source)} "
            f"has {tally.line_count}"
        )
    for number in tally.kept:
        yield f"{display_name(path)}, line {number + 1}", lines[number]
