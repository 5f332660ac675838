"""What every job works with."""

from pathlib import Path

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.rivals import Rivals
from benchmarks.speed.timing import Command, Stopwatch, Timing


class Bench:
    """`kept` holds inputs and the rivals' files from run to run. What we build goes in `scratch`."""

    def __init__(self, data: Path, kept: Path, scratch: Path, stopwatch: Stopwatch) -> None:
        self.inputs = Inputs(data, kept)
        self.rivals = Rivals(self.inputs)
        self.scratch = scratch
        self.stopwatch = stopwatch
        self.time = stopwatch.time

    def estimate(self, command: Command, whole: Path, sample: Path) -> Timing:
        """A slow rival's time for the whole input, from its rate of words on a sample."""
        words, sampled = (len(path.read_bytes().split()) for path in (whole, sample))
        return self.stopwatch.estimate(command, sample, words / sampled)
