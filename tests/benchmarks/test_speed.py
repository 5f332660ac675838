"""The speed benchmark's own arithmetic and inputs."""

import gzip
import sys

import pytest

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.table import HEADER, Row, growth, race
from benchmarks.speed.timing import NOTHING, Stopwatch, Timing, time_process


def test_a_process_is_charged_its_own_memory_and_not_its_sleep():
    timing = time_process((sys.executable, "-c", "import time; b'x' * 100_000_000; time.sleep(0.3)"))
    assert 95 < timing.memory < 140
    assert timing.wall > timing.cpu + 0.25


def test_a_failing_process_is_not_timed():
    with pytest.raises(RuntimeError, match="no good"):
        time_process((sys.executable, "-c", "import sys; sys.exit('no ' + 'good')"))


def test_commands_take_turns(tmp_path):
    log = tmp_path / "log"
    commands = [("sh", "-c", f"printf {letter} >> '{log}'") for letter in "ab"]
    assert len(Stopwatch(runs=3, patience=60).time_in_turns(commands)) == 2
    assert log.read_text() == "ababab"


def test_an_estimate_counts_start_up_once(tmp_path):
    stopwatch = Stopwatch(runs=1, patience=1)
    stopwatch.known = {(("rival",), NOTHING): Timing(1, 2, 10), (("rival",), tmp_path): Timing(3, 5, 20)}
    assert stopwatch.estimate(("rival",), tmp_path, 10) == Timing(21, 32, 20)


def test_a_row_gives_each_rival_s_time_over_ours():
    quick, slow = Timing(1, 4, 100), Timing(12, 6, 130)
    row = race("job", quick, "one", slow).beside("two", Timing(0.5, 1, 7))
    assert str(row) == "| job | 1.00 | 100 | one / two | 12.0 / 0.50 | 130 / 7 | 12.0x / 0.5x |"
    assert str(Row("job", quick).beside("rival", slow, by_wall=True)).endswith("| 1.5x |")
    assert str(growth("job", slow, quick)).endswith("| time 12.0, memory 1.30 |")
    assert str(Row("job", quick)).count("|") == str(row).count("|") == HEADER.splitlines()[0].count("|")


def test_a_small_treebank_has_whole_sentences_from_all_parts(tmp_path):
    (tmp_path / "ud" / "cs").mkdir(parents=True)
    sentences = [f"# sent_id = {number}\n1-2\tab\n1\ta\n2\tb\n\n" for number in range(10)]
    (tmp_path / "ud" / "cs" / "train.conllu.gz").write_bytes(gzip.compress("".join(sentences).encode()))
    assert Inputs(tmp_path, tmp_path).small_treebank("cs", 4).read_text() == sentences[0] + sentences[5]


def test_text_is_spread_over_unseen_files_and_never_repeats(tmp_path):
    (tmp_path / "raw").mkdir()
    for name, word in (("cs.txt.gz", "seen"), ("cs.news.txt.gz", "unseen")):
        lines = "".join(f"{word} {number}\n" for number in range(100))
        (tmp_path / "raw" / name).write_bytes(gzip.compress(2 * lines.encode()))
    inputs = Inputs(tmp_path, tmp_path)
    few, many = (inputs.text("cs", size).read_text().split("\n\n")[:-1] for size in (20, 300))
    assert few == [f"unseen {number}" for number in range(0, 100, 10)]
    assert len(many) == len(set(many)) == 150
    with pytest.raises(ValueError, match="400 of the 500"):
        inputs.text("cs", 500)
