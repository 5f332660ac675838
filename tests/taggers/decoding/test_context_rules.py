"""Context rules in tagging, in training's lattices and in `morphfst test`."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from morphfst import Analyzer
from morphfst.cli import main
from taggers import Tagger
from taggers.decoding import vocabulary
from taggers.lattice import Text
from taggers.model import Model
from taggers.models import inference

HEADER = "rule\tprefer\tcontext\tweight\texample\tcounterexample\n"
RULES = f"""{HEADER}subject	VERB Person=1	"yo" ADV* _	50	Yo no [sabía: Person=1]. Yo [bajo].	No [sabía].
motion	<ir>	_ "a"	20	[Fui: <ir>] al cine.
order	Mood=Imp	_ + PRON	100	[Dame: Mood=Imp] pan.	[Da] pan.
stairs	<bajar>	"yo" _ DET	1000	Yo [bajo: VERB] el pan.
"""


@pytest.fixture(scope="module")
def model(spanish):
    return Model([], Analyzer.load(spanish(context=RULES)))


@pytest.mark.parametrize(
    ("text", "place", "expected"),
    [
        ("No sabía.", 1, "saber VERB Person=3"),
        ("Yo no sabía.", 2, "saber VERB Person=1"),
        ("Yo. Sabía.", 2, "saber VERB Person=3"),
        ("Fui yo.", 0, "ser VERB Person=1"),
        ("Fui al cine.", 0, "ir VERB Person=1"),
        ("Dame pan.", 0, "dar VERB Mood=Imp"),
        ("Da me pan.", 0, "dar VERB Mood=Ind"),
        ("Yo bajo.", 1, "bajo ADP"),
        ("Yo bajo el pan.", 1, "bajar VERB Person=1"),
    ],
)
def test_rules_choose_tags_and_lemmas(model, text, place, expected):
    word = [word for sentence in Tagger(model).tag(text) for word in sentence][place]
    assert f"{word.lemma} {word.tag}" == expected


def test_a_full_cache_changes_nothing(model, monkeypatch):
    sentences = [text.split() for text in ("Yo no sabía", "Fui a Lima", "Fui yo", "Yo bajo el pan")] * 2
    expected = list(Tagger(model).tag_sentences(sentences, rejected=True))
    monkeypatch.setattr(vocabulary, "MAX_WORDS", 2)
    assert list(Tagger(model).tag_sentences(sentences, rejected=True)) == expected


def test_examples_that_hold_pass(spanish):
    result = CliRunner().invoke(main, ["test", "-g", str(spanish(context=RULES))])
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        0,
        "6 of 6 examples of context rules are right",
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('r\tPerson=1\t"yo" _\t50\tNo [sabía].', "column 'example': 'r' does not apply to 'sabía'"),
        ('r\tPerson=1\t"yo" _\t2\tYo [sabía: Person=1].', "another reading of 'sabía' comes first"),
        ('r\tPerson=1\t"yo" _\t50\t\tYo [sabía].', "column 'counterexample': 'r' applies to 'sabía'"),
    ],
)
def test_an_example_that_does_not_hold_fails(spanish, row, message):
    result = CliRunner().invoke(main, ["test", "-g", str(spanish(context=HEADER + row))])
    assert result.exit_code == 1
    assert message in result.output
    assert "context.tsv, row 2" in result.output


def test_a_lattice_gains_what_a_text_does(model):
    model = replace(model, temperature=1.0, coverage=1.0)
    words = ["Yo", "no", "sabía"]
    lattice = inference.posteriors(model, inference.candidates(model, Text.of([words])))
    tagged = Tagger(model).tag_words(words, confidence=True)[2]
    first, second = (reading.probability for reading in model.analyzer.candidates("sabía"))
    expected = pytest.approx(50 * second / (first + 50 * second), abs=1e-4)
    assert tagged.confidence == expected
    assert lattice.candidates[lattice.sets[2], lattice.tags.index(tagged.tag)] == expected
