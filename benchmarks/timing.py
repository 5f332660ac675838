"""Times whole processes, and prints ours beside their rivals."""

import os
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

Command = Sequence[str | Path]

# Each would time Python in a state that it is not in for users.
DISTORTING_VARIABLES = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
HEADER = "| job | program | CPU s | wall s | peak MB | its CPU time / ours |\n|---|---|--:|--:|--:|--:|"


class Timing(NamedTuple):
    cpu: float  # seconds, user and system, with those of child processes
    wall: float
    memory: float  # peak megabytes of the largest process


def time_process(command: Command, stdin: str | Path = os.devnull, stdout: str | Path = os.devnull) -> Timing:
    """Runs the command once, with numerical libraries held to one thread. It must succeed."""
    environment = {name: value for name, value in os.environ.items() if name not in DISTORTING_VARIABLES}
    environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryDirectory() as folder, open(stdin, "rb") as source, open(stdout, "wb") as target:
        # A child of this process would count our memory as its own, so GNU time starts it.
        report = Path(folder, "memory")
        started = time.perf_counter()
        process = subprocess.Popen(
            ["time", "-f", "%M", "-o", report, *command], stdin=source, stdout=target, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, list(command))
        return Timing(usage.ru_utime + usage.ru_stime, wall, int(report.read_text()) / 1024)


def race(commands: Mapping[str, Command], stdin: str | Path = os.devnull, runs: int = 3) -> dict[str, Timing]:
    """The quickest run of each command. They take turns, so that a busy spell slows all alike."""
    rounds = [{name: time_process(command, stdin) for name, command in commands.items()} for _ in range(runs)]
    return {name: min(timings[name] for timings in rounds) for name in commands}


def table_rows(job: str, timings: Mapping[str, Timing]) -> Iterable[str]:
    """Markdown rows to stand under HEADER. The first timing is ours."""
    ours = next(iter(timings.values()))
    for name, (cpu, wall, memory) in timings.items():
        yield f"| {job} | {name} | {cpu:.2f} | {wall:.2f} | {memory:.0f} | {cpu / ours.cpu:.1f} |"
