"""Files as spreadsheets and other programs save them."""

import bz2
import datetime
import gzip
import io
import lzma
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer, MorphError
from morphfst.grammar.tables import read_table
from morphfst.text import files
from morphfst.text.shapes import compile_pattern, match_in_time
from morphfst.text.terminal import for_people
from morphfst.text.wordlists import read_word_lines, word_on


def words_in(path):
    return list(filter(None, map(word_on, "".join(read_word_lines(path)).split("\n"))))


@pytest.mark.parametrize(
    "heading, row",
    [
        ("", "{rank}\t{word}\t12"),
        ("\tword\tcount\n", "{rank}\t{word}\t12"),
        (",word,count\n", "{rank},{word},12"),
        ('"","word","count"\n', '"{rank}","{word}",12'),
        ("My list\n\nRank;Freq;Word\n", "{rank};12;{word}"),
        ("", "  {rank}. {word} 12"),
    ],
)
def test_ranks_are_no_words(tmp_path, heading, row):
    words = ["ženou", "!", "1990", "hrad"]
    rows = [row.format(rank=rank, word=word) for rank, word in enumerate(words)]
    (tmp_path / "list").write_text(heading + "\n".join(rows), "utf-8")
    assert words_in(tmp_path / "list") == words


@pytest.mark.parametrize("words", [["1990", "2,4-D", "3,14"], ["600 000", "1 000"], ["1990", "hrad"]])
@pytest.mark.parametrize("count", ["", "\t12"])
def test_numbers_with_no_word_after_them_are_words(tmp_path, words, count):
    (tmp_path / "list").write_text("".join(f"{word}{count}\n" for word in words), "utf-8")
    assert words_in(tmp_path / "list") == words


@settings(derandomize=True, deadline=None)
@given(st.text('12 a.,;"\t\n\0'))
def test_any_list_is_read(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "list"
    path.write_text(f"1 {text}", "utf-8")
    try:
        assert len(words_in(path)) <= text.count("\n") + 1
    except MorphError as error:
        assert "not utf-8" in str(error)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("suffix, pack", [("", bytes), (".xz", lzma.compress), (".BZ2", bz2.compress)])
def test_a_byte_order_mark_names_the_encoding(tmp_path, codec, suffix, pack):
    (tmp_path / f"a{suffix}").write_bytes(pack("\ufeffžena\r\nдом".encode(codec)))
    assert list(files.read_lines(tmp_path / f"a{suffix}", "cp1250")) == ["žena", "дом"]


@pytest.mark.parametrize("suffix", files.COMPRESSORS)
def test_a_damaged_archive_is_named(tmp_path, suffix):
    (tmp_path / f"a{suffix}").write_bytes(b"only text " * 9)
    with pytest.raises(MorphError, match=f"a{suffix}: "):
        files.read_bytes(tmp_path / f"a{suffix}")


def test_an_archive_does_not_unpack_without_end(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a\n" * 5_000_000) * 100)
    with pytest.raises(MorphError, match="unpacks to over"):
        sum(map(len, files.read_text(tmp_path / "a.gz")))
    with pytest.raises(MorphError, match="at most 1,000 bytes"):
        list(files.read_text(tmp_path / "a.gz", limit=1000))


def workbook(path, rows, merged=(), edit=lambda sheet: sheet):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    book.save(data)
    with zipfile.ZipFile(data) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, edit(source.read(name)) if "sheet1" in name else source.read(name))
    return path


def test_a_merged_ending_stands_in_each_column_and_a_heading_only_once(tmp_path):
    rows = [["cell", "hrad", "stroj"], ["Singular"], ["Case=Ins", "em"], ["Case=Dat", "u", "i"], ["Case=Loc"]]
    table = read_table(workbook(tmp_path / "a.xlsx", rows, ["A2:C2", "B3:C3", "C4:C5"]))
    found = [(row.get("hrad"), row.get("stroj")) for row in table.rows("cell")]
    assert found == [("", ""), ("em", "em"), ("u", "i"), ("", "i")]


@pytest.mark.parametrize(
    "rows, merged",
    [
        ([["lemma", "paradigm"], [], ["hrad", "hrad"]], ["A1:A2", "B1:B2"]),
        ([["from", "to"], ["a", "aa"], [], ["b", "c"]], ["A2:A3", "B2:B3"]),
        ([["form", "tag", "weight"], ["a", "CCONJ"]], ["B2:C2"]),
        ([["cell", "hrad"], ["Case=Ins", "em", "rare"]], ["B1:C1"]),
    ],
)
def test_cells_that_are_merged_for_room_say_nothing_more(tmp_path, rows, merged):
    table = read_table(workbook(tmp_path / "a.xlsx", rows, merged))
    assert [list(filter(None, cells)) for cells in table.cells] == rows


def test_rows_past_the_declared_dimension_are_read(tmp_path):
    rows = [["lemma", "paradigm"], ["a", "b"]]
    path = workbook(tmp_path / "a.xlsx", rows, edit=lambda sheet: sheet.replace(b"A1:B2", b"A1:A1"))
    assert read_table(path).cells == rows


def test_a_workbook_does_not_unpack_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr("morphfst.text.workbooks.MAX_TABLE_BYTES", 100_000)
    with pytest.raises(MorphError, match="may unpack to at most"):
        read_table(workbook(tmp_path / "a.xlsx", [["a"]], edit=lambda sheet: sheet + b" " * 100_000))


@pytest.mark.parametrize(
    "value, kind", [(datetime.date(2020, 3, 1), "a date"), (True, "a truth value"), ("#NAME?", "a formula")]
)
def test_what_a_spreadsheet_converted_is_no_word(run, value, kind):
    Path("little/lexicon.tsv").unlink()
    header, sound = ["lemma", "paradigm", "checked", "gloss"], ["hrad", "hrad", value, value]
    workbook("little/lexicon.xlsx", [header, sound, [value, "hrad"]])
    with pytest.warns() as caught:
        analyzer = Analyzer.load("little")
    wanted = f"row 3, column 'lemma': the spreadsheet has turned this cell into {kind}.*This row is ignored"
    assert any(re.search(wanted, str(each.message)) for each in caught)
    assert analyzer.analyze("hradem")[0].source == "lexicon"
    assert "lexicon" not in {each.source for each in analyzer.analyze(str(value))}

    workbook("little/lexicon.xlsx", [header, ["hrad", value]])
    [mistake] = run("morphfst compile little", status=1).splitlines()
    assert f"row 2, column 'paradigm': the spreadsheet has turned this cell into {kind}" in mistake


def test_a_mistyped_tag_is_not_blamed_on_the_words_of_its_paradigm(run):
    table = Path("little/paradigms/nouns.tsv")
    table.write_text(table.read_text("utf-8").replace("NOUN", "NUON", 1), "utf-8")
    message = run("morphfst compile little", status=1)
    assert "unknown part of speech 'NUON'" in message and "lexicon.tsv" not in message


def test_unicode_text_is_a_table(run):
    expected, table = run("morphfst analyze -g little words.txt"), Path("little/lexicon.tsv")
    table.with_suffix(".txt").write_text(table.read_text("utf-8"), "utf-16")
    table.unlink()
    assert run("morphfst analyze -g little words.txt") == expected


def test_a_table_in_another_encoding_gets_advice_that_works(run):
    Path("little/lexicon.tsv").write_text("lemma\tparadigm\nžena\tžena\n", "cp1252")
    message = run("morphfst analyze -g little words.txt", status=1)
    assert "CSV UTF-8" in message and "--encoding" not in message


def test_what_is_ignored_is_said_each_time(run):
    Path("little/lexicon.tsv").unlink()
    book = openpyxl.load_workbook(
        workbook("little/lexicon.xlsx", [["lemma", "paradigm", "wieght"], ["hrad"] * 3])
    )
    book.create_sheet("verbs").append(["dělat"])
    book.save("little/lexicon.xlsx")
    Path("little/rules.ods").write_text("")
    for _ in range(2):
        with pytest.warns() as caught:
            Analyzer.load("little")
        said = " ".join(str(each.message) for each in caught)
        assert re.search("rules.ods: this file is ignored.*sheet 'verbs'.*did you mean 'weight'", said)


def test_the_labels_of_a_dictionary_are_no_stray_table(run):
    Path("little/labels.tsv").write_text("label\ttag\n")
    assert "ignored" not in run("morphfst compile little")


def test_a_model_stands_for_its_grammar(run):
    assert run("morphfst analyze -g little.model words.txt") == run(
        "morphfst analyze -g little.mfst words.txt"
    )
    run("morphtag train --tagger tnt --annotated cs.conllu -o bare.model")
    assert "has no grammar" in run("morphfst analyze -g bare.model words.txt", status=1)


def test_a_pattern_that_runs_away_is_named(monkeypatch):
    monkeypatch.setattr("morphfst.text.shapes.MATCH_SECONDS", 0.01)
    with pytest.raises(MorphError, match="^row 3: .* takes too long"):
        match_in_time(compile_pattern(r"(\d|\d\d)+(?=%)"), "1" * 60, lambda: "row 3:")


def test_a_terminal_is_shown_control_characters():
    class Screen(io.BytesIO):
        def isatty(self):
            return True

    original = io.TextIOWrapper(screen := Screen(), "cp1252")
    stream = for_people(original)
    stream.write("ř\x1b[2J\t")
    stream.buffer.write("\x9b\n".encode())
    assert screen.getvalue().decode() == "ř\\x1b[2J\t\\x9b\n"
