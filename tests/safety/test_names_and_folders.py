"""The name after -o chooses the format, and a folder stands for its files."""

import csv
import json
import lzma
import re
import unicodedata
from pathlib import Path

import openpyxl
import pytest

ANALYZE, TAG = "morphfst analyze -g little.mfst", "morphtag tag -m little.model"


def rows_of(name):
    if name.endswith(".xlsx"):
        sheet = openpyxl.load_workbook(name).active
        assert not any(cell.data_type == "f" for row in sheet for cell in row)
        header, *rows = sheet.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    text = Path(name).read_text("utf-8-sig")
    if name.endswith(".json"):
        return json.loads(text)
    if name.endswith(".jsonl"):
        return list(map(json.loads, text.splitlines()))
    return list(csv.DictReader(text.splitlines(), delimiter="\t" if name.endswith(".tsv") else ","))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.json", "a.jsonl"])
def test_analyses_go_into_the_table_that_is_named(run, name):
    run(f"{ANALYZE} --best 1 -o {name}", input='ženou\n=1+1\n"\n')
    first, formula, mark = rows_of(name)
    assert (first["lemma"], float(first["probability"]), mark["form"]) == ("žena", 1, '"')
    assert formula["form"] == ("'=1+1" if name == "a.csv" else "=1+1")


@pytest.mark.parametrize("name", ["t.tsv", "t.CSV", "t.json"])
def test_tagged_words_go_into_the_table_that_is_named(run, name):
    run(f"{TAG} cs.txt -o {name}")
    assert [row["lemma"] for row in rows_of(name)[:3]] == ["mladý", "žena", "hledat"]


def test_the_name_chooses_unless_a_format_is_asked_for(run):
    run(f"{TAG} cs.txt -o t.jsonl.xz")
    assert lzma.decompress(Path("t.jsonl.xz").read_bytes()).decode() == run(f"{TAG} --format jsonl cs.txt")
    run(f"{TAG} --format conllu cs.txt -o t.jsonl")
    assert Path("t.jsonl").read_text("utf-8") == run(f"{TAG} cs.txt")


@pytest.mark.parametrize("line", [f"{ANALYZE} words.txt", f"{TAG} cs.txt", "morphtag align sk.txt cs.txt"])
def test_a_name_that_promises_another_format_is_refused(run, line):
    assert "writes no .docx file" in run(f"{line} -o a.docx", status=1)
    assert not Path("a.docx").exists()


@pytest.fixture
def texts(run):
    Path("texts/inner").mkdir(parents=True)
    Path("texts/a.txt").write_text("ženou\n", "utf-8")
    Path("texts/b.txt").write_bytes(b"hrad\n" * 20_000 + "žena\n".encode("cp1250"))
    Path("texts/inner/c.txt").write_text("sovu\n", "utf-16")
    Path("texts/Thumbs.db").write_bytes(b"\xd0\xcf\x11\xe0")
    Path("texts/d.docx").write_bytes(b"PK\x03\x04")


@pytest.mark.parametrize("line", [ANALYZE, TAG, f"{TAG} -j 2"])
def test_a_folder_is_finished_despite_its_bad_files(run, texts, line):
    message = run(f"{line} texts -o out.txt", status=1)
    assert "2 of 4 files" in message and "b.txt, line 20001" in message and "Word document" in message
    written = Path("out.txt").read_text("utf-8")
    assert "žena" in written and "sova" in written and "hrad" not in written


def test_each_good_file_of_a_folder_gets_its_output(run, texts):
    run(f"{TAG} texts -o tagged/", status=1)
    assert sorted(path.name for path in Path("tagged").rglob("*.*")) == ["a.conllu", "c.conllu"]


def test_an_old_output_is_kept_if_every_input_fails(run, texts):
    Path("out.txt").write_text("old")
    run(f"{TAG} texts/b.txt texts/d.docx -o out.txt", status=1)
    assert Path("out.txt").read_text() == "old"


def test_combined_output_marks_its_documents(run):
    Path("empty.txt").write_text("")
    marks = re.findall("# newdoc id = (.*)\n# newpar\n", run(f"{TAG} cs.txt empty.txt sk.txt"))
    assert marks == ["cs.txt", "sk.txt"] and "newdoc" not in run(f"{TAG} cs.txt")


@pytest.mark.parametrize("kind", ["text", "lines"])
def test_the_text_can_be_put_together_again(run, kind):
    text = "\n Žena  hledá,\taby\xa0hledala.\n\n\n  Sova hledá\nhrad. Moucha.\n"
    rebuilt, inside = "", 0
    for line in run(f"{TAG} --input {kind}", input=text).splitlines():
        if line[:1].isdigit() and (inside := inside - 1) < 0:
            number, form, *_, misc = line.split("\t")
            notes = dict(note.split("=") for note in misc.split("|") if note != "_")
            after = "" if "SpaceAfter" in notes else notes.get("SpacesAfter", " ")
            rebuilt += notes.get("SpacesBefore", "") + form + after
            inside = 2 * ("-" in number)
    assert json.loads(f'"{rebuilt}"'.replace("\\s", " ")) == text


def test_conllu_is_composed(run):
    text = "Mladá žena hledá žížalu."
    assert run(TAG, input=unicodedata.normalize("NFD", text)) == run(TAG, input=text)
