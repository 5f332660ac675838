"""A few Spanish words as a grammar, and a tagger that has been trained on some of them."""

import pytest

from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord

TABLES = {
    "grammar.toml": 'name = "Little Spanish"\ncode = "xx"\n',
    "letters.tsv": "class\tletters\nAll\ta á b c d e é f g h i í j l m n o p r s t u v y\n",
    "paradigms/nouns.tsv": "cell\tcine\tLima\ntag\tNOUN\tPROPN\nNumber=Sing\t0\t0\nNumber=Plur\ts\tnone\n",
    "lexicon.tsv": "lemma\tparadigm\tweight\ncine\tcine\t5\npan\tcine\t5\nLima\tLima\t2\ncafé\tcine\t3\n",
    "contractions.tsv": "form\twords\nal\ta el\ndame\tda me\n",
    "words.tsv": """form	lemma	tag	weight
yo		PRON Person=1	20
me	yo	PRON Person=1	20
no		ADV	50
a		ADP	100
el		DET	200
sabía	saber	VERB Person=3	3
sabía	saber	VERB Person=1	1
fui	ser	VERB Person=1	3
fui	ir	VERB Person=1	1
da	dar	VERB Mood=Ind	4
da	dar	VERB Mood=Imp	1
bajo		ADP	5
bajo	bajar	VERB Person=1	0.0001
hará	hacer	VERB Person=3	1
comí	comer	VERB Person=1	1
""",
}


@pytest.fixture(scope="session")
def spanish(tmp_path_factory):
    """Writes the grammar, with more tables or more rows, and gives its folder."""

    def write(**more):
        folder = tmp_path_factory.mktemp("spanish")
        (folder / "paradigms").mkdir()
        for name in {*TABLES, *(f"{name}.tsv" for name in more)}:
            text = TABLES.get(name, "") + more.get(name.removesuffix(".tsv"), "")
            (folder / name).write_text(text, "utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def annotated():
    """Sentences from lines of `form/lemma/UPOS/Feature=Value`."""

    def word(text):
        form, lemma, upos, *feats = text.split("/")
        return TreebankWord(form, lemma, Tag(upos, *feats))

    return lambda *lines: [[word(text) for text in line.split()] for line in lines]
