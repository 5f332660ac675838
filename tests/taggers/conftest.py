"""A tiny treebank of a small made-up Czech, and taggers trained on it."""

import pytest

from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from taggers import Tagger
from taggers.models.tnt import train_tnt

TREEBANK = """
Nová/nový/ADJ/Nom žena/žena/NOUN/Nom vidí/vidět/VERB starou/starý/ADJ/Acc sovu/sova/NOUN/Acc ././PUNCT
Stará/starý/ADJ/Nom sova/sova/NOUN/Nom vidí/vidět/VERB novou/nový/ADJ/Acc ženu/žena/NOUN/Acc ././PUNCT
Žena/žena/NOUN/Nom jde/jít/VERB se/s/ADP/Ins starou/starý/ADJ/Ins sovou/sova/NOUN/Ins ././PUNCT
Sova/sova/NOUN/Nom se/se/PRON/Acc myje/mýt/VERB ././PUNCT
Koza/koza/NOUN/Nom jde/jít/VERB se/s/ADP/Ins ženou/žena/NOUN/Ins ././PUNCT
Malá/malý/ADJ/Nom koza/koza/NOUN/Nom se/se/PRON/Acc vidí/vidět/VERB ././PUNCT
Sova/sova/NOUN/Nom vidí/vidět/VERB Prahu/Praha/PROPN/Acc ././PUNCT
"""


@pytest.fixture(scope="session")
def tiny_sentences():
    def word(text):
        form, lemma, upos, *case = text.split("/")
        features = {"Case": case[0]} if case else {}
        if upos in ("ADJ", "NOUN", "PROPN"):
            features |= {"Gender": "Fem", "Number": "Sing"}
        return TreebankWord(form, lemma, Tag.of(upos, features))

    return [[word(text) for text in line.split()] for line in TREEBANK.strip().split("\n")] * 3


@pytest.fixture(scope="session")
def tiny_tagger(tiny_sentences):
    return Tagger(train_tnt(tiny_sentences))


@pytest.fixture(scope="session")
def tiny_model_path(tiny_tagger, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "tiny.model"
    tiny_tagger.model.save(path)
    return str(path)
