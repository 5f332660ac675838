"""How a treebank and a grammar together give a word its candidates and lemmas."""

import pickle

import pytest
from click.testing import CliRunner

from morphfst import Analyzer
from morphfst.tags import Tag
from taggers import Tagger
from taggers.cli import main
from taggers.decoding.tagset import is_of_class
from taggers.models.lemma_training import lexeme_classes
from taggers.models.tnt import train_tnt

ARTICLES = "un\t\tDET Definite=Ind\t30\nlo\t\tDET Definite=Def\t30\n"
EITHER = "mar\t\tNOUN Definite=Def\t1\nmar\t\tNOUN Definite=Ind\t1\n"


def tagged(tagger, text, place=0):
    word = tagger.tag_words(text.split())[place]
    return f"{word.lemma} {word.tag}"


def readings(tagger, form):
    (word,) = tagger.tag_words([form], rejected=True)
    return {str(each.tag) for each in (word, *word.rejected)}


@pytest.fixture(scope="module")
def analyzer(spanish):
    return Analyzer.load(spanish(words=ARTICLES + EITHER))


def test_readings_that_differ_outside_the_core_stay_apart(analyzer, annotated):
    lines = [
        "un/un/DET/Definite=Ind sol/sol/NOUN/Definite=Ind",
        "lo/lo/DET/Definite=Def sol/sol/NOUN/Definite=Def",
    ]
    tagger = Tagger(train_tnt(annotated(*lines) * 30, analyzer))
    assert tagged(tagger, "un mar", 1) == "mar NOUN Definite=Ind"
    assert tagged(tagger, "lo mar", 1) == "mar NOUN Definite=Def"


def test_a_vague_tag_is_shared_among_the_readings(analyzer, annotated):
    tagger = Tagger(train_tnt(annotated("mar/mar/NOUN") * 5, analyzer))
    assert readings(tagger, "mar") == {"NOUN Definite=Def", "NOUN Definite=Ind"}


@pytest.mark.parametrize(("times", "feats"), [(1, "Number=Sing"), (2, "Number=Sing|Typo=Yes")])
def test_two_ways_of_writing_a_reading_are_one_candidate(analyzer, annotated, times, feats):
    tagger = Tagger(train_tnt(annotated("el/el/DET pan/pan/NOUN/Number=Sing|Typo=Yes") * times, analyzer))
    assert readings(tagger, "pan") == {f"NOUN {feats}"}


@pytest.mark.parametrize("mistake", ["har/VERB/Person=3", "har/VERB/Person=2", "har/NOUN"])
def test_one_mistaken_token_does_not_outrank_the_grammar(analyzer, annotated, mistake):
    tagger = Tagger(train_tnt(annotated(f"hará/{mistake}", "da/dar/VERB/Person=3"), analyzer))
    assert tagged(tagger, "hará") == "hacer VERB Person=3"


def test_training_chooses_among_the_listed_lemmas(analyzer, annotated):
    assert tagged(Tagger(train_tnt(annotated("fui/ir/VERB/Person=1"), analyzer)), "fui") == "ir VERB Person=1"


def test_a_guessed_lemma_yields_to_training(analyzer, annotated):
    tagger = Tagger(train_tnt(annotated("el/el/DET soles/sol/NOUN/Number=Plur"), analyzer))
    assert tagged(tagger, "el soles", 1) == "sol NOUN Number=Plur"


def test_a_word_that_was_only_acquired_is_guessed(spanish, annotated):
    analyzer = Analyzer.load(spanish(acquired="lemma\tparadigm\tweight\tforms\ntren\tcine\t2\ttren 9\n"))
    assert analyzer.analyze("tren")[0].source == "acquired"
    words = Tagger(train_tnt(annotated("yo/yo/PRON"), analyzer)).tag_words(["tren", "pan"])
    assert [word.guessed for word in words] == [True, False]


def test_what_belongs_to_a_lemma_is_learnt():
    nouns = {"mtu": "Bantu1", "mti": "Bantu3", "kiti": "Bantu7"}
    tags = [
        (lemma, Tag("NOUN", f"Case={case}|NounClass={own}")) for lemma, own in nouns.items() for case in "AB"
    ]
    classes = lexeme_classes(tags)
    assert is_of_class(Tag("NOUN", "Case=C|NounClass=Bantu3"), classes["mti"])
    assert not is_of_class(Tag("NOUN", "Case=A|NounClass=Bantu1"), classes["mti"])


@pytest.mark.parametrize("with_grammar", [True, False])
def test_a_users_own_words_go_on_top_of_any_model(analyzer, annotated, tmp_path, with_grammar):
    model, table = tmp_path / "model", tmp_path / "mine.tsv"
    lines = annotated("el/el/DET tofu/tofo/ADJ", "el/el/DET pan/pan/NOUN", "el/el/DET sol/sol/NOUN")
    train_tnt(lines * 600, analyzer if with_grammar else None).save(model)
    table.write_text("form\tlemma\ttag\ntofu\ttofú\tNOUN Foreign=Yes\n", "utf-8")
    assert tagged(Tagger.load(model), "el tofu", 1) == "tofo ADJ"
    tagger = pickle.loads(pickle.dumps(Tagger.load(model, add=table)))
    assert tagged(tagger, "el tofu", 1) == "tofú NOUN Foreign=Yes"
    assert tagged(tagger, "el pan", 1).startswith("pan NOUN")
    arguments = ["tag", "-m", str(model), "--add", str(table)]
    assert "tofu\ttofú\tNOUN" in CliRunner().invoke(main, arguments, "El tofu.").stdout
    assert CliRunner().invoke(main, [*arguments, "-o", str(table)], "El tofu.").exit_code == 1


def test_a_treebanks_vague_value_gives_way_to_the_grammars(analyzer, annotated):
    tagger = Tagger(train_tnt(annotated("el/el/DET pan/pan/NOUN/Number=Plur,Sing") * 50, analyzer))
    assert readings(tagger, "pan") == {"NOUN Number=Sing"}


def test_a_vague_tag_of_the_suffix_model_is_proposed_like_any_other(annotated):
    tagger = Tagger(train_tnt(annotated("dala/dát/VERB/Gender=Fem,Neut")))
    assert readings(tagger, "znala") == {"VERB Gender=Fem,Neut"}


def test_a_sign_is_never_given_a_word_for_its_lemma(analyzer, annotated):
    assert tagged(Tagger(train_tnt(annotated("#/&amount;/NUM") * 80, analyzer)), "#") == "# NUM"
