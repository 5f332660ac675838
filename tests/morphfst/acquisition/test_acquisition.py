"""Feldman and Hana's example: `atomové` is a form of the adjective, and does not make `atom` animate."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from morphfst import Analyzer
from morphfst.acquisition.acquire import Acquirer, AcquisitionSettings
from morphfst.acquisition.counts import count_words
from morphfst.acquisition.coverage import Coverage
from morphfst.cli import main
from morphfst.loading import open_sources

ENDINGS = {
    "hrad": ["", "u", "em", "y", "ů", "ech", "e"],
    "pán": ["", "u", "em", "y", "ů", "ech", "e", "a", "ové"],
    "mladý": ["ý", "é", "ého", "ých"],
}
GRAMMAR = {
    "grammar.toml": 'name = "Little Czech"\ncode = "xx"',
    "letters.tsv": "class|letters\nVowel|a á e é i o u ů y ý\nCons|b c d h k l m n p r s t v z",
    "paradigms/all.tsv": """cell|weight|hrad|pán|mladý|Brod
like|||hrad||hrad
tag||NOUN Animacy=Inan|NOUN Animacy=Anim|ADJ|PROPN
Number=Sing Case=Nom|30|0||ý
Number=Sing Case=Gen|15|u|a|ého
Number=Sing Case=Dat|5|u||none
Number=Sing Case=Ins|5|em||none
Number=Plur Case=Nom|10|y|ové|é
Number=Plur Case=Acc|10|y||é
Number=Plur Case=Gen|8|ů||ých
Number=Plur Case=Loc|3|ech||ých
Number=Sing Case=Voc|0.1|e||none""",
    "derivations.tsv": "paradigm|suffix|derived\nhrad|ov|mladý",
    "words.tsv": "form|tag\na|CCONJ",
}
ATOM = {"atom": 48, "atomu": 28, "atomem": 1, "atomy": 22, "atomů": 30, "atomech": 1}
ATOMIC = {"atomové": 200, "atomový": 40, "atomového": 20}


def write_grammar(folder, **more):
    for name, text in (GRAMMAR | {f"{name}.tsv": text for name, text in more.items()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("|", "\t") + "\n", encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def acquirer(tmp_path_factory):
    return Acquirer(open_sources(write_grammar(tmp_path_factory.mktemp("grammar"))))


def acquired(acquirer, words, coverage=None, derive=True):
    sentences = (["a", word] for word in Counter(words).elements())
    counts = count_words(sentences, acquirer.grammar.alphabet.spelling)
    return acquirer.acquire(counts, AcquisitionSettings(coverage, derive))


def owners(entries, form):
    """The entries that are credited with a form, the likeliest first."""
    found = sorted((entry for entry in entries if form in entry.forms), key=lambda entry: -entry.forms[form])
    return [f"{entry.lemma} {entry.paradigm.name}" for entry in found]


def test_most_forms_win_until_derivation_explains_the_extra_one(acquirer):
    words = ATOM | ATOMIC
    assert owners(acquired(acquirer, words, Coverage(), derive=False), "atomu") == ["atom pán"]
    derived = acquired(acquirer, words, Coverage())
    assert owners(derived, "atomu") == ["atom hrad"]
    assert owners(derived, "atomové") == ["atomový mladý"]


def test_soft_weights_keep_atom_inanimate(acquirer):
    entries = acquired(acquirer, ATOM | ATOMIC)
    assert owners(entries, "atomu")[0] == "atom hrad"
    assert owners(entries, "atomové")[0] == "atomový mladý"


def test_soft_weights_count_missing_forms_where_coverage_sees_a_tie(acquirer):
    assert set(owners(acquired(acquirer, ATOM, Coverage()), "atomu")) == {"atom hrad", "atom pán"}
    entries = acquired(acquirer, ATOM)
    assert owners(entries, "atomu")[0] == "atom hrad" and entries[0].forms["atomu"] > 20
    assert sum(entry.forms.get("atomu", 0) for entry in entries) == pytest.approx(28, rel=0.02)
    assert [entry.weight for entry in entries] == sorted((entry.weight for entry in entries), reverse=True)


@pytest.mark.parametrize(
    ("coverage", "winners"),
    [
        (Coverage(), {"atom pán"}),
        (Coverage(crust=1), {"atom pán", "atom hrad"}),
        (Coverage(relative_crust=0.1), {"atom pán"}),
        (Coverage(relative_crust=0.2), {"atom pán", "atom hrad"}),
    ],
)
def test_the_crust_lets_runners_up_win(acquirer, coverage, winners):
    assert set(owners(acquired(acquirer, ATOM | ATOMIC, coverage, derive=False), "atomu")) == winners


def test_rare_entries_are_dropped(acquirer):
    words = ATOM | {"most": 2, "mostu": 2}
    assert "most hrad" in owners(acquired(acquirer, words, Coverage(min_tokens=4)), "mostu")
    entries = acquired(acquirer, words, Coverage(min_tokens=5))
    assert owners(entries, "atomu") and not owners(entries, "mostu")


@pytest.mark.parametrize(("options", "is_kept"), [([], False), (["--min-tokens", "1"], True)])
def test_coverage_leaves_words_seen_twice_to_the_guesser(tmp_path, options, is_kept):
    folder = write_grammar(tmp_path / "grammar")
    (tmp_path / "text.txt").write_text("atomu atom atomy most mostu", encoding="utf-8")
    assert acquire(folder, tmp_path / "text.txt", "--method", "coverage", *options).exit_code == 0
    table = (folder / "acquired.tsv").read_text("utf-8")
    assert "atomu" in table and ("mostu" in table) == is_kept


def test_a_vocative_with_no_nominative_is_strange(acquirer):
    words = {"sude": 3, "sudu": 3}
    assert "sud hrad" not in owners(acquired(acquirer, words, Coverage()), "sudu")
    assert "sud hrad" in owners(acquired(acquirer, words, Coverage(keep_strange=True)), "sudu")
    assert "sud hrad" in owners(acquired(acquirer, words | {"sud": 1}, Coverage()), "sudu")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.sets(
        st.tuples(
            st.sampled_from(["most", "mostov", "sud"]), st.sampled_from(ENDINGS["pán"] + ENDINGS["mladý"])
        ),
        min_size=1,
    ),
    st.integers(0, 2),
)
def test_coverage_agrees_with_brute_force(acquirer, pieces, crust):
    words = {stem + ending for stem, ending in pieces}
    covered = {}
    for name, endings in ENDINGS.items():
        for word in words:
            for stem in (word.removesuffix(ending) for ending in endings if word.endswith(ending)):
                covered.setdefault(f"{stem}{endings[0]} {name}", set()).add(word)
    entries = acquired(acquirer, dict.fromkeys(words, 9), Coverage(crust, keep_strange=True), derive=False)
    for word in words:
        sizes = {entry: len(forms) for entry, forms in covered.items() if word in forms}
        assert set(owners(entries, word)) == {e for e in sizes if sizes[e] >= max(sizes.values()) - crust}


def test_capitals_inside_sentences_make_names(acquirer):
    entries = acquired(acquirer, ATOM | {"Atom": 1, "Kolin": 9, "Kolinu": 5, "Kolinem": 2})
    assert owners(entries, "kolinu") == ["kolin Brod"]
    assert "atom Brod" not in owners(entries, "atom")


def test_counting_keeps_words_apart_by_their_capitals(acquirer):
    sentences = [["Most", "a", "Most", "MOST", "most", "x1", ".", "Most"]]
    counts = count_words(sentences, acquirer.grammar.alphabet.spelling)
    assert (counts.small, counts.tokens) == ({"a": 1, "most": 1}, 8)
    assert (counts.capital_inside, counts.capital_opening) == ({"most": 1}, {"most": 2})


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text(" ".join(Counter(ATOM | ATOMIC | {"most": 5, "mostu": 3}).elements()), encoding="utf-8")
    return path


def acquire(folder, *arguments):
    output = folder / "acquired.tsv"
    return CliRunner().invoke(main, ["acquire", "-g", *map(str, [folder, *arguments, "-o", output])])


def animacies(folder, word):
    return [(a.lemma, a.tag.get("Animacy"), a.source) for a in Analyzer.load(folder).analyze(word)]


def test_the_acquired_lexicon_prunes_the_guesser_and_yields_to_corrections(tmp_path, corpus):
    folder = write_grammar(tmp_path / "grammar")
    corpus.write_text(" ".join(Counter(ATOM).elements()), encoding="utf-8")
    assert ("atomu", "Inan", "guesser") in animacies(folder, "atomu")
    assert acquire(folder, corpus).exit_code == 0
    assert animacies(folder, "atomu")[0] == ("atom", "Inan", "acquired")
    assert {lemma for lemma, _, _ in animacies(folder, "atomu")} == {"atom"}

    write_grammar(folder, lexicon="lemma|paradigm\natom|pán")
    correction = (folder / "lexicon.tsv").read_bytes()
    assert animacies(folder, "atomu") == [("atom", "Anim", "lexicon")]
    assert acquire(folder, corpus).exit_code == 0
    assert animacies(folder, "atomu") == [("atom", "Anim", "lexicon")]
    assert (folder / "lexicon.tsv").read_bytes() == correction


@pytest.mark.parametrize("method", ["soft", "coverage"])
def test_each_run_writes_the_same_bytes(tmp_path, corpus, method):
    folder = write_grammar(tmp_path / "grammar")
    assert acquire(folder, corpus, "--method", method).exit_code == 0
    command = [sys.executable, "-m", "morphfst", "acquire", "-g", folder, corpus, "--method", method]
    again = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert again.stdout == (folder / "acquired.tsv").read_bytes()
    assert again.stdout.startswith(b"lemma\tparadigm\tmarks\tweight\tforms\n")


TREEBANK = [("Mostu", "NOUN", "Case=Loc|Odd=Yes")] * 2 + [("mostu", "NOUN", "Case=Dat"), ("sud", "NOUN", "_")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "top.conllu",
            "".join(f"1\t{form}\tmost\t{upos}\t_\t{feats}\t_\t_\t_\t_\n\n" for form, upos, feats in TREEBANK),
        ),
        (
            "forms.tsv",
            "form\tlemma\ttag\tweight\nsud\t\tNOUN\t2\n"
            "mostu\tmost\tNOUN Case=Loc\t2\nmostu\tmost\tNOUN Case=Dat\t1",
        ),
    ],
)
def test_top_forms_are_listed_with_all_their_analyses(tmp_path, corpus, name, text):
    folder = write_grammar(tmp_path / "grammar")
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert acquire(folder, corpus, "--top-forms", tmp_path / name, "--top", 1).exit_code == 0
    analyzer = Analyzer.load(folder)
    found = [(a.lemma, str(a.tag), a.source) for a in analyzer.analyze("mostu")]
    assert found[:2] == [("most", "NOUN Case=Loc", "words"), ("most", "NOUN Case=Dat", "words")]
    # A table has all of a form's analyses, while a treebank only adds weight to some.
    assert (("most", "NOUN Animacy=Inan|Case=Gen|Number=Sing", "words") in found) == name.endswith("conllu")
    assert len(found) == 2 or name.endswith("conllu")
    assert analyzer.analyze("sud")[0].source == "guesser"


def test_top_forms_do_not_replace_the_corpus(tmp_path):
    folder, corpus, forms = write_grammar(tmp_path / "grammar"), tmp_path / "top.tsv", tmp_path / "forms.tsv"
    corpus.write_text("atom atomu")
    forms.write_text("form\ttag\nsud\tNOUN")
    arguments = ["acquire", "-g", folder, corpus, "--top-forms", forms, "-o", tmp_path / "acquired.tsv"]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert "is also an input" in result.stderr and corpus.read_text() == "atom atomu"


@pytest.mark.parametrize(
    "options", [["--method", "soft", "--crust", "1"], ["--crust", "thin"], ["--min-tokens", "0"]]
)
def test_bad_options_are_bad_usage(tmp_path, corpus, options):
    assert acquire(write_grammar(tmp_path / "grammar"), corpus, *options).exit_code == 2


@pytest.mark.parametrize("text", ["", "слово 12"])
def test_a_corpus_with_no_usable_words_is_refused(tmp_path, corpus, text):
    folder = write_grammar(tmp_path / "grammar")
    corpus.write_text(text, encoding="utf-8")
    result = acquire(folder, corpus)
    assert result.exit_code == 1 and "no words" in result.stderr and not (folder / "acquired.tsv").exists()


@pytest.mark.parametrize("method", ["soft", "coverage"])
def test_a_corpus_of_listed_words_adds_no_entry(tmp_path, corpus, method):
    folder = write_grammar(tmp_path / "grammar")
    corpus.write_text("a a a", encoding="utf-8")
    result = acquire(folder, corpus, "--method", method)
    assert result.exit_code == 0 and "0 entries attested in 3 tokens" in result.stderr
