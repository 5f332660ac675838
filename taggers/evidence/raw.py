"""A sample of raw text that is spread evenly over each file, in bounded memory."""

import math
from collections.abc import Iterable, Sequence

from morphfst.progress import progress
from morphfst.text.files import FilePath
from morphfst.tokenizer import Tokenizer, read_raw


def sample_sentences(
    paths: Sequence[FilePath], tokenizer: Tokenizer, tokens: int, encoding: str = "utf-8"
) -> list[list[str]]:
    """At most about so many tokens. Files share alike, so a small modern one is heard beside a large one."""
    samples = [
        _thinned(progress(tokenizer.sentences(read_raw(path, encoding)), "Reading", "sentences"), tokens)
        for path in paths
    ]
    sizes = [sum(map(len, sample)) for sample in samples]
    # The smallest file goes first, and what it leaves of its share goes to the others.
    for done, place in enumerate(sorted(range(len(paths)), key=sizes.__getitem__)):
        sample, share = samples[place], tokens / (len(paths) - done)
        count = math.ceil(len(sample) * min(1.0, share / max(sizes[place], 1)))
        samples[place] = [sample[step * len(sample) // count] for step in range(count)]
        tokens = max(tokens - sum(map(len, samples[place])), 1)
    return [words for sample in samples for words in sample]


def _thinned(sentences: Iterable[list[str]], tokens: int) -> list[list[str]]:
    """Every sentence, or every second, fourth or eighth: whichever leaves between `tokens` and twice that."""
    kept: list[list[str]] = []
    stride, size = 1, 0
    for number, words in enumerate(sentences):
        if number % stride == 0:
            kept.append(words)
            size += len(words)
            if size > 2 * tokens:
                kept, stride = kept[::2], 2 * stride
                size = sum(map(len, kept))
    return kept
