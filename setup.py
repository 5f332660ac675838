"""Compiles the kernels (every module with a .pxd beside it) and the bundled grammars."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

PACKAGES = ["morphfst", "taggers"]
RUNTIME = "morphfst._runtime"  # Cython's own code for arrays, compiled once instead of into each kernel
CORES = os.cpu_count() or 1


def kernels() -> list[Extension]:
    paths = sorted(pxd.with_suffix("") for package in PACKAGES for pxd in Path(package).rglob("*.pxd"))
    sources = {RUNTIME: [], **{".".join(path.parts): [f"{path.as_posix()}.py"] for path in paths}}
    flags = [] if os.name == "nt" else ["-g0", "-O3"]
    return [Extension(name, files, extra_compile_args=flags) for name, files in sources.items()]


def carry_grammars(root: Path, destination: Path) -> None:
    """Copies the grammars to `destination`, and compiles the stale ones there with the code under `root`."""
    shutil.rmtree(destination, ignore_errors=True)
    for options in sorted(Path("grammars").glob("*/grammar.toml")):
        folder = shutil.copytree(options.parent, destination.resolve() / options.parent.name)
        if find_spec("pynini"):
            subprocess.run([sys.executable, "-B", "-m", "morphfst", "compile", folder], cwd=root, check=True)
        elif not (folder / ".build" / "grammar.mfst").exists():
            print(f"warning: without pynini, {options.parent} is shipped uncompiled", file=sys.stderr)
        for cache in folder.glob(".build/*.part"):
            cache.unlink()


class BuildKernels(build_ext):
    def run(self) -> None:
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
    # `make` builds each kernel by itself, in place.
    ext_modules=[] if os.environ.get("MORPHFST_IN_PLACE") else kernels(),
    cmdclass={"build": Build, "build_ext": BuildKernels, "sdist": SourceDistribution},
    options={"build_ext": {"parallel": str(CORES)}},
)
