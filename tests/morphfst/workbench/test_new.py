import openpyxl
import pytest

from morphfst import Analyzer
from morphfst.grammar.tables import read_table
from morphfst.workbench import respelling
from morphfst.workbench.spreadsheets import spreadsheet


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx"])
def test_a_new_grammar_passes_its_tests_with_no_warning(run, tmp_path, suffix):
    path = tmp_path / 'my "tongue"'
    run("new", path, "--format", suffix)
    assert (path / f"paradigms/nouns.{suffix}").exists()
    assert run("test", "-g", path).output == "22 of 22 cells are right\n"
    analyzer = Analyzer.load(path)
    assert analyzer.code == 'my "tongue"'
    assert analyzer.analyze("boxes")[0].lemma == "box"


@pytest.mark.parametrize("name", ["grammar.toml", "sample.txt", "Lexicon.xlsx", "paradigms/mine.csv"])
def test_nothing_is_written_beside_an_earlier_grammar(run, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert "already exists" in run("new", tmp_path, status=1).output
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]


def test_an_empty_grammar_works_once_it_has_letters(run, tmp_path):
    run("new", tmp_path, "--empty")
    assert "there are no letters" in run("test", "-g", tmp_path, status=1).stderr
    (tmp_path / "letters.tsv").write_text("class\tletters\nVowel\ta")
    assert run("test", "-g", tmp_path).output == "0 of 0 cells are right\n"
    assert "Lexicon" in run("report", "-g", tmp_path).stdout


def test_other_files_may_be_there(run, tmp_path):
    (tmp_path / "book.pdf").write_text("mine")
    run("new", tmp_path)
    assert (tmp_path / "book.pdf").read_text() == "mine"
    assert "is a file" in run("new", tmp_path / "book.pdf", status=1).output


def test_a_folder_named_like_a_bundled_grammar_is_told_apart(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "test -g ./cs" in run("new", "cs").stderr


def test_like_copies_the_tables_but_not_what_was_acquired(run, acquired, tmp_path):
    run("new", tmp_path, "--like", acquired.path, "--format", "csv")
    assert read_table(tmp_path / "rules.csv").cells == read_table(acquired.path / "rules.tsv").cells
    assert not list(tmp_path.glob("acquired.*"))


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx"])
def test_text_stays_text_in_a_spreadsheet(tmp_path, suffix):
    rows = [["=1+1", "+ě", "-ka", "@a"], ['say "so"', "a,b;c", "1-2", "ž"]]
    path = tmp_path / f"table.{suffix}"
    path.write_bytes(spreadsheet(rows, str(path)))
    assert read_table(path).cells[:2] == rows
    if suffix == "xlsx":
        assert {cell.data_type for cell in openpyxl.load_workbook(path).active[1]} == {"s"}
    else:
        assert path.read_text("utf-8-sig").startswith("'=1+1")


def test_a_respelled_copy_passes_its_tests(run, unedited, tmp_path):
    greek = "α β ψ δ ε φ γ η ι ξ κ λ μ ν ο π ϙ ρ σ τ θ ω ϝ χ υ ζ"
    (tmp_path / "map.csv").write_text(f"from,to\n{' '.join('abcdefghijklmnopqrstuvwxyz')},{greek}", "utf-8")
    run("new", tmp_path / "greek", "--like", unedited.path, "--respell", tmp_path / "map.csv")
    assert run("test", "-g", tmp_path / "greek").output == unedited.run("test").output
    (best, *_) = Analyzer.load(tmp_path / "greek").analyze("ψηιλδρεν")
    assert (best.lemma, best.feats, best.source) == ("ψηιλδ", "Number=Plur", "lexicon")


@pytest.mark.parametrize(
    ("notation", "cell", "respelled"),
    [
        (
            respelling.AFFIXES,
            'a{a} 0.2 Style=Arch "a" if Case=Dat > a; none',
            'я{a} 0.2 Style=Arch "a" if Case=Dat > a; none',
        ),
        (respelling.LABELLED, "Case=Dat: Cha CHA; past: none", "Case=Dat: Хя ХЯ; past: none"),
        (respelling.EXPRESSION, r"\d+[a-c]\p{Latin}[IC]", r"\d+[яbц]\p{Latin}[IC]"),
        (respelling.QUOTING, '"a"|<ca> Case=same', '"я"|<ця> Case=same'),
        (respelling.SENTENCES, "A [ca: <a> Case=Dat] a.", "Я [ця: <я> Case=Dat] я."),
    ],
)
def test_respelling_spares_the_notation(notation, cell, respelled):
    assert respelling.Respeller({"a": "я", "c": "ц", "ch": "х", "n": "н"}).cell(cell, notation) == respelled


def test_a_copy_without_words_keeps_the_structure(run, folder, tmp_path):
    rules = ["rule,stands for,prefer,context,example", 'Article,"the"|"a"', "noun,,NOUN,Article _"]
    rules.append("verb,,VERB,PRON _,They [walk].")
    (folder.path / "context.tsv").write_text("\n".join(rules).replace(",", "\t"))
    run("new", tmp_path / "bare", "--like", folder.path, "--no-words")
    assert run("test", "-g", tmp_path / "bare").stdout.startswith("0 of 0 cells are right")
    assert {each.source for each in Analyzer.load(tmp_path / "bare").analyze("the")} == {"guesser"}
    assert read_table(tmp_path / "bare/context.tsv").cells[1] == ["verb", "", "VERB", "PRON _", ""]
