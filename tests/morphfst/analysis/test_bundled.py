"""The bundled grammars: their own tables, round trips, and spellings and sizes that break analyzers."""

import os
import random
import subprocess
import sys
import time
import unicodedata
from io import BytesIO

import pytest

from morphfst.analysis.lines import LineWriter
from morphfst.grammar.folder import bundled_codes
from morphfst.limits import MAX_ANALYSES
from morphfst.loading import open_sources
from morphfst.workbench.testing import run_tests
from tests.printing import printed

pytestmark = pytest.mark.compiled

ANALYZE = [sys.executable, "-c", "from morphfst.cli import main; main()", "analyze", "-g", "cs"]
CELLS = [
    f"Number={number} Case={case}"
    for number in ("Sing", "Plur")
    for case in ("Nom", "Gen", "Dat", "Acc", "Voc", "Loc", "Ins")
]
ZENA_TABLE = """
žena ženy ženě ženu ženo ženě ženou ženy žen ženám ženy ženy ženách ženami
sova sovy sově sovu sovo sově sovou sovy sov sovám sovy sovy sovách sovami
skica skici skice skicu skico skice skicou skici skic skicám skici skici skicách skicami
koza kozy koze kozu kozo koze kozou kozy koz kozám kozy kozy kozách kozami
kra kry kře kru kro kře krou kry ker krám kry kry krách krami
pára páry páře páru páro páře párou páry par párám páry páry párách párami
moucha mouchy mouše mouchu moucho mouše mouchou mouchy much mouchám mouchy mouchy mouchách mouchami
"""


def readings(analyzer, word):
    return [(a.lemma, a.tag) for a in analyzer.analyze(word)]


@pytest.mark.parametrize("code", bundled_codes())
def test_each_paradigm_has_a_table_that_holds(code):
    warnings = []
    outcome = run_tests(open_sources(code), warnings.extend)
    assert outcome.cells > 100
    assert [str(failure) for failure in outcome.failures] == []
    assert [warning for warning in warnings if "no test" in warning] == []


@pytest.mark.parametrize("forms", [row.split() for row in ZENA_TABLE.strip().split("\n")])
def test_the_zena_table_both_ways(load, forms):
    def cells(analyses):
        return sorted(
            (f"Number={a.tag.get('Number')} Case={a.tag.get('Case')}", a.form)
            for a in analyses
            if a.lemma == forms[0] and a.upos == "NOUN" and not a.tag.get("Style")
        )

    cs, table = load("cs"), sorted(zip(CELLS, forms, strict=True))
    assert cells(cs.generate(forms[0])) == table
    assert cells(analysis for form in set(forms) for analysis in cs.analyze(form)) == table
    assert {cs.compiled.origin(a.reading).paradigm for a in cs.generate(forms[0], "NOUN")} == {"žena"}


@pytest.mark.parametrize("code", ["cs", "ru"])
@pytest.mark.parametrize("lexicon", [True, False])
def test_analyses_of_real_and_nonsense_words_generate_them(load, code, lexicon):
    analyzer, chance = load(code, lexicon=lexicon), random.Random(1)
    real = chance.sample(analyzer.compiled.attested_forms(), 60)
    nonsense = [chance.choice(real)[:4] + word[-4:] for word in real[:25]]
    for word in (chance.choice([str.lower, str.capitalize])(word) for word in real + nonsense):
        analyses = [a for a in analyzer.analyze(word) if a.source in ("lexicon", "acquired", "guesser")]
        for analysis in chance.sample(analyses, min(3, len(analyses))):
            forms = analyzer.generate(analysis.lemma, str(analysis.tag))
            assert word.lower() in [form.form.lower() for form in forms], analysis


@pytest.mark.parametrize(
    ("code", "written", "clean"),
    [
        ("ru", "самолётом", "самолетом"),
        ("ru", "молоко\u0301", "молоко"),
        ("ru", unicodedata.normalize("NFD", "чайка"), "чайка"),
        ("cs", unicodedata.normalize("NFD", "ženě"), "ženě"),
        ("ru", "кoшка", "кошка"),
        ("cs", "ško\xadlou", "školou"),
        ("cs", "ško\u200bl\u200dou", "školou"),
        ("ru", "кто\u2011нибудь", "кто-нибудь"),
    ],
)
def test_spellings_of_one_word(load, code, written, clean):
    assert readings(load(code), written) == readings(load(code), clean)
    assert {a.form for a in load(code).analyze(written)} == {written}


def test_spellings_that_stay_apart(load):
    ru = load("ru")
    assert "Plur" in [a.tag.get("Number") for a in ru.analyze("все")]
    assert "Plur" not in [a.tag.get("Number") for a in ru.analyze("всё")]
    assert ru.analyze(unicodedata.normalize("NFD", "чайка"))[0].lemma == "чайка"
    assert [(a.lemma, a.upos) for a in ru.analyze("cop")] == [("cop", "X")]


def test_capitals(load):
    for written in ("Školou", "ŠKOLOU"):
        assert set(readings(load("cs"), "školou")) <= set(readings(load("cs"), written))
    assert [form.form for form in load("cs").generate("Praha", "Case=Loc Number=Sing")] == ["Praze"]


@pytest.mark.parametrize(
    ("word", "lemma", "tags"),
    [
        ("USB-кабелем", "USB-кабель", "NOUN"),
        ("из-за", "из-за", "ADP"),
        ("кто-нибудь", "кто-нибудь", "PRON"),
        ("1990-х", "1990-", "ADJ"),
        ("3,14", "3,14", "NUM"),
        ("XIX", "XIX", "ADJ NUM"),
    ],
)
def test_hyphens_and_numbers(load, word, lemma, tags):
    best = load("ru").analyze(word)[0]
    assert best.lemma.startswith(lemma)
    assert best.upos in tags.split()


def test_odd_tokens_in_the_c_locale():
    words = ["[97]", "[", "a\\b", "C++", "#", "_", "\0", "\ue000", "🙂", "ŠKOLOU"]
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    output = subprocess.check_output(
        [*ANALYZE, "--best", "1"], input="\n".join(words).encode(), env=environment
    )
    rows = [line.split("\t") for line in output.decode().split("\n")[:-1]]
    assert [row[0] for row in rows] == words
    assert all(len(row) == 6 and row[2] != "_" for row in rows)
    assert rows[-1][1] == "škola"


@pytest.mark.parametrize(
    "word", ["a" * 10**6, "ne" * 3000 + "dobrý", "ne" * 45 + "dobrý", "-".join(["žena"] * 40)], ids=len
)
def test_huge_words_are_answered_at_once(load, word):
    cs = load("cs")
    started = time.process_time()
    analyses = cs.analyze(word)
    assert time.process_time() - started < 0.5
    assert 0 < len(analyses) <= MAX_ANALYSES
    assert len(word) <= 100 or [a.upos for a in analyses] == ["X"]


def test_best_is_the_head_of_the_ranking(load):
    lines = printed(load("cs"), ["brumlavější"]).splitlines()
    assert len(lines) > 3
    assert printed(load("cs"), ["brumlavější"], 3).splitlines() == lines[:3]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("cs", "Praze Ženou ženou A Ok OK Brumlavější Mlejn vokno Vokno Žena-pilot"),
        ("tr", "İstanbul Işık Iğdır'da Zwölf'te Brumel'in 2002'de TBMM'nin evlerdeydi"),
    ],
)
def test_the_short_cut_for_plain_lines_changes_no_analysis(load, code, words):
    analyzer, output = load(code), BytesIO()
    LineWriter(analyzer.new_lookup(), output).write(words.replace(" ", "\n") + "\n")
    assert output.getvalue() == printed(analyzer, words.split())


def test_a_pipe_is_answered_word_by_word_and_may_be_closed():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*ANALYZE, "--best", "1"], bufsize=0, **pipes) as process:
        for word in (b"hradem", b"kozou"):
            process.stdin.write(word + b"\n")
            assert process.stdout.readline().startswith(word + b"\t")
        process.stdout.close()
        process.stdin.write(b"kozou\n" * 100)
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize("arguments", [["analyze", "-g", "cs"], ["generate", "-g", "cs", "žena"]])
def test_lookup_imports_no_heavy_library(load, arguments):
    load("cs")
    command = [sys.executable, "-X", "importtime", *ANALYZE[1:3], *arguments]
    result = subprocess.run(command, input="ženou", capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.split("\n")}
    assert "žena" in result.stdout
    assert "click" in imported
    assert imported.isdisjoint(["numpy", "pynini"])
