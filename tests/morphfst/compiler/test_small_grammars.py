import pytest

from morphfst import Analyzer, GrammarError

FORMS = """
czech    moucha  Case=Dat                mouše
czech    Praha   Case=Loc                Praze
czech    kra     Case=Gen                ker
czech    ruka    Case=Gen                rukou
czech    žena    Case=Ins|Number=Plur    ženami ženama
turkish  ev      Case=Abl|Number=Plur    evlerden
turkish  okul    Case=Abl|Number=Plur    okullardan
turkish  kitap   Case=Abl|Number=Sing    kitaptan
tagalog  sulat   Voice=Act               sumulat
tagalog  ngiti   Voice=Act               ngumiti
tagalog  alis    Voice=Act               umalis
tagalog  sulat   Voice=Cau               pasulatin
tagalog  dami    Mood=Pot                madami marami
"""
NOUNS = "paradigms/nouns.tsv"
MISTAKES = [
    (NOUNS, "ou : em", "ou : еm", ["nouns.tsv, row 8, column 'hrad'", "CYRILLIC SMALL LETTER IE"]),
    (NOUNS, "Plur Case=Gen", "Plur Csae=Gen", ["row 9, column 'cell'", "did you mean 'Case'"]),
    (NOUNS, "hrad : Praha", "hrad : hrad", ["row 1: columns 4 and 5 are both called 'hrad'"]),
    (
        NOUNS,
        "like : : : : žena",
        "like : : Praha : : žena",
        ["is like itself", "column 'žena'", "column 'Praha'"],
    ),
    (
        "rules.tsv",
        "Cons _ Cons",
        "Vowle _ Cons",
        ["rules.tsv, row 5, column 'context'", "did you mean 'Vowel'"],
    ),
    ("rules.tsv", "> ruce", "> ruke", ["row 4", "after 'palatalization': ruc+ě; after 'plain e': ruc+e"]),
    ("rules.tsv", "voicing : h : z : _ + ě : : drah+ě > draze", "loss : j : 0", ["'loss'", "endless"]),
    ("lexicon.tsv", "moucha : žena", "moucha : žnea", ["row 3, column 'paradigm'", "did you mean 'žena'"]),
    ("lexicon.tsv", "moucha : žena", "mouch : žena", ["row 3, column 'lemma'", "no stem gives 'mouch'"]),
    ("lexicon.tsv", "fleeting", "fleting", ["row 4, column 'marks'", "did you mean 'fleeting'"]),
    ("acquired.tsv", ": 900", ": many", ["acquired.tsv, row 4, column 'weight'"]),
    ("shapes.tsv", "+)-ti", "+-ti", ["shapes.tsv, row 2, column 'pattern'", "not a regular expression"]),
    ("shapes.tsv", r"\1", r"\2", ["shapes.tsv, row 2, column 'lemma'"]),
    ("grammar.toml", "code", "cdoe", ["grammar.toml", "did you mean 'code'"]),
]


@pytest.mark.parametrize("row", FORMS.strip().split("\n"))
def test_forms_both_ways(load, row):
    name, lemma, features, *forms = row.split()
    generated = load(name).generate(lemma, features)
    assert sorted(form.form for form in generated) == sorted(forms)
    for form in generated:
        assert (lemma, form.tag, "lexicon") in [
            (a.lemma, a.tag, a.source) for a in load(name).analyze(form.form)
        ]


@pytest.mark.parametrize(
    ("name", "form"), [("turkish", "evlar"), ("czech", "moucze"), ("tagalog", "numgiti")]
)
def test_forms_that_break_a_rule_are_unknown(load, name, form):
    assert [a.source for a in load(name, guesser=False).analyze(form)] == ["none"]


@pytest.mark.parametrize(
    ("name", "form", "lemma"),
    [("turkish", "köylerden", "köy"), ("tagalog", "bumili", "bili"), ("czech", "soše", "socha")],
)
def test_the_guesser_undoes_the_rules(load, name, form, lemma):
    assert (lemma, "guesser") in [(a.lemma, a.source) for a in load(name).analyze(form)]


def test_an_optional_rule_weighs_its_form(load):
    assert load("tagalog").frequency("marami") == pytest.approx(
        0.25 * load("tagalog").frequency("madami"), 1e-4
    )


@pytest.mark.compiled
@pytest.mark.parametrize(("file", "text", "slip", "expected"), MISTAKES)
def test_grammars_that_must_fail(write_grammar, file, text, slip, expected):
    with pytest.raises(GrammarError) as caught:
        Analyzer.load(write_grammar("czech", {file: (text, slip)}))
    assert [part for part in expected if part not in str(caught.value)] == [], str(caught.value)


@pytest.mark.compiled
def test_mistakes_in_several_tables_come_at_once(write_grammar):
    changes = {file: (text, slip) for file, text, slip, _ in (MISTAKES[1], MISTAKES[5], MISTAKES[7])}
    with pytest.raises(GrammarError) as caught:
        Analyzer.load(write_grammar("czech", changes))
    assert all(file in str(caught.value) for file in changes)


@pytest.mark.compiled
def test_a_deletion_tied_to_a_boundary_is_allowed(write_grammar):
    folder = write_grammar("turkish", {"rules.tsv": ("devoicing", "loss : v : 0 : _ + l\ndevoicing")})
    (folder / "rules.tsv").write_text((folder / "rules.tsv").read_text().replace("evler", "eler"))
    assert Analyzer.load(folder).analyze("eler")[0].lemma == "ev"
