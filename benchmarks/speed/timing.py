"""Times whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

Command = tuple[str | Path, ...]

MORPHFST, MORPHTAG = (Path(sys.executable).with_name(name) for name in ("morphfst", "morphtag"))
NOTHING = Path(os.devnull)

# Each would time Python in a state that it is not in for users.
DISTORTING_VARIABLES = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")


class Timing(NamedTuple):
    cpu: float  # seconds, user and system, with those of child processes
    wall: float
    memory: float  # peak megabytes of the largest process


def time_process(command: Command, stdin: Path = NOTHING, stdout: Path = NOTHING) -> Timing:
    """Runs the command once, with numerical libraries held to one thread. It must succeed."""
    environment = {name: value for name, value in os.environ.items() if name not in DISTORTING_VARIABLES}
    environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryDirectory() as folder, open(stdin, "rb") as source, open(stdout, "wb") as target:
        # A child of this process would count our memory as its own, so GNU time starts it.
        report, messages = Path(folder, "memory"), Path(folder, "messages")
        with open(messages, "wb") as errors:
            started = time.perf_counter()
            measured = ("time", "-f", "%M", "-o", report, *command)
            process = subprocess.Popen(measured, stdin=source, stdout=target, stderr=errors, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{messages.read_text()}")
        return Timing(usage.ru_utime + usage.ru_stime, wall, int(report.read_text()) / 1024)


class Stopwatch:
    """Gives the quickest of some runs. A command is not run again once it has taken `patience` seconds."""

    def __init__(self, runs: int, patience: float) -> None:
        self.runs, self.patience = runs, patience
        self.known: dict[tuple[Command, Path], Timing] = {}

    def time(self, command: Command, stdin: Path = NOTHING) -> Timing:
        """The quickest run."""
        if (command, stdin) not in self.known:
            [self.known[command, stdin]] = self.time_in_turns([command], stdin)
        return self.known[command, stdin]

    def time_in_turns(self, commands: Sequence[Command], stdin: Path = NOTHING) -> list[Timing]:
        """The quickest run of each. They take turns, so that a busy spell of the machine slows all alike."""
        rounds: list[list[Timing]] = []
        while not rounds or (
            len(rounds) < self.runs and sum(max(timings).cpu for timings in rounds) < self.patience
        ):
            rounds.append([time_process(command, stdin) for command in commands])
        return [min(timings) for timings in zip(*rounds, strict=True)]

    def estimate(self, command: Command, sample: Path, factor: float) -> Timing:
        """For an input `factor` times the sample. Start-up, timed with no input, counts only once."""
        idle, busy = self.time(command), self.time(command, sample)
        cpu, wall = (
            start + factor * (total - start) for start, total in zip(idle[:2], busy[:2], strict=True)
        )
        return Timing(cpu, wall, busy.memory)
