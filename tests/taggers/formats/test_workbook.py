"""Correcting in a spreadsheet: `tag -o FILE.xlsx`, and `train --annotated FILE.xlsx`."""

import csv
import random

import openpyxl
import pytest
from click.testing import CliRunner

from morphfst.errors import MorphError
from taggers import Tagger
from taggers.cli import main
from taggers.formats import doubts, workbook
from taggers.formats.corrections import read_corrections

TEXT = "Sova se myje.\nBlx vidí ženu."
ACCUSATIVE = "NOUN Case=Acc|Gender=Fem|Number=Sing"


def run(*arguments, input=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


class Book:
    def __init__(self, path):
        self.path, self.book = path, openpyxl.load_workbook(path)
        self.sheet = self.book.active
        self.columns = {cell.value: cell.column for cell in self.sheet[1]}

    def cell(self, word, column):
        row = next(row for row in self.sheet.iter_rows() if row[self.columns["word"] - 1].value == word)
        return row[self.columns[column] - 1]

    def saved(self, word, **cells):
        for column, value in cells.items():
            self.cell(word, column).value = value
        self.book.save(self.path)
        return self.path


@pytest.fixture
def tagged(tiny_model_path, tmp_path):
    def tagged(text=TEXT, *options, status=0):
        path = tmp_path / "tagged.xlsx"
        output = run("tag", "-m", tiny_model_path, "-o", path, *options, input=text, status=status)
        return output if status else Book(path)

    return tagged


def checked(path):
    words = (word for words in read_corrections(path) for word in words)
    return [(word.form, word.lemma, str(word.tag)) for word in words if word.tag]


def test_a_word_stands_in_its_sentence_with_its_readings(tagged):
    book = tagged()
    cells = [book.cell("se", name).value for name in ("before", "after", "tag", "reading 1", "reading 2")]
    assert cells == ["Sova", "myje .", "PRON Case=Acc", "se PRON Case=Acc", "s ADP Case=Ins"]
    assert not book.cell("myje", "word").fill.fill_type and tagged("qwz").cell("qwz", "word").fill.fill_type
    (choices,) = book.sheet.data_validations.dataValidation
    assert book.cell("ženu", "correction").coordinate in choices
    assert choices.formula1.startswith(f"${book.cell('se', 'confirm').column_letter}2:")


def test_text_stays_text_and_counts_as_unchecked(tagged):
    words = ["=1+1", "#N/A", "+x", "1-2", "007", '"', "a\x1bb", "'=a", "_", "a=b", "x" * 40_000]
    book = tagged(" ".join(words), "--input", "tokens")
    assert {cell.data_type for row in book.sheet.iter_rows() for cell in row} == {"s", "n"}
    assert book.cell("007", "word").number_format == "@"
    assert [form for form, _, _ in checked(book.saved("=1+1", correction="ok"))] == ["=1+1"]


@pytest.mark.parametrize(
    ("cells", "lemma", "tag"),
    [
        ({"correction": "OK"}, "žena", ACCUSATIVE),
        ({"correction": "hnát VERB Person=1"}, "hnát", "VERB Person=1"),
        ({"correction": "case=dat"}, "žena", ACCUSATIVE.replace("Acc", "Dat")),
        ({"correction": "Gender=none"}, "žena", "NOUN Case=Acc|Number=Sing"),
        ({"correction": "INTJ"}, None, "INTJ"),
        ({"lemma": "žen"}, "žen", ACCUSATIVE),
        ({"tag": "NOUN Number=Plur|Case=Gen"}, "žena", "NOUN Case=Gen|Number=Plur"),
    ],
)
def test_only_checked_rows_are_read(tagged, cells, lemma, tag):
    path = tagged().saved("ženu", **cells)
    assert checked(path) == [("ženu", lemma, tag)]
    assert [[word.form for word in words] for words in read_corrections(path)][0][-3:] == [
        "vidí",
        "ženu",
        ".",
    ]


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ";"), ("a.csv", ","), ("a.txt", "\t")])
def test_a_table_may_be_sorted_and_saved_as_text(tagged, tiny_model_path, tmp_path, name, separator):
    book = tagged('Sova " se , myje ;', "--input", "tokens")
    expected = read_corrections(book.saved("se", correction="s ADP Case=Ins"))
    header, *rows = book.sheet.values
    with open(tmp_path / name, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([header, *reversed(rows)])
    assert read_corrections(tmp_path / name) == expected
    assert "Read 1 annotated" in run("train", "--annotated", tmp_path / name, "-o", tmp_path / "model")


def test_a_deleted_row_ends_a_sentence(tagged):
    book = tagged("Sova se myje.")
    book.sheet.delete_rows(3)
    assert [word.form for word in read_corrections(book.saved("myje", correction="x"))[0]] == ["myje", "."]


def test_the_words_of_one_token_stay_joined(tagged):
    rows = [f"{number}\t{form}" + "\t_" * 8 for number, form in [("1-2", "Sovase"), (1, "Sova"), (2, "se")]]
    path = tagged("\n".join(rows), "--input", "conllu").saved("se", correction="ok")
    assert [word.is_joined for word in read_corrections(path)[0]] == [False, True]


@pytest.mark.parametrize(
    ("correction", "message"),
    [("žena NOUN Case=Akk", "'Akk'"), ("NUON", "did you mean 'NOUN'"), ("NOUN Csae=Acc", "mean 'Case'")],
)
def test_a_mistyped_tag_is_one_error(tagged, tmp_path, correction, message):
    path = tagged().saved("se", correction=correction)
    (line,) = run("train", "--annotated", path, "-o", tmp_path / "model", status=1).splitlines()
    assert "row 3, column 'correction'" in line and message in line


def test_a_workbook_with_no_checked_row_is_refused(tagged):
    with pytest.raises(MorphError, match="no row is checked"):
        read_corrections(tagged().path)


def test_corrections_are_not_overwritten(tagged):
    tagged()
    path = tagged().saved("se", correction="ok")
    assert "holds corrections" in tagged(status=1)
    assert len(checked(path)) == 1


def test_too_many_words_are_refused(tagged, monkeypatch, tmp_path):
    monkeypatch.setattr(workbook, "MAX_WORDS", 5)
    assert "--least-certain" in tagged(status=1)
    assert not list(tmp_path.glob("*.xlsx"))


def test_one_doubt_is_shown_once(tagged):
    text = "Blx se myje.\n" * 6 + "Qwz se myje.\nSova se myje."
    book = tagged(text, "--input", "lines", "--least-certain", 2)
    assert [row[3] for row in book.sheet.values if row[1] == 1] == ["Blx", "Qwz"]
    rows = sorted(list(tagged(text, "--input", "lines").sheet.values)[1:], key=lambda row: -row[9])
    assert [row[3] for row in rows[:4]].count("Blx") == 1 and rows[0][3] == "Blx"


@pytest.mark.parametrize("seed", range(10))
def test_selection_is_greedy(seed):
    rng = random.Random(seed)
    text = [
        [(lemma, rng.random()) for lemma in rng.sample("abcdefghij", rng.randint(1, 4))] for _ in range(20)
    ]
    selection = doubts.Selection(6)
    selection.add([(words, bytes([number])) for number, words in enumerate(text)])
    stakes = {lemma: sum(dict(words).get(lemma, 0) for words in text) for lemma in "abcdefghij"}
    left = dict(enumerate(text))

    def worth(number):
        total = sum(stakes[lemma] * (doubts.SURE_WORTH + doubt) for lemma, doubt in left[number])
        return total / (len(left[number]) + doubts.SENTENCE_COST)

    for (number,) in selection.chosen():
        assert number == max(left, key=worth)
        for lemma, _ in left.pop(number):
            stakes[lemma] *= doubts.REPEAT
    assert len(left) == 14


def test_a_long_text_is_sifted_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(doubts, "LEAST_POOL", 5)
    monkeypatch.setattr(doubts, "MAX_LEMMAS", 5)
    selection = doubts.Selection(1)
    selection.add([([(str(number), 0.9 if number == 3 else 0.1)], bytes([number])) for number in range(99)])
    assert selection.chosen() == [bytes([3])] and max(len(selection.pool), len(selection.stakes)) < 10


def test_a_correction_teaches_the_whole_word(tmp_path):
    """The lexicon of the example grammar has no `glarp`, which looks like a noun."""
    from morphfst.workbench.starting import start_grammar

    grammar, model, path = tmp_path / "english", tmp_path / "model", tmp_path / "tagged.xlsx"
    start_grammar(str(grammar))
    (grammar / "acquired.tsv").write_text(
        "lemma\tparadigm\tforms\nglarped\tcat\tglarped 9\nglarp\tcat\tglarps 9"
    )
    treebank = tmp_path / "start.conllu"
    treebank.write_text("1\tthe\tthe\tDET" + "\t_" * 6 + "\n")

    def reading(form):
        (word,) = Tagger.load(model).tag_words([form])
        return word.lemma, word.tag.upos

    run("train", "-g", grammar, "--annotated", treebank, "--tagger", "tnt", "-o", model)
    assert reading("glarped") == ("glarped", "NOUN")
    run("tag", "-m", model, "-o", path, input="glarps")
    Book(path).saved("glarps", correction="glarp VERB Number=Sing Person=3 Tense=Pres VerbForm=Fin")
    run("train", "-g", grammar, "--annotated", treebank, "--annotated", path, "--tagger", "tnt", "-o", model)
    assert reading("glarped") == ("glarp", "VERB")
