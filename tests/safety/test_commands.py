"""What every command offers, and what it does without."""

import subprocess
from importlib.metadata import version

import pytest
from click.testing import CliRunner

import morphfst.cli
import taggers.cli
from tests.safety.test_outputs import python

pytestmark = pytest.mark.compiled

PROGRAMS = {"morphfst": morphfst.cli.main, "morphtag": taggers.cli.main}
COMMANDS = [f"{program} {name}" for program, main in PROGRAMS.items() for name in main.names]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    _, heading, examples = run(f"{command} --help").partition("Example")
    assert heading and command in examples


@pytest.mark.parametrize("program", PROGRAMS)
def test_version(run, program):
    assert run(f"{program} --version").split()[-1] == version("morphfst")


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("morphfst ana", "plain,analyze"),
        ("morphfst analyze --no-g", "plain,--no-guesser"),
        ("morphfst analyze -g r", "plain,ru"),
        ("morphfst analyze -g ./", "file,./"),
        ("morphfst analyze -o out", "file,out"),
        ("morphtag tag --input co", "plain,conllu"),
        ("morphtag tag -m lit", "file,lit"),
        ("morphtag train --raw cs", "file,cs"),
    ],
)
def test_completion(typed, offered):
    program, *words = typed.split()
    variables = {f"_{program.upper()}_COMPLETE": "bash_complete", "COMP_WORDS": typed}
    result = CliRunner(env=variables | {"COMP_CWORD": str(len(words))}).invoke(
        PROGRAMS[program], prog_name=program
    )
    assert result.output.split() == [offered]


WITHOUT_HEAVY_LIBRARIES = """
import sys
sys.modules.update(dict.fromkeys(["pynini", "numpy", "scipy", "gensim", "openpyxl", "tqdm"]))
import morphfst.cli, taggers.cli
{"morphfst": morphfst.cli.main, "morphtag": taggers.cli.main}[sys.argv[1]](sys.argv[2:])
"""


@pytest.mark.parametrize(
    "line, printed",
    [
        ("morphfst analyze -g cs words.txt", "ženou\tžena\tNOUN"),
        ("morphtag tag -m little.model cs.txt", "sovu\tsova\tNOUN"),
    ],
)
def test_analyzing_and_tagging_need_no_heavy_library(run, line, printed):
    output, errors = python(
        "-c", WITHOUT_HEAVY_LIBRARIES, *line.split(), stdout=subprocess.PIPE
    ).communicate()
    assert printed in output.decode(), errors


@pytest.mark.parametrize(
    "line",
    [
        "morphfst compile little",
        "morphfst analyze -g little words.txt",
        "morphfst generate -g little.mfst --paradigm žena sova",
        "morphfst acquire -g little.mfst cs.txt",
        "morphfst test -g little.mfst",
        "morphfst explain -g little.mfst ženou",
        "morphfst report -g little.mfst",
        "morphfst export -g little.mfst",
    ],
)
def test_without_pynini_compiling_says_how_to_get_it(run, line):
    with open("little/words.tsv", "a") as table:
        table.write("a\t\tCCONJ\n")
    errors = python(
        "-c", WITHOUT_HEAVY_LIBRARIES.replace(', "numpy", "scipy"', ""), *line.split()
    ).communicate()[1]
    assert errors.count(b"\n") == 1 and b"conda install -c conda-forge pynini" in errors
