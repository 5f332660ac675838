import math
import shutil
import subprocess
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import pynini
import pytest

from morphfst import Analyzer
from morphfst.compiler.export import export, tag_symbol

STEMS = [
    "žen",
    "žén",
    "škol",
    "vln",
    "mouš",
    "ruk",
    "k",
    "kř",
    "ř",
    "praz",
    "prah",
    "olz",
    "olh",
    "hrad",
    "vš",
]
ENDINGS = ["", "a", "e", "é", "ě", "er", "ou", "em", "u", "ami", "ama"]
WORDS = [case(stem + ending) for stem, ending, case in product(STEMS, ENDINGS, [str.lower, str.capitalize])]


def run(*command, stdin=""):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=True).stdout


def answers(output):
    found = defaultdict(set)
    for word, analysis, *rest in (line.split("\t") for line in output.split("\n") if line):
        if "+?" not in (analysis[-2:], *rest):
            found[word].add(analysis)
    return found


def by_foma(exported, words, folder):
    (folder / "a.att").write_bytes(exported("foma"))
    run("foma", "-e", f"read att {folder}/a.att", "-e", f"save stack {folder}/a.foma", "-s")
    return answers(run("flookup", "-i", folder / "a.foma", stdin="\n".join(words) + "\n"))


def by_hfst(exported, words, folder):
    (folder / "a.att").write_bytes(exported("att"))
    run("hfst-txt2fst", folder / "a.att", "-o", folder / "a.hfst")
    run("hfst-fst2fst", "-O", folder / "a.hfst", "-o", folder / "a.ol")
    return answers(run("hfst-optimized-lookup", folder / "a.ol", stdin="\n".join(words) + "\n"))


def by_openfst(exported, words, folder):
    machine = pynini.Fst.read_from_string(exported("openfst"))
    symbols, found = machine.input_symbols(), defaultdict(set)
    for word in words:
        paths = (pynini.accep(" ".join(word), token_type=symbols) @ machine).paths(output_token_type=symbols)
        found[word] = {output.replace(" ", "") for output in paths.ostrings()}
    return found


@pytest.fixture(scope="module")
def exports(load):
    return cache(lambda name, part, file_format: export(load(name).compiled, part, file_format))


@pytest.mark.parametrize("tool", [by_foma, by_hfst, by_openfst])
@pytest.mark.parametrize(
    ("name", "part", "words"),
    [
        ("czech", "lexicon", [*WORDS, "na", "Na", "atd.", "atd", "OSN", "osn"]),
        ("czech", "guesser", WORDS),
        ("tagalog", "lexicon", ["sumulat", "marami", "Pasulatin", "bumili"]),
        ("tagalog", "guesser", ["bumili", "ngumanga", "marumi", "Pabalikin"]),
    ],
)
def test_other_tools_answer_as_analyze_does(load, exports, tmp_path, tool, name, part, words):
    analyzer = load(name, lexicon=part == "lexicon", guesser=part == "guesser")
    found = tool(lambda file_format: exports(name, part, file_format), words, tmp_path)
    compared = 0
    for word in words:
        analyses = [a for a in analyzer.analyze(word) if a.source != "none"]
        if part == "lexicon" or all(a.source == "guesser" for a in analyses):
            assert found[word] == {a.lemma + tag_symbol(a.tag) for a in analyses}, word
            compared += bool(analyses)
    assert compared > len(words) / 8


def test_the_words_above_cover_each_kind_of_priority(load):
    analyze = load("czech", guesser=False).analyze
    assert {a.lemma for a in analyze("žen")} == {"žena"}  # listed before acquired
    assert {a.lemma for a in analyze("škol")} == {"škola"}  # attested
    assert {a.lemma for a in analyze("vln")} == {"vlna"}  # pruned by weight


@pytest.mark.parametrize(
    ("name", "part"), [("czech", "lexicon"), ("czech", "guesser"), ("tagalog", "guesser")]
)
@pytest.mark.parametrize("features", [False, True])
def test_weights_give_the_probabilities_of_analyze(load, tmp_path, name, part, features):
    analyzer = load(name, lexicon=part == "lexicon", guesser=part == "guesser")
    (tmp_path / "a.att").write_bytes(export(analyzer.compiled, part, "att", features=features))
    run("hfst-txt2fst", tmp_path / "a.att", "-o", tmp_path / "a.hfst")
    words = [word for word in [*WORDS, "marami", "bumili"] if set(word) <= set(analyzer.spelling.letters)]
    weights = defaultdict(Counter)
    for line in filter(
        None, run("hfst-lookup", "-q", tmp_path / "a.hfst", stdin="\n".join(words)).split("\n")
    ):
        word, analysis, cost = line.split("\t")
        weights[word][analysis] += math.exp(-float(cost))
    ambiguous = 0
    for word in words:
        analyses = [a for a in analyzer.analyze(word) if a.source in (part, "acquired")]
        for each in analyses:
            share = weights[word][each.lemma + tag_symbol(each.tag)] / weights[word].total()
            assert share == pytest.approx(each.probability, abs=0.03), word
        ambiguous += len(analyses) > 1
    assert ambiguous


def test_one_analysis_may_be_listed_with_and_without_a_capital(write_grammar, tmp_path):
    rows = "Vy : vy : PRON\nvy : vy : PRON\nVas : vy : PRON\natd. :"
    compiled = Analyzer.load(write_grammar("czech", {"words.tsv": ("atd. :", rows)})).compiled
    found = by_openfst(lambda name: export(compiled, "lexicon", name), ["vy", "Vy", "vas", "Vas"], tmp_path)
    assert found == {"vy": {"vy+PRON"}, "Vy": {"vy+PRON"}, "vas": set(), "Vas": {"vy+PRON"}}


def test_options_change_the_symbols_and_weights(load):
    def cells(**options):
        lines = export(load("czech").compiled, "lexicon", "att", **options).decode().splitlines()
        return [line.split("\t") for line in lines]

    assert set(map(len, cells(weights=False))) == {1, 4}
    tags = {row[3] for row in cells(features=True) if row[3:] and row[3].startswith("+")}
    assert "+Case=Ins" in tags and all(tag.count("+") == 1 for tag in tags)


@pytest.mark.parametrize("tool", [by_foma, by_hfst])
def test_words_with_spaces_and_combining_marks(write_grammar, tmp_path, tool):
    changes = {
        "words.tsv": ("atd. :", "a tak : : ADV\n\u1ecd\u0301m\u1ecd : : NOUN\natd. :"),
        "spelling.tsv": ("é : e", "U+0300 : 0"),
    }
    compiled = Analyzer.load(write_grammar("czech", changes)).compiled
    words = {"a tak": "a tak+ADV", "\u1ecd\u0301m\u1ecd": "\u1ecd\u0301m\u1ecd+NOUN", "na\u0300": "na+ADP"}
    found = tool(lambda file_format: export(compiled, "lexicon", file_format), words, tmp_path)
    assert found == {word: {analysis} for word, analysis in words.items()}
