"""Raw text: a sample that is spread evenly over each file, in bounded memory."""

import math
from collections.abc import Iterable, Sequence

from morphfst.errors import MorphError
from morphfst.progress import progress
from morphfst.text.files import FilePath, display_name
from morphfst.tokenizer import Tokenizer, read_raw
from taggers.evidence.draft import Evidence, Job

TOKENS = 1_000_000  # more teach nothing more; Feldman and Hana use as many


class RawText(Evidence):
    reads = ("raw",)

    @classmethod
    def applies(cls, job: Job) -> bool:
        """Its words need candidates from a grammar or a dictionary: a suffix model's teach nothing new.

        An encoder takes a sample of its own.
        """
        has_candidates = job.knows_words and (job.analyzer or job.inputs.dictionaries)
        return bool(job.inputs.raw and has_candidates and not job.inputs.encoder)

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.sample = sample_sentences(job.inputs.raw, job.tokenizer, TOKENS, job.inputs.encoding)
        if not self.sample:
            raise MorphError(f"{', '.join(map(display_name, job.inputs.raw))}: there are no words")
        job.used.update(job.inputs.raw)

    def sentences(self) -> Iterable[list[str]]:
        return self.sample


def sample_sentences(
    paths: Sequence[FilePath], tokenizer: Tokenizer, tokens: int, encoding: str = "utf-8"
) -> list[list[str]]:
    """At most about so many tokens. Files share alike, so a small modern one is heard beside a large one."""
    samples = [
        _thinned(
            progress(tokenizer.sentences(read_raw(path, encoding), marked=True), "Reading", "sentences"),
            tokens,
        )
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
