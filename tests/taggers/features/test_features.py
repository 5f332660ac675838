from array import array

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.numbering import Numbering
from morphfst.tags import Tag
from taggers.features import properties, traits
from taggers.features.properties import Describer
from taggers.features.slots import REACH, Slots

NOMINATIVE, ACCUSATIVE, VERB = Tag("NOUN", "Case=Nom"), Tag("NOUN", "Case=Acc"), Tag("VERB")


def described(form, tags=(), probabilities=()):
    describer = Describer([NOMINATIVE, ACCUSATIVE, VERB])
    describer.describe(form, list(tags), list(probabilities))
    return describer


def shared_kinds(first, second):
    shared = set(described(first).found()) & set(described(second).found())
    return sorted(key & properties.KIND_MASK for key in shared)


def test_words_share_their_endings_and_shape():
    kinds = [properties.BIAS, properties.SHAPE, properties.ENDING, properties.ENDING]
    assert shared_kinds("ženou", "kozou") == kinds
    assert properties.SHAPE not in shared_kinds("Ženou", "ženou")
    assert properties.WORD in shared_kinds("Ženou", "ženou")
    assert described("1984").found() == described("2001").found()


@pytest.mark.parametrize(
    ("probabilities", "roles"),
    [
        ([1, 0, 0], traits.NOMINAL | traits.SUBJECT),
        ([0.7, 0.3, 0], traits.NOMINAL),
        ([0.2, 0, 0.8], traits.VERB),
    ],
)
def test_roles_follow_the_candidates(probabilities, roles):
    assert described("x", range(3), probabilities).roles == roles | traits.ANY_WORD | traits.PHRASE_END


def test_a_description_does_not_depend_on_order_or_on_earlier_words():
    describer = described("other", [0, 2], [0.5, 0.5])
    describer.describe("word", [1, 0], [0.3, 0.7])
    assert set(describer.found()) == set(described("word", [0, 1], [0.7, 0.3]).found())


@settings(derandomize=True)
@given(st.lists(st.integers(0, 2**62), unique=True), st.integers(0, 2**62))
def test_the_index_finds_its_keys_and_no_others(keys, other):
    index = Numbering(array("q", keys))
    assert [index.find(key) for key in keys] == list(range(len(keys)))
    assert index.find(other) == (keys.index(other) if other in keys else -1)


def search(roles, token, offset, wanted, barrier):
    for distance in range(abs(offset), REACH + 1):
        place = token + (distance if offset > 0 else -distance)
        if not 0 <= place < len(roles):
            break
        if not wanted or roles[place] & wanted:
            return place
        if roles[place] & barrier:
            break
    return -1


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from([0, 0, 0, 1, 2, 3, 4]), min_size=1, max_size=30),
    st.tuples(st.sampled_from([-2, -1, 1, 3]), st.integers(0, 7), st.integers(0, 7)),
)
def test_slots_find_the_nearest_word_within_the_sentence(roles, slot):
    size = len(roles)
    found = array("i", [0] * 2 * size)
    words = array("i", [*range(size)] * 2)
    Slots([slot]).fill_all(words, array("i", roles), array("i", [0, size, 2 * size]), found)
    assert np.array_equal(found, [search(roles, token, *slot) for token in range(size)] * 2)
