import pytest

from morphfst.dictionaries.forms import look_up, read_dictionary
from morphfst.dictionaries.reading import open_dictionary
from morphfst.dictionaries.unimorph import from_unimorph
from morphfst.errors import MorphError
from morphfst.tags import Tag

PLURAL = Tag("NOUN", "Case=Nom|Number=Plur")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "words.tsv"
        path.write_bytes(text.encode())
        return path

    return save


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("ženy\tNOUN\tCase=Nom|Number=Plur\n", None),
        ("ženy\tNOUN Number=Plur Case=Nom", None),
        ("ženy NOUN Number=Plur|Case=Nom\n", None),
        ("\ufeff# nouns\r\n\r\nz\u030ceny\tNOUN|Case=Nom|Number=Plur\r\n", None),
        ("Feats,UPOS,Form,Lemma,Note\nCase=Nom|Number=Plur,NOUN,ženy,žena,women\n", "žena"),
        ("ženy\tžena\tNOUN\tCase=Nom|Number=Plur\t1.0\tlexicon\n", "žena"),
        ("Czech nouns\n\nword\ttag\nženy\tNOUN Case=Nom|Number=Plur\n", None),
        ("žena\tženy\tN;NOM;PL\n\n", "žena"),
        ("# text = ženy\n1\tženy\tžena\tNOUN\t_\tCase=Nom|Number=Plur\t0\troot\t_\t_\n", "žena"),
    ],
)
def test_every_layout_gives_the_same_entry(saved, text, lemma):
    assert open_dictionary(saved(text)).as_entries() == [("ženy", lemma, PLURAL, 1.0)]


@pytest.mark.parametrize(
    ("labels", "tag"),
    [
        ("V;IND;PST;3;SG", "VERB Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
        ("V;V.PTCP;PASS;FEM", "VERB Gender=Fem|VerbForm=Part|Voice=Pass"),
        ("V;NFIN", "VERB VerbForm=Inf"),
        ("N;IN+ESS;PSS1P;LGSPEC1", "NOUN Case=Ine|Number[psor]=Plur|Person[psor]=1"),
        ("ADJ;DAT/ACC", "ADJ Case=Acc,Dat"),
        ("SG", "None"),
    ],
)
def test_unimorph_labels(labels, tag):
    assert str(from_unimorph(labels)) == tag


def test_all_mistakes_are_reported_with_their_rows(saved):
    with pytest.raises(MorphError) as error:
        open_dictionary(saved("a\tNOUN\nb\tNUON\nc\tVERB\tPast\nd\n")).as_entries()
    assert "row 2: unknown part of speech 'NUON'; did you mean 'NOUN'?" in str(error.value)
    assert "row 3: 'Past' is not a feature" in str(error.value)
    assert "row 4: a row needs a form and a tag" in str(error.value)


def test_an_empty_dictionary_is_refused(saved):
    with pytest.raises(MorphError, match="no word with a tag"):
        open_dictionary(saved("\n")).as_entries()


def test_listed_words_get_their_tags_in_either_case(saved):
    dictionary = read_dictionary([saved("form\ttag\tweight\nrun\tVERB\t3\nrun\tNOUN\t1\n")])
    assert look_up(dictionary, "Run") == {Tag("VERB"): 3, Tag("NOUN"): 1}
    assert look_up(dictionary, "home") == {}
