import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst.dictionaries.affix_file import MAX_FORMS
from morphfst.dictionaries.headwords import Headword
from morphfst.dictionaries.labels import draft_labels, guess_label, read_labels
from morphfst.dictionaries.reading import open_dictionary
from morphfst.dictionaries.unimorph import from_unimorph
from morphfst.errors import MorphError
from morphfst.tags import Tag

LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13">
<entry><lexical-unit><form lang="cs"><text>sov</text></form></lexical-unit>
  <citation><form lang="cs"><text>so<span>va</span></text></form></citation>
  <sense><grammatical-info value="n"><trait name="inflection-feature" value="f"/></grammatical-info>
    <gloss lang="en"><text>barn owl</text></gloss></sense>
  <sense><grammatical-info value="n"><trait name="inflection-feature" value="f"/></grammatical-info>
    <gloss lang="en"><text>late riser</text></gloss></sense></entry>
<entry><lexical-unit><form lang="cs"><text>ka</text></form></lexical-unit>
  <trait name="morph-type" value="suffix"/></entry>
<entry dateDeleted="2020-01-01"><lexical-unit><form lang="cs"><text>sůva</text></form></lexical-unit></entry>
<entry><lexical-unit><form lang="cs"><text>bílý</text></form></lexical-unit>
  <sense><grammatical-info value="adj"/><definition><form lang="en"><text>white</text></form></definition>
  </sense></entry>
</lift>"""
TOOLBOX = """\\_sh v3.0  400  MDF 4.0

\\lx sov
\\lc sova
\\ps n f
\\de a bird of the night
\\ge barn_owl; late_riser

\\lx -ka
\\ps n
\\se bílý
\\ps adj
\\de
 white
"""


def read(folder, name, text, encoding="utf-8"):
    data = text.encode(encoding)
    (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return open_dictionary(folder / name).as_headwords()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("words.lift", LIFT),
        ("words.xml", LIFT),
        ("words.db", TOOLBOX),
        ("words.dic", TOOLBOX.replace("\n", "\r\n")),
        ("words.sfm.gz", TOOLBOX),
        ("words.tsv", "sova\tn\tf\tbarn owl\n\nbílý\tadj\t\twhite\n"),
        ("words.tsv", "1\tsova\tn f\tbarn owl\t120\n2\tbílý\tadj\twhite\t7\n"),
        ("words.tsv", "Birds\n\nsova\tn f\tbarn owl\nbílý\tadj\twhite\n```"),
        ("words.txt", "sova n f barn owl\nbílý  adj white\n"),
        ("words.csv", "My words\nGloss;Gender;Part of speech;Headword\nbarn owl;f;n;sova\nwhite;;adj;bílý\n"),
        ("words.csv", "word,pos,English\nsova,n f,barn owl\nbílý,adj,white\n"),
    ],
)
def test_every_format_gives_the_same_headwords(tmp_path, name, text):
    assert read(tmp_path, name, text) == [
        Headword("sova", "n f", "barn owl"),
        Headword("bílý", "adj", "white"),
    ]


@pytest.mark.parametrize(
    "text", ["sova\nbílý\n", "Lemma\nsova\nbílý", "sova 12\nbílý 3\n", "sova,12\nbílý,3\n"]
)
def test_a_bare_list(tmp_path, text):
    assert read(tmp_path, "words.txt", text) == [Headword("sova"), Headword("bílý")]


def test_a_list_may_label_only_some_words(tmp_path):
    headwords = read(tmp_path, "words.tsv", "sova\tNOUN\nkos\tNOUN\nbílý\n")
    assert [headword.label for headword in headwords] == ["NOUN", "NOUN", ""]


def test_toolbox_forms_and_parts_of_speech(tmp_path):
    noun, verb = read(tmp_path, "a.sfm", "\\lx pila\n\\ps n\n\\pl pily\n\\pdv pile, pilu\n\\ps v\n\\gn drank")
    assert (noun.label, noun.forms, verb.label, verb.gloss) == ("n", ["pily", "pile", "pilu"], "v", "drank")
    assert ("pily", "pila", Tag("NOUN"), 1.0) in open_dictionary(tmp_path / "a.sfm").as_entries()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.lift", "<lift><entry>", "not well-formed XML.*line 1"),
        ("a.xml", "<?xml version='1.0'?><html/>", "not LIFT"),
        ("a.txt", "\\w sova\n", r"no \\lx marker"),
        ("a.tsv", "N;SG\tb\ta\n", "lemma, form and labels, in this order"),
        ("a.dic", "1\nsova\n", "needs its affix file"),
        ("a.tsv", "a\tb\tN;SG\nc\td\tN;PL\ne\tf\tXYZ;PL\n", "row 3: none of the labels 'XYZ;PL'"),
    ],
)
def test_a_mistake_is_named(tmp_path, name, text, message):
    with pytest.raises(MorphError, match=message):
        read(tmp_path, name, text)


def hunspell(folder, affixes, words, encoding="utf-8"):
    (folder / "x.aff").write_bytes(affixes.replace("; ", "\n").encode(encoding))
    headwords = read(folder, "x.dic", "9\n" + words.replace("; ", "\n"), encoding)
    return "; ".join(" ".join([word.lemma, *sorted(word.forms)]) for word in headwords)


@pytest.mark.parametrize(
    ("affixes", "words", "forms"),
    [
        ("SFX A Y 2; SFX A y ies [^o]y; SFX A 0 s oy", "fly/A; toy/A; a\\/b", "fly flies; toy toys; a/b"),
        ("SFX A Y 1; SFX A 0 s; PFX B Y 1; PFX B 0 un .", "do/AB", "do dos undo undos"),
        ("SFX A N 1; SFX A 0 s; PFX B Y 1; PFX B d t d", "do/AB; go/B", "do dos to; go"),
        ("FLAG long; SFX Aa Y 1; SFX Aa 0 s; SFX aB Y 1; SFX aB 0 x", "cat/AaBb", "cat cats"),
        ("FLAG num; SFX 12 Y 1; SFX 12 0 s; SFX 1 Y 1; SFX 1 0 x", "cat/12,7", "cat cats"),
        ("SET UTF-8; FLAG UTF-8; SFX ž Y 1; SFX ž 0 s; SFX š Y 1; SFX š 0 x", "cat/ž", "cat cats"),
        ("AF 2; AF A # 1; AF B; SFX A Y 1; SFX A 0 er/2; SFX B Y 1; SFX B 0 s", "mow/1", "mow mower mowers"),
        ("SFX A Y 1; SFX A 0 able/B; PFX B Y 1; PFX B 0 un", "do/A", "do doable undoable"),
        ("PFX B Y 1; PFX B 0 un/A; SFX A Y 1; SFX A 0 ne", "do/B", "do undo undone"),
        (
            "CIRCUMFIX X; PFX G Y 1; PFX G 0 ge/X; SFX T Y 2; SFX T 0 t/GX; SFX T 0 e",
            "sag/T",
            "sag gesagt sage",
        ),
        ("NEEDAFFIX X; SFX A Y 2; SFX A 0 a; SFX A 0 ov/XA", "sov/AX", "sova sovova"),
        ("FORBIDDENWORD F; ONLYINCOMPOUND C", "a/F; b/C; c", "c"),
        ("SFX A Y 1; SFX A go went go", "go/A; forgo/A", "go; forgo forwent"),
        ("FULLSTRIP; SFX A Y 1; SFX A go went go", "go/A", "go went"),
        ("SFX A Y 1; SFX A 0 s [a-c]", "a/A; b/A", "a as; b"),
        ("SET UTF-8; IGNORE \u0301", "so\u0301va", "sova"),
        ("AM 1; AM st:foot is:plural", "foot; feet\t1; mice st:mouse", "foot feet; mouse mice"),
    ],
)
def test_hunspell(tmp_path, affixes, words, forms):
    assert hunspell(tmp_path, affixes, words) == forms


@pytest.mark.parametrize(("name", "codec"), [("KOI8-R", "koi8-r"), ("microsoft-cp1251", "cp1251")])
def test_an_affix_file_states_the_encoding(tmp_path, name, codec):
    assert hunspell(tmp_path, f"SET {name}; SFX я Y 1; SFX я а ы а", "сова/я", codec) == "сова совы"


@pytest.mark.parametrize(
    ("affixes", "message"),
    [
        ("", "is empty"),
        ("SET X-1", "encoding 'x-1'"),
        ("; SFX A 0 s .", "x.aff, line 2"),
        ("AF 1; AF A", "x.dic, line 2: '7'"),
    ],
)
def test_a_mistake_in_hunspell_is_named(tmp_path, affixes, message):
    with pytest.raises(MorphError, match=message):
        hunspell(tmp_path, affixes, "cat/7")


def test_flags_that_multiply_give_a_bounded_number_of_forms(tmp_path):
    rules = "; ".join(f"{kind} A 0 x{number}/A" for number in range(300) for kind in ("SFX", "PFX"))
    assert len(hunspell(tmp_path, f"SFX A Y 300; PFX A Y 300; {rules}", "a/A").split()) == MAX_FORMS + 1


ENDS = st.text("ab", max_size=2)
RULES = st.lists(st.tuples(ENDS, ENDS, st.sampled_from([".", "a", "[^a]b", "b.a"])), min_size=1, max_size=4)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(RULES, RULES, st.lists(st.text("ab", min_size=1, max_size=9), min_size=1, max_size=20))
def test_forms_shared_between_words_are_those_of_brute_force(tmp_path_factory, inner, outer, words):
    def apply(rules, word):
        return {
            word.removesuffix(strip) + add
            for strip, add, condition in rules
            if re.search(f".{strip}$", word) and re.search(f"{condition}$", word)
        }

    lines = [f"SFX A Y {len(inner)}", f"SFX B Y {len(outer)}"]
    for flag, rules in (("A", inner), ("B", outer)):
        lines += [f"SFX {flag} {strip or 0} {add or 0}/B {condition}" for strip, add, condition in rules]
    found = hunspell(tmp_path_factory.mktemp("x"), "; ".join(lines), "; ".join(f"{w}/A" for w in words))
    for word, line in zip(words, found.split("; "), strict=True):
        once = apply(inner, word)
        assert set(line.split()[1:]) == once.union(*(apply(outer, form) for form in once))


@pytest.mark.parametrize(
    ("labels", "tag"),
    [
        ("N;SG;PSS(2,PL,MASC)", "NOUN Gender[psor]=Masc|Number=Sing|Number[psor]=Plur|Person[psor]=2"),
        ("V;NOM(3,SG);ACC(1,PL)", "VERB Number=Sing|Number[obj]=Plur|Person=3|Person[obj]=1|VerbForm=Fin"),
        ("N;ACC(PL;PSS(1,SG))", "NOUN Case=Acc|Number=Plur|Number[psor]=Sing|Person[psor]=1"),
        ("V.PCTP;PASS", "VERB VerbForm=Part|Voice=Pass"),
        ("N;INST", "NOUN Case=Ins"),
    ],
)
def test_nested_and_mistyped_unimorph_labels(labels, tag):
    assert str(from_unimorph(labels)) == tag


@pytest.mark.parametrize(
    ("rows", "forms"),
    [
        ("noć nóć; noć nóći; čaša čàše; čaša čáša", ["noć", "noći", "čàše", "čaša"]),
        ("Mutter Mutter; Mutter Mütter", ["Mutter", "Mütter"]),
    ],
)
def test_unimorph_forms_lose_stress_marks_and_no_others(tmp_path, rows, forms):
    (tmp_path / "x").write_text("".join("\t".join([*row.split(), "N;SG\n"]) for row in rows.split(";")))
    assert [entry.form for entry in open_dictionary(tmp_path / "x").as_entries()] == forms


@pytest.mark.parametrize(
    ("label", "tag"),
    [
        ("n.f.", "NOUN Gender=Fem"),
        ("n n", "NOUN Gender=Neut"),
        ("m/f", "NOUN"),
        ("Proper Noun", "PROPN"),
        ("Transitive verb", "VERB"),
        ("NOUN Gender=Masc", "NOUN Gender=Masc"),
        ("poss.suf", "None"),
        ("сущ.", ""),
    ],
)
def test_labels_are_guessed(label, tag):
    assert str(guess_label(label)) == tag


def test_a_draft_keeps_what_the_user_wrote(tmp_path):
    path, headwords = tmp_path / "labels.tsv", [Headword("sova", "ž"), Headword("bílý", "adj")]
    path.write_text("Tag\tnote\tLabel\nNOUN Gender=Fem\tmine\tž\n")
    path.write_bytes(draft_labels(str(path), headwords))
    assert path.read_text() == "Tag\tnote\tLabel\nNOUN Gender=Fem\tmine\tž\nADJ\t\tadj\n"
    assert draft_labels(str(path), headwords) is None
    assert read_labels(str(path), headwords) == {"ž": Tag("NOUN", "Gender=Fem"), "adj": Tag("ADJ")}
    path.write_text("label\ttag\nž\tNUON\n")
    with pytest.raises(MorphError, match="row 2, column 'tag'.*did you mean 'NOUN'"):
        read_labels(str(path), headwords)
