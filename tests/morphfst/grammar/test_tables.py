import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer
from morphfst.grammar.tables import format_table, read_table

ROWS = [["form", "lemma", "weight"], ["ženě; ženou", "žena", "0,5"], ['"', '"', "1,5"], [";", ",", "2,5"]]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


VARIANTS = {
    "typed.tsv": "\n".join(map("\t".join, ROWS)),
    "bom.tsv": "\ufeff" + saved(ROWS, delimiter="\t"),
    "quoted.tsv": saved(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "decomposed.tsv": unicodedata.normalize("NFD", saved(ROWS, delimiter="\t")),
    "spaced.tsv": "\n\n\t\t\n".join(map(" \t ".join, ROWS)),
    "reordered.tsv": saved(
        [["Note", *map(str.upper, ROWS[0][::-1])], *(["x", *r[::-1]] for r in ROWS[1:])], delimiter="\t"
    ),
    "broken.tsv": saved(ROWS, delimiter="\t").replace("ženě; ženou", '"ženě;\nženou"'),
    "broken.csv": saved([[*row, "a\nb"] for row in ROWS]),
    "commas.csv": saved(ROWS),
    "semicolons.csv": "Words, first draft\n" + saved(ROWS, delimiter=";"),
    "stray tab.csv": saved(ROWS).replace("žena", "žena\t"),
    "tabs.csv": saved(ROWS, delimiter="\t"),
}


def values(path):
    return [[row.get(column) for column in ROWS[0]] for row in read_table(path).rows("form")]


@pytest.mark.parametrize("name", VARIANTS)
def test_tables_as_people_save_them(tmp_path, name):
    (tmp_path / name).write_bytes(VARIANTS[name].encode())
    assert values(tmp_path / name) == ROWS[1:]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(tmp_path / "words.xlsx")
    assert values(tmp_path / "words.xlsx") == ROWS[1:]


def test_an_unclosed_quotation_mark_swallows_no_row(tmp_path):
    rows = [["a", '"open'], ["b", 'closed"'], ['"', "x", 'the sign "']]
    (tmp_path / "t.tsv").write_text("\n".join(map("\t".join, rows)))
    assert read_table(tmp_path / "t.tsv").cells[:3] == rows


@settings(derandomize=True, deadline=None, max_examples=100)
@given(rows=st.lists(st.lists(st.text("až\"'=+-@,; ", max_size=5).map(str.strip), min_size=2), min_size=1))
def test_written_tables_come_back_and_hold_no_formula(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "written.tsv"
    path.write_bytes(format_table(rows))
    assert read_table(path).cells[: len(rows)] == rows
    cells = csv.reader(io.StringIO(path.read_text("utf-8")), delimiter="\t")
    assert not any(cell.startswith(tuple("=+-@")) for row in cells for cell in row)


@pytest.mark.compiled
def test_a_whole_grammar_from_a_spreadsheet(write_grammar, load):
    folder = write_grammar("czech")
    for path in list(folder.rglob("*.tsv")):
        text = saved([["Draft 2"], [], *read_table(path).cells], delimiter=";")
        path.with_suffix(".csv").write_bytes(unicodedata.normalize("NFD", text).encode("utf-8-sig"))
        path.unlink()
    words = ["mouše", "ker", "Olze", "sovami", "20-ti", "všé"]
    assert Analyzer.load(folder).analyze_all(words) == load("czech").analyze_all(words)
