import pytest

from morphfst.errors import MorphError
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord, read_treebank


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
            TreebankWord("de", "de", Tag("ADP"), token="del"),
            TreebankWord(
                "el",
                None,
                Tag("DET", "Gender=Masc|Number=Sing"),
                "Confidence=0.9",
                token="del",
                is_joined=True,
            ),
        ],
        [TreebankWord("_", "_", None)],
        [TreebankWord("#", "#", Tag("SYM"))],
    ]


def test_the_later_words_of_a_token_are_marked(tmp_path):
    [words] = read(
        tmp_path, [row("1", "a"), row("2-3", "del"), row("2", "de"), row("3", "el"), row("4", "b")]
    )
    assert [word.is_joined for word in words] == [False, False, True, False]


def test_conllu_plus_names_its_columns(tmp_path):
    lines = [
        "# global.columns = ID FORM UPOS PARSEME:MWE FEATS",
        "1\tpes\tNOUN\t*\tCase=Nom",
        "",
        "1\ta\tX\t*\t_",
    ]
    assert read(tmp_path, lines) == [
        [TreebankWord("pes", None, Tag("NOUN", "Case=Nom"))],
        [TreebankWord("a", None, Tag("X"))],
    ]
    with pytest.raises(MorphError, match="line 2: .* 5 columns"):
        read(tmp_path, [lines[0], "1\tpes"])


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
