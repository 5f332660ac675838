"""The tests of the workbench run its commands on the grammar that `morphfst new` writes."""

import pytest
from click.testing import CliRunner

from morphfst.cli import main
from morphfst.workbench.starting import start_grammar


class Folder:
    def __init__(self, path):
        self.path = path
        start_grammar(str(path))

    def add(self, table, *rows):
        """Cells are separated by commas."""
        with open(self.path / f"{table}.tsv", "a", encoding="utf-8") as file:
            file.writelines(row.replace(",", "\t") + "\n" for row in rows)

    def replace(self, table, old, new):
        path = self.path / f"{table}.tsv"
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")

    def run(self, command, *arguments, status=0, input=None):
        return run_command(command, "-g", self.path, *arguments, status=status, input=input)


def run_command(*arguments, status=0, input=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture
def run():
    return run_command


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "small")


@pytest.fixture(scope="session")
def unedited(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("unedited") / "small")


@pytest.fixture(scope="session")
def acquired(tmp_path_factory):
    """`bark` is two entries that share a form, `thus` a plural with no singular, and `jump` beyond doubt."""
    folder = Folder(tmp_path_factory.mktemp("acquired") / "small")
    folder.add(
        "acquired",
        "lemma,paradigm,marks,weight,forms",
        "thu,cat,,40,thus 40",
        "bark,walk,,14,barks 6; barked 8",
        "bark,cat,,4,barks 4",
        "jump,walk,,12,jump 5; jumps 2; jumped 3; jumping 2",
        "box,cat,,7,boxes 7",
    )
    return folder
