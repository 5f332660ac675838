import os

from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.arrays import grown, zeros
from morphfst.text.output import Output
from taggers.decoding.spellings import Spellings


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.text(), max_size=10))
def test_strings_come_back_as_they_were_added(texts):
    spellings, output, texts = Spellings(), Output(), texts * 100
    numbers = [spellings.add(text) for text in texts]
    for number in numbers:
        spellings.write(number, output)
    assert [spellings.text(number) for number in [0, *numbers]] == ["", *texts]
    assert output.take_text() == "".join(texts)


def test_a_forked_process_does_not_share_a_grown_array():
    values = grown(zeros("i", 1), 4)
    if (child := os.fork()) == 0:
        values[3] = 7
        os._exit(0)
    os.waitpid(child, 0)
    assert list(values) == [0, 0, 0, 0]
