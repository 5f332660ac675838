"""What a little annotation teaches beyond its own tokens."""

import pytest

from morphfst import Analyzer
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from morphfst.workbench.starting import start_grammar
from taggers import Model, Tagger
from taggers.decoding.emissions import Emissions
from taggers.models.mending_training import with_biases
from taggers.models.tnt import word_model

PLURAL = Tag.of("NOUN", {"Number": "Plur"})
PRESENT = Tag.of("VERB", {"Number": "Sing", "Person": "3", "Tense": "Pres", "VerbForm": "Fin"})
VERBS = [
    [TreebankWord(f"{start}{end}nks", f"{start}{end}nk", PRESENT)]
    for start in "bdfglmnprv"
    for end in "aeiou"
]
CONFIRMED = [[TreebankWord("the", "the", Tag("DET", "Definite=Def|PronType=Art"))]] * 100


@pytest.fixture(scope="module")
def analyzer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("english")
    start_grammar(str(folder))
    return Analyzer.load(folder)


def tag(model, form):
    return Tagger(model).tag_words([form])[0].tag


def taught(analyzer, sentences):
    return with_biases(word_model(analyzer, sentences), sentences)


def test_a_kind_of_word_is_learnt_and_stored(analyzer):
    assert tag(Model([], analyzer), "zonks") == PLURAL
    model = Model.from_bytes(taught(analyzer, VERBS + CONFIRMED).to_bytes(), "a copy")
    assert tag(model, "zonks") == PRESENT
    assert tag(model, "cats") == PLURAL


def test_mistakes_alone_mend_only_their_own_words(analyzer):
    model = taught(analyzer, VERBS)
    assert (tag(model, "zonks"), tag(model, "bonks"), tag(model, "bonk").upos) == (PLURAL, PRESENT, "VERB")


def test_a_listed_word_outlasts_a_few_corrections(analyzer):
    assert tag(taught(analyzer, [[TreebankWord("and", "and", Tag("PART"))]] * 3), "and").upos == "CCONJ"


@pytest.mark.parametrize("damage", [{"biases": {"any": {"X": 1e9}}}, {"lexemes": [["a", "X", -1, [], []]]}])
def test_a_damaged_mending_is_refused(analyzer, damage):
    contents = taught(analyzer, VERBS).emissions.contents
    with pytest.raises(ValueError, match="out of range"):
        Emissions(contents | {"mending": contents["mending"] | damage})
