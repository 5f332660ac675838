import shutil

import pytest

from morphfst import Analyzer, GrammarError
from morphfst.compiler import build
from morphfst.loading import compile_folder, compiled_path

pytestmark = pytest.mark.compiled


@pytest.fixture
def folder(load, small_folder, tmp_path):
    load("czech")
    return shutil.copytree(small_folder("czech"), tmp_path / "copy")


def rebuilt(folder):
    """The parts that loading builds anew."""
    before = {part: part.stat().st_ino for part in folder.glob(".build/*.part")}
    Analyzer.load(folder)
    return sorted(part.stem for part, inode in before.items() if part.stat().st_ino != inode)


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


@pytest.mark.parametrize(
    ("file", "row", "parts"),
    [
        ("words.tsv", "", []),
        ("lexicon.tsv", "sova\tžena\n", ["classes", "lexicon"]),
        ("lexicon.tsv", "škola\tžena\n", ["acquired", "classes", "lexicon"]),
        ("acquired.tsv", "sova\tžena\t\t1\tsovou 2\n", ["acquired", "evidence", "forms", "lexicon"]),
        (
            "rules.tsv",
            "other\tb\tp\t_ + #\tnew\n",
            ["acquired", "classes", "examples", "forms", "guesser", "lexicon"],
        ),
    ],
)
def test_an_edit_rebuilds_only_its_parts_and_gives_what_a_clean_build_does(folder, file, row, parts):
    append(folder / file, row)
    assert rebuilt(folder) == parts
    cached = bytes(Analyzer.load(folder).data)
    shutil.rmtree(folder / ".build")
    assert bytes(Analyzer.load(folder).data) == cached


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("kitap\tev\tsoft", "kitap\tev"),
        ("kitap\tev\tsoft", "kitap\tev\tsoft\tPROPN"),
        ("kitap\tev\tsoft\n", ""),
        ("bana", "bene"),
        ("Ankara\tAnkara", "ANKARA\tAnkara"),
    ],
)
def test_a_changed_row_of_a_grammar_with_slots_gives_what_a_clean_build_does(write_grammar, old, new):
    folder = write_grammar("agglutination")
    (folder / "acquired.tsv").write_text("lemma\tparadigm\tweight\nkitap\tev\t3\nokul\tev\t2\n")
    before, rows = bytes(Analyzer.load(folder).data), (folder / "lexicon.tsv").read_text("utf-8")
    (folder / "lexicon.tsv").write_text(rows.replace(old, new), "utf-8")
    cached = bytes(Analyzer.load(folder).data)
    shutil.rmtree(folder / ".build")
    assert bytes(Analyzer.load(folder).data) == cached != before


def test_a_listed_lemma_overrules_its_acquired_entry_until_its_row_is_removed(folder):
    rows = (folder / "lexicon.tsv").read_text("utf-8")
    append(folder / "lexicon.tsv", "škola\tžena\n")
    assert {form.source for form in Analyzer.load(folder).generate("škola")} == {"lexicon"}
    (folder / "lexicon.tsv").write_text(rows, "utf-8")
    assert {form.source for form in Analyzer.load(folder).generate("škola")} == {"acquired"}


def test_acquired_rows_go_and_come_back_with_their_paradigm(folder):
    append(folder / "acquired.tsv", "sova\tnew\t\t1\n")
    for _ in range(2):
        assert Analyzer.load(folder, guesser=False).analyze("sovou")[0].source == "none"
        (folder / "paradigms" / "new.tsv").write_text("cell\tnew\nlike\tžena\n", "utf-8")
        assert Analyzer.load(folder).analyze("sovou")[0].source == "acquired"
        (folder / "paradigms" / "new.tsv").unlink()


def test_a_removed_table_is_forgotten(folder):
    (folder / "acquired.tsv").unlink()
    assert {a.source for a in Analyzer.load(folder).analyze("školou")} == {"guesser"}


def test_a_damaged_cache_is_rebuilt(folder, load):
    for path in (folder / ".build").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert Analyzer.load(folder).analyze("školou") == load("czech").analyze("školou")


def test_a_mistake_is_not_cached_away(folder):
    append(folder / "lexicon.tsv", "sov\tžena\n")
    for _ in range(2):
        with pytest.raises(GrammarError, match="no stem gives 'sov'"):
            Analyzer.load(folder)


def test_another_encoding_or_compiler_rebuilds(folder, monkeypatch):
    (folder / "acquired.tsv").unlink()
    for path in folder.rglob("*.tsv"):
        path.write_bytes(path.read_text("utf-8").encode("cp1250"))
    assert "ř" not in compile_folder(str(folder), "cp1252").spelling.letters
    assert "ř" in compile_folder(str(folder), "cp1250").spelling.letters
    for module in (build.__name__, "morphfst.loading"):
        monkeypatch.setattr(f"{module}.compiler_checksum", lambda: 7)
    assert compile_folder(str(folder), "cp1250").provenance["compiler"][0] == 7


def test_a_folder_that_cannot_hold_a_cache_still_loads(folder):
    shutil.rmtree(folder / ".build")
    (folder / ".build").write_text("in the way")
    assert Analyzer.load(folder).analyze("mouše")[0].lemma == "moucha"
    assert not (folder / compiled_path("")).exists()
