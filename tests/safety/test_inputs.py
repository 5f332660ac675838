"""Files as people really write and save them, through the commands."""

import csv
import re
import unicodedata
from pathlib import Path

import pytest

pytestmark = pytest.mark.compiled

BITEXT = "--source sk sk.conllu --bitext sk sk.txt cs.txt"

READERS = [
    ("words.txt", "morphfst analyze -g little words.txt"),
    ("cs.txt", "morphtag tag -m little.model cs.txt"),
    ("cs.txt", "morphtag tag -m little.model --input lines cs.txt"),
    ("cs.txt", "morphtag tag -m little.model --input tokens cs.txt"),
    ("cs.txt", "morphfst acquire -g little cs.txt"),
    ("cs.txt", "morphfst coverage -g little cs.txt"),
    ("sk.txt", "morphtag align sk.txt cs.txt"),
    ("cs.txt", f"morphtag project {BITEXT}"),
    ("cs.conllu", "morphtag tag -m little.model --input conllu --format table cs.conllu"),
    ("cs.conllu", "morphfst evaluate -g little cs.conllu"),
    ("cs.conllu", "morphtag evaluate cs.conllu cs.conllu"),
]


def nfc(text):
    return unicodedata.normalize("NFC", text)


SAVINGS = {
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank lines after": lambda text: text + "\n \n\n",
    "half NFD": lambda text: text[:40] + unicodedata.normalize("NFD", text[40:]),
}


def edit(path, change, encoding="utf-8"):
    Path(path).write_bytes(change(Path(path).read_text("utf-8")).encode(encoding))


def cells(text):
    return [line.split("\t") for line in text.split("\n") if line and not line.startswith("# ")]


@pytest.mark.parametrize("path, line", READERS)
def test_a_file_gives_the_same_result_however_it_was_saved(run, path, line):
    def result():
        """CoNLL-U records the white space itself, which is what differs."""
        return re.sub(r"SpacesAfter=\S+", "_", run(line))

    clean, expected = Path(path).read_text("utf-8"), result().split()
    for name, saving in SAVINGS.items():
        Path(path).write_bytes(saving(clean).encode())
        assert nfc(result()).split() == expected, name


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-le"])
@pytest.mark.parametrize("path, line", READERS)
def test_another_encoding_is_refused_until_it_is_named(run, path, line, encoding):
    expected = run(line)
    for name in ("words.txt", "cs.txt", "sk.txt", "cs.conllu", "sk.conllu"):
        edit(name, str, encoding)
    message = run(line, status=1)
    assert "--encoding" in message and (path in message or "sk.conllu" in message)
    assert run(f"{line} --encoding {encoding}") == expected


@pytest.mark.parametrize("path, line", READERS)
def test_a_missing_file_is_named(run, path, line):
    Path(path).unlink()
    assert f"{path}: No such file" in run(line, status=1)


@pytest.mark.parametrize("line", ["morphfst analyze -g little", "morphtag tag -m little.model"])
def test_nothing_in_gives_nothing_out(run, line):
    assert run(line, "") == ""


def test_counts_beside_the_words_change_nothing(run):
    expected = run("morphfst analyze -g little", "ženou\nsovu\n")
    for text in ("ženou\t12\n\nsovu\t3\n", "ženou,12\nsovu,3\n", "ženou 12\nsovu 3", "  12 ženou\n   3 sovu"):
        assert run("morphfst analyze -g little", text) == expected


def save_tables(change, suffix=".tsv", **dialect):
    for path in list(Path("little").rglob("*.tsv")):
        rows = cells(path.read_text("utf-8"))
        path.unlink()
        with open(path.with_suffix(suffix), "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, **{"delimiter": "\t", **dialect}).writerows(change(rows))


def with_column(header, cell):
    return lambda rows: [[header, *rows[0]], *([cell, *row] for row in rows[1:])]


TABLE_SAVINGS = {
    "quoted": lambda: save_tables(list, quoting=csv.QUOTE_ALL),
    "commas": lambda: save_tables(list, ".csv", delimiter=","),
    "semicolons": lambda: save_tables(list, ".CSV", delimiter=";"),
    "reordered": lambda: save_tables(lambda rows: [row[1:] + row[:1] for row in rows]),
    "spaces": lambda: save_tables(lambda rows: [[f" {cell}\u00a0" for cell in row] for row in rows]),
    "title": lambda: save_tables(lambda rows: [["Little Czech"], [], rows[0], [], *rows[1:], ["", ""]]),
    "remarks": lambda: save_tables(with_column("Remarks", "checked")),
    "line breaks in a note": lambda: save_tables(with_column("note", 'see\nthe "big" book')),
    "NFD": lambda: save_tables(lambda rows: [[unicodedata.normalize("NFD", c) for c in r] for r in rows]),
}


@pytest.mark.parametrize("saving", TABLE_SAVINGS)
def test_tables_give_the_same_grammar_however_they_were_saved(run, saving):
    lines = [
        "morphfst analyze --segment -g little words.txt",
        "morphfst test -g little",
        "morphtag tag -m little.model -g little --xpos cs.txt",
    ]
    expected = list(map(run, lines))
    TABLE_SAVINGS[saving]()
    assert list(map(run, lines)) == expected


def test_a_dictionary_may_have_a_title(run):
    line = f"morphtag project {BITEXT} --dictionary dictionary.tsv"
    expected = run(line)
    edit("dictionary.tsv", lambda text: f"My words\n\n{text}")
    assert run(line) == expected


def test_all_mistakes_in_the_tables_are_reported_at_once(run):
    edit("little/rules.tsv", lambda text: text.replace("Cons _", "Cnos _").replace("> noze", "> nohe"))
    edit(
        "little/paradigms/nouns.tsv",
        lambda text: text.replace("\tem", "\tеm").replace("Case=Gen", "Csae=Gen"),
    )
    edit("little/lexicon.tsv", lambda text: text.replace("kra\tžena", "kra\tžnea"))
    mistakes = run("morphfst compile little", status=1).split("\n")
    for place, cause in [
        ("rules.tsv, row 6, column 'context'", "did you mean 'Cons'"),
        ("rules.tsv, row 2, column 'example'", "after 'velar h': noz+ě"),
        ("nouns.tsv, row 8, column 'hrad'", "CYRILLIC SMALL LETTER IE"),
        ("nouns.tsv, row 10, column 'cell'", "did you mean 'Case'"),
        ("lexicon.tsv, row 4, column 'paradigm'", "did you mean 'žena'"),
    ]:
        assert any(place in mistake and cause in mistake for mistake in mistakes), (place, mistakes)


@pytest.mark.parametrize(
    "table, old, new, named",
    [
        ("paradigms/others", "mladý", "hrad", ["nouns.tsv, row 1", "others.tsv, row 1"]),
        ("paradigms/nouns", "like\t\t", "like\t\tPraha", ["column 'žena'", "column 'Praha'"]),
        ("rules", "velar h", "loss\to\t0\t_\t\t\t\nvelar h", ["loss"]),
    ],
)
def test_a_clash_or_an_endless_rule_is_refused_by_name(run, table, old, new, named):
    edit(f"little/{table}.tsv", lambda text: text.replace(old, new, 1))
    message = run("morphfst compile little", status=1)
    assert all(name in message for name in named), message


def readings(run, code, word):
    rows = cells(run(f"morphfst analyze -g {code}", word))
    assert {row[0] for row in rows} == {word}
    return [tuple(row[1:4]) for row in rows]


@pytest.mark.parametrize(
    "code, written, plain",
    [
        ("ru", "самолётом", "самолетом"),
        ("ru", "молоко\u0301", "молоко"),
        ("ru", "чаи\u0306ка", "чайка"),
        ("ru", "кoшка", "кошка"),
        ("cs", "z\u030cene\u030c", "ženě"),
        ("cs", "ško\u00adlou", "školou"),
        ("cs", "ško\u200bl\u200dou", "školou"),
        ("cs", "Školou", "školou"),
        ("cs", "ŠKOLOU", "školou"),
    ],
)
def test_another_spelling_has_the_readings_of_the_plain_one(run, code, written, plain):
    assert set(readings(run, code, written)) >= set(readings(run, code, plain))


@pytest.mark.parametrize(
    "word, lemma, upos",
    [
        ("чаи\u0306ка", "чайка", "NOUN"),
        ("cop", "cop", "X"),
        ("USB-кабелем", "usb-кабель", "NOUN"),
        ("из-за", "из-за", "ADP"),
        ("кто-нибудь", "кто-нибудь", "PRON"),
        ("1990-х", "1990-й", "ADJ"),
        ("3,14", "3,14", "NUM"),
        ("XIX", "xix", "ADJ"),
    ],
)
def test_odd_russian_words(run, word, lemma, upos):
    best = readings(run, "ru", word)[0]
    assert (best[0].lower(), best[1]) == (lemma, upos)


def test_a_written_diaeresis_rules_out_the_plural(run):
    assert any("Plur" in feats for _, _, feats in readings(run, "ru", "все"))
    assert not any("Plur" in feats for _, _, feats in readings(run, "ru", "всё"))


def test_a_name_is_generated_with_its_capital(run):
    assert [row[0] for row in cells(run("morphfst generate -g cs Praha 'Case=Loc|Number=Sing'"))] == ["Praze"]


def test_the_best_analyses_are_the_first_of_all(run):
    everything = cells(run("morphfst analyze -g cs", "jarní"))
    assert len(everything) > 3 and cells(run("morphfst analyze -g cs --best 3", "jarní")) == everything[:3]


@pytest.mark.parametrize("word", ["[97]", "[", "a\\b", "C++", "#", "_", "\0", "a\0b", "\ue000", "🙂"])
def test_any_sign_keeps_its_form_and_gets_a_tag(run, word):
    assert all(upos != "_" for _, upos, _ in readings(run, "cs", word))
    rows = cells(run("morphtag tag -m little.model --input tokens", f"žena {word} hledá"))
    assert [(row[1], len(row), row[3] != "_") for row in rows] == [
        (w, 10, True) for w in ("žena", word, "hledá")
    ]


def test_stress_marks_and_odd_spaces_change_no_tag(run):
    marked, plain = (
        cells(run("morphtag tag -m ru", text))
        for text in ("Он\u00a0купи\u0301л молоко\u0301.", "Он купил молоко.")
    )
    assert [row[1] for row in marked] == ["Он", "купи\u0301л", "молоко\u0301", "."]
    assert [row[2:6] for row in marked] == [row[2:6] for row in plain]


@pytest.mark.parametrize("space", [" ", "\n", " \t  "])
def test_initials_abbreviations_and_line_breaks_end_no_sentence(run, space):
    text = "Пришёл А. П. Чехов, т. е. автор. Мы ушли.".replace(" ", space)
    assert run("morphtag tag -m ru", text).count("# sent_id") == 2


@pytest.mark.parametrize("line", [line for path, line in READERS if path == "cs.conllu"])
def test_a_short_row_is_named_by_its_line(run, line):
    edit("cs.conllu", lambda text: text.replace("\t_\t_\t_\n", "\n", 1))
    assert "cs.conllu, line 3" in run(line, status=1)


@pytest.mark.parametrize("line", ["morphtag tag -m little.model", "morphfst acquire -g little"])
def test_a_treebank_is_not_taken_for_text(run, line):
    assert "--input conllu" in run(f"{line} cs.conllu", status=1)


def test_ranges_empty_nodes_and_comments_are_neither_scored_nor_changed(run):
    extra = "\n\n# free words\n1-2\tMladážena" + "\t_" * 8 + "\n0.1\tje\tbýt\tAUX" + "\t_" * 6 + "\n"
    clean = Path("cs.conllu").read_text("utf-8")
    Path("odd.conllu").write_text(extra + clean.rstrip().partition("sovu.\n")[2], "utf-8")
    sections = run("morphtag evaluate cs.conllu odd.conllu").split("\n\n")
    assert re.search(r"tokens +95.83 +92.00", sections.pop(1))  # the range is one token where gold has two
    assert sections == run("morphtag evaluate cs.conllu cs.conllu").split("\n\n")
    assert run("morphtag tag -m little.model --input conllu odd.conllu").startswith(extra)


@pytest.mark.parametrize(
    "path, line",
    [("little.model", "morphtag tag -m little.model"), ("little.mfst", "morphfst analyze -g little.mfst")],
)
def test_a_damaged_file_is_one_line(run, path, line):
    data = Path(path).read_bytes()
    for damaged, cause in [
        (data[:-1], "damaged"),
        (data[:500] + bytes([data[500] ^ 1]) + data[501:], "damaged"),
        (data[:16] + b"\xff" + data[17:], "needs a newer morphfst"),
        (b"", "is not a morphfst"),
        (b"\x80\x04cos\nsystem\n" * 9, "is not a morphfst"),
    ]:
        Path(path).write_bytes(damaged)
        message = run(line, "", status=1)
        assert path in message and cause in message and message.count("\n") == 1
