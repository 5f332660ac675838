"""coverage --review, and confirm."""

import csv
import zipfile

import openpyxl
import pytest

from morphfst import Analyzer
from morphfst.grammar.tables import read_table
from morphfst.workbench.spreadsheets import spreadsheet

TEXT = "thus " * 20 + "barks " * 2 + "jump jumps jumped jumping " * 3
HEADER = ["ok", "lemma", "paradigm", "marks", "form", "tag", "gloss"]
ANSWERS = [
    HEADER,
    ["x", "hop", "walk", "double", "", "", '=jump, "lightly"'],
    ["", "bark", "cat", "", "", "", ""],
    ["X", "", "", "", "thus", "ADV", ""],
]


def listed(folder, tmp_path, text):
    folder.run("coverage", "--review", tmp_path / "review.csv", input=text)
    return list(read_table(tmp_path / "review.csv").rows("ok"))


def confirm(folder, rows, status=0):
    path = folder.path.parent / "review.xlsx"
    path.write_bytes(spreadsheet(rows, str(path)))
    return folder.run("confirm", path, status=status).output


def test_one_list_is_ranked_by_the_tokens_at_stake(acquired, tmp_path):
    rows = listed(acquired, tmp_path, TEXT)
    found = [(row.get("kind"), row.get("lemma") or row.get("form")) for row in rows]
    assert found == [("word", "thus"), ("entry", "bark"), ("entry", "jump")]
    stakes = [float(row.get("at stake")) for row in rows]
    assert stakes == sorted(stakes, reverse=True) and stakes[0] == 20


def test_other_scripts_and_markup_are_left_out(unedited, tmp_path):
    text = '<div class="zorp">блоги&nbsp;λόγος \\emph{dogs} http://a.org/b x86 </div>' * 5
    assert [row.get("form") or row.get("lemma") for row in listed(unedited, tmp_path, text)] == ["dogs"]
    assert "блоги" not in unedited.run("coverage", input=text).stdout


def test_an_ending_that_many_stems_take_is_a_missing_cell(folder, tmp_path):
    stems = ["walk", "jump", "kick", "lift"]
    folder.add("lexicon", *(f"{stem},walk" for stem in stems[1:]))
    text = " ".join(stem + ending for stem in stems for ending in ("", "s", "ed", "eth"))
    (note,) = [row.get("note") for row in listed(folder, tmp_path, text) if row.get("kind") == "ending"]
    assert note.startswith("4 stems like walk also take -eth")


def test_endings_that_alternate_are_a_missing_paradigm(unedited, tmp_path):
    text = "cactum cacta datum data stratum strata quantum quanta"
    notes = [row.get("note") for row in listed(unedited, tmp_path, text) if row.get("kind") == "ending"]
    assert notes[0].startswith("4 stems take both -a and -um")


def test_confirmed_rows_go_to_their_tables_once(folder):
    before = (folder.path / "lexicon.tsv").read_bytes()
    assert confirm(folder, ANSWERS).count("1 new row") == 2
    assert (folder.path / "lexicon.tsv").read_bytes().startswith(before)
    analyzer = Analyzer.load(folder.path)
    assert [analyzer.analyze(word)[0].source for word in ("hopped", "thus", "barks")] == [
        "lexicon",
        "words",
        "guesser",
    ]
    assert "already has" in confirm(folder, ANSWERS)


@pytest.mark.parametrize(
    ("name", "separator", "encoding"),
    [("lexicon.csv", ";", "utf-8-sig"), ("lexicon.csv", ",", "utf-8"), ("Lexicon.tsv", "\t", "utf-16")],
)
def test_a_text_table_keeps_its_layout_and_gains_columns(folder, name, separator, encoding):
    (folder.path / "lexicon.tsv").unlink()
    with open(folder.path / name, "w", encoding=encoding, newline="") as file:
        rows = [["My words", ""], ["Paradigm", "Lemma"], ["cat", "cat", "a note\nwith no header"]]
        csv.writer(file, delimiter=separator).writerows(rows)
        file.write(f"cat{separator}dog")
    before = read_table(folder.path / name).cells
    confirm(folder, ANSWERS)
    after = read_table(folder.path / name)
    assert all(new[: len(old)] == old for old, new in zip(before, after.cells, strict=False))
    cat, _, hop = after.rows("lemma")
    assert (cat.get("marks"), hop.get("marks"), hop.get("gloss")) == ("", "double", ANSWERS[1][-1])
    assert (folder.path / name).read_bytes().decode(encoding).endswith("\r\n")


def test_a_workbook_keeps_all_that_it_held(folder):
    (folder.path / "lexicon.tsv").unlink()
    path, book = folder.path / "lexicon.xlsx", openpyxl.Workbook()
    for row in (["lemma", "paradigm", "note"], ["cat", "cat", "=1+1"]):
        book.active.append(row)
    book.active["B3"].number_format = book.active["A9"].number_format = "@"
    book.create_sheet("notes")["A1"] = "mine"
    book.save(path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/media/image1.png", b"a picture")
    confirm(folder, ANSWERS)
    book = openpyxl.load_workbook(path)
    assert list(book.active.values)[:3] == [
        ("lemma", "paradigm", "note", "marks", "gloss"),
        ("cat", "cat", "=1+1", None, None),
        ("hop", "walk", None, "double", ANSWERS[1][-1]),
    ]
    assert book.active["E3"].data_type == "s" and book["notes"]["A1"].value == "mine"
    assert zipfile.ZipFile(path).read("xl/media/image1.png") == b"a picture"


def test_a_missing_table_is_made(folder):
    (folder.path / "words.tsv").unlink()
    confirm(folder, ANSWERS)
    assert (folder.path / "words.tsv").read_text() == "form\ttag\nthus\tADV\n"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["x", "hop", "wlak"], "column 'paradigm': unknown paradigm 'wlak'"),
        (["x", "", "", "", "so", "AVD"], "column 'tag'"),
        (["x", "", "", "", "so"], "needs a tag"),
        (["maybe", "hop", "walk"], "column 'ok'"),
    ],
)
def test_a_mistake_names_its_row_and_nothing_is_written(folder, row, message):
    before = [path.read_bytes() for path in sorted(folder.path.glob("*.tsv"))]
    (line,) = confirm(folder, [*ANSWERS, row], status=1).splitlines()
    assert "review.xlsx, row 5" in line and message in line
    assert [path.read_bytes() for path in sorted(folder.path.glob("*.tsv"))] == before


def test_answers_are_not_overwritten_until_they_are_in_the_grammar(folder):
    path = folder.path.parent / "review.xlsx"
    path.write_bytes(spreadsheet(ANSWERS, str(path)))
    assert "morphfst confirm" in folder.run("coverage", "--review", path, input=TEXT, status=1).stderr
    folder.run("confirm", path)
    folder.run("coverage", "--review", path, input=TEXT)
    assert "no row is confirmed" in folder.run("confirm", path, status=1).stderr


def test_a_bundled_grammar_is_not_changed(run):
    assert "of your own" in run("confirm", "-g", "cs", "review.tsv", status=1).stderr
