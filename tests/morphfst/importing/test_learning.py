"""A made-up language, whose raw text shows what its analyzer does not say."""

import random
from itertools import product

import pytest

from morphfst import Analyzer
from morphfst.importing.grammar import import_analyzer
from taggers.inputs import Inputs, Settings
from taggers.training.pipeline import train
from tests.morphfst.importing.test_importing import text_of

pytestmark = pytest.mark.compiled

STEMS = list(map("".join, product("bdkl", "aou", "mnt")))
ENDINGS = {"a": ["+Nom"], "y": ["+Gen", "+Ins"], "oju": ["+Ins"], "e": ["+Dat", "+Voc"], "u": ["+Dat"]}


@pytest.fixture(scope="module")
def analyzer(tmp_path_factory):
    """The one that a model carries. The analyzer lacks the first six nouns."""
    folder, choose = tmp_path_factory.mktemp("learning"), random.Random(0).choice
    entries = [
        (stem + ending, stem + "a", f"+N {case}")
        for stem in STEMS[6:]
        for ending, cases in ENDINGS.items()
        for case in cases
    ]
    entries += [("luty", "luto", "+N +Nom"), ("luto", "luto", "+N +Gen"), ("vidi", "vidi", "+V")]
    entries += [
        (word, word, tag) for word, tag in [("od", "+Pr"), ("ku", "+Pr"), ("ku", "+Pcle"), ("no", "+Pcle")]
    ]
    (folder / "xx.att").write_text(text_of(entries))
    (folder / "xx.mfst").write_bytes(import_analyzer(folder / "xx.att"))
    phrases = ["od {}y", "ku {}u", "ku {}e", "od {}y"] * 6 + ["{}oju"]
    lines = (f"{choose(STEMS)}a no vidi {choose(phrases).format(choose(STEMS))}." for _ in range(1500))
    (folder / "raw.txt").write_text("\n\n".join(lines))
    model = train(
        Inputs(grammar=str(folder / "xx.mfst"), raw=[str(folder / "raw.txt")]), Settings(tagger="tnt")
    )
    model.save(folder / "xx.model")
    return Analyzer.load(folder / "xx.model")


@pytest.mark.parametrize(
    ("word", "lemma", "upos", "case", "source"),
    [
        ("luty", "luta", "NOUN", "Gen", "lexicon"),  # the other lemma's other form is never seen
        ("lomy", "loma", "NOUN", "Gen", "lexicon"),  # the instrumental is rare, as its other ending shows
        ("lute", "luta", "NOUN", "Dat", "lexicon"),  # no form is only a vocative
        ("od", "od", "ADP", "Gen", "words"),
        ("ku", "ku", "ADP", "Dat", "words"),
        ("bamy", "bama", "NOUN", "Gen", "acquired"),
        ("dolanu", "dolana", "NOUN", "Dat", "guesser"),
    ],
)
def test_what_is_learnt(analyzer, word, lemma, upos, case, source):
    best = analyzer.candidates(word)[0]
    assert (best.lemma, best.upos, best.tag.get("Case"), best.source) == (lemma, upos, case, source)
    assert best.probability > 0.75
