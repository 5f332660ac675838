import gzip

import pytest
from click.testing import CliRunner

from morphfst.errors import MorphError
from morphfst.text.conllu import read_treebank
from taggers.bitext.corpus import Bitext, read_bitexts
from taggers.bitext.parallelism import check_lines
from taggers.bitext.pharaoh import read_links
from taggers.bitext.splitting import TreebankSplitter, multiword_tokens
from taggers.cli import main
from taggers.lattice import Text

SOURCE = "the dog sleeps.\nthe cat sleeps.\nthe dog eats.\na cat eats.\n"
TARGET = "el perro duerme.\nel gato duerme.\nel perro come.\nun gato come.\n"
DIAGONAL = "0-0 1-1 2-2 3-3"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(**files):
    for name, content in files.items():
        with open(name, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)


def run_align(*arguments):
    return CliRunner().invoke(main, ["align", *arguments])


def read(*bitexts):
    return read_bitexts(bitexts, dict.fromkeys("abc", str.split), str.split)


def test_skipped_pairs_are_counted_and_later_lines_keep_their_numbers():
    write(s=f"\nalone\n{'word ' * 5000}\nshort\n{SOURCE}", t=f"solo\n \ncorto\n{'x ' * 81}\n{TARGET}")
    result = run_align("s", "t")
    assert result.stdout.splitlines() == [""] * 4 + [DIAGONAL] * 4
    assert "4 pairs; skipped 2 with an empty side and 2 over 80 words" in result.stderr


def test_files_of_different_lengths_are_refused_with_both_counts():
    write(s="a\n" * 10, t="b\n" * 9)
    result = run_align("s", "t")
    assert result.exit_code == 1
    assert "s has 10 lines but t has 9" in result.stderr


def test_files_as_people_save_them_align_like_clean_ones():
    windows = "\ufeff" + SOURCE.replace("\n", "\r\n") + "\r\n"
    write(s=windows, **{"t.gz": gzip.compress(TARGET.rstrip().encode())})
    assert run_align("s", "t.gz").stdout.splitlines() == [DIAGONAL] * 4


def test_another_encoding_is_named_or_refused():
    write(s=SOURCE.encode("utf-16"), t=TARGET.encode("utf-16"))
    assert run_align("s", "t").stdout.splitlines() == [DIAGONAL] * 4  # the byte order mark names it
    write(s=SOURCE.encode("utf-16-le"), t=TARGET.encode("utf-16-le"))
    assert "--encoding" in run_align("s", "t").stderr
    assert run_align("s", "t", "--encoding", "utf-16-le").stdout.splitlines() == [DIAGONAL] * 4


def test_the_output_may_not_replace_an_input():
    write(s=SOURCE, t=TARGET)
    assert "also an input" in run_align("s", "t", "-o", "t").stderr


@pytest.mark.parametrize(
    ("options", "first_line"),
    [
        (["--format", "words"], "the→el dog→perro sleeps→duerme .→."),
        (["--format", "tokens"], "the dog sleeps . ||| el perro duerme ."),
        (["--tokenized"], "0-0 1-1 2-2"),
        (["--threshold", "1"], ""),
    ],
)
def test_layouts(options, first_line):
    write(s=SOURCE, t=TARGET)
    assert run_align("s", "t", *options).stdout.splitlines()[0] == first_line


def test_bitexts_share_target_lines_but_a_repeated_line_stays_repeated():
    write(a="A\nA\nB B\n", ta="x\nx\ny z\n", b="C\nD\nE\n", tb="y z\nw\nx\n")
    text, (first, second) = read(Bitext("a", "a", "ta"), Bitext("b", "b", "tb"))
    assert list(text.sentences()) == [["x"], ["x"], ["y", "z"], ["w"]]
    assert first.places.tolist() == [0, 1, 2, 3]
    assert second.places.tolist() == [2, 3, 4, 0]


def test_decomposed_letters_and_soft_hyphens_make_no_new_word():
    write(s="a b c\n", t="niño nin\u0303o ni\u00adño\n")
    assert read(Bitext("a", "s", "t"))[0].words == ["niño"]


def test_links_are_read_by_line_number_with_their_probabilities():
    write(s="a b\n\nc d\n", t="x y\nw\nz\n", links="1-0 0-1 0-1\n\n1-0:0.75\n")
    links = read_links(read(Bitext("a", "s", "t", "links"))[1][0])
    assert list(zip(links.source, links.target, links.probability, strict=True)) == [
        (1, 0, 1),
        (0, 1, 1),
        (3, 2, 0.75),
    ]


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("0-0\n0-2\n", "links, line 2: link 0-2 lies outside a pair of 1 and 2 words"),
        ("0:0\n\n", "links, line 1: '0:0' is not a link"),
        ("0-0\n", "links has 1 lines but s has 2"),
    ],
)
def test_bad_links(links, message):
    write(s="a\nb\n", t="x\ny z\n", links=links)
    with pytest.raises(MorphError, match=message):
        read_links(read(Bitext("a", "s", "t", "links"))[1][0])


def test_the_source_is_cut_as_its_treebank_is():
    rows = ["1-2\tdell'", "1\tdi", "2\tl'", "3\tanno", "4-5\tAl", "4\tA", "5\til", "6\tmare"]
    write(treebank="".join(row + "\t_" * 8 + "\n" for row in rows))
    splitter = TreebankSplitter(
        Text.of([["n't", "n't", "l'", "l'", "o'clock"]]), multiword_tokens(list(read_treebank("treebank")))
    )
    assert " ".join(splitter.words("Al dell’uomo l'ora isn't o'clock O'Neill")) == (
        "A il di l' uomo l' ora is n't o'clock O'Neill"
    )


def test_short_lines_with_no_translation_do_not_discredit_the_rest(tmp_path):
    lines = ["word " * (10 + number * 7 % 30) for number in range(500)]
    (tmp_path / "source").write_text("\n".join(lines) + "\n" * 2001)
    (tmp_path / "target").write_text("\n".join([*lines, *["Hi"] * 2000]))
    _, [translation] = read_bitexts(
        [Bitext("xx", tmp_path / "source", tmp_path / "target")], {"xx": str.split}, str.split
    )
    [tally] = translation.tallies
    check_lines(tally)
    assert (len(tally.kept), tally.empty) == (500, 2000)
