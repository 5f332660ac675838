"""Jobs with a pretrained encoder. They need the extra `encoder`, and download it."""

from collections.abc import Iterator

from benchmarks.afternoon import ENCODER
from benchmarks.speed.bench import Bench
from benchmarks.speed.rivals import ours
from benchmarks.speed.table import Row, race
from benchmarks.speed.timing import MORPHTAG, time_process

RAW_WORDS, TAGGED_WORDS, SAMPLE = 5_000, 30_000, 3_000  # tagging is as fast however little was learnt


def kept_encoder(bench: Bench) -> Iterator[Row]:
    """A model that keeps its encoder, beside the whole encoder alone."""
    inputs, model = bench.inputs, bench.scratch / "kept.model"
    options = "--raw", inputs.text("ru", RAW_WORDS), "--encoder", ENCODER, "--keep-encoder"
    time_process((MORPHTAG, "train", "-g", "ru", *options, "-o", model))
    timing = bench.time((MORPHTAG, "tag", "-m", model), inputs.text("ru", TAGGED_WORDS))
    whole, sample = (inputs.tokens("ru", size) for size in (TAGGED_WORDS, SAMPLE))
    plain = bench.estimate(ours("encode_plainly", ENCODER), whole, sample)
    yield race("`tag`, with `--keep-encoder`, ru, 30K words", timing, "the encoder in float32*", plain)
