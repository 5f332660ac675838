"""A damaged dictionary of any format gets an error or a result, never a crash."""

import random
from contextlib import suppress

import pytest

from morphfst.dictionaries.labels import draft_labels, read_labels
from morphfst.dictionaries.reading import open_dictionary
from morphfst.errors import MorphError
from tests.morphfst.dictionaries.test_readers import LIFT, TOOLBOX
from tests.safety.test_fuzzing import Choices, damaged_text

AFFIXES = """SET UTF-8
FLAG long
AF 2
AF AaBb
AF CcXx
AM 1
AM po:noun st:sova
NEEDAFFIX Xx
CIRCUMFIX Cc
SFX Aa Y 2
SFX Aa a y/2 [^k]a
SFX Aa a ou .
PFX Bb Y 1
PFX Bb 0 ne/1 s
"""
FILES = {
    "x.lift": LIFT,
    "x.sfm": TOOLBOX,
    "x.aff": AFFIXES,
    "x.dic": "3\nsova/1\nsov/2\t1\nkos po:n\n",
    "list.csv": "lemma,pos,gloss,forms\nsova,n.f.,owl,sovy; sovu\nkos,m,,\n",
    "list.txt": "sova n f owl\nkos m\nbílý\n",
    "unimorph": "sova\tsóva\tN;NOM(SG;PSS(1,PL))\nsova\tsóvy\tN;GEN;SG\nbít\tbil\tV.PCTP;PST\n",
    "labels.tsv": "label\ttag\nn f\tNOUN Gender=Fem\nm\tskip\n",
}
ATTEMPTS = 150


@pytest.mark.parametrize("name", FILES)
def test_damaged_dictionaries(tmp_path, name):
    for file, text in FILES.items():
        (tmp_path / file).write_text(text, "utf-8")
    path, labels, accepted = tmp_path / name, str(tmp_path / "labels.tsv"), 0
    for seed in range(ATTEMPTS):
        path.write_text(FILES[name], "utf-8")
        path.write_bytes(damaged_text(path, Choices(random.Random(seed).randbytes(64))))
        with suppress(MorphError):
            dictionary = open_dictionary(tmp_path / "list.txt" if name == "labels.tsv" else path)
            headwords = dictionary.as_headwords()
            assert all(word.lemma and "\n" not in word.gloss + "".join(word.forms) for word in headwords)
            dictionary.as_entries(read_labels(labels, headwords))
            draft_labels(labels, headwords)
            accepted += 1
    assert accepted > ATTEMPTS / 20
