"""Each recipe of docs/morphology.md, both ways, and tables that must be refused."""

import pytest

from morphfst import Analyzer, GrammarError
from morphfst.grammar.reader import read_sources
from morphfst.tokenizer import Tokenizer
from morphfst.workbench.segments import Segmenter
from morphfst.workbench.testing import run_tests
from tests.printing import printed

# The grammar, a lemma, a request, and all the forms that it must give.
FORMS = """
agglutination  ev         Case=Loc|Number=Plur                      evlerde evlerimde
agglutination  kitap      Case=Dat|Number=Sing                      kitaba kitabıma
agglutination  ben        Case=Dat                                  bana benime
agglutination  yap        Tense=Past|Polarity=Pos                   yaptı yaptırdı yaptırttı yaptırtttı
agglutination  yap        Aspect=Hab|Polarity=Pos|Voice=none        yapar
agglutination  al         Aspect=Hab|Polarity=Pos|Voice=none        alır
agglutination  yap        Aspect=Hab|Mood=Pot|Voice=none            yapamaz
agglutination  Ankara     Case=Loc|Number=Sing|Person[psor]=none    Ankara'da
agglutination  2002       Case=Dat|Number=Sing|Person[psor]=none    2002'ye
agglutination  CHP        Case=Loc|Number=Sing|Person[psor]=none    CHP'de
prefixes       soma       Person=1|Tense=Fut                        tutasoma hatutasoma
prefixes       soma       Person=3|Tense=Pres                       wanasoma hawasomi
prefixes       penda      Person=1|Tense=Pres|Polarity=Neg          hatupendi
lemma-affixes  dirbti     Tense=Pres                                dirba
lemma-affixes  nedirbti   Tense=Past                                nedirbo
lemma-affixes  dirbtis    Tense=Pres                                dirbasi
lemma-affixes  nekirsti   Tense=Pres                                nekerta
lemma-affixes  kirtimas   Case=Gen                                  kirtimo
stems          amō        Tense=Past                                amāvī amāvit
stems          regō       Tense=Past                                rexī rexit
stems          cadō       Tense=Past                                cecidī cecidit
stems          cadō       VerbForm=Sup                              cāsum
stems          legō       Person=1                                  legō lēgī
stems          legō       VerbForm=Sup                              lectum
german         machen     VerbForm=Part                             gemacht
german         aufmachen  VerbForm=Part                             aufgemacht
german         anlachen   VerbForm=Part                             angelacht
german         angeln     VerbForm=Part                             geangelt
german         aufhorchen VerbForm=Part                             aufgehorcht
german         Schule     NOUN|Gender=Fem                           Schule Schulen
german         Haustür    Number=Plur                               Haustüren
german         Schulzeit  Number=Plur                               Schulzeiten
roots          kataba     Aspect=Perf                               kataba katabat kattaba kattabat
roots          shakara    Aspect=Imp                                yashkuru
roots          darasa     Voice=Cau|Gender=Fem                      darrasat
reduplication  sulat      Aspect=Prosp                              susulat
reduplication  ngiti      Aspect=Imp                                ngumingiti
reduplication  alis       Aspect=Prosp                              aalis
reduplication  basa       Aspect=Imp                                bumabasa
doubling       buku       Number=Plur                               buku-buku
both-halves    couve-flor Number=Plur                               couves-flores
both-halves    estrela-do-mar Number=Plur                           estrelas-do-mar
"""
# The grammar, a form, and the lemmas, pieces and glosses of its best analysis.
ANALYSES = """
agglutination  evlerimde       ev              ev+ler+im+de        house-PL-my-LOC
agglutination  evde            ev              ev+de               house-LOC
agglutination  evdeydi         ev+i            ev+de+ydi           house-LOC=PST
agglutination  evdekilerdeki   ev+ki+ki        ev+de+ki+ler+de+ki  house-LOC=ki-PL-LOC=ki
agglutination  yapamadı        yap             yap+ama+dı          do-cannot-PST
agglutination  yaptırttttı     yap             yap+tır+t+t+t+tı    do-CAUS-CAUS-CAUS-CAUS-PST
agglutination  Ankara’daydı    Ankara+i        Ankara+’da+ydı      Ankara-LOC=PST
agglutination  Kars'ta         Kars            Kars+'ta            Kars-LOC
agglutination  1985'te         1985            1985+'te            1985-LOC
agglutination  2002'deki       2002+ki         2002+'de+ki         2002-LOC=ki
prefixes       hatutasoma      soma            ha~tu~ta~som+a      NEG-1PL-FUT-read-IND
lemma-affixes  nekertasi       nekirstis       ne~kert+a+si        NEG-kirsti-PRS-REFL
lemma-affixes  nedirbimo       nedirbimas      ne~dirb+im+o        NEG-dirbti-NMLZ-GEN
stems          laudāvit        laudō           laudāv+it           laudō-3
german         aufgemacht      aufmachen       auf~ge~mach+t       auf-PTCP-aufmachen-PTCP
german         Arbeitszeiten   Arbeitszeit     Arbeitszeit+en      Zeit-PL
german         Schulhaustür    Schulhaustür    Schulhaustür        Tür
roots          yaktubu         kataba          ya~ktub+u           IPFV.M-kataba-IPFV.M
reduplication  susulat         sulat           su~sulat            PROSP-sulat
doubling       buku-bukunya    buku+dia        buku-buku+nya       buku=3
both-halves    couves-flores   couve-flor      couves-flores       couve
"""
NOUNS, VERBS = "paradigms/nouns.tsv", "paradigms/verbs.tsv"
SEVEN = " ".join(["Vowel", *["Letter"] * 6])
MISTAKES = [
    ("agglutination", NOUNS, "end 20; ki", "end 20; kii", "row 6, column 'case': unknown paradigm 'kii'"),
    (
        "agglutination",
        VERBS,
        "t if Voice",
        "0 if Voice",
        "'voice' continues into itself and may add no letter",
    ),
    ("agglutination", VERBS, "t if Voice", "{Y} if Voice", "endless analyses"),
    ("agglutination", VERBS, "voice; polarity 9 :", "voice :", "no 'end' to stop at: voice > voice"),
    ("agglutination", VERBS, "t if Voice=Cau", "t > voice", "'voice' continues into itself, or too deeply"),
    ("agglutination", VERBS, "t if Voice=Cau", "t if", "row 5, column 'voice': a condition needs"),
    ("agglutination", VERBS, "t if Voice=Cau", "pa~t", "name their slots in a 'before' row"),
    ("agglutination", NOUNS, "Case=Loc\n", "Case=Lok\n", "row 5, column 'ki'"),
    ("agglutination", NOUNS, "ADP : AUX", "ADP : Tense=Past", "needs a part of speech in its 'tag'"),
    ("agglutination", NOUNS, "Number=Plur :", ":", "row 8, column 'plural': 'l{A}r' has no 'cell'"),
    ("agglutination", "lexicon.tsv", "ev : ev", "ev : ki", "'ki' is a slot"),
    ("agglutination", "shapes.tsv", "ev : iki", "ev", "row 2, column 'sounds like'"),
    ("agglutination", "grammar.toml", "endings_after", "#", "need endings_after"),
    ("agglutination", "rules.tsv", "_ + Vowel", f"{SEVEN} _ {SEVEN[6:]} Vowel", "row 7, column 'context'"),
    ("stems", VERBS, "[supine]", "[supin]", "no row 'stem supin'"),
    ("stems", "lexicon.tsv", "perfect: lēg", "perfekt: lēg", "did you mean 'perfect'"),
    ("stems", "lexicon.tsv", "perfect: lēg", "lēg", "row 5, column 'stems'"),
    ("german", "lexicon.tsv", "an~lach", "aus~lach", "'separable' of machen lacks the prefix 'aus'"),
    ("german", "lexicon.tsv", "an~lach", "an+lach", "cannot hold '+'"),
    ("roots", VERBS, "1a22a3", "2a1a3", "must rise from 1"),
    ("reduplication", VERBS, "{R}~", "~-~", "row 4, column 'sulat': '~' stands for the stem only once"),
    ("reduplication", "rules.tsv", "[Cons? Vowel]", "[Cons* Vowel]", "may copy at most"),
    ("reduplication", "rules.tsv", "_ ~ [Cons?", "[ _ ~ Cons?", "one pair of square brackets"),
    ("both-halves", "compounds.tsv", "first : Number", "frist : Number", "did you mean 'first'"),
    ("both-halves", "compounds.tsv", "NOUN : - :", "copy : - :", "neither be the head"),
]


@pytest.mark.parametrize("row", FORMS.strip().split("\n"))
def test_forms_both_ways(load, row):
    name, lemma, features, *forms = row.split()
    generated = load(name).generate(lemma, features)
    assert sorted(form.form for form in generated) == sorted(forms)
    for form in generated:
        assert (lemma, form.tag) in [(found.lemma, found.tag) for found in load(name).analyze(form.form)]


@pytest.mark.parametrize("row", ANALYSES.strip().split("\n"))
def test_pieces_and_glosses_come_from_the_path(load, row):
    name, form, *expected = row.split()
    best, segmenter = load(name).analyze(form)[0], Segmenter(load(name))
    lemmas = "+".join(word.lemma for word in best.words or [best])
    assert [lemmas, segmenter.segments(best), segmenter.glosses(best)] == expected


@pytest.mark.parametrize(
    ("name", "form"),
    [
        *(("agglutination", form) for form in ("evki", "yapır", "alar", "yapttı", "bene", "benler")),
        *(("agglutination", form) for form in ("Ankar'ada", "2002'da", "2002'te")),
        *(("prefixes", form) for form in ("tuhatasoma", "hatunasoma", "tunasomi")),
        *(("stems", form) for form in ("cadsī", "lexī", "cecidō")),
        *(("german", form) for form in ("geaufmacht", "Schul", "Türschul", "haustür")),
        ("reduplication", "sasulat"),
        ("doubling", "rumah-buku"),
        ("both-halves", "couves-flor"),
    ],
)
def test_wrong_forms_are_not_known(load, name, form):
    assert {found.source for found in load(name, guesser=False).analyze(form)} <= {"none", "shape"}


def test_each_syntactic_word_has_its_own_form_and_tag(load):
    analyzer = load("agglutination")
    words = analyzer.analyze("Evlerdeydi")[0].words
    assert [(word.form, word.lemma, str(word.tag)) for word in words] == [
        ("Evlerde", "ev", "NOUN Case=Loc|Number=Plur"),
        ("ydi", "i", "AUX Tense=Past"),
    ]
    assert printed(analyzer, ["evdeydi"]).decode().split("\t")[1:4] == [
        "ev+i",
        "NOUN+AUX",
        "Case=Loc|Number=Sing+Tense=Past",
    ]
    assert [form.form for form in analyzer.generate("ev", "Case=Dat Person[psor]=1 + AUX")] == [
        "evimeydi",
        "evlerimeydi",
    ]


def test_words_of_a_token_have_the_readings_of_its_path(load):
    analyzer = load("agglutination")
    assert analyzer.split("evdeki") == ("evde", "ki")
    assert analyzer.split("evde\u00adydi") == ("evde\u00ad", "ydi")
    assert analyzer.split("evde") == ("evde",)
    assert [found.upos for found in analyzer.candidates("ki")] == ["SCONJ"]
    host, clitic = analyzer.candidates_within(["evde", "ki"])
    assert [(found.lemma, found.probability) for found in host] == [("ev", 1)]
    assert clitic[0].upos == "ADP"
    assert all(analyzer.tags[found.tag_number] == found.tag for found in clitic)
    assert [(found.form, found.lemma, found.words) for found in analyzer.candidates("evdeydi")] == [
        ("evdeydi", "ev", ())
    ]


def test_the_tokenizer_cuts_where_the_grammar_does(load):
    sentences = Tokenizer(load("agglutination")).sentences(["Ankara'daki kitap 2002'de evdeydi."])
    assert list(sentences) == [["Ankara'da", "ki", "kitap", "2002'de", "evde", "ydi", "."]]


def test_a_feature_that_only_steers_affixes_is_in_no_tag(load):
    assert [found.tag.hidden for found in load("agglutination").candidates("alır")] == ["_"]


def test_tests_ask_for_the_plainest_forms(small_folder, write_grammar):
    assert run_tests(read_sources(str(small_folder("agglutination")))) == (10, [])
    wrong = write_grammar("agglutination", {"tests.tsv": ("evdeydi", "evdedi")})
    (failure,) = run_tests(read_sources(str(wrong))).failures
    assert (failure.missing, failure.unwanted) == (["evdedi"], ["evdeydi"])


@pytest.mark.parametrize(("name", "file", "old", "new", "message"), MISTAKES)
def test_one_mistake_gets_one_message(write_grammar, name, file, old, new, message):
    with pytest.raises(GrammarError) as caught:
        Analyzer.load(write_grammar(name, {file: (old, new)}))
    assert message in caught.value.mistakes[0]
    assert not [mistake for mistake in caught.value.mistakes[1:] if "lexicon" in mistake]


def test_a_mark_that_changes_nothing_is_pointed_out(small_folder, write_grammar):
    def idle(folder):
        warnings = []
        run_tests(read_sources(str(folder)), warnings.extend)
        return [warning.partition(", ")[2] for warning in warnings if "changes no form" in warning]

    assert idle(small_folder("agglutination")) == []
    assert idle(write_grammar("agglutination", {"lexicon.tsv": ("ev : ev :", "ev : ev : soft")})) == [
        "row 2, column 'marks': the mark 'soft' changes no form of 'ev'"
    ]


def test_rows_with_one_label_keep_their_own_weights(write_grammar):
    rows = "Case=Loc : 3 : : : : : : {D}{A}\nCase=Loc : 1 : : : : : : {D}{I}"
    analyzer = Analyzer.load(write_grammar("agglutination", {NOUNS: ("Case=Loc : : : : : : : {D}{A}", rows)}))
    forms = analyzer.generate("ev", "Case=Loc Number=Sing Person[psor]=none")
    assert {form.form: form.probability for form in forms} == pytest.approx({"evde": 0.75, "evdi": 0.25})


def test_a_search_that_stops_at_a_limit_says_so(write_grammar):
    folder = write_grammar("agglutination", {VERBS: ("t if Voice=Cau", "t if Voice=Cau; t 2 if Voice=Cau")})
    with pytest.warns(UserWarning, match="some analyses are missing"):
        assert Analyzer.load(folder).analyze(f"yaptır{'t' * 40}tı")[0].lemma == "yap"
