"""Output from raw text is scored as UD's own script scores it."""

import io
import random

import pytest

from taggers.evaluation.comparison import Annotation
from taggers.evaluation.report import evaluate


def row(number, form, lemma="_", upos="_", feats="_"):
    head = "_" if upos == "_" else int(number != 1)
    return f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{head}\tdep\t_\t_\n"


def treebank(text, chance):
    """The text, cut and tagged at random."""
    rows, number = [], 1
    while text:
        size = chance.choice([1, 1, 2, 2, 3])
        token, text = text[:size], text[size:]
        words = chance.choice([[token], [token], [token], chance.choices(["a", "B", "b", "ab"], k=size + 1)])
        if len(words) > 1:
            rows.append(row(f"{number}-{number + len(words) - 1}", token))
        for word in words:
            lemma, upos = chance.choice(["a", "A", "_"]), chance.choice(["NOUN", "X"])
            rows.append(
                row(number, word, lemma, upos, chance.choice(["_", "Case=Nom", "Case=Nom|Style=Coll"]))
            )
            number += 1
        if chance.random() < 0.3 or not text:
            rows.append("\n")
            number = 1
    return "".join(rows)


def score(tmp_path, gold, predicted):
    (tmp_path / "gold").write_text(gold, "utf-8")
    (tmp_path / "run").write_text(predicted, "utf-8")
    return evaluate(Annotation.read(tmp_path / "gold"), Annotation.read(tmp_path / "run"))


def test_a_word_that_was_cut_otherwise_is_wrong(tmp_path):
    gold = (
        row("1-2", "del") + row(1, "de", "de", "ADP") + row(2, "el", "el", "DET") + row(3, "Río", "Río", "X")
    )
    report = score(tmp_path, gold, row(1, "del", "del", "ADP") + row(2, "Río", "río", "X"))
    assert (report["words"], report["upos"], report["lemma"], report["lemma_exact"]) == (3, 40, 40, 0)
    assert report["segmentation"]["words"] == {"precision": 50, "recall": 33.33, "f1": 40}
    assert report["segmentation"]["tokens"]["f1"] == 100
    assert report["attributes"]["POS"]["f1"] == report["upos"]


@pytest.mark.parametrize("seed", range(60))
def test_the_figures_are_those_of_udeval(tmp_path, seed):
    udeval, chance = pytest.importorskip("udtools.udeval"), random.Random(seed)
    text = "".join(chance.choices("ab", k=40))
    files = treebank(text, chance), treebank(text, chance)
    theirs = udeval.evaluate(*(udeval.load_conllu(io.StringIO(file), "", {}) for file in files))
    report = score(tmp_path, *files)
    ours = {name.title(): each["f1"] for name, each in report["segmentation"].items()}
    ours |= {"UPOS": report["upos"], "UFeats": report["ufeats"], "Lemmas": report["lemma_exact"]}
    assert ours == {name: pytest.approx(100 * theirs[name].f1, abs=0.006) for name in ours}
