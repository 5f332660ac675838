import errno
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import MorphError
from morphfst.text.files import open_output, read_lines, write_bytes
from morphfst.text.output import Output
from tests.printing import listed_words


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffžena\r\n\r\n  hrad \r\n",
        "žena\t12\nhrad\t3",
        "žena 12\nhrad 3\n",
        "     12 žena\n      3 hrad\n",
        "word,count\nžena,12\nhrad,3\n",
        '"word";"count"\n"žena";"12"\n"hrad";"3"\n',
        "Czech words, 2020\n\nword\tcount\nžena\t12\nhrad\t3\n",
        "# from a novel\nžena\nhrad\n",
    ],
)
def test_word_lists_as_people_save_them(tmp_path, text):
    (tmp_path / "list").write_bytes(text.encode())
    assert listed_words(tmp_path / "list") == ["žena", "hrad"]


@pytest.mark.parametrize("word", ["600 000", "3,14", "Terra,", "#", '"', ",", "word", "New York", "1990-х"])
def test_words_that_only_look_like_rows_or_headings(tmp_path, word):
    (tmp_path / "list").write_bytes(f"{word}\nhrad\n{word}\n".encode())
    assert listed_words(tmp_path / "list") == [word, "hrad", word]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be"])
def test_other_encodings_are_refused_until_named(tmp_path, encoding):
    (tmp_path / "list").write_bytes("кошка\nдом\n".encode(encoding))
    with pytest.raises(MorphError, match="list, line 1.*--encoding"):
        list(read_lines(tmp_path / "list"))
    assert list(read_lines(tmp_path / "list", encoding)) == ["кошка", "дом"]


def test_gzip_both_ways_and_cut_short(tmp_path):
    path = tmp_path / "list.gz"
    write_bytes(path, b"a\nb\n")
    assert gzip.decompress(path.read_bytes()) == b"a\nb\n"
    assert list(read_lines(path)) == ["a", "b"]
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(MorphError, match="list.gz"):
        list(read_lines(path))


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_failed_write_leaves_the_old_file_alone(tmp_path, failure):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with pytest.raises((KeyboardInterrupt, MorphError)), open_output(path) as file:
        file.write(b"new")
        raise failure
    assert [(item.name, item.read_bytes()) for item in tmp_path.iterdir()] == [("out", b"old")]


def test_writing_keeps_links_and_modes_and_spares_inputs(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_bytes(link, b"new")
    with pytest.raises(MorphError, match="also an input"):
        write_bytes(link, b"lost", [path])
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text(), st.integers(0, 10**12), st.floats(1e-200, 1))
def test_output_writes_what_python_would(text, number, probability):
    output = Output()
    output.add_text(text * 50, 0, len(text) * 50)
    output.add_from(output, 0, output.size)
    output.add_number(number)
    assert output.take() == f"{text * 100}{number}".encode()
    output.add_probability(probability)
    assert float(output.take()) == pytest.approx(probability, rel=0.051, abs=0)
