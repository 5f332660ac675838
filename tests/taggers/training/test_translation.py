from pathlib import Path
from types import SimpleNamespace

import pytest

from morphfst.errors import GrammarError
from morphfst.grammar.folder import BUNDLED
from morphfst.grammar.notation import Inventory, make_tag
from morphfst.grammar.tables import Table
from morphfst.loading import open_sources
from morphfst.text.conllu import TreebankWord
from taggers.evidence.transfer.table import TransferTable, read_transfer_table
from taggers.evidence.transfer.translation import MarkedFeatures, translate, with_cases_of_roles

COLUMNS = ["kind", "from", "before", "after", "to", "copy", "insert", "weight"]


def tag(text):
    return make_tag(Inventory().single(text))


def sentence(text):
    """`form TAG; form TAG`"""
    pairs = (word.strip().split(" ", 1) for word in text.split(";"))
    return [TreebankWord(form, form.rstrip("s"), tag(written)) for form, written in pairs]


def table_of(*rows):
    table = Table("from/cs.tsv", [COLUMNS, *(row.split("|") for row in rows)])
    return read_transfer_table(SimpleNamespace(table={"from/cs": table}.get, options={}), "CS")


def shown(words):
    return [(word.form, word.tag) for word in words]


@pytest.mark.parametrize(
    ("rows", "source", "expected"),
    [
        (["tag|Case=Voc|||Case=Nom"], "a NOUN Case=Voc; b NOUN Case=Dat", "a NOUN Case=Nom; b NOUN Case=Dat"),
        (["tag|DET|||PRON Case=none"], "a DET Case=Dat", "a PRON"),
        (["tag|DET|||PRON", "tag|PRON|||NOUN", "tag|DET|||X"], "a DET", "a NOUN"),
        (["tag|<cat> <d.g>|||X"], "cats NOUN; Dog NOUN; cattle NOUN", "cats X; Dog X; cattle NOUN"),
        (["tag|NUM|ADP||ADJ"], "a NUM; b ADP; c NUM", "a NUM; b ADP; c ADJ"),
        (
            ["tag|NUM||... VERB|ADJ"],
            "a NUM; , PUNCT; b NUM; c X; d VERB",
            "a NUM; , PUNCT; b ADJ; c X; d VERB",
        ),
        (["tag|NUM||NOUN||Case"], "a NUM; b NOUN Case=Ins", "a NUM Case=Ins; b NOUN Case=Ins"),
        (["tag|NUM|NUM||ADJ"], "a NUM; b NUM; c NUM", "a NUM; b ADJ; c ADJ"),  # contexts see the source
        (["syntax|PRON|||0"], "a VERB; se PRON", "a VERB"),
        (["syntax|Polarity=Neg|||Polarity=none <v>||PART <ne>"], "nev VERB Polarity=Neg", "ne PART; v VERB"),
        ([], "v ADP; a ADV; b NOUN Case=Loc", "v ADP Case=Loc; a ADV; b NOUN Case=Loc"),
    ],
)
def test_rows_rewrite_the_source(rows, source, expected):
    marginal = {word.tag: 1.0 for word in (*sentence(source), *sentence(expected))}
    [words] = translate([sentence(source)], table_of(*rows).rewrites, marginal)
    assert shown(words) == shown(sentence(expected))


def test_words_with_no_tag_pass_through():
    words = [TreebankWord("a", None, None)]
    assert translate([words, []], table_of("tag|<a>|||X").rewrites, {tag("X"): 1}) == [words, []]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("ADJ Number=Plur Gender=Fem Case=Nom", "ADJ Number=Plur Case=Nom"),
        ("ADJ Number=Sing Gender=Fem Polarity=Pos", "ADJ Number=Sing Gender=Fem"),
        ("ADJ Number=Sing Case=Voc", "ADJ Number=Sing"),
        ("INTJ Case=Nom", "INTJ"),
    ],
)
def test_what_the_target_does_not_mark_is_dropped(source, expected):
    marginal = {
        tag("ADJ Number=Sing Gender=Fem Case=Nom"): 50,
        tag("ADJ Number=Plur Case=Nom"): 50,
        tag("ADJ Number=Plur Gender=Fem Case=Nom"): 1,
    }
    assert MarkedFeatures(marginal).conform(tag(source)) == tag(expected)


def test_subjects_and_objects_get_cases():
    words = sentence("the DET; cat NOUN; saw VERB; old ADJ; mice NOUN; today NOUN")
    relations = ["det", "nsubj", "root", "amod", "obj", "obl:tmod"]
    rows = zip(words, relations, [1, 1, 0, 1, -2, -3], strict=True)
    words = [word._replace(relation=relation, head=head) for word, relation, head in rows]
    cases = ["Nom", "Nom", None, "Acc", "Acc", None]
    assert [word.tag.get("Case") for word in with_cases_of_roles(words)] == cases
    mirrored = [word._replace(head=-word.head) for word in words[::-1]]
    assert [word.tag.get("Case") for word in with_cases_of_roles(mirrored)] == cases[::-1]


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("talon NOUN Case=Gen; takana ADP; on AUX; koira NOUN Case=Nom", "Gen"),
        ("pes NOUN Case=Nom; je AUX; za ADP; starým ADJ Case=Ins; domem NOUN Case=Ins", "Ins"),
    ],
)
def test_an_adposition_takes_the_case_on_its_own_side(text, case):
    [words] = translate([sentence(text)], [], None)
    assert [word.tag.get("Case") for word in words if word.tag.upos == "ADP"] == [case]


def test_a_language_may_have_both_prepositions_and_postpositions():
    after = sentence("talon NOUN Case=Gen; takana ADP; on AUX")
    before = sentence("on AUX; ilman ADP; rahaa NOUN Case=Par")
    between = sentence("koira NOUN Case=Nom; ilman ADP; rahaa NOUN Case=Par; talon NOUN Case=Gen; takana ADP")
    words = translate([after] * 9 + [before] * 3 + [between], [], None)[-1]
    assert [words[1].tag.get("Case"), words[4].tag.get("Case")] == ["Par", "Gen"]


def test_a_head_shows_the_side():
    words = sentence("talon NOUN Case=Gen; takana ADP; koira NOUN Case=Nom")
    words[1] = words[1]._replace(relation="case", head=-1)
    assert translate([words], [], None)[0][1].tag.get("Case") == "Gen"


def test_letter_rows_are_paired_in_order():
    table = table_of(
        "Letter|Ж ь|||ž 0", "better letter|х|||ch", "source letter|á à|||a", "cost|g j|||h 0|||0,5"
    )
    costs = {("g", "h"): 0.5, ("j", ""): 0.5}
    assert table == TransferTable([], {"ж": "ž", "ь": ""}, {"х": "ch"}, {"á": "a", "à": "a"}, costs)


def test_no_table_is_an_empty_one():
    assert read_transfer_table(SimpleNamespace(table={}.get, options={}), "cs") == TransferTable()


def test_all_mistakes_are_reported_with_their_rows():
    rows = {
        "tga|NOUN|||X": "'tag'",
        "tag|NOUN|||Csae=Nom": "'Case'",
        "tag|<(>|||X": "regular expression",
        "tag|NOUN|||X|Case": "'copy' needs",
        "syntax|NOUN|||X||<ne>": "part of speech",
        "letter|a b c|||x y": "3 items",
        "cost|a|||b|||much": "not a weight",
    }
    with pytest.raises(GrammarError) as raised:
        table_of(*rows)
    for number, (mistake, part) in enumerate(zip(raised.value.mistakes, rows.values(), strict=True), 2):
        assert f"from/cs.tsv, row {number}," in mistake and part in mistake


@pytest.mark.parametrize(
    "path", sorted(Path(BUNDLED).glob("*/from/*.tsv")), ids=lambda p: f"{p.parts[-3]}-{p.stem}"
)
def test_bundled_tables_are_sound(path):
    sources = open_sources(path.parent.parent)
    table = read_transfer_table(SimpleNamespace(table=sources.tables.get, options=sources.options), path.stem)
    assert table.rewrites or table.letters
