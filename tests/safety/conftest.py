"""These tests use the commands as a user does, in a folder that holds a copy of tests/fixtures."""

import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import morphfst.cli
import taggers.cli

FIXTURES = Path(__file__).parents[1] / "fixtures"
PROGRAMS = {"morphfst": morphfst.cli.main, "morphtag": taggers.cli.main}


def invoke(line, input=None, status=0):
    """What the command prints: its result, or its error if `status` is not 0."""
    program, *arguments = shlex.split(line)
    result = CliRunner().invoke(PROGRAMS[program], arguments, input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return (result.stderr_bytes if status else result.stdout_bytes).decode(errors="replace")


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("safety") / "files"
    shutil.copytree(FIXTURES, folder, ignore=shutil.ignore_patterns(".build", "formats"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        invoke("morphfst compile little -o little.mfst")
        invoke("morphtag train --tagger tnt -g little --annotated cs.conllu -o little.model")
    return folder


@pytest.fixture
def run(prepared, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(prepared, tmp_path / "files"))
    return invoke
