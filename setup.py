"""Compiles the kernels (every module with a .pxd beside it) and the bundled grammars."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGES = ["morphfst", "taggers"]
RUNTIME = "morphfst._runtime"  # Cython's own code for arrays, compiled once instead of into each kernel
CORES = os.cpu_count() or 1
# A pure wheel runs the kernels as plain Python. `make` builds each kernel by itself, in place.
IS_PURE = bool(os.environ.get("MORPHFST_PURE") or os.environ.get("MORPHFST_IN_PLACE"))


def kernels() -> list[Extension]:
    paths = sorted(pxd.with_suffix("") for package in PACKAGES for pxd in Path(package).rglob("*.pxd"))
    sources = {RUNTIME: [], **{".".join(path.parts): [f"{path.as_posix()}.py"] for path in paths}}
    flags = [] if os.name == "nt" else ["-g0", "-O3"]
    return [Extension(name, files, extra_compile_args=flags) for name, files in sources.items()]


def environment_with_pynini() -> dict[str, str] | None:
    """Where pip cannot fetch pynini, conda may have it, which the PYTHONPATH of an isolated build hides."""
    unhidden = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    probe = [sys.executable, "-c", "import click, numpy, pynini, regex"]
    for environment in (dict(os.environ), unhidden):
        if subprocess.run(probe, env=environment, capture_output=True).returncode == 0:
            return environment
    return None


def carry_grammars(root: Path, destination: Path) -> None:
    """Copies the grammars to `destination`, and compiles the stale ones there with the code under `root`."""
    shutil.rmtree(destination, ignore_errors=True)
    environment = environment_with_pynini()
    for options in sorted(Path("grammars").glob("*/grammar.toml")):
        folder = shutil.copytree(options.parent, destination.resolve() / options.parent.name)
        if environment:
            command = [sys.executable, "-B", "-m", "morphfst", "compile", str(folder)]
            subprocess.run(command, cwd=root, env=environment, check=True)
        elif not (folder / ".build" / "grammar.mfst").exists():
            print(f"warning: without pynini, {options.parent} is shipped uncompiled", file=sys.stderr)
        for cache in folder.glob(".build/*.part"):
            cache.unlink()


def has_c_compiler(folder: str) -> bool:
    """Whether an empty extension can be built."""
    source = Path(folder, "probe.c")
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
    command.build_lib = command.build_temp = folder
    command.ensure_finalized()
    try:
        command.run()
    except (CCompilerError, ExecError, PlatformError):
        return False
    return True


class BuildKernels(build_ext):
    def run(self) -> None:
        if not has_c_compiler(self.build_temp):
            print(
                "warning: there is no C compiler, so the kernels stay plain Python, and slow", file=sys.stderr
            )
            self.extensions = []
            return
        in_c = cythonize(self.extensions, build_dir="build", shared_utility_qualified_name=RUNTIME)
        sources = {kernel.name: kernel.sources for kernel in in_c}
        for kernel in self.extensions:
            kernel.sources = sources[kernel.name]
        super().run()


class Build(build):
    def run(self) -> None:
        super().run()
        carry_grammars(Path(self.build_lib), Path(self.build_lib, "morphfst", "grammars"))


class SourceDistribution(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        carry_grammars(Path(base_dir), Path(base_dir, "grammars"))


setup(
    packages=find_packages(include=[f"{package}*" for package in PACKAGES]),
    ext_modules=[] if IS_PURE else kernels(),
    cmdclass={"build": Build, "build_ext": BuildKernels, "sdist": SourceDistribution},
    options={"build_ext": {"parallel": str(CORES)}},
)
