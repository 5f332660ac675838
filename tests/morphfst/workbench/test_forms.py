"""generate --grid and analyze --segment."""

from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer, Tag
from morphfst.workbench.grids import grids
from morphfst.workbench.layout import aligned
from morphfst.workbench.segments import Segmenter, SegmentWriter


def laid_out(*forms):
    return [
        (title, [list(header), *rows])
        for title, header, rows in grids((text, Tag("ADJ", feats)) for text, feats in map(str.split, forms))
    ]


def test_cases_go_down_and_numbers_across():
    assert laid_out(
        "a Case=Nom|Number=Sing|Degree=Pos",
        "b Case=Gen|Number=Sing|Degree=Pos",
        "c Case=Gen|Number=Plur|Degree=Pos",
        "d Case=Gen|Number=Plur|Degree=Pos|Style=Coll",
    ) == [("ADJ Degree=Pos", [["", "Sing", "Plur"], ["Nom", "a", ""], ["Gen", "b", "c, d (Coll)"]])]


def test_a_form_for_all_genders_stands_under_each():
    assert laid_out(
        "m Case=Nom|Number=Sing|Gender=Masc",
        "p Case=Nom|Number=Plur",
        "f Case=Nom|Number=Sing|Gender=Fem",
        "g Case=Gen|Number=Sing",
    )[0][1] == [["", "Sing Masc", "Sing Fem", "Plur"], ["Nom", "m", "f", "p"], ["Gen", "g", "g", ""]]


def test_tenses_share_a_grid():
    assert laid_out("a Person=1|Tense=Pres", "b Person=2|Tense=Past")[0][1][1:] == [
        ["Tense=Pres 1", "a"],
        ["Tense=Past 2", "b"],
    ]


NAMES = ["Case", "Number", "Gender", "Animacy", "Person", "Tense"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.dictionaries(st.sampled_from(NAMES), st.sampled_from("AB")), max_size=12))
def test_no_form_is_lost(tags):
    forms = [(f"form{number}", Tag.of("ADJ", features)) for number, features in enumerate(tags)]
    cells = [cell for grid in grids(forms) for row in grid.rows for cell in row[1:] if cell]
    assert {text for cell in cells for text in cell.split(", ")} == {text for text, _ in forms}


def test_an_exception_takes_its_cells_place(unedited):
    assert unedited.run("generate", "--grid", "child").stdout.split()[-4:] == [
        "Sing",
        "Plur",
        "child",
        "children",
    ]


def test_generate_in_a_chosen_paradigm(unedited):
    result = unedited.run("generate", "--paradigm", "walk", "--marks", "double", "run", "VerbForm=Ger")
    assert result.stdout == "running\trun\tVERB\tVerbForm=Ger\n"
    assert unedited.run("generate", "--grid", "--paradigm", "cat", "dog").stdout.startswith(
        "dog like cat: NOUN"
    )
    error = unedited.run("generate", "--paradigm", "wlak", "run", status=1).stderr
    assert "--paradigm: unknown paradigm 'wlak'; did you mean 'walk'?" in error


def test_a_grid_never_replaces_a_table(unedited):
    result = unedited.run("generate", "--grid", "-o", unedited.path / "lexicon.tsv", "cat", status=1)
    assert "also an input" in result.stderr


def test_columns_line_up_whatever_the_script():
    assert aligned([["e\u0301", 1], ["猫", 1000], ["\x1b", 0.5]]) == [
        "e\u0301         1",
        "猫    1,000",
        "\\x1b   0.50",
    ]


def test_segment_adds_two_columns_to_the_same_lines(unedited):
    words = "boxes\nchildren\ndogs\nthe\n\0\n"
    rows = [
        line.split("\t") for line in unedited.run("analyze", "--segment", input=words).stdout.splitlines()
    ]
    assert ["\t".join(row[:6]) for row in rows] == unedited.run("analyze", input=words).stdout.splitlines()
    assert [row[6:] for row in rows[:3]] == [
        ["box+es", "container"],
        ["children", "young person"],
        ["dog+s", "_"],
    ]


@pytest.mark.parametrize(
    ("word", "pieces"),
    [
        ("UNDOABLES", "UN~DO+ABLE+S"),
        ("undoable\u0301s", "un~do+able\u0301+s"),
        ("unbakable", "un~bak+able"),
        ("re-undoable", "re-un~do+able"),
        ("ba\u00adker", "ba\u00adk+er"),
    ],
)
def test_pieces_keep_the_users_spelling(folder, word, pieces):
    folder.add("rules", "e,e,0,_ + a")
    folder.add("paradigms/more", "cell,do", "tag,ADV", "Degree=Pos,0", "Degree=Cmp,er; un~able > cat")
    folder.add("lexicon", "do,do,,,=act", "bake,do")
    analyzer = Analyzer.load(folder.path)
    assert Segmenter(analyzer).segments(analyzer.analyze(word)[0]) == pieces
    SegmentWriter(analyzer, lines := BytesIO(), 1).write("doer\n")
    assert lines.getvalue().endswith(b"\tdo+er\t'=act\n")
