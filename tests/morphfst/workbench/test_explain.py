import pytest


def lines(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_an_analysis_has_its_row_paradigm_cell_and_steps(unedited):
    assert lines(unedited.run("explain", "biggest"))[:7] == [
        "1. big ADJ Degree=Sup 1.0000 lexicon",
        "lexicon.tsv, row 13",
        "paradigm small [double] (paradigms/adjectives.tsv, row 1, column 'small')",
        "cell Degree=Sup",
        "big+est stem and affixes",
        "bigg+est doubling (rules.tsv, row 6)",
        "biggest",
    ]


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("Children", "children is an exception of this entry"),
        ("them", "words.tsv, row 9"),
        ("Dr.", "words.tsv, row 12"),
        ("21st", "known by its shape"),
        ("cafés", "cafés is read as cafes"),
        ("ladies", "lady+s stem and affixes"),
        ("shoe-boxes", "box+es e after a hiss (rules.tsv, row 2)"),
        ("ex-ladies", "ladie+s y to ie (rules.tsv, row 3)"),
        ("[97]\\", "known by its shape"),
        ("a" * 5000, "known by its shape"),
    ],
    ids=lambda text: text[:20],
)
def test_every_kind_of_word_is_explained(unedited, word, line):
    assert line in lines(unedited.run("explain", word))


@pytest.mark.parametrize("is_compiled", [False, True])
def test_rivals_show_attested_and_missing_forms(run, acquired, tmp_path, is_compiled):
    run("compile", acquired.path, "-o", tmp_path / "small.mfst")
    shown = lines(run("explain", "-g", tmp_path / "small.mfst" if is_compiled else acquired.path, "barks"))
    assert shown[shown.index("Rival entries") + 1 :] == [
        "bark like walk 0.6000 acquired",
        "attested barks 10, barked 8",
        "missing bark, barking",
        "bark like cat 0.4000 acquired",
        "attested barks 10",
        "missing bark",
    ]


@pytest.mark.parametrize(
    ("word", "expected", "reasons"),
    [
        ("cats", "cat NOUN Number=Plur", ["It is there: analysis 1"]),
        ("cats", "NOUN Number=Dual", ["No paradigm or listed word has such a tag", "only ever Plur, Sing"]),
        ("cαts", "cat NOUN", ["GREEK SMALL LETTER ALPHA"]),
        ("boxs", "box NOUN Number=Plur", ["gives boxes", "e after a hiss"]),
        ("childs", "child NOUN Number=Plur", ["children is an exception"]),
        ("stoped", "stop VERB Tense=Past", ["doubling", "lemma stop, paradigm walk"]),
        ("Londons", "London Number=Plur", ["its paradigm has no such cell"]),
        ("london", "London PROPN", ["only a word written with capitals"]),
        (
            "walks",
            "walk NOUN",
            ["The guesser offers it", "(lexicon.tsv, row 8) answers first", "paradigm cat"],
        ),
        ("out", "out VERB", ["(words.tsv, row 5) answers first"]),
        ("their", "they PRON Case=Acc", ["words.tsv lists they, and has them"]),
        ("deer", "deer NOUN Number=Plur", ["sheep is never guessed", "lemma deer, paradigm sheep"]),
        ("skiing", "ski VERB", ["the row 'tails' of walk does not permit"]),
        ("thinner", "thin ADJ", ["has no row 'tails double'", "paradigm small, marks double"]),
        ("ran", "run VERB Tense=Past", ["No paradigm makes ran from run", "gives runed"]),
        ("ran", "Tense=Past", ["They have ~ed"]),
        ("ladys", "VERB Person=3", ["the rules make ladies from the stem lady"]),
        ("skiing", "VerbForm=Ger", ["The stem ski would give it, but the row 'tails' of walk"]),
        ("dog", "PRON", ["Only listed words have such a tag"]),
    ],
)
def test_why_a_reading_is_absent(unedited, word, expected, reasons):
    answer = unedited.run("explain", word, "--expect", expected).stdout.partition("Expected:")[2]
    assert [reason for reason in reasons if reason not in answer] == [], answer


def test_a_reading_that_acquisition_took(acquired):
    answer = acquired.run("explain", "thus", "--expect", "thus ADJ").stdout
    assert "acquisition gave this form to thu like cat" in answer


def test_a_misspelt_expectation(unedited):
    assert (
        "did you mean 'Number'?"
        in unedited.run("explain", "cats", "--expect", "Nubmer=Plur", status=1).stderr
    )
