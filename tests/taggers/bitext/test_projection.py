import itertools
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from morphfst.tags import Tag
from taggers import Tagger
from taggers.bitext.alignment import Links
from taggers.bitext.constraints import constrained
from taggers.bitext.election import _likeliest_combinations, voted_lattice
from taggers.bitext.kinship import kinship
from taggers.bitext.votes import Votes
from taggers.cli import main
from taggers.lattice import Text

TAGS = [
    Tag("NOUN", "Gender=Fem|Number=Sing"),
    Tag("NOUN", "Gender=Masc|Number=Plur"),
    Tag("NOUN", "Case=Nom"),
    Tag("VERB", "Number=Sing|VerbForm=Fin"),
    Tag("ADP"),
]
FEMININE, MASCULINE, NOMINATIVE, VERB, ADPOSITION = TAGS


def source(words, linked, nearness=0.1):
    """One source's votes on a sentence: token i is linked to a word with the tag `linked[i]`, if any."""
    matrix = np.array([[tag == link for tag in TAGS] for link in linked], np.float32)
    sources, counts = np.zeros(len(TAGS), np.intp), np.ones(len(TAGS))
    return Votes(Text.of([words]), ["xx"], [nearness], sources, TAGS, counts, csr_array(matrix))


def candidates(lattice):
    rows = lattice.candidates.toarray()[lattice.sets]
    return [{tag: weight for tag, weight in zip(lattice.tags, row, strict=True) if weight} for row in rows]


def best(lattice):
    return [max(row, key=row.get) for row in candidates(lattice)]


tokens = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([*TAGS, None])), min_size=1, max_size=25)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(tokens, st.sampled_from(["type", "token", "type-token", "unambiguous"]))
def test_constraints_follow_the_paper(tokens, method):
    lattice = constrained(source(*zip(*tokens, strict=True)), method, {})
    for (word, link), permitted in zip(tokens, candidates(lattice), strict=True):
        counts = Counter(tag for other, tag in tokens if other == word and tag)
        entry = {tag for tag, count in counts.items() if 10 * count > 3 * counts.total()}
        expected = {
            "type": entry,
            "token": {link} - {None},
            "type-token": {link} if link and (link in entry or not entry) else entry,
            "unambiguous": entry if len(entry) == 1 else set(),
        }
        assert set(permitted) == expected[method]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(tokens)
def test_voted_tags_have_the_attributes_of_some_source_tag(tokens):
    words, linked = zip(*tokens, strict=True)
    lattice = voted_lattice(Votes.joined([source(words, linked), source(words, linked[::-1], 0.07)]), {})
    frames = {(tag.upos, *tag.features) for tag in TAGS}
    for row in candidates(lattice):
        assert {(tag.upos, *tag.features) for tag in row} <= frames
        assert not row or sum(row.values()) == pytest.approx(1, abs=1e-5)


def test_a_near_source_outvotes_two_far_ones():
    far = source(["a"] * 5, [MASCULINE] * 5, 0.02)
    votes = Votes.joined([far, far, source(["a"] * 5, [FEMININE] * 5, 0.1)])
    assert best(voted_lattice(votes, {})) == [FEMININE] * 5


def test_a_tokens_own_link_chooses_among_its_words_candidates():
    linked = [VERB, ADPOSITION] * 4
    assert best(voted_lattice(source(["a"] * 8, linked), {})) == linked


def test_votes_reweight_a_dictionarys_tags_but_add_none():
    plural, singular = Tag("NOUN", "Case=Gen|Number=Plur"), Tag("NOUN", "Case=Gen|Number=Sing")
    lattice = voted_lattice(source("aaa", [MASCULINE, FEMININE, VERB]), {"a": {plural: 1, singular: 1}})
    assert lattice.used_tags() == [plural, singular]
    assert best(lattice) == [plural, singular, singular]


def test_a_source_word_without_the_attribute_abstains():
    values, weights = source("abc", [MASCULINE, NOMINATIVE, None]).distribution("Gender")
    assert (values, weights.tolist()) == (["Fem", "Masc"], [[0, 1], [0, 0], [0, 0]])


def test_the_beam_finds_the_best_combinations():
    generator = np.random.default_rng(0)
    tables = [generator.dirichlet(np.full(size, 5), 20).astype(np.float32) for size in (3, 2, 4)]
    choices, _ = _likeliest_combinations(tables, np.ones((20, 3), bool))
    for word, found in enumerate(choices.tolist()):
        products = {
            choice: np.prod([table[word, value] for table, value in zip(tables, choice, strict=True)])
            for choice in itertools.product(range(3), range(2), range(4))
        }
        assert list(map(tuple, found)) == sorted(products, key=products.get, reverse=True)[: len(found)]


def test_kinship_sees_cognates_across_scripts():
    words = ["".join(letters) for letters in itertools.product("abdek", repeat=3)]
    cyrillic = [word.translate(str.maketrans("abdek", "абдек")) for word in words]
    order = np.arange(len(words), dtype=np.int32)
    shuffled = np.random.default_rng(0).permutation(order)
    near, far = (
        kinship(Text.of([words]), Text.of([cyrillic]), Links(each, order, order))
        for each in (order, shuffled)
    )
    assert near > 0.8
    assert far < 0.05


NOUNS = {"dog": "perro", "cat": "gato", "boy": "niño", "wolf": "lobo"}
VERBS = {"sleep": "duerme", "eat": "come", "run": "corre"}
FILES = ["--source", "en", "en.conllu", "--bitext", "en", "en.txt", "es.txt"]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    treebank, english, spanish = "", "", ""
    for noun, verb, plural in itertools.product(NOUNS, VERBS, (False, True)):
        number = "Number=Plur" if plural else "Number=Sing"
        words = [
            ("The", "DET", "Definite=Def"),
            (noun + "s" * plural, "NOUN", number),
            (verb + "s" * (not plural), "VERB", f"{number}|Tense=Pres"),
            (".", "PUNCT", "_"),
        ]
        rows = (
            f"{n}\t{form}\t_\t{upos}\t_\t{feats}\t_\t_\t_\t_\n"
            for n, (form, upos, feats) in enumerate(words, 1)
        )
        treebank += "".join(rows) + "\n"
        english += f"The {words[1][0]} {words[2][0]}.\n"
        spanish += f"Los {NOUNS[noun]}s {VERBS[verb]}n.\n" if plural else f"El {NOUNS[noun]} {VERBS[verb]}.\n"
    for name, text in {"en.conllu": treebank, "en.txt": english, "es.txt": spanish}.items():
        Path(name).write_text(text, "utf-8")


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--tagger", "wsabie"],
        ["--tagger", "tnt", "--method", "unambiguous"],
        ["--tagger", "hmm", "--method", "type-token"],
        ["--tagger", "wsabie", "--method", "type"],
    ],
)
def test_a_tagger_from_translations(files, options):
    run("train", *FILES, *options, "--attributes", "Number", "-o", "es.model")
    [words] = Tagger.load("es.model").tag("Los gatos corren.")
    assert [str(word.tag) for word in words] == ["DET", "NOUN Number=Plur", "VERB Number=Plur", "PUNCT"]


def test_a_dictionary_adds_words_and_lemmas(files):
    Path("words.tsv").write_text("ratón\tratones\tN;MASC;PL\n", "utf-8")
    run("train", *FILES, "--dictionary", "words.tsv", "--tagger", "tnt", "-o", "es.model")
    word = Tagger.load("es.model").tag("Los ratones corren.")[0][1]
    assert (word.lemma, word.tag) == ("ratón", MASCULINE)


def test_projected_types_are_a_dictionary(files):
    run("project", *FILES, "--format", "types", "-o", "types.tsv")
    run("train", "--dictionary", "types.tsv", "--raw", "es.txt", "--tagger", "tnt", "-o", "es.model")
    assert Tagger.load("es.model").tag("El lobo come.")[0][1].tag == Tag("NOUN", "Number=Sing")


def test_written_links_stand_in_for_the_aligner(files):
    run("align", "en.txt", "es.txt", "-o", "links")
    table = run("project", *FILES, "--method", "token", "--alignments", "links")
    assert table.splitlines()[2] == "1\t2\tperro\tNOUN\tNumber=Sing\t1.000"
    Path("links").write_text("0-1\n" * 24)
    rows = run(
        "project", *FILES, "--method", "token", "--alignments", "links", "--format", "conllu"
    ).splitlines()
    assert [row.split("\t")[3] for row in rows[2:6]] == ["_", "DET", "_", "_"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*FILES[:4], "de", *FILES[5:]], "needs --source de TREEBANK"),
        ([*FILES, "--alignments", "blank"], "no word of the text got a tag"),
        ([*FILES[:6], "blank"], "no pair of lines can be used"),
        ([*FILES, "--method", "brants"], "uses no --source or --bitext"),
        ([*FILES, "--annotated", "en.conllu", "--method", "brants"], "uses no --source or --bitext"),
        ([*FILES, "--annotated", "en.conllu", "--method", "type"], "uses no --annotated"),
        (["--dictionary", "en.conllu"], "give --raw or --bitext"),
    ],
)
def test_inputs_that_cannot_train_are_explained(files, arguments, message):
    Path("blank").write_text("\n" * 24)
    result = CliRunner().invoke(main, ["train", *arguments, "-o", "es.model"])
    assert (result.exit_code, message in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train -g xx --raw a b -o m", "'b' is one too many; repeat the option: --raw FILE --raw FILE"),
        ("train -o m --annotated=a b c", "'b' is one too many; repeat the option: --annotated TREEBANK"),
        ("train -o m --source en a b", "'b' is one too many; repeat the option: --source LANG TREEBANK"),
        ("project --source en a --bitext en b c d", "'d' is one too many; repeat the option: --bitext"),
        ("project --source en a --bitext en b c --alignments d --alignments e", "2 --alignments for 1"),
    ],
)
def test_too_many_files_are_explained(line, message):
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == 2
    assert message in result.stderr
