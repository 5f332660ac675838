"""Interlinear text, MSeg and MGloss, and the stream for vislcg3, with the programs that read them."""

import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from morphfst import Analyzer
from morphfst.cli import main as morphfst
from morphfst.tags import Tag, split_features
from morphfst.workbench.interlinear.glosser import Chosen, Glosser
from morphfst.workbench.interlinear.labels import labels_of
from morphfst.workbench.interlinear.layout import Column
from taggers.cli import main as morphtag
from tests.morphfst.compiler.test_export import run

HOSTILE = 'Kočka <script> \\input{x} 5 % & $ ^^ ~ _ # " \\ -- [a] spí.'


def tag(text, *options, model="cs"):
    result = CliRunner().invoke(morphtag, ["tag", "-m", model, *map(str, options)], input=text)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("upos", "feats", "labels"),
    [
        ("NOUN", "Case=Gen|Gender=Fem|Number=Plur", "PL.GEN"),
        ("ADJ", "Case=Ine|Degree=Pos|Gender=Fem,Neut", "F/N.INE"),
        ("VERB", "Mood=Ind|Number=Sing|Person=1|Tense=Past|VerbForm=Fin", "PST.1SG"),
        ("NOUN", "Case=Loc|Number[psor]=Plur|Person=3|Person[psor]=1", "1PL.POSS.LOC"),
        ("ADP", "AdpType=Prep|Case=Loc", ""),
    ],
)
def test_labels(upos, feats, labels):
    assert labels_of(split_features(feats), upos) == labels


def test_morphemes_stand_over_their_glosses():
    assert tag("Bez žen, s kočkou.", "--format", "interlinear").split("\n") == [
        "(1) Bez žen, s kočkou.",
        "    Bez  žen,          s  kočk-ou.",
        "    bez  žena[PL.GEN]  s  kočka-SG.INS",
        "",
        "",
    ]


def test_clitics_and_fused_words():
    _, morphemes, glosses = tag("Dámelo al niño.", "--format", "interlinear", model="es").split("\n")[:3]
    assert morphemes.replace("-", "").split()[:2] == ["Dá=me=lo", "al"]
    assert glosses.split()[1] == "a.el.DEF.M.SG"
    assert re.findall("[-=]", morphemes) == re.findall("[-=]", glosses)


def test_a_suffix_that_is_a_word():
    analyzer = Analyzer.load("tr")
    analysis = next(a for a in analyzer.analyze("evlerdeydi") if a.words and a.lemma == "ev")
    words = tuple(Chosen(word.form, word.lemma, word.tag) for word in analysis.words)
    column = Column.of("evlerdeydi", Glosser(analyzer).pieces(words))
    assert column.text == "ev-ler-de=ydi"
    assert re.fullmatch(r"\w+-PL-LOC=.*PST.*", column.plain_gloss)


def test_with_no_grammar_a_word_stays_whole():
    pieces = Glosser(None).pieces((Chosen("feet", "foot", Tag("NOUN", "Number=Plur")),))
    assert [(piece.text, piece.gloss) for piece in pieces[0]] == [("feet", "foot.PL")]


def test_conllu_carries_them_and_replaces_old_ones():
    once = tag("S kočkou.", "--gloss")
    assert "\tMSeg=kočk-ou|MGloss=kočka-SG.INS|SpaceAfter=No\n" in once
    assert tag(once, "--gloss", "--input", "conllu") == once
    assert tag(once, "--input", "conllu") == once


def test_html_holds_the_text_as_text(tmp_path):
    tag(HOSTILE, "--format", "interlinear", "--input", "lines", "-o", tmp_path / "a.html")
    parser, elements, texts = HTMLParser(), set(), []
    parser.handle_starttag, parser.handle_data = lambda name, _: elements.add(name), texts.append
    parser.feed((tmp_path / "a.html").read_text("utf-8"))
    assert f"(1) {HOSTILE}" in texts
    assert elements == {"html", "head", "meta", "title", "body", "p", "table", "tr", "td", "i", "span"}


def test_latex_compiles_and_shows_the_text(tmp_path):
    tag(HOSTILE, "--format", "interlinear", "--input", "lines", "-o", tmp_path / "a.tex")
    run("xelatex", "-halt-on-error", f"-output-directory={tmp_path}", tmp_path / "a.tex")
    assert HOSTILE.replace(" ", "") in "".join(run("pdftotext", "-raw", tmp_path / "a.pdf", "-").split())


def test_vislcg3_chooses_among_the_readings(tmp_path):
    (tmp_path / "a.cg3").write_text('DELIMITERS = "<.>" ;\nSECTION\nSELECT (VERB) ;\nADD (@seen) (*) ;\n')
    words = ["pila", '"', "\\", "<x>", "a tak"]
    analysed = (
        CliRunner().invoke(morphfst, ["analyze", "-g", "cs", "--format", "cg"], "\n".join(words)).stdout
    )
    tagged = tag('pila " \\ <x> .', "--input", "tokens", "--format", "cg", "--all")
    for stream in (analysed, tagged):
        assert '\t"pila" NOUN Case=Nom' in stream
        lines = run("vislcg3", "-g", tmp_path / "a.cg3", stdin=stream).split("\n")
        readings = [line for line in lines if line.startswith("\t")]
        assert sum(line.startswith('"<') for line in lines) == 5
        assert all(line.startswith('\t"') and line.endswith("@seen") for line in readings)
        assert readings[0].startswith('\t"pít" VERB') and not any('"pila" NOUN' in line for line in readings)
