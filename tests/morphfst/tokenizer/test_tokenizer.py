import time
import tracemalloc
import unicodedata
from collections import namedtuple
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.errors import MorphError
from morphfst.grammar.contractions import read_contractions
from morphfst.grammar.conventions import Conventions
from morphfst.grammar.notation import Inventory
from morphfst.grammar.tables import Mistakes, Table
from morphfst.tags import Tag
from morphfst.text.case import LetterCase
from morphfst.text.conllu import Joined
from morphfst.text.spelling import Spelling
from morphfst.tokenizer import Tokenizer, read_raw

Reading = namedtuple("Reading", "tag source")
INFINITIVE, IMPERATIVE = Tag("VERB", "VerbForm=Inf"), Tag("VERB", "Mood=Imp|VerbForm=Fin")
LISTED = {
    **dict.fromkeys(["мы", "им", "я"], Tag("PRON")),
    **dict.fromkeys(["dar", "ver", "fazer"], INFINITIVE),
    **dict.fromkeys(["da", "toma", "vamos"], IMPERATIVE),
    **dict.fromkeys(["viu", "daria"], Tag("VERB", "VerbForm=Fin")),
    **dict.fromkeys(["baluarte", "из-за", "раму"], Tag("NOUN")),
    "пушкина": Tag("PROPN"),
}
CONTRACTIONS = r"""
form : words : host : change : as written : guess from : unless after : unless before
d(o|a)s : de \1s
à : a a
nos : em os : : : : : não : VERB VerbForm=Fin
~(se|te|lo|la) : ~ \1 : VERB VerbForm=Inf : : : 5
~(me|te)(lo|la) : ~ \1 \2 : VERB Mood=Imp : á > a; ó > o
~(te|nos) : ~ \1 : VERB Mood=Imp : ó > o; á > a, mo# > mos
~-lo : ~ lo : VERB : ê# > er : yes
~-(se|lhe)-(ia) : ~\2 \1 : VERB
"""


def table(text):
    return Table("c.tsv", [[cell.strip() for cell in line.split(":")] for line in text.strip().split("\n")])


class SmallDictionary:
    """Knows the listed words, and guesses that any word in -ar or -er is an infinitive."""

    abbreviations = frozenset(["г.", "им.", "проф.", "т.е.", "etc."])
    spelling = Spelling("", {"l.l": "l·l", "´": "'"}, {})

    def __init__(self, **options):
        self.options = {"tokenizer": options}

    def table(self, name):
        return table(CONTRACTIONS)

    def analyze(self, word):
        if word.lower() in LISTED:
            return [Reading(LISTED[word.lower()], "words")]
        return [Reading(INFINITIVE if word.endswith(("ar", "er")) else Tag("NOUN"), "guesser")]

    def frequency(self, word):
        return float(word.lower() in LISTED)


BARE = Tokenizer()
SMALL = Tokenizer(SmallDictionary(final_abbreviations=["etc."], prefixes=["l'"], suffixes=["'s"]))


def shown(tokenizer, pieces, lines=False):
    return " | ".join(" ".join(words) for words in tokenizer.sentences(pieces, lines))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n\t\n", ""),
        ("Пришёл А. П. Чехов, т. е. автор. Мы ушли.", "Пришёл А. П. Чехов , т. е. автор . | Мы ушли ."),
        ("Пришёл А.П.Чехов.", "Пришёл А. П. Чехов ."),
        ("Он купи\u0301л молоко\u0301.", "Он купи\u0301л молоко\u0301 ."),
        ("ne\xadbo\u200bj\xa0se \ufeffnic.\u200b Ano", "ne\xadbo\u200bj se \ufeffnic .\u200b | Ano"),
        ("One  two\r\nthree\tfour.\n \nFive", "One two three four . | Five"),
        ("„Kdo?“ řekl. „Já!“ Šel... a šel…", "„ Kdo ? “ řekl . | „ Já ! “ | Šel ... a šel …"),
        ("— Кто? — спросил он. — Я!", "— Кто ? — спросил он . | — Я !"),
        ("Vino. ¿Quién?! ¡Yo!", "Vino . | ¿ Quién ?! | ¡ Yo !"),
        ("1. Úvod a konec", "1 . Úvod a konec"),
        ("मैंने किताब पढ़ी। वह अच्छी थी।राम आया. हम गए", "मैंने किताब पढ़ी । | वह अच्छी थी । | राम आया . | हम गए"),
        ("هل جاء؟ نعم. ذهب", "هل جاء ؟ | نعم . | ذهب"),
        ("ის მოვიდა? ჩვენ წავედით", "ის მოვიდა ? | ჩვენ წავედით"),
        ("他来了。我走了。", "他来了 。 | 我走了 。"),
        ("@किताब ọmọ́@ilé.org", "@किताब ọmọ́@ilé.org"),
        ("3,14 12:30 1.000,5 1-2 1990-х 5%", "3,14 12:30 1.000,5 1 - 2 1990-х 5 %"),
        ("USB-кабелем col·legi O'Neill 'so' -- a/b", "USB-кабелем col·legi O'Neill ' so ' -- a / b"),
        ("(https://a.org/x_(y)?b=1), www.a.cz.", "( https://a.org/x_(y)?b=1 ) , www.a.cz ."),
        ("a.b@c.org, change.org #tag @n_1 &quot;a", "a.b@c.org , change.org #tag @n_1 &quot; a"),
        ("[97] a\\b C++ # _ a\0b \ue000", "[ 97 ] a \\ b C++ # _ a \0 b \ue000"),
        ("ok👍🏽🇨🇿🇵🇹🤷\u200d♀\ufe0f :-)", "ok 👍🏽🇨🇿🇵🇹🤷\u200d♀\ufe0f :-)"),
        ("Ура))) Да!🙈 Это (a (b)) @a-1 #x_y#z", "Ура ))) Да ! 🙈 | Это ( a ( b ) ) @a-1 #x_y #z"),
    ],
)
def test_with_no_grammar(text, expected):
    assert shown(BARE, [text]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("В г. Москве проф. Иванов, т.е. он.", "В г. Москве проф. Иванов , т.е. он ."),
        ("В этом г. Мы ушли", "В этом г . | Мы ушли"),
        ("В 1990 г. Дом сгорел в 1837 г. Пушкина", "В 1990 г . | Дом сгорел в 1837 г. Пушкина"),
        ("1. Мы и П. — Мы", "1 . Мы и П. — Мы"),
        ("Театр им. Пушкина дал им. Дом стоит", "Театр им. Пушкина дал им . | Дом стоит"),
        ("Это я. Пушкина и т.е.", "Это я . | Пушкина и т.е."),
        ("a etc. y b etc. Casa", "a etc. y b etc . | Casa"),
        ("мыла раму. мыла", "мыла раму . | мыла"),
        ("l'home L’11 l'«a» Ana's", "l' home L’ 11 l' « a » Ana 's"),
        ("dos Das DOS À", "de os De as DE OS A a"),
        (unicodedata.normalize("NFD", "à dámelo"), "a a da me lo"),
        ("nos rios não nos disse e nos viu", "em os rios não nos disse e nos viu"),
        ("verlo evidenciarse Dámelo tómate vámonos", "ver lo evidenciar se Da me lo toma te vamos nos"),
        ("tomate regalo perla baluarte Montecarlo", "tomate regalo perla baluarte Montecarlo"),
        ("fazê-lo dar-se-ia mesa-lo", "fazê lo daria se mesa-lo"),
    ],
)
def test_with_a_grammar(text, expected):
    assert shown(SMALL, [text]) == expected


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"abbreviation_stop": "split"}, "проф. Иванов", "проф . Иванов"),
        (
            {"ordinal_stop": True},
            "Karel IV. Veliký 5. 6. 1990. Pak",
            "Karel IV . Veliký 5 . 6 . 1990 . | Pak",
        ),
        ({"hyphen": "split", "whole": ["e-.*"]}, "a-b из-за E-mail fazê-lo", "a - b из-за E-mail fazê lo"),
        ({"initials": "keep"}, "J.G. Ruiz a.C.", "J.G. Ruiz a.C."),
        ({"apostrophe": "split"}, "O’Neill", "O ’ Neill"),
        ({"runs": "split"}, "A... Be", "A . . . | Be"),
        ({"runs": "split"}, "👍🏽🇨🇿🇵🇹🤷\u200d♀", "👍🏽 🇨🇿 🇵🇹 🤷\u200d♀"),
        ({"sentence_marks": ";"}, "ab; cd; Ef", "ab ; cd ; | Ef"),
        ({"attached": "$", "in_numbers": "-"}, "US$5 1-2 1,2", "US$ 5 1-2 1 , 2"),
        ({"letters": "'"}, "'ana ma’", "'ana ma’"),
    ],
)
def test_options(options, text, expected):
    assert shown(Tokenizer(SmallDictionary(**options)), [text]) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hyphens": "keep"}, "did you mean 'hyphen'"),
        ({"hyphen": True}, '"keep" or "split"'),
        ({"prefixes": "l'"}, "must be a list"),
        ({"whole": ["("]}, "no regular expression"),
        ({"whole": ["a{99999999999}"]}, "no regular expression"),
        ({"whole": ["(" * 5000]}, "no regular expression"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(MorphError, match=message):
        Conventions.of(options)


def test_all_mistakes_in_contractions_are_placed():
    rows = r"""
    form : words : host : change : guess from
    d(o|a : de o
    del : del
    ~se : \1 ~
    ~lo : ~ lo : VREB : a : many
    al : a el : VERB
    """
    mistakes = Mistakes()
    read_contractions(table(rows), mistakes, Inventory())
    places = [
        (2, "form"),
        (3, "words"),
        (4, "words"),
        (5, "host"),
        (5, "change"),
        (5, "guess from"),
        (6, "host"),
    ]
    expected = [f"c.tsv, row {row}, column '{column}'" for row, column in places]
    assert [mistake.split(":")[0] for mistake in mistakes.found] == expected


def test_a_line_is_a_sentence():
    assert shown(BARE, ["Ano. Ne.\n\na\nb"], lines=True) == "Ano . Ne . | a | b"


FRAGMENTS = [
    *"aA1 \n.!?,'-\"():@#\xad\u0301\u200d\0👍",
    ". ",
    "г",
    "Мы",
    "etc",
    "l'",
    "nos",
    "viu",
    "www.",
    "dos",
    "-\n",
    "\n- ",
    "a long line of words\n",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=40).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, st.booleans())
def test_no_character_is_lost(text, lines):
    tokens = []
    for batch in SMALL.batches(text.partition(" "), lines):
        assert text.startswith(batch.text, batch.offset)
        tokens += [batch.text[start:end] for start, end in zip(batch.starts, batch.ends, strict=True)]
        assert batch.sentences[-1] == len(batch.starts)
    assert "".join("".join(tokens).split()) == "".join(text.split())
    assert all(tokens)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, st.booleans())
def test_where_the_input_is_cut_changes_nothing(text, lines):
    assert shown(SMALL, list(text), lines) == shown(SMALL, [text], lines)


@pytest.mark.parametrize(
    "pieces", [["Pes štěká", "Kočka spí"], ["Pes štěká\n", "Kočka spí"], ["Pes ště", "ká\nKoč", "ka spí"]]
)
def test_lines_may_come_without_their_ends(pieces):
    assert shown(BARE, iter(pieces), lines=True) == "Pes štěká | Kočka spí"


def test_blank_lines_are_reported_before_more_is_read():
    pieces = iter(["\n", "a\n \nb\n\n", "c"])
    batches = BARE.batches(pieces, lines=True, blank_lines=True)
    assert [next(batches).blank_lines, next(batches).blank_lines, list(pieces)] == [(0,), (1, 2), ["c"]]


@pytest.mark.parametrize("cut", [list, lambda text: text.splitlines(True), lambda text: [text]])
def test_batches_say_where_paragraphs_begin(cut):
    text = "First one. Second one.\n\nThird one.\nFourth one.\n \n\nFifth"
    batches = BARE.batches(cut(text))
    firsts = [batch.words(sentence)[0] for batch in batches for sentence in sorted(batch.paragraphs)]
    assert firsts == ["First", "Third", "Fifth"]


def test_the_words_of_one_token_are_marked_on_request():
    assert list(map(type, SMALL.words("a dos"))) == [str, str, str]
    assert list(map(type, SMALL.words("a dos", marked=True))) == [str, str, Joined]


class SuffixDictionary(SmallDictionary):
    """Its suffix -ydi is a word of its own, but not in a name inside a sentence."""

    has_syntactic_words = True

    def __init__(self, endings_after, **options):
        self.options = {"tokenizer": options, "endings_after": endings_after}

    def split(self, token, inside_sentence):
        return (token[:-3], "ydi") if token.endswith("ydi") and not inside_sentence else (token,)


@pytest.mark.parametrize(
    ("signs", "options", "text", "expected"),
    [
        (["'"], {}, "Evdeydi Heydi, evde-\nydi dos", "Evde ydi Heydi , evde ydi de os"),
        (["'"], {}, "1999'daydi 3,5’lik TRT'nin", "1999'da ydi 3,5’lik TRT'nin"),
        (["'"], {}, "Ltd.'nin 5.'si ab.com'da 'Gel.' dedi", "Ltd.'nin 5.'si ab.com'da ' Gel . ' dedi"),
        (["'"], {"apostrophe": "split"}, "TRT’nin", "TRT’nin"),
        ([":"], {}, "EU:n 2002:ssa a: b", "EU:n 2002:ssa a : b"),
    ],
)
def test_suffixes_that_are_words_and_endings_on_names(signs, options, text, expected):
    assert shown(Tokenizer(SuffixDictionary(signs, **options)), [text]) == expected


def test_letter_case_is_the_grammars():
    dictionary = SmallDictionary(prefixes=["ı'"])
    assert shown(Tokenizer(dictionary), ["I'a"]) == "I'a"
    dictionary.spelling = Spelling("", {}, {}, LetterCase("tr"))
    assert shown(Tokenizer(dictionary), ["I'a"]) == "I' a"


def test_a_sure_sentence_comes_before_more_input_is_read():
    pieces = iter(["Мама мыла раму.\n", "Потом"])
    assert next(SMALL.sentences(pieces)) == ["Мама", "мыла", "раму", "."]
    assert list(pieces) == ["Потом"]


def test_a_huge_token_is_one_token():
    huge = "x" * 1_000_000
    assert list(SMALL.sentences([f"a {huge}. b"])) == [["a", huge, ".", "b"]]


@pytest.mark.parametrize(
    "unit",
    [
        "word ",
        "a,",
        "a-",
        "a.",
        "ab.",
        "a@",
        "l'",
        ". ",
        '." ',
        "(",
        "\xad",
        "www.a(",
        "a-\n",
        "ab.Cdefg",
    ],
)
def test_endless_text_takes_linear_time(unit):
    text, began = unit * 20_000, time.process_time()
    sentences = list(SMALL.sentences([text]))
    assert time.process_time() - began < 5
    assert "".join(map("".join, sentences)).replace("-", "") == "".join(text.split()).replace("-", "")
    assert max(map(len, sentences)) <= 1000


def test_a_long_list_of_words_is_read_quickly():
    began = time.process_time()
    assert list(SMALL.sentences(["Aa\n" * 5000])) == [["Aa"]] * 5000
    assert time.process_time() - began < 5


def test_memory_does_not_grow_with_the_text():
    tracemalloc.start()
    count = sum(len(batch.starts) for batch in BARE.batches(repeat("word " * 1000, 100)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 100_000
    assert peak < 200_000


def test_text_with_no_space_is_refused_in_time():
    with pytest.raises(MorphError, match="no white space"):
        list(BARE.batches(repeat("x" * 100_000)))


def test_a_treebank_is_not_raw_text(tmp_path):
    path = tmp_path / "text"
    path.write_text("# text = Ano\n1\tAno" + "\t_" * 8 + "\n")
    with pytest.raises(MorphError, match="--input conllu"):
        list(read_raw(path))
    path.write_text("# Title\n1\tAno\n")
    assert "".join(read_raw(path)) == "# Title\n1\tAno\n"
