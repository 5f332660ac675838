"""Compiles the kernels: every module with a .pxd beside it."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import find_packages, setup

PACKAGES = ["morphfst", "taggers"]
KERNELS = [
    str(pxd.with_suffix(".py")) for package in PACKAGES for pxd in sorted(Path(package).rglob("*.pxd"))
]

setup(
    packages=find_packages(include=[f"{package}*" for package in PACKAGES]),
    # `make` builds each kernel by itself, in place.
    ext_modules=[] if os.environ.get("MORPHFST_IN_PLACE") else cythonize(KERNELS, build_dir="build"),
)
