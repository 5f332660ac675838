"""Damaged AT&T text, or a damaged table of its symbols, gets an error or a grammar that works."""

import random
from contextlib import suppress

import pytest

from morphfst import Analyzer, MorphError
from morphfst.importing.grammar import import_analyzer
from tests.safety.test_fuzzing import Choices, damaged_text

pytestmark = pytest.mark.compiled

FILES = {
    "x.att": "0\t1\tk\tk\n1\t2\t@U.F.A@\t@U.F.A@\n2\t3\ta\to\t1.5\n3\t4\t@0@\t<n>\n"
    "4\t5\tch\t<pl>\n4\t0\t@0@\t+\n"
    "4\n5\t0.5\n--\n0\t0\t1\t1\n0\t1\t@_SPACE_@\t<num>\n1\n",
    "x.tsv": "symbols\tlemma\ttag\nn\t\tNOUN\n<n> <p*\tko\tNumber=Plur/Dual (Case=Nom)\n"
    "+\t\tforget\nnum\t\tstop\n",
}
SYMBOLS = ["a", "b", "A", "ab", "\u0301", " ", "@0@", "@0@", "+N", "+Pl", "+Cmp", "#", "@P.F.A@", "@D.F@"]
ATTEMPTS = 100


def attempt(folder, table):
    with suppress(MorphError):
        analyzer = Analyzer.from_bytes(import_analyzer(folder / "x.att", table))
        for word in ("ka", "kach", "ab", "Abba", "11"):
            assert sum(analysis.probability for analysis in analyzer.analyze(word)) == pytest.approx(1)
        analyzer.generators.generate("ko", "")
        return True
    return False


@pytest.mark.parametrize("name", FILES)
def test_damaged_files(tmp_path, name):
    accepted = 0
    for seed in range(ATTEMPTS):
        for file, text in FILES.items():
            (tmp_path / file).write_text(text, "utf-8")
        (tmp_path / name).write_bytes(
            damaged_text(tmp_path / name, Choices(random.Random(seed).randbytes(64)))
        )
        accepted += attempt(tmp_path, tmp_path / "x.tsv")
    assert accepted > ATTEMPTS / 20


@pytest.mark.filterwarnings("ignore:.*stopped at a limit")
def test_random_machines_with_loops_of_every_kind(tmp_path):
    accepted = 0
    for seed in range(ATTEMPTS // 5):
        choose = random.Random(seed).choice
        arcs = [
            [choose("012"), choose("0123"), choose(SYMBOLS[:8]), choose(SYMBOLS), choose("0012")]
            for _ in range(8)
        ]
        (tmp_path / "x.att").write_text("".join("\t".join(arc) + "\n" for arc in arcs) + "3\n", "utf-8")
        accepted += attempt(tmp_path, None)
    assert accepted > ATTEMPTS / 20
