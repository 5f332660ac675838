"""The rival tools, and their models and transducers, which are made once and kept."""

import json
import subprocess
import sys
import venv
import zlib
from functools import cached_property
from pathlib import Path

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.timing import MORPHFST, Command, Timing, time_process
from morphfst.grammar.folder import checksums, compiler_checksum, locate
from morphfst.text.files import write_bytes

PACKAGES = (
    "natasha==1.6.0",
    "pymorphy3[fast]==2.0.6",
    "razdel==0.5.0",
    "systran-align==3.5.0",
    "ufal.udpipe==1.4.0.1",
)
PROGRAMS = Path(__file__).with_name("programs")
APERTIUM_POLISH = Path("/usr/share/apertium/apertium-pol-szl/pol-szl.automorf.bin")
NO_XPOS = ("use_xpostag=0", "provide_xpostag=0")  # our taggers choose none either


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
        """One pass over the treebank gives it the tags, dictionary and guesser that twenty would."""
        treebank = self.inputs.treebank(language, "train")
        model = self.folder / f"{treebank.stem}.udpipe"
        self._train_udpipe(treebank, model, "iterations=1")
        return self.program("tag_udpipe", model)

    def udpipe_training(self, treebank: Path) -> Timing:
        """With its default of twenty passes."""
        return self._train_udpipe(treebank, self.folder / f"{treebank.stem}-in-full.udpipe")

    def exported(self, language: str, part: str) -> Path:
        """A part of a bundled grammar as AT&T text. It is written again when the grammar or code changes."""
        version = zlib.crc32(repr(checksums(locate(language))).encode(), compiler_checksum())
        att = self.folder / f"{language}-{part}-{version:08x}.att"
        if not att.exists():
            _run((MORPHFST, "export", "-g", language, "--part", part, "--no-weights", "-o", att))
        return att

    def apertium_polish(self) -> Path:
        """The main section of Apertium's analyzer as AT&T text, since foma reads only one."""
        att = self.folder / "pl.att"
        if not att.exists():
            printed = subprocess.run(("lt-print", "-H", APERTIUM_POLISH), check=True, capture_output=True)
            write_bytes(att, max(printed.stdout.split(b"--\n"), key=len))
        return att

    def lookups(self, att: Path) -> dict[str, Command]:
        """flookup and hfst-optimized-lookup on a transducer, each in its quickest format."""
        foma, plain, optimized = (att.with_suffix(suffix) for suffix in (".foma", ".hfst", ".ol"))
        if not optimized.exists() or plain.exists():  # the plain one stays if a run is cut short
            script = (f"read att {att}", "minimize net", "sort in", f"save stack {foma}")
            _run(("foma", *(word for line in script for word in ("-e", line)), "-s"))
            _run(("hfst-txt2fst", att, "-o", plain))
            _run(("hfst-fst2fst", "--optimized-lookup-unweighted", plain, "-o", optimized))
            plain.unlink()
        return {"flookup": ("flookup", "-i", foma), "HFST": ("hfst-optimized-lookup", optimized)}

    def _train_udpipe(self, treebank: Path, model: Path, *options: str) -> Timing:
        """It takes minutes, so the timing is kept with the model."""
        record = model.with_suffix(".json")
        if not record.exists():
            command = self.program("train_udpipe", *NO_XPOS, *options)
            record.write_text(json.dumps(time_process(command, treebank, model)))
        return Timing(*json.loads(record.read_text()))


def _run(command: Command) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
