"""`morphtag explain`, on the little grammar with one context rule that helps and one that harms."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from taggers.cli import main

RULES = """rule	prefer	context	weight
with	ADP	_ Case=Ins	50
never	ADP	_ #	50
joined	ADP	_ + Any	50
"""
TREEBANK = """1	se	s	ADP	_	_	_	_	_	_
2	ženou	žena	NOUN	_	Case=Ins|Gender=Fem|Number=Sing	_	_	_	_

1	hledá	hledat	VERB	_	Person=3|VerbForm=Fin	_	_	_	_
2	se	se	PRON	_	Case=Acc|Reflex=Yes	_	_	_	_

1-2	seuž	_	_	_	_	_	_	_	_
1	se	s	ADP	_	_	_	_	_	_
2	už	už	ADV	_	_	_	_	_	_
3	se	se	PRON	_	Case=Acc|Reflex=Yes	_	_	_	_
4	už	už	ADV	_	_	_	_	_	_
"""


@pytest.fixture(scope="module")
def explain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explain") / "little"
    shutil.copytree(Path(__file__).parents[2] / "fixtures" / "little", folder)
    (folder / "context.tsv").write_text(RULES, "utf-8")

    def run(*arguments):
        result = CliRunner().invoke(main, ["explain", "-g", str(folder), *map(str, arguments)])
        assert result.exit_code == 0, result.output
        return [" ".join(line.split()) for line in result.stdout.splitlines()]

    return run


def test_a_sentence_shows_its_readings_and_the_rules_that_applied(explain):
    _, _, chosen, other, *_ = explain("se ženou")
    assert chosen.startswith("> s ADP (Case=Ins) 0.2")
    assert chosen.endswith("with ×50")
    assert other.startswith("se PRON Case=Acc Reflex=Yes 0.7")


def test_a_treebank_shows_counts_and_words_only_when_asked(explain, tmp_path):
    (tmp_path / "gold.conllu").write_text(TREEBANK, "utf-8")
    counts = [
        "rule row applies right wrong helps harms",
        "with 2 1 1 0 1 0",
        "never 3 1 0 1 0 1",
        "joined 4 1 1 0 1 0",
    ]
    assert explain("--treebank", tmp_path / "gold.conllu") == counts
    listed = explain("--treebank", tmp_path / "gold.conllu", "--words")
    assert any(line.startswith("never harms hledá [se] se PRON") for line in listed)
