"""Other tools' analyzers. Those written here are in lexc or Apertium's XML, and go through the real tools."""

import random
from itertools import product

import pytest
from click.testing import CliRunner

from morphfst import Analyzer, MorphError
from morphfst.cli import main
from morphfst.compiler.export import export
from morphfst.grammar.tables import read_table
from morphfst.importing import att
from morphfst.importing.grammar import import_analyzer
from tests.morphfst.compiler import test_export
from tests.morphfst.compiler.test_export import WORDS, run

pytestmark = pytest.mark.compiled

LEXC = """Multichar_Symbols +N +V +Prop +Sg +Pl +Nom +Gen +Neg +Cmp +Sem/Hum +Odd
@P.Neg.On@ @R.Neg.On@ @D.Neg@
LEXICON Root
Nouns ;
Oslo+N+Prop+Sg+Nom:Oslo # ;
ad% hoc+N+Odd:ad% hoc # ;
@P.Neg.On@:@P.Neg.On@ne Verbs ;
Verbs ;
LEXICON Nouns
talo Noun ;
kissa+Sem/Hum:kissa Noun ;
LEXICON Noun
+N+Sg+Nom:0 # ;
+N+Sg+Gen:n # ;
+N+Pl+Nom:t # ;
+N+Sg+Nom+Cmp#:0 Nouns ;
LEXICON Verbs
juo+V:juo Verb ;
LEXICON Verb
@D.Neg@ # ;
@R.Neg.On@+Neg:@R.Neg.On@k # ;
"""
DIX = """<dictionary><alphabet>abdmnouyεW</alphabet>
<sdefs><sdef n="n"/><sdef n="sg"/><sdef n="gen"/><sdef n="pr"/><sdef n="prn"/><sdef n="num"/></sdefs>
<section id="main" type="standard">
<e><i>dom</i><p><l>u</l><r><s n="n"/><s n="sg"/><s n="gen"/></r></p></e>
<e><i>do</i><p><l>n</l><r><s n="pr"/><j/>on<s n="prn"/><s n="gen"/></r></p></e>
</section><section id="final" type="inconditional">
<e><re>[0-9]+</re><p><l></l><r><s n="num"/></r></p></e>
</section></dictionary>"""


def text_of(entries):
    """AT&T text with a path for each form, lemma and row of symbols, and perhaps a cost."""
    lines, count = [], 1
    for form, lemma, symbols, *cost in entries:
        state, output = 0, [*lemma, *symbols.split()]
        for place in range(max(len(form), len(output))):
            pair = [(side[place : place + 1] or ["@0@"])[0] for side in (list(form), output)]
            lines.append("\t".join([str(state), str(count), *pair]))
            state, count = count, count + 1
        lines.append("\t".join(map(str, [state, *cost])))
    return "\n".join(lines) + "\n"


@pytest.fixture
def imported(tmp_path):
    def load(text, table=None, **options):
        (tmp_path / "xx.att").write_bytes(text if isinstance(text, bytes) else text.encode())
        if table:
            (tmp_path / "tags.tsv").write_text(table.replace(" : ", "\t"), "utf-8")
        return Analyzer.from_bytes(
            import_analyzer(tmp_path / "xx.att", table and tmp_path / "tags.tsv", **options)
        )

    return load


def shown(analyzer, word):
    return {f"{a.lemma} {a.tag}" for a in analyzer.analyze(word) if a.source != "none"}


def by_foma(folder):
    run("foma", "-e", f"read lexc {folder}/a.lexc", "-e", f"write att {folder}/a.att", "-s")
    return (folder / "a.att").read_bytes()


def by_hfst(folder):
    run("hfst-lexc", folder / "a.lexc", "-o", folder / "a.hfst")
    return run("hfst-fst2txt", folder / "a.hfst")


def by_hfst_inverted(folder):
    by_hfst(folder)
    run("hfst-invert", folder / "a.hfst", "-o", folder / "b.hfst")
    return run("hfst-fst2txt", folder / "b.hfst")


@pytest.mark.parametrize("tool", [by_foma, by_hfst, by_hfst_inverted])
def test_lexc_with_flags_and_compounds(imported, tmp_path, tool):
    (tmp_path / "a.lexc").write_text(LEXC)
    messages = []
    analyzer = imported(tool(tmp_path), report=messages.append)
    for word, expected in {
        "talon": {"talo NOUN Case=Gen|Number=Sing"},
        "Talot": {"talo NOUN Case=Nom|Number=Plur"},
        "talokissatalot": {"talokissatalo NOUN Case=Nom|Number=Plur"},
        "OSLO": {"Oslo PROPN Case=Nom|Number=Sing"},
        "ad hoc": {"ad hoc NOUN"},
        "juo": {"juo VERB"},
        "nejuok": {"juo VERB Polarity=Neg"},
        **{word: set() for word in ("oslo", "nejuo", "juok")},
    }.items():
        assert shown(analyzer, word) == expected, word
    assert [form.form for form in analyzer.generate("talo", "Case=Gen")] == ["talon"]
    assert messages == ["Symbols with no tag, which are ignored, and their numbers of arcs: +Odd 1"]


@pytest.mark.parametrize("options", [[], ["-H"]])
def test_lttoolbox_with_sections_and_clitics(imported, tmp_path, options):
    (tmp_path / "a.dix").write_text(DIX, "utf-8")
    run("lt-comp", "lr", tmp_path / "a.dix", tmp_path / "a.bin")
    analyzer = imported(run("lt-print", *options, tmp_path / "a.bin"))
    assert shown(analyzer, "domu") == {"dom NOUN Case=Gen|Number=Sing"}
    assert shown(analyzer, "don") == {"do ADP"}
    assert shown(analyzer, "2048") == {"2048 NUM"}


@pytest.mark.parametrize("seed", range(12))
def test_random_flags_are_obeyed_as_foma_obeys_them(imported, tmp_path, seed):
    choose = random.Random(seed).choice
    flags = [f"@{kind}.F.{value}@" for kind in "PNRDU" for value in "AB"] + ["@R.F@", "@D.F@", "@C.F@"]
    lines = ["8\t9\t@0@\t+N", "9"]
    for place, (number, letter) in product(range(4), enumerate("abc")):
        flag, between = choose(flags), 10 + 3 * place + number
        lines += [
            f"{2 * place}\t{between}\t{letter}\t{letter}",
            f"{between}\t{2 * place + 2}\t{flag}\t{flag}",
        ]
    text = "\n".join([*sorted(lines), "0\t8\tz\tz"]) + "\n"
    analyzer, words = imported(text), list(map("".join, product("abc", repeat=4)))
    theirs = test_export.by_foma(lambda _: text.encode(), words, tmp_path)
    assert {word for word in words if shown(analyzer, word)} == set(theirs)


@pytest.mark.parametrize("seed", range(10))
def test_any_alignment_gives_the_listed_analyses_both_ways(imported, seed):
    chance = random.Random(seed)
    entries = {
        (*("".join(chance.choices("abč", k=chance.randint(1, size))) for size in (25, 25)), f"+N {number}")
        for number in ["+Sg", "+Pl"] * 20
    }
    analyzer, names = imported(text_of(sorted(entries))), {"+N +Sg": "Sing", "+N +Pl": "Plur"}
    for form, lemma, _ in entries:
        assert shown(analyzer, form) == {f"{e[1]} NOUN Number={names[e[2]]}" for e in entries if e[0] == form}
        assert {a.form for a in analyzer.generate(lemma)} == {e[0] for e in entries if e[1] == lemma}


@pytest.mark.parametrize("options", [{}, {"weights": False}, {"features": True}])
def test_our_own_export_comes_back(imported, load, options):
    original = load("czech", guesser=False)
    analyzer = imported(export(original.compiled, "lexicon", "att", **options))
    for word in [*WORDS, "na", "OSN"]:
        assert shown(analyzer, word) == shown(original, word) or "é" in word, word


def test_weights_rank_and_none_is_too_great(imported):
    analyzer = imported(text_of([("a", "x", "+N", 1), ("a", "y", "+N", 0), ("a", "z", "+N", 10_000)]))
    assert [(a.lemma, round(a.probability, 2)) for a in analyzer.analyze("a")] == [
        ("y", 0.73),
        ("x", 0.27),
        ("z", 0),
    ]


def test_decomposed_letters_are_found(imported):
    assert shown(imported(text_of([("vie\u0323\u0302t", "vie\u0323\u0302t", "+N")])), "việt") == {"việt NOUN"}


def test_rows_with_more_conditions_win(imported):
    entries = [("a", "być", "<v> <pp>"), ("b", "bić", "<v> <pp>"), ("c", "bić", "<v> <x>"), ("d", "d", "<x>")]
    table = "symbols : lemma : tag\nv : być : AUX\nv pp :  : ADJ\n<v> :  : verb\n"
    table += "x :  : Case=Nom/Acc Variant=Short"
    analyzer = imported(text_of(entries), table)
    assert [shown(analyzer, word) for word in "abcd"] == [
        {"być AUX"},
        {"bić ADJ"},
        {"bić VERB Case=Acc|Variant=Short", "bić VERB Case=Nom|Variant=Short"},
        {"d X Case=Acc|Variant=Short", "d X Case=Nom|Variant=Short"},
    ]


def test_further_tables_go_with_it(imported, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/shapes.tsv").write_text("pattern\ttag\n\\d{4}\tADJ\n")
    (tmp_path / "more/grammar.toml").write_text('code = "tr"')
    analyzer = imported(text_of([("ılık", "ılık", "+A")]), folder=str(tmp_path / "more"))
    assert (shown(analyzer, "1990"), shown(analyzer, "ILIK")) == ({"1990 ADJ"}, {"ılık ADJ"})


@pytest.mark.parametrize(
    ("text", "table", "message"),
    [
        ("0\t1\ta\t+N\n1\t2\tb\n", None, "line 2: this is not AT&T"),
        ("0\t1\ta\t+N\tnan\n", None, "line 1: this is not AT&T"),
        ("0\t1\ta\tb\n1\n", None, "has no tags"),
        ("0\t1\ta\t+N\n1\n", "symbols : tag", "has no rows"),
        ("0\t1\ta\t+N\n", None, "analyses no word"),
        ("0\t1\ta\t+N\n1\n", "symbols : tag\n+N : NOUN Numbr=Sing", "row 2, column 'tag'.*Number"),
        ("0\t1\ta\t+N\n1\n", "symbols : tag\n+N : NOUN Number=Sin", "row 2, column 'tag'.*Sing"),
        ("0\t1\ta\t+N\n1\n", "symbols : tag\n+N : NUON", "row 2, column 'tag'"),
    ],
)
def test_mistakes_are_named(imported, text, table, message):
    with pytest.raises(MorphError, match=message):
        imported(text, table)


def test_limits(imported, monkeypatch):
    """A word whose 40th letter from the end is `a` needs 2 ** 40 states to be read with no choice."""
    lines = ["0\t0\ta\ta", "0\t0\tb\tb", "0\t1\ta\ta", "40\t41\t@0@\t+N", "41"]
    lines += [f"{state}\t{state + 1}\t{letter}\t{letter}" for state in range(1, 40) for letter in "ab"]
    with pytest.raises(MorphError, match="states"):
        imported("\n".join(lines))
    monkeypatch.setattr(att, "MAX_ARCS", 50)
    with pytest.raises(MorphError, match="at most 50 lines"):
        imported("\n".join(lines))


@pytest.mark.parametrize("name", ["tags.tsv", "tags.csv", "tags.xlsx"])
def test_the_command_drafts_a_table_and_then_keeps_it(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.att").write_text(text_of([("a", "a", "+N +Sg +Odd"), ("b", "b", "+Odd +Rare")]))
    command = ["compile", "a.att", "--tags", name, "-o", "a.mfst"]
    assert "+Odd 2, +Rare 1" in CliRunner().invoke(main, command).stderr
    rows = {row.get("symbols"): row.get("tag") for row in read_table(name).rows("symbols")}
    assert rows.items() >= {"+N": "NOUN", "+Sg": "Number=Sing", "+Odd": ""}.items()
    drafted, compiled = (tmp_path / name).read_bytes(), shown(Analyzer.load("a.mfst"), "a")
    assert "Drafted" not in CliRunner().invoke(main, command).stderr
    assert (tmp_path / name).read_bytes() == drafted
    assert shown(Analyzer.load("a.mfst"), "a") == compiled == {"a NOUN Number=Sing"}
    assert CliRunner().invoke(main, [*command[:-1], "a.att"]).exit_code == 1
