"""A user's own words, and lemmas of several words."""

import pickle
import subprocess
import sys

import pytest

from morphfst import Analyzer, MorphError
from morphfst.additions.extension import without_grammar
from morphfst.additions.lemmas import Lemmas
from morphfst.grammar.tables import Mistakes
from morphfst.tokenizer import Tokenizer

ROWS = """lemma,paradigm,marks,exceptions,form,tag
lavka,žena,fleeting,Number=Plur Case=Ins: lavkoma
škola,hrad
Malka,Praha
jiskra,kra
tabla,,,,,NOUN Gender=Fem
hopla,,,,,INTJ
například,,,,např.,ADV Abbr=Yes
,,,,hip-hop,NOUN
,,,,na,INTJ
"""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("added") / "mine.csv"
    path.write_text(ROWS, "utf-8")
    return path


@pytest.fixture(scope="module")
def analyzer(small_folder, table):
    return pickle.loads(pickle.dumps(Analyzer.load(small_folder("czech"), add=table)))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("lavce", ["lavka NOUN lexicon"]),
        ("Lavek", ["lavka NOUN lexicon"]),
        ("lavkoma", ["lavka NOUN lexicon"]),
        ("škola", ["škola NOUN lexicon"]),
        ("MALCE", ["Malka PROPN lexicon"]),
        ("jisker", ["jiskra NOUN lexicon"]),
        ("tablou", ["tabla NOUN lexicon"]),
        ("hopla", ["hopla INTJ words"]),
        ("Např.", ["například ADV abbreviation"]),
        ("USB-lavce", ["USB-lavka NOUN lexicon"]),
        ("na", ["na ADP words", "na INTJ words"]),
    ],
)
def test_added_words_count_as_listed(analyzer, word, expected):
    analyses = analyzer.analyze(word)
    assert list(dict.fromkeys(f"{a.lemma} {a.upos} {a.source}" for a in analyses)) == expected
    assert sum(a.probability for a in analyses) == pytest.approx(1)


def test_other_words_stay_as_they_were(analyzer, load):
    for word in ("ženou", "malce", "lavkami"):
        assert analyzer.analyze(word) == load("czech").analyze(word)


def test_taggers_find_added_words_in_any_text(analyzer):
    assert analyzer.candidates("malce", caseless=True)[0].lemma == "Malka"
    assert analyzer.candidates("napr", unmarked=True)[0].lemma == "například"


def test_added_lemmas_generate(analyzer):
    assert [form.form for form in analyzer.generate("lavka", "Number=Plur")] == ["lavek", "lavkoma"]
    assert [form.form for form in analyzer.generate("malka", "Case=Dat")] == ["Malce"]


def test_the_tokenizer_knows_them(analyzer, load):
    def count(analyzer):
        return len(list(Tokenizer(analyzer).sentences(["Na hradu např. Praha."])))

    assert (count(load("czech")), count(analyzer)) == (2, 1)


def test_without_a_grammar(tmp_path, table):
    (tmp_path / "forms.tsv").write_text("form\tlemma\ttag\nışıklar\tışık\tNOUN\n", "utf-8")
    words = without_grammar(tmp_path / "forms.tsv", "tr")
    assert [a.lemma for a in words.candidates("Işıklar")] == ["ışık"]
    assert words.candidates("evler") == []
    with pytest.raises(MorphError, match="row 2, column 'paradigm': the model has no grammar"):
        without_grammar(table)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lemma\tparadigm\n\nlavka\tžeňa", "row 3, column 'paradigm'.*žena"),
        ("lemma\tparadigm\nlavko\tžena", "row 2.*no stem gives 'lavko'"),
        ("form\ttag\nhop\tNOUN Case=Akk", "row 2, column 'tag'.*Akk"),
        ("lemma\tparadigm\nlavka", "row 2.*a row needs"),
        ("lavka\tžena", "no header row"),
    ],
)
def test_mistakes_name_their_rows(load, tmp_path, text, message):
    (tmp_path / "mine.tsv").write_text(text, "utf-8")
    with pytest.raises(MorphError, match=message):
        load("czech").adding(tmp_path / "mine.tsv")


def test_the_command_needs_no_pynini(load, table, tmp_path):
    (tmp_path / "g.mfst").write_bytes(load("czech").data)
    program = "import sys; sys.modules['pynini'] = None; from morphfst.cli import main; main()"
    command = [
        sys.executable,
        "-c",
        program,
        "analyze",
        "-g",
        tmp_path / "g.mfst",
        "--best=1",
        "--add",
        table,
    ]
    output = subprocess.check_output(command, input="ženou\nlavek 12\nhrad\n", encoding="utf-8")
    assert [line.split("\t")[1::4] for line in output.splitlines()] == [
        [lemma, "lexicon"] for lemma in ("žena", "lavka", "hrad")
    ]


@pytest.mark.parametrize("name", ["czech", "turkish", "tagalog", "cs", "ru", "uk", "es", "ca", "pt"])
def test_rules_in_python_give_the_compiled_forms(load, name):
    analyzer = load(name)
    lemmas, rows = Lemmas(analyzer.compiled), list(analyzer.table("lexicon").rows("lemma", "paradigm"))
    sample = {row.get("lemma") for row in rows[:: len(rows) // 25 + 1]}
    for lemma in sample:
        words = [word for row in rows if row.get("lemma") == lemma for word in lemmas.read(row, Mistakes())]
        added = {(word.form, word.tag.printed) for word in words}
        compiled = {(form.form, form.tag) for form in analyzer.generate(lemma) if form.reading >= 0}
        assert added <= compiled, lemma
        assert added >= {(f.form, f.tag) for f in analyzer.generate(lemma) if f.source == "lexicon"}, lemma


@pytest.mark.parametrize(
    ("code", "lemma", "features", "forms"),
    [
        ("ru", "синяя тетрадь", "Case=Gen", ["синей тетради", "синих тетрадей"]),
        ("ru", "новый учитель", "Case=Acc Number=Sing", ["нового учителя"]),
        ("ru", "smart тетрадь", "Case=Ins Number=Sing", ["smart тетрадью"]),
        ("ru", "3Dтетрадь", "Case=Gen Number=Sing", ["3Dтетради"]),
        ("ru", "USB–тетрадь", "Case=Gen Number=Sing", ["USB–тетради"]),
        ("cs", "Stará Praha", "Case=Loc Number=Sing", ["Staré Praze"]),
        ("es", "casa de campo", "", []),
        ("es", "mesa redonda", "", []),
    ],
)
def test_a_lemma_of_several_parts(load, code, lemma, features, forms):
    standard = [form for form in load(code).generate(lemma, features) if form.tag.is_standard]
    assert [form.form for form in standard] == forms


def test_no_paradigm_is_invented_for_a_listed_word(load):
    generate = load("ru").generate
    assert generate("тетрадь", "Case=Gen Gender=Masc") == generate("тетрадью") == []
    assert {form.upos for form in generate("кровать", "VERB")} == {"VERB"}


def test_what_a_named_stem_adds_is_cut_as_in_a_listed_word(load, tmp_path):
    (tmp_path / "mine.csv").write_text("lemma,like\nguglinti,auginti\n", "utf-8")
    analyzer = load("lt").adding(tmp_path / "mine.csv")
    assert analyzer.analyze("neguglino")[0].cuts == (2, 8)
    assert analyzer.analyze("neaugino")[0].cuts == (2, 7)
