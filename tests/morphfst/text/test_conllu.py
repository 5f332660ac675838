import pytest

from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import Word, read_treebank


def row(number, form, lemma="_", upos="_", feats="_", misc="_"):
    return "\t".join([number, form, lemma, upos, "_", feats, "_", "_", "_", misc])


def read(tmp_path, lines, line_end="\n"):
    path = tmp_path / "a.conllu"
    path.write_bytes(line_end.join(lines).encode())
    return list(read_treebank(path))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_words_are_read(tmp_path, line_end):
    lines = [
        "\ufeff# a free comment",
        row("1-2", "del"),
        row("1", "de", "de", "ADP"),
        row("2", "el", "_", "DET", "Number=Sing|Gender=Masc", "Confidence=0.9"),
        row("2.1", "es"),
        "",
        " ",
        row("1", "_"),
        row("1", "#", "#", "SYM"),
    ]
    assert read(tmp_path, lines, line_end) == [
        [
            Word("de", "de", Tag("ADP")),
            Word("el", None, Tag("DET", "Gender=Masc|Number=Sing"), "Confidence=0.9"),
        ],
        [Word("_", "_", None)],
        [Word("#", "#", Tag("SYM"))],
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2\ta\tb\tc\td\te\tf", "10 columns separated by tabs, but this has 7"),
        ("Plain text.", "but this has 1"),
        (row("two", "a"), "'two' is not a word's number"),
        (row("2", ""), "the form is blank"),
        (row("2", "a", "a", "NOUN", "Nom"), "'Nom' is not a feature"),
    ],
)
def test_a_bad_row_is_placed(tmp_path, line, message):
    with pytest.raises(MorphError, match=f"a.conllu, line 2: .*{message}"):
        read(tmp_path, [row("1", "a"), line])
