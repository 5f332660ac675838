"""No command loses a file, and each gives the same bytes every time."""

import gzip
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import morphfst.cli
import taggers.cli

pytestmark = pytest.mark.compiled

ROOT = Path(morphfst.__file__).parents[1]
BITEXT = "--source sk sk.conllu --bitext sk sk.txt cs.txt"
TABLE = "little/lexicon.tsv"

# Each command that has -o, with the files that it reads.
WRITERS = {
    "morphfst compile little": [TABLE, "little/grammar.toml"],
    "morphfst analyze -g little words.txt": ["words.txt", TABLE],
    "morphfst generate -g little.mfst žena": ["little.mfst"],
    "morphfst generate -g little --grid žena": [TABLE],
    "morphfst acquire -g little cs.txt": ["cs.txt", TABLE, "little/grammar.toml"],
    "morphfst explain -g little mouše": [TABLE],
    "morphfst coverage -g little cs.txt": ["cs.txt", TABLE],
    "morphfst evaluate -g little cs.conllu": ["cs.conllu", TABLE],
    "morphfst report -g little cs.txt": ["cs.txt", TABLE],
    "morphfst export -g little": [TABLE],
    "morphtag tag -m little.model -g little cs.txt": ["cs.txt", "little.model", TABLE],
    "morphtag train --tagger tnt -g little --annotated cs.conllu": ["cs.conllu", TABLE],
    "morphtag align sk.txt cs.txt": ["sk.txt", "cs.txt"],
    f"morphtag project {BITEXT} --alignments links.txt": ["sk.conllu", "cs.txt", "links.txt"],
    "morphtag evaluate -g little cs.conllu cs.conllu": ["cs.conllu", TABLE],
    "morphtag agree cs.conllu cs.conllu": ["cs.conllu"],
}
TRAININGS = [
    "morphtag train -g little --annotated cs.conllu --seed 3",
    "morphtag train -g little --source sk sk.conllu --raw cs.txt --bitext sk sk.txt cs.txt",
    f"morphtag train --tagger hmm {BITEXT}",
    f"morphtag train --tagger wsabie --method type {BITEXT}",
]


def files(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def python(*arguments, environment=(), **options):
    variables = {**os.environ, "PYTHONPATH": str(ROOT), **dict(environment)}
    return subprocess.Popen([sys.executable, *arguments], env=variables, stderr=subprocess.PIPE, **options)


def start(line, **options):
    program, *arguments = shlex.split(line)
    return python("-m", {"morphtag": "taggers"}.get(program, program), *arguments, **options)


def test_every_command_with_an_output_is_tried():
    with_output = {
        f"{program} {name}"
        for program, main in (("morphfst", morphfst.cli.main), ("morphtag", taggers.cli.main))
        for name in main.names
        if any("-o" in option.opts for option in main.get_command(None, name).params)
    }
    assert with_output == {" ".join(line.split()[:2]) for line in WRITERS}


@pytest.mark.parametrize("line", WRITERS)
def test_an_input_is_never_the_output(run, line):
    before = files()
    for path in WRITERS[line]:
        message = run(f"{line} -o ./{path}", status=1)
        assert "is also an input" in message or f"writes no {Path(path).suffix} file" in message, path
        os.symlink(path, "link")
        assert "is also an input" in run(f"{line} -o link", status=1), path
        os.remove("link")
    assert files() == before


def test_a_file_that_comes_through_standard_input_is_an_input(run):
    before = files()
    with open("words.txt") as words:
        assert (
            b"is also an input"
            in start("morphfst analyze -g little -o words.txt", stdin=words).communicate()[1]
        )
    assert files() == before


@pytest.mark.parametrize("line", WRITERS)
def test_a_full_disk_or_an_interruption_leaves_the_old_file(run, line, monkeypatch):
    run(f"{line} -o out")
    Path("out").write_text("old")
    before = files()

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        message = run(f"{line} -o out", status=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert message.endswith("Error: out: File too large\n")
    assert files() == before

    monkeypatch.setattr(os, "fsync", lambda descriptor: signal.raise_signal(signal.SIGINT))
    assert "Aborted" in run(f"{line} -o out", status=1)
    assert files() == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("line", ["morphfst analyze -g little", "morphtag tag -m little.model --jobs 2"])
def test_a_signal_halfway_leaves_nothing_behind(run, line, stop):
    Path("out").write_text("old")
    before = files()
    with start(f"{line} -o out", stdin=subprocess.PIPE, start_new_session=True) as process:
        process.stdin.write("Žena hledá sovu.\n\n".encode() * 20_000)
        process.stdin.flush()
        while not any(path.stat().st_size for path in Path().glob(".out.*")):
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, stop)
        try:
            assert process.wait(30) != 0
        finally:
            process.kill()
        assert b"Traceback" not in process.stderr.read()
    assert files() == before


def test_workers_end_with_a_parent_that_is_killed(run):
    line = "morphtag tag -m little.model --input lines --jobs 2"
    with start(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"sova\n")
        assert process.stdout.readline()
        process.kill()
        process.communicate(timeout=30)  # the pipes stay open as long as any worker lives


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_worker_that_dies_is_one_line(run):
    line = "morphtag tag -m little.model --input lines --jobs 2"
    process = start(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    try:
        process.stdin.write(b"sova\n")
        assert process.stdout.readline()
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(workers[0]), signal.SIGKILL)
        errors = process.communicate(b"sova\n" * 100_000, timeout=30)[1]
    finally:
        process.kill()
    assert errors.count(b"\n") == 1 and b"try fewer --jobs" in errors


@pytest.mark.parametrize("line", ["morphfst analyze -g little", "morphtag tag -m little.model"])
def test_a_reader_that_leaves_early_is_no_error(run, line):
    Path("long.txt").write_text("žena\n\n" * 50_000, "utf-8")
    with start(f"{line} long.txt", stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_standard_output_is_one_line(run):
    with (
        open("/dev/full", "wb") as full,
        start("morphfst analyze -g little words.txt", stdout=full) as process,
    ):
        assert process.stderr.read().decode().count("\n") == 1
        assert process.wait() == 1


def test_a_word_in_a_pipe_is_answered_before_the_next_comes_whatever_the_locale(run):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with start("morphfst analyze -g little", environment=ascii_locale, **pipes) as process:
        for word, lemma in (("ŽENOU", "žena"), ("Mouše", "moucha")):
            process.stdin.write(f"{word}\n".encode())
            assert process.stdout.readline().decode().split("\t")[:2] == [word, lemma]


def test_builds_at_once_agree_with_a_build_alone(run):
    shutil.rmtree("little/.build")
    builds = [start(f"morphfst compile little -o {number}.mfst") for number in range(3)]
    assert [(build.communicate(), build.returncode)[1] for build in builds] == [0, 0, 0]
    paths = ["0.mfst", "1.mfst", "2.mfst", "little/.build/grammar.mfst"]
    assert {Path(path).read_bytes() for path in paths} == {Path("little.mfst").read_bytes()}
    assert not list(Path().rglob("*.tmp"))


def test_a_damaged_cache_is_built_again(run):
    for path in Path("little/.build").iterdir():
        path.write_bytes(path.read_bytes()[:-20])
    assert run("morphfst analyze -g little words.txt") == run("morphfst analyze -g little.mfst words.txt")


RUN_ALL = """
import shlex, sys, morphfst.cli, taggers.cli
for number, line in enumerate(sys.argv[1:]):
    program, *arguments = shlex.split(line)
    main = morphfst.cli.main if program == "morphfst" else taggers.cli.main
    main([*arguments, "-o", f"results/{number}.gz"], standalone_mode=False)
"""


def test_the_same_input_and_seed_give_the_same_bytes_in_another_process_and_folder(run, tmp_path):
    shutil.rmtree("little/.build")
    os.mkdir("results")
    lines = [*WRITERS, *TRAININGS]
    folders = [shutil.copytree(".", tmp_path / name) for name in ("one", "another")]
    processes = [
        python("-c", RUN_ALL, *lines, cwd=folder, environment={"PYTHONHASHSEED": str(number)})
        for number, folder in enumerate(folders)
    ]
    for process in processes:
        errors = process.communicate()[1]
        assert process.returncode == 0, errors
    for number, line in enumerate(lines):
        one, another = ((folder / f"results/{number}.gz").read_bytes() for folder in folders)
        assert gzip.decompress(one) and one == another, line
