"""Tables with slots, compounds and context rules, and the file of format 4 that they were compiled to.

Both must always open and answer so. Never change these samples, or build the file again.
"""

import shutil
from pathlib import Path

import pytest

from morphfst import Analyzer, storage
from morphfst.grammar.context import read_context_rules
from morphfst.grammar.notation import Inventory
from morphfst.grammar.tables import Mistakes
from morphfst.workbench.segments import Segmenter

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"


@pytest.fixture(scope="module", params=["file", "tables"])
def analyzer(request, tmp_path_factory):
    if request.param == "file":
        return Analyzer.load(FORMATS / "slots.mfst")
    return Analyzer.load(shutil.copytree(FORMATS / "slots", tmp_path_factory.mktemp("stored") / "slots"))


def test_the_file_has_format_4():
    assert storage.format_of((FORMATS / "slots.mfst").read_bytes()) == 4


@pytest.mark.parametrize(
    ("word", "lemmas", "tag", "source", "pieces"),
    [
        ("evlerde", "ev", "NOUN Case=Loc|Number=Plur", "lexicon", "ev+ler+de"),
        ("kitabama", "kitap", "NOUN Case=Dat|Number=Sing|Person[psor]=1", "lexicon", "kitab+am+a"),
        ("evdedi", "ev i", "NOUN Case=Loc|Number=Sing", "lexicon", "ev+de+di"),
        ("makalti", "kalmak", "VERB Polarity=Neg|Tense=Past", "lexicon", "ma~kal+ti"),
        ("yolda", "yol", "NOUN Case=Loc|Number=Sing", "acquired", "yol+da"),
        ("belki", "belki", "ADV", "words", "belki"),
    ],
)
def test_analyses(analyzer, word, lemmas, tag, source, pieces):
    (found,) = analyzer.analyze(word)
    assert " ".join(each.lemma for each in found.words or [found]) == lemmas
    assert (str(found.tag), found.source, Segmenter(analyzer).segments(found)) == (tag, source, pieces)


def test_compounds_and_guesses(analyzer):
    compound = analyzer.analyze("kar-evde")[0]
    assert (compound.lemma, compound.feats, compound.source) == ("kar-ev", "Case=Loc|Number=Sing", "lexicon")
    assert ("bolt", "Case=Loc|Number=Plur") in {(a.lemma, a.feats) for a in analyzer.analyze("boltlarda")}


def test_generation(analyzer):
    forms = analyzer.generate("kitap", "Case=Dat Number=Sing")
    assert {form.form for form in forms} == {"kitaba", "kitabama"}


def test_context_rules(analyzer):
    mistakes = Mistakes()
    rules = read_context_rules(analyzer.table("context"), Inventory(analyzer.options["features"]), mistakes)
    assert not mistakes.found and [rule.weight for rule in rules] == [100, 100]
