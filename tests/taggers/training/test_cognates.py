from array import array
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from taggers.decoding.transliteration import transliterate
from taggers.evidence.transfer.cognates import ACCENT_COST, MAX_LETTERS, Finder, cognate_tags, letter_cost
from taggers.evidence.transfer.distance import WordTrie
from taggers.evidence.transfer.table import TransferTable

WIDTH = 4
words = st.lists(st.integers(1, WIDTH - 1), max_size=6).map(tuple)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(words.filter(bool), max_size=12, unique=True),
    words,
    st.lists(st.sampled_from([0, 0.25, 0.5, 1, 2]), min_size=WIDTH**2, max_size=WIDTH**2),
    st.sampled_from([0, 0.5, 1.25, 3, 99]),
)
def test_the_trie_finds_what_brute_force_does(listed, word, costs, limit):
    @cache
    def distance(first, second):
        steps = [(a, b) for a in {first[:1], ()} for b in {second[:1], ()} if a or b]
        totals = (
            costs[sum(a) * WIDTH + sum(b)] + distance(first[len(a) :], second[len(b) :]) for a, b in steps
        )
        return min(totals, default=0)

    expected = [
        (n, distance(other, word)) for n, other in enumerate(listed) if distance(other, word) <= limit
    ]
    assert sorted(WordTrie(listed, array("d", costs), WIDTH).near(array("i", word), limit)) == expected


def test_the_trie_refuses_letters_that_have_no_costs():
    costs = array("d", [1] * 4)
    with pytest.raises(ValueError):
        WordTrie([[2]], costs, 2)
    with pytest.raises(ValueError):
        WordTrie([[1]], costs, 2).near(array("i", [2]), 1)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("щука", "ščuka"),
        ("Щука", "Ščuka"),
        ("ЩУКА", "ŠČUKA"),
        ("Щ", "Šč"),
        ("кьу", "ku"),
        ("ккак", "qak"),
        ("", ""),
    ],
)
def test_transliteration_takes_the_longest_match_and_keeps_capitals(word, expected):
    assert transliterate(word, {"щ": "šč", "у": "u", "к": "k", "а": "a", "ь": "", "кк": "q"}) == expected


def test_letter_costs_hold_both_ways_and_accents_are_cheap():
    costs = {("g", "h"): 0.0, ("j", ""): 0.4, ("c", "č"): 0.7}
    pairs = [("h", "g"), ("", "j"), ("č", "c"), ("á", "a"), ("a", "b"), ("a", ""), ("a", "a")]
    assert [letter_cost(*pair, costs) for pair in pairs] == [0, 0.4, 0.7, ACCENT_COST, 1, 1, 0]


def test_distance_is_divided_by_length():
    finder = Finder(["dub", "kontrola"], ["zub", "kontrol"], {})
    assert finder.near("zub", 0.25) == []
    assert finder.near("kontrol", 0.25) == [(1, pytest.approx(1 / 7))]


def test_letters_past_the_limit_are_not_all_alike():
    common = "".join(chr(0x4E00 + number) for number in range(MAX_LETTERS))
    assert Finder([common, common, "a"], ["b"], {}).near("b", 0.25) == []


def test_cognates_pool_their_tags():
    nominative, genitive = Tag("NOUN", "Case=Nom"), Tag("NOUN", "Case=Gen")
    source = [
        [
            TreebankWord("Hora", None, nominative),
            TreebankWord("hóra", None, nominative),
            TreebankWord("hory", None, genitive),
        ]
    ]
    source += [[TreebankWord("hora", None, None), TreebankWord("1", None, Tag("NUM"))]]
    table = TransferTable(
        letters=dict(zip("гора", "xora", strict=True)), better_letters={"г": "g"}, costs={("g", "h"): 0}
    )
    found = cognate_tags(["гора", "Гора", "рог", "1", "", "а" * 100_000], source, table)
    assert found[:2] == [{nominative: 2, genitive: 1}] * 2 and not any(found[2:])
    assert cognate_tags(["гора"], source, table, threshold=0.1) == [{nominative: 2}]
    assert cognate_tags(["гора", "hory"], source, TransferTable(), 0.1) == [{}, {genitive: 1}]
    assert cognate_tags(["гора"], [], table) == [{}]
