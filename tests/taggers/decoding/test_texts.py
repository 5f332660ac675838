from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taggers.decoding.texts import Texts, joined

WORDS = st.text("ab\n\0ž😀", max_size=3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(WORDS, unique=True), WORDS)
def test_texts_answer_as_a_list_does(words, other):
    texts = Texts(joined(words))
    assert [texts.text(number) for number in range(texts.count)] == words
    assert [texts.find(word) for word in words] == list(range(len(words)))
    assert texts.find(other) == (words.index(other) if other in words else -1)


@pytest.mark.parametrize("bounds", [[], [0, 3], [0, 3, 2], [1, 2]])
def test_bounds_that_do_not_fit_the_text_are_refused(bounds):
    with pytest.raises(ValueError, match="offsets"):
        Texts({"text": "ab", "bounds": array("i", bounds)})
