"""Headwords become entries. To the grammar of test_acquisition.py come an irregular noun and adverbs."""

import pytest
from click.testing import CliRunner

from morphfst import Analyzer
from morphfst.cli import main
from tests.morphfst.acquisition.test_acquisition import ATOM, GRAMMAR, write_grammar

OTHERS = """cell|weight|kotel|hezky
tag||NOUN Animacy=Inan|ADV
prior||0|0.1
Number=Sing Case=Nom|30|el|none
Number=Sing Case=Gen|15|le|none
Number=Sing Case=Dat|15|li|none
Number=Plur Case=Gen|8|lů|none
Degree=Pos|1|none|y"""
AFFIXES = "SET UTF-8\n" + "".join(
    f"SFX {flag} Y {len(endings)}\n" + "".join(f"SFX {flag} {strip} {ending}\n" for ending in endings)
    for flag, strip, endings in [
        ("H", "0", ["u", "em", "y", "ů", "ech"]),
        ("P", "0", ["a", "ové"]),
        ("K", "el", ["le", "li", "lů"]),
        ("M", "ý", ["é", "ého", "ých"]),
        ("Z", "o", ["ata", "atem", "atech", "aty"]),
    ]
)


@pytest.fixture
def folder(tmp_path):
    derivations = GRAMMAR["derivations.tsv"] + "\nmladý|0|hezky"
    more = {"paradigms/others": OTHERS, "derivations": derivations, "lexicon": "lemma|paradigm\nled|hrad"}
    return write_grammar(tmp_path / "grammar", **more)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def acquire(folder, name, text, *more):
    (folder.parent / "x.aff").write_text(AFFIXES, "utf-8")
    (folder.parent / name).write_text(text.replace("|", "\t"), "utf-8")
    return run(
        "acquire", "-g", folder, "--dictionary", folder.parent / name, *more, "-o", folder / "acquired.tsv"
    )


def corpus(folder, words):
    path = folder.parent / "corpus.txt"
    path.write_text("".join(f"a {word} " * count for word, count in words.items()), "utf-8")
    return path


def best(folder, *forms):
    analyzer = Analyzer.load(folder)
    found = [analyzer.analyze(form)[0] for form in forms]
    return [f"{a.lemma} {a.tag.get('Animacy') or a.upos} {a.source}" for a in found]


def test_flags_choose_the_paradigm_even_one_that_is_never_guessed(folder):
    result = acquire(
        folder, "x.dic", "5\nsud/H\nkos/HP\npytel/K\nbílý/M\nbosý/M\nZnaim/H\nmimino/Z\nkino/Z\n"
    )
    assert best(folder, "sudech", "kosech", "pytlů", "bosých", "Znaimem") == [
        "sud Inan acquired",
        "kos Anim acquired",
        "pytel Inan acquired",
        "bosý ADJ acquired",
        "Znaim PROPN acquired",
    ]
    assert "2 fit no paradigm" in result.stderr and "2  -ino: mimino (miminata, " in result.stderr
    assert "1 are phrases or acronyms, or have other letters: 'bílý'" in result.stderr


def test_unimorph_tags_choose_between_paradigms_with_the_same_form(folder):
    acquire(folder, "x", "kos|kosy|N;ACC;PL\nsud|sudy|N;NOM;PL\nsud|sudu|N;GEN;SG\nkos|kosu|N;ANIM;DAT;SG")
    assert best(folder, "sudech", "kosech") == ["sud Inan acquired", "kos Anim acquired"]


def test_the_text_chooses_the_paradigm_of_a_bare_lemma(folder):
    words = ATOM | {"kos": 9, "kosa": 5, "kosové": 4, "pytle": 2, "pytli": 1}
    acquire(folder, "list.txt", "atom\nkos\npytel\n", corpus(folder, words))
    assert best(folder, "atome", "kosech", "pytlů") == [
        "atom Inan acquired",
        "kos Anim acquired",
        "pytel Inan acquired",
    ]


def test_labels_are_drafted_and_then_obeyed(folder):
    words = "lemma|pos\nkos|živ.\nsud|než.\nbosý|adj.\nnad|prep."
    result = acquire(folder, "list.tsv", words, "--unfit", folder.parent / "unfit.tsv")
    labels = folder / "labels.tsv"
    assert "labels.tsv has guesses" in result.stderr and "adj.\tADJ\t1\tbosý\n" in labels.read_text("utf-8")
    assert "nad\t1\tnad\tprep." in (folder.parent / "unfit.tsv").read_text("utf-8")
    edited = labels.read_text("utf-8").replace("živ.\t", "živ.\tNOUN Animacy=Anim").replace("ADJ", "skip")
    labels.write_text(edited, "utf-8")
    acquire(folder, "list.tsv", words)
    assert labels.read_text("utf-8") == edited
    assert best(folder, "kosech", "bosých") == ["kos Anim acquired", "bosý ADJ guesser"]


def test_no_output_replaces_the_dictionary(folder):
    result = acquire(folder, "x.dic", "1\nsud/H", "--unfit", folder.parent / "x.aff")
    assert "also an input" in result.stderr and (folder.parent / "x.aff").read_text("utf-8") == AFFIXES


def test_a_dictionary_in_other_letters_is_refused(folder):
    result = acquire(folder, "list.txt", "сова\n")
    assert result.exit_code == 1 and "no headword" in result.stderr and not (folder / "acquired.tsv").exists()


def test_raw_text_alone_finds_an_irregular_word_and_an_adverb(folder):
    words = {"pytel": 30, "pytle": 15, "pytli": 15, "pytlů": 8, "bosý": 9, "bosé": 9, "bosých": 4, "bosy": 3}
    run("acquire", "-g", folder, corpus(folder, ATOM | words), "-o", folder / "acquired.tsv")
    assert best(folder, "pytli", "bosy") == ["pytel Inan acquired", "bosy ADV acquired"]


def test_glosses_carry_over_also_into_a_compiled_file(folder, tmp_path):
    acquire(folder, "x.sfm", "\\lx sud\n\\ps n\n\\ge barrel\n\\lx led\n\\ps n\n\\ge ice")
    run("compile", folder, "-o", tmp_path / "x.mfst")
    (tmp_path / "words").write_text("sudech\nledem\n")
    for grammar in (folder, tmp_path / "x.mfst"):
        printed = run("analyze", "-g", grammar, "--segment", "--best", 1, tmp_path / "words").stdout
        assert "\tsud+ech\tbarrel\n" in printed and "\tled+em\tice\n" in printed
