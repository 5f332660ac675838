"""coverage and evaluate."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer, Tag
from morphfst.grammar.tables import read_table
from morphfst.text.conllu import TreebankWord
from morphfst.workbench.evaluation import evaluate
from tests.printing import printed

TEXT = "The cats and the cat saw 3 dogs. Dogs saw dogs. " + "thus " * 20 + "barks " * 10 + "jump jumps"


def test_coverage_counts_by_source_and_ranks_unknown_words(acquired):
    found = json.loads(acquired.run("coverage", "--json", input=TEXT).stdout)
    assert [(row["source"], row["tokens"], row["types"]) for row in found["Tokens and types by source"]] == [
        ("words", 3, 2),
        ("number", 1, 1),
        ("lexicon", 2, 2),
        ("acquired", 32, 4),
        ("guesser", 5, 2),
        ("shape", 2, 1),
        ("all", 45, 12),
    ]
    assert [(row["word"], row["tokens"]) for row in found["Most frequent unknown words"]] == [
        ("dogs", 3),
        ("saw", 2),
    ]


def test_a_word_is_one_type_however_it_is_encoded(unedited):
    found = json.loads(unedited.run("coverage", "--json", input="caf\xe9 cafe\u0301 ca\xadf\xe9").stdout)
    assert (found["tokens"], found["types"]) == (3, 1)


def test_doubts_are_ranked_by_the_tokens_at_stake(acquired):
    doubts = json.loads(acquired.run("coverage", "--json", input=TEXT).stdout)["Doubtful acquired entries"]
    assert [(row["lemma"], row["at_stake"], row["doubt"]) for row in doubts] == [
        ("thu", 15.0, "never ~0"),
        ("bark", 6.92, "never ~0, ~ed"),
    ]
    doubts = json.loads(acquired.run("coverage", "--json", input="barks").stdout)["Doubtful acquired entries"]
    assert [(row["at_stake"], row["doubt"]) for row in doubts] == [(0.4, "or bark like cat")]


def test_deciles(unedited, tmp_path):
    nouns = [f"{letter}{vowel}m" for letter in "bdfgl" for vowel in "aeio"][:-1] + ["cat"]
    text = " ".join(f"{noun} " * count for count, noun in enumerate(nouns, 1))
    (tmp_path / "other.txt").write_text("cats bam bem")
    result = unedited.run("coverage", "--json", "--compare", tmp_path / "other.txt", input=text)
    first, *_, last = (list(row.values()) for row in json.loads(result.stdout)["Coverage by lemma frequency"])
    assert first == [10, 2, 39, 18.57, 18.57, 50.0, 0.0, 50.0]
    assert last == [1, 2, 3, 1.43, 100.0, 0.0, 0.0, 0.0]
    verbs = json.loads(unedited.run("coverage", "--json", "--pos", "verb", input="cats walked").stdout)
    assert [row["tokens"] for row in verbs["Coverage by lemma frequency"]] == [1]


def test_findings_can_go_to_a_spreadsheet_but_not_over_an_input(unedited, tmp_path):
    unedited.run("coverage", "-o", tmp_path / "found.xlsx", input="cats")
    assert read_table(tmp_path / "found.xlsx").cells[2][:2] == ["lexicon", "1"]
    assert (
        "also an input"
        in unedited.run("coverage", "-o", unedited.path / "words.tsv", input="a", status=1).stderr
    )


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("coverage", "", "no words"),
        ("evaluate", "1\tcat" + "\t_" * 8, "no tagged words"),
        ("evaluate", "cats walk", "line 1"),
    ],
)
def test_bad_input(unedited, command, text, message):
    assert message in unedited.run(command, input=text, status=1).stderr


@pytest.mark.parametrize(
    ("form", "lemma", "tag", "cause"),
    [
        ("cat", "cat", "NOUN Number=Plur,Sing", "joined values"),
        ("cat", "cat", "NOUN Case=Nom", "no such tag"),
        ("3", "3", "NOUN Number=Sing", "shape"),
        ("london", "London", "PROPN Number=Sing", "capital"),
        ("out", "out", "ADJ Degree=Pos", "hidden by words"),
        ("walks", "walk", "NOUN Number=Plur", "hidden by lexicon"),
        ("thus", "thus", "ADJ Degree=Pos", "hidden by acquired"),
        ("cat", "cat", "NOUN Number=Plur", "other features"),
        ("it", "it", "DET", "other part of speech"),
        ("us", "we", "PRON Case=Acc|Number=Plur|Person=3", "unlisted"),
        ("mice", "mouse", "NOUN Number=Plur", "no paradigm"),
    ],
)
def test_the_cause_of_a_miss(acquired, form, lemma, tag, cause):
    result = evaluate(Analyzer.load(acquired.path), [[TreebankWord(form, lemma, Tag(*tag.split()))]])
    assert [miss.cause for miss in result.misses] == [cause]


def test_evaluate_takes_the_options_of_analyze(unedited):
    gold = "1\tdogs\tdog\tVERB\t_\tNumber=Sing|Person=3|Tense=Pres|VerbForm=Fin\t_\t_\t_\t_\n"

    def causes(*options):
        found = json.loads(unedited.run("evaluate", "--json", *options, input=gold).stdout)
        return found["error_verb"], [row["cause"] for row in found["Causes"]]

    assert causes() == (0, [])
    assert causes("--best", "1") == (100, ["beyond best"])
    assert causes("--no-guesser") == (100, ["no analysis"])


FORMS = st.sampled_from(["cats", "Cats", "it", "walked", "dogs", "small", "3", ".", "ж"])
TAGS = st.sampled_from(["NOUN Number=Plur", "ADJ Degree=Pos", "VERB Tense=Past|VerbForm=Fin", "NUM", "PUNCT"])


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(FORMS, TAGS.map(lambda tag: Tag(*tag.split()))), min_size=1), st.integers(1, 9))
def test_scores_are_those_of_the_lines_that_analyze_prints(unedited, gold, best):
    analyzer = Analyzer.load(unedited.path)
    result = evaluate(analyzer, [[TreebankWord(form, None, tag) for form, tag in gold]], best)
    offered = [
        {Tag(*line.split("\t")[2:4]).core for line in printed(analyzer, [form], best).decode().splitlines()}
        for form, _ in gold
    ]
    missed = sum(tag.core not in cores for (_, tag), cores in zip(gold, offered, strict=True))
    assert result.scores["error_all"] == round(100 * missed / len(gold), 2)
    assert result.scores["ambiguity_all"] == round(sum(map(len, offered)) / len(gold), 2)
    assert sum(miss.tokens for miss in result.misses) == missed
