"""Imports go one way, those inside functions and under TYPE_CHECKING too."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("morphfst", "taggers", "benchmarks")  # each may import those before it
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


@pytest.fixture(scope="module")
def imports():
    return {
        (module, other) for module, path in MODULES.items() for other in imported(path) if other in MODULES
    }


def cut_to(depth, imports):
    return {tuple(".".join(module.split(".")[:depth]) for module in pair) for pair in imports}


def cycle(imports):
    """`a -> b -> a`, where each imports the next; or None."""
    importers = defaultdict(set)
    for module, other in sorted(imports):
        if module != other:
            importers[other].add(module)
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        return " -> ".join(error.args[1])
    return None


def test_a_cycle_is_found():
    assert cycle({("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")}) in "a -> b -> c -> a -> b -> c"


def test_modules_make_no_cycle(imports):
    assert cycle(imports) is None


def test_subpackages_make_no_cycle(imports):
    assert cycle(cut_to(2, imports)) is None


def test_a_package_imports_only_those_before_it(imports):
    assert [pair for pair in cut_to(1, imports) if PACKAGES.index(pair[0]) < PACKAGES.index(pair[1])] == []
