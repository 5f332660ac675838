import json
from itertools import product

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, f1_score

from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord
from taggers.cli import main
from taggers.evaluation.agreement import agreement
from taggers.evaluation.comparison import Annotation, Comparison
from taggers.evaluation.report import evaluate
from taggers.evaluation.significance import permutation_p

GOLD = """Ёж ёж NOUN Case=Nom|Animacy=Anim; ест есть VERB Tense=Pres; дом дом NOUN Case=Acc|Animacy=Inan
Он он PRON Case=Nom"""
PREDICTED = """Ёж Еж PROPN Case=Nom|Animacy=Anim; ест есть VERB Tense=Pres|Aspect=Imp; дом дома NOUN Case=Voc
Он он PRON Case=Nom"""
SOURCE = "a a NOUN Case=Nom; b b VERB Tense=Pres|Aspect=Imp"


def conllu(text, confidences=()):
    misc = (f"Confidence={value}" for value in confidences)
    lines = []
    for sentence in text.split("\n"):
        for number, word in enumerate(sentence.split(";"), 1):
            form, lemma, upos, feats = word.split()
            lines.append(f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t_\t_\t_\t{next(misc, '_')}")
        lines.append("")
    return "\n".join(lines)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, **files):
        files = {"gold": conllu(GOLD), "run": conllu(PREDICTED), "source": conllu(SOURCE)} | files
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = CliRunner().invoke(main, arguments.split(), catch_exceptions=False)
        return json.loads(result.output) if "--json" in arguments else result

    return run


def test_accuracy(run):
    report = run("evaluate gold run --json")
    expected = {
        "upos": 75,
        "core": 50,
        "full": 25,
        "lemma": 75,
        "core_noun": 0,
        "core_verb": 100,
        "core_adj": None,
    }
    assert {name: report[name] for name in expected} == expected
    assert report["attributes"]["Animacy"] == {
        "gold": 2,
        "predicted": 1,
        "precision": 100,
        "recall": 50,
        "f1": 66.67,
    }


def test_the_papers_scores(run):
    report = run("evaluate gold run --source source --json")
    # PROPN counts as NOUN. POS, Case and Tense are shared; of the cases, only Nom is.
    assert (report["standard"], report["intersected"], report["pos"]) == (88.89, 100, 100)


def test_confusions_have_contexts(run):
    assert run("evaluate gold run --json --top 3")["confusions"][::2] == [
        {"gold": "NOUN", "predicted": "PROPN", "words": 1, "contexts": ["[Ёж] ест дом"]},
        {
            "gold": "NOUN Animacy=Inan Case=Acc",
            "predicted": "NOUN Animacy=none Case=Voc",
            "words": 1,
            "contexts": ["Ёж ест [дом]"],
        },
    ]


def test_unshared_tags_leave_hidden_features_out():
    gold = annotation([Tag("ADP"), Tag("NOUN", "Case=Voc"), Tag("NOUN", "Case=Voc")])
    report = evaluate(gold, gold, grammar_tags=[Tag("ADP", "_", "Case=Gen"), Tag("NOUN")])
    assert report["unshared"] == [
        {"in": "gold", "not_in": "grammar", "values": {"Case=Voc": 2}, "tags": {"NOUN Case=Voc": 2}},
        {"in": "grammar", "not_in": "gold", "values": {}, "tags": {"NOUN": 1}},
    ]


def test_calibration(run):
    report = run("evaluate gold run --json", run=conllu(PREDICTED, [0.2, 0.2, 1, 0.9]))
    assert report["calibration"]["error"] == 37.5  # (|0.4 - 1| + |1.9 - 1|) / 4
    assert report["calibration"]["bins"]["0.9 to 1.0"] == {"words": 2, "confidence": 95, "accuracy": 50}


def test_a_baseline(run):
    # The sentences gain 3 of 3 words and 0 of 1, which is 0.75 more and less than their share.
    full = run("evaluate gold gold --baseline run --json")["significance"]["full"]
    assert full == {
        "baseline": 25,
        "gain": 75,
        "margin": pytest.approx(1.96 * 0.75 * 2**0.5 * 25, abs=0.01),
        "p": 1,
    }


def test_core_confusions_leave_other_features_out(run):
    found = [
        (each["gold"], each["predicted"]) for each in run("evaluate gold run --core --json")["confusions"]
    ]
    assert found == [("NOUN", "PROPN"), ("NOUN Case=Acc", "NOUN Case=Voc")]


def test_the_name_of_the_output_chooses_its_format(run, tmp_path):
    run("evaluate gold run -o a.json")
    run("evaluate gold run --source source -o a.csv")
    assert json.loads((tmp_path / "a.json").read_bytes())["lemma_exact"] == 50
    assert "Animacy,2,1,100.0,50.0,66.67" in (tmp_path / "a.csv").read_text("utf-8").split()


def test_missing_lemmas_are_not_scored(run):
    assert run("evaluate gold gold --json", gold=conllu("a _ X _"))["lemma"] is None


def test_text_reports(run):
    text = run("evaluate gold run --source source --baseline gold", run=conllu(PREDICTED, [0.5])).output
    rows = [line.split() for line in text.splitlines()]
    assert ["standard", "88.89"] in rows
    assert ["1", "NOUN", "->", "PROPN"] in rows
    assert ["error", "50.00"] in rows
    assert ["1", "Aspect=Imp"] in rows
    assert ["edits", "4"] in [line.split() for line in run("agree gold run").output.splitlines()]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"run": conllu(GOLD.replace("Он", "Мы"))}, "gold has 'Он' (sentence 2, word 1), run has 'Мы'"),
        ({"run": conllu(GOLD.split("\n")[0])}, "run ends"),
        ({"run": ""}, "run holds no words"),
        ({"gold": conllu("a a _ _")}, "gold holds no tags"),
        ({"run": conllu(GOLD, ["nan"])}, "Confidence=nan, which is not from 0 to 1"),
    ],
)
def test_bad_input(run, files, message):
    result = run("evaluate gold run", **files)
    assert result.exit_code == 1
    assert message in result.output


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-6, 6), max_size=9))
def test_the_p_value_is_that_of_all_permutations(gains):
    totals = [sum(signed) for signed in product(*((gain, -gain) for gain in gains))]
    assert permutation_p(gains) == pytest.approx(
        sum(abs(total) >= abs(sum(gains)) for total in totals) / len(totals)
    )


TAGS = st.builds(
    Tag,
    st.sampled_from(["NOUN", "ADJ"]),
    st.sampled_from(["_", "Case=Nom", "Case=Acc|Number=Sing"]),
    st.just("_"),
)


def annotation(tags):
    return Annotation.of("a", [[TreebankWord("w", None, tag) for tag in tags]])


def edits(a, b):
    return sum(a.attributes.get(name) != b.attributes.get(name) for name in ("POS", "Case", "Number"))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(TAGS, TAGS), min_size=2, max_size=20))
def test_kappa_and_f1_are_scikit_learns(pairs):
    a, b = zip(*pairs, strict=True)
    cases = [[tag.get("Case") or "none" for tag in tags] for tags in (a, b)]
    assume(len({*cases[0], *cases[1]}) > 1)
    report = agreement(Comparison(annotation(a), annotation(b)))
    whole = cohen_kappa_score([*map(str, a)], [*map(str, b)])
    assert report["overall"]["full"]["kappa"] == pytest.approx(whole, abs=1e-4)
    assert report["attributes"]["Case"]["kappa"] == pytest.approx(cohen_kappa_score(*cases), abs=1e-4)

    by_chance = sum(edits(first, second) for first, second in product(a, b)) / len(pairs)
    assert report["edits"] == sum(map(edits, a, b))
    assert report["weighted_kappa"] == pytest.approx(1 - report["edits"] / by_chance, abs=1e-4)

    f1 = 100 * f1_score(*cases, labels=["Nom", "Acc"], average="micro")
    assert evaluate(annotation(a), annotation(b))["attributes"]["Case"]["f1"] == pytest.approx(f1, abs=0.01)


def test_kappa_is_undefined_for_one_label():
    same = annotation([Tag("X")] * 3)
    assert agreement(Comparison(same, same))["overall"]["upos"] == {
        "agreement": 100,
        "kappa": None,
        "differ": 0,
    }
