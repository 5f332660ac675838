"""Words that are not spelled as the grammar has them: informal ones, and those without diacritics."""

import random
from itertools import product

import pytest

from morphfst import Analyzer
from morphfst.analysis.restoring import Restorer, bare
from morphfst.cli import main


def lemmas(analyses):
    return list(dict.fromkeys(analysis.lemma for analysis in analyses))


def test_an_informal_spelling_holds_only_for_unlisted_words(write_grammar, tmp_path):
    rows = "read as : when\n#vr : r : unlisted\nej : e : unlisted\nhra : ru : unlisted\nk : ch : unlisted\n"
    folder = write_grammar("czech", {"spelling.tsv": ("read as\n", rows)})
    analyzer = Analyzer.load(folder)
    assert lemmas(analyzer.analyze("vrukou")) == ["ruka"]
    assert lemmas(analyzer.analyze("Žejnou"))[0] == "žena"
    assert {a.source for a in analyzer.analyze("žvrukou")} == {"guesser"}
    assert lemmas(analyzer.analyze("ruka")) == ["ruka"]
    (tmp_path / "words").write_text("mouka\nhrad\n")
    main(["analyze", "-g", folder, "-o", tmp_path / "out", str(tmp_path / "words")], standalone_mode=False)
    assert [line.split("\t")[1] for line in (tmp_path / "out").read_text().splitlines()] == ["moucha", "hrad"]


@pytest.mark.parametrize(
    ("word", "lemma", "source"),
    [("zenou", "žena", "lexicon"), ("mouse", "moucha", "lexicon"), ("skolou", "škola", "acquired")],
)
def test_marks_are_restored(load, word, lemma, source):
    best = load("czech").candidates(word, unmarked=True)[0]
    assert (best.form, best.lemma, best.source) == (word, lemma, source)
    assert lemma not in lemmas(load("czech").candidates(word))


def test_the_ending_of_an_unknown_word_is_restored(load):
    assert any(a.tag.get("Case") == "Gen" for a in load("czech").candidates("balu", unmarked=True))
    assert "bala" in lemmas(load("czech").candidates("bale", unmarked=True))


def test_letters_without_marks():
    assert "".join(map(bare, "ůłøıйǘß-")) == "uloiиuß-"


def test_restoring_agrees_with_trying_every_spelling(load):
    analyzer = load("czech", guesser=False)
    letters = analyzer.spelling.letters
    restorer, draw = Restorer(analyzer.cascade, letters), random.Random(1)
    stems, endings = (
        ["zen", "mous", "skol", "kr", "hrad", "vs", "olz", "ruc"],
        ["", "a", "e", "u", "ou", "em"],
    )
    found = 0
    for word in (draw.choice(stems) + draw.choice(endings) for _ in range(60)):
        spellings = map("".join, product(*([c for c in letters if bare(c) == typed] for typed in word)))
        known = {spelling for spelling in spellings if analyzer.frequency(spelling.capitalize())}
        restored = restorer.known_spellings(word, 0)
        assert {spelling for spelling in restored if analyzer.frequency(spelling.capitalize())} == known
        found += len(known)
    assert found > 15
