"""Small real grammars. In their tables, ` : ` stands for a tab."""

import re
from functools import cache

import pytest

from morphfst import Analyzer
from tests.morphfst.recipes import RECIPES

CZECH = {
    "grammar.toml": 'code = "xx"',
    "letters.tsv": """class : letters
        Vowel : a á e ě i í o u ů y
        Cons : b c č d h ch j k l m n p r ř s š t v z ž""",
    "paradigms/nouns.tsv": """cell : weight : žena : hrad : Praha
        like : : : : žena
        tag : : NOUN Gender=Fem : NOUN Gender=Masc : PROPN Gender=Fem
        tails : : Cons : Cons :
        tails fleeting : : Cons r : :
        Number=Sing Case=Nom : 20 : a : 0
        Number=Sing Case=Dat/Loc : 6 : ě : u
        Number=Sing Case=Ins : 5 : ou : em
        Number=Plur Case=Gen : 7 : 0 : ů
        Number=Plur Case=Ins : 2 : ami; ama 0.02 Style=Coll : y""",
    "rules.tsv": """rule : from : to : context : only in : example
        voicing : h : z : _ + ě : : drah+ě > draze
        palatalization : k ch r : c š ř : _ + ě : : mouch+ě > mouše
        plain e : ě : e : c|z|š|ř + _ : : ruk+ě > ruce
        epenthesis : 0 : e : Cons _ Cons + # : fleeting : kr+ > ker""",
    "words.tsv": """form : lemma : tag : governs : weight
        na : : ADP : Acc/Loc : 90
        atd. : : ADV Abbr=Yes
        OSN : : PROPN Abbr=Yes
        všé : všecek : PRON Number=Sing
        vše : všechen : PRON Number=Plur""",
    "lexicon.tsv": """lemma : paradigm : marks : exceptions
        žena : žena
        moucha : žena
        kra : žena : fleeting
        ruka : žena : : Number=Plur Case=Gen: rukou
        Praha : Praha
        hrad : hrad""",
    "acquired.tsv": """lemma : paradigm : marks : weight : forms
        škola : žena : : 5 : škola 9; školou 4; škol 3
        škol : hrad : : 0.4 : školem 1
        vlna : žena : : 900 : vlnou 2000
        vln : hrad : : 0.2 : vlnem 1
        žen : hrad : : 1 : ženem 2
        Olha : Praha : : 2 : olha 3; olze 2""",
    "spelling.tsv": "written : read as\né : e",
    "shapes.tsv": r"""pattern : lemma : tag
        (\d+)-ti : \1 : NUM Case=Gen""",
}
TURKISH = {
    "grammar.toml": "",
    "letters.tsv": """class : letters
        Back : a ı o u
        Front : e i ö ü
        Cons : b d ğ k l n p r t v y z""",
    "paradigms/nouns.tsv": """cell : ev : case
        tag : NOUN
        then : case
        Number=Sing : 0
        Number=Plur : l{A}r
        Case=Nom : : 0
        Case=Abl : : d{A}n""",
    "rules.tsv": """rule : from : to : context : example
        back harmony : {A} : a : Back Cons|+* _ : okul+l{A}r+d{A}n > okullardan
        front harmony : {A} : e : : ev+l{A}r > evler
        devoicing : d : t : k|p|t +* _ : kitap+d{A}n > kitaptan""",
    "lexicon.tsv": "lemma : paradigm\nev : ev\nokul : ev\nkitap : ev",
}
TAGALOG = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a i o u\nCons : b d k l m n ng p r s t",
    "paradigms/verbs.tsv": """cell : sulat
        tag : VERB
        VerbForm=Inf : 0
        Voice=Act : {um}~
        Voice=Cau : pa~in
        Mood=Pot : ma~""",
    "rules.tsv": """rule : from : to : context : weight : example
        infix : 0 : um : {um} ~ Cons? _ Vowel : : {um}~sulat+ > sumulat; {um}~ngiti+ > ngumiti
        tapping : d : r : Vowel ~ _ Vowel : 0.25 : ma~dami+ > marami""",
    "lexicon.tsv": "lemma : paradigm\nsulat : sulat\nngiti : sulat\nalis : sulat\ndami : sulat",
}
GRAMMARS = {"czech": CZECH, "turkish": TURKISH, "tagalog": TAGALOG} | RECIPES


@pytest.fixture(scope="session")
def write_grammar(tmp_path_factory):
    """Writes a grammar to a new folder. `changes` maps a file to a text of it and what replaces that."""

    def write(name, changes=None):
        folder = tmp_path_factory.mktemp(name)
        (folder / "paradigms").mkdir()
        for file, text in GRAMMARS[name].items():
            if file in (changes or {}):
                assert changes[file][0] in text
                text = text.replace(*changes[file], 1)
            lines = (re.sub(r"(?<![^ ]):(?= |$)", "\t", line.strip()) for line in text.split("\n"))
            (folder / file).write_text(
                "".join(re.sub(" *\t *", "\t", line) + "\n" for line in lines), "utf-8"
            )
        return folder

    return write


@pytest.fixture(scope="session")
def small_folder(write_grammar):
    """The folder of a small grammar, which no test may change."""
    return cache(write_grammar)


@pytest.fixture(scope="session")
def load(small_folder):
    """The analyzer of a small or bundled grammar."""
    return cache(
        lambda name, **settings: Analyzer.load(small_folder(name) if name in GRAMMARS else name, **settings)
    )
