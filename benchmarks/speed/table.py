"""Results as rows of a Markdown table."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.speed.timing import Timing

HEADER = (
    "| job | CPU s | wall s | MB | beside | CPU s | wall s | MB | ratio | target |\n"
    "|---|--:|--:|--:|---|--:|--:|--:|--:|---|"
)


class Check(NamedTuple):
    target: str
    is_met: bool

    def __str__(self) -> str:
        return self.target if self.is_met else f"**missed: {self.target}**"


class Row(NamedTuple):
    job: str
    timing: Timing
    other_name: str = ""
    other: Timing | None = None
    ratio: str = ""
    checks: Sequence[Check] = ()

    def __str__(self) -> str:
        cells = (self.job, *_cells(self.timing), self.other_name, *_cells(self.other), self.ratio)
        return f"| {' | '.join(cells)} | {'; '.join(map(str, self.checks))} |"

    def within(self, seconds: float = 0, megabytes: float = 0) -> "Row":
        """With limits on our own CPU time and memory."""
        limits = ((self.timing.cpu, seconds, "s"), (self.timing.memory, megabytes, "MB"))
        checks = [Check(f"{limit:g} {unit}", value < limit) for value, limit, unit in limits if limit]
        return self._replace(checks=[*self.checks, *checks])


def race(job: str, ours: Timing, rival: str, theirs: Timing, target: float = 2, by_wall: bool = False) -> Row:
    """The ratio is how many times quicker we are."""
    ratio = theirs.wall / ours.wall if by_wall else theirs.cpu / ours.cpu
    return Row(job, ours, rival, theirs, f"{ratio:.1f}x", [Check(f"{target:g}x", ratio >= target)])


def growth(job: str, whole: Timing, tenth: Timing, memory: float = 11) -> Row:
    """Ten times the input may take 11 times the time, and `memory` times the memory."""
    slower, larger = whole.cpu / tenth.cpu, whole.memory / tenth.memory
    checks = [Check("time 11", slower <= 11), Check(f"memory {memory:g}", larger <= memory)]
    return Row(job, whole, "a tenth", tenth, f"time {slower:.1f}, memory {larger:.2f}", checks)


def _cells(timing: Timing | None) -> list[str]:
    if timing is None:
        return [""] * 3
    return [*(f"{seconds:.{2 if seconds < 10 else 1}f}" for seconds in timing[:2]), f"{timing.memory:.0f}"]
