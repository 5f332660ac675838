"""The rival tools, and their models and transducers, which are made once and kept."""

import json
import subprocess
import sys
import venv
from functools import cached_property
from pathlib import Path

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.timing import MORPHFST, Command, Timing, time_process

PACKAGES = (
    "natasha==1.6.0",
    "pymorphy3[fast]==2.0.6",
    "razdel==0.5.0",
    "systran-align==3.5.0",
    "ufal.udpipe==1.4.0.1",
)
PROGRAMS = Path(__file__).with_name("programs")
FULLY_TRAINED = "cs"
BRIEFLY = ("iterations=1", "use_xpostag=0", "provide_xpostag=0")  # the others serve only to time tagging


def ours(program: str, *arguments: str | Path) -> Command:
    return (sys.executable, PROGRAMS / f"{program}.py", *arguments)


class Rivals:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.folder = inputs, inputs.folder

    @cached_property
    def python(self) -> Path:
        """That of an environment of their own, so that their dependencies cannot change ours."""
        home = self.folder / "rivals"
        if not (home / "installed").exists():
            venv.create(home, with_pip=True)
            _run((home / "bin" / "pip", "install", "--quiet", *PACKAGES))
            (home / "installed").touch()
        return home / "bin" / "python"

    def program(self, program: str, *arguments: str | Path) -> Command:
        return (self.python, PROGRAMS / f"{program}.py", *arguments)

    def udpipe(self, language: str) -> Command:
        self.udpipe_training(language)
        return self.program("tag_udpipe", self.folder / f"{language}.udpipe")

    def udpipe_training(self, language: str) -> Timing:
        """It takes minutes, so the timing is kept with the model."""
        model, record = self.folder / f"{language}.udpipe", self.folder / f"{language}.udpipe.json"
        if not record.exists():
            options = () if language == FULLY_TRAINED else BRIEFLY
            treebank = self.inputs.treebank(language, "train")
            record.write_text(
                json.dumps(time_process(self.program("train_udpipe", *options), treebank, model))
            )
        return Timing(*json.loads(record.read_text()))

    def lookups(self, language: str, part: str, folder: Path) -> dict[str, Command]:
        """flookup and hfst-optimized-lookup on our exported transducer, each in its quickest format."""
        att, foma, plain, optimized = (
            folder / f"{language}-{part}.{end}" for end in ("att", "foma", "hfst", "ol")
        )
        _run((MORPHFST, "export", "-g", language, "--part", part, "--no-weights", "-o", att))
        script = (f"read att {att}", "minimize net", "sort in", f"save stack {foma}")
        _run(("foma", *(word for line in script for word in ("-e", line)), "-s"))
        _run(("hfst-txt2fst", att, "-o", plain))
        _run(("hfst-fst2fst", "--optimized-lookup-unweighted", plain, "-o", optimized))
        return {
            "flookup": ("flookup", "-i", foma),
            "hfst-optimized-lookup": ("hfst-optimized-lookup", optimized),
        }


def _run(command: Command) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
