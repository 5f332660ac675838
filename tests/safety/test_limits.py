"""Hard inputs, each in a process with little memory and time. docs/limits.md states the limits."""

import os
import random
import re
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from morphfst.limits import MAX_ANALYSES
from tests.safety.test_inputs import cells
from tests.safety.test_outputs import start

pytestmark = pytest.mark.compiled

MEMORY = 1 << 30
CPU_SECONDS = 20


def set_caps():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def capped(line, text="", status=0):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = start(line, preexec_fn=set_caps, environment={"OPENBLAS_NUM_THREADS": "1"}, **pipes)
    output, errors = process.communicate(text.encode())
    assert process.returncode == status and b"Traceback" not in errors, errors[-1000:]
    return (errors if status else output).decode()


def test_a_word_of_any_length_has_a_bounded_number_of_analyses():
    words = [
        "ne" * 3000 + "dobrý",
        "ne" * 47 + "dobrý",
        "-".join(["pes"] * 40),
        "-".join("a" * 50),
        "í" * 100,
    ]
    forms = [row[0] for row in cells(capped("morphfst analyze -g cs", "\n".join(words)))]
    assert all(0 < forms.count(word) <= MAX_ANALYSES for word in words)


def test_a_huge_token_leaves_its_neighbours_alone():
    rows = cells(capped("morphtag tag -m ru", f"Мама мыла {'ж' * 1_000_000} раму."))
    assert [row[3] for row in rows] == ["NOUN", "VERB", "X", "NOUN", "PUNCT"]


def test_an_endless_sentence_of_nonsense_loses_no_word():
    chance = random.Random(0)
    nonsense = ["".join(chance.choices("бвгдклмнаеиоуы", k=9)) for _ in range(2000)]
    words = chance.choices(nonsense, k=100_000)
    assert [row[1] for row in cells(capped("morphtag tag -m ru", " ".join(words)))] == words


@pytest.mark.parametrize("sign", [".", "(", "-", "a.", "1,", "a@", "\u0301", " ", "\n", "А. "])
def test_a_long_run_of_one_sign_takes_linear_time(sign):
    text = f"мама {sign * 50_000} раму"
    rows = cells(capped("morphtag tag -m ru", text))
    assert "".join(row[1] for row in rows) == "".join(text.split())


@pytest.mark.parametrize(
    "line, limit", [("morphfst analyze -g cs", "67,108,864"), ("morphtag tag -m ru", "16,000,000")]
)
def test_a_line_past_the_limit_is_refused(line, limit):
    assert limit in capped(line, "a" * 68_000_000, status=1)


@pytest.mark.parametrize(
    "path, line, limit",
    [
        ("little/lexicon.tsv", "morphfst compile little", "200,000,000"),
        ("little.mfst", "morphfst analyze -g little.mfst", "2,000,000,000"),
        ("little.model", "morphtag tag -m little.model", "2,000,000,000"),
    ],
)
def test_a_file_past_the_limit_is_refused(run, path, line, limit):
    os.truncate(path, int(limit.replace(",", "")) + 1)  # sparse, so it takes no room
    assert f"at most {limit} bytes" in capped(line, status=1)


def test_a_pair_that_is_too_long_is_skipped(run):
    for name in ("sk.txt", "cs.txt"):
        Path(name).write_text("slovo " * 5000 + "\n" + Path(name).read_text("utf-8"), "utf-8")
    assert list(map(bool, capped("morphtag align sk.txt cs.txt").splitlines())) == [False] + [True] * 5


def chain(length, cell):
    names = [f"p{number}" for number in range(length)]
    links = [f"a > {name}" for name in names[1:]]
    return "\n".join("\t".join(row) for row in (["cell", *names], ["tag", "NOUN"], [cell, *links, "a"]))


@pytest.mark.parametrize("length, cell", [(20, "Case=Nom/Gen/Dat/Acc"), (60, "Case=Nom")])
def test_continuations_are_not_multiplied_out(run, length, cell):
    Path("little/paradigms/chain.tsv").write_text(chain(length, cell))
    Path("little/lexicon.tsv").write_text(f"lemma\tparadigm\nk{'a' * length}\tp0\n")
    assert "NOUN\tCase=Nom" in capped("morphfst analyze -g little --no-guesser", f"k{'a' * length}\n")


MANY_TAGS = "NOUN Case=Nom/Gen/Dat/Acc/Voc/Loc/Ins Number=Sing/Dual/Plur Person=1/2/3 Gender=Masc/Fem/Neut"


@pytest.mark.parametrize(
    "table, text, limit",
    [
        (
            "words",
            f"form\ttag\na\t{MANY_TAGS} Tense=Past/Pres/Fut Mood=Ind/Imp/Cnd Degree=Pos/Cmp/Sup",
            "2,?000",
        ),
        ("contractions", "form\twords\n" + "(a|b|c)" * 30 + "\ta b", "5,?000"),
        ("rules", f"rule\tfrom\tto\tcontext\nfar\ta\te\ta {'Letter ' * 22}_", "8 classes"),
        ("shapes", "pattern\ttag\n((a{1000}){1000}){1000}\tX", "100,000"),
    ],
    ids=["tags", "contractions", "context", "repeats"],
)
def test_a_small_table_that_stands_for_too_much_is_refused(run, table, text, limit):
    Path(f"little/{table}.tsv").write_text(text)
    message = capped("morphfst compile little", status=1)
    assert f"{table}.tsv, row" in message and re.search(rf"\b{limit}\b", message), message[:500]


def test_a_stem_with_too_many_spellings_is_refused(run):
    Path("little/rules.tsv").write_text("rule\tfrom\tto\tcontext\tweight\nloose\ta\te\t_\t0.5")
    Path("little/paradigms/chain.tsv").write_text(chain(1, "Case=Nom"))
    for name in ("acquired", "derivations"):
        Path(f"little/{name}.tsv").unlink()
    for path in Path("little/paradigms").iterdir():
        if path.name != "chain.tsv":
            path.unlink()
    Path("little/lexicon.tsv").write_text(f"lemma\tparadigm\n{'ka' * 40}\tp0\n")
    assert re.search("chain.tsv, row 1.* 20,000 ways", capped("morphfst compile little", status=1))


@pytest.mark.parametrize(
    "pattern, said", [("((a{1000}){1000}){1000}", "100,000"), (r"(\w|\w\w|.)+(?=%)", "takes too long")]
)
def test_a_pattern_of_a_transfer_table_is_bounded(run, pattern, said):
    Path("little/from/sk.tsv").write_text(f"kind\tfrom\tto\ntag\tNOUN <{pattern}>\tADJ")
    word = "\t".join(["1", "a" * 80, "_", "NOUN", *"_" * 6])
    Path("sk.conllu").write_text(Path("sk.conllu").read_text("utf-8") + word + "\n\n", "utf-8")
    message = capped("morphtag train -g little --source sk sk.conllu --raw cs.txt -o m", status=1)
    assert "sk.tsv, row 2" in message and said in message
