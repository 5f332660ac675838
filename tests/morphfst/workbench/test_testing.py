import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.compiler.build import Compiler
from morphfst.grammar.affixes import underlying_form
from morphfst.grammar.reader import Sources, read_grammar
from morphfst.grammar.tables import Mistakes, Table
from morphfst.workbench.firing import FiringFinder, find_stems


def test_a_wrong_cell_is_a_difference_with_its_steps(folder):
    folder.add("tests", "quiz,cat,,Number=Plur,quizzes")
    lines = [line.split() for line in folder.run("test", status=1).stdout.splitlines()]
    assert lines[0][-4:] == ["row", "12:", "quiz,", "Number=Plur"]
    assert lines[1:3] == [["-", "quizzes"], ["+", "quizes"]]
    assert [line[0] for line in lines[3:]] == ["quiz+s", "quiz+es", "22"]


def test_a_word_with_no_paradigm_must_be_listed(folder):
    folder.add("tests", "dog,,,Number=Plur,dogs")
    assert "dog is not listed" in folder.run("test", status=1).stdout


@pytest.mark.parametrize(
    ("table", "row", "warning"),
    [
        ("rules", "idle,q,k,_ q", "row 7: the rule 'idle' never fires"),
        ("rules", "bled,y,i,Cons _ + s", "the rule 'bled' never fires"),
        ("rules", "slip,a,o,_ q,duoble", "no word has the mark or paradigm 'duoble'; did you mean 'double'?"),
        ("lexicon", "box,cat,,,container", "'box' repeats row 3"),
        ("lexicons", "lemma,paradigm", "lexicons.tsv: this file is ignored; did you mean 'lexicon'?"),
        ("nouns", "cell", "nouns.tsv: this file is ignored; paradigms belong in paradigms/"),
        ("paradigms/more", "cell,ox\nNumber=Sing,0", "column 'ox': this column is ignored: it has no 'tag'"),
        ("paradigms/more", "cell,ox\ntag,Gender=Masc\nNumber=Sing,0", "its tag has no part of speech"),
        ("paradigms/more", "cell,ox\ntag,NOUN\nADJ,0", "'ox': no form is NOUN, since the cells say ADJ"),
        ("paradigms/more", "cell,ox\nlike,cat", "more.tsv: no test has a word like ox"),
    ],
)
def test_what_has_no_effect_gets_a_warning(folder, table, row, warning):
    folder.add(table, row)
    assert warning in folder.run("test").stderr


def test_a_cell_may_have_its_own_part_of_speech(folder):
    folder.add("paradigms/more", "cell,red", "tag,ADJ Degree=Pos", "Number=Sing,0", "NOUN Degree=none,s")
    folder.add("lexicon", "red,red")
    assert folder.run("generate", "red").stdout.splitlines() == [
        "red\tred\tADJ\tDegree=Pos|Number=Sing",
        "reds\tred\tNOUN\t_",
    ]
    assert "no form is" not in folder.run("test").stderr


def test_a_rule_that_fires_only_in_the_lexicon_gets_none(folder):
    folder.add("rules", "wolves,f,ve,l _ + s")
    folder.add("lexicon", "wolf,cat")
    assert folder.run("test").stderr == ""


def test_a_misspelt_header_is_named_beside_the_mistakes_that_it_causes(folder):
    folder.replace("rules", "context", "contxt")
    errors = folder.run("test", status=1).stderr
    assert "column 'contxt': this column is ignored; did you mean 'context'?" in errors
    assert "not boxes" in errors


def test_ignored_folders_formats_and_sheets(folder):
    (folder.path / "paradigm").mkdir()
    (folder.path / "words.ods").touch()
    (folder.path / "~$words.xlsx").touch()
    book = openpyxl.Workbook()
    book.create_sheet("verbs")["A1"] = "cell"
    book.save(folder.path / "paradigms/more.xlsx")
    warnings = [line.rpartition(": ")[2] for line in folder.run("test").stderr.splitlines()]
    assert warnings == [
        "this folder is ignored; did you mean 'paradigms'?",
        "this file is ignored; save tables as .tsv, .csv or .xlsx",
        "the sheet 'verbs' is ignored; only the first one is read",
    ]


def test_mistakes_of_untested_entries_are_reported(folder):
    folder.add("paradigms/more", "cell,datum", "tag,NOUN", "Number=Sing,um", "Number=Plur,a")
    folder.add("lexicon", "table,datum", "ox,cat,,Degree=Cmp: oxen")
    errors = folder.run("test", status=1).stderr
    assert "no stem gives 'table'" in errors
    assert "no cell of 'cat' has these features" in errors


def test_a_compiled_file_can_be_tested(run, unedited, tmp_path):
    run("compile", unedited.path, "-o", tmp_path / "small.mfst")
    assert run("test", "-g", tmp_path / "small.mfst").output == "22 of 22 cells are right\n"


SIDES = st.lists(st.sampled_from(["a", "b", "ch", "V", "+", "~", "#", "!a", "V*"]), max_size=2).map(" ".join)
RULES = st.tuples(
    st.sampled_from(["a", "b", "ch", "0", "a b"]),
    st.sampled_from(["a", "b", "ch"]),
    st.tuples(SIDES, SIDES).map(" _ ".join),
    st.sampled_from(["", "", "m", "!m"]),
).map(list)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(RULES, min_size=1, max_size=3),
    st.lists(st.text("abch", min_size=1, max_size=3), min_size=1, max_size=3),
)
def test_the_rules_that_fire_are_those_that_tracing_each_form_finds(rules, stems):
    tables = {
        "letters": [["class", "letters"], ["V", "a"], ["C", "b c h ch"]],
        "rules": [["from", "to", "context", "only in"], *rules, ["c", "h", "# _", "m"]],
        "paradigms/p": [["cell", "p"], ["tag", "NOUN"], ["Case=Nom", "0"], ["Case=Gen", "a; b~ch"]],
        "lexicon": [
            ["lemma", "paradigm", "stem", "marks"],
            *([s, "p", s, "m" * (len(s) % 2)] for s in stems),
        ],
    }
    mistakes = Mistakes()
    grammar = read_grammar(Sources({}, {name: Table(name, rows) for name, rows in tables.items()}), mistakes)
    compiler = Compiler(grammar, mistakes)
    mistakes.raise_if_any()
    finder = FiringFinder(compiler.inflector)
    finder.search(find_stems(compiler.inflector, grammar.entries))
    assert finder.found.keys() == {
        step.rule
        for entry in grammar.entries
        for cell in entry.paradigm.cells
        for step in compiler.rewriter.trace(underlying_form(entry.stem, cell.affix), set(entry.marks))
    }
