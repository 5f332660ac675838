"""Small grammars in other scripts, and with other rules of case: analysis, generation and export."""

import re
from functools import cache

import pynini
import pytest

from morphfst import Analyzer, MorphError
from morphfst.acquisition.counts import count_words
from morphfst.compiler.export import export, tag_symbol
from morphfst.text import shapes
from morphfst.text.case import LetterCase
from morphfst.text.shapes import default_shape
from morphfst.text.spelling import plain

ZWNJ = "\u200c"


def grammar(letters, cells, lexicon, **tables):
    """Nouns and names that inflect alike. In the tables ` : ` stands for a tab, and ` / ` for a new row."""
    return {
        "letters": f"class : letters / Letter : {letters}",
        "paradigms/nouns": f"cell : noun : name / like : : noun / tag : NOUN : PROPN / {cells}",
        "lexicon": f"lemma : paradigm / {lexicon}",
        **tables,
    }


GRAMMARS = {
    "tr": grammar(
        "a e ı i k l m r s ş t z",
        "Number=Sing : 0 / Number=Plur : lar",
        "ışık : noun / Işıl : name / İsa : name",
    ),
    "el": grammar("α ά γ λ ν ο ό σ ς υ δ ρ μ", "Case=Nom : ος / Case=Gen : ου", "λόγος : noun"),
    "de": grammar(
        "a ä e m n r s ß t",
        "Number=Sing : e / Number=Plur : en",
        "Straße : noun / Masse : noun / Maße : noun",
        spelling="written : read as / ae : ä",
        words="form : tag / säße : VERB",
    ),
    "ga": grammar(
        "a b c g h i l n o r t",
        "Form=Plain : 0 / Form=Ecl : {E}~",
        "Corcaigh : name / athair : noun / Albain : name",
        rules="rule : from : to : context / c : {E} : g : _ ~ c / vowel : {E} : n- : _ ~ a / no : {E} : 0 :",
        case="small : capital / n-a : nA",
    ),
    "hi": grammar("क ि त ा ब े ं र म", "Number=Sing : 0 / Number=Plur : ें", "किताब : noun / राम : name"),
    "fa": grammar("ا ب ت ک ه خ ن U+200C", f"Number=Sing : 0 / Number=Plur : {ZWNJ}ها", "خانه : noun"),
    "ca": grammar(
        "a c e f i l n o s ·",
        "Number=Sing : a / Number=Plur : es",
        "cel·la : noun / fina : noun",
        spelling="written : read as / l.l : l·l / l•l : l·l",
        shapes=r"pattern : tag / \p{Lu}\d : SYM / (\d|\d\d|\d\d\d)+(?<!1)% : SYM",
    ),
}
WORDS = [
    ("tr", "Işıklar", {"ışık"}),
    ("tr", "IŞIKLAR", {"ışık"}),
    ("tr", "İsalar", {"İsa"}),
    ("tr", "İşıklar", set()),
    ("el", "ΛΟΓΟΣ", {"λόγος"}),
    ("el", "Λόγου", {"λόγος"}),
    ("el", "λογος", set()),
    ("de", "STRASSEN", {"Straße"}),
    ("de", "MASSEN", {"Masse", "Maße"}),
    ("de", "Massen", {"Masse"}),
    ("de", "saeße", {"säße"}),
    ("ga", "gCorcaigh", {"Corcaigh"}),
    ("ga", "GCORCAIGH", {"Corcaigh"}),
    ("ga", "gCORCAIGH", {"Corcaigh"}),
    ("ga", "gcorcaigh", set()),
    ("ga", "nAthair", {"athair"}),
    ("ga", "n-athair", {"athair"}),
    ("ga", "nALBAIN", {"Albain"}),
    ("hi", "किताबें", {"किताब"}),
    ("hi", "राम", {"राम"}),
    ("fa", f"خانه{ZWNJ}ها", {"خانه"}),
    ("fa", "خانهها", set()),
    ("ca", "cel.les", {"cel·la"}),
    ("ca", "CEL•LES", {"cel·la"}),
]


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    @cache
    def load(code, **settings):
        folder = tmp_path_factory.mktemp(code)
        (folder / "paradigms").mkdir()
        (folder / "grammar.toml").write_text(f'code = "{code}"\n[features]\nForm = ["Plain", "Ecl"]')
        for name, text in GRAMMARS[code].items():
            rows = re.sub(r" ?(?<= ):(?= |$) ?", "\t", text.replace(" : : ", " :  : ")).replace(" / ", "\n")
            (folder / f"{name}.tsv").write_text(rows + "\n", "utf-8")
        return Analyzer.load(folder, **settings)

    return load


@pytest.mark.parametrize(("code", "word", "lemmas"), WORDS)
def test_analysis(language, code, word, lemmas):
    assert {a.lemma for a in language(code).analyze(word) if a.source in ("lexicon", "words")} == lemmas


@pytest.mark.compiled
@pytest.mark.parametrize("code", GRAMMARS)
def test_export_answers_as_analysis_does(language, code):
    analyzer = language(code)
    machine = pynini.Fst.read_from_string(export(analyzer.compiled, "lexicon", "openfst"))
    symbols = machine.input_symbols()
    for word in (word for own, word, _ in WORDS if own == code):
        paths = (pynini.accep(" ".join(word), token_type=symbols) @ machine).paths(output_token_type=symbols)
        listed = [a for a in analyzer.analyze(word) if a.source in ("lexicon", "words")]
        assert {p.replace(" ", "") for p in paths.ostrings()} == {a.lemma + tag_symbol(a.tag) for a in listed}


@pytest.mark.parametrize(
    ("code", "lemma", "forms"),
    [
        ("tr", "Işık", "ışık ışıklar"),
        ("tr", "isa", "İsa İsalar"),
        ("tr", "İrem", "İrem İremlar"),
        ("el", "ΛΟΓΟΣ", "λόγος λόγου"),
        ("de", "STRASSE", "Straße Straßen"),
        ("ga", "Corcaigh", "Corcaigh gCorcaigh"),
        ("ga", "Albain", "Albain nAlbain"),
        ("hi", "किताब", "किताब किताबें"),
        ("fa", "خانه", f"خانه خانه{ZWNJ}ها"),
    ],
)
def test_generation(language, code, lemma, forms):
    assert [form.form for form in language(code).generate(lemma)] == forms.split(" ")


@pytest.mark.parametrize(
    ("code", "word", "lemma"),
    [("tr", "İremlar", "İrem"), ("tr", "IRMAKLAR", "Irmak"), ("ga", "gCarn", "Carn"), ("hi", "मारें", "मार")],
)
def test_a_guessed_name_keeps_its_capital(language, code, word, lemma):
    assert lemma in {a.lemma for a in language(code).analyze(word) if a.upos == "PROPN"}


def test_acquisition_counts_by_the_language(language):
    counts = count_words([["ışık", "Işık", "İrem"]], language("tr").spelling)
    assert (counts.small, +counts.capital_inside) == ({"ışık": 1}, {"ışık": 1, "irem": 1})
    counts = count_words([["i", "gCorcaigh"]], language("ga").spelling)
    assert +counts.capital_inside == {"gcorcaigh": 1}


@pytest.mark.parametrize(
    ("code", "small", "capitalized", "upper"),
    [
        ("tr-TR", "iıi", "İıi", "İIİ"),
        ("en", "iii", "Iii", "III"),
        ("nl", "ijs", "IJs", "IJS"),
        ("lt", "i\u0307\u0300r", "Ìr", "ÌR"),
        ("hr", "ǆep", "ǅep", "ǄEP"),
    ],
)
def test_letter_case(code, small, capitalized, upper):
    case = LetterCase(code)
    assert (case.capitalized(small), case.upper(small)) == (capitalized, upper)
    assert case.lower(capitalized) == case.lower(upper) == small


@pytest.mark.parametrize(
    ("written", "read"),
    [("ﬁn", "fin"), ("ceŀla", "cel·la"), ("ｗｅｂ", "web"), ("1º", "1º"), ("kʷ", "kʷ"), ("m²", "m²")],
)
def test_compatibility_letters(written, read):
    assert plain(written) == read


@pytest.mark.parametrize("word", ["ﬁnes", "fi-\nnes", "fi\xad\r\n  nes"])
def test_the_form_stays_as_written(language, word):
    assert [(a.form, a.lemma, a.source) for a in language("ca").analyze(word)] == [(word, "fina", "lexicon")]


def test_a_word_keeps_its_own_hyphen_at_the_end_of_a_line(language):
    assert [a.lemma for a in language("ga").analyze("n-\nathair")] == ["athair"]


def test_shapes_know_unicode_classes_and_cannot_hang(language, monkeypatch):
    assert language("ca").analyze("Ж1")[0].upos == "SYM"
    monkeypatch.setattr(shapes, "MATCH_SECONDS", 0.02)
    with pytest.raises(MorphError, match=r"shapes.tsv, row 3, column 'pattern': .* takes too long"):
        language("ca").analyze("1" * 80 + "%")


def test_case_that_says_nothing(load):
    def best(word):
        return [(a.lemma, a.upos) for a in load("czech").candidates(word, True, caseless=True)][0]

    assert best("ŽENOU") == best("Ženou") == best("ženou") == ("žena", "NOUN")
    assert best("PRAZE") == best("praze") == ("Praha", "PROPN")
    assert best("OLHA") == best("olha") == ("Olha", "PROPN")
    assert best("osn") == ("OSN", "PROPN")


def test_a_character_reference_has_the_shape_of_its_sign():
    found = [default_shape(word) for word in ("&quot;", "&#39;&#39;", "&euro;", "&nonsense;", "&#1;")]
    assert [tag and tag.upos for tag in found] == ["PUNCT", "PUNCT", "SYM", None, None]
