"""Results as rows of a Markdown table."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.speed.timing import Timing

HEADER = "| job | CPU s | MB | beside | CPU s | MB | ratio |\n|---|--:|--:|---|--:|--:|--:|"


class Comparison(NamedTuple):
    name: str
    timing: Timing
    ratio: str


class Row(NamedTuple):
    """Where there are several `others`, a slash parts them in each of their cells."""

    job: str
    timing: Timing
    others: Sequence[Comparison] = ()

    def __str__(self) -> str:
        others = [(other.name, *_cells(other.timing), other.ratio) for other in self.others]
        beside = [" / ".join(cells[column] for cells in others) for column in range(4)]
        return f"| {' | '.join((self.job, *_cells(self.timing), *beside))} |"

    def beside(self, rival: str, theirs: Timing, by_wall: bool = False) -> "Row":
        """With one more rival. The ratio is the rival's time over ours."""
        ratio = theirs.wall / self.timing.wall if by_wall else theirs.cpu / self.timing.cpu
        return self._replace(others=[*self.others, Comparison(rival, theirs, f"{ratio:.1f}x")])


def race(job: str, ours: Timing, rival: str, theirs: Timing) -> Row:
    """A row with one rival."""
    return Row(job, ours).beside(rival, theirs)


def growth(job: str, whole: Timing, tenth: Timing) -> Row:
    """How many times the time and the memory ten times the input takes."""
    ratio = f"time {whole.cpu / tenth.cpu:.1f}, memory {whole.memory / tenth.memory:.2f}"
    return Row(job, whole, [Comparison("a tenth", tenth, ratio)])


def _cells(timing: Timing) -> tuple[str, str]:
    return f"{timing.cpu:.{2 if timing.cpu < 10 else 1}f}", f"{timing.memory:.0f}"
