"""`morphtag tag`, `train --annotated` and `info`, as a user runs them."""

import gzip
import json
import subprocess
import sys
from xml.etree import ElementTree

import conllu
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.text import files
from taggers.cli import main

TEXT = "Sova  vidí\nženu. Bleble <&> se\tblabla."
MORPHTAG = [sys.executable, "-c", "from taggers.cli import main; main()"]


def row(number, form, misc="_"):
    return f"{number}\t{form}\tlemma\tX\txpos\tA=B\t0\troot\t_\t{misc}\n"


ROWS = (
    "# a free comment\n"
    + row("1-2", "Sovavidí")
    + row(1, "Sova", "Confidence=7|Gloss=owl")
    + row(2, "vidí")
    + row("2.1", "ženu")
    + "\n\n# sent_id = b\n"
    + row(1, "10 000")
    + row(2, "blabla").rstrip()
)


@pytest.fixture(scope="module")
def tag(tiny_model_path):
    def run(text, *arguments, status=0):
        result = CliRunner().invoke(main, ["tag", "-m", tiny_model_path, *map(str, arguments)], text)
        assert result.exit_code == status, result.output
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result.stderr if status else result.stdout_bytes.decode()

    return run


def forms(output):
    return [" ".join(word["form"] for word in sentence) for sentence in conllu.parse(output)]


def test_conllu_from_text(tag):
    first, second = conllu.parse(tag(TEXT))
    assert first.metadata == {"newpar": None, "sent_id": "1", "text": "Sova vidí ženu."}
    assert [word["lemma"] for word in first] == ["sova", "vidět", "žena", "."]
    assert first[2]["feats"] == {"Case": "Acc", "Gender": "Fem", "Number": "Sing"}
    spaces = [{"SpacesAfter": r"\s\s"}, {"SpacesAfter": r"\n"}, {"SpaceAfter": "No"}, None]
    assert [word["misc"] for word in first] == spaces
    assert second.metadata["sent_id"] == "2"
    assert tag("") == tag(" \n") == ""


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("lines", "Sova vidí. Koza\nžena\n", ["Sova vidí . Koza", "žena"]),
        ("tokens", "Sova vidí.\nAno\nKoza se myje .", ["Sova vidí.", "Ano", "Koza se myje ."]),
        ("tokens", "Sova\nvidí.\n\n\nKoza\n.", ["Sova vidí.", "Koza ."]),
        ("tokens", "a " * 1001, [" ".join("a" * 1000), "a"]),
    ],
)
def test_sentences_of_each_kind_of_input(tag, kind, text, expected):
    assert forms(tag(text, "--input", kind)) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_conllu_passes_through_but_for_three_columns(tag, end):
    text = ROWS.replace("\n", end)
    lines = list(zip(text.split("\n"), tag(text, "--input", "conllu").split("\n"), strict=True))
    for before, after in lines:
        cells = zip(before.split("\t"), after.split("\t"), strict=True)
        changed = [column for column, (old, new) in enumerate(cells) if old != new]
        assert set(changed) <= ({2, 3, 5} if before.split("\t")[0].isdigit() else set())
    assert lines[3][1].split("\t")[2:6] == ["vidět", "VERB", "xpos", "_"]


def test_lone_carriage_returns_end_lines(tag):
    assert tag(ROWS.replace("\n", "\r"), "--input", "conllu") == tag(ROWS, "--input", "conllu")


def test_confidence_joins_what_misc_holds(tag):
    first, second = conllu.parse(tag(ROWS, "--input", "conllu", "--confidence", "--all"))
    assert list(first[1]["misc"]) in (["Confidence", "Gloss"], ["Confidence", "Rejected", "Gloss"])
    assert 0.9 < float(first[1]["misc"]["Confidence"]) <= 1
    assert second[1]["misc"]["Guessed"] == "Yes"
    assert second[1]["misc"]["Rejected"].count("/") % 3 == 0


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.sampled_from([row(1, "a"), row(2, "ž"), "\n", "\r\n", "#\n", "3\t", "\t" * 9, "\ufeff", "x"])
    ),
    st.sampled_from(["conllu", "tokens"]),
    st.integers(1, 9),
)
def test_the_output_does_not_depend_on_how_the_input_arrives(tiny_model_path, parts, kind, size):
    def run():
        arguments = ["tag", "-m", tiny_model_path, "--input", kind, "--confidence"]
        text = (
            "".join(parts) if kind == "conllu" else "".join(parts).replace("\t_\t_", "").replace("root", "\n")
        )
        result = CliRunner().invoke(main, arguments, text)
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result.stderr if result.exit_code else result.stdout_bytes

    whole = run()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "CHUNK_BYTES", size)
        assert run() == whole


def test_bad_input_is_named(tag):
    assert "line 3" in tag("# c\n" + row(1, "a") + "2\tb\t_\n", "--input", "conllu", status=1)
    assert "--input conllu" in tag(row(1, "a"), status=1)
    assert "--encoding" in tag("žena".encode("cp1250"), status=1)
    assert forms(tag("žena".encode("cp1250"), "--encoding", "cp1250")) == ["žena"]


@pytest.mark.parametrize(("kind", "text"), [("text", TEXT), ("tokens", TEXT), ("conllu", ROWS)])
def test_json_offsets_point_into_the_input(tag, kind, text, monkeypatch):
    monkeypatch.setattr(files, "CHUNK_BYTES", 16)
    lines = tag(text, "--input", kind, "--format", "jsonl", "--confidence", "--all").splitlines()
    words = [word for line in lines for word in json.loads(line)["words"]]
    assert [text[word["start"] : word["end"]] for word in words] == [word["form"] for word in words]
    assert words[1]["lemma"] == "vidět" and words[-2 if kind == "text" else -1]["rejected"]


def test_vertical_keeps_text_as_text(tag):
    output = tag("Sova <s> vidí & ženu.", "--input", "lines", "--format", "vertical")
    (sentence,) = ElementTree.fromstring(output)
    rows = [line.split("\t") for line in "".join(sentence.itertext()).split("\n") if line]
    assert [cells[0] for cells in rows] == ["Sova", "<", "s", ">", "vidí", "&", "ženu", "."]
    assert len(sentence.findall("g")) == 3


def test_a_table_is_aligned_and_shows_rejected_readings(tag):
    lines = tag("Sova se myje \x1b", "--format", "table", "--all").splitlines()
    assert lines[0].index("NOUN") == next(line for line in lines if line.startswith("se")).index("PRON")
    assert any(line.split()[:3] == ["or", "s", "ADP"] for line in lines)
    assert "\x1b" not in "".join(lines)


def test_the_least_certain_sentences_come_first(tag):
    text = "Sova se myje.\nBlx qwz.\nSova vidí ženu.\nBlx qwz trr frr."
    chosen = forms(tag(text, "--input", "lines", "--least-certain", 2))
    assert chosen[0].startswith("Blx")
    (picked,) = conllu.parse(tag(ROWS, "--input", "conllu", "--least-certain", 1))
    assert picked.metadata == {"sent_id": "b"}


def test_many_files_make_one_output_or_one_each(tag, tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    (tmp_path / "in" / "a.txt").write_text("Sova")
    (tmp_path / "in" / ".hidden").write_bytes(b"\xff")
    (tmp_path / "in" / "deep" / "b.txt.gz").write_bytes(gzip.compress(b"Koza"))
    assert [each.metadata["sent_id"] for each in conllu.parse(tag("", tmp_path / "in"))] == ["1", "2"]
    for _ in range(2):
        tag("", tmp_path / "in", "-o", f"{tmp_path}/in/out/")
    assert sorted(path.name for path in (tmp_path / "in" / "out").rglob("*.conllu")) == [
        "a.conllu",
        "b.conllu",
    ]
    assert (tmp_path / "in" / "out" / "deep" / "b.conllu").read_text() == tag("Koza")


def test_no_input_is_overwritten(tag, tmp_path, tiny_model_path):
    path = tmp_path / "a.conllu"
    path.write_text(ROWS, encoding="utf-8")
    (tmp_path / "a.txt").touch()
    for output in (path, tmp_path, tiny_model_path):
        assert "also an input" in tag("", "--input", "conllu", path, "-o", output, status=1)
    assert "both" in tag("", path, tmp_path / "a.txt", "-o", f"{tmp_path}/out/", status=1)
    assert path.read_text(encoding="utf-8") == ROWS
    assert len(conllu.parse(tag("", "--input", "conllu", path, path))) == 4


def test_jobs_give_the_same_bytes(tag, tiny_model_path):
    text = "".join(f"Sova vidí {number}x ženu. " for number in range(8000))
    command = [*MORPHTAG, "tag", "-m", tiny_model_path, "--jobs", "2"]
    assert subprocess.run(command, input=text.encode(), capture_output=True).stdout.decode() == tag(text)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_pipe_is_answered_line_by_line(tiny_model_path, jobs):
    command = [*MORPHTAG, "tag", "-m", tiny_model_path, "--input", "lines", "--jobs", jobs]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, encoding="utf-8") as process:
        for word in ("Sova", "Koza"):
            print(word, file=process.stdin, flush=True)
            assert forms("".join(process.stdout.readline() for _ in range(4))) == [word]
        process.stdout.close()
        print("Žena", file=process.stdin, flush=True)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_training_on_tagged_output_without_lemmas_and_its_card(tag, tmp_path):
    sentences = conllu.parse(tag("Sova vidí ženu."))
    for word in sentences[0]:
        word["lemma"] = "_"
    treebank, model = tmp_path / "small.conllu", str(tmp_path / "model")
    treebank.write_text(sentences[0].serialize(), encoding="utf-8")
    runner = CliRunner()
    assert (
        runner.invoke(main, ["train", "--tagger", "tnt", "--annotated", str(treebank), "-o", model]).exit_code
        == 0
    )
    assert "1\tvidí\tvidí\tVERB" in runner.invoke(main, ["tag", "-m", model], "vidí").stdout
    card = runner.invoke(main, ["info", model]).stdout
    assert "annotated: small.conllu" in card and str(tmp_path) not in card


@pytest.mark.parametrize("kind", ["conllu", "table", "vertical"])
def test_a_word_broken_over_two_lines_is_printed_on_one(tag, kind):
    output = tag("Koza vidí sta-\n  rou sovu.", "--format", kind)
    assert "sta-rou starý ADJ" in " ".join(output.split())


def test_a_broken_word_keeps_its_offsets(tag):
    text = "Koza vidí sta-\n  rou sovu."
    word = json.loads(tag(text, "--format", "jsonl"))["words"][2]
    assert (word["form"], word["lemma"]) == (text[word["start"] : word["end"]], "starý")


def test_conllu_plus_passes_through_if_it_begins_with_the_usual_columns(tag):
    header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS NER\n"
    text = header + "1-2\tSovavidí\t_\t_\t_\t_\t_\n1\tSova\t_\t_\tx\t_\tO\n2\tvidí\t_\t_\t_\t_\tO\n"
    assert tag(text, "--input", "conllu").endswith("2\tvidí\tvidět\tVERB\t_\t_\tO\n")
    assert "MISC" in tag(text, "--input", "conllu", "--confidence", status=1)
    assert "line 1" in tag("# global.columns = FORM ID\nSova\t1\n", "--input", "conllu", status=1)
    assert "7 columns" in tag(header + "1\tSova\n", "--input", "conllu", status=1)
