from functools import cache

import pytest

from morphfst.errors import GrammarError
from morphfst.grammar.notation import Inventory
from morphfst.grammar.tables import Table
from morphfst.loading import open_sources
from morphfst.tags import PARTS_OF_SPEECH, Tag
from taggers.formats.xpos import PositionalTags


@cache
def bundled(code):
    sources = open_sources(code)
    return PositionalTags(sources.table("xpos"), Inventory(sources.options["features"]))


def table_of(*rows):
    cells = [row.split("|") for row in ("tag|position|letters|lemma", *rows)]
    return PositionalTags(Table("xpos.tsv", cells), Inventory())


@pytest.mark.parametrize(
    ("code", "lemma", "tag", "expected"),
    [
        ("cs", "žena", "NOUN Case=Ins|Gender=Fem|Number=Sing", "NNFS7-----A----"),
        ("cs", "pán", "NOUN Animacy=Anim|Case=Gen|Gender=Masc|Number=Plur", "NNMP2-----A----"),
        ("cs", "nový", "ADJ Case=Dat|Degree=Sup|Gender=Neut|Number=Sing|Polarity=Neg", "AANS3----3N----"),
        ("cs", "jít", "VERB Gender=Fem|Number=Sing|Polarity=Pos|VerbForm=Part|Voice=Act", "VpQW---XR-AA---"),
        ("cs", "se", "PRON Case=Acc|PronType=Prs|Reflex=Yes|Variant=Short", "P7-X4----------"),
        ("cs", "kdo", "PRON Animacy=Anim|Case=Nom|Gender=Masc|PronType=Int,Rel", "PKM-1----------"),
        ("ru", "книга", "NOUN Animacy=Inan|Case=Ins|Gender=Fem|Number=Sing", "NNFS7-----A----"),
        ("ru", "новый", "ADJ Case=Gen|Degree=Pos|Number=Plur", "AAXP2----1A----"),
        ("ru", "читать", "VERB Mood=Ind|Number=Plur|Tense=Past|VerbForm=Fin", "VpXP---XR--A---"),
        ("ru", "на", "ADP _ Case=Loc", "RR--6----------"),
    ],
)
def test_prague_tags(code, lemma, tag, expected):
    assert bundled(code)(Tag(*tag.split()), lemma) == expected


@pytest.mark.parametrize("code", ["cs", "ru"])
def test_every_part_of_speech_has_a_prague_tag(code):
    for upos in PARTS_OF_SPEECH:
        spelled = bundled(code)(Tag(upos), "")
        assert len(spelled) == 15 and "-" not in spelled[:2]


def test_the_first_row_to_fill_a_position_wins():
    spell = table_of("NOUN|2|x|Cat; dog", "NOUN|1|NN", "VERB|3|", "|1|???")
    words = [("NOUN", "CAT"), ("NOUN", "cow"), ("VERB", "cat")]
    assert [spell(Tag(upos), lemma) for upos, lemma in words] == ["Nx?", "NN?", "??-"]


def test_mistakes_name_their_rows():
    with pytest.raises(GrammarError) as raised:
        table_of("NUON|1|N", "NOUN|0|N", "NOUN|9999999|N", "NOUN|1|N N")
    assert [mistake.split(",")[1] for mistake in raised.value.mistakes] == [f" row {n}" for n in (2, 3, 4, 5)]
