"""`pytest --uncompiled` runs the kernels as the plain Python that they also are."""

import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = [ROOT / "morphfst", ROOT / "taggers"]


def pytest_addoption(parser):
    parser.addoption("--uncompiled", action="store_true", help="Import kernels from their .py files.")


def sources_only(path):
    if not any(Path(path).resolve().is_relative_to(package) for package in PACKAGES):
        raise ImportError
    return FileFinder(path, (SourceFileLoader, SOURCE_SUFFIXES))


if "--uncompiled" in sys.argv:  # before the other conftest files import any kernel
    sys.path_hooks.insert(0, sources_only)
    sys.path_importer_cache.clear()


def pytest_configure(config):
    config.addinivalue_line("markers", "compiled: left out by --uncompiled, as too slow or about no kernel")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--uncompiled"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("compiled")])
        items[:] = [item for item in items if not item.get_closest_marker("compiled")]


@pytest.fixture
def kernel_names():
    paths = (pxd.relative_to(ROOT).with_suffix("") for package in PACKAGES for pxd in package.rglob("*.pxd"))
    return [".".join(path.parts) for path in paths]
